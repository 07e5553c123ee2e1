"""Operations on arrays of booleans, which flag pixels or tiles."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Flags: TypeAlias = NDArray[np.bool_]

NEARLY_ALL = 0.9  # The share that stands for "all", where a few may differ: of a frame, of edges or of a floor.


def span(flags: Flags) -> slice:
    """Return the slice from the first true flag to the last, or the whole if none is true."""
    return slice(int(flags.argmax()), len(flags) - int(flags[::-1].argmax()))


def bounding_box(flags: Flags) -> tuple[slice, slice]:
    return span(np.any(flags, axis=1)), span(np.any(flags, axis=0))


def sides(flags: Flags) -> list[Flags]:
    """Return the first and last rows and columns."""
    return [flags[0], flags[-1], flags[:, 0], flags[:, -1]]


def dilated(flags: Flags, steps: int = 1) -> Flags:
    """Return the flags spread by this many steps in all eight directions."""
    flags, reach = flags.copy(), 0
    while step := min(reach + 1, steps - reach):
        for lines in (flags, flags.T):
            lines[step:] |= lines[:-step]
            lines[:-step] |= lines[step:]
        reach += step
    return flags


def surrounded(flags: Flags) -> Flags:
    """Return the places that have a flag at or beyond them in each of the four directions."""

    def between(lines: Flags) -> Flags:
        places, firsts, lasts = np.arange(lines.shape[1]), lines.argmax(axis=1), lines[:, ::-1].argmax(axis=1)
        found: Flags = (places >= firsts[:, None]) & (places[::-1] >= lasts[:, None]) & lines.any(1, keepdims=True)
        return found

    return between(flags) & between(flags.T).T


def neighbors(flags: Flags) -> NDArray[np.uint8]:
    """Return how many of each tile's four neighbours are flagged."""
    padded = np.pad(flags, 1).view(np.uint8)
    counts: NDArray[np.uint8] = padded[:-2, 1:-1] + padded[2:, 1:-1]
    counts += padded[1:-1, :-2]
    counts += padded[1:-1, 2:]
    return counts
