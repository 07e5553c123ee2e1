from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

_Tick: TypeAlias = Callable[[int], None]

def count_by_row(planes: NDArray[np.uint64], cols: int, counts: NDArray[np.int64]) -> None: ...
def fill_outside(present: NDArray[np.uint64], cols: int, outside: NDArray[np.uint64], tick: _Tick) -> None: ...
