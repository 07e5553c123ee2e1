"""Random words and coins, for the choices that are made outside the kernels. docs/seeds.md is the specification."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._kernels.common import coins

CERTAIN = 1 << 16


def threshold(probability: float) -> int:
    """Return a probability in units of 2^-16, as the kernels take it. Ties round to even."""
    return round(probability * CERTAIN)


def words(seed: int, purpose: coins.Purpose, count: int, first: int = 0) -> NDArray[np.uint64]:
    """Return `count` random words of this seed and purpose, from index `first` on."""
    drawn = np.empty(count, np.uint64)
    coins.fill_draws(drawn, seed, purpose, first)
    return drawn


def heads(drawn: NDArray[np.uint64], probability: float) -> NDArray[np.bool_]:
    """Toss a coin with each word."""
    return drawn >> np.uint64(48) < threshold(probability)
