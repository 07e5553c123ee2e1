import numpy as np
from numpy.typing import NDArray

from fastmaze._util.progress import Tick

def shortest(tiles: NDArray[np.uint8], width: int, start: int, goal: int, tick: Tick) -> float | None: ...
