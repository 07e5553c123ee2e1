"""Tells which of a file's characters or numbers are the wall, the floor and the ends."""

import re
from collections import Counter
from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.mask import Mask
from fastmaze._core.walls import first_true
from fastmaze._recognize.tile_map import Locate, TileMap, as_pairs, wall_option
from fastmaze._render.picture import Tiles
from fastmaze._util.arguments import Cell
from fastmaze._util.progress import chunks

MOST_SYMBOLS = 100
MOST_NUMBERS = 16  # Each takes a pass over an array.
SOLIDS, BLANKS = {*"#█"}, {"", *" .\xa0"}
FLOORS = BLANKS | {*"*•+"}  # A drawn path is floor too.
STARTS, GOALS = {*"Ss"}, {*"GgEe"}
# These are ends only where nothing else is.
LIKELY_STARTS, LIKELY_GOALS = {*"AaPpRrIi@^🟩🟢"}, {*"BbFfXxTtZzDd$🏁"}
WORDS = {"true": "1", "false": "0", "start": "S", "goal": "G", "finish": "G", "end": "E", "exit": "E"}
Pairs = NDArray[np.int32]


def spelling(field: str) -> str:
    """Spreadsheets and numpy.savetxt have several spellings for a number."""
    field = field.strip() or field[:1]
    if re.fullmatch(r"-?[0-9]{1,9}\.?[0-9]*([eE][+-]?[0-9]+)?", field):
        return f"{float(field) + 0:.15g}"
    return WORDS.get(field.lower(), field)


class Alphabet(dict[str, int]):
    """Numbers the symbols as they are met. Its keys are fields, as the file spells them."""

    def __init__(self) -> None:
        self.names: list[str] = []

    def code(self, name: str) -> int:
        if name not in self.names:
            if len(self.names) == MOST_SYMBOLS:
                raise ValueError(f"it has no maze: its tiles are of more than {MOST_SYMBOLS} kinds")
            self.names.append(name)
        return self.names.index(name)

    def __missing__(self, field: str) -> int:
        return self.setdefault(field, self.code(spelling(field.strip())))


class Symbols(NamedTuple):
    codes: Tiles  # Indexes into the names.
    names: list[str]
    locate: Locate

    def counts(self, but: Collection[str] = ()) -> Counter[str]:
        named = ((code, name) for code, name in enumerate(self.names) if name not in but)
        return +Counter({name: int(np.count_nonzero(self.codes == code)) for code, name in named})

    def among(self, names: Collection[str]) -> NDArray[np.bool_]:
        tile_map = np.zeros(self.codes.shape, bool)
        for code, name in enumerate(self.names):
            if name in names:
                tile_map |= self.codes == code
        return tile_map

    def places(self, names: Collection[str]) -> Pairs:
        """In reading order."""
        if not any(name in names for name in self.names):
            return as_pairs(())
        flat, width = self.among(names).reshape(-1), self.codes.shape[1]
        parts = (first + np.flatnonzero(flat[first:last]) for first, last in chunks(0, len(flat), 1))
        return np.concatenate([as_pairs(np.column_stack(np.divmod(part, width))) for part in parts])

    def refuse(self, names: Collection[str]) -> ValueError:
        y, x = first_true(self.among(names)) or (0, 0)
        name = self.names[self.codes[y, x]][:20]
        return ValueError(f"{self.locate(y, x)}: {name!r} is neither the wall, the floor nor one of two ends")


def _is_path(symbols: Symbols, odd: Counter[str]) -> bool:
    """Whether they are one unbroken trail of one symbol from end to end, with no branch."""
    if len(odd) > 1 or odd.total() < 3:
        return False
    trail = symbols.among({*odd, *STARTS, *GOALS})
    around = np.pad(trail, 1).view(np.uint8)
    beside = around[:-2, 1:-1] + around[2:, 1:-1] + around[1:-1, :-2] + around[1:-1, 2:]
    return bool((beside[symbols.among(odd)] == 2).all()) and Mask.packed(trail).labels()[1] == 2  # With label 0.


def ends_in(symbols: Symbols, others: Counter[str]) -> tuple[Pairs, Pairs]:
    """The starts and the goals among the `others`, which are neither the wall nor the usual floor."""
    starts, goals = symbols.places(STARTS & others.keys()), symbols.places(GOALS & others.keys())
    odd = Counter({name: count for name, count in others.items() if name not in STARTS | GOALS | {"", " ", "\xa0"}})
    lacking = (len(starts) == 0) + (len(goals) == 0)
    if odd.total() != lacking:
        path = {"4"} if odd["2"] == odd["3"] == 1 else set()  # As `to_tiles` paints it.
        odd = Counter({name: count for name, count in odd.items() if name not in FLOORS | path})
    if not odd or (not lacking and _is_path(symbols, odd)):
        return starts, goals
    if odd.total() != lacking and not (odd.total() == 1 and lacking == 2 and odd.keys() <= LIKELY_STARTS):
        raise symbols.refuse(odd)

    def lateness(place: Pairs) -> int:
        name = symbols.names[symbols.codes[tuple(place)]]
        return int(name) - 2 if name in ("1", "2", "3") else (name in LIKELY_GOALS) - (name in LIKELY_STARTS)

    spare = as_pairs(sorted(symbols.places(odd), key=lateness))
    if len(starts):
        return starts, spare
    is_entrance = len(goals) == 1 == others["E"] + others["e"] and lateness(spare[0]) > 0  # As with E and X.
    return (goals, spare) if is_entrance else (spare[:1], goals if len(goals) else spare[1:])


