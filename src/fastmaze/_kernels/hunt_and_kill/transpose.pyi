import numpy as np
from numpy.typing import NDArray

def transpose(source: NDArray[np.uint64], first_row: int, first_col: int, out: NDArray[np.uint64]) -> None: ...
