from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

_Cell: TypeAlias = tuple[int, int]
_Tick: TypeAlias = Callable[[int], None]

def search(
    walls: NDArray[np.uint64],
    cols: int,
    start_cell: _Cell,
    goal_cell: _Cell,
    fences: int,
    marks: NDArray[np.uint8],
    distances: NDArray[np.int64] | None,
    tick: _Tick,
) -> tuple[_Cell, int]: ...
def retrace(
    walls: NDArray[np.uint64],
    cols: int,
    end: _Cell,
    distance: int,
    marks: NDArray[np.uint8],
    is_board: bool,
    tick: _Tick,
) -> bytearray | None: ...
