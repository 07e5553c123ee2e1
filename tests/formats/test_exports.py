"""Data formats, each read by the program that it is for."""

import numpy as np
import pytest
import pytiled_parser
from helpers import DRAWING, MAZE, SOLUTION, TILES
from PIL import Image

import fastmaze


def test_numpy_reads_npy_and_csv(tmp_path):
    for name in ("a.npy", "a.csv"):
        MAZE.with_endpoints((0, 0), (2, 6)).save(tmp_path / name)
    assert np.array_equal(np.load(tmp_path / "a.npy"), TILES)
    assert np.array_equal(np.loadtxt(tmp_path / "a.csv", int, delimiter=","), TILES)


def test_movingai_map(tmp_path):
    MAZE.save(tmp_path / "a.map")
    grid = DRAWING.replace("#", "@").replace(" ", ".")
    assert (tmp_path / "a.map").read_bytes() == f"type octile\nheight 7\nwidth 15\nmap\n{grid}".encode()


def test_a_tiled_reader_loads_the_level(tmp_path):
    MAZE.with_endpoints((0, 1), (2, 6)).save(tmp_path / "a.tmj", cell=8)
    level = pytiled_parser.parse_map(tmp_path / "a.tmj")
    tiles, marks = level.layers
    assert (level.map_size, level.tile_size) == ((15, 7), (8, 8))
    assert tiles.data == (TILES + 1).tolist()
    assert {mark.name: mark.coordinates for mark in marks.tiled_objects} == {"start": (28, 12), "goal": (108, 44)}
    tileset = level.tilesets[1]
    assert [tile.properties["collides"] for tile in tileset.tiles.values()] == [False, True]
    with Image.open(tmp_path / tileset.image) as image:
        assert image.size == (tileset.image_width, tileset.image_height) == (16, 8)
        assert image.getpixel((7, 0)) > image.getpixel((8, 0))


def test_the_users_tileset_art_is_kept(tmp_path):
    (tmp_path / "fastmaze-tiles-16.png").write_bytes(b"art")
    MAZE.save(tmp_path / "a.tmj")
    assert (tmp_path / "fastmaze-tiles-16.png").read_bytes() == b"art"


def test_mazelib_solves_our_tiles_and_we_read_its_text(tmp_path):
    theirs = pytest.importorskip("mazelib").Maze(seed=1)
    from mazelib.solve.ShortestPath import ShortestPath

    theirs.grid, theirs.start, theirs.end, theirs.solver = MAZE.to_tiles(), (0, 1), (6, 13), ShortestPath()
    theirs.solve()
    assert [[y // 2, x // 2] for y, x in theirs.solutions[0] if y % 2 and x % 2] == SOLUTION
    (tmp_path / "a.txt").write_text(str(theirs))
    maze = fastmaze.load(tmp_path / "a.txt")
    assert (maze, maze.start, maze.goal) == (MAZE, (0, 0), (2, 6))


@pytest.mark.parametrize("suffix", [".npy", ".csv", ".map"])
@pytest.mark.parametrize("marks", [((0, 0), (2, 6)), ((1, 0), (1, 6)), ((0, 3), None)])
def test_bare_tiles_open_at_the_marks_if_asked(tmp_path, suffix, marks):
    MAZE.with_endpoints(*marks).save(tmp_path / f"a{suffix}", marks=True)
    maze = fastmaze.load(tmp_path / f"a{suffix}")
    assert (maze, maze.start, maze.goal) == (MAZE, *marks)


@pytest.mark.parametrize(
    ("marks", "message"),
    [
        (((1, 1), (2, 6)), r"the start \(1, 1\) is not on the border"),
        (((0, 0), (1, 5)), r"the goal \(1, 5\) is not on the border"),
        (((2, 6), (0, 0)), "read as the start"),
        (((0, 0), (0, 0)), "read as the start"),
        ((None, (2, 6)), "read as the start"),
    ],
)
def test_marks_that_openings_cannot_show_are_refused(tmp_path, marks, message):
    with pytest.raises(ValueError, match=message):
        MAZE.with_endpoints(*marks).save(tmp_path / "a.csv", marks=True)
    assert not list(tmp_path.iterdir())
