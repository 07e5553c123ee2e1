"""The algorithms exactly as they are defined, in plain Python. The kernels must match these bit for bit.

This is for reading and testing, not for speed: the hunt rescans the grid every time. docs/seeds.md specifies the coins.
Each algorithm's file also defines its options, with their defaults.
"""

from fastmaze.reference._coins import JOIN, coins, direction_order, random_word
from fastmaze.reference._eller import EllerOptions, eller
from fastmaze.reference._hunt_and_kill import SCANS, HuntAndKillOptions, hunt_and_kill

__all__ = [
    "JOIN",
    "SCANS",
    "EllerOptions",
    "HuntAndKillOptions",
    "coins",
    "direction_order",
    "eller",
    "hunt_and_kill",
    "random_word",
]
