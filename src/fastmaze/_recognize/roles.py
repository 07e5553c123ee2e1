"""Decides which of a file's symbols are the wall and the floor, and so turns symbols into a `TileMap`."""

from collections import Counter

import numpy as np

from fastmaze._recognize.marks import BLANKS, FLOORS, GOALS, STARTS, find_marks, unknown_symbol, with_marks
from fastmaze._recognize.painted import painted_tile_map
from fastmaze._recognize.symbols import Symbols, normalized
from fastmaze._recognize.tile_map import TileMap, wall_option

SOLIDS = {*"#█"}


def _guess_walls(symbols: Symbols, counts: Counter[str]) -> set[str]:
    """Return the symbols most likely to be walls: 1 beside 0, else # and █, else what most of the border is."""
    codes, usual = symbols.codes, [name for name, _ in counts.most_common(2)]
    if counts["1"] and all(name in ("0", "1", *STARTS, *GOALS) or counts[name] == 1 for name in usual):
        return {"1"}
    border = np.concatenate([codes[0], codes[-1], codes[:, 0], codes[:, -1]])
    in_border = {name: int(np.count_nonzero(border == symbols.names.index(name))) for name in counts}
    unlikely = {"", " "} if " " in usual else BLANKS if "." in usual else BLANKS | {*"-_"}
    wall = max(counts, key=lambda name: (name not in unlikely, name in usual or counts[name] > 2, in_border[name]))
    is_closed = wall not in BLANKS and in_border[wall] >= 0.9 * len(border)
    return SOLIDS if counts.keys() & SOLIDS and (wall in SOLIDS or not is_closed or SOLIDS & {*usual}) else {wall}


def _guess_floor(others: Counter[str]) -> str | None:
    """Return the commonest symbol that is not more likely a mark, or a second kind of wall beside a blank floor."""
    if others["0"] and others["2"] == others["3"] == 1:
        return "0"  # A painted path may cover most of it.
    has_blanks = any(others[name] > 2 for name in BLANKS)
    for name in sorted(others, key=lambda name: (-others[name], name != " ", name not in FLOORS)):
        is_letter = name in STARTS | GOALS
        is_common = name in ("0", "1") or others[name] > 1 + is_letter
        if name in FLOORS or (is_common and not has_blanks and not (is_letter and others.keys() & FLOORS)):
            return name
    return None


def tile_map_of(symbols: Symbols, wall: str | None) -> TileMap:
    """Return the walls and the marks that the symbols show. `wall` is the wall's symbol, if the user gave it."""
    counts = symbols.counts()
    if normalized(wall or "1") == "1" and (painted := painted_tile_map(symbols, counts)):
        return painted
    walls = _guess_walls(symbols, counts) if wall is None else {normalized(wall)}
    if wall is not None and not walls & counts.keys() and len(counts) > 1:
        commonest = " and ".join(repr(name[:20]) for name, _ in counts.most_common(2))
        raise ValueError(f"{wall_option(wall)} names no tile in the file; the commonest are {commonest}")
    others = Counter({name: count for name, count in counts.items() if name not in walls})
    if walls == {"%"} and others["P"] == 1 and others["."] and (others[" "] or others["G"] > 1):
        del others["G"], others["o"]  # In a Pac-Man layout, these are ghosts and capsules on the floor.
    floor = _guess_floor(others)
    others.pop(floor or "", None)
    if "" in others:
        raise unknown_symbol({""}, symbols.places, symbols.locate)
    starts, goals = find_marks(others, symbols.places, symbols.locate)
    tile_map = with_marks(TileMap(symbols.among(walls).view(np.uint8), symbols.locate), starts, goals)
    if wall is not None or walls == SOLIDS or floor is None or floor in BLANKS:
        return tile_map
    # Two arbitrary symbols may be either way round. If there is also a drawn path, only a border settles it.
    if others.total() == len(starts) + len(goals):
        return tile_map._replace(either=(min(walls), floor))
    if tile_map.gaps() > 2:
        raise ValueError(f"its border does not tell which tile is the wall; give it, as in {wall_option(min(walls))}")
    return tile_map
