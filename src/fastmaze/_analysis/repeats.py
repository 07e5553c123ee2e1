"""Finds the mazes of a stack that repeat an earlier one, or one of another stack."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.checksums import checksum_of_each
from fastmaze._core.walls import Walls
from fastmaze._util.memory import require_memory


def _as_items(stack: Walls, chosen: NDArray[np.intp]) -> NDArray[Any]:
    """Return the chosen mazes, of which there must be some, as single items that numpy can sort."""
    require_memory(4 * len(chosen) * stack[0].nbytes, "comparing the mazes")
    return stack[chosen].reshape(len(chosen), -1).view(np.dtype((np.void, stack[0].nbytes))).ravel()


def first_of_their_kind(stack: Walls) -> NDArray[np.bool_]:
    """Return, for each maze, whether no earlier one has the same walls.

    Only mazes that share a checksum are compared in full.
    """
    _, kinds, counts = np.unique(checksum_of_each(stack), return_inverse=True, return_counts=True)
    first: NDArray[np.bool_] = counts[kinds] == 1
    if len(suspects := np.flatnonzero(~first)):
        first[suspects[np.unique(_as_items(stack, suspects), return_index=True)[1]]] = True
    return first


def are_among(stack: Walls, others: Walls) -> NDArray[np.bool_]:
    """Return, for each maze, whether one of the others has the same walls."""
    ours, theirs = checksum_of_each(stack), checksum_of_each(others)
    found = np.isin(ours, theirs)
    if len(suspects := np.flatnonzero(found)):
        found[suspects] = np.isin(_as_items(stack, suspects), _as_items(others, np.flatnonzero(np.isin(theirs, ours))))
    return found
