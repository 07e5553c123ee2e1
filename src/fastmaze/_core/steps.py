"""The steps in which the reference reports what an algorithm does."""

from typing import NamedTuple

from fastmaze._util.arguments import Cell


class Step(NamedTuple):
    """What `fastmaze.steps` yields. Only "clear", "open" and "close" change a wall.

    kind        what happens
    "open"      The wall between `cell` and `other` goes. A walker moves on to `other`.
    "keep"      That wall is considered, and stays.
    "start"     The first walk begins at `cell`.
    "scan"      The hunt looks along a line of cells, from `cell` to `other`.
    "hunt"      The hunt has found `cell`.
    "back"      The walker returns from `cell` to `other`.
    "row"       Eller's algorithm enters the row from `cell` to `other`.
    "clear"     Wilson's algorithm begins: no inner wall stands from corner `cell` to corner `other`.
    "wander"    Its walk goes from post `cell` to post `other`. A post is numbered as the cell to its lower right.
    "erase"     The walk has come back to post `cell`, and forgets the `loop`.
    "close"     A wall is built between `cell` and `other`.
    """

    kind: str
    cell: Cell
    other: Cell | None = None
    sets: tuple[int, ...] = ()  # In Eller's steps: the set of each column, once the step is done.
    loop: tuple[Cell, ...] = ()  # The posts of an erased loop, which begins and ends at `cell`.
