"""The largest book that we make."""

MAX_PUZZLES, MAX_PUZZLE_CELLS, MAX_BOOK_CELLS = 10_000, 250_000, 10_000_000


def check_size(count: int, maze_cells: int, book_cells: int) -> None:
    """Refuse a book with too few or too many mazes, too large a maze, or too many cells in all."""
    if not 1 <= count <= MAX_PUZZLES:
        raise ValueError(f"a book takes from 1 to {MAX_PUZZLES:,} mazes")
    if maze_cells > MAX_PUZZLE_CELLS or book_cells > MAX_BOOK_CELLS:
        raise ValueError(
            f"a book takes at most {MAX_PUZZLE_CELLS:,} cells a maze and {MAX_BOOK_CELLS:,} in all;"
            " use fewer or smaller mazes, or save each as .png"
        )
