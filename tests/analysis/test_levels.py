"""Stats, border endpoints and rooms."""

import numpy as np
import pytest
from helpers import MAZE, scipy_border_ends, scipy_counts, scrambled
from hypothesis import given
from hypothesis import strategies as st

import fastmaze
from fastmaze import reference

shares, seeds = st.sampled_from([0, 0, 0.05, 0.3]), st.integers(0, 999)


def test_the_stats_of_a_maze_counted_from_its_drawing():
    assert MAZE.stats() == {"dead_ends": 8, "junctions": 5, "solution_cells": 11, "turns": 7, "decisions": 5}


@pytest.mark.parametrize("shape", [(1, 1), (9, 130), (300, 300)])
@pytest.mark.parametrize("share", [0, 0.02, 0.5])
def test_stats_follow_from_the_cells_and_the_path(shape, share):
    maze = scrambled(fastmaze.wilson(*shape, seed=1), share, 1)
    exits = np.unpackbits(maze.to_cells()[..., None], axis=2).sum(axis=2)
    path = maze.solve() if maze.distances((0, 0))[-1, -1] >= 0 else np.empty((0, 2), int)
    assert maze.stats() == {
        "dead_ends": scipy_counts(maze)[2],
        "junctions": (exits > 2).sum(),
        "solution_cells": len(path),
        "turns": np.diff(path, 2, axis=0).any(axis=1).sum(),
        "decisions": (exits[tuple(path.T)] > 2).sum(),
    }


@given(st.integers(1, 12), st.integers(1, 12), shares, st.sampled_from([0, 0, 0.5, 1]), seeds)
def test_border_endpoints_are_the_first_of_the_farthest_pairs(rows, cols, share, braid, seed):
    maze = scrambled(fastmaze.wilson(rows, cols, seed=seed), share, seed).braid(braid)
    assert maze.suggest_endpoints("border") == scipy_border_ends(maze)


def test_rooms_clear_their_insides_and_nothing_else():
    maze = fastmaze.eller(9, 200, seed=1).with_endpoints((1, 1), (2, 2))
    regions, tiles = [np.s_[1:4, 60:130], np.s_[5:, :3], np.s_[2:3, 190:], np.s_[:, 150:151]], maze.to_tiles()
    for rows, cols in regions:
        (top, bottom, _), (left, right, _) = rows.indices(9), cols.indices(200)
        tiles[2 * top + 1 : 2 * bottom, 2 * left + 1 : 2 * right] = 0
    tiles[::2, ::2] = 1
    level = maze.with_rooms(iter(regions))
    assert np.array_equal(level.to_tiles(), tiles)
    assert (level.start, level.goal, level.algorithm) == ((1, 1), (2, 2), None)
    assert fastmaze.Maze(level.walls, 200) == level


@pytest.mark.parametrize("regions", [np.s_[1:2, 1:2], [None], 3, [np.s_[5:, :]], [(1, 2)]])
def test_bad_rooms_are_named(regions):
    with pytest.raises((TypeError, ValueError), match="region"):
        MAZE.with_rooms(regions)


@given(st.integers(2, 40), st.integers(2, 40), seeds, st.data())
def test_suggested_rooms_follow_the_specification_and_never_touch(rows, cols, seed, data):
    def plots(side):
        return (rows + 1) // side * ((cols + 1) // side)

    count = data.draw(st.integers(1, plots(3)))
    side = max([3, *(side for side in range(3, 42) if plots(side) >= 3 * count)])
    expected, taken = [], np.zeros((rows + 1, cols + 1), int)
    for room in range(count):
        draws = [reference.random_word(seed, 12, 5 * room + part) for part in range(5)]
        first, last = room * plots(side) // count, (room + 1) * plots(side) // count
        corner = divmod(first + draws[0] % (last - first), (cols + 1) // side)
        sizes = [max(2, side // 2) + draw % (side - max(2, side // 2)) for draw in draws[1::2]]
        top, left = (
            side * at + draw % (side - size) for at, size, draw in zip(corner, sizes, draws[2::2], strict=True)
        )
        expected.append(np.s_[top : top + sizes[0], left : left + sizes[1]])
        taken[top : top + sizes[0] + 1, left : left + sizes[1] + 1] += 1
        assert top + sizes[0] <= rows
        assert left + sizes[1] <= cols
    assert fastmaze.eller(rows, cols, seed=seed).suggest_rooms(count) == expected
    assert taken.max() == 1


def test_too_many_rooms_are_refused():
    assert MAZE.suggest_rooms(0) == []
    with pytest.raises(ValueError, match="at most 2 rooms"):
        MAZE.suggest_rooms(3)
