"""The options that give a maze a shape."""

import re
import shlex
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import click
import numpy as np
from numpy.typing import NDArray

from fastmaze import masks
from fastmaze._util.arguments import Shape
from fastmaze.cli import options

NAMES = ("mask", "mask_text", "mask_shape")
ESCAPE = re.compile(r"\\(n|u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})")

sized = options.together(
    click.option("--rows", type=int, help="Height, in cells. With a mask, one side is enough."),
    click.option("--cols", type=int, help="Width, in cells."),
    click.option("--mask", type=options.PATH, metavar="FILE", help="Take the shape of a picture's dark parts."),
    click.option("--mask-text", metavar="TEXT", help="Take the shape of these letters. \\n begins a new line."),
    click.option("--mask-font", type=options.PATH, metavar="FILE", help="A TrueType font for those letters."),
    click.option("--mask-shape", type=options.one_of(*masks.SHAPES), help="Take this shape."),
)


class Stencil(NamedTuple):
    mask: Callable[[int, int], NDArray[np.bool_]]  # For these rows and columns.
    proportions: Callable[[], masks.Proportions]  # They give a size that can be refused before its mask is made.
    given: dict[str, str]

    def words(self, can_print: Callable[[str], bool]) -> str:
        """The options as a caption has them, with an escape for each letter that cannot be printed."""
        words = ", ".join(f"{options.spelled(name)} {shlex.quote(value)}" for name, value in self.given.items())
        return "".join(letter if letter.isprintable() and can_print(letter) else _escaped(letter) for letter in words)


def _escaped(letter: str) -> str:
    code = ord(letter)
    return "\\n" if letter == "\n" else f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def _unescaped(text: str) -> str:
    return ESCAPE.sub(lambda found: "\n" if found[1] == "n" else chr(int(found[1][1:], 16)), text)


def take_stencil(others: dict[str, Any]) -> Stencil | None:
    """Remove the mask's options, and return what they ask for."""
    given = options.take(others, (*NAMES, "mask_font"))
    if len(given.keys() & NAMES) > 1:
        raise ValueError("give only one of --mask, --mask-text and --mask-shape")
    if "mask_font" in given and "mask_text" not in given:
        raise ValueError("--mask-font applies only to --mask-text")
    match given:
        case {"mask": path}:
            make, measure = partial(masks.from_picture, path), partial(masks.proportions_of_picture, path)
        case {"mask_text": text}:
            text, font = _unescaped(text), given.get("mask_font")
            make, measure = partial(masks.from_text, text, font=font), partial(masks.proportions_of_text, text, font)
        case {"mask_shape": name}:
            make, measure = partial(masks.shape, name), partial(masks.proportions_of_shape, name)
        case _:
            return None
    # A file goes by its name alone, so that a printed book shows none of the user's folders.
    return Stencil(make, measure, {name: getattr(value, "name", value) for name, value in given.items()})


def shape_for(stencil: Stencil | None, rows: int | None, cols: int | None) -> Shape:
    if rows is not None and cols is not None:
        return rows, cols
    if stencil is None or (rows is None and cols is None):
        raise click.UsageError(f"Missing option '{'--rows' if rows is None else '--cols'}'.")
    return masks.size_for(rows, cols, stencil.proportions())
