import numpy as np
from numpy.typing import NDArray

def make_bands(walls: NDArray[np.uint64], seeds: NDArray[np.uint64], start: int, rows: int, cols: int) -> None: ...
