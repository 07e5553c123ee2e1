"""A lattice as the command and a book choose it: by its name, at any size, and with a mask function."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from fastmaze._util import arguments
from fastmaze._util.arguments import Sides
from fastmaze.lattices._kinds import KINDS
from fastmaze.lattices._lattice import Lattice, network_of, rebuilt, recipe_of, with_mask_flags
from fastmaze.lattices._levels import MAX_LEVELS
from fastmaze.lattices._names import CHOICES, OPTIONS
from fastmaze.masks._choice import MaskChoice, MaskFunction, flags_of

MASK_PIXELS_A_CELL, MOST_MASK_PIXELS = 4, 1 << 24  # The first is along a side.


@dataclass
class LatticeChoice:
    name: str
    level_count: int | None = None
    options: dict[str, float] = field(default_factory=dict)

    @classmethod
    def taken_from(cls, options: dict[str, Any]) -> "LatticeChoice | None":
        """Remove the OPTIONS from `options`, and return the lattice that they choose, or None for square cells."""
        given = {name: value for name in OPTIONS if (value := options.pop(name, None)) is not None}
        count, name = given.pop("levels", None), given.pop("lattice", None)
        if name is not None and arguments.choice("lattice", name, CHOICES) == "squares":
            name = None
        if count is not None and name not in (None, "levels"):
            raise ValueError(f"levels have square cells, so they cannot be given with the lattice {name}")
        if count is None and name == "levels":
            raise ValueError("the lattice levels needs their number too: --levels N, or levels=N")
        if count is not None:
            name, count = "levels", arguments.integer("levels", count, 1, MAX_LEVELS)
        for owner, kind in KINDS.items():
            if kind.option in given and name != owner:
                raise ValueError(f"{kind.option} applies only to the lattice {owner}")
        return None if name is None else cls(name, count, given)

    def sides(self, rows: int | None, cols: int | None, mask: MaskFunction | None = None) -> Sides:
        """Return the size. With a mask of known proportions, one of two sides may be None."""
        if (aspect := KINDS[self.name].cell_aspect) is None:
            if cols is not None:
                raise ValueError(f"the lattice {self.name} has one size, so give only the rows")
            return (arguments.side("rows", rows),)
        if (rows is None) != (cols is None) and isinstance(mask, MaskChoice):
            height, width = mask.size(1000, None)
            rows_a_col = height / width / aspect
            rows = max(1, round(arguments.side("cols", cols) * rows_a_col)) if rows is None else rows
            cols = max(2, round(arguments.side("rows", rows) / rows_a_col)) if cols is None else cols
        if rows is None or cols is None:
            raise ValueError(f"the lattice {self.name} needs both the rows and the columns")
        return arguments.shape(rows, cols)

    def cell_count(self, sides: Sides) -> int:
        """Return how many cells the lattice has before any mask, without making it."""
        return KINDS[self.name].count_cells(*sides) * (self.level_count or 1)

    def maker(self, sides: Sides, mask: MaskFunction | None) -> Callable[[int], Lattice]:
        """Return a function that gives the lattice of this size for the maze of a seed. A mask's pieces are bridged."""
        kind, count = KINDS[self.name], () if self.level_count is None else (self.level_count,)

        def unmasked(seed: int) -> Lattice:
            return kind.make(*count, *sides, **self.options, **({"seed": seed} if kind.option else {}))

        if mask is None and kind.option:
            return unmasked
        shared = unmasked(0)
        if mask is not None:
            width, height = network_of(shared).plan.size
            scale = min(MASK_PIXELS_A_CELL, math.sqrt(MOST_MASK_PIXELS / (width * height)))
            size = math.ceil(scale * height), math.ceil(scale * width)
            # With one size, users cannot suit the lattice to the mask's proportions.
            pixels = mask.centered(*size) if kind.cell_aspect is None and isinstance(mask, MaskChoice) else mask(*size)
            shared = with_mask_flags(shared.masked(pixels, bridge=True), flags_of(mask))
        return partial(reseeded, shared) if kind.option else lambda seed: shared


def reseeded(lattice: Lattice, seed: int) -> Lattice:
    """Return a weave or levels with the same size and mask, but another seed."""
    name, given, kept, mask_flags = recipe_of(lattice)
    return with_mask_flags(rebuilt(name, given | {"seed": seed}, kept), mask_flags)
