from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

_Cell: TypeAlias = tuple[int, int]
_Tick: TypeAlias = Callable[[int], None]

def tour(walls: NDArray[np.uint64], cols: int, root: _Cell, arrival: int, tick: _Tick) -> tuple[_Cell, int]: ...
def prune(
    walls: NDArray[np.uint64], cols: int, root: _Cell, rounds: int, pruned: NDArray[np.uint64], tick: _Tick
) -> None: ...
