from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

_Cell: TypeAlias = tuple[int, int]

def join_ends(
    walls: NDArray[np.uint64], cols: int, cells: list[_Cell], tick: Callable[[int], None]
) -> list[tuple[_Cell, _Cell, bytes]] | None: ...
