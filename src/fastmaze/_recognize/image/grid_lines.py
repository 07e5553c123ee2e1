"""Finds where a picture's walls may lie: on evenly spaced lines, whose pitch need not be whole."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastmaze._recognize.image.pixels import Box, boxes

Inked: TypeAlias = NDArray[np.bool_]
Places: TypeAlias = NDArray[np.float64]  # Pixel n lies between n and n + 1.

PEAK_SHARES = (0.03, 0.12, 0.3)  # Of the tallest. The least finds every line, and the others pass over lettering.
MOST_STRETCH = 2.5
LEAST_EXPLAINED = 0.7
MOST_BLOCKS = 8


class GridLines(NamedTuple):
    """Along one axis, in pixels."""

    first: float  # The middle of the first wall.
    pitch: float
    wall: float
    cells: int

    @property
    def corridor(self) -> float:
        return self.pitch - self.wall

    @property
    def walls(self) -> Places:
        return self.first + self.pitch * np.arange(self.cells + 1, dtype=np.float64)

    @property
    def middles(self) -> Places:
        return self.walls[:-1] + self.pitch / 2

    def is_clipped(self, size: int) -> bool:
        """Whether they are thin, and the last lies just outside a picture of this size."""
        return 0 < self.wall < self.corridor / 2 and 0 <= self.first + self.pitch * self.cells - size < 1.5


Ruling: TypeAlias = tuple[GridLines, GridLines]  # Down, and across.


def stretch(ruling: Ruling) -> float:
    """How far its cells are from square, as the longer side over the shorter."""
    return max(lines.pitch for lines in ruling) / min(lines.pitch for lines in ruling)


class Profile(NamedTuple):
    """Along one axis of a box: how much ink each line of pixels has, and how much ends just before it."""

    start: int
    ink: NDArray[np.int64]
    falls: NDArray[np.int64]

    @property
    def span(self) -> slice:
        return slice(self.start, self.start + len(self.ink) - 1)

    @property
    def rises(self) -> NDArray[np.int64]:
        return self.falls + np.diff(self.ink, prepend=0)

    def peaks(self, edges: NDArray[np.int64], share: float) -> Places:
        at = np.flatnonzero(edges > share * edges.max())
        group = np.cumsum(np.diff(at, prepend=at[:1]) > 1)
        return np.asarray(self.start + np.bincount(group, at * edges[at]) / np.bincount(group, edges[at]), np.float64)

    def explains(self, lines: GridLines) -> bool:
        """Whether most edges are the faces of these lines."""
        near = 0
        for edges, side in ((self.falls, 1), (self.rises, -1)):
            at = (self.start + np.arange(len(edges)) - lines.first - side * lines.wall / 2) / lines.pitch
            near += edges[abs(at - at.round().clip(0, lines.cells)) <= min(0.3, 0.08 + 1 / lines.pitch)].sum()
        return bool(near >= LEAST_EXPLAINED * 2 * self.falls.sum() - self.ink.max() * 2)


def profiles(inked: Inked, box: Box) -> tuple[Profile, Profile]:
    part = inked[box]
    down, across = (
        Profile(side.start, *np.zeros((2, size + 1), np.int64)) for side, size in zip(box, part.shape, strict=True)
    )
    for rows, cols in boxes(*part.shape):
        below, beside = slice(rows.start + 1, rows.stop + 1), slice(cols.start + 1, cols.stop + 1)
        here = part[rows, cols]
        under, after = part[below, cols], part[rows, beside]
        down.ink[rows] += _count(here, 1)
        across.ink[cols] += _count(here, 0)
        down.falls[below][: len(under)] += _count(here[: len(under)] > under, 1)
        across.falls[beside][: after.shape[1]] += _count(here[:, : after.shape[1]] > after, 0)
    down.falls[-1], across.falls[-1] = down.ink[-2], across.ink[-2]
    return down, across


def _count(inked: Inked, axis: int) -> NDArray[np.uint32]:
    return np.asarray(inked.view(np.uint8).sum(axis, np.uint32))


def _runs(flags: NDArray[np.bool_]) -> NDArray[np.int64]:
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)


def _largest_block(profile: Profile) -> slice:
    """Blank lines part a maze from its title. Two blocks of a size are two drawings, and then it is empty."""
    runs = _runs(profile.ink > 0)
    lengths = runs[:, 1] - runs[:, 0]
    if not len(runs) or (lengths > 0.7 * lengths.max()).sum() > 1:
        return slice(0, 0)
    return slice(*(profile.start + runs[lengths.argmax()]).tolist())


def _inside_frame(profile: Profile) -> slice:
    """Between the first solid lines and the last, less the pixel that smoothing blurs."""
    runs = _runs(profile.ink >= 0.8 * profile.ink.max())
    return slice(int(profile.start + runs[0, 1] + 1), int(profile.start + runs[-1, 0] - 1))


def _narrowing(inked: Inked) -> Iterator[tuple[Profile, Profile]]:
    """The whole picture, and then ever less of it, without what stands apart and what frames the rest."""
    box, framed = (slice(0, inked.shape[0]), slice(0, inked.shape[1])), False
    for _ in range(MOST_BLOCKS):
        if min(side.stop - side.start for side in box) < 3:
            return
        down, across = profiles(inked, box)
        touches = any(profile.ink[0] or profile.ink[-2] for profile in (down, across))
        if not down.ink.any() or (framed and touches):  # What a wall touches is a border, not a frame.
            return
        yield down, across
        framed = all(len(_runs(profile.ink > 0)) == 1 for profile in (down, across))
        if framed:
            box = _inside_frame(down), _inside_frame(across)
        elif len(_runs(down.ink > 0)) > 1:
            box = _largest_block(down), box[1]
        else:
            box = box[0], _largest_block(across)


def blocks(inked: Inked, hint: Box | None) -> Iterator[tuple[Profile, Profile]]:
    """Walls of the page's colour do not stand apart from it. Then the `hint`, from the opposite ink, frames them."""
    tried = []
    for down, across in _narrowing(inked):
        tried.append((down.span, across.span))
        yield down, across
    if hint and hint not in tried and inked[hint].any():
        yield profiles(inked, hint)


