"""Reads a maze from a picture in PNG, JPEG, BMP, GIF or WebP."""

from pathlib import Path

from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.image.margins import inside_margin
from fastmaze._recognize.image.pixels import decoded, opened, pixels_of
from fastmaze._recognize.image.search import find_maze
from fastmaze._recognize.tile_map import ReadContext
from fastmaze.formats.png import metadata, reader


def read(path: Path, context: ReadContext) -> Puzzle:
    """Read the picture exactly if fastmaze drew it, and otherwise search it for a maze."""
    if context.wall not in (None, "dark", "light"):
        raise ValueError(f"the wall of a picture is 'dark' or 'light', not {context.wall!r}")
    image = opened(path)
    pixels = pixels_of(decoded(image), context.tick, path.stat().st_size)
    facts = metadata.facts_in(image.info)
    image.close()
    if puzzle := reader.read(pixels, facts, context):
        return puzzle
    inside = inside_margin(pixels)
    puzzle = reader.read(inside, {}, context) if inside.codes.size < pixels.codes.size else None
    return puzzle or find_maze(pixels, context)
