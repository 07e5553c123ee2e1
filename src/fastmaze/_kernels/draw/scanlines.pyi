import numpy as np
from numpy.typing import NDArray

def pack(
    parts: NDArray[np.uint8], sources: NDArray[np.int64], widths: NDArray[np.int64], depth: int, out: NDArray[np.uint8]
) -> None: ...
