"""Books of puzzles: choosing the mazes, captioning them, and laying out the pages."""

from fastmaze.books.saving import save_book
from fastmaze.books.selection import book_mazes

__all__ = ["book_mazes", "save_book"]
