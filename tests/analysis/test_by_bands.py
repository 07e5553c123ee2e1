"""check and solve share their step with Eller's kernel, so SciPy judges them, in bands of every height."""

import sys
import threading
from contextlib import suppress
from itertools import product

import numpy as np
import pytest
from helpers import (
    assert_bands_agree_with_scipy,
    assert_walkable,
    random_walls,
    rings,
    scipy_distances,
    scrambled,
    thinned,
)
from hypothesis import given
from hypothesis import strategies as st

import fastmaze
from fastmaze._analysis import check, paths
from fastmaze._core.grid import Grid
from fastmaze._core.puzzle import Puzzle
from fastmaze._util import cgroups
from fastmaze._views import holding

shapes = st.tuples(st.integers(1, 60), st.integers(1, 12) | st.integers(60, 200))
heights, seeds = st.integers(1, 3) | st.integers(1, 30), st.integers(0, 999)


def draw_ends(data, shape):
    return (data.draw(st.tuples(*(st.integers(0, side - 1) for side in shape))) for _ in range(2))


@given(shapes, st.floats(0, 1), seeds, heights, st.data())
def test_random_walls_of_every_density(shape, density, seed, height, data):
    assert_bands_agree_with_scipy(random_walls(*shape, density, seed), *draw_ends(data, shape), height)


@pytest.mark.parametrize("make", [fastmaze.eller, fastmaze.hunt_and_kill])
@given(shapes, st.sampled_from([0, 0, 0.003, 0.05]), seeds, heights, st.integers(1, 3), st.data())
def test_trees_and_forests(make, shape, share, seed, height, threads, data):
    maze = thinned(make(*shape, seed=seed), share, seed)
    assert_bands_agree_with_scipy(maze, *draw_ends(data, shape), height, threads)


@pytest.mark.parametrize("kind", ["closed", "cut", "spiral"])
@pytest.mark.parametrize("shape", [(9, 9), (71, 200), (200, 71), (301, 302)])
@pytest.mark.parametrize("height", [1, 7, 100])
def test_rings_and_spirals(kind, shape, height):
    maze = rings(*shape, kind)
    assert maze.check().perfect == (kind == "spiral")
    for each in (maze, thinned(maze, 0.01, 1), scrambled(maze, 0.01, 1)):
        assert_bands_agree_with_scipy(each, (0, 0), (shape[0] // 2, shape[1] // 2), height)


@pytest.mark.parametrize("share", [0, 1e-5, None])
def test_a_maze_large_enough_to_be_cut_up_unasked(generate_large, share):
    maze = generate_large(2050, 800, seed=2)
    maze = maze.braid(0.01) if share is None else thinned(maze, share, 1)
    steps = scipy_distances(maze, (500, 3))
    reached = np.argwhere(steps > 0)
    for threads, goal in product((1, 2), map(tuple, reached[[0, len(reached) // 2, -1]])):
        fresh = fastmaze.Maze(maze.walls, 800)
        path = fresh.solve((500, 3), goal, threads=threads)
        assert np.array_equal(steps[tuple(path.T)], np.arange(steps[goal] + 1))
        assert_walkable(maze, path)
    assert maze.check(threads=2) == maze.check(threads=1)
    if share:
        with pytest.raises(fastmaze.NoPathError):
            fastmaze.Maze(maze.walls, 800).solve((500, 3), np.argwhere(steps < 0)[0])


@pytest.mark.parametrize("braid", [0, 0.3])
def test_near_ends_never_pay_for_the_whole_maze(braid, monkeypatch):
    maze = fastmaze.Maze(fastmaze.eller(1500, 1500, seed=3).braid(braid).walls, 1500)
    monkeypatch.setattr(check.kernel, "survey", None)
    for start in [(0, 0), (700, 767), (1499, 1499), (3, 1400)]:
        steps = scipy_distances(maze, start)
        for goal in (np.argwhere(steps == distance)[-1] for distance in (1, 15, 24)):
            assert np.array_equal(steps[tuple(maze.solve(start, goal).T)], np.arange(steps[tuple(goal)] + 1))


def test_a_window_does_not_hide_a_shorter_way_round():
    """Between the ends runs a wall. One way round is a long zigzag near them, and a shorter one leaves their window."""
    down, right = connections = np.zeros((2, 400, 400), bool)
    down[100:130, [200, 201]] = right[130, 200] = True
    for row in range(90, 101):
        right[row, 193:200] = right[row, 201:208] = True
        down[row - 1, [200, 201] if row % 2 else [193, 208]] = True
    right[89, 193:208] = True
    assert len(fastmaze.Maze.from_connections(connections).solve((100, 200), (100, 201))) == 62


@pytest.mark.parametrize("shape", [(1, 1), (9, 64), (40, 70), (500, 832), (500, 830)])
@pytest.mark.parametrize("bits", ["zeros", "noise", "open border"])
@pytest.mark.parametrize("claimed_perfect", [None, True])
def test_any_bits_are_survived_and_the_border_counts_as_closed(shape, bits, claimed_perfect):
    """A mapped file can hold anything, and can change after it was found to be perfect."""
    maze, border = fastmaze.eller(*shape, seed=1), random_walls(*shape, 0, 0).walls
    noise = np.random.default_rng(0).integers(0, 2**64, border.shape, np.uint64)
    walls = {"zeros": noise * np.uint64(0), "noise": noise, "open border": maze.walls & ~border}[bits]
    closed = fastmaze.Maze(walls | border, shape[1])

    def results(maze):
        ends = maze.suggest_endpoints("farthest")
        return ends, len(maze.solve(*ends)), maze.suggest_endpoints("border"), maze.check(threads=2)

    loose = holding(fastmaze.Maze, Puzzle(Grid(walls, shape[1], claimed_perfect)))
    if claimed_perfect and bits != "open border":
        loose.suggest_endpoints("farthest")
        loose.suggest_endpoints("border")
        with suppress(fastmaze.NoPathError):
            assert_walkable(closed, loose.solve())
    else:
        assert results(loose) == results(closed)


@pytest.mark.parametrize(("module", "method"), [(check, "check"), (paths, "solve")])
def test_threads_really_run_at_once(module, method, monkeypatch):
    """One band waits inside its kernel until another has finished."""
    monkeypatch.setattr("os.sched_getaffinity", lambda process: {0, 1}, raising=False)
    monkeypatch.setattr(cgroups, "usable_cores", lambda: 2)
    finished, summarise, calls = threading.Event(), check.summarise, iter(range(99))

    def wait(cells):
        assert finished.wait(60)

    def spy(walls, cols, cold, closing, tick):
        summary = summarise(walls, cols, cold, closing, tick if next(calls) else wait)
        finished.set()
        return summary

    monkeypatch.setattr(module, "summarise", spy)
    getattr(fastmaze.eller(2100, 2000, seed=1), method)(threads=2)
    assert next(calls) >= 2


def test_a_kernel_lets_other_threads_run():
    """With the GIL never taken away, this thread gets past `start` only if the kernel gives it up."""
    walls, events = fastmaze.eller(3000, 30_000, seed=1).walls, []
    worker = threading.Thread(target=lambda: check.kernel.survey(walls, 30_000, True, True, events.append))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        worker.start()
        events.append("main")
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert events[-1] != "main"
