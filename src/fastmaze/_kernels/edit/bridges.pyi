from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

def bridge(
    mask: NDArray[np.uint8],
    labels: NDArray[np.uint32],
    parents: NDArray[np.uint32],
    queue: NDArray[np.uint32],
    tick: Callable[[int], None],
) -> None: ...
