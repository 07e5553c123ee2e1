"""Each kind of picture that should read does, and each spoilt kind is read rightly or refused.

A kind is a function of a seed, which returns a painting. Its `maze` is the only right reading, if it has one.
"""

from collections import Counter
from functools import partial

import numpy as np
import pytest
from painter import ENDS, FINISHES, GREEN, OVERSAMPLING, RED, Painting, outcome
from PIL import Image, ImageColor

import fastmaze

SEEDS = 12


def lossless(seed):
    return FINISHES[seed % 2]


def with_ends(seed, ends):
    return Painting(seed, ends=ends, finish=lossless(seed))


def jpeg(seed):
    return Painting(seed, finish="jpeg")


def loops(seed):
    return Painting(
        seed, ends=["none", "openings", "dots", "solution"][seed // 2 % 4], finish=lossless(seed), loops=0.5
    )


def shaped(seed):
    y, x = abs(np.indices((13, 13)) - 6)
    masks = [np.hypot(y, x) < 6.5, (np.hypot(y, x) < 6.5) & (y + x > 0), np.minimum(y, x) < 3, np.maximum(y, x) > 1]
    return Painting(seed, finish=lossless(seed), thick=False, mask=masks[seed // 2 % 4])


def marks_over_wall_lines(seed):
    painting = Painting(seed, ends="dots", finish=lossless(seed), thick=False)
    painting.paint_marks(painting.draw.ellipse, painting.corridor / 2 + 0.7 * painting.wall)
    return painting


def mark_in_a_passage(seed):
    painting = Painting(seed, ends="none", finish=lossless(seed), thick=True)
    y, x = painting.any_between_cells(is_wall=False)
    goal = 0 if y // 2 > 2 else painting.maze.shape[0] - 1, 0
    painting.paint_across((y, x), GREEN)
    painting.draw.rectangle(painting.box(*[(2 * goal[0] + 1, 1)] * 2, painting.corridor / 2), RED)
    painting.maze = painting.maze.with_endpoints((y // 2, x // 2), goal)
    return painting


def turned(seed):
    painting = Painting(seed, ends="dots", finish="smooth", thick=False)
    degrees = painting.rng.uniform(-3, 3)
    page = Image.new("RGB", [side + 30 for side in painting.image.size], painting.paper)
    page.paste(painting.image, (15, 15))
    painting.image = page.rotate(degrees, Image.Resampling.BILINEAR, expand=True, fillcolor=painting.paper)
    return painting


def without_a_wall(seed):
    painting = Painting(seed, loops=0.3 * (seed % 4 == 0))
    painting.paint_across(tile := painting.any_between_cells(is_wall=True), painting.paper)
    return painting, tile


def dotted_wall(seed):
    painting, tile = without_a_wall(seed)
    dots = painting.rng.randint(2, 4)
    for dot in range(dots):
        painting.paint_across(tile, painting.ink, (dot + 0.3) / dots, (dot + 0.7) / dots)
    return painting


def pale_wall(seed):
    painting, tile = without_a_wall(seed)
    paper, ink = (np.array(ImageColor.getrgb(color)) for color in (painting.paper, painting.ink))
    share = painting.rng.uniform(0.02 if painting.finish == "sharp" else 0.1, 0.7)
    painting.paint_across(tile, tuple((paper + share * (ink - paper)).astype(int).tolist()))
    return painting


def any_color(painting):
    return painting.rng.choice(["red", "blue", "orange", "lime", "brown", "cyan", "pink", "purple", "gray"])


def colored_wall(seed):
    painting, tile = without_a_wall(seed)
    painting.paint_across(tile, any_color(painting))
    return painting


def partial_wall(seed):
    painting, tile = without_a_wall(seed)
    painting.paint_across(tile, painting.ink, 0, painting.rng.uniform(0.3, 0.7))
    return painting


def with_door(painting, tile):
    """A door may be read as a wall, but never dropped."""
    color = any_color(painting)
    if painting.ends in ("dots", "squares") and color in ("red", "brown", "pink", "lime"):
        color = "blue"  # Beside a mark, a door in the same hue is that mark overlapping the wall line.
    painting.paint_across(tile, color, width=painting.rng.choice([3, painting.wall]))
    tiles = painting.maze.to_tiles()
    tiles[tile] = 1
    painting.maze = fastmaze.Maze.from_tiles(tiles).with_endpoints(painting.maze.start, painting.maze.goal)
    return painting


def door(seed):
    painting = Painting(seed)
    return with_door(painting, painting.any_between_cells(is_wall=False))


def door_on_the_solution(seed):
    painting = Painting(seed, ends="solution")
    path = painting.maze.solve()
    return with_door(painting, tuple(painting.rng.choice((path[:-1] + path[1:] + 1).tolist())))


def black_cells(seed):
    mask = np.ones((9, 9), bool)
    mask[tuple(np.random.default_rng(seed).integers(1, 4, (2, 3)) * 2)] = False
    painting = Painting(seed, mask=mask)
    color = painting.rng.choice([painting.ink, "black" if painting.paper != "black" else "gray", "navy"])
    for tile in 2 * np.argwhere(~mask) + 1:
        painting.draw.rectangle(painting.box(tile, tile, painting.pitch / 2), color)
    return painting


def crop_through_cells(seed):
    painting = Painting(seed)
    cell = painting.rng.randint(3, painting.maze.shape[1] - 2)
    right = painting.margin + cell * painting.pitch + painting.wall + painting.rng.uniform(0.2, 0.9) * painting.corridor
    painting.image = painting.image.crop((0, 0, OVERSAMPLING * round(right), painting.image.height))
    painting.maze = None
    return painting


READABLE = {f"ends: {ends}": partial(with_ends, ends=ends) for ends in ENDS} | {
    kind.__name__: kind for kind in (jpeg, loops, shaped, marks_over_wall_lines, mark_in_a_passage, turned)
}
SPOILT = {
    kind.__name__: kind
    for kind in (
        dotted_wall,
        pale_wall,
        colored_wall,
        partial_wall,
        door,
        door_on_the_solution,
        black_cells,
        crop_through_cells,
    )
}


def outcomes(kind, folder):
    paintings = map(kind, range(SEEDS))
    return Counter(outcome(painting.saved(folder), painting.maze) for painting in paintings)


@pytest.mark.parametrize("name", READABLE)
def test_a_kind_reads(tmp_path, name):
    found = outcomes(READABLE[name], tmp_path)
    assert found["wrong"] == 0
    assert found["refused"] <= 1


@pytest.mark.parametrize("name", SPOILT)
def test_a_spoilt_kind_is_right_or_refused(tmp_path, name):
    assert outcomes(SPOILT[name], tmp_path)["wrong"] == 0
