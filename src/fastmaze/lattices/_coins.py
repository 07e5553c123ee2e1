"""The random choices that are made for each cell of a lattice. docs/seeds.md is the specification."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._kernels import coins
from fastmaze.lattices._mesh import Flags


def words(seed: int, purpose: coins.Purpose, count: int, first: int = 0) -> NDArray[np.uint64]:
    """Return `count` random words of this seed and purpose, from index `first` on."""
    drawn = np.empty(count, np.uint64)
    coins.fill_draws(drawn, seed, purpose, first)
    return drawn


def heads(drawn: NDArray[np.uint64], probability: float) -> Flags:
    """Toss a coin with each word."""
    return drawn >> np.uint64(48) < round(probability * 2**16)
