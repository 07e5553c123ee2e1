"""Mask functions, which make a mask of any size: `mask(rows, cols)`.

One that is a `functools.partial` of a function in `fastmaze.masks` can also tell its proportions and name itself.
"""

import inspect
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from fastmaze._util.arguments import Shape
from fastmaze.masks._cells import Proportions, size_for
from fastmaze.masks._files import from_file, proportions_of_file
from fastmaze.masks._letters import from_text, proportions_of_text
from fastmaze.masks._pictures import from_picture
from fastmaze.masks._shapes import proportions_of_shape, shape

MaskFunction: TypeAlias = Callable[[int, int], ArrayLike]


class Source(NamedTuple):
    proportions: Callable[..., Proportions]  # It takes the arguments of the partial that have flags.
    flags: dict[str, str]  # The command's option for each of those arguments.


SOURCES: dict[Callable[..., Any], Source] = {
    shape: Source(proportions_of_shape, {"name": "mask-shape"}),
    from_text: Source(proportions_of_text, {"text": "mask-text", "font": "mask-font"}),
    **dict.fromkeys((from_file, from_picture), Source(proportions_of_file, {"path": "mask", "invert": "mask-invert"})),
}
FILE_ARGUMENTS = ("path", "font")


def _proportions(mask: partial[Any]) -> Proportions:
    proportions, flags = SOURCES[mask.func]
    return proportions(*mask.args, **{name: mask.keywords[name] for name in mask.keywords.keys() & flags.keys()})


def size_of(mask: partial[Any], rows: int | None, cols: int | None) -> Shape:
    """Return the size that the mask takes when only one side is given, without making a mask of that size."""
    return size_for(rows, cols, _proportions(mask))


def centered(mask: MaskFunction, size: Shape) -> ArrayLike:
    """Return a mask of this size. One that can tell its proportions keeps them, and has blank space on two sides."""
    if not isinstance(mask, partial) or mask.func not in SOURCES:
        return mask(*size)
    height, width = natural = _proportions(mask)
    is_taller = width * size[0] <= height * size[1]
    rows, cols = size_for(size[0], None, natural) if is_taller else size_for(None, size[1], natural)
    return np.pad(mask(rows, cols), [(spare // 2, spare - spare // 2) for spare in (size[0] - rows, size[1] - cols)])


def flags_of(mask: MaskFunction) -> dict[str, str | bool]:
    """Return the options of the command that give the same masks, or an empty dict if there are none.

    A file is given by its name alone, so that a printed caption shows none of the user's folders.
    """
    if not isinstance(mask, partial) or mask.func not in SOURCES:
        return {}
    signature, flags = inspect.signature(mask.func), SOURCES[mask.func].flags
    bound = signature.bind_partial(*mask.args, **mask.keywords).arguments
    given = {name: value for name, value in bound.items() if value != signature.parameters[name].default}
    if given.keys() - flags.keys():
        return {}
    return {flags[name]: Path(value).name if name in FILE_ARGUMENTS else value for name, value in given.items()}
