"""Writes SVG with plain attributes and no style sheet, which every renderer understands."""

import math
import unicodedata
from collections.abc import Iterable, Iterator
from html import escape
from typing import Any, BinaryIO, NamedTuple

from fastmaze._core.grid import Puzzle
from fastmaze._util import arguments
from fastmaze._util.arguments import Shape
from fastmaze._util.progress import spans
from fastmaze.formats import _figure, page
from fastmaze.formats._figure import Patch, Pen
from fastmaze.formats._look import GOAL_LABEL, START_LABEL, Look, hex_code, look_for
from fastmaze.formats._signs import Frame, Signs, Words, labels_for
from fastmaze.formats.picture import Picture

# XML parsers limit the length of an attribute.
LINES_A_PATH = 2000
NOTEBOOK_SIDE, NOTEBOOK_CORNER = 200, 60
NOTE_HEIGHT, NOTE_WIDTH = 24, 480


class Style(NamedTuple):
    look: Look
    pen: Pen
    unit: str = ""
    has_floor: bool = True
    labels: dict[int, str] | None = None


def _measure(words: str) -> float:
    """Only the renderer knows its font, so this is generous."""
    return sum(1 if unicodedata.east_asian_width(letter) in "WF" else 0.65 for letter in words)


def _parts(parts: Iterable[Patch | Words], look: Look) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Patch):
            points = " ".join(f"{x:.3f},{y:.3f}" for x, y in part.corners.tolist())
            yield f'<polygon points="{points}" fill="{hex_code(part.color)}"/>\n'
        else:
            yield (
                f'<text transform="translate({part.x:g} {part.y:g}) rotate({0 if part.upright else -90})"'
                f' y="{0.36 * part.size:g}" text-anchor="middle" font-family="sans-serif" font-size="{part.size:g}"'
                f' fill="{hex_code(look.wall_color)}">{escape(part.text)}</text>\n'
            )


def _elements(picture: Picture, style: Style, note: str = "") -> Iterator[str]:
    look, pen, unit, has_floor, labels = style
    height, width = map(pen.extent, picture.shape)
    signs = Signs(picture, labels, _measure) if labels else None
    size = min(max(0.5 * pen.pitch, max(height, width) / 45), min(height, width) / 8)
    above, below, beside = signs.frame.at(size) if signs else Frame()
    page_height = f"{above + height + below + NOTE_HEIGHT * bool(note):.12g}"
    page_width = f"{max(width + 2 * beside, NOTE_WIDTH * bool(note)):.12g}"
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{page_width}{unit}" height="{page_height}{unit}"'
        f' viewBox="0 0 {page_width} {page_height}">\n'
    )
    if has_floor:
        yield f'<rect width="{page_width}" height="{page_height}" fill="{hex_code(look.floor_color)}"/>\n'
    yield f'<g transform="translate({beside:g} {above:g})">\n'
    if beacons := _figure.beacons(picture, look, pen):  # An inner svg clips them.
        yield f'<svg width="{width:.12g}" height="{height:.12g}">\n{"".join(_parts(beacons, look))}</svg>\n'
    yield f'<g transform="translate({pen.wall / 2:g} {pen.wall / 2:g}) scale({pen.pitch / 2:.12g})">\n'
    for color, stroke_width, round_ends, lines in _figure.strokes(picture, look, pen, signs is not None):
        cap = "round" if round_ends else "square"
        yield f'<g fill="none" stroke="{hex_code(color)}" stroke-width="{stroke_width:g}" stroke-linecap="{cap}">\n'
        for start, stop in spans(0, len(lines), LINES_A_PATH):
            moves = (f"M{x} {y}H{x1}" if y == y1 else f"M{x} {y}V{y1}" for x, y, x1, y1 in lines[start:stop].tolist())
            yield f'<path d="{"".join(moves)}"/>\n'
        yield "</g>\n"
    yield "</g>\n"
    yield from _parts([*_figure.marks(picture, look, pen), *(signs.place(look, pen, size) if signs else ())], look)
    yield "</g>\n"
    if note:
        yield f'<text x="2" y="{height + 17}" font-family="sans-serif" font-size="13">{note}</text>\n'
    yield "</svg>\n"


def for_notebook(puzzle: Puzzle) -> str:
    """The whole of a small maze, or the labelled top-left corner of a large one."""
    corner = slice(NOTEBOOK_CORNER)
    picture = Picture(puzzle, region=None if max(puzzle.grid.shape) <= NOTEBOOK_SIDE else (corner, corner))
    return "".join(_elements(picture, check(picture.shape), picture.crop_label if picture.is_cropped else ""))


def check(
    shape: Shape,
    width: str | None = None,
    signs: bool | None = None,
    start_label: str | None = None,
    goal_label: str | None = None,
    **options: Any,
) -> Style:
    look, labelled = look_for(shape, **options), (start_label, goal_label) != (None, None)
    labels = labels_for(
        START_LABEL if start_label is None else start_label, GOAL_LABEL if goal_label is None else goal_label
    )
    shown = labels if arguments.flag("signs", labelled if signs is None else signs) else None
    if width is None:
        return Style(look, Pen(look.pitch, look.wall), labels=shown)
    if not (across := page.length("width", width)):
        raise ValueError(f"width must be more than 0, not {width!r}")
    # A cutter may want a hairline, and would cut round a background.
    thinnest = _figure.THINNEST_PRINTED_WALL if options.get("wall") is None else 0
    pen = _figure.pen_to_fill(shape, look, across, math.inf, math.inf, thinnest)
    return Style(look, Pen(*(size / page.MILLIMETRE for size in pen)), "mm", "floor_color" in options, shown)


def write(picture: Picture, file: BinaryIO, **options: Any) -> None:
    file.writelines(element.encode() for element in _elements(picture, check(picture.shape, **options)))
