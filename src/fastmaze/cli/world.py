"""The command that makes a window of the endless world."""

from pathlib import Path
from typing import Any

import click

import fastmaze
from fastmaze._util import arguments
from fastmaze._util.arguments import Cell
from fastmaze.algorithms.hunt_and_kill import HUNT_AND_KILL
from fastmaze.cli import options
from fastmaze.cli.output import Output
from fastmaze.cli.terminal import progress_bar, report_seed

world_options = options.together(
    options.flags_of([HUNT_AND_KILL])["hunt_probability"],
    click.option("--loop-probability", type=float, help="Chance that each wall is opened into a loop.  [default: 0.0]"),
)
WORLD_OPTIONS = ("hunt_probability", "loop_probability")


@click.command()
@click.option("--at", type=options.cell, default="0,0", metavar="R,C", help="Its top-left cell.  [default: 0,0]")
@options.together(options.rows, options.cols, options.seed, world_options)
@options.together(options.threads, options.output, options.picture)
def world(
    at: Cell,
    rows: int,
    cols: int,
    seed: int | None,
    threads: int | None,
    output: Path | None,
    **others: Any,
) -> None:
    """Make any window of a Hunt-and-Kill maze that has no end. Windows of one seed fit together.

    \b
    Examples:
      fastmaze world --seed 1 --at -5,1000000000000 --rows 10 --cols 18
      fastmaze world --seed 1 --at 64,-128 --rows 64 --cols 64 -o chunk.tmj
    """
    source = fastmaze.HuntAndKillWorld(seed, **options.take(others, WORLD_OPTIONS))
    destination = Output(output, options.given(others))
    if destination.writer.suffix == ".maze":
        raise ValueError("a .maze file holds a whole maze, and a window is open at its edges; use another format")
    destination.check(arguments.shape(rows, cols))
    with progress_bar("Making") as progress:
        window = source.window(*arguments.pair("--at", at), rows, cols, threads=threads, progress=progress)
    report_seed(seed, source.seed)
    destination.send(window, threads)
