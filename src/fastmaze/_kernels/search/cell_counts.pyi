from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

def count(stack: NDArray[np.uint64], cols: int, out: NDArray[np.int64], tick: Callable[[int], None]) -> None: ...
