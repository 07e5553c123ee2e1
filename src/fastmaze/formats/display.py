"""Pictures for a notebook to display, made in memory."""

import base64
import io
import math
from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Any, NamedTuple

from fastmaze._render.lettering import SignOptions
from fastmaze._util import arguments

FIT = 900  # The most pixels on a side of a large maze.
MOST_SVG_CELLS = 40_000
VECTOR_OPTIONS = {"width", *(field.name for field in fields(SignOptions))}  # The PNG of a square maze lacks these.
SHEET_FIT, SHEET_GAP, SHEET_WIDTH, NUMBER_SIZE = 200, 16, 900, 13  # In pixels.


class Display(NamedTuple):
    """A picture that a notebook shows when it is the value of a cell. `data` is the bytes of its file."""

    format: str  # "svg", "png" or "gif".
    data: bytes

    def _repr_svg_(self) -> str | None:
        return self.data.decode() if self.format == "svg" else None

    def _repr_png_(self) -> bytes | None:
        return self.data if self.format == "png" else None

    def _repr_html_(self) -> str | None:
        if self.format != "gif":  # Not every notebook shows a GIF by its own type.
            return None
        return f'<img src="data:image/gif;base64,{base64.b64encode(self.data).decode()}" alt="An animated maze">'

    def __repr__(self) -> str:
        return f"<{self.format.upper()} picture, which a notebook displays>"


def _with_fit(options: dict[str, Any], fit: int) -> dict[str, Any]:
    return options if options.keys() & {"fit", "cell", "wall"} else options | {"fit": fit}


def display_of(save: Callable[..., None], cells: int, options: dict[str, Any]) -> Display:
    """Return what a maze's `save` draws: SVG, or PNG if the maze is large or the options ask for one.

    `cells` is how many are shown.
    """
    is_svg = "fit" not in options and (cells <= MOST_SVG_CELLS or options.keys() & VECTOR_OPTIONS)
    format = arguments.choice("format", options.pop("format", "svg" if is_svg else "png"), ("svg", "png"))
    save(file := io.BytesIO(), format=format, **(options if format == "svg" else _with_fit(options, FIT)))
    return Display(format, file.getvalue())


def contact_sheet(saves: Sequence[Callable[..., None]], options: dict[str, Any]) -> Display:
    """Return a PNG of some mazes of one size in rows, each over its number. `saves` has the `save` of each."""
    from PIL import Image, ImageDraw, ImageFont

    images = []
    for save in saves:
        save(file := io.BytesIO(), format="png", **_with_fit(options, SHEET_FIT))
        images.append(Image.open(file))
    width, height = images[0].width + SHEET_GAP, images[0].height + SHEET_GAP + NUMBER_SIZE
    across = min(len(images), max(1, SHEET_WIDTH // width))
    sheet = Image.new("RGB", (across * width, math.ceil(len(images) / across) * height), "white")
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(NUMBER_SIZE)
    for number, image in enumerate(images):
        left, top = number % across * width + SHEET_GAP // 2, number // across * height + SHEET_GAP // 2
        sheet.paste(image, (left, top))
        pen.text((left + image.width / 2, top + image.height + 2), str(number), "black", font, anchor="ma")
    sheet.save(file := io.BytesIO(), "png")
    return Display("png", file.getvalue())
