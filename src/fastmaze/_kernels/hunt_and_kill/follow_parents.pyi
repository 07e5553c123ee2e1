import numpy as np
from numpy.typing import NDArray

def follow_parents(
    parents: NDArray[np.uint8], row: int, col: int, level: int, route: bytearray
) -> tuple[int, int, int]: ...
