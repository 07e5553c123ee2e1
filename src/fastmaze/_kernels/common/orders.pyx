"""Fills the table of orders.pxd."""

from itertools import permutations

# No comprehension here: at a module's top level, each run of one loses a reference to None in Cython 3.3.
for _order, _directions in enumerate(permutations(range(4))):
    for _sides in range(16):
        FIRST[_order][_sides] = NO_DIRECTION
        for _direction in reversed(_directions):
            if _sides >> _direction & 1:
                FIRST[_order][_sides] = _direction
