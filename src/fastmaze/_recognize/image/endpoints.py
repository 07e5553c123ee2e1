"""Finds the coloured spots that mark a picture's start and goal."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._recognize.image.grid_lines import GridLines, Ruling
from fastmaze._recognize.image.inks import LEAST_TINGE, Ink, blend_of
from fastmaze._recognize.image.pixels import Colors, Pixels, boxes
from fastmaze._render.picture import Tiles
from fastmaze._util.arguments import Cell

RED, YELLOW, GREEN, BLUE, PURPLE = range(1, 6)
HUE_ENDS = (22, 72, 172, 262, 330)  # In degrees. Past the last, it is red again.
LEAST_AREA, MOST_AREA = 0.015, 12  # In cells. More of one hue is a solution, or shading.
ENOUGH_PIXELS = 6
REACH = 1.5  # In cells, of an arrow outside an opening.
STEPS = ((-1, 0), (0, -1), (0, 1), (1, 0))


def _hue(colors: Colors) -> NDArray[np.intp]:
    red, green, blue = colors.T
    angle = np.degrees(np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue)) % 360
    return np.asarray(np.searchsorted(HUE_ENDS, angle) % len(HUE_ENDS) + 1)


def _hues(colors: Colors, ink: Ink) -> NDArray[np.uint8]:
    """For each colour, or 0 for one that is no mark's."""
    hues, tinge = _hue(colors), blend_of(colors, ink.wall, ink.floor)[1]
    vivid = (tinge > LEAST_TINGE) & (np.ptp(colors, axis=1) > LEAST_TINGE) & ~ink.is_wall
    if np.ptp(ink.wall) > LEAST_TINGE:  # JPEG smears the walls' hue over the floor.
        vivid &= (hues != _hue(ink.wall)) | (tinge > 2 * LEAST_TINGE)
    return np.asarray(hues * vivid, np.uint8)


def _span(lines: GridLines) -> slice:
    """Large cells need only some of their pixels."""
    start, stop = (lines.first + lines.pitch * cells for cells in (-REACH, lines.cells + REACH))
    return slice(max(0, int(start)), int(stop) + 1, max(1, int(lines.pitch) // 48))


class _Paint:
    """The hues on and around a maze."""

    def __init__(self, pixels: Pixels, hues: NDArray[np.uint8], ruling: Ruling, tiles: Tiles) -> None:
        self._codes, self._hues, self._ruling, self._tiles = pixels.codes, hues, ruling, tiles
        self._spans = _span(ruling[0]), _span(ruling[1])
        self._paint = pixels._replace(codes=pixels.codes[self._spans]).look_up(hues)
        self._cell_area = ruling[0].pitch * ruling[1].pitch / (self._spans[0].step * self._spans[1].step)

    def rare_hues(self) -> list[int]:
        areas = np.zeros(PURPLE + 1)
        for box in boxes(*self._paint.shape):
            if (part := self._paint[box]).any():
                areas[1:] += [np.count_nonzero(part == hue) for hue in range(1, len(areas))]
        return np.flatnonzero((areas > 0) & (areas <= MOST_AREA * self._cell_area)).tolist()

    def openings(self, cell: Cell) -> list[Cell]:
        return [step for step in self._ways(cell) if not self._has(cell[0] + step[0], cell[1] + step[1])]

    def _has(self, row: int, col: int) -> bool:
        return 0 <= row < self._ruling[0].cells and 0 <= col < self._ruling[1].cells

    def _ways(self, cell: Cell) -> list[Cell]:
        return [(y, x) for y, x in STEPS if not self._tiles[2 * cell[0] + 1 + y, 2 * cell[1] + 1 + x]]

    def _hue_at(self, row: float, col: float) -> int:
        y, x = (int(lines.first + (at + 0.5) * lines.pitch) for lines, at in zip(self._ruling, (row, col), strict=True))
        return int(self._hues[self._codes[y, x]])

    def trails(self, cell: Cell) -> list[int]:
        """The hues of the lines that run from a cell into its neighbours."""
        (row, col), ways = cell, self._ways(cell)
        onward = [(y, x) for y, x in ways if self._has(row + y, col + x) and self._hue_at(row + y / 2, col + x / 2)]
        return [hue for y, x in onward if (hue := self._hue_at(row + y, col + x))]

    def spots(self, hue: int) -> dict[Cell, int]:
        """The cells with most of a hue, and how much. Each has the lines before it, and the land past its opening."""
        found = np.divmod(np.flatnonzero(self._paint == hue), self._paint.shape[1])
        places = [
            (span.start + span.step * at + 0.5 - lines.first + lines.wall / 2) / lines.pitch
            for lines, span, at in zip(self._ruling, self._spans, found, strict=True)
        ]
        last = [lines.cells - 1 for lines in self._ruling]
        areas: dict[Cell, int] = {}
        for place, area in zip(*np.unique(np.floor(places).T.astype(int), axis=0, return_counts=True), strict=True):
            row, col = place.clip(0, last).tolist()
            if tuple(np.sign(place - (row, col))) in [(0, 0), *self.openings((row, col))]:
                areas[row, col] = areas.get((row, col), 0) + int(area)
        least = max(min(LEAST_AREA * self._cell_area, ENOUGH_PIXELS), 0.4 * max(areas.values(), default=0))
        return {cell: area for cell, area in areas.items() if area >= least}


def ends(pixels: Pixels, ink: Ink, ruling: Ruling, tiles: Tiles) -> tuple[Cell | None, Cell | None]:
    """Green is the start and blue the goal. Otherwise the first in reading order is the start."""
    hues = _hues(pixels.colors, ink)
    if not hues.any():
        return None, None
    paint, found = _Paint(pixels, hues, ruling, tiles), []
    for hue in paint.rare_hues():
        spots = paint.spots(hue)
        trails = [paint.trails(cell) for cell in spots]
        # A solution is many cells of one hue, or it changes hue as it goes. A mark may only be at its end.
        if len(spots) <= 2 and not any(len(lines) > 1 or (len(spots) > 1 and hue in lines) for lines in trails):
            found += [(area, cell, hue) for cell, area in spots.items()]
    marks = dict(sorted({cell: hue for _, cell, hue in sorted(found)}.items()))
    if len(marks) > 2:
        marks = {cell: hue for cell, hue in marks.items() if hue in (GREEN, RED)}
    if len(marks) == 2:
        start, goal = sorted(marks, key=lambda cell: (marks[cell] != GREEN, marks[cell] == BLUE))
        return start, goal
    if len(marks) == 1:
        ((cell, hue),) = marks.items()
        if hue == GREEN:
            return cell, None
        openings = np.count_nonzero(tiles[[0, -1], 1::2] == 0) + np.count_nonzero(tiles[1::2, [0, -1]] == 0)
        if openings < 2 or (hue == BLUE and paint.openings(cell)):
            return None, cell
    return None, None
