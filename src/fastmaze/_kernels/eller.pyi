import numpy as np
from numpy.typing import NDArray

def make_rows(
    walls: NDArray[np.uint64],
    first_row: int,
    closing: bool,
    cols: int,
    seed: int,
    join: int,
    down: int,
    mates: NDArray[np.int32],
    doubts: NDArray[np.int64] | None,
) -> int: ...
def make_mazes(
    walls: NDArray[np.uint64], seeds: NDArray[np.uint64], join: int, down: int, mates: NDArray[np.int32]
) -> None: ...
def settle(
    above: NDArray[np.int32], mates: NDArray[np.int32], doubts: NDArray[np.int64], walls: NDArray[np.uint64] | None
) -> None: ...
