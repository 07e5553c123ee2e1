"""Masks for `Maze.masked`: bool arrays in which True is a cell. Give only one side, and the proportions are kept."""

from fastmaze._util import lazy as _lazy

_HOMES = {
    "SHAPES": "_shapes",
    "shape": "_shapes",
    "from_text": "_letters",
    "from_picture": "_pictures",
    "from_file": "_files",
}
__all__ = sorted(_HOMES)
__getattr__, __dir__ = _lazy.exports(__name__, _HOMES)
