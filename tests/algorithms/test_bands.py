"""However a maze is cut up, it is the same maze."""

import _thread
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import eller_in_bands, hunt_in_bands, in_bands
from hypothesis import given
from hypothesis import strategies as st

import fastmaze
from fastmaze import reference
from fastmaze._util import progress as progress_module
from fastmaze.algorithms import TABLE
from fastmaze.algorithms.hunt_and_kill import bands as hunt

seeds = st.integers(0, 2**64 - 1)
probabilities = st.sampled_from([0, 1, 0.5, 0.5]) | st.floats(0, 1)
threads, small = st.integers(1, 4), st.integers(1, 9)
INDEPENDENT = ["recursive_division", "sidewinder", "binary_tree"]


@given(st.integers(1, 40), st.integers(1, 140), seeds, threads, small, probabilities, probabilities)
def test_eller_bands_match_the_reference(rows, cols, seed, threads, band_rows, join, down):
    expected = reference.eller(rows, cols, seed=seed, join_probability=join, down_probability=down)
    assert eller_in_bands(rows, cols, seed, threads, band_rows, join, down) == expected


@given(
    st.integers(2, 60),
    st.integers(2, 24),
    seeds,
    threads,
    small,
    small,
    st.integers(1, 3),
    st.sampled_from([0, 0, 0.1, 1]),
    st.none() | st.integers(0, 9),
)
def test_hunt_bands_match_the_reference(rows, cols, seed, threads, band_rows, margin, window, probability, max_walk):
    expected = reference.hunt_and_kill(rows, cols, seed=seed, hunt_probability=probability, max_walk=max_walk)
    assert hunt_in_bands(rows, cols, seed, threads, band_rows, margin, window, probability, max_walk) == expected


@pytest.mark.parametrize("algorithm", INDEPENDENT)
@pytest.mark.parametrize("shape", [(2, 2), (9, 3), (70, 64), (131, 130)])
def test_independent_bands_match_the_reference(algorithm, shape):
    expected = getattr(reference, algorithm)(*shape, seed=6)
    for threads, band_rows in [(1, 1), (2, 2), (3, 7), (2, 66), (1, 200)]:
        assert in_bands(TABLE[algorithm].plan(shape, 6, {}), threads, band_rows) == expected


@pytest.mark.parametrize("algorithm", INDEPENDENT)
def test_independent_bands_on_threads_and_in_files(algorithm, generate, tmp_path):
    shape = (70_000 if algorithm == "binary_tree" else 5000), 2000
    alone = generate(*shape, seed=9, threads=1)
    assert TABLE[algorithm].plan(shape, 9, {}).cut(shape[0], 2) is not None
    assert alone.check().perfect
    assert generate(*shape, seed=9, threads=2) == alone == generate(*shape, seed=9, file=tmp_path / "a.maze")
    assert fastmaze.load(tmp_path / "a.maze").check().intact


def test_tiny_margins_and_windows_force_redo_and_overflow(monkeypatch):
    verdicts, depths, same_seam = [], [], hunt.same_seam

    def spy(guess, truth):
        verdicts.append(same_seam(guess, truth))
        depths.append(0 if truth is None else len(truth))
        return verdicts[-1]

    monkeypatch.setattr(hunt, "same_seam", spy)
    # Narrow mazes often have seams with equal visited cells but different walls.
    for seed in range(300):
        assert hunt_in_bands(90, 5, seed, 1, 2, 3, 1) == fastmaze.hunt_and_kill(90, 5, seed=seed)
    assert min(verdicts.count(True), verdicts.count(False)) > 300
    assert max(depths) > 1 + 4  # Deeper than the window began.


def test_guessing_stops_where_seams_keep_failing(monkeypatch):
    guessed, guess = [], hunt.HuntBands.guess

    def spy(*arguments):
        guessed.extend(lanes := guess(*arguments))
        return lanes

    monkeypatch.setattr(hunt.HuntBands, "guess", spy)
    assert hunt_in_bands(400, 100, 1, 1, 4, 2, 64, max_walk=3) == fastmaze.hunt_and_kill(400, 100, seed=1, max_walk=3)
    assert 0 < len(guessed) < 20


def test_bands_of_several_chunks(monkeypatch):
    expected = fastmaze.eller(200, 130, seed=2), fastmaze.hunt_and_kill(200, 130, seed=2)
    monkeypatch.setattr(progress_module, "CHUNK_CELLS", 1600)
    assert (eller_in_bands(200, 130, 2, 2, 50), hunt_in_bands(200, 130, 2, 2, 20, 60, 64)) == expected


@pytest.mark.parametrize(
    ("algorithm", "options"),
    [
        ("eller", {}),
        ("eller", {"join_probability": 0.02, "down_probability": 0.98}),
        ("hunt_and_kill", {}),
        ("hunt_and_kill", {"scan": "columns"}),
        ("hunt_and_kill", {"max_walk": 5}),
        ("hunt_and_kill", {"max_walk": 40, "hunt_probability": 0.01}),
    ],
)
@pytest.mark.parametrize("shape", [(2100, 1000), (400_000, 3), (40, 40_000)])
def test_threads_and_files_never_change_the_maze(algorithm, options, shape, tmp_path):
    generate = getattr(fastmaze, algorithm)
    alone = generate(*shape, seed=9, threads=1, **options)
    assert alone.check().perfect
    for threads in (None, 2, 7):
        assert generate(*shape, seed=9, threads=threads, **options) == alone
    assert generate(*shape, seed=9, file=tmp_path / "a.maze", **options) == alone
    assert [path.name for path in tmp_path.iterdir()] == ["a.maze"]


def test_calls_from_several_threads_at_once(algorithm, generate):
    shape = (1100, 1000) if algorithm in ("eller", "hunt_and_kill", "kruskal") else (500, 600)

    def work(seed):
        maze = generate(*shape, seed=seed % 3)
        return maze, maze.check(), maze.solve().tolist()

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(work, range(9))) == list(map(work, range(3))) * 3


def test_a_thread_that_outlives_the_main_one():
    script = """
import threading, fastmaze
def work():
    threading.main_thread().join()
    print(fastmaze.eller(2000, 2000, threads=2).shape)
threading.Thread(target=work).start()
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "(2000, 2000)\n"


@pytest.mark.parametrize("threads", [1, 2])
def test_progress_rises_to_the_total_on_the_calling_thread(generate, threads):
    calls = []
    generate(4000, 3000, threads=threads, progress=lambda *call: calls.append((*call, threading.get_ident())))
    done = [call[0] for call in calls]
    assert done == sorted(done)
    assert 0 < done[-2] < done[-1] == 12_000_000
    assert {call[1:] for call in calls} == {(12_000_000, threading.get_ident())}


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_the_work_and_its_threads(generate, threads, tmp_path):
    before, done = set(threading.enumerate()), []

    def progress(cells, total):
        done.append(cells / total)
        _thread.interrupt_main()

    with pytest.raises(KeyboardInterrupt):
        generate(60_000, 20_000, threads=threads, progress=progress, file=tmp_path / "a.maze")
    assert max(done) < 0.5
    assert set(threading.enumerate()) <= before
    assert not list(tmp_path.iterdir())
