"""Finds which cells of a grid of walls are inside the maze, whatever its shape.

The grid is in plain tiles: cells at odd rows and columns, posts at even ones, and between them the sides of the cells.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.mask import Mask
from fastmaze._recognize.image.pixels import Box
from fastmaze._util.arguments import Cell

Flags: TypeAlias = NDArray[np.bool_]

STEPS = ((-1, 0), (0, -1), (0, 1), (1, 0))
LARGEST_LABEL = 0.01  # The letters of a label can pass for a piece of up to this share of the largest.


class Interior(NamedTuple):
    """The cells of a maze, and the gaps in its outer wall."""

    cells: Flags
    openings: list[tuple[Cell, Cell]]  # Each is a cell and the step out of it. They are in reading order.


def labels_of(flags: Flags) -> NDArray[np.uint32]:
    """Return the labels of the 4-connected components, which count from 1."""
    return Mask.packed(flags).labels()[0]


def pieces_of(cells: Flags, down: Flags, right: Flags) -> NDArray[np.uint32]:
    """Return the labels of the cells' components, given which cells have a passage down and which to the right."""
    tiles = np.zeros((2 * len(cells) - 1, 2 * cells.shape[1] - 1), bool)
    tiles[::2, ::2] = cells
    tiles[1::2, ::2], tiles[::2, 1::2] = down & cells[1:] & cells[:-1], right & cells[:, 1:] & cells[:, :-1]
    return labels_of(tiles)[::2, ::2].copy()


def dividers(walls: Flags, cells: Flags) -> Flags:
    """Return the plain tiles that are a side between two of the cells' components."""
    pieces, found = pieces_of(cells, ~walls[2:-1:2, 1::2], ~walls[1::2, 2:-1:2]), np.zeros_like(walls)
    found[2:-1:2, 1::2], found[1::2, 2:-1:2] = pieces[1:] != pieces[:-1], pieces[:, 1:] != pieces[:, :-1]
    return found


def tiles_around(cells: Flags) -> Flags:
    """Return the plain tiles that are one of the cells, or a side or a post of one."""
    doubled = np.pad(cells, 1).repeat(2, axis=0).repeat(2, axis=1)
    rows = doubled[1:-2] | doubled[2:-1]
    return np.asarray(rows[:, 1:-2] | rows[:, 2:-1])


def squares_of(flags: Flags) -> Flags:
    """Return whether each 2x2 square is all true."""
    return flags[1:, 1:] & flags[1:, :-1] & flags[:-1, 1:] & flags[:-1, :-1]


def _at_corners(posts: Flags) -> Flags:
    return posts[1:, 1:] | posts[1:, :-1] | posts[:-1, 1:] | posts[:-1, :-1]


def _sides(walls: Flags) -> list[Flags]:
    """Return the side of every cell in the direction of each of STEPS."""
    return [walls[1 + y :: 2, 1 + x :: 2][: len(walls) // 2, : walls.shape[1] // 2] for y, x in STEPS]


def _gaps(walls: Flags, cells: Flags, others: Flags) -> list[Flags]:
    """Return, for each of STEPS, the cells with a passage that way to one of `others` or off the grid."""
    around = np.pad(others, 1, constant_values=True)
    beside = (around[1 + y :, 1 + x :][: len(cells), : cells.shape[1]] for y, x in STEPS)
    return [cells & ~side & other for side, other in zip(_sides(walls), beside, strict=True)]


def blots(walls: Flags) -> Flags:
    """Return the solid cells that have a passage and no solid neighbour. They are marks in the wall's colour."""
    solid = np.pad(walls[1::2, 1::2], 1)
    has_neighbor = solid[2:, 1:-1] | solid[:-2, 1:-1] | solid[1:-1, 2:] | solid[1:-1, :-2]
    return np.asarray(solid[1:-1, 1:-1] & ~np.all(_sides(walls), axis=0) & ~has_neighbor)


def _enclosed(walls: Flags, own: Box) -> Flags:
    """Return the group of adjacent, enclosed cells that has most of those in `own`.

    The outside is found by a flood fill over the posts that no wall touches, so it cannot leak through an opening.
    """
    bare = ~walls[::2, ::2]
    flood = labels_of(np.pad(bare, 1, constant_values=True))
    cells = ~_at_corners(flood[1:-1, 1:-1] == flood[0, 0]) & ~walls[1::2, 1::2]

    # A piece with no wall inside it is a notch if it is open to the outside, and a hole if it is wide or in a shape.
    down, right = ~walls[2:-1:2, 1::2], ~walls[1::2, 2:-1:2]
    pieces = pieces_of(cells, down, right)
    is_kept = np.ones(pieces.max() + 1, bool)
    leaking, sizes = (
        pieces[np.any(_gaps(walls, cells, ~cells), axis=0)],
        np.bincount(pieces[cells], minlength=len(is_kept)),
    )
    is_kept[leaking] = is_kept[pieces[_at_corners(bare)]] = False
    used = cells[np.ix_(cells.any(axis=1), cells.any(axis=0))]
    is_kept &= used.all()
    is_kept[pieces[1:][~down & (pieces[1:] == pieces[:-1])]] = True
    is_kept[pieces[:, 1:][~right & (pieces[:, 1:] == pieces[:, :-1])]] = True
    is_kept[leaking] &= sizes[leaking] > LARGEST_LABEL * sizes.max()
    is_kept[sizes.argmax()] = True
    cells &= is_kept[pieces]

    groups = labels_of(cells)
    return np.asarray(cells & (groups == np.bincount(groups[own][cells[own]], minlength=1).argmax()))


def _interior(walls: Flags, cells: Flags) -> Interior:
    gaps = zip(_gaps(walls, cells, ~cells), STEPS, strict=True)
    openings = [((row, col), step) for found, step in gaps for row, col in np.argwhere(found)[:3].tolist()]
    return Interior(cells, sorted(openings, key=lambda at: (2 * at[0][0] + at[1][0], 2 * at[0][1] + at[1][1])))


def interiors(walls: Flags, own: Box) -> Iterator[Interior]:
    """Yield the cells that the walls enclose, and then the rectangle `own`, if it differs and has a border.

    Two openings side by side leave some of a rectangle's cells outside, and a title can enclose a few more.
    """
    if (cells := _enclosed(walls, own)).any():
        yield _interior(walls, cells)
    rectangle = np.zeros_like(cells)
    rectangle[own] = ~walls[1::2, 1::2][own]
    differs_little = (rectangle != cells).any() and (cells & ~rectangle).sum() < min(cells[own].shape)
    if differs_little and rectangle[own].all() and len((maze := _interior(walls, rectangle)).openings) <= 2:
        yield maze
