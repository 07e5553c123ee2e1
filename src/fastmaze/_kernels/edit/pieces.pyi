from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

_Tick: TypeAlias = Callable[[int], None]

def label(
    walls: NDArray[np.uint64], cols: int, present: NDArray[np.uint64], labels: NDArray[np.uint32], tick: _Tick
) -> int: ...
def find_links(labels: NDArray[np.uint32], seed: int, out: NDArray[np.uint32] | None, tick: _Tick) -> int: ...
