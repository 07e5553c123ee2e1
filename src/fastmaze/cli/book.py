"""The command that makes a book."""

import inspect
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

import fastmaze
from fastmaze import books
from fastmaze._util import arguments
from fastmaze._views import puzzle_of
from fastmaze.algorithms import TABLE
from fastmaze.algorithms.hunt_and_kill import HUNT_AND_KILL
from fastmaze.choosing import DIFFICULTIES, Choice, choose
from fastmaze.cli import options, shapes
from fastmaze.cli.output import progress_bar, report_seed, say
from fastmaze.formats._look import COLORS

PAGE_OPTIONS = inspect.signature(fastmaze.save_book).parameters


def _captioned(chosen: list[Choice], stencil: shapes.Stencil, endpoints: str | None) -> list[tuple[fastmaze.Maze, str]]:
    """A masked maze has no recipe, but the command knows how it was made."""
    from fastmaze.formats._type import BUILT_IN_FONT, Typeface  # ReportLab is slow to load.

    shape = stencil.words(Typeface(BUILT_IN_FONT).shows)
    ends = "" if endpoints in (None, "corners") else f", endpoints {endpoints}"
    return [(maze, f"{books.caption_of(puzzle_of(source), None)}, {shape}{ends}") for maze, source in chosen]


@click.command(short_help="Make a PDF book of puzzles.")
@click.option("--count", type=int, required=True, help="How many puzzles.")
@options.together(shapes.sized, options.seed)
@click.option("-o", "--output", type=options.PATH, metavar="FILE.pdf", required=True, help="The book to write.")
@click.option("--last-rows", type=int, help="Grow evenly to this height.")
@click.option("--last-cols", type=int, help="Grow evenly to this width.")
@click.option("--difficulty", type=options.one_of(*DIFFICULTIES), help="Choose by the decisions on the solution.")
@options.endpoints
@options.choice_of_algorithm(
    click.option, "--algorithm", default=options.spelled(HUNT_AND_KILL.name), show_default=True
)
@options.of_algorithms(*TABLE.values())
@click.option(
    "--per-page", type=int, help=f"Puzzles on a page, from 1 to 12.  [default: {PAGE_OPTIONS['per_page'].default}]"
)
@click.option("--answers-per-page", type=int, help="From 1 to 12.  [default: as the puzzles, but at least 4]")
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
    books.check_output(output)
    stencil, last = shapes.take_stencil(others), (others["last_rows"], others["last_cols"])
    others["rows"], others["cols"] = shapes.shape_for(stencil, others["rows"], others["cols"])
    if stencil and last != (None, None):
        others["last_rows"], others["last_cols"] = shapes.shape_for(stencil, *last)
    pages, used_seed = options.take(others, others.keys() & {*PAGE_OPTIONS, *COLORS}), arguments.seed(seed)
    if no_title and pages.setdefault("title", ""):
        raise ValueError("--no-title cannot be given with --title")

    def mazes() -> Iterator[fastmaze.Maze | tuple[fastmaze.Maze, str]]:
        """Not made until the page's options have passed."""
        with progress_bar("Making") as progress:
            mask = stencil.mask if stencil else None
            chosen = choose(algorithm, seed=used_seed, mask=mask, progress=progress, **options.given(others))
        yield from _captioned(chosen, stencil, others["endpoints"]) if stencil else (choice.maze for choice in chosen)

    with progress_bar("Writing") as progress, warnings.catch_warnings(record=True, action="always") as notes:
        fastmaze.save_book(mazes(), output, progress=progress, **pages)
    for note in notes:
        if note.category is UserWarning:
            say(f"note: {note.message}", aside=True)
    report_seed(seed, used_seed)
