"""Draws mazes as other programs do, with none of our own drawing code."""

import random
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

import fastmaze

OVERSAMPLING = 3
SCHEMES = [("black", "white"), ("white", "black"), ("#333333", "#f4ecd8"), ("#d0d0e0", "#202838"), ("#000080", "white")]


class Style(NamedTuple):
    pitch: float
    wall: float
    ink: str
    paper: str
    margin: float
    title: bool
    framed: bool
    ends: str | None
    solved: bool
    smooth: bool
    suffix: str
    quality: int


def random_case(seed):
    rng = random.Random(seed)
    rows, cols = rng.randint(3, 16), rng.randint(3, 16)
    maze = rng.choice([fastmaze.wilson, fastmaze.backtracker, fastmaze.eller])(rows, cols, seed=seed)
    maze = maze.braid(0.3, seed=seed) if rng.random() < 0.2 else maze
    ends, pitch, margin = (
        rng.choice([None, "dots", "squares", "openings", "arrows"]),
        rng.uniform(9, 34),
        rng.choice([0, 3, 40]),
    )
    if ends in ("dots", "squares"):
        maze = maze.with_endpoints(*(divmod(at, cols) for at in rng.sample(range(rows * cols), 2)))
    elif ends:
        maze = maze.with_endpoints((0, rng.randrange(cols)), (rows - 1, rng.randrange(cols)))
    wall = rng.choice([1.2, 2, pitch / 4, pitch / 2])
    title, framed, solved, smooth = (rng.random() < share for share in (0.5, 0.3, 0.3, 0.6))
    suffix = rng.choice([".png", ".jpg", ".bmp", ".gif", ".webp"])
    roomy = margin == 40
    colors = rng.choice(SCHEMES)
    return maze, Style(
        pitch,
        wall,
        *colors,
        margin,
        title and roomy,
        framed and roomy,
        ends,
        solved,
        smooth,
        suffix,
        rng.randint(70, 95),
    )


def painted(maze, style):
    """Return a picture of the maze. What lies outside a mask is blank."""
    (rows, cols), tiles = maze.shape, maze.to_tiles()
    if maze.mask is not None:
        present = np.pad(maze.mask, 1)
        tiles[::2, 1::2] &= present[:-1, 1:-1] | present[1:, 1:-1]
        tiles[1::2, ::2] &= present[1:-1, :-1] | present[1:-1, 1:]
    width, height = (round(cells * style.pitch + style.wall + 2 * style.margin) for cells in (cols, rows))
    image = Image.new("RGB", (OVERSAMPLING * width, OVERSAMPLING * height), style.paper)
    draw, corridor = ImageDraw.Draw(image), style.pitch - style.wall

    def box(first, last, reach):
        """Return the rectangle that reaches this far around the middles of two tiles."""
        (top, left), (bottom, right) = style.margin + style.wall / 2 + np.sort([first, last], 0) * style.pitch / 2
        corners = np.round(OVERSAMPLING * np.array([left - reach, top - reach, right + reach, bottom + reach]))
        return (corners - (0, 0, 1, 1)).tolist()

    if style.solved:
        path = 2 * maze.solve() + 1
        for first, last in pairwise(path):
            draw.rectangle(box(first, last, corridor / 8), "#ff00ff")
    if style.ends in ("openings", "arrows"):
        tiles[2 * maze.start[0], 2 * maze.start[1] + 1] = tiles[2 * maze.goal[0] + 2, 2 * maze.goal[1] + 1] = 0
    for y, x in np.argwhere(tiles).tolist():
        if (y + x) % 2:
            draw.rectangle(box((y - y % 2, x - x % 2), (y + y % 2, x + x % 2), style.wall / 2), style.ink)
    for cell, color, outward in ((maze.start, "#00c000", -1), (maze.goal, "#e01010", 1)) if style.ends else ():
        tile = 2 * np.array(cell) + 1
        if style.ends == "dots":
            draw.ellipse(box(tile, tile, 0.38 * corridor), color)
        elif style.ends == "squares":
            draw.rectangle(box(tile, tile, corridor / 2), color)
        elif style.ends == "arrows":
            draw.rectangle(box(np.add(tile, (outward, 0)), np.add(tile, (2 * outward, 0)), corridor / 10), color)
    if style.title:
        draw.text((OVERSAMPLING * 30, OVERSAMPLING * 5), "The Maze, 1", style.ink, font_size=OVERSAMPLING * 14)
    if style.framed:
        draw.rectangle((0, 0, image.width - 1, image.height - 1), outline=style.ink, width=2 * OVERSAMPLING)
    return image.resize((width, height), Image.Resampling.LANCZOS if style.smooth else Image.Resampling.NEAREST)


def spoilt(image, style, seed):
    """Return the picture shrunk, blurred or turned, perhaps so much that it cannot be read."""
    rng = random.Random(seed)
    match rng.randrange(3):
        case 0:
            return image.resize([round(side * rng.uniform(2.5, 8) / style.pitch) for side in image.size])
        case 1:
            return image.filter(ImageFilter.GaussianBlur(rng.uniform(0.5, 3)))
    return image.rotate(rng.uniform(0, 2), Image.Resampling.BICUBIC, True, fillcolor=style.paper)
