"""Decides which end a 2 is when it is the only mark.

`to_tiles` paints the start as 2, but many other programs write the goal as 2 and always start at the top left.
"""

import numpy as np

from fastmaze._recognize.symbols import Symbols
from fastmaze._recognize.tile_map import Remark, TileMap


def with_lone_two_settled(tile_map: TileMap, symbols: Symbols, remark: Remark) -> TileMap:
    """Return the map with a lone 2 as the goal if it is in the bottom-right cell or the border is open.

    Any other lone 2 stays the start. The user is told either way.
    """
    start, (height, width) = tile_map.start, tile_map.tiles.shape
    if not start or np.size(tile_map.goals) or symbols.names[symbols.codes[start]] != "2":
        return tile_map
    if tile_map.tiling and tile_map.tiling.pitch > 2:  # Only `to_tiles` paints wide tiles.
        return tile_map
    is_goal = max(start) > 1 and (start == (height - 2, width - 2) or tile_map.gaps() > 0)
    taken, other = ("goal", "S if it is the start") if is_goal else ("start", "3 if it is the goal")
    remark(f"took the only mark, the 2 at {tile_map.locate(*start)}, as the {taken}; write {other}")
    return tile_map._replace(start=None, goals=[start]) if is_goal else tile_map
