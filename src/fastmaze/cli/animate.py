"""The command that animates an algorithm."""

from pathlib import Path
from typing import Any

import click

import fastmaze
from fastmaze._util import arguments
from fastmaze.algorithms import TABLE
from fastmaze.animation import DEFAULT_SECONDS
from fastmaze.cli import options
from fastmaze.cli.masks import no_lattice
from fastmaze.cli.terminal import progress_bar, report_seed


@click.command()
@options.choice_of_algorithm(click.argument, "algorithm", metavar="ALGORITHM")
@options.together(options.rows, options.cols, no_lattice, options.seed)
@click.option("-o", "--output", type=options.PATH, metavar="FILE.gif", required=True, help="The animation to write.")
@click.option("--seconds", type=float, help=f"How long it lasts.  [default: {DEFAULT_SECONDS}]")
@click.option("--cell", type=int, help="Corridor width, in pixels.  [default: to suit the size]")
@click.option("--wall", type=int, help="Wall thickness, in pixels.  [default: to suit the size]")
@options.of_algorithms(*TABLE.values())
def animate(algorithm: str, rows: int, cols: int, seed: int | None, output: Path, **others: Any) -> None:
    """Make a looping GIF of an algorithm at work. It ends on the maze that the same seed gives.

    ALGORITHM is the name of a command that makes mazes.

    \b
    Examples:
      fastmaze animate wilson --rows 20 --cols 30 -o wilson.gif
      fastmaze animate hunt-and-kill --rows 8 --cols 12 --seconds 30 --max-walk 5 -o slow.gif
    """
    used_seed, given = arguments.seed(seed), options.given(others)
    with progress_bar("Drawing") as progress:
        fastmaze.save_animation(algorithm, rows, cols, output, seed=used_seed, progress=progress, **given)
    report_seed(seed, used_seed)
