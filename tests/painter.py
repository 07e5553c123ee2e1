"""Paints mazes as other programs do, from a seed and with none of our own drawing code."""

import random
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw

import fastmaze

OVERSAMPLING = 3
SCHEMES = [("black", "white"), ("white", "black"), ("#333333", "#f4ecd8"), ("#d0d0e0", "#202838")]
GREEN, RED, MAGENTA = "#00c000", "#e01010", "#ff00ff"
ENDS = ["none", "openings", "dots", "squares", "solution"]
FINISHES = ["sharp", "smooth", "jpeg"]


class Painting:
    """A random maze in a random style. Places are tiles: cell (r, c) is (2r + 1, 2c + 1). Lengths are in pixels."""

    def __init__(self, seed, *, ends=None, finish=None, thick=None, mask=None, loops=0):
        self.rng = rng = random.Random(seed)
        self.ends, self.finish = ends or rng.choice(ENDS), finish or rng.choice(FINISHES)
        self.is_thick = rng.random() < 0.3 if thick is None else thick
        self.pitch = rng.uniform(16, 30)
        self.wall = self.pitch / 2 if self.is_thick else rng.choice([2, 3, 4])
        self.corridor, self.margin = self.pitch - self.wall, rng.choice([0, 5, 40])
        self.ink, self.paper = rng.choice(SCHEMES)
        rows, cols = (rng.randint(6, 14), rng.randint(6, 14)) if mask is None else mask.shape
        maze = rng.choice([fastmaze.wilson, fastmaze.kruskal, fastmaze.eller])(rows, cols, seed=rng.getrandbits(32))
        self.maze = (maze if mask is None else maze.masked(mask)).braid(loops, seed=1)
        self.tiles = self.maze.to_tiles()
        self._choose_ends(np.ones((rows, cols), bool) if mask is None else mask)
        size = (OVERSAMPLING * round(cells * self.pitch + self.wall + 2 * self.margin) for cells in (cols, rows))
        self.image = Image.new("RGB", tuple(size), self.paper)
        self.draw = ImageDraw.Draw(self.image)
        self._paint()

    def _choose_ends(self, present):
        if self.ends in ("openings", "solution"):
            start, goal = (
                (row, self.rng.choice(np.flatnonzero(present[row]).tolist())) for row in (0, len(present) - 1)
            )
            self.tiles[0, 2 * start[1] + 1] = self.tiles[-1, 2 * goal[1] + 1] = 0
            self.maze = self.maze.with_endpoints(start, goal)
        elif self.ends != "none":
            self.maze = self.maze.with_endpoints(*map(tuple, self.rng.sample(np.argwhere(present).tolist(), 2)))
        padded = np.pad(present, 1)  # What lies outside a mask is blank.
        self.tiles[::2, 1::2] &= padded[:-1, 1:-1] | padded[1:, 1:-1]
        self.tiles[1::2, ::2] &= padded[1:-1, :-1] | padded[1:-1, 1:]

    def _paint(self):
        if self.ends == "solution":
            self.solution_reach = self.corridor * self.rng.choice([0.15, 0.25, 0.5 if self.is_thick else 0.3])
            for first, last in pairwise(2 * self.maze.solve() + 1):
                self.draw.rectangle(self.box(first, last, self.solution_reach), MAGENTA)
        for y, x in np.argwhere(self.tiles).tolist():
            if (y + x) % 2:
                self.draw.rectangle(self.box(*posts_of((y, x)), self.wall / 2), self.ink)
        if self.ends == "dots":
            self.paint_marks(self.draw.ellipse, 0.38 * self.corridor)
        elif self.ends == "squares":
            self.paint_marks(self.draw.rectangle, self.corridor / 2)
        if self.margin == 40:
            self.draw.text((OVERSAMPLING * 45, OVERSAMPLING * 5), "The Maze", self.ink, font_size=OVERSAMPLING * 14)

    def paint_marks(self, shape, reach):
        for cell, color in ((self.maze.start, GREEN), (self.maze.goal, RED)):
            tile = 2 * np.array(cell) + 1
            shape(self.box(tile, tile, reach), color)

    def box(self, first, last, reach):
        """Return the rectangle that reaches this far around the middles of two tiles. `reach` may be (down, across)."""
        low, high = self.margin + self.wall / 2 + np.sort([first, last], 0) * self.pitch / 2
        (top, left), (bottom, right) = np.round(OVERSAMPLING * np.array([low - reach, high + reach]))
        return [left, top, right - 1, bottom - 1]

    def paint_across(self, tile, color, first=0, last=1, width=None):
        """Paint the wall line of a tile between two cells, from one share of its length to another."""
        along = np.array(tile) % 2
        middle = tile + along * (first + last - 1) * self.corridor / self.pitch
        reach = np.where(along, (last - first) * self.corridor, width or self.wall) / 2
        self.draw.rectangle(self.box(middle, middle, reach), color)

    def any_between_cells(self, is_wall):
        """Return a random inner wall or passage."""
        return tuple(
            self.rng.choice([at for at in (np.argwhere(self.tiles[1:-1, 1:-1] == is_wall) + 1).tolist() if sum(at) % 2])
        )

    def saved(self, folder):
        method = Image.Resampling.NEAREST if self.finish == "sharp" else Image.Resampling.LANCZOS
        image = self.image.resize([side // OVERSAMPLING for side in self.image.size], method)
        path = folder / ("painted.jpg" if self.finish == "jpeg" else "painted.png")
        image.save(path, quality=self.rng.randint(85, 95), compress_level=1)
        return path


def posts_of(tile):
    """Return the posts at the two ends of a wall."""
    y, x = tile
    return (y - y % 2, x - x % 2), (y + y % 2, x + x % 2)


def outcome(path, maze):
    """Return "right" if the walls, the mask and both marks read back, or else "refused" or "wrong"."""
    try:
        again = fastmaze.load(path)
    except ValueError:
        return "refused"
    is_same = again == maze and np.array_equal(again.mask, maze.mask)
    return "right" if is_same and (again.start, again.goal) == (maze.start, maze.goal) else "wrong"
