"""Proposes evenly spaced grid lines for a block of ink, from the spectrum of its faces."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastmaze._recognize.image.blocks import Block, Profile

Places: TypeAlias = NDArray[np.float64]  # Pixel n lies between n and n + 1.

OUTER_WEIGHT = 0.1  # Of the outermost faces, since a border may be of any thickness.
LEAST_PEAK, MOST_PEAKS = 0.4, 12  # A peak of the spectrum is measured against the total length of the faces.
LEAST_FIT, FULL_FIT = 0.65, 0.97  # Shares of the faces that lie on the lines.
MOST_STRETCH = 4  # The longer side of a cell divided by the shorter.
LEAST_PERIODS = 0.9  # A spacing repeats at least this often along a block.
NARROWEST_CORRIDOR, NARROWEST_WALL = 0.7, 0.5  # In pixels.
SMALL_CORRIDOR = 4  # In pixels. Blur reaches the middle of a narrower one.
SMALL_LOSSY_CORRIDOR = 8  # In pixels. JPEG keeps half the resolution of colour, so it blurs twice as far.
HAIRLINE = 1.5  # In pixels. A wall that looks no wider may be far thinner, and JPEG may wipe it out.
CORE_SHARE, EDGE_BLUR = 0.82, 1  # A core is this share of a corridor, less this many pixels on either side.
SLACK_SHARE, MOST_SLACK = 0.04, 0.3  # Shares of the pitch: the slack beyond one pixel, and the most in all.
LONGEST_SIDE = 1 << 18  # In pixels. The spectrum of a longer one would take too much memory.


class GridLines(NamedTuple):
    """Evenly spaced lines along one axis, in pixels. Between square tiles they have no width."""

    first: float  # The middle of the first line.
    pitch: float
    wall: float  # The width of a line.
    cells: int = 0  # The number of spaces between the lines.

    @property
    def corridor(self) -> float:
        return self.pitch - self.wall

    @property
    def core(self) -> float:
        """The width of the middle of a corridor, which the blur of the walls does not reach."""
        return max(1, CORE_SHARE * self.corridor - 2 * EDGE_BLUR)

    @property
    def to_core(self) -> float:
        """The distance from the middle of a line to the nearest pixel of a core."""
        return (self.pitch - self.core + 1) / 2

    @property
    def walls(self) -> Places:
        return self.first + self.pitch * np.arange(self.cells + 1, dtype=np.float64)

    @property
    def middles(self) -> Places:
        return self.walls[:-1] + self.pitch / 2

    @property
    def slack(self) -> float:
        """How far a face may lie from where the lines put it."""
        return min(MOST_SLACK * self.pitch, 1 + SLACK_SHARE * self.pitch)

    def cropped(self, cells: slice) -> "GridLines":
        return self._replace(first=self.first + cells.start * self.pitch, cells=cells.stop - cells.start)

    def span(self, cells: slice) -> slice:
        """Return the pixels of some cells and their walls, with slack."""
        first, last, reach = *self.walls[[cells.start, cells.stop]], self.wall / 2 + self.slack
        return slice(max(0, round(first - reach)), round(last + reach))

    def over(self, span: slice) -> "GridLines":
        """Return all the lines of this spacing that lie in a span of pixels."""
        first = np.ceil((span.start - self.slack - self.first) / self.pitch)
        return self.cropped(slice(int(first), int((span.stop + self.slack - self.first) // self.pitch)))


Ruling: TypeAlias = tuple[GridLines, GridLines]  # The lines down the picture, and those across it.


def stretch(ruling: Ruling) -> float:
    """Return the longer side of a cell divided by the shorter."""
    return max(lines.pitch for lines in ruling) / min(lines.pitch for lines in ruling)


def narrowest(ruling: Ruling) -> float:
    """Return the width of the narrower corridors."""
    return min(lines.corridor for lines in ruling)


def _refined(faces: NDArray[np.float64], pitch: float) -> tuple[GridLines, float]:
    """Fit lines to faces by weighted least squares without outliers. Return them, and the share of faces that fit.

    `faces` has a row for the rises and one for the falls, or for square tiles one row for both.
    """
    side, place = np.nonzero(faces)
    weight = faces[side, place]
    starts = np.angle(faces @ np.exp(2j * np.pi / pitch * np.arange(faces.shape[1]))) * pitch / (2 * np.pi)
    slack = GridLines(0, pitch, 0).slack
    for limit in (pitch / 4, slack, slack):
        index = ((place - starts[side]) / pitch).round()
        error = place - starts[side] - index * pitch
        near = weight * (abs(error) <= limit)
        terms = np.vstack([side == np.arange(len(faces))[:, None], index])
        change = np.linalg.solve(terms * near @ terms.T + 1e-6 * np.eye(len(terms)), terms @ (near * error))
        starts, pitch = starts + change[:-1], pitch + float(change[-1])
    wall = float(starts[-1] - starts[0]) % pitch
    return GridLines(round(float(starts[0]) + wall / 2, 4), round(pitch, 6), round(wall, 4)), near.sum() / weight.sum()


def _spacings(profile: Profile, has_walls: bool) -> Iterator[GridLines]:
    """Yield the coarsest lines that fit most faces, and then any finer ones that fit more."""
    faces = np.array([profile.rises, profile.falls] if has_walls else [profile.rises + profile.falls], np.float64)
    faces[:, [0, 1, -2, -1]] *= OUTER_WEIGHT
    length, least = 1 << (8 * faces.shape[1]).bit_length(), LEAST_FIT
    spectrum = np.append(abs(np.fft.rfft(faces, length)).sum(axis=0) / faces.sum(), 0)
    peaks = 1 + np.flatnonzero(spectrum[1:-1] > np.maximum(np.maximum(spectrum[:-2], spectrum[2:]), LEAST_PEAK))
    for peak in peaks[peaks * faces.shape[1] > LEAST_PERIODS * length][:MOST_PEAKS].tolist():
        lines, fit = _refined(faces, length / peak)
        if fit >= least and lines.corridor > NARROWEST_CORRIDOR and (lines.wall > NARROWEST_WALL or not has_walls):
            yield lines._replace(first=lines.first + profile.start)
            if (least := fit + 1 - FULL_FIT) > 1:
                return


def rulings(block: Block, has_walls: bool) -> Iterator[Ruling]:
    """Yield rulings for a block, the squarest first. Their lines are walls, or else the boundaries of square tiles."""
    if max(side.stop - side.start for side in block.box) <= LONGEST_SIDE:
        down, across = (_spacings(profile, has_walls) for profile in block.profiles)
        for rows, cols in sorted(product(down, across), key=stretch):
            if stretch((rows, cols)) <= MOST_STRETCH:
                yield rows.over(block.box[0]), cols.over(block.box[1])
