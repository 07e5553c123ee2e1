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

hunt_probability = options.flags_of([HUNT_AND_KILL])["hunt_probability"]


def world_for(seed: int | None, hunt_probability: float | None) -> fastmaze.HuntAndKillWorld:
    return fastmaze.HuntAndKillWorld(seed, **options.given({"hunt_probability": hunt_probability}))


@click.command(short_help="Make a window of the endless world.")
@click.option("--at", type=options.cell, default="0,0", metavar="R,C", help="Its top-left cell.  [default: 0,0]")
@options.together(options.rows, options.cols, options.seed, hunt_probability)
@options.together(options.threads, options.output, options.picture)
def world(
    at: Cell,
    rows: int,
    cols: int,
    seed: int | None,
    hunt_probability: float | None,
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
    source, destination = world_for(seed, hunt_probability), Output(output, options.given(others))
    if destination.writer.suffix == ".maze":
        raise ValueError("a .maze file holds a whole maze, and a window is open at its edges; use another format")
    destination.check(arguments.shape(rows, cols))
    with progress_bar("Making") as progress:
        window = source.window(*arguments.pair("--at", at), rows, cols, threads=threads, progress=progress)
    report_seed(seed, source.seed)
    destination.send(window, threads)
