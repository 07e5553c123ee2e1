"""Some rows of an endless maze, as tiles, cells or text."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze import _arguments, _walls
from fastmaze._arguments import Shape
from fastmaze._walls import Walls


class Strip:
    """Consecutive rows from an `EllerStream`. Its cells may be joined only through rows outside it.

    `walls` is what `take` returned, or one row. `above` is the row before it, or None at the top of the maze.
    """

    def __init__(self, walls: ArrayLike, cols: int, above: ArrayLike | None = None) -> None:
        self._cols = cols = _arguments.side("cols", cols)
        if above is None:
            above = np.full((2, _walls.words_for(cols)), _walls.SOLID)
        above, walls = (
            _walls.copy_rows(name, np.array(_walls.as_array(name, rows), ndmin=3), cols)
            for name, rows in (("above", above), ("walls", walls))
        )
        self._rows = np.concatenate([above[-1:], walls])
        self._rows.setflags(write=False)

    @property
    def shape(self) -> Shape:
        return len(self._rows) - 1, self._cols

    @property
    def walls(self) -> Walls:
        """The rows, laid out like `Maze.walls`, but open at the bottom."""
        return self._rows[1:]

    def to_tiles(self) -> NDArray[np.uint8]:
        """Laid out like `Maze.to_tiles`. The first row of tiles repeats the last of the strip above."""
        return _walls.to_tiles(self._rows[None], range(1, len(self._rows)), range(self._cols)).squeeze(0)

    def to_cells(self) -> NDArray[np.uint8]:
        """Laid out like `Maze.to_cells`."""
        return _walls.to_cells(self._rows[None], range(1, len(self._rows)), range(self._cols)).squeeze(0)

    def to_text(self, *, style: str = "ascii") -> str:
        """Drawn like `Maze.to_text`. The first line repeats the last of the strip above."""
        from fastmaze.formats import text

        text.check_string(self.shape)
        return text.as_string(text.lines([self.to_tiles()], style))

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<Strip {self.shape[0]}x{self.shape[1]}>"
