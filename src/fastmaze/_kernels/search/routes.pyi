from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

_Steps: TypeAlias = bytes | bytearray
_Numbers: TypeAlias = NDArray[np.int64]
_Tick: TypeAlias = Callable[[int], None]

def lay_out(steps: _Steps, lengths: _Numbers, ends: _Numbers, out: _Numbers, tick: _Tick) -> None: ...
def measure(
    steps: _Steps, lengths: _Numbers, ends: _Numbers, stack: NDArray[np.uint64], cols: int, out: _Numbers, tick: _Tick
) -> None: ...
def paint(
    steps: _Steps,
    lengths: _Numbers,
    ends: _Numbers,
    tiles: NDArray[np.uint8],
    top: int,
    left: int,
    value: int,
    tick: _Tick,
) -> None: ...
