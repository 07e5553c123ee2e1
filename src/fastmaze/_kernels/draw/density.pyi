import numpy as np
from numpy.typing import NDArray

def add_walls(
    walls: NDArray[np.uint64], top: int, left: int, right: int, side: int, counts: NDArray[np.int64]
) -> None: ...
