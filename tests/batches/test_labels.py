"""Whatever a batch gives for member i is what that maze gives alone."""

import zlib
from contextlib import contextmanager
from unittest import mock

import numpy as np
import pytest
from helpers import scipy_distances, thinned

import fastmaze
from fastmaze._analysis import parts
from fastmaze._core.grid import GridStack
from fastmaze._core.puzzle import Puzzles
from fastmaze.batches.sequence import batch_of

KINDS = ["corners", "farthest", "border", "random"]


def in_pieces(mazes):
    walls = np.array([thinned(maze, 0.05, index).walls for index, maze in enumerate(mazes)])
    return batch_of(Puzzles(GridStack(walls, mazes.shape[1])))


def facts(maze):
    return maze, maze.start, maze.goal, maze.algorithm, maze.options, maze.seed


@pytest.fixture(params=["perfect", "braided", "in pieces", "one cell", "a line"])
def mazes(request):
    shape = {"one cell": (1, 1), "a line": (1, 5)}.get(request.param, (6, 67))
    made = fastmaze.batch("eller", 12, *shape, seed=1, join_probability=0.6)
    return {"braided": made.braid(0.5), "in pieces": in_pieces(made)}.get(request.param, made)


@pytest.fixture(params=["together", "in parts", "as large mazes"], autouse=True)
def _ways(request, monkeypatch):
    """Each member alone goes the usual way, so the ways are held against each other too."""
    settings = {"in parts": {"CELLS_A_PART": 900}, "as large mazes": {"SMALL_CELLS": 0}}.get(request.param, {})
    working = fastmaze.Batch._working

    @contextmanager
    def patched(self, threads, progress):
        with mock.patch.dict(vars(parts), settings), working(self, threads, progress) as (_, tick):
            yield 2, tick

    monkeypatch.setattr(fastmaze.Batch, "_working", patched)


@pytest.mark.parametrize("kind", KINDS)
def test_endpoints_paths_and_stats(mazes, kind):
    marked = mazes.with_endpoints(*mazes.suggest_endpoints(kind))
    (paths, lengths), stats = marked.solve(), marked.stats()
    assert paths.shape == (12, lengths.max(), 2)
    for index, maze in enumerate(marked):
        assert (maze.start, maze.goal) == mazes[index].suggest_endpoints(kind)
        assert lengths[index] == scipy_distances(maze, maze.start)[maze.goal] + 1
        assert not lengths[index] or np.array_equal(paths[index, : lengths[index]], maze.solve())
        assert (paths[index, lengths[index] :] == -1).all()
        assert {name: each[index] for name, each in stats.items()} == maze.stats()


def test_distances_and_braid(mazes):
    cells = mazes.suggest_endpoints("random")[0]
    marked = mazes.with_endpoints(cells, None)
    tables, braided = mazes.distances(cells), marked.braid(0.4)
    assert (braided.algorithm, braided.options, braided.seed, braided.seeds) == (None,) * 4
    for index, maze in enumerate(marked):
        assert np.array_equal(tables[index], scipy_distances(maze, cells[index]))
        assert facts(braided[index]) == facts(maze.braid(0.4))


@pytest.mark.parametrize("given", [{}, {"start": (1, 1)}, {"goal": (0, 0)}])
@pytest.mark.parametrize("side", [0, 1])
def test_a_missing_end_is_chosen_as_for_one_maze(side, given):
    marks = [[(0, 0), (2, 3), (1, 2)], None][:: 1 - 2 * side]
    mazes = fastmaze.batch("wilson", 3, 3, 4, seed=1).with_endpoints(*marks)
    paths, lengths = mazes.solve(given.get("start"), given.get("goal"))
    for maze, path, length in zip(mazes, paths, lengths, strict=True):
        assert np.array_equal(path[:length], maze.solve(**given))


@pytest.mark.parametrize("region", [None, np.s_[-3:, -20:]])
def test_painted_tiles(mazes, region):
    mazes = mazes.with_endpoints(*mazes.suggest_endpoints("random"))
    inputs, targets = mazes.to_tiles(region, marks=True), mazes.to_tiles(region, solution=True)
    top, left = (0, 0) if region is None else (max(0, mazes.shape[0] - 3), max(0, mazes.shape[1] - 20))
    for maze, marked, solved in zip(mazes, inputs, targets, strict=True):
        expected = maze.to_tiles()
        path = maze.solve() if maze.stats()["solution_cells"] else np.empty((0, 2), int)
        for tiles, value in [
            (2 * path + 1, 4),
            (path[1:] + path[:-1] + 1, 4),
            (2 * np.array([maze.start]) + 1, 2),
            (2 * np.array([maze.goal]) + 1, 3),
        ]:
            expected[tuple(tiles.T)] = value
        assert np.array_equal(solved, expected[2 * top :, 2 * left :])
        assert np.array_equal(solved, maze.to_tiles(region, solution=True))
        assert np.array_equal(marked, solved % 4)


def test_tiles_that_cannot_fit_are_refused_with_their_whole_shape():
    with pytest.raises(MemoryError, match="an array of 1000x100101x100101 bytes"):
        fastmaze.batch("eller", 1000, 100, 100, seed=1).to_tiles(corridor_tiles=1000)


def test_a_given_seed_is_combined_with_each_mazes_own(mazes):
    braided, looped = mazes.braid(0.4, seed=5), mazes.with_loops(0.2, seed=5)
    ends = np.stack(mazes.suggest_endpoints("random", seed=5), axis=1)
    for index, maze in enumerate(mazes):
        own = zlib.crc32(maze.walls) if maze.seed is None else maze.seed
        seed = (own + fastmaze.reference.random_word(5, 24, 0)) % 2**64
        assert (braided[index], looped[index]) == (maze.braid(0.4, seed=seed), maze.with_loops(0.2, seed=seed))
        assert np.array_equal(ends[index], maze.suggest_endpoints("random", seed=seed))
    assert np.array_equal(mazes[1::2].with_loops(0.2, seed=5).walls, looped.walls[1::2])


def test_a_given_seed_favours_no_wall_and_no_cell():
    mazes = fastmaze.batch("wilson", 4000, 15, 15, seed=1)
    open_before, open_after = mazes.to_connections(), mazes.with_loops(0.1, seed=5).to_connections()
    opened = (open_after & ~open_before).sum(axis=0) / (~open_before).sum(axis=0)
    assert abs(opened[:, :-1, :-1] - 0.1).max() < 0.04
    assert len(np.unique(mazes.suggest_endpoints("random", seed=5)[0], axis=0)) == 15 * 15
