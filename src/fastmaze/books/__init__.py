"""Books of puzzles: choosing the mazes, captioning them, and laying out the pages."""

from fastmaze.books.saving import save_book
from fastmaze.books.sections import BookSection
from fastmaze.books.selection import book_mazes

__all__ = ["BookSection", "book_mazes", "save_book"]
