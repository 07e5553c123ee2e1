from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

def working_bytes(rows: int, cols: int) -> int: ...
def make_mazes(
    walls: NDArray[np.uint64], seeds: NDArray[np.uint64], cols: int, tick: Callable[[int], None]
) -> None: ...
