"""Text, PNG and SVG, each read by something other than fastmaze."""

import re
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import MAZE, SOLUTION, TILES, needs
from PIL import Image

import fastmaze
from fastmaze._render import text
from fastmaze._render.picture import Picture
from fastmaze._render.pixels import DetailedRaster
from fastmaze._views import puzzle_of

COLORS = {"wall_color": "black", "solution_color": "red", "start_color": "lime", "goal_color": (0, 0, 255)}
LETTERS = {(255, 255, 255): " ", (0, 0, 0): "#", (255, 0, 0): "*", (0, 255, 0): "S", (0, 0, 255): "G"}
SOLVED = [
    "#*#############",
    "#S**# #   # # #",
    "###*# ### # # #",
    "# #*****  #***#",
    "# # # #*###*#*#",
    "#   # #*****#G#",
    "#############*#",
]
SVG = "{http://www.w3.org/2000/svg}"


def letters(path, cell=1, wall=1):
    """The picture's colour at the middle of each tile."""
    with Image.open(path) as image:
        pixels = np.asarray(image.convert("RGB"))
    middles = [
        [
            t // 2 * (cell + wall) + (wall + cell // 2 if t % 2 else wall // 2)
            for t in range(2 * (side // (cell + wall)) + 1)
        ]
        for side in pixels.shape[:2]
    ]
    return ["".join(LETTERS[tuple(pixel)] for pixel in row) for row in pixels[np.ix_(*middles)].tolist()]


def test_ascii_text():
    assert MAZE.to_text(solution=True).splitlines() == [
        "+ * +---+---+---+---+---+---+",
        "| S * * |   |       |   |   |",
        "+---+ * +   +---+   +   +   +",
        "|   | * * * * *     | * * * |",
        "+   +   +   + * +---+ * + * +",
        "|       |   | * * * * * | G |",
        "+---+---+---+---+---+---+ * +",
    ]
    assert str(MAZE) == MAZE.with_endpoints((0, 0), (1, 1)).to_text(marks=False)


def test_box_text():
    assert MAZE.with_endpoints((1, 0), (1, 3)).to_text(style="box").splitlines() == [
        "┌───────┬───┬───────┬───┬───┐",
        "│       │   │       │   │   │",
        "└───┐   ╵   └───╴   │   ╵   │",
        "  S │         G     │       │",
        "╷   ╵   ╷   ╷   ╶───┘   ╷   │",
        "│       │   │           │   │",
        "└───────┴───┴───────────┴───┘",
    ]


@pytest.mark.parametrize("style", ["ascii", "box"])
def test_text_is_the_same_in_bands(style):
    maze = fastmaze.hunt_and_kill(9, 20, seed=1)
    in_bands = b"".join(text.lines(Picture(puzzle_of(maze), solution=True).bands(40), style)).decode()
    assert in_bands == maze.to_text(solution=True, style=style) + "\n"


@pytest.mark.parametrize(("cell", "wall"), [(1, 1), (2, 1), (5, 3), (7, 1), (20, 4)])
def test_png(tmp_path, cell, wall, monkeypatch):
    monkeypatch.setattr(DetailedRaster, "band_bytes", 100)
    path = tmp_path / "a.png"
    MAZE.save(path, solution=True, cell=cell, wall=wall, **COLORS)
    with Image.open(path) as image:
        assert image.size == (7 * (cell + wall) + wall, 3 * (cell + wall) + wall)
    assert letters(path, cell, wall) == SOLVED
    MAZE.with_endpoints((0, 0), (2, 6)).save(path, cell=cell, wall=wall, **COLORS)
    assert letters(path, cell, wall) == [line.replace("*", " ") for line in SOLVED]
    MAZE.save(path, cell=cell, wall=wall, **COLORS)
    assert np.array_equal([[letter == "#" for letter in line] for line in letters(path, cell, wall)], TILES)


def test_a_thin_solution_is_one_unbroken_line(tmp_path):
    from scipy import ndimage

    MAZE.save(tmp_path / "a.png", solution=True, marks=False, cell=20, wall=4, **COLORS)
    with Image.open(tmp_path / "a.png") as image:
        red = (np.asarray(image.convert("RGB")) == (255, 0, 0)).all(axis=2)
    assert ndimage.label(red)[1] == 1
    assert red.sum() == 8 * (8 + 24 * (len(SOLUTION) - 1))


@pytest.mark.parametrize(("top", "bottom", "left", "right"), [(1, 3, 2, 7), (0, 1, 0, 2), (1, 2, 3, 4)])
def test_a_crop_is_that_part_of_the_picture(tmp_path, top, bottom, left, right):
    region = np.s_[top:bottom, left:right]
    MAZE.save(tmp_path / "a.png", solution=True, region=region, cell=1, wall=1, **COLORS)
    assert letters(tmp_path / "a.png") == [line[2 * left : 2 * right + 1] for line in SOLVED[2 * top : 2 * bottom + 1]]
    whole = MAZE.to_text(solution=True).splitlines()[2 * top : 2 * bottom + 1]
    assert MAZE.to_text(solution=True, region=region).splitlines()[1:] == [
        line[4 * left : 4 * right + 1] for line in whole
    ]


def test_svg_has_each_straight_wall_once(tmp_path):
    MAZE.save(tmp_path / "a.svg")
    drawn = np.zeros(TILES.shape, int)
    strokes = re.findall(
        r"M(\d+) (\d+)([HV])(\d+)",
        "".join(p.get("d") for p in ElementTree.parse(tmp_path / "a.svg").iter(SVG + "path")),
    )
    for x, y, way, end in strokes:
        drawn[np.s_[int(y), int(x) : int(end) + 1] if way == "H" else np.s_[int(y) : int(end) + 1, int(x)]] += 1
    assert np.array_equal(drawn > 0, TILES)
    assert len(strokes) == 5 + 10  # Across and down, counted in helpers.DRAWING.


@needs("rsvg-convert")
def test_svg_shows_its_solution_outside_a_browser(tmp_path):
    MAZE.save(tmp_path / "a.svg", solution=True, cell=20, wall=4, **COLORS)
    subprocess.run(["rsvg-convert", tmp_path / "a.svg", "-o", tmp_path / "a.png"], check=True)
    assert letters(tmp_path / "a.png", 20, 4) == SOLVED


def test_a_notebook_shows_a_maze_or_its_labelled_corner():
    small, huge = (ElementTree.fromstring(maze._repr_svg_()) for maze in (MAZE, fastmaze.eller(3000, 2000)))
    assert int(small.get("width")) > int(small.get("height"))
    assert small.find(SVG + "text") is None
    assert huge.find(SVG + "text").text == "rows 0:60, columns 0:60 of 3000x2000"


def test_a_path_of_ones_own_can_be_drawn():
    assert MAZE.to_text(solution=SOLUTION) == MAZE.to_text(solution=True)
    assert MAZE.to_text(solution=[[0, 0], [0, 1], [0, 0], [0, 1]]).splitlines()[1].startswith("| S * G |")


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.tiff", {}, r"unknown extension; use one of \.maze, \.txt, \.png"),
        ("a.npy", {"solution": True}, "no option 'solution'"),
        ("a.png", {"colour": "red"}, "no option 'colour'"),
        ("a.txt", {"style": "fancy"}, "style"),
        ("a.png", {"cell": 0}, "cell"),
        ("a.png", {"fit": 15}, "fit must be at least 16"),
        ("a.png", {"fit": 100.0}, "fit must be an integer"),
        ("a.png", {"fit": 100, "wall": 2}, "fit chooses the cell and the wall"),
        ("a.svg", {"fit": 100}, "no option 'fit'"),
        ("a.png", {"threads": 0}, "threads must be at least 1"),
        ("a.maze", {"threads": "2"}, "threads must be an integer"),
        ("a.svg", {"wall": 2.5}, "wall"),
        ("a.svg", {"wall_color": 'red"/><script/>'}, "wall_color"),
        ("a.png", {"floor_color": "#ffffff00"}, "floor_color must be an opaque"),
        ("a.png", {"goal_color": "rgb(300, 0, 0)"}, "goal_color"),
        ("a.png", {"marks": "no"}, "marks"),
        ("a.png", {"solution": "yes"}, "solution"),
        ("a.png", {"solution": [[0, 1], [0, 2]]}, r"crosses a wall after \(0, 1\)"),
        ("a.png", {"solution": [[0, 0], [1, 1]]}, "solution jumps"),
        ("a.png", {"solution": [[0, 7]]}, "solution leaves"),
    ],
)
def test_bad_options_write_nothing(tmp_path, name, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        MAZE.save(tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_absurd_pictures_are_refused_with_advice(tmp_path):
    maze = fastmaze.eller(3300, 3300)
    for name, options in [("a.svg", {}), ("a.pdf", {}), ("a.png", {"cell": 1000})]:
        with pytest.raises(ValueError, match="crop"):
            maze.save(tmp_path / name, **options)
    with pytest.raises(ValueError, match="too many for a string"):
        str(maze)
    maze.save(tmp_path / "a.svg", region=np.s_[-9:, -9:])
    assert [path.name for path in tmp_path.iterdir()] == ["a.svg"]
