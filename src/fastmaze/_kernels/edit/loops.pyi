import numpy as np
from numpy.typing import NDArray

def open_walls(
    source: NDArray[np.uint64],
    out: NDArray[np.uint64],
    top: int,
    bottom: int,
    cols: int,
    seeds: NDArray[np.uint64],
    threshold: int,
) -> None: ...
def open_sides(sides: NDArray[np.uint8], top: int, left: int, seed: int, threshold: int) -> None: ...