def only_start(starts: Pairs, tile_map: TileMap) -> Cell | None:
    """It may be marked twice: in its cell, and in the opening beside it."""
    cells = np.minimum(starts // 2, np.array(tile_map.tiles.shape, np.int32) // 2 - 1)
    if where := first_true((cells != cells[:1]).any(axis=1)):
        raise ValueError(f"{tile_map.locate(*starts[where].tolist())}: there is a second start")
    return (starts.item(0, 0), starts.item(0, 1)) if len(starts) else None


def _walls(symbols: Symbols, counts: Counter[str]) -> set[str]:
    """A first guess, from the border."""
    codes, usual = symbols.codes, [name for name, _ in counts.most_common(2)]
    if counts.keys() & {"1"} and set(usual) <= {"0", "1", *STARTS, *GOALS}:
        return {"1"}
    border = np.concatenate([codes[0], codes[-1], codes[:, 0], codes[:, -1]])
    in_border = {name: int(np.count_nonzero(border == symbols.names.index(name))) for name in counts}
    unlikely = {"", " "} if " " in usual else BLANKS if "." in usual else BLANKS | {*"-_"}
    wall = max(counts, key=lambda name: (name not in unlikely, name in usual or counts[name] > 2, in_border[name]))
    is_closed = wall not in BLANKS and in_border[wall] >= 0.9 * len(border)
    return SOLIDS if counts.keys() & SOLIDS and (wall in SOLIDS or not is_closed or SOLIDS & {*usual}) else {wall}


def _floor(others: Counter[str]) -> str | None:
    """The commonest, unless it is more likely an end, or a second kind of wall beside a blank floor."""
    if others["0"] and others["2"] == others["3"] == 1:
        return "0"  # A painted path may cover most of it.
    has_blanks = any(others[name] > 2 for name in BLANKS)
    for name in sorted(others, key=lambda name: (-others[name], name != " ", name not in FLOORS)):
        is_letter = name in STARTS | GOALS
        is_plenty = name in ("0", "1") or others[name] > 1 + is_letter
        if name in FLOORS or (is_plenty and not has_blanks and not (is_letter and others.keys() & FLOORS)):
            return name
    return None


def tile_map_of(symbols: Symbols, wall: str | None) -> TileMap:
    counts = symbols.counts()
    walls = _walls(symbols, counts) if wall is None else {spelling(wall)}
    if wall is not None and not walls & counts.keys() and len(counts) > 1:
        commonest = " and ".join(repr(name[:20]) for name, _ in counts.most_common(2))
        raise ValueError(f"{wall_option(wall)} names no tile of it; the commonest are {commonest}")
    others = Counter({name: count for name, count in counts.items() if name not in walls})
    if walls == {"%"} and others["P"] == 1 and others["."] and (others[" "] or others["G"] > 1):
        del others["G"], others["o"]  # In a Pac-Man layout, these are ghosts and capsules on the floor.
    floor = _floor(others)
    others.pop(floor or "", None)
    # Two arbitrary symbols may be either way round, and then a third cannot be told for a path.
    is_open = wall is None and walls != SOLIDS and floor is not None and floor not in BLANKS
    if "" in others:
        raise symbols.refuse({""})
    starts, goals = ends_in(symbols, others)
    tile_map = TileMap(symbols.among(walls).view(np.uint8), symbols.locate, goals=goals)
    tile_map = tile_map._replace(start=only_start(starts, tile_map))
    if is_open and floor and others.total() == len(starts) + len(goals):
        return tile_map._replace(either=(min(walls), floor))
    if is_open and tile_map.gaps() > 2:
        raise ValueError(f"its border does not tell which tile is the wall; give it, as in {wall_option(min(walls))}")
    return tile_map


def numbers_in(array: NDArray[Any]) -> Symbols:
    """The symbols of a 2-D array that is not empty."""
    alphabet, codes, left = Alphabet(), np.zeros(array.shape, np.uint8), np.ones(array.shape, bool)
    while where := first_true(left):
        value = array[where]
        if not np.isfinite(value) or len(alphabet) == MOST_NUMBERS:
            raise ValueError(f"tile {where} is {value}, but there must be just a wall, a floor and two ends")
        same = array == value
        codes += same.view(np.uint8) * np.uint8(alphabet[str(value.item())])
        left ^= same
    return Symbols(codes, alphabet.names, lambda y, x: f"tile ({y}, {x})")
