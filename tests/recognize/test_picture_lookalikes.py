"""Pictures that look like another maze than the one that they show."""

import numpy as np
import pytest
from helpers import DATA
from PIL import Image, ImageDraw

import fastmaze

MAZE = fastmaze.wilson(10, 12, seed=4)


@pytest.fixture
def load(tmp_path):
    def load(image, **options):
        image.save(tmp_path / "maze.png")
        return fastmaze.load(tmp_path / "maze.png", **options)

    return load


def drawn(tiles, corridor=10, wall=10, page="white", colors=("white", "black")):
    """The tiles in these colours, on a page with a margin of 25 pixels."""
    for axis in (0, 1):
        tiles = tiles.repeat(np.resize([wall, corridor], tiles.shape[axis]), axis)
    image = Image.new("RGB", (tiles.shape[1] + 50, tiles.shape[0] + 50), page)
    for code, color in enumerate(colors):
        image.paste(color, (25, 25), Image.fromarray(tiles == code))
    return image


def opened(*places):
    tiles = MAZE.to_tiles()
    tiles[tuple(zip(*places, strict=True))] = 0
    return tiles


def test_a_margin_in_the_colour_of_the_walls_adds_no_cells(load):
    assert load(drawn(MAZE.to_tiles(), 20, 2, page="black")) == MAZE


def test_three_openings_do_not_swap_the_colours(load):
    with pytest.raises(ValueError, match="no maze was found"):
        load(drawn(opened((0, 1), (5, 0), (-1, -2))))


@pytest.mark.parametrize("height", range(60, 140, 5))
def test_a_crop_that_keeps_part_of_its_margin(load, height):
    image = drawn(opened((0, 1), (-1, -2)))
    with pytest.raises(ValueError, match="no maze was found"):
        load(image.crop((15, 15, image.width - 15, height)))


@pytest.mark.parametrize("name", ["axes", "bare"])
def test_matplotlib_figures_with_openings(name):
    maze = fastmaze.load(DATA / "pictures" / f"imshow-{name}.png")
    assert (maze, maze.start, maze.goal) == (fastmaze.wilson(5, 8, seed=0), (0, 0), (4, 7))


def test_marks_darker_than_the_walls_are_not_walls():
    with pytest.raises(ValueError, match="no maze was found"):
        fastmaze.load(DATA / "pictures" / "imshow-levels.png")


def test_two_doors_are_not_the_ends(load):
    tiles, path = opened((0, 1), (-1, -2)), MAZE.solve()
    for code, step in ((2, 3), (3, 12)):
        tiles[tuple(path[step] + path[step + 1] + 1)] = code
    with pytest.raises(ValueError, match="no maze was found"):
        load(drawn(tiles, colors=("white", "black", "red", "blue")))


def test_a_pale_mark_in_a_smoothed_picture_is_not_dropped(load):
    image = drawn(MAZE.to_tiles(), 20, 2)
    ImageDraw.Draw(image).ellipse((53, 53, 65, 65), "mistyrose")
    with pytest.raises(ValueError, match="no maze was found"):
        load(image.resize([side * 3 // 2 for side in image.size], Image.Resampling.BILINEAR))
