import numpy as np
from numpy.typing import NDArray

TILE_SIDE: int
TILE_BYTES: int

def make_tiles(
    walls: NDArray[np.uint64], seeds: NDArray[np.uint64], cols: int, first: int, stop: int, links: NDArray[np.uint32]
) -> None: ...
