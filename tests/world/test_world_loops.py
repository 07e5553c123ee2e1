"""The endless world with loops."""

import pickle
from itertools import pairwise

import numpy as np
import pytest
from helpers import run, scipy_distances

import fastmaze
from fastmaze import HuntAndKillWorld, reference


@pytest.mark.parametrize("origin", [(-5, -70), (250, 200), (2**62 - 20, -(2**62) + 1)])
def test_windows_match_the_reference_and_the_neighbours(origin):
    world = HuntAndKillWorld(3, loop_probability=0.3)
    window = world.window(*origin, 12, 80)
    assert window == reference.world_window(*origin, 12, 80, seed=3, **world.options, margin=128)
    for cell in np.ndindex(10, 10):
        inner = np.add(cell, 1)
        assert world.neighbors(inner + origin) == [
            tuple(np.add(it, origin)) for it in window.to_maze().neighbors(inner)
        ]


def test_loops_open_that_share_of_the_walls_and_close_none():
    plain, looped = (HuntAndKillWorld(1, loop_probability=it).window(0, 0, 300, 300).to_tiles() for it in (0, 0.05))
    assert (looped <= plain).all()
    assert (plain - looped).sum() / 300**2 == pytest.approx(0.05, rel=0.05)


@pytest.mark.parametrize("probability", [0.004, 0.05, 1])
def test_paths_are_as_short_as_scipy_s_in_a_far_larger_window(probability):
    world = HuntAndKillWorld(2, loop_probability=probability)
    steps = scipy_distances(world.window(-500, -500, 1000, 1000).to_maze(), (500, 500))
    for goal in [(0, 0), *np.random.default_rng(0).integers(-90, 90, (25, 2)).tolist()]:
        path = world.solve((0, 0), goal)
        assert (len(path) - 1, path[0].tolist(), path[-1].tolist()) == (
            steps[tuple(np.add(goal, 500))],
            [0, 0],
            [*goal],
        )
    assert all(tuple(other) in world.neighbors(cell) for cell, other in pairwise(path))


def test_the_budget_and_the_edge_of_the_coordinates():
    world, last = HuntAndKillWorld(1, loop_probability=0.05), 2**62 - 1
    with pytest.raises(ValueError, match="not found within the budget of 100,000"):
        world.solve((0, 0), (300, 300), budget=100_000)
    assert world.solve((last, last), (last - 3, last))[-1].tolist() == [last - 3, last]


def test_a_window_as_a_maze_has_the_same_inside_and_a_closed_border():
    for cols in (10, 64):
        window = HuntAndKillWorld(1, loop_probability=0.5).window(7, 7, 9, cols)
        maze = window.to_maze()
        assert np.array_equal(maze.to_tiles(), np.pad(window.to_tiles()[1:-1, 1:-1], 1, constant_values=1))
        assert fastmaze.Maze(maze.walls, cols) == maze


def test_the_option_reaches_pickles_and_the_command():
    world = pickle.loads(pickle.dumps(HuntAndKillWorld(1, loop_probability=0.2)))
    assert world.options == {"hunt_probability": 0, "loop_probability": 0.2}
    result = run("world", "--seed", "1", "--loop-probability", "0.2", "--rows", "5", "--cols", "9")
    assert result.stdout.strip() == str(world.window(0, 0, 5, 9)).strip()
    with pytest.raises(ValueError, match="loop_probability must be from 0 to 1"):
        HuntAndKillWorld(loop_probability=5)


def test_a_proof_that_is_far_out_of_reach_is_refused_before_the_budget_is_spent():
    spent, world = [], HuntAndKillWorld(1, loop_probability=0.05)
    with pytest.raises(ValueError, match="not found within the budget"):
        world.solve((0, 0), (0, 100_000), progress=lambda done, total: spent.append(done / total))
    assert max(spent) < 0.02


@pytest.mark.parametrize("probability", [0.002, 0.05, 0.5])
def test_a_budget_that_just_covers_the_search_is_enough(probability):
    spent, world = [], HuntAndKillWorld(1, loop_probability=probability)
    path = world.solve((0, 0), (40, 700), progress=lambda done, total: spent.append(done))
    assert np.array_equal(world.solve((0, 0), (40, 700), budget=spent[-2]), path)
