from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

def open_dead_ends(
    walls: NDArray[np.uint64], cols: int, dead_ends: int, wanted: int, seed: int, tick: Callable[[int], None]
) -> None: ...
