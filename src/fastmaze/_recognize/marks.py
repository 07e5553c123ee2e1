"""Finds the marks, which are the start and the goals, among the symbols that are neither wall nor floor."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from typing import TypeAlias

import numpy as np

from fastmaze._core.mask import Mask
from fastmaze._core.walls import first_true
from fastmaze._recognize.tile_map import Locate, Pairs, TileMap, as_pairs

Places: TypeAlias = Callable[[Collection[str]], Pairs]  # Gives the tiles that have these symbols, in reading order.

SPACES = {"", " ", "\xa0"}
BLANKS = SPACES | {"."}
FLOORS = BLANKS | {*"*•+"}  # A drawn path is floor too.
STARTS, GOALS = {*"Ss"}, {*"GgEe"}
# These are marks only in place of a missing start or goal.
LIKELY_STARTS, LIKELY_GOALS = {*"AaPpRrIi@^🟩🟢"}, {*"BbFfXxTtZzDd$🏁"}
# These are marks even with no other. The other letters are not: a lone B has lost its A, and X may be a wall.
LONE_STARTS, LONE_GOALS = LIKELY_STARTS | {"2"}, {*"39$🏁"}
NEVER_MARKS = re.compile(r"(?i)-?(nan|inf(inity)?|n/?a|null|none)|#.+|.+ .+")  # Missing values, errors and notes.


def unknown_symbol(names: Collection[str], places: Places, locate: Locate) -> ValueError:
    """Return the error that names the first tile with one of these symbols."""
    (y, x), name = min((places({name})[0].tolist(), name) for name in names)
    return ValueError(
        f"{locate(y, x)}: {name[:20]!r} is neither the wall, the floor nor one of two ends; replace it with one of them"
    )


def _is_path(unknown: Counter[str], places: Places) -> bool:
    """Return whether the unknown tiles are one symbol that joins the start to the goal, with no gap or branch."""
    if len(unknown) > 1 or unknown.total() < 3:
        return False
    tiles = places({*unknown, *STARTS, *GOALS}) + 1
    trail = np.zeros(tiles.max(axis=0) + 2, np.uint8)
    trail[tuple(tiles.T)] = 1
    y, x = places(unknown).T + 1
    neighbors = trail[y - 1, x] + trail[y + 1, x] + trail[y, x - 1] + trail[y, x + 1]
    return bool((neighbors == 2).all()) and Mask.packed(trail).labels()[1] == 2  # The background has a label too.


def _rank(name: str) -> int:
    """Return -1 for a symbol that suggests a start, 1 for one that suggests a goal, and otherwise 0."""
    return int(name) - 2 if name in ("1", "2", "3") else (name in LIKELY_GOALS) - (name in LIKELY_STARTS)


def find_marks(others: Counter[str], places: Places, locate: Locate) -> tuple[Pairs, Pairs]:
    """Return the starts and the goals. `others` counts the symbols that are neither the wall nor the usual floor.

    Raises ValueError for a symbol that is neither a mark nor a drawn path.
    """
    starts, goals = places(STARTS & others.keys()), places(GOALS & others.keys())
    unknown = Counter({name: count for name, count in others.items() if name not in STARTS | GOALS | SPACES})
    missing = (len(starts) == 0) + (len(goals) == 0)
    if unknown.total() != missing:
        painted_path = {"4"} if unknown["2"] == unknown["3"] == 1 else set()
        unknown = Counter({name: count for name, count in unknown.items() if name not in FLOORS | painted_path})
    if not unknown or (not missing and _is_path(unknown, places)):
        return starts, goals
    if (unknown.total(), missing) == (1, 2) and unknown.keys() <= LONE_STARTS | LONE_GOALS:
        return places(unknown.keys() & LONE_STARTS), places(unknown.keys() & LONE_GOALS)
    if unknown.total() != missing or any(map(NEVER_MARKS.fullmatch, unknown)):
        raise unknown_symbol(unknown, places, locate)

    ranked = sorted((_rank(name), tile) for name in unknown for tile in places({name}).tolist())
    spare = as_pairs([tile for _, tile in ranked])
    if len(starts):
        return starts, spare
    is_entrance = len(goals) == 1 == others["E"] + others["e"] and ranked[0][0] > 0  # As with E and X.
    return (goals, spare) if is_entrance else (spare[:1], goals if len(goals) else spare[1:])


def with_marks(tile_map: TileMap, starts: Pairs, goals: Pairs) -> TileMap:
    """Return the map with these marks. The start may be marked twice: in its cell, and in the opening beside it."""
    cells = np.minimum(starts // 2, np.array(tile_map.tiles.shape, np.int32) // 2 - 1)
    if where := first_true((cells != cells[:1]).any(axis=1)):
        raise ValueError(f"{tile_map.locate(*starts[where].tolist())}: there is a second start; keep only one")
    return tile_map._replace(start=(starts.item(0, 0), starts.item(0, 1)) if len(starts) else None, goals=goals)
