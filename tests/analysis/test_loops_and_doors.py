"""Loops by coins, rooms with doors, and grids of obstacles."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
import pytiled_parser
import pytmx
from helpers import passages, run, scipy_counts
from hypothesis import given
from hypothesis import strategies as st

import fastmaze
from fastmaze import masks, reference
from fastmaze._util import progress

LOOP = 21


@given(
    rows=st.integers(1, 9),
    cols=st.sampled_from([1, 2, 15, 63, 64, 65, 128, 130]),
    probability=st.sampled_from([0, 2**-16, 0.05, 0.5, 0.77, 1]),
    seed=st.integers(0, 2**64 - 1),
)
def test_each_inner_wall_opens_by_its_specified_coin(rows, cols, probability, seed):
    maze = fastmaze.eller(rows, cols, seed=seed)
    looped = maze.with_loops(probability)
    east, south = (
        np.reshape(reference.coins(seed, LOOP, plane, rows * cols, probability), maze.shape) for plane in (0, 1)
    )
    for found, before, coins in zip(passages(looped), passages(maze), (east[:, :-1], south[:-1]), strict=True):
        assert np.array_equal(found, before | coins)
    assert fastmaze.Maze(looped.walls, cols) == looped  # This checks the border and the padding.


def test_loops_are_the_same_in_a_batch_and_in_any_chunks(monkeypatch):
    mazes = fastmaze.batch("wilson", 5, 30, 70, seed=1).with_endpoints((1, 2), (3, 4))
    looped = mazes.with_loops(0.1)
    monkeypatch.setattr(progress, "CHUNK_CELLS", 500)
    assert list(looped) == [maze.with_loops(0.1) for maze in mazes] != [maze.with_loops(0.1, seed=1) for maze in mazes]
    assert (looped[0].start, looped.algorithm, looped.seeds) == ((1, 2), None, None)


def test_loops_leave_a_mask_closed():
    mask = masks.shape("ring", 20)
    assert fastmaze.eller(20, 20, seed=1).masked(mask).with_loops(1) == fastmaze.Maze.from_grid(~mask)


def test_loops_on_a_lattice():
    maze = fastmaze.carve("wilson", fastmaze.lattices.hexagons(60, 60), seed=1)
    closed = len(maze.lattice.pairs) - len(maze.passages)
    assert maze.with_loops(0.1).check().loops == pytest.approx(0.1 * closed, rel=0.1)


def doors_of(maze, room):
    """The open tiles round a room, whose inside must be clear."""
    (top, bottom), (left, right) = ((2 * part.start, 2 * part.stop) for part in room)
    tiles = maze.to_tiles(posts=False)[top : bottom + 1, left : right + 1]
    assert not tiles[1:-1, 1:-1].any()
    tiles[1:-1, 1:-1] = tiles[::2, ::2] = 1
    return np.argwhere(tiles == 0)


@pytest.mark.parametrize("shape", [None, "circle"])
@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("seed", range(12))
def test_each_room_has_its_doors_apart_and_the_maze_is_connected(seed, count, shape):
    maze = fastmaze.hunt_and_kill(40, 70, seed=seed)
    maze = (maze.masked(masks.shape(shape, 40, 70)) if shape else maze).with_endpoints((20, 35), None)
    rooms = maze.suggest_rooms(8)
    level = maze.with_rooms(rooms, doors=count)
    for doors in (doors_of(level, room) for room in rooms):
        assert len(doors) == count
        assert all(np.linalg.norm(one - other) > 2 for one, other in combinations(doors, 2))
    absent = 0 if maze.mask is None else (~maze.mask).sum()
    assert (scipy_counts(level)[0] - absent, level.start) == (1, (20, 35))
    assert np.array_equal(level.mask, maze.mask)
    assert level != maze.with_rooms(rooms, doors=count, seed=99)


@pytest.mark.parametrize(
    ("rooms", "count", "doors"),
    [
        ([np.s_[0:9, 3:5]], 1, [2]),
        ([np.s_[0:9, 3:5]], 2, [2]),
        ([np.s_[0:9, 1:3], np.s_[0:9, 5:7]], 2, [2, 2]),
        ([np.s_[3:5, 3:5]], 4, [4]),
        ([np.s_[2:5, 2:5], np.s_[2:5, 5:7]], 2, [2, 2]),
        ([np.s_[0:9, 0:4], np.s_[0:9, 4:9]], 3, [1, 1]),
        ([np.s_[0:9, 0:9]], 2, [0]),
        ([], 2, []),
    ],
)
@pytest.mark.parametrize("seed", range(8))
def test_rooms_that_part_the_corridors_touch_or_fill_the_maze(rooms, count, doors, seed):
    level = fastmaze.wilson(9, 9, seed=seed).with_rooms(rooms, doors=count)
    assert ([len(doors_of(level, room)) for room in rooms], scipy_counts(level)[0]) == (doors, 1)


@given(st.lists(st.tuples(*[st.integers(0, 11), st.integers(1, 12)] * 2), max_size=6), st.integers(0, 99))
def test_any_rooms_with_one_door_leave_the_maze_connected(boxes, seed):
    rooms = [np.s_[top : top + height, left : left + width] for top, height, left, width in boxes]
    assert scipy_counts(fastmaze.eller(12, 12, seed=seed).with_rooms(rooms, doors=1))[0] == 1


def test_too_many_doors():
    with pytest.raises(ValueError, match=r"the room at \(3, 3\) has no space for 5 doors apart"):
        fastmaze.wilson(9, 9).with_rooms([np.s_[3:5, 3:5]], doors=5)
    with pytest.raises(ValueError, match="doors must be at least 1"):
        fastmaze.wilson(9, 9).with_rooms([np.s_[3:5, 3:5]], doors=0)


def test_the_command_keeps_the_doors_exact_and_gives_tiled_the_rooms(in_tmp):
    flags = "--rows 20 --cols 30 --seed 3 --rooms 4 --doors 2 --braid 1 --loops 0.3 --corridor-tiles 2"
    rooms = fastmaze.wilson(20, 30, seed=3).suggest_rooms(4)
    for name in ("a.tmx", "a.tmj"):
        assert run("wilson", *flags.split(), "-o", name).returncode == 0
        assert [len(doors_of(fastmaze.load(name), room)) for room in rooms] == [2] * 4
    expected = [
        (
            16 + 48 * cols.start,
            16 + 48 * rows.start,
            48 * (cols.stop - cols.start) - 16,
            48 * (rows.stop - rows.start) - 16,
        )
        for rows, cols in rooms
    ]
    assert [(it.x, it.y, it.width, it.height) for it in pytmx.TiledMap("a.tmx").get_layer_by_name("rooms")] == expected
    layer = pytiled_parser.parse_map(Path("a.tmj")).layers[2]
    assert [(*it.coordinates, *it.size) for it in layer.tiled_objects] == expected
    assert "doors apply only to rooms" in run("wilson", "--rows", "3", "--cols", "3", "--doors", "1").stderr


def test_a_grid_comes_back_at_its_own_size_with_its_solution():
    grid = np.array([[0, 1, 0, 0], [0, 1, 0, 1], [0, 0, 0, 1]])
    maze = fastmaze.Maze.from_grid(grid).with_endpoints((0, 0), (0, 3))
    assert (maze.to_grid().tolist(), maze.to_grid().dtype) == (grid.tolist(), np.uint8)
    assert maze.to_grid(marks=True).tolist() == [[2, 1, 0, 3], [0, 1, 0, 1], [0, 0, 0, 1]]
    assert maze.to_grid(solution=True).tolist() == [[2, 1, 4, 3], [4, 1, 4, 1], [4, 4, 4, 1]]
    assert not fastmaze.eller(3, 70).with_loops(1).to_grid().any()
    with pytest.raises(ValueError, match=r"walls between its cells.*use to_tiles"):
        fastmaze.eller(3, 3).to_grid()
