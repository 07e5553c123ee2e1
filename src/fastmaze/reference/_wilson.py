"""Wilson's algorithm, building walls. It walks on the posts, and post (row, col) is that cell's top-left corner."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from fastmaze._core.steps import Step
from fastmaze._util.arguments import Cell
from fastmaze.maze import Maze
from fastmaze.reference._coins import arrow
from fastmaze.reference._replay import NoOptions, replay


def inner_posts(rows: int, cols: int) -> Iterator[Cell]:
    """Each at least once. Any order gives the same maze, and coarse to fine has long walks to watch."""
    for power in reversed(range(min(rows, cols).bit_length())):
        for row in range(2**power, rows, 2**power):
            for col in range(2**power, cols, 2**power):
                yield row, col


def cells_beside(post: Cell, other: Cell) -> tuple[Cell, Cell]:
    """The two cells that a wall between these posts would part."""
    row, col = min(post, other)
    return (row - 1, col) if post[0] == other[0] else (row, col - 1), (row, col)


def wilson_steps(rows: int, cols: int, seed: int) -> Iterator[Step]:
    walled: set[Cell] = set()
    times_left: Counter[Cell] = Counter()
    yield Step("clear", (0, 0), (rows - 1, cols - 1))
    for post in inner_posts(rows, cols):
        walk = [post]
        while 0 < post[0] < rows and 0 < post[1] < cols and post not in walled:
            down, right = arrow(seed, post, times_left[post])
            times_left[post] += 1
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
    """The maze that `fastmaze.wilson` must give."""
    return replay("wilson", wilson_steps, rows, cols, seed, NoOptions())
