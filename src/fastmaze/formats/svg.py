""".svg: a vector image, with plain attributes and no style sheet, which every renderer understands."""

import base64
import io
import math
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from typing import BinaryIO

import numpy as np

from fastmaze._core.puzzle import Puzzle
from fastmaze._render import paper
from fastmaze._render.figure import Arcs, Bitmap, Figure, Label, Lines, Part, Polygon, Rows, rectangle
from fastmaze._render.geometry import Geometry
from fastmaze._render.labels import MIDDLE_ABOVE_BASELINE
from fastmaze._render.lettering import SignOptions
from fastmaze._render.placement import THINNEST_PRINTED_WALL, Placement, fitted
from fastmaze._render.squares import SquareGeometry
from fastmaze._render.standalone import figure_of
from fastmaze._render.style import StyleOptions, hex_code, style_for
from fastmaze._util.progress import spans
from fastmaze.formats.maze_format import ImageFormat

ROWS_A_PATH = 2000  # XML parsers limit the length of an attribute.
LONGEST_ARC = 100  # In degrees.
NOTEBOOK_SIDE, NOTEBOOK_CORNER = 200, 60
# For a level, an upright and a slanted line: its commands, and which of x0, y0, x1 and y1 they take.
LINE_COMMANDS = "M%s %sH%s", "M%s %sV%s", "M%s %sL%s %s"
LINE_NUMBERS = np.array([(1, 1, 1, 0), (1, 1, 0, 1), (1, 1, 1, 1)], bool)


def _lines(rows: Rows) -> str:
    """Return the path data of lines. One format string for them all is much quicker than one for each."""
    x0, y0, x1, y1 = rows.T
    kinds = np.where(y0 == y1, 0, np.where(x0 == x1, 1, 2))
    numbers = rows.round(3)[LINE_NUMBERS[kinds]]
    return "".join([LINE_COMMANDS[kind] for kind in kinds.tolist()]) % tuple(numbers.tolist())


def _arcs(rows: Rows) -> str:
    """Return the path data of arcs. SVG gives an arc by its ends, which place a long one badly, so that is cut up."""
    x, y, radius, start, span = rows.T
    pieces: int = math.ceil(abs(span).max() / LONGEST_ARC)
    angles = np.radians(start + span * np.linspace(0, 1, pieces + 1)[:, None])
    first, *others = zip(x + radius * np.cos(angles), y + radius * np.sin(angles), strict=True)
    numbers = np.column_stack([*first, *(each for end in others for each in (radius, radius, span > 0, *end))])
    return ("M%.1f %.1f" + pieces * "A%.1f %.1f 0 0 %d %.1f %.1f") * len(rows) % tuple(numbers.ravel().tolist())


def _element(part: Part) -> Iterator[str]:
    match part:
        case Lines(stroke, rows) | Arcs(stroke, rows):
            (color, width, cap, (scale, x, y)), command = stroke, _lines if isinstance(part, Lines) else _arcs
            yield (
                f'<g transform="translate({x:.12g} {y:.12g}) scale({scale:.12g})" fill="none"'
                f' stroke="{hex_code(color)}" stroke-width="{width:g}"'
                f' stroke-linecap="{cap}">\n'
            )
            for start, stop in spans(0, len(rows), ROWS_A_PATH):
                yield f'<path d="{command(rows[start:stop])}"/>\n'
            yield "</g>\n"
        case Polygon(color):
            stack = part.stack
            element = f'<polygon points="{" ".join(["%.3f,%.3f"] * stack.shape[1])}" fill="{hex_code(color)}"/>\n'
            for start, stop in spans(0, len(stack), ROWS_A_PATH):
                yield element * (stop - start) % tuple(stack[start:stop].ravel().tolist())
        case Bitmap(image):
            image.save(file := io.BytesIO(), "png")
            place = 'x="{:g}" y="{:g}" width="{:g}" height="{:g}"'.format(*part.box)
            yield f'<image {place} href="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"/>\n'
        case Label(text, size, x, y, color, _, upright):
            yield (
                f'<text transform="translate({x:g} {y:g}) rotate({0 if upright else -90})"'
                f' y="{MIDDLE_ABOVE_BASELINE * size:g}" text-anchor="middle" font-family="sans-serif"'
                f' font-size="{size:g}" fill="{hex_code(color)}">{escape(text)}</text>\n'
            )


def render(figure: Figure, unit: str = "") -> Iterator[str]:
    """Yield the SVG document for a figure, in pieces. One unit of the figure is one `unit`, by default a pixel."""
    width, height = f"{figure.width:.12g}", f"{figure.height:.12g}"
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}{unit}" height="{height}{unit}"'
        f' viewBox="0 0 {width} {height}">\n'
    )
    for part in figure.parts:
        yield from _element(part)
    yield "</svg>\n"


@dataclass(kw_only=True)
class Svg(SignOptions, StyleOptions, ImageFormat):
    suffix, max_cells = ".svg", 4_000_000

    width: str | None = None

    def __post_init__(self) -> None:
        self._style = style_for(self.extent, self.cell, self.wall, self.colors())
        self._lettering = self.lettering(shown_by_default=self.has_own_labels)
        self._placement = Placement(self._style.pitch, self._style.wall)
        if self.width is not None:
            if not (across := paper.length("width", self.width)):
                raise ValueError(f"width must be more than 0, not {self.width!r}")
            thinnest = THINNEST_PRINTED_WALL if self.wall is None else 0  # A plotter may want a hairline.
            in_points = fitted(self.extent, self._style, across, math.inf, math.inf, thinnest)
            self._placement = Placement(*(length / paper.MILLIMETRE for length in in_points))

    @property
    def needs_ends(self) -> bool:
        return self._lettering is not None

    def pieces(self, geometry: Geometry, note: str = "") -> Iterator[str]:
        """Yield the document of a maze with its signs, and a line of `note` under it."""
        has_background = self.width is None or self.floor_color is not None  # A plotter would trace round one.
        figure = figure_of(geometry, self._style, self._placement, self._lettering, note, ground=has_background)
        if has_background:
            figure.parts.insert(0, rectangle(self._style.floor_color, 0, 0, figure.width, figure.height))
        return render(figure, "" if self.width is None else "mm")

    def write(self, geometry: Geometry, file: BinaryIO) -> None:
        file.writelines(piece.encode() for piece in self.pieces(geometry))


def for_notebook(puzzle: Puzzle) -> str:
    """Return the SVG of a small maze, or of the top-left corner of a large one with a note that says so."""
    corner = slice(NOTEBOOK_CORNER)
    svg = Svg(puzzle.grid.shape, region=None if max(puzzle.grid.shape) <= NOTEBOOK_SIDE else (corner, corner))
    picture = svg.picture(puzzle, None, None)
    return "".join(svg.pieces(SquareGeometry(picture), picture.crop_label if picture.is_cropped else ""))
