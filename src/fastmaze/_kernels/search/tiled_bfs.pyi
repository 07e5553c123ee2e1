from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

_Cell: TypeAlias = tuple[int, int]
_Tick: TypeAlias = Callable[[int], None]

def board_bytes(rows: int, cols: int) -> int: ...
def search(
    walls: NDArray[np.uint64],
    cols: int,
    start: _Cell,
    goal: _Cell | None,
    board: NDArray[np.uint8],
    distances: NDArray[np.uint32] | None,
    tick: _Tick,
) -> tuple[_Cell, int]: ...
def lay_out(board: NDArray[np.uint8], distances: NDArray[np.uint32], table: NDArray[np.int64], tick: _Tick) -> None: ...
