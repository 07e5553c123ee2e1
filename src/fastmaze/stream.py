"""The `EllerStream` class: an Eller maze without end."""

import threading
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from fastmaze._core import pickles
from fastmaze._core.stores import ArrayStore
from fastmaze._core.walls import Brackets, Walls, empty_walls, walls_bytes
from fastmaze._util import arguments
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Meter, Progress, Tick, ignore
from fastmaze.algorithms.eller import EllerOptions
from fastmaze.algorithms.eller.bands import EllerBands
from fastmaze.strip import Strip

LAST_ROW = 2**62
ENDLESS = 2**63 - 1
SEEK_BUDGET = 2**32


class _Place(NamedTuple):
    """Where a stream has got to. It is replaced in one assignment, so an interrupted call changes nothing."""

    row: int
    brackets: Brackets | None  # None once the stream is finished.
    above: Walls | None


@pickles.public
class EllerStream(Iterator[Walls]):
    """An iterator over the rows of an endless Eller maze, in memory that grows only with the width.

    The rows taken so far have no loop, but some of their cells may be connected only further down. `finish` closes them
    into the same maze that `eller` makes from the same arguments. A stream can be pickled or copied at any row. Threads
    may share one, and each row goes to one of them.
    """

    def __init__(
        self,
        cols: int,
        *,
        seed: int | None = None,
        join_probability: float = EllerOptions.join_probability,
        down_probability: float = EllerOptions.down_probability,
    ) -> None:
        self._options = vars(EllerOptions(join_probability, down_probability))
        self._cols, self._seed = arguments.side("cols", cols), arguments.seed(seed)
        self._endless, self._lock = self._plan(ENDLESS), threading.RLock()
        self._place = self._top()

    def _plan(self, rows: int) -> EllerBands:
        return EllerBands((rows, self._cols), self._seed, **self._options)

    def _top(self) -> _Place:
        return _Place(0, self._endless.seam_at(0), None)

    @property
    def cols(self) -> int:
        return self._cols

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def options(self) -> dict[str, Any]:
        return dict(self._options)

    @property
    def row(self) -> int:
        """The number of the next row."""
        return self._place.row

    def take(self, n: int, *, progress: Progress | None = None) -> Walls:
        """Return the next `n` rows, laid out like `Maze.walls`."""
        n = arguments.integer("n", n, 0)
        require_memory(walls_bytes(n, self._cols), f"taking n={n} rows")
        with self._lock, Meter(n * self._cols, progress) as tick:
            return self._advance(self._place, n, False, tick)

    def finish(self) -> Walls:
        """Return a last row that closes the maze, shape (1, 2, words). The stream then ends, until a `seek`."""
        with self._lock:
            return self._advance(self._place, 1, True, ignore)

    def take_strip(self, n: int) -> Strip:
        """Return the next `n` rows as a `Strip`, which can be converted, drawn and saved."""
        with self._lock:
            above = self._place.above
            return Strip(self.take(arguments.integer("n", n, 1)), self._cols, above)

    def finish_strip(self) -> Strip:
        """Return the closing row as a `Strip`."""
        with self._lock:
            above = self._place.above
            return Strip(self.finish(), self._cols, above)

    def seek(self, row: int, *, budget: int = SEEK_BUDGET, progress: Progress | None = None) -> None:
        """Go to any row, forwards or backwards, at a cost that does not grow with the distance.

        It generates rows above the target until those further up can no longer affect it: about 0.3 * cols rows at the
        default probabilities. If that takes more than `budget` cells, it raises ValueError and stays where it is.
        """
        row, budget = arguments.integer("row", row, 0, LAST_ROW), arguments.integer("budget", budget, 1)
        with self._lock, Meter(budget, progress) as tick:
            known_row, known, _ = self._place
            if row == 0:
                self._place = self._top()
            elif row != known_row or known is None:
                if known is None or known_row > row:
                    known_row, known = 0, self._endless.seam_at(0)
                # A strip needs the row above it too.
                brackets = self._endless.look_back(row - 1, known_row, known, budget, tick)
                if brackets is None:
                    raise ValueError(
                        f"seeking row {row} at this width and these probabilities needs more than the budget of"
                        f" {budget:,} cells of work; raise the budget"
                    )
                self._advance(_Place(row - 1, brackets, None), 1, False, tick)

    def _advance(self, place: _Place, n: int, closing: bool, tick: Tick) -> Walls:
        """Make and return `n` rows from `place`, and move past them. With `closing`, the last one closes the maze."""
        row, brackets, _ = place
        if brackets is None:
            raise ValueError("the stream is finished; seek a row to open it again")
        walls, plan = empty_walls(n, self._cols), self._plan(row + n) if closing else self._endless
        if n:
            brackets = plan.settle((row, row + n), None, brackets, ArrayStore(walls, self._cols, row), tick)
            self._place = _Place(row + n, None if closing else brackets, np.array(walls[-1]))
        return walls

    def __next__(self) -> Walls:
        """Return the next row, shape (2, words)."""
        with self._lock:
            if self._place.brackets is None:
                raise StopIteration
            return self._advance(self._place, 1, False, ignore).squeeze(0)

    def __getstate__(self) -> dict[str, Any]:
        return pickles.versioned(cols=self._cols, seed=self._seed, options=self._options, **self._place._asdict())

    def __setstate__(self, state: Any) -> None:
        fields = pickles.current("EllerStream", state)
        EllerStream.__init__(self, fields["cols"], seed=fields["seed"], **fields["options"])
        self._place = _Place(fields["row"], fields["brackets"], fields["above"])

    def __repr__(self) -> str:
        return f"<EllerStream cols={self._cols} seed={self._seed} row={self.row}>"
