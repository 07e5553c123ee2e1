from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

def survey(
    walls: NDArray[np.uint64], cols: int, cold: bool, closing: bool, tick: Callable[[int], None]
) -> tuple[bytes, bytes, int, int, int, bytes, bytes, bytes]: ...
