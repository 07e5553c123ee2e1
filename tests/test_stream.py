import copy
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastmaze
from fastmaze import EllerStream, Strip

probabilities = st.sampled_from([0, 1, 0.5, 0.5]) | st.floats(0, 1)
options = st.fixed_dictionaries({"join_probability": probabilities, "down_probability": probabilities})


@given(st.integers(1, 140), st.lists(st.integers(0, 9), max_size=5), options)
def test_take_then_finish_is_the_maze(cols, takes, options):
    stream = EllerStream(cols, seed=cols, **options)
    walls = np.concatenate([*map(stream.take, takes), stream.finish()])
    assert fastmaze.Maze(walls, cols) == fastmaze.reference.eller(sum(takes) + 1, cols, seed=cols, **options)


@given(st.integers(1, 140), st.lists(st.integers(0, 1500), min_size=1, max_size=4), options)
def test_seek_lands_on_the_true_rows(cols, rows, options):
    truth = EllerStream(cols, seed=3, **options).take(1503)
    stream = EllerStream(cols, seed=3, **options)
    for row in rows:
        stream.seek(row)
        assert stream.row == row
        assert np.array_equal(stream.take(3), truth[row : row + 3])


@pytest.mark.parametrize(("join", "down"), [(0.5, 0.5), (0.1, 0.9), (0, 1), (1, 1), (0, 0), (1, 0)])
def test_far_seeks_agree_and_cost_no_more_than_near_ones(join, down):
    near, far = (EllerStream(100, seed=1, join_probability=join, down_probability=down) for _ in range(2))
    near.seek(10**15 - 5001, budget=1_000_000)
    far.seek(10**15, budget=1_000_000)
    assert np.array_equal(near.take(5011)[-10:], far.take(10))


def test_a_seek_past_its_budget_is_refused_and_moves_nothing():
    stream = EllerStream(200, seed=1, join_probability=0.001, down_probability=0.999)
    untouched = copy.copy(stream)
    with pytest.raises(ValueError, match="budget of 100,000"):
        stream.seek(10**9, budget=100_000)
    assert np.array_equal(stream.take(2), untouched.take(2))
    stream.seek(10**9)
    assert stream.row == 10**9


def test_a_row_within_the_budgets_reach_is_found():
    stream = EllerStream(4096, seed=1)
    stream.seek(200, budget=256 * 4096)
    assert np.array_equal(stream.take(1), EllerStream(4096, seed=1).take(201)[200:])


def test_iteration_and_pickling_resume():
    stream = EllerStream(70)
    first = list(islice(stream, 5))
    clone = pickle.loads(pickle.dumps(stream))
    assert (clone.row, clone.seed, first[0].shape) == (5, stream.seed, (2, 2))
    for each in (stream, clone):
        assert np.array_equal([*first, next(each), *each.finish()], fastmaze.eller(7, 70, seed=stream.seed).walls)


def test_a_finished_stream_ends_until_a_seek():
    stream = EllerStream(9, seed=1)
    rows = stream.take(4)
    assert stream.finish().shape == (1, 2, 1)
    assert list(stream) == []
    for call in (stream.finish, lambda: stream.take(1)):
        with pytest.raises(ValueError, match="finished"):
            call()
    stream.seek(2)
    assert np.array_equal(stream.take(2), rows[2:])


def test_an_interrupted_take_leaves_the_stream_where_it_was():
    def interrupt(done, total):
        raise KeyboardInterrupt

    stream = EllerStream(70, seed=1)
    with pytest.raises(KeyboardInterrupt):
        stream.take(50, progress=interrupt)
    assert np.array_equal(stream.take(9), EllerStream(70, seed=1).take(9))


def test_strips_are_parts_of_the_maze():
    maze, stream = fastmaze.eller(10, 70, seed=2), EllerStream(70, seed=2)
    assert np.array_equal(stream.take_strip(2).to_tiles(), maze.to_tiles(np.s_[:2, :]))
    stream.seek(6)
    strip = stream.take_strip(3)
    assert np.array_equal(strip.to_tiles(), maze.to_tiles(np.s_[6:9, :]))
    assert np.array_equal(strip.to_cells(), maze.to_cells()[6:9])
    assert np.array_equal(strip.walls, maze.walls[6:9])
    assert str(strip).splitlines() == str(maze).splitlines()[12:19]
    assert np.array_equal(stream.finish_strip().to_cells(), maze.to_cells()[9:])
    assert np.array_equal(Strip(maze.walls[4], 70, above=maze.walls[3]).to_cells(), maze.to_cells()[4:5])


@pytest.mark.parametrize("take", [lambda stream: stream.take(3), lambda stream: stream.take_strip(3).to_tiles(), next])
def test_threads_that_share_a_stream_get_each_row_once(take):
    stream, interval = EllerStream(300, seed=1), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            parts = list(pool.map(take, [stream] * 2000))
    finally:
        sys.setswitchinterval(interval)
    alone = EllerStream(300, seed=1)
    assert sorted(part.tobytes() for part in parts) == sorted(take(alone).tobytes() for _ in parts)


def test_bad_arguments_are_named():
    stream = EllerStream(5)
    for name, call in [
        ("cols", lambda: EllerStream(0)),
        ("join_probability", lambda: EllerStream(5, join_probability=2)),
        ("n must", lambda: stream.take(-1)),
        ("n=", lambda: stream.take(10**15)),
        ("row", lambda: stream.seek(-1)),
        ("row", lambda: stream.seek(2**64)),
        ("walls", lambda: Strip(stream.take(2), 100)),
    ]:
        with pytest.raises((ValueError, MemoryError), match=name):
            call()
