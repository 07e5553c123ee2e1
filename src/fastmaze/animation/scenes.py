"""Paints the steps of an algorithm. A scene takes them one by one, and can be drawn between any two."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle, pairwise
from typing import NamedTuple

import numpy as np

from fastmaze._core.steps import Step
from fastmaze._util.arguments import Cell, Shape
from fastmaze.algorithms import SceneName
from fastmaze.animation import canvas
from fastmaze.animation.canvas import AGES, OLDEST, Area, Patches


class Frame(NamedTuple):
    patches: Patches
    numbers: dict[Cell, int]  # To be written in those cells.


class Scene(ABC):
    def __init__(self, shape: Shape) -> None:
        self._patches = canvas.blank(shape)
        self._walls = self._patches == canvas.WALL + OLDEST
        self._numbers: dict[Cell, int] = {}

    @abstractmethod
    def take(self, step: Step) -> None:
        """Paint one step."""

    @abstractmethod
    def _add_cursors(self, frame: Patches) -> None:
        """Paint what shows in this frame only, such as the walker's position."""

    def frame(self, *, cursors: bool = True) -> Frame:
        """Return the scene as it is now, and fade its colours by one step for the next frame."""
        frame, self._patches = self._patches, canvas.aged(self._patches)
        if cursors:
            self._add_cursors(frame)
        return Frame(frame, dict(self._numbers))

    def bare_maze(self) -> Frame:
        """Return the walls and the floor, with no colours."""
        return Frame(np.where(self._walls, canvas.WALL + OLDEST, canvas.FLOOR + OLDEST).astype(np.uint8), {})

    def _paint_floor(self, area: Area, ink: int) -> None:
        self._patches[area][~self._walls[area]] = ink

    def _open(self, cell: Cell, other: Cell, ink: int) -> None:
        """Remove the wall between two cells, and paint the gap and the second cell."""
        gap = canvas.gap_between(cell, other)
        self._walls[gap] = False
        self._patches[gap] = self._patches[canvas.floor_of(other)] = ink


class Walker(Scene):
    """One walker carves passages. When it is stuck, it backtracks, wanders on, or a hunt finds it a new start."""

    def __init__(self, shape: Shape) -> None:
        super().__init__(shape)
        self._walk: list[Cell] = []
        self._scanned: Area | None = None
        self._found: Cell | None = None

    def take(self, step: Step) -> None:
        kind, cell, other = step.kind, step.cell, step.other or step.cell
        if kind == "start":
            self._walk = [cell]
            self._patches[canvas.floor_of(cell)] = canvas.TRAIL
        elif kind == "open":
            self._walk += [other] if self._walk else [cell, other]
            self._open(cell, other, canvas.TRAIL)
        elif kind == "move":
            self._walk = [other]
            self._paint_floor(canvas.floor_of(cell, other), canvas.TRAIL)
        elif kind == "back":
            self._walk.pop()
            self._patches[canvas.gap_between(cell, other)] = self._patches[canvas.floor_of(cell)] = canvas.RETREAT
        else:
            for behind, ahead in pairwise([*self._walk[:1], *self._walk]):
                self._patches[canvas.floor_of(behind, ahead)] = canvas.FINISHED
            self._walk, self._found = [], cell if kind == "hunt" else None
            if kind == "scan":
                self._scanned = canvas.floor_of(cell, other)

    def _add_cursors(self, frame: Patches) -> None:
        if self._scanned:
            # The line of the last hunt stays, paler, so that it does not flicker when many steps share a frame.
            line, age = frame[self._scanned], 2 if self._walk else 0
            inks = line - line % AGES
            line[inks == canvas.FINISHED] = canvas.SCAN + age
            line[inks == canvas.ROCK] = canvas.SCANNED_ROCK + age
        if self._found:
            frame[canvas.floor_of(self._found)] = canvas.SCANNED_ROCK
        if self._walk:
            frame[canvas.floor_of(self._walk[-1])] = canvas.WALKER


class Growth(Scene):
    """A tree grows from one cell. The cells of the list that it chooses from are green."""

    def __init__(self, shape: Shape) -> None:
        super().__init__(shape)
        self._chosen: Cell | None = None

    def take(self, step: Step) -> None:
        kind, cell, other = step.kind, step.cell, step.other or step.cell
        if kind == "open":
            self._open(cell, other, canvas.FINISHED)
        else:
            self._patches[canvas.floor_of(cell)] = canvas.LISTED if kind == "add" else canvas.FINISHED
        if kind != "add":
            self._chosen = other

    def _add_cursors(self, frame: Patches) -> None:
        if self._chosen:
            frame[canvas.core_of(self._chosen)] = canvas.WALKER


