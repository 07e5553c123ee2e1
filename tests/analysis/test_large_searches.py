"""The searches that serve large mazes, against SciPy."""

from itertools import pairwise

import numpy as np
import pytest
from helpers import assert_large_searches_agree_with_scipy, random_walls, rings, scipy_border_ends, scrambled
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

import fastmaze
from fastmaze._analysis import border, parts, search
from fastmaze._core.mask import Mask
from fastmaze._util import memory

seeds = st.integers(0, 9999)
widths = st.sampled_from([1, 2, 3, 7, 8, 9, 15, 16, 17, 63, 64, 65, 127, 129, 255, 257, 264])


def check_between_random_cells(maze, seed):
    present = np.argwhere(np.ones(maze.shape) if maze.mask is None else maze.mask)
    start, goal = map(tuple, np.random.default_rng(seed).choice(present, 2).tolist())
    assert_large_searches_agree_with_scipy(maze, start, goal)


@given(st.integers(1, 25), widths, st.sampled_from([0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1]), seeds)
def test_random_walls(rows, cols, density, seed):
    check_between_random_cells(random_walls(rows, cols, density, seed), seed)


@given(
    st.sampled_from(fastmaze.ALGORITHMS),
    st.integers(1, 40),
    st.integers(1, 40),
    st.sampled_from([0, 0.02, 0.5, 1]),
    seeds,
)
def test_braided_mazes(algorithm, rows, cols, fraction, seed):
    check_between_random_cells(getattr(fastmaze, algorithm)(rows, cols, seed=seed).braid(fraction), seed)


@given(
    st.integers(1, 25), st.integers(1, 70), st.sampled_from([0.05, 0.2, 0.4]), st.sampled_from([0, 0.5, None]), seeds
)
def test_ragged_shapes(rows, cols, holes, fraction, seed):
    mask = np.random.default_rng(seed).random((rows, cols)) > holes
    mask[0, 0] |= not mask.any()
    maze = fastmaze.wilson(rows, cols, seed=seed).masked(mask)
    check_between_random_cells(fastmaze.Maze.from_grid(~mask) if fraction is None else maze.braid(fraction), seed)


@pytest.mark.parametrize("kind", ["closed", "cut", "spiral"])
@pytest.mark.parametrize("share", [0, 0.02])
def test_nested_corridors(kind, share):
    check_between_random_cells(scrambled(rings(31, 40, kind), share, 1), 1)


def test_an_island_with_a_lake_has_border_cells_off_its_outer_edge():
    tiles = np.zeros((30, 33), bool)
    tiles[1:-1, 1:-1], tiles[2:-2, 2:-2], tiles[9:14, 7:25] = True, False, True
    for seed in range(5):
        check_between_random_cells(fastmaze.wilson(30, 33, seed=seed).masked(~tiles).braid(0.1), seed)


@pytest.mark.parametrize("fraction", [0, 0.5])
def test_the_border_ends_of_a_large_ring(fraction):
    maze = fastmaze.eller(260, 260, seed=1).masked(fastmaze.masks.shape("ring", 260)).braid(fraction)
    assert maze.suggest_endpoints("border") == scipy_border_ends(maze)


@given(st.integers(1, 20), widths, st.floats(0, 1), seeds)
def test_the_outside_of_a_mask(rows, cols, share, seed):
    present = np.random.default_rng(seed).random((rows, cols)) < share
    mask = Mask.packed(present)
    assert np.array_equal(mask.outside.whole_array(), ~ndimage.binary_fill_holes(present))
    assert mask.absent == (~present).sum()


def test_with_no_memory_for_a_board_the_results_are_the_same(monkeypatch):
    maze = fastmaze.eller(600, 800, seed=1).braid(0.5)
    path, ends = maze.solve(), maze.suggest_endpoints("farthest")
    monkeypatch.setattr(memory, "SMALL_BYTES", 0)
    monkeypatch.setattr(memory, "_available", lambda: 600 * 800 // 2)
    monkeypatch.setattr(search.tiled_bfs, "search", None)
    assert np.array_equal(maze.solve(), path)
    assert maze.suggest_endpoints("farthest") == ends
    monkeypatch.setattr(memory, "_available", lambda: 600 * 800 * 9)
    assert maze.distances((0, 0))[-1, -1] == len(path) - 1


@pytest.fixture(scope="module")
def braided():
    return fastmaze.eller(4000, 4000, seed=1).braid(0.5)


@pytest.mark.parametrize("loops_from_row", [0, 3000])
def test_progress_follows_the_search(braided, loops_from_row, monkeypatch):
    """With loops only near the bottom, the bands are tried first."""
    walls, reports, search_board = np.array(fastmaze.eller(4000, 4000, seed=1).walls), [], search.tiled_bfs.search
    walls[loops_from_row:] = braided.walls[loops_from_row:]
    maze = fastmaze.Maze(walls, 4000)
    goal = np.unravel_index(maze.distances((0, 0)).argmax(), maze.shape)

    def spy(*arguments):
        reports.append("search")
        return search_board(*arguments)

    monkeypatch.setattr(search.tiled_bfs, "search", spy)
    maze.solve(goal=goal, progress=lambda done, total: reports.append(done / total))
    shares = [0, *reports][reports.index("search") :]
    shares.remove("search")
    assert shares[0] < (0.4 if loops_from_row else 0.01)
    assert all(0 <= later - earlier < 0.2 for earlier, later in pairwise(shares))


@pytest.mark.parametrize("kind", ["farthest", "border"])
def test_an_interrupt_stops_a_search_midway(kind):
    def interrupt(done, total):
        if 0.3 < done / total < 0.9:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fastmaze.eller(2000, 2000, seed=1).braid(0.5).suggest_endpoints(kind, progress=interrupt)


def test_a_mask_that_does_not_fit_the_walls_is_survived(monkeypatch):
    """Nothing checks a file's mask against its walls."""
    monkeypatch.setattr(parts, "SMALL_CELLS", 0)
    monkeypatch.setattr(border, "SEARCHES_BEFORE_WALK", 0)
    for seed in range(300):
        present = np.random.default_rng(seed).random((6, 7)) < 0.5
        state = random_walls(6, 7, 0.1, seed).__getstate__() | {"mask": Mask.packed(present).bits}
        maze = fastmaze.Maze.__new__(fastmaze.Maze)
        maze.__setstate__(state)
        assert all(0 <= row < 6 and 0 <= col < 7 for row, col in maze.suggest_endpoints("border"))


def test_with_no_memory_for_the_walk_border_ends_are_the_same(monkeypatch):
    maze = fastmaze.eller(300, 300, seed=1).braid(0.5)
    monkeypatch.setattr(border, "SEARCHES_BEFORE_WALK", 0)
    ends = maze.suggest_endpoints("border")
    monkeypatch.setattr(border, "how_many_fit", lambda size, wanted: 0)
    monkeypatch.setattr(border.border_pair, "first_end", None)
    assert maze.suggest_endpoints("border") == ends
