from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

_Cell: TypeAlias = tuple[int, int]
_Tick: TypeAlias = Callable[[int], None]

BORDER: int

def working_bytes(posts: int, candidates: int, loops: int) -> int: ...
def describe(
    walls: NDArray[np.uint64], cols: int, distances: NDArray[np.int64], states: NDArray[np.uint16], tick: _Tick
) -> int: ...
def first_end(states: NDArray[np.uint16], root: _Cell, candidates: int, loops: int, tick: _Tick) -> _Cell | None: ...
