from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

class Purpose(IntEnum):
    JOIN = 0
    DOWN = 1
    START = 2
    ORDER = 3
    EARLY_HUNT = 4
    ENDPOINTS = 5
    BRAID = 6
    MEMBER = 7
    BACKTRACKER_START = 8
    BACKTRACKER_ORDER = 9
    WEIGHT = 10
    ARROW = 11
    ROOM = 12
    PICK = 13
    NEWEST = 14
    WANDER = 15
    RUN = 16
    RUN_EXIT = 17
    DIVIDE = 18
    CROSSING = 19
    STAIR = 20
    LOOP = 21
    DOOR = 22
    SECTION = 23
    MEMBER_EDIT = 24

def fill_draws(out: NDArray[np.uint64], seed: int, purpose: Purpose, first: int) -> None: ...
def first_draws(out: NDArray[np.uint64], seeds: NDArray[np.uint64], purpose: Purpose) -> None: ...
