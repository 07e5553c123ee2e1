"""What a `Lattice` holds: its mesh, the pairs of cells that a passage may join, and how it was made."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastmaze._kernels.lattice import graph
from fastmaze._util import arguments
from fastmaze.lattices._mesh import Flags, Indexes, Mesh, Points

LatticeCell: TypeAlias = tuple[int, ...]


class Links(NamedTuple):
    """The pairs as adjacency lists, which _kernels/lattice/graph.pxd describes."""

    starts: Indexes
    neighbors: Indexes
    via: Indexes


class LatticeRecipe(NamedTuple):
    """How to make a lattice again: the name of a function in `fastmaze.lattices`, its arguments, and any mask."""

    name: str
    arguments: dict[str, Any]
    kept: bytes | None = None  # A bit for each cell of the unmasked plan, the lowest first. 1 is one that remains.
    mask_flags: dict[str, str | bool] | None = None  # The options of the command that give that mask, if known.


@dataclass(eq=False)
class Network:
    """Cells are known by their index in `mesh`."""

    plan: Mesh  # One level, which is what a mask cuts.
    mesh: Mesh  # All the levels, each a copy of the plan in a panel of its own.
    pairs: Indexes  # Sorted rows, with the smaller cell first.
    panels: Points = field(default_factory=lambda: np.zeros((1, 2)))  # The top left of each.
    title_size: float = 0  # Of the words over each panel, if it has any.
    # Only a weave has these. A row is the crossing's cell, the two ends of its bridge, and the two of its tunnel.
    crossings: Indexes | None = None
    links: Links = field(init=False)
    pieces: Indexes = field(init=False)  # Each cell's connected component, numbered in the order of their first cells.

    def __post_init__(self) -> None:
        self.links, self.pieces = (
            Links(*graph.adjacency(self.pairs, len(self))),
            graph.components(self.pairs, len(self)),
        )

    def __len__(self) -> int:
        return len(self.mesh)

    @cached_property
    def row_ends(self) -> Indexes:
        """The index at which each row ends. A row is the cells whose coordinates differ only in the last."""
        cells = self.mesh.cells
        is_last = (cells[1:, 0] != cells[:-1, 0]) | (cells[1:, -2] != cells[:-1, -2])
        return np.flatnonzero(np.append(is_last, True)).astype(np.int32) + np.int32(1)

    def always_open(self) -> Flags:
        """Return which pairs are passages in every maze: the three of each crossing."""
        fixed = np.zeros(len(self.pairs), bool)
        if self.crossings is not None:
            ends = np.sort(self.crossings[:, [0, 1, 0, 2, 3, 4]].reshape(-1, 2))
            fixed[keys_of(self.pairs).searchsorted(keys_of(ends))] = True
        return fixed

    def cell(self, index: int) -> LatticeCell:
        return tuple(self.mesh.cells[index].tolist())

    def index(self, name: str, value: Any) -> int:
        """Return the index of a user's cell, or raise an error that calls it `name`."""
        coordinates = self.mesh.cells.shape[1]
        try:
            cell = tuple(arguments.integer(name, part) for part in value)
        except TypeError:
            cell = ()
        if len(cell) != coordinates:
            form = (
                "(level, row, column)"
                if coordinates == 3
                else "(ring, index)"
                if self.mesh.is_round
                else "(row, column)"
            )
            raise TypeError(f"{name} must be a {form} of integers, not {value!r}")
        index = bisect_left(range(len(self)), cell, key=self.cell)
        if index == len(self) or self.cell(index) != cell:
            raise ValueError(f"{name} {cell} is not a cell of the lattice")
        return index

    def indexes(self, start: Any, goal: Any) -> tuple[int | None, int | None]:
        """Return the indexes of a start and a goal, either of which may be None."""
        return None if start is None else self.index("start", start), None if goal is None else self.index("goal", goal)


# Makes the network of a plan. It runs again after a mask, so that crossings and stairs lie inside the mask.
Assemble: TypeAlias = Callable[[Mesh], Network]


def flat(plan: Mesh) -> Network:
    """Return the network in which the pairs are the cells that share a side."""
    return Network(plan, plan, plan.pairs())


def keys_of(pairs: Indexes) -> NDArray[np.int64]:
    """Return one number for each pair, which sorts as the pair does."""
    return pairs[:, 0].astype(np.int64) << 32 | pairs[:, 1]


def sorted_pairs(*parts: Indexes) -> Indexes:
    """Return the rows of these arrays of pairs, sorted."""
    pairs = np.concatenate(parts, dtype=np.int32)
    return pairs.take(keys_of(pairs).argsort(kind="stable"), axis=0)


def first_of_each(labels: Indexes) -> Indexes:
    """Return the first index of each label. They must first appear in the order 0, 1, 2 and so on."""
    return np.maximum.accumulate(labels).searchsorted(np.arange(labels.max() + 1, dtype=np.int32)).astype(np.int32)


def bits_of(flags: Flags) -> bytes:
    return np.packbits(flags, bitorder="little").tobytes()


def flags_in(bits: bytes, count: int | None = None) -> Flags:
    return np.unpackbits(np.frombuffer(bits, np.uint8), count=count, bitorder="little").view(bool)
