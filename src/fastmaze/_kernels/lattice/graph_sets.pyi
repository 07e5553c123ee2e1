from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

_Indexes: TypeAlias = NDArray[np.int32]

def join_lightest(pairs: _Indexes, cell_count: int, weights: NDArray[np.uint64], opened: NDArray[np.bool_]) -> None: ...
def eller(
    pairs: _Indexes, row_ends: _Indexes, seed: int, join_threshold: int, down_threshold: int, opened: NDArray[np.bool_]
) -> None: ...
def place_crossings(candidates: _Indexes, cell_count: int) -> NDArray[np.bool_]: ...
