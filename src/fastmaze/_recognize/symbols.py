"""Holds a file's tiles as symbols. A symbol is the character, number or word that the file has for a kind of tile."""

import operator
import re
from collections import Counter
from collections.abc import Callable, Collection
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.walls import first_true
from fastmaze._recognize.tile_map import Locate, Pairs, as_pairs, blocks
from fastmaze._render.picture import Tiles

MAX_SYMBOLS = 100
MAX_NUMBERS = 16  # Lower, since an array with more holds distances or a photograph.
WORDS = {"true": "1", "false": "0", "start": "S", "goal": "G", "finish": "G", "end": "E", "exit": "E"}


def normalized(field: str) -> str:
    """Return the symbol that a field stands for, so that 1, 1.0 and TRUE are all "1". A lone space is kept."""
    field = field.strip() or field[:1]
    if re.fullmatch(r"-?\d{1,9}\.?\d*([eE][+-]?[0-9]+)?", field):
        return f"{float(field) + 0:.15g}"
    return WORDS.get(field.lower(), field)


class Alphabet(dict[str, int]):
    """Gives each symbol a code, which is its index in `names`. As a dict, it maps a field's text to that code."""

    def __init__(self, limit: int = MAX_SYMBOLS) -> None:
        self.names: list[str] = []
        self._limit = limit

    def code(self, name: str) -> int:
        """Return the code of a symbol, and add the symbol if it is new."""
        if name not in self.names:
            if len(self.names) == self._limit:
                raise ValueError(
                    f"it has more than {self._limit} kinds of tile, but a maze has a wall, a floor and two ends"
                )
            self.names.append(name)
        return self.names.index(name)

    def __missing__(self, field: str) -> int:
        return self.setdefault(field, self.code(normalized(field.strip())))

    def encode(self, values: NDArray[Any], name_of: Callable[[Any], str]) -> Tiles:
        """Return the code of each value in an array with no NaN. `name_of` gives a value's symbol.

        It makes one pass for each distinct value. For a few values, that is much faster than a look-up table.
        """
        flat = values.ravel()
        pending = flat != flat[0]
        codes = np.full(len(flat), first := self.code(name_of(flat.item(0))), np.uint8)
        while pending[at := int(pending.argmax())]:
            same = flat == flat[at]
            codes += same.view(np.uint8) * np.uint8((self.code(name_of(flat.item(at))) - first) % 256)
            pending ^= same
        return codes.reshape(values.shape)


class Symbols(NamedTuple):
    """A rectangle of symbols, and where each is in the file."""

    codes: Tiles  # Indexes into `names`.
    names: list[str]
    locate: Locate

    def counts(self) -> Counter[str]:
        """Return how many tiles have each symbol."""
        counts = [0] * len(self.names)
        for rows in blocks(*self.codes.shape):
            for code in range(1, len(counts)):
                counts[code] += int(np.count_nonzero(self.codes[rows] == code))
        counts[0] = self.codes.size - sum(counts)
        return +Counter(dict(zip(self.names, counts, strict=True)))

    def among(self, names: Collection[str]) -> NDArray[np.bool_]:
        """Return whether each tile has one of these symbols."""
        matches = (self.codes == code for code, name in enumerate(self.names) if name in names)
        return reduce(operator.ior, matches) if {*names} & {*self.names} else np.zeros(self.codes.shape, bool)

    def places(self, names: Collection[str]) -> Pairs:
        """Return the tiles that have one of these symbols, in reading order."""
        if {*names}.isdisjoint(self.names):
            return as_pairs(())
        found = self.among(names)
        return np.concatenate([true_places(found[rows], rows.start) for rows in blocks(*found.shape)])


def true_places(found: NDArray[np.bool_], top: int = 0) -> Pairs:
    """Return the (y + top, x) of each true entry, in reading order. It is much faster than `np.argwhere`."""
    y, x = np.divmod(np.flatnonzero(found), found.shape[1])
    return as_pairs(np.column_stack([y + top, x]))


def locate_tile(y: int, x: int) -> str:
    return f"tile ({y}, {x})"


def array_symbols(array: NDArray[Any]) -> Symbols:
    """Return the symbols of a 2-D array of numbers, which must not be empty."""
    if array.dtype.kind == "f" and (where := first_true(~np.isfinite(array))):
        raise ValueError(f"tile {where} is {array[where]}, but a tile must be a finite number")
    alphabet, codes = Alphabet(MAX_NUMBERS), np.empty(array.shape, np.uint8)
    for rows in blocks(*array.shape):
        codes[rows] = alphabet.encode(array[rows], lambda value: normalized(str(value)))
    return Symbols(codes, alphabet.names, locate_tile)
