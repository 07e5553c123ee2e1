"""Writes SVG with plain attributes and no style sheet, which every renderer understands."""

from collections.abc import Iterator
from typing import Any, BinaryIO

from fastmaze._core.grid import Puzzle
from fastmaze._util.arguments import Shape
from fastmaze._util.progress import spans
from fastmaze.formats._look import Look, hex_code, look_for
from fastmaze.formats._strokes import trace
from fastmaze.formats.picture import Picture

# XML parsers limit the length of an attribute.
LINES_A_PATH = 2000
NOTEBOOK_SIDE, NOTEBOOK_CORNER = 200, 60
LABEL_HEIGHT, LABEL_WIDTH = 24, 480


def _elements(picture: Picture, look: Look, label: bool = False) -> Iterator[str]:
    height, width = map(look.pixels, picture.shape)
    page_height, page_width = (height + LABEL_HEIGHT, max(width, LABEL_WIDTH)) if label else (height, width)
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{page_width}" height="{page_height}"'
        f' viewBox="0 0 {page_width} {page_height}">\n'
        f'<rect width="{page_width}" height="{page_height}" fill="{hex_code(look.floor_color)}"/>\n'
        f'<g transform="translate({look.wall / 2:g} {look.wall / 2:g}) scale({look.pitch / 2:g})">\n'
    )
    strokes, dots = trace(picture, look)
    for color, stroke_width, round_ends, lines in strokes:
        cap = "round" if round_ends else "square"
        yield f'<g fill="none" stroke="{hex_code(color)}" stroke-width="{stroke_width:g}" stroke-linecap="{cap}">\n'
        for start, stop in spans(0, len(lines), LINES_A_PATH):
            moves = (f"M{x} {y}H{x1}" if y == y1 else f"M{x} {y}V{y1}" for x, y, x1, y1 in lines[start:stop].tolist())
            yield f'<path d="{"".join(moves)}"/>\n'
        yield "</g>\n"
    for color, radius, x, y in dots:
        yield f'<circle cx="{x}" cy="{y}" r="{radius:g}" fill="{hex_code(color)}"/>\n'
    yield "</g>\n"
    if label:
        yield f'<text x="2" y="{height + 17}" font-family="sans-serif" font-size="13">{picture.crop_label}</text>\n'
    yield "</svg>\n"


def for_notebook(puzzle: Puzzle) -> str:
    """The whole of a small maze, or the labelled top-left corner of a large one."""
    corner = slice(NOTEBOOK_CORNER)
    picture = Picture(puzzle, region=None if max(puzzle.grid.shape) <= NOTEBOOK_SIDE else (corner, corner))
    return "".join(_elements(picture, look_for(picture.shape), label=picture.is_cropped))


def check(shape: Shape, **options: Any) -> Look:
    return look_for(shape, **options)


def write(picture: Picture, file: BinaryIO, **options: Any) -> None:
    file.writelines(element.encode() for element in _elements(picture, check(picture.shape, **options)))