def _pitch(gaps: Places) -> float:
    """What all the gaps are about a multiple of, or 0. In a small maze, some lines may have no wall."""
    least = gaps[gaps <= 1.4 * gaps.min() + 0.5].mean()
    for pitch in least / np.arange(1, min(3, int(least)) + 1):
        steps = np.maximum(1, (gaps / pitch).round())
        if (abs(gaps - steps * pitch) <= min(0.35 * pitch, 1 + 0.12 * pitch)).all():
            return float(pitch)
    return 0


def _fitted(falls: Places, rises: Places) -> GridLines | None:
    """To the faces that look on to cells, so the border may be of any thickness."""
    if not len(rises) or not len(falls) or not rises[0] < falls[0] < rises[-1]:
        return None
    border = falls[0] - rises[0]
    falls, rises = falls[falls < rises[-1]], rises[rises > falls[0]]
    gaps = np.concatenate([np.diff(falls), np.diff(rises)])
    if not (pitch := _pitch(gaps) if len(gaps) else rises[0] - falls[0] + border):
        return None
    fall_lines = np.diff(falls, prepend=falls[0]) / pitch
    fall_lines, before = fall_lines.round().cumsum(), np.maximum(falls.searchsorted(rises) - 1, 0)
    rise_lines = fall_lines[before] + np.maximum(1, np.ceil((rises - falls[before]) / pitch - 0.15))
    index, sides = np.append(fall_lines, rise_lines), np.repeat((0.5, -0.5), (len(falls), len(rises)))
    terms = np.column_stack([np.ones(len(index)), index, sides, np.append(falls, rises)])
    inner = terms[1:-1].copy()
    terms[[0, -1]] *= 0.2  # A border is often heavier than the walls.
    terms = np.vstack([terms, np.array((0, 0, 1, border)) * 1e-4])  # Where there is no other wall, it must serve.
    first, pitch, wall = np.linalg.lstsq(terms[:, :3], terms[:, 3], rcond=None)[0].round(9).tolist()
    lines = GridLines(first, pitch, wall, int(index[-1]))
    is_even = (abs(inner @ (first, pitch, wall, -1)) <= 0.6 + 0.08 * pitch).all()
    return lines if is_even and 0.3 < wall < pitch - 0.7 and pitch > 1.99 else None


def _lines(profile: Profile, share: float) -> GridLines | None:
    """A line out of step at either end, such as the edge of a window, is left out."""
    falls, rises = profile.peaks(profile.falls, share), profile.peaks(profile.rises, share)
    for before, after in np.ndindex((2, 2) if len(falls) > 6 else (1, 1)):
        lines = _fitted(falls[before : len(falls) - after], rises[before : len(rises) - after])
        if lines and profile.explains(lines):
            return lines
    return None


def _squared(lines: GridLines, other: GridLines) -> GridLines:
    """So few lines may hide others that have no wall. Square cells then tell how many."""
    parts = round(lines.pitch / other.pitch)
    if lines.cells > 3 or parts < 2 or abs(lines.pitch / parts - other.pitch) > 0.03 * other.pitch:
        return lines
    finer = lines._replace(pitch=lines.pitch / parts, cells=lines.cells * parts)
    return finer if finer.corridor > 0.7 else lines


def rulings(down: Profile, across: Profile, shape: tuple[int, ...]) -> Iterator[Ruling]:
    seen = []
    for share in PEAK_SHARES:
        rows, cols = _lines(down, share), _lines(across, share)
        if rows and cols and (ruling := (_squared(rows, cols), _squared(cols, rows))) not in seen:
            seen.append(ruling)
            if stretch(ruling) <= MOST_STRETCH:
                yield ruling
                # A window of just so many cells has no room for the bottom and right border of thin walls.
                rows, cols = (lines._replace(cells=lines.cells + 1) for lines in ruling)
                if all(map(GridLines.is_clipped, (rows, cols), shape)):
                    yield rows, cols


def _squares(profile: Profile) -> GridLines | None:
    edges = profile.peaks(profile.falls + profile.rises, 0.03)
    if len(edges) >= 6:  # The two sides of a seam between tiles count as one edge.
        gaps = np.diff(edges, prepend=edges[0])
        seams = np.cumsum(gaps > 0.22 * np.quantile(gaps, 0.75))
        edges = np.bincount(seams, edges) / np.bincount(seams)
    if len(edges) < 6 or not (pitch := _pitch(np.diff(edges))):
        return None
    count = int((np.diff(edges) / pitch).round().sum())
    return GridLines(edges[0], (edges[-1] - edges[0]) / count, 0, count)


def squares(down: Profile, across: Profile) -> Iterator[Ruling]:
    """For tiles of one size that are off the cell lattice: lines of no width, with a tile between each two."""
    rows, cols = _squares(down), _squares(across)
    if rows and cols and stretch((rows, cols)) < 1.05:
        yield rows, cols
    height, width = len(down.ink) - 1, len(across.ink) - 1
    if down.falls.sum() > 0.1 * height * width and down.ink[0] >= width - 2:  # So fine that a pixel is a tile.
        yield GridLines(down.start, 1, 0, height), GridLines(across.start, 1, 0, width)
