"""The commands that make mazes."""

import signal
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

import fastmaze
from fastmaze import _arguments, _recipes
from fastmaze.cli import options
from fastmaze.cli.output import check_output, print_bytes, progress_bar, send
from fastmaze.formats import text
from fastmaze.formats._picture import Tiles
from fastmaze.stream import SEEK_BUDGET

# A larger maze waits on disk, beside the output, to be marked or converted.
MAX_CELLS_IN_MEMORY = 1 << 29
STREAM_CELLS_A_WRITE = 1 << 14

maze_options = options.together(
    options.endpoints,
    options.solution,
    click.option("--braid", type=float, metavar="FRACTION", help="Open this share of the dead ends into loops."),
    click.option("--threads", type=int, help="The most threads to use.  [default: one a core]"),
    options.output,
    options.picture,
)


def _report_seed(given: int | None, used: int) -> None:
    if given is None:
        click.echo(f"seed: {used}", err=True)


def _make(
    generator: Callable[..., fastmaze.Maze],
    rows: int,
    cols: int,
    seed: int | None,
    endpoints: str | None,
    braid: float | None,
    threads: int | None,
    output: Path | None,
    **others: Any,
) -> None:
    own = options.given({name: others.pop(name) for name in _recipes.OPTIONS[generator.__name__]()})
    picture, used_seed = options.given(others), _arguments.seed(seed)
    check_output(output, (_arguments.integer("rows", rows, 1), _arguments.integer("cols", cols, 1)), picture)
    if braid is not None:
        _arguments.probability("braid", braid)

    with ExitStack() as stack:
        file = None
        if output is not None and output.suffix.lower() == ".maze" and endpoints is None and braid is None:
            file = output
        elif output is not None and rows * cols > MAX_CELLS_IN_MEMORY:
            folder = tempfile.TemporaryDirectory(".part", ".fastmaze-", output.parent, ignore_cleanup_errors=True)
            file = Path(stack.enter_context(folder), output.stem + ".maze")
        with progress_bar("Making") as progress:
            maze = generator(rows, cols, seed=used_seed, threads=threads, file=file, progress=progress, **own)
        if braid is not None:
            with progress_bar("Braiding") as progress:
                maze = maze.braid(braid, progress=progress)
        if endpoints is not None:
            with progress_bar("Marking") as progress:
                maze = maze.with_endpoints(*maze.suggest_endpoints(endpoints, seed=used_seed, progress=progress))
        if output is None:
            _report_seed(seed, used_seed)  # First, because a reader such as `head` may not wait for the end.
        if output is None or file is not output:
            send(maze, output, picture)
        del maze  # Windows cannot remove a file that is still mapped.
    if output is not None:
        _report_seed(seed, used_seed)


@click.command(short_help="Make a maze by Eller's algorithm.")
@options.together(options.rows, options.cols, options.seed, options.eller, maze_options)
def eller(**arguments: Any) -> None:
    """Make a maze by Eller's algorithm: short corridors and many dead ends.

    \b
    Examples:
      fastmaze eller --rows 10 --cols 18 --solution
      fastmaze eller --rows 40 --cols 60 --seed 7 --join-probability 0.8 -o maze.svg
      fastmaze eller --rows 100000 --cols 100000 -o huge.maze
    """
    _make(fastmaze.eller, **arguments)


@click.command("hunt-and-kill", short_help="Make a maze by Hunt-and-Kill.")
@options.together(options.rows, options.cols, options.seed, options.hunt_and_kill, maze_options)
def hunt_and_kill(**arguments: Any) -> None:
    """Make a maze by Hunt-and-Kill: long winding corridors and few dead ends.

    \b
    Examples:
      fastmaze hunt-and-kill --rows 10 --cols 18 --solution --style box
      fastmaze hunt-and-kill --rows 40 --cols 60 --endpoints farthest -o maze.png
      fastmaze hunt-and-kill --rows 20 --cols 30 --braid 0.5 --endpoints random -o level.tmj
    """
    _make(fastmaze.hunt_and_kill, **arguments)


