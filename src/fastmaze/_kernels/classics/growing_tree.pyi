from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

MOST_BOARD_BYTES: int

def board_bytes(rows: int, cols: int) -> int: ...
def working_bytes(rows: int, cols: int) -> int: ...
def make_mazes(
    walls: NDArray[np.uint64], seeds: NDArray[np.uint64], cols: int, newest: int, tick: Callable[[int], None]
) -> None: ...
