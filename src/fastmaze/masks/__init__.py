"""Masks for `Maze.masked`: bool arrays in which True is a cell. Give only one side, and the proportions are kept."""

from fastmaze.masks._files import from_file
from fastmaze.masks._letters import from_text
from fastmaze.masks._pictures import from_picture
from fastmaze.masks._shapes import SHAPES, shape

__all__ = ["SHAPES", "from_file", "from_picture", "from_text", "shape"]
