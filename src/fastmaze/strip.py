"""The `Strip` class: some rows of an endless Eller maze."""

from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from fastmaze._core import pickles
from fastmaze._core.grid import Cutout
from fastmaze._core.puzzle import Puzzle
from fastmaze._core.walls import SOLID, as_array, copy_rows, words_for
from fastmaze._util import arguments
from fastmaze._views import Views


@pickles.public
class Strip(Views):
    """Consecutive rows from an `EllerStream`. Some of its cells may be connected only through rows outside it.

    `walls` is what `take` returned, or one row. `above` is the row before it, or None at the top of the maze. A strip
    converts, draws and saves as a maze does, but is open at the top and the bottom. Its first row of tiles repeats the
    last of the strip above.
    """

    __slots__ = ()

    def __init__(self, walls: ArrayLike, cols: int, above: ArrayLike | None = None) -> None:
        cols = arguments.side("cols", cols)
        if above is None:
            above = np.full((2, words_for(cols)), SOLID)
        above, walls = (
            copy_rows(name, np.array(as_array(name, rows), ndmin=3), cols)
            for name, rows in (("above", above), ("walls", walls))
        )
        self._puzzle = Puzzle(Cutout(np.concatenate([above[-1:], walls]), cols))

    def __getstate__(self) -> dict[str, Any]:
        grid = cast(Cutout, self._puzzle.grid)
        return pickles.versioned(walls=grid.walls, cols=grid.cols, above=grid.with_row_above[0])

    def __setstate__(self, state: Any) -> None:
        Strip.__init__(self, **pickles.current("Strip", state))

    def __repr__(self) -> str:
        return f"<Strip {self.shape[0]}x{self.shape[1]}>"