def _bands_until_stopped(source: fastmaze.EllerStream, rows: int | None, delay: float) -> Iterator[Tiles]:
    """Ctrl-C closes the maze between two rows. A second one stops at once."""
    stopped = False

    def stop(number: int, frame: object) -> None:
        nonlocal stopped
        stopped = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    signal.signal(signal.SIGINT, stop)
    closing_row = float("inf") if rows is None else source.row + rows - 1
    step = 1 if delay else max(1, STREAM_CELLS_A_WRITE // source.cols)
    while not stopped and source.row < closing_row:
        yield source.take_strip(int(min(step, closing_row - source.row))).to_tiles()
        wake = time.monotonic() + delay
        while not stopped and time.monotonic() < wake:
            time.sleep(min(delay, 0.02))
    yield source.finish_strip().to_tiles()


@click.command(short_help="Print an endless maze.")
@options.together(options.cols, options.seed, options.eller, options.style)
@click.option("--from-row", type=click.IntRange(0), default=0, help="Begin at this row.")
@click.option("--rows", type=click.IntRange(1), help="Close the maze after this many rows.")
@click.option("--budget", type=int, default=SEEK_BUDGET, help="The most cells of work to spend on --from-row.")
@click.option("--delay", type=click.FloatRange(0), default=0, metavar="SECONDS", help="Pause after each row.")
def stream(
    cols: int,
    seed: int | None,
    style: str | None,
    from_row: int,
    rows: int | None,
    budget: int,
    delay: float,
    **probabilities: float | None,
) -> None:
    """Print an Eller maze row by row. Ctrl-C or --rows closes it into a perfect maze.

    With --from-row, the rows printed are the bottom of that maze, and may be joined only through those above.

    \b
    Examples:
      fastmaze stream --cols 19 --delay 0.1
      fastmaze stream --cols 19 --seed 7 --from-row 1000000000000 --rows 10
    """
    source = fastmaze.EllerStream(cols, seed=seed, **options.given(probabilities))
    with progress_bar("Seeking") as progress:
        source.seek(from_row, budget=budget, progress=progress)
    _report_seed(seed, source.seed)
    print_bytes(text.lines(_bands_until_stopped(source, rows, delay), style or "ascii"))


@click.command(short_help="Make a PDF book of puzzles.")
@click.option("--count", type=int, required=True, help="How many puzzles.")
@options.together(options.rows, options.cols, options.seed)
@click.option("-o", "--output", type=options.PATH, metavar="FILE.pdf", required=True, help="The book to write.")
@click.option("--per-page", type=int, help="Puzzles on a page, from 1 to 12.  [default: 1]")
@click.option("--no-answers", "answers", flag_value=False, default=None, help="Leave out the answer keys.")
@click.option("--algorithm", type=options.one_of("hunt-and-kill", "eller"), default="hunt-and-kill", show_default=True)
@options.together(options.page, options.endpoints, options.eller, options.hunt_and_kill)
def book(
    count: int,
    rows: int,
    cols: int,
    seed: int | None,
    output: Path,
    algorithm: str,
    endpoints: str | None,
    **others: Any,
) -> None:
    """Make a PDF book of numbered puzzles with their seeds, and answer keys at the back.

    \b
    Examples:
      fastmaze book --count 20 --rows 25 --cols 20 -o puzzles.pdf
      fastmaze book --count 24 --rows 12 --cols 12 --per-page 6 --paper letter --title "Rainy day" -o easy.pdf
    """
    from fastmaze.formats import book as layout

    rows, cols = _arguments.shape(rows, cols)
    layout.check_output(output)
    layout.check_size(count, rows * cols, count * rows * cols)
    pages = options.given({name: others.pop(name) for name in ("title", "paper", "font", "per_page", "answers")})
    mazes = fastmaze.batch(algorithm.replace("-", "_"), count, rows, cols, seed=seed, **options.given(others))
    marked = (maze.with_endpoints(*maze.suggest_endpoints(endpoints or "corners")) for maze in mazes)
    with progress_bar("Writing") as progress:
        fastmaze.save_book(marked, output, progress=progress, **pages)
    _report_seed(seed, mazes.seed)
