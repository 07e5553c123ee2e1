from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

def count(
    walls: NDArray[np.uint64], cols: int, scratch: NDArray[np.uint32], tick: Callable[[int], None]
) -> tuple[int, int, int]: ...
