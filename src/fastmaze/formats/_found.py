"""What a reader is given, and what it finds in a file."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from numpy.typing import ArrayLike

from fastmaze._core.tiling import Tiling
from fastmaze._util.arguments import Cell
from fastmaze._util.progress import Tick
from fastmaze.formats.picture import Tiles

Locate: TypeAlias = Callable[[int, int], str]  # Says where tile (y, x) is in the file.
Remark: TypeAlias = Callable[[str], object]


class Request(NamedTuple):
    tick: Tick  # In bytes of the file.
    wall: str | None  # The user's word on which character or number is the wall.
    remark: Remark  # Takes what the user should know of how the file was read. The command prints it.


class Found(NamedTuple):
    """Tiles, 1 for wall and 0 for floor. A cell outside a mask is wall. The marks are tiles too, as (y, x)."""

    tiles: Tiles
    locate: Locate
    start: Cell | None = None
    goals: ArrayLike = ()  # The nearest to the start counts.
    fitted: bool = False  # The reader has found the cell lattice, so no other reading is tried.
    either: tuple[str, str] | None = None  # What the file calls wall and floor, if they may be the other way round.
    tiling: Tiling | None = None  # The widths of corridors and walls, if the file states them.


def choosing(wall: str) -> str:
    """The option that says what the wall is, for a message."""
    return f"wall={wall} (--wall-is {wall})" if wall.isdigit() else f"wall={wall!r} (--wall-is {wall!r})"
