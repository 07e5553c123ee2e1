"""Clears rooms that have a chosen number of doors. docs/seeds.md specifies the choices.

The rooms are first masked out, which reconnects the corridors round them. Rooms that overlap are one. A piece is a
room, or a connected part of the corridors.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._analysis.masking import masked
from fastmaze._analysis.rooms import with_rooms
from fastmaze._core.coins import words
from fastmaze._core.grid import Grid
from fastmaze._core.mask import Mask, require_maskable
from fastmaze._kernels.common.coins import Purpose
from fastmaze._util.progress import ignore

BYTES_A_CELL = 9


class Door(NamedTuple):
    """A wall of a room that could be opened. (y, x) is its tile."""

    y: int
    x: int
    beyond: int  # The piece on its other side.


def _squared_distance(one: Door, other: Door) -> int:
    return (one.y - other.y) ** 2 + (one.x - other.x) ** 2


def _are_apart(doors: Sequence[Door]) -> bool:
    """Return whether no two are side by side, or at one corner."""
    return all(_squared_distance(*pair) > 4 for pair in combinations(doors, 2))


def _clockwise(doors: list[Door]) -> list[Door]:
    """Sort doors round the middle of their bounding box, from the top. Only a division rounds, and alike everywhere."""
    ys, xs, _ = zip(*doors, strict=True)
    twice_y, twice_x = min(ys) + max(ys), min(xs) + max(xs)

    def turn(door: Door) -> float:
        down, right = 2 * door.y - twice_y, 2 * door.x - twice_x
        share: float = down / max(1, abs(down) + abs(right))
        return share if right >= 0 else 2 - share

    return sorted(sorted(doors), key=turn)


def _walls_of_rooms(labels: NDArray[np.uint32], is_room: NDArray[np.bool_]) -> dict[int, list[Door]]:
    """Return each room's walls to other pieces, clockwise. The rooms are in the order of their first such walls."""
    found = []
    for down, right in ((0, 1), (1, 0)):
        here, there = labels[: len(labels) - down, : labels.shape[1] - right], labels[down:, right:]
        rows, cols = np.nonzero((here != there) & (here > 0) & (there > 0))
        for own, other in ((here, there), (there, here)):
            table = np.column_stack([2 * rows + 1 + down, 2 * cols + 1 + right, other[rows, cols], own[rows, cols]])
            found += table[is_room[table[:, 3]]].tolist()
    walls: dict[int, list[Door]] = {}
    for y, x, beyond, room in sorted(found):
        walls.setdefault(room, []).append(Door(y, x, beyond))
    return {room: _clockwise(doors) for room, doors in walls.items()}


def _evenly_spread(walls: list[Door], count: int, word: int) -> list[Door] | None:
    """Return `count` of the walls at even steps round the room, and apart. `word` chooses the first offset to try."""
    offsets = len(walls) * count
    for offset in range(word % offsets, word % offsets + len(walls)) if count <= len(walls) else ():
        if _are_apart(doors := [walls[(offset + door * len(walls)) // count % len(walls)] for door in range(count)]):
            return doors
    return None


class _Pieces:
    """Which pieces the doors so far connect."""

    def __init__(self, count: int) -> None:
        self._parents = list(range(count))

    def root(self, piece: int) -> int:
        while (parent := self._parents[piece]) != piece:
            self._parents[piece] = piece = self._parents[parent]
        return piece

    def join(self, room: int, door: Door) -> bool:
        """Connect a room to the piece beyond a door, and return whether they were apart."""
        one, other = self.root(room), self.root(door.beyond)
        self._parents[one] = other
        return one != other


def _chosen_doors(walls: dict[int, list[Door]], is_room: NDArray[np.bool_], count: int, seed: int) -> Iterator[Door]:
    """Yield the doors of all the rooms.

    A spare door is one that closes a loop, and so may move to where one is needed.
    """
    pieces, doors = _Pieces(len(is_room)), dict[int, list[Door]]()
    spares: dict[int, list[Door]] = {}
    for (room, own), word in zip(walls.items(), words(seed, Purpose.DOOR, len(walls)).tolist(), strict=True):
        outer = [door for door in own if not is_room[door.beyond]]
        if (spread := _evenly_spread(outer, count, word) if outer else []) is None:
            place = min(door.y for door in own) // 2, min(door.x for door in own) // 2
            raise ValueError(
                f"the room at {place} has no space for {count} doors apart from each other;"
                " ask for fewer doors, or fewer rooms"
            )
        doors[room], spares[room] = spread, [door for door in spread if not pieces.join(room, door)]
    for may_add in (False, True):
        for room, own in walls.items():
            while may_add or spares[room]:
                if not (needed := [door for door in own if pieces.root(door.beyond) != pieces.root(room)]):
                    break
                if spares[room]:
                    doors[room].remove(spares[room].pop())
                others = doors[room]
                best = max(needed, key=lambda door: min((_squared_distance(door, each) for each in others), default=0))
                pieces.join(room, best)
                others.append(best)
    return chain.from_iterable(doors.values())


def with_doors(grid: Grid, rooms: Sequence[tuple[range, range]], count: int, seed: int) -> Grid:
    """Return a copy of the grid with no walls inside these (rows, cols) rectangles, and `count` doors into each."""
    require_maskable(grid.shape, BYTES_A_CELL)
    cells = grid.mask.whole_array() if grid.mask else np.ones(grid.shape, bool)
    present = Mask.packed(cells)
    for rows, cols in rooms:
        cells[rows.start : rows.stop, cols.start : cols.stop] = False
    corridors = masked(grid, Mask.packed(cells), lambda: seed, ignore)
    walls = np.array(with_rooms(Grid(corridors.walls, grid.cols, mask=present), rooms).walls)
    labels, label_count = present.labels(walls)
    is_room = np.zeros(label_count, bool)
    is_room[labels[~cells]] = True
    for y, x, _ in _chosen_doors(_walls_of_rooms(labels, is_room), is_room, count, seed):
        col = (x - 1) // 2
        walls[(y - 1) // 2, 1 - y % 2, col // 64] &= ~np.uint64(1 << col % 64)
    return Grid(walls, grid.cols, mask=grid.mask and present)
