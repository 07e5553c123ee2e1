"""In a maze that is in pieces, the suggested ends are two different cells of the largest."""

from unittest import mock

import numpy as np
import pytest
from helpers import DATA, random_walls, scipy_distances, scipy_largest_piece
from hypothesis import given
from hypothesis import strategies as st

import fastmaze
from fastmaze._analysis import outline

KINDS = "farthest", "random", "border", "across", "center"


def assert_ends_in_largest_piece(maze, kinds):
    piece = scipy_largest_piece(maze)
    for kind in kinds:
        start, goal = maze.suggest_endpoints(kind)
        assert (piece[start], piece[goal], start != goal) == (True, True, piece.sum() > 1), kind


@given(st.integers(1, 9), st.integers(1, 9), st.sampled_from([0.4, 0.6, 0.8, 1]), st.integers(0, 999))
def test_random_walls(rows, cols, density, seed):
    maze = random_walls(rows, cols, density, seed)
    assert_ends_in_largest_piece(maze, KINDS)
    if (present := np.random.default_rng(seed).random((rows, cols)) < 0.6).any():
        assert_ends_in_largest_piece(maze.masked(present), ("corners", *KINDS))


def test_a_largest_piece_in_a_hole_with_one_cell_on_the_outline():
    """The frame has one gap, and the stalk of the piece inside it closes that."""
    present = np.pad(np.zeros((11, 11), bool), 1, constant_values=True)
    present[0, 6], present[1, 6], present[2:11, 2:11] = False, True, True
    assert_ends_in_largest_piece(fastmaze.wilson(13, 13, seed=1).masked(present), ("corners", *KINDS))


def test_windows_of_the_world_small_and_large():
    world = fastmaze.HuntAndKillWorld(1)
    for number, side in enumerate([12] * 40 + [300]):
        maze = world.window(0, 50 * number, side, side).to_maze()
        assert_ends_in_largest_piece(maze, KINDS)
        start, goal = maze.suggest_endpoints("farthest")
        from_start, from_goal = scipy_distances(maze, start), scipy_distances(maze, goal)
        assert from_start[goal] == from_start.max() == from_goal.max()


def test_a_batch_of_connected_mazes_and_others():
    mazes = [random_walls(5, 6, density, 1) for density in (0, 0.7, 0.05, 0.5)]
    for kind in KINDS:
        together = np.stack(fastmaze.Batch.from_mazes(mazes).suggest_endpoints(kind), axis=1)
        assert np.array_equal(together, [maze.suggest_endpoints(kind) for maze in mazes])


def test_percolation():
    maze = fastmaze.load(DATA / "samples" / "percolation.txt")
    assert maze.suggest_endpoints("farthest") == ((1, 1), (2, 1))
    assert maze.suggest_endpoints("border") == ((1, 1), (2, 1))  # Only one of its cells is on the frame.


def test_too_many_cells_to_label_are_refused():
    with mock.patch.object(outline, "MOST_CELLS", 15), pytest.raises(ValueError, match=r"in pieces.*use corners"):
        random_walls(4, 4, 0.9, 1).suggest_endpoints("random")
