"""Finds the mazes of a stack that repeat an earlier one."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.checksums import checksum_of_each
from fastmaze._core.walls import Walls
from fastmaze._util.memory import require_memory


def first_of_their_kind(stack: Walls) -> NDArray[np.bool_]:
    """Return, for each maze, whether no earlier one has the same walls.

    Only mazes that share a checksum are compared in full.
    """
    _, kinds, counts = np.unique(checksum_of_each(stack), return_inverse=True, return_counts=True)
    first: NDArray[np.bool_] = counts[kinds] == 1
    if len(suspects := np.flatnonzero(~first)):
        require_memory(4 * len(suspects) * stack[0].nbytes, "comparing the mazes")
        whole = stack[suspects].reshape(len(suspects), -1).view(np.dtype((np.void, stack[0].nbytes)))
        first[suspects[np.unique(whole, return_index=True)[1]]] = True
    return first
