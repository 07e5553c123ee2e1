"""Cuts a picture into blocks of ink along its blank rows and columns, which is known as the XY-cut."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._recognize.image.pixels import Box, boxes

MOST_CUTS = 8  # One inside another.
MOST_PARTS, LEAST_PART = 4, 0.1  # A cut keeps this many parts, if they have this share of the largest's outline.
WIDEST_SEAM = 2  # In pixels. So narrow a gap is no cut.
THICKEST_FRAME = 6  # In pixels. A thicker one is the border of the maze.
SOLID_LINE = 0.85  # The share of a block's side that its frame covers.


class Profile(NamedTuple):
    """The projection of a box on one axis. A face is a boundary between ink and no ink."""

    start: int
    ink: NDArray[np.int64]  # The ink in each line of pixels, and then a 0.
    falls: NDArray[np.int64]  # The length of the faces at which ink ends, just before each line.

    @property
    def rises(self) -> NDArray[np.int64]:
        """The length of the faces at which ink begins."""
        return self.falls + np.diff(self.ink, prepend=0)

    def runs(self, least: float) -> list[slice]:
        """Return the runs of lines that have more ink than `least`."""
        at = self.start + np.flatnonzero(self.ink > least)
        gaps = np.flatnonzero(np.diff(at) > WIDEST_SEAM + 1)
        return list(
            map(slice, [*at[:1].tolist(), *at[gaps + 1].tolist()], [*(at[gaps] + 1).tolist(), *(at[-1:] + 1).tolist()])
        )

    def faces(self, span: slice) -> int:
        """Return the length of the faces at which ink ends, in and just after a span of lines."""
        return int(self.falls[max(0, span.start - self.start) : span.stop - self.start + 1].sum())


class Block(NamedTuple):
    """A rectangle of ink with no blank row or column."""

    box: Box
    profiles: tuple[Profile, Profile]
    bounds: Box  # The inside of the frame that it lies in, or else the picture.
    frame: Box | None  # The outside of a thin frame that touches it, such as the axes of a plot.

    @property
    def fills_bounds(self) -> bool:
        """Whether it has no blank margin. Any margin that it has is in the walls' colour."""
        return self.box == self.bounds

    @property
    def is_in_frame(self) -> bool:
        """Whether its bounds are the inside of a frame, and not the picture."""
        return bool(self.bounds[0].start > 0)

    @property
    def has_margins(self) -> bool:
        """Whether it is clear of its bounds on all four sides."""
        return all(a.start > b.start and a.stop < b.stop for a, b in zip(self.box, self.bounds, strict=True))

    @property
    def faces(self) -> int:
        return sum(int(profile.falls.sum()) for profile in self.profiles)


def profiles(levels: NDArray[np.uint8], least: int, box: Box) -> tuple[Profile, Profile]:
    """Return the profiles down and across a box. Ink is a level of at least `least`."""
    part = levels[box]
    down, across = (
        Profile(side.start, *np.zeros((2, size + 1), np.int64)) for side, size in zip(box, part.shape, strict=True)
    )
    for rows, cols in boxes(*part.shape):
        inked = part[rows.start : rows.stop + 1, cols.start : cols.stop + 1] >= least
        here = inked[: rows.stop - rows.start, : cols.stop - cols.start]
        under, after = inked[1:, : here.shape[1]], inked[: len(here), 1:]
        down.ink[rows] += _count(here, 1)
        across.ink[cols] += _count(here, 0)
        down.falls[rows.start + 1 :][: len(under)] += _count(here[: len(under)] > under, 1)
        across.falls[cols.start + 1 :][: after.shape[1]] += _count(here[:, : after.shape[1]] > after, 0)
    down.falls[-1], across.falls[-1] = down.ink[-2], across.ink[-2]
    return down, across


def _count(inked: NDArray[np.bool_], axis: int) -> NDArray[np.uint32]:
    return np.asarray(inked.view(np.uint8).sum(axis, np.uint32))


def blocks(levels: NDArray[np.uint8], least: int, box: Box, bounds: Box, depth: int = 0) -> Iterator[Block]:
    """Yield the larger blocks in a box. A block with a frame that nothing touches gives way to those inside it."""
    if depth > MOST_CUTS or min(side.stop - side.start for side in box) < 3:
        return
    both = profiles(levels, least, box)
    for axis, profile in enumerate(both):
        if (runs := profile.runs(0)) != [box[axis]]:
            parts = sorted(runs, key=profile.faces, reverse=True)[:MOST_PARTS]
            for run in (part for part in parts if profile.faces(part) >= LEAST_PART * profile.faces(parts[0])):
                yield from blocks(levels, least, (box[0], run) if axis else (run, box[1]), bounds, depth + 1)
            return
    rows, cols = (profile.runs(SOLID_LINE * len(other.ink)) for profile, other in (both, both[::-1]))
    frame = None
    if min(len(rows), len(cols)) > 1:
        inside = np.s_[rows[0].stop + 2 : rows[-1].start - 2, cols[0].stop + 2 : cols[-1].start - 2]  # Past any blur.
        part, sides = levels[inside], (np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1])
        if part.size and max(part[side].max() for side in sides) < least <= part.max():
            yield from blocks(levels, least, inside, inside, depth + 1)
            return
        frame = np.s_[rows[0].start : rows[-1].stop, cols[0].start : cols[-1].stop]
        if any(run.stop - run.start > THICKEST_FRAME for run in (rows[0], rows[-1], cols[0], cols[-1])):
            frame = None
    yield Block(box, both, bounds, frame)
