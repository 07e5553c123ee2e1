"""The command that prints an endless maze."""

import signal
import time
from collections.abc import Iterator

import click

import fastmaze
from fastmaze._render import text
from fastmaze._render.picture import Tiles
from fastmaze.algorithms.eller import ELLER
from fastmaze.cli import options
from fastmaze.cli.terminal import print_bytes, progress_bar, report_seed
from fastmaze.stream import SEEK_BUDGET

STREAM_CELLS_A_WRITE = 1 << 14


def _bands_until_stopped(source: fastmaze.EllerStream, rows: int | None, delay: float) -> Iterator[Tiles]:
    """Yield the stream's tiles until `rows` are done or Ctrl-C is pressed, and then the closing row.

    A second Ctrl-C stops at once.
    """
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


@click.command()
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

    With --from-row, the rows printed are the bottom of that maze, and may be connected only through those above.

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
