"""A maze without end."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from fastmaze import _arguments, _recipes, _walls
from fastmaze._memory import require_memory
from fastmaze._progress import Meter, Progress, Tick, ignore
from fastmaze._schedule import eller
from fastmaze._stores import ArrayStore
from fastmaze._walls import Walls
from fastmaze.strip import Strip

LAST_ROW = 2**62
SEEK_BUDGET = 2**32


class EllerStream(Iterator[Walls]):
    """The rows of an endless Eller maze, in memory that grows only with the width.

    The rows taken so far have no loop, but some of their cells may be joined only further down. `finish` closes them
    into the very maze that `eller` makes with the same arguments. A stream can be pickled or copied at any row.
    """

    def __init__(
        self, cols: int, *, seed: int | None = None, join_probability: float = 0.5, down_probability: float = 0.5
    ) -> None:
        self._options = _recipes.eller_options(join_probability, down_probability)
        self._rules = eller.rules_for(_arguments.side("cols", cols), _arguments.seed(seed), **self._options)
        # These change together or not at all, so an interrupted call leaves the stream where it was.
        self._row, self._state, self._above = self._top()

    def _top(self) -> tuple[int, eller.Pairing | None, Walls | None]:
        return 0, eller.first_state(self.cols), None

    @property
    def cols(self) -> int:
        return self._rules.cols

    @property
    def seed(self) -> int:
        return self._rules.seed

    @property
    def options(self) -> dict[str, Any]:
        return dict(self._options)

    @property
    def row(self) -> int:
        """The number of the next row."""
        return self._row

    def take(self, n: int, *, progress: Progress | None = None) -> Walls:
        """The next `n` rows, laid out like `Maze.walls`."""
        n = _arguments.integer("n", n, 0)
        require_memory(_walls.walls_bytes(n, self.cols), f"taking n={n} rows")
        meter = Meter(n * self.cols, progress)
        walls = self._advance(self._row, self._state, n, False, meter.tick)
        meter.finish()
        return walls

    def finish(self) -> Walls:
        """The closing row, shape (1, 2, words). The stream then ends, until `seek` opens it again."""
        return self._advance(self._row, self._state, 1, True, ignore)

    def take_strip(self, n: int) -> Strip:
        """As `take`, but ready to turn into tiles, cells or text."""
        above = self._above
        return Strip(self.take(_arguments.integer("n", n, 1)), self.cols, above)

    def finish_strip(self) -> Strip:
        """As `finish`, but ready to turn into tiles, cells or text."""
        above = self._above
        return Strip(self.finish(), self.cols, above)

    def seek(self, row: int, *, budget: int = SEEK_BUDGET, progress: Progress | None = None) -> None:
        """Go to any row, forwards or backwards, at a cost that does not grow with the distance.

        It looks back until the rows above no longer matter: typically 0.3 * cols rows at the default probabilities.
        If that takes more than `budget` cells of work, it raises ValueError and stays where it is.
        """
        row, budget = _arguments.integer("row", row, 0, LAST_ROW), _arguments.integer("budget", budget, 1)
        meter = Meter(budget, progress)
        if row == 0:
            self._row, self._state, self._above = self._top()
        elif row != self._row or self._state is None:
            known_row, known = self._row, self._state
            if known is None or known_row > row:
                known_row, known = 0, eller.first_state(self.cols)
            # A strip needs the row above it too.
            state = eller.state_at(self._rules, row - 1, known_row, known, budget, meter.tick)
            if state is None:
                raise ValueError(
                    f"seeking row {row} at this width and these probabilities needs more than the budget of"
                    f" {budget:,} cells of work; raise the budget"
                )
            self._advance(row - 1, state, 1, False, meter.tick)
        meter.finish()

    def _advance(self, row: int, state: eller.Pairing | None, n: int, closing: bool, tick: Tick) -> Walls:
        if state is None:
            raise ValueError("the stream is finished; seek a row to open it again")
        walls, state = _walls.empty_walls(n, self.cols), state.copy()
        eller.run_from(self._rules, state, row, row + n, closing, ArrayStore(walls, self.cols, row), tick)
        if n:
            self._row, self._state, self._above = row + n, None if closing else state, np.array(walls[-1])
        return walls

    def __next__(self) -> Walls:
        """The next row, shape (2, words)."""
        if self._state is None:
            raise StopIteration
        return self.take(1).squeeze(0)

    def __repr__(self) -> str:
        return f"<EllerStream cols={self.cols} seed={self.seed} row={self._row}>"
