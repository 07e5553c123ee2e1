"""Wilson's algorithm, in the form that adds walls.

It walks on the posts: post (row, col) is that cell's top-left corner.
"""

from collections.abc import Iterator
from itertools import pairwise

from fastmaze._core.steps import Step
from fastmaze._util.arguments import Cell
from fastmaze.maze import Maze
from fastmaze.reference._coins import arrow
from fastmaze.reference._replay import replay


def starts(rows: int, cols: int) -> Iterator[Cell]:
    """Yield the inner posts, in the order that their walks begin.

    Any order is unbiased; this one has long walks to watch.
    """
    for spacing in (8, 1):
        for row in range(spacing, rows, spacing):
            for col in range(spacing, cols, spacing):
                yield row, col


def cells_beside(post: Cell, other: Cell) -> tuple[Cell, Cell]:
    """Return the two cells that a wall between these posts separates."""
    row, col = min(post, other)
    return (row - 1, col) if post[0] == other[0] else (row, col - 1), (row, col)


def wilson_steps(rows: int, cols: int, seed: int) -> Iterator[Step]:
    walled: set[Cell] = set()
    yield Step("clear", (0, 0), (rows - 1, cols - 1))
    for start in starts(rows, cols):
        post, walk, taken = start, [start], 0
        while 0 < post[0] < rows and 0 < post[1] < cols and post not in walled:
            down, right = arrow(seed, start, taken)
            taken += 1
            post = post[0] + down, post[1] + right
            yield Step("wander", walk[-1], post)
            if post in walk:
                first = walk.index(post)
                yield Step("erase", post, loop=(*walk[first:], post))
                del walk[first:]
            walk.append(post)
        for post, other in pairwise(walk):
            walled.add(post)
            yield Step("close", *cells_beside(post, other))


def wilson(rows: int, cols: int, *, seed: int | None = None) -> Maze:
    """Return the maze that `fastmaze.wilson` must make."""
    return replay("wilson", wilson_steps, rows, cols, seed)
