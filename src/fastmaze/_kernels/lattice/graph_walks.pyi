from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

_Indexes: TypeAlias = NDArray[np.int32]
_Opened: TypeAlias = NDArray[np.bool_]

def hunt_and_kill(
    starts: _Indexes,
    neighbors: _Indexes,
    via: _Indexes,
    roots: _Indexes,
    seed: int,
    hunt_threshold: int,
    max_walk: int,
    opened: _Opened,
) -> None: ...
def backtracker(
    starts: _Indexes, neighbors: _Indexes, via: _Indexes, roots: _Indexes, seed: int, opened: _Opened
) -> None: ...
def wilson(
    starts: _Indexes,
    neighbors: _Indexes,
    via: _Indexes,
    roots: _Indexes,
    seed: int,
    opened: _Opened,
    tick: Callable[[int], None],
) -> None: ...
def braid(
    starts: _Indexes,
    neighbors: _Indexes,
    via: _Indexes,
    passages: _Indexes,
    dead_ends: int,
    wanted: int,
    seed: int,
    opened: _Opened,
) -> None: ...
