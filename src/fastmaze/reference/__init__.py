"""The algorithms exactly as they are defined, in plain Python. The kernels must match these bit for bit.

This is for reading, watching and testing, not for speed: the hunt rescans the grid every time. Each algorithm is a
generator of the steps that it takes, and its maze is those steps replayed. docs/seeds.md specifies the coins.
"""

from fastmaze.reference._aldous_broder import aldous_broder, aldous_broder_steps
from fastmaze.reference._backtracker import backtracker, backtracker_steps
from fastmaze.reference._binary_tree import binary_tree, binary_tree_steps
from fastmaze.reference._coins import JOIN, arrow, coins, direction_order, random_word, run_exit, wall_weight
from fastmaze.reference._eller import eller, eller_steps
from fastmaze.reference._growing_tree import growing_tree, growing_tree_steps
from fastmaze.reference._hunt_and_kill import hunt_and_kill, hunt_and_kill_steps
from fastmaze.reference._kruskal import kruskal, kruskal_steps
from fastmaze.reference._lattice import carve
from fastmaze.reference._prim import prim, prim_steps
from fastmaze.reference._recursive_division import recursive_division, recursive_division_steps
from fastmaze.reference._replay import BYTES_A_CELL
from fastmaze.reference._sidewinder import sidewinder, sidewinder_steps
from fastmaze.reference._wilson import wilson, wilson_steps
from fastmaze.reference._world import world_window

__all__ = [
    "BYTES_A_CELL",
    "JOIN",
    "aldous_broder",
    "aldous_broder_steps",
    "arrow",
    "backtracker",
    "backtracker_steps",
    "binary_tree",
    "binary_tree_steps",
    "carve",
    "coins",
    "direction_order",
    "eller",
    "eller_steps",
    "growing_tree",
    "growing_tree_steps",
    "hunt_and_kill",
    "hunt_and_kill_steps",
    "kruskal",
    "kruskal_steps",
    "prim",
    "prim_steps",
    "random_word",
    "recursive_division",
    "recursive_division_steps",
    "run_exit",
    "sidewinder",
    "sidewinder_steps",
    "wall_weight",
    "wilson",
    "wilson_steps",
    "world_window",
]
