from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

LINK_FIELDS: int
BYTES_A_PIECE: int
MOST_LINKS: int

def join(
    walls: NDArray[np.uint64], links: NDArray[np.uint32], piece_count: int, tick: Callable[[int], None]
) -> None: ...
