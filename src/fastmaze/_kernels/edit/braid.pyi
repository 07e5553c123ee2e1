from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

def open_dead_ends(
    stack: NDArray[np.uint64],
    cols: int,
    dead_ends: NDArray[np.int64],
    wanted: NDArray[np.int64],
    seeds: NDArray[np.uint64],
    tick: Callable[[int], None],
) -> None: ...
