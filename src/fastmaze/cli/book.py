"""The command that makes a book."""

import inspect
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click

import fastmaze
from fastmaze._lattice_choice import LatticeChoice
from fastmaze._render.style import COLORS
from fastmaze._util import arguments
from fastmaze.algorithms import TABLE
from fastmaze.algorithms.hunt_and_kill import HUNT_AND_KILL
from fastmaze.books.selection import DIFFICULTIES
from fastmaze.cli import masks, options
from fastmaze.cli.terminal import progress_bar, report_seed, say

PAGE_OPTIONS = inspect.signature(fastmaze.save_book).parameters


@click.command(short_help="Make a PDF book of puzzles.")
@click.option("--count", type=int, required=True, help="How many puzzles.")
@options.together(masks.size_and_mask, options.seed)
@click.option("-o", "--output", type=options.PATH, metavar="FILE.pdf", required=True, help="The book to write.")
@click.option("--last-rows", type=int, help="Grow evenly to this height.")
@click.option("--last-cols", type=int, help="Grow evenly to this width.")
@click.option(
    "--difficulty",
    type=options.one_of(*DIFFICULTIES),
    help="Choose mazes by the number of junctions on their solution.",
)
@options.endpoints
@options.choice_of_algorithm(
    click.option,
    "--algorithm",
    metavar="NAME",
    help="The name of a command that makes mazes.",
    default=options.spelled(HUNT_AND_KILL.name),
    show_default=True,
)
@options.of_algorithms(*TABLE.values())
@click.option(
    "--per-page", type=int, help=f"Puzzles on a page, from 1 to 12.  [default: {PAGE_OPTIONS['per_page'].default}]"
)
@click.option("--answers-per-page", type=int, help="From 1 to 12.  [default: --per-page, but at least 4]")
@click.option("--no-answers", "answers", flag_value=False, default=None, help="Leave out the answer keys.")
@click.option("--no-captions", "captions", flag_value=False, default=None, help="Leave out each puzzle's seed.")
@click.option("--no-title", is_flag=True, help="Leave out the heading of each page.")
@options.page
@click.option("--gutter", metavar="LENGTH", help="More margin on the side of the binding.")
@options.together(options.signs, options.colors)
def book(seed: int | None, output: Path, algorithm: str, no_title: bool, **others: Any) -> None:
    """Make a PDF book of numbered puzzles, no two alike, and answer keys at the back.

    \b
    Examples:
      fastmaze book --count 20 --rows 25 --cols 20 -o puzzles.pdf
      fastmaze book --count 24 --rows 12 --cols 12 --per-page 6 --paper letter --title "Rainy day" -o easy.pdf
      fastmaze book --count 100 --rows 12 --cols 8 --last-rows 36 --last-cols 24 --difficulty hard \\
        --endpoints border --paper 6x9in --gutter 0.25in --wall-color black -o print.pdf
    """
    mask, last = masks.take_mask(others), (others["last_rows"], others["last_cols"])
    lattice = LatticeChoice.taken_from(dict(others))
    size_for = partial(masks.sides_for, lattice, mask) if lattice else partial(masks.shape_for, mask)
    others |= zip(("rows", "cols"), size_for(others["rows"], others["cols"]), strict=False)
    if mask and last != (None, None):
        others |= zip(("last_rows", "last_cols"), size_for(*last), strict=False)
    pages, used_seed = options.take(others, others.keys() & {*PAGE_OPTIONS, *COLORS}), arguments.seed(seed)
    if no_title and pages.setdefault("title", ""):
        raise ValueError("--no-title cannot be given with --title")

    def mazes() -> Iterator[fastmaze.Maze | fastmaze.LatticeMaze]:
        """Yield the mazes. As a generator, it makes none until `save_book` has checked its own options."""
        with progress_bar("Making") as progress:
            chosen = fastmaze.book_mazes(
                algorithm, seed=used_seed, mask=mask, progress=progress, **options.given(others)
            )
        yield from chosen

    with progress_bar("Writing") as progress, warnings.catch_warnings(record=True, action="always") as notes:
        fastmaze.save_book(mazes(), output, progress=progress, **pages)
    for note in notes:
        if note.category is UserWarning:
            say(f"note: {note.message}", aside=True)
    report_seed(seed, used_seed)
