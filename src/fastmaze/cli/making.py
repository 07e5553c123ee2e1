"""The commands that make mazes."""

import signal
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click

import fastmaze
from fastmaze._analysis.endpoints import require_findable
from fastmaze._analysis.rooms import MOST_ROOMS, require_room_for
from fastmaze._core.walls import walls_bytes
from fastmaze._util import arguments
from fastmaze.algorithms import TABLE
from fastmaze.algorithms.eller import ELLER
from fastmaze.algorithms.making import generate
from fastmaze.algorithms.plans import Algorithm
from fastmaze.cli import options, shapes
from fastmaze.cli.output import check_output, picture_options, print_bytes, progress_bar, report_seed, send
from fastmaze.formats import text
from fastmaze.formats.picture import Tiles
from fastmaze.stream import SEEK_BUDGET

# A larger maze waits on disk, beside the output, to be marked or converted.
MAX_CELLS_IN_MEMORY = 1 << 29
STREAM_CELLS_A_WRITE = 1 << 14

maze_options = options.together(
    options.endpoints,
    options.solution,
    options.braid,
    click.option("--rooms", type=click.IntRange(0, MOST_ROOMS), metavar="N", help="Clear this many rooms."),
    options.threads,
    options.output,
    options.picture,
)


def _make(
    algorithm: Algorithm,
    rows: int | None,
    cols: int | None,
    seed: int | None,
    endpoints: str | None,
    braid: float | None,
    rooms: int | None,
    threads: int | None,
    output: Path | None,
    **others: Any,
) -> None:
    own, used_seed = algorithm.complete(options.take(others, algorithm.flags)), arguments.seed(seed)
    stencil = shapes.take_stencil(others)
    rows, cols = shapes.shape_for(stencil, rows, cols)
    picture = picture_options(output, endpoints, options.given(others))
    shape = arguments.integer("rows", rows, 1), arguments.integer("cols", cols, 1)
    direct = (
        output is not None
        and output.suffix.lower() == ".maze"
        and braid is None
        and not (endpoints or rooms or stencil)
    )
    file, beside = (output, None) if direct else (None, output if rows * cols > MAX_CELLS_IN_MEMORY else None)
    check_output(output, shape, picture, walls_bytes(*shape) if beside else 0)
    if braid is not None:
        arguments.probability("braid", braid)
    require_room_for(shape, rooms or 0)
    require_findable(endpoints, shape)
    mask = stencil.mask(rows, cols) if stencil else None

    with progress_bar("Making") as progress:
        maze = generate(algorithm, rows, cols, used_seed, own, threads, file, progress, beside=beside)
    if mask is not None:
        with progress_bar("Masking") as progress:
            maze = maze.masked(mask, progress=progress)
    if rooms:
        maze = maze.with_rooms(maze.suggest_rooms(rooms, seed=used_seed))
    if braid is not None:
        with progress_bar("Braiding") as progress:
            maze = maze.braid(braid, seed=used_seed, progress=progress)
    if endpoints is not None:
        with progress_bar("Marking") as progress:
            ends = maze.suggest_endpoints(endpoints, seed=used_seed, threads=threads, progress=progress)
        maze = maze.with_endpoints(*ends)
    if output is None:
        report_seed(seed, used_seed)  # First, because a reader such as `head` may not wait for the end.
    if not direct:
        send(maze, output, picture, threads)
    if output is not None:
        report_seed(seed, used_seed)


def _command_for(algorithm: Algorithm) -> click.Command:
    name = options.spelled(algorithm.name)
    examples = "".join(f"\n  fastmaze {name} {example}" for example in algorithm.examples)
    add_options = options.together(shapes.sized, options.seed, options.of_algorithms(algorithm), maze_options)
    return click.command(
        name,
        short_help=f"Make a maze by {algorithm.title}.",
        help=f"Make a maze by {algorithm.title}: {algorithm.look}.\n\n\b\nExamples:{examples}",
    )(add_options(partial(_make, algorithm)))


GENERATORS = list(map(_command_for, TABLE.values()))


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
@options.together(options.cols, options.seed, options.of_algorithms(ELLER), options.style)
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
    report_seed(seed, source.seed)
    print_bytes(text.lines(_bands_until_stopped(source, rows, delay), style or text.DEFAULT_STYLE))
