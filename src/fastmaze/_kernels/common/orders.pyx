"""Fills the table of orders.pxd."""

from itertools import permutations

for _order, _directions in enumerate(permutations(range(4))):
    for _sides in range(16):
        FIRST[_order][_sides] = ([_d for _d in _directions if _sides >> _d & 1] or [NO_DIRECTION])[0]
