""".svg: a vector image, with plain attributes and no style sheet, which every renderer understands."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from typing import BinaryIO

from fastmaze._core.puzzle import Puzzle
from fastmaze._render import paper
from fastmaze._render.figure import Arcs, Figure, Label, Lines, Part, Polygon, rectangle
from fastmaze._render.geometry import Geometry
from fastmaze._render.labels import MIDDLE_ABOVE_BASELINE
from fastmaze._render.maze_parts import maze_parts
from fastmaze._render.picture import Picture
from fastmaze._render.placement import THINNEST_PRINTED_WALL, Placement, fitted
from fastmaze._render.signs import Margins, SignOptions, Signs
from fastmaze._render.squares import SquareGeometry
from fastmaze._render.style import StyleOptions, hex_code, style_for
from fastmaze._util.progress import spans
from fastmaze.formats.maze_format import PictureFormat

ROWS_A_PATH = 2000  # XML parsers limit the length of an attribute.
NOTEBOOK_SIDE, NOTEBOOK_CORNER = 200, 60
NOTE_SIZE, NOTE_HEIGHT, NOTE_WIDTH = 13, 24, 480


def _line(x0: float, y0: float, x1: float, y1: float) -> str:
    return f"M{x0} {y0}H{x1}" if y0 == y1 else f"M{x0} {y0}V{y1}" if x0 == x1 else f"M{x0} {y0}L{x1} {y1}"


def _arc(x: float, y: float, radius: float, start: float, span: float) -> str:
    """Return the arc in two halves, because SVG gives an arc by its ends, and those of a whole circle coincide."""
    angles = (math.radians(start + span * share) for share in (0, 0.5, 1))
    first, *others = (f"{x + radius * math.cos(angle):.3f} {y + radius * math.sin(angle):.3f}" for angle in angles)
    return f"M{first}" + "".join(f"A{radius} {radius} 0 0 {int(span > 0)} {point}" for point in others)


def _element(part: Part) -> Iterator[str]:
    match part:
        case Lines(stroke, rows) | Arcs(stroke, rows):
            (color, width, cap, (scale, x, y)), command = stroke, _line if isinstance(part, Lines) else _arc
            yield (
                f'<g transform="translate({x:.12g} {y:.12g}) scale({scale:.12g})" fill="none"'
                f' stroke="{hex_code(color)}" stroke-width="{width:g}"'
                f' stroke-linecap="{cap}">\n'
            )
            for start, stop in spans(0, len(rows), ROWS_A_PATH):
                yield f'<path d="{"".join([command(*row) for row in rows[start:stop].round(3).tolist()])}"/>\n'
            yield "</g>\n"
        case Polygon(color, corners):
            points = " ".join(f"{x:.3f},{y:.3f}" for x, y in corners.tolist())
            yield f'<polygon points="{points}" fill="{hex_code(color)}"/>\n'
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
class Svg(SignOptions, StyleOptions, PictureFormat):
    suffix, max_cells = ".svg", 4_000_000

    width: str | None = None

    def __post_init__(self) -> None:
        self._style = style_for(self.shown_shape, self.cell, self.wall, self.colors())
        self._lettering = self.lettering(shown_by_default=(self.start_label, self.goal_label) != (None, None))
        self._placement = Placement(self._style.pitch, self._style.wall)
        if self.width is not None:
            if not (across := paper.length("width", self.width)):
                raise ValueError(f"width must be more than 0, not {self.width!r}")
            thinnest = THINNEST_PRINTED_WALL if self.wall is None else 0  # A plotter may want a hairline.
            in_points = fitted(self.shown_shape, self._style, across, math.inf, math.inf, thinnest)
            self._placement = Placement(*(length / paper.MILLIMETRE for length in in_points))

    def figure(self, geometry: Geometry, note: str = "") -> Figure:
        """Return the figure of a maze with its signs, and a line of `note` under it."""
        style, (height, width) = self._style, map(self._placement.length, geometry.extent)
        signs = Signs(geometry, self._lettering) if self._lettering else None
        label_size = min(max(0.5 * self._placement.pitch, max(height, width) / 45), min(height, width) / 8)
        above, below, beside = signs.margins.at(label_size) if signs else Margins()
        placement, height, width = self._placement.at(beside, above), above + height + below, width + 2 * beside

        parts = list(maze_parts(geometry, style, placement, arrows=signs is not None))
        if signs:
            parts += signs.parts(style, placement, label_size, style.wall_color)
        if note:
            height, width = height + NOTE_HEIGHT, max(width, NOTE_WIDTH)
            parts.append(Label(note, NOTE_SIZE, width / 2, height - NOTE_HEIGHT / 2, style.wall_color))
        if self.width is None or self.floor_color is not None:  # A plotter would trace round a background.
            parts.insert(0, rectangle(style.floor_color, 0, 0, width, height))
        return Figure(width, height, parts)

    def write(self, picture: Picture, file: BinaryIO) -> None:
        pieces = render(self.figure(SquareGeometry(picture)), "" if self.width is None else "mm")
        file.writelines(piece.encode() for piece in pieces)


def for_notebook(puzzle: Puzzle) -> str:
    """Return the SVG of a small maze, or of the top-left corner of a large one with a note that says so."""
    corner = slice(NOTEBOOK_CORNER)
    svg = Svg(puzzle.grid.shape, region=None if max(puzzle.grid.shape) <= NOTEBOOK_SIDE else (corner, corner))
    picture = svg.picture(puzzle, None, None)
    return "".join(render(svg.figure(SquareGeometry(picture), picture.crop_label if picture.is_cropped else "")))
