from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

def make_rows(
    walls: NDArray[np.uint64],
    start: int,
    stop: int,
    rows: int,
    cols: int,
    seed: int,
    join: int,
    down: int,
    above: bytes | None,
    tick: Callable[[int], None],
) -> tuple[bytes, bytes]: ...
def make_mazes(walls: NDArray[np.uint64], seeds: NDArray[np.uint64], cols: int, join: int, down: int) -> None: ...
