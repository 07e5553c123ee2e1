"""The steps in which the reference reports what an algorithm does."""

from typing import NamedTuple

from fastmaze._util.arguments import Cell


class Step(NamedTuple):
    """What `fastmaze.steps` yields. Only "clear", "open" and "close" change a wall.

    kind        what happens
    "open"      The wall between `cell` and `other` goes. A walker moves on to `other`.
    "keep"      That wall is considered, and stays.
    "start"     The first walk, or the tree, begins at `cell`.
    "scan"      The hunt looks along a line of cells, from `cell` to `other`.
    "hunt"      The hunt has found `cell`.
    "back"      The walker returns from `cell` to `other`.
    "move"      Aldous-Broder's walker goes from `cell` to `other`, which is visited already.
    "add"       `cell` enters Prim's frontier, or the growing tree's list.
    "remove"    `cell` leaves it.
    "run"       Sidewinder's run now reaches from `cell` to `other`. In the binary tree both are the current cell.
    "room"      Recursive division takes the room from corner `cell` to corner `other`.
    "row"       Eller's algorithm enters the row from `cell` to `other`.
    "clear"     An algorithm that builds walls begins: no inner wall stands from corner `cell` to corner `other`.
    "wander"    Wilson's walk goes from post `cell` to post `other`. A post is numbered as the cell to its lower right.
    "erase"     The walk has come back to post `cell`, and forgets the `loop`.
    "close"     A wall is built between `cell` and `other`.
    """

    kind: str
    cell: Cell
    other: Cell | None = None
    sets: tuple[int, ...] = ()  # In Eller's steps: the set of each column, once the step is done.
    loop: tuple[Cell, ...] = ()  # The posts of an erased loop, which begins and ends at `cell`.