class Runs(Scene):
    """The cells are taken in row order. The current run is orange, and each opening to the north flashes green."""

    def __init__(self, shape: Shape) -> None:
        super().__init__(shape)
        self._run = (0, 0), (0, 0)

    def take(self, step: Step) -> None:
        cell, other = step.cell, step.other or step.cell
        if step.kind == "run":
            self._run = cell, other
            self._patches[canvas.floor_of(other)] = canvas.FINISHED
        else:
            self._open(other, cell, canvas.FINISHED if cell[0] == other[0] else canvas.SCAN)

    def _add_cursors(self, frame: Patches) -> None:
        run = frame[canvas.floor_of(*self._run)]
        run[run - run % AGES == canvas.FINISHED] = canvas.TRAIL + 2
        frame[canvas.core_of(self._run[1])] = canvas.WALKER


@dataclass(eq=False)
class _Piece:
    ink: int
    cells: list[Cell]
    areas: list[Area]


class MergingSets(Scene):
    """Each set of connected cells has a colour. When two sets merge, the larger keeps its own.

    If the steps label the sets, as Eller's do, the cells of the current row show those numbers.
    """

    def __init__(self, shape: Shape) -> None:
        super().__init__(shape)
        self._pieces: dict[Cell, _Piece] = {}
        self._inks = cycle(range(canvas.FIRST_HUE, canvas.FIRST_PALE_HUE, AGES))
        self._row: int | None = None  # The current row, for an algorithm that works row by row.
        self._cell: Cell | None = None

    def _piece_of(self, cell: Cell) -> _Piece:
        if cell not in self._pieces:
            self._pieces[cell] = piece = _Piece(next(self._inks), [cell], [canvas.floor_of(cell)])
            self._patches[canvas.floor_of(cell)] = piece.ink + OLDEST
        return self._pieces[cell]

    def _join(self, cell: Cell, other: Cell) -> None:
        larger, smaller = sorted(map(self._piece_of, (cell, other)), key=lambda piece: -len(piece.cells))
        smaller.areas.append(canvas.gap_between(cell, other))
        self._walls[smaller.areas[-1]] = False
        for area in smaller.areas:
            self._patches[area] = larger.ink
        larger.cells += smaller.cells
        larger.areas += smaller.areas
        self._pieces.update(dict.fromkeys(smaller.cells, larger))

    def take(self, step: Step) -> None:
        cell, other = step.cell, step.other or step.cell
        self._cell = cell
        if step.kind == "row":
            self._row, self._cell, self._numbers = cell[0], None, {}
            for col in range(other[1] + 1):
                self._piece_of((cell[0], col))
        elif step.kind == "open":
            self._join(cell, other)
        else:
            self._patches[canvas.gap_between(cell, other)] = canvas.REFUSED
        if cell[0] == other[0]:
            self._numbers |= {(cell[0], col): label for col, label in enumerate(step.sets)}
        elif step.sets and step.kind == "open":
            self._numbers[other] = step.sets[other[1]]

    def frame(self, *, cursors: bool = True) -> Frame:
        frame = super().frame(cursors=cursors)
        if self._row is not None:
            done = frame.patches[: 4 * self._row + 1]
            colored = done >= canvas.FIRST_HUE
            done[colored] = canvas.FIRST_PALE_HUE + (done[colored] - canvas.FIRST_HUE) // AGES
        return frame

    def _add_cursors(self, frame: Patches) -> None:
        if self._row is not None and self._cell:
            frame[canvas.core_of(self._cell)] = canvas.FLOOR


class WallBuilder(Scene):
    """Walls are built in an empty room: along a random walk over the posts, or across the room being divided."""

    def __init__(self, shape: Shape) -> None:
        super().__init__(shape)
        self._walk: list[tuple[Cell, Cell]] = []
        self._room: Area | None = None

    def take(self, step: Step) -> None:
        kind, cell, other = step.kind, step.cell, step.other or step.cell
        if kind == "clear":
            self._walls[canvas.floor_of(cell, other)] = False
            self._paint_floor(canvas.floor_of(cell, other), canvas.FLOOR + OLDEST)
            self._patches[4:-1:4, 4:-1:4] = canvas.POST + OLDEST
        elif kind == "room":
            self._room = canvas.floor_of(cell, other)
        elif kind == "wander":
            self._walk.append((cell, other))
        elif kind == "erase":
            for _ in step.loop[1:]:
                self._paint_floor(canvas.stroke(*self._walk.pop()), canvas.ERASED)
        elif kind == "close":
            del self._walk[:1]
            self._walls[canvas.wall_between(cell, other)] = True
            self._patches[canvas.wall_between(cell, other)] = canvas.WALL

    def _add_cursors(self, frame: Patches) -> None:
        if self._room:
            room = frame[self._room]
            room[room == canvas.FLOOR + OLDEST] = canvas.TRAIL + OLDEST
        posts = frame[::4, ::4]
        posts[posts == canvas.ERASED + OLDEST] = canvas.POST + OLDEST
        for index, (post, other) in enumerate(self._walk):
            frame[canvas.stroke(post, other)] = canvas.WANDER + min(len(self._walk) - 1 - index, OLDEST)
        if self._walk:
            frame[canvas.stroke(other, other)] = canvas.WALKER


SCENES: dict[SceneName, Callable[[Shape], Scene]] = {
    "walker": Walker,
    "sets": MergingSets,
    "wall_builder": WallBuilder,
    "growth": Growth,
    "runs": Runs,
}
