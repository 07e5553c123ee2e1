"""Averages a picture over windows that are centred on grid lines or on cells."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastmaze._recognize.image.grid_lines import GridLines, Places, Ruling
from fastmaze._recognize.image.inks import Levels

MOST_SAMPLES = 9  # Across one window.


def window(centers: Places, width: float, size: int) -> NDArray[np.intp]:
    """Return evenly spread pixel indexes, with a column for each window. Past the picture, its edge repeats."""
    count = max(1, round(width))
    offsets = np.linspace(0, count - 1, min(count, MOST_SAMPLES)).round()
    return np.asarray((np.floor(centers - count / 2 + 0.5) + offsets[:, None]).clip(0, size - 1), np.intp)


def averaged(levels: Levels, centers: Places, width: float, axis: int) -> Levels:
    """Return the mean of each window along one axis."""
    first, *others = window(centers, width, levels.shape[axis])
    if not others:
        is_all = len(first) == levels.shape[axis] and first[-1] == len(first) - 1  # At one pixel a tile, copy nothing.
        return levels if is_all else levels.take(first, axis)
    total = levels.take(first, axis).astype(np.uint16)
    for indexes in others:
        total += levels.take(indexes, axis)
    total //= 1 + len(others)
    return np.asarray(total, np.uint8)


def spread_rows(chosen: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Return the rows in which something is chosen, or an even spread of them if there are many."""
    return np.flatnonzero(chosen.any(axis=1))[:: 1 + chosen.size // 100_000]


def some_of(levels: NDArray[Any], chosen: NDArray[np.bool_]) -> NDArray[Any]:
    """Return the chosen levels, from evenly spread rows if there are many."""
    rows = spread_rows(chosen)
    return levels[rows][chosen[rows]]


def in_cells(levels: Levels, ruling: Ruling) -> Levels:
    """Return the mean of each cell's core."""
    rows, cols = ruling
    return averaged(averaged(levels, rows.middles, rows.core, 0), cols.middles, cols.core, 1)


def in_parts(levels: Levels, lines: GridLines, most: int, axis: int) -> list[Levels]:
    """Return the means of up to `most` equal parts of each corridor's core, along one axis."""
    count = max(1, min(most, int(lines.core / 2)))
    width = min(lines.core / count, round(lines.core / count))  # No pixel may fall between two parts.
    return [averaged(levels, lines.middles + (part - (count - 1) / 2) * width, width, axis) for part in range(count)]
