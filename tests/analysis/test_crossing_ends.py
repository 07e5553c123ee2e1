"""The ends "across" and "center", and `either_way`, by their definitions and SciPy's distances."""

import numpy as np
import pytest
from helpers import run, scipy_distances
from lattice_examples import all_distances, example
from scipy import ndimage

import fastmaze
from fastmaze import masks


def farthest(maze, source, cells):
    return max(cells, key=scipy_distances(maze, source).__getitem__)


def border_of(present):
    inner = ndimage.binary_erosion(ndimage.binary_fill_holes(present))
    return list(map(tuple, np.argwhere(present & ~inner).tolist()))


def expected(maze, kind, present):
    border, (rows, cols) = border_of(present), maze.shape
    if kind == "center":
        cells = map(tuple, np.argwhere(present).tolist())
        goal = min(cells, key=lambda cell: (cell[0] + 0.5 - rows / 2) ** 2 + (cell[1] + 0.5 - cols / 2) ** 2)
        return farthest(maze, goal, border), goal
    low, high = border[0][0], border[-1][0] + 1
    reach = 0.5 if present.all() else max(0.5, (high - low) / 4)
    top, bottom = [c for c in border if c[0] + 0.5 <= low + reach], [c for c in border if c[0] + 0.5 >= high - reach]
    goal = farthest(maze, top[0], bottom)
    return farthest(maze, goal, top), goal


@pytest.fixture(params=["across", "center"])
def kind(request):
    return request.param


@pytest.mark.parametrize("shape", [(1, 1), (1, 6), (6, 1), (2, 2), (7, 10), (12, 65), (260, 270)])
@pytest.mark.parametrize("fraction", [0, 0.7])
def test_a_rectangle_alone_and_in_a_batch(kind, shape, fraction):
    mazes = fastmaze.batch("wilson", 3, *shape, seed=1)
    mazes = mazes.braid(fraction) if fraction else mazes
    for maze, *ends in zip(mazes, *mazes.suggest_endpoints(kind), strict=True):
        assert maze.suggest_endpoints(kind) == tuple(map(tuple, ends)) == expected(maze, kind, np.ones(shape, bool))


@pytest.mark.parametrize("name", masks.SHAPES)
@pytest.mark.parametrize("rows", [9, 14, 23])
def test_a_shape(kind, name, rows):
    mask = np.pad(masks.shape(name, rows), ((3, 0), (0, 1)))
    maze = fastmaze.wilson(*mask.shape, seed=rows).masked(mask)
    assert maze.suggest_endpoints(kind) == expected(maze, kind, mask)


def test_a_maze_in_pieces_uses_the_largest(kind):
    mask = np.ones((9, 12), bool)
    mask[:, :5] = False
    shaped = fastmaze.wilson(9, 12, seed=1).masked(mask)
    bare = fastmaze.Maze(shaped.walls, 12)
    starts, goals = fastmaze.Batch.from_mazes([fastmaze.wilson(9, 12), bare]).suggest_endpoints(kind)
    assert bare.suggest_endpoints(kind) == (tuple(starts[1]), tuple(goals[1])) == expected(shaped, kind, mask)


def test_lattices():
    def ends(lattice, kind, starts, goals):
        maze = fastmaze.carve("wilson", lattice, seed=3)
        steps, starts, goals = all_distances(maze), np.flatnonzero(starts), np.flatnonzero(goals)
        goal = goals[steps[starts[0], goals].argmax()]
        found = lattice.cells[[starts[steps[goal, starts].argmax()], goal]]
        assert maze.suggest_endpoints(kind) == tuple(map(tuple, found.tolist()))

    ring = example("rings", 15).cells[:, 0]
    ends(example("rings", 15), "center", ring == 7, ring == 0)
    row, col = example("hexagons", 12).cells.T
    border = (row % 11 == 0) | (col % 12 == 0)
    ends(example("hexagons", 12), "across", border & (row <= 2), border & (row >= 9))
    level, row, col = example("levels", 5).cells.T
    border = (row % 4 == 0) | (col % 5 == 0)
    ends(example("levels", 5), "across", border & (level == 0), border & (level == 2))
    ends(example("levels", 5), "center", border, (level == 2) & (row == 2) & (col == 2))


@pytest.mark.parametrize("seed", [None, 5])
def test_either_way_swaps_half_of_the_pairs_even_with_one_seed(seed):
    mazes = fastmaze.batch("wilson", 4000, 6, 6, seed=1)
    plain, tossed = (
        np.stack(mazes.suggest_endpoints("farthest", either_way=way, seed=seed), 1) for way in (False, True)
    )
    swapped = (tossed == plain[:, ::-1]).all(axis=(1, 2))
    assert np.array_equal(tossed[~swapped], plain[~swapped])
    assert swapped.mean() == pytest.approx(0.5, abs=0.03)
    for index in range(20):
        assert np.array_equal(mazes[index].suggest_endpoints("farthest", either_way=True, seed=seed), tossed[index])


def test_either_way_on_a_lattice_and_from_the_command(in_tmp):
    mazes = [fastmaze.carve("wilson", example("rings", 7), seed=seed) for seed in range(40)]
    assert 10 < sum(maze.suggest_endpoints(either_way=True)[0] == (0, 0) for maze in mazes) < 30
    flags = "--count 30 --rows 4 --cols 4 --seed 1 --loops 0.2 --endpoints across --either-way -o a.npz"
    assert run("batch", "wilson", *flags.split()).returncode == 0
    made, looped = fastmaze.load_batch("a.npz"), fastmaze.batch("wilson", 30, 4, 4, seed=1).with_loops(0.2)
    assert np.array_equal(made.walls, looped.walls)
    assert np.array_equal(made.starts, looped.suggest_endpoints("across", either_way=True)[0])
