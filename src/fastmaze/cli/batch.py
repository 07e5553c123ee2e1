"""The command that makes a training set."""

from pathlib import Path
from typing import Any

import click

from fastmaze._core.walls import walls_bytes
from fastmaze._order import Order
from fastmaze._util import arguments
from fastmaze.algorithms import TABLE
from fastmaze.cli import options
from fastmaze.cli.masks import no_lattice
from fastmaze.cli.terminal import progress_bar, report_seed, say
from fastmaze.formats.npz import Npz
from fastmaze.formats.protocol import check_path


@click.command()
@options.choice_of_algorithm(click.argument, "algorithm", metavar="ALGORITHM")
@click.option("--count", type=int, required=True, help="How many mazes.")
@options.together(options.rows, options.cols, no_lattice, options.seed)
@click.option("-o", "--output", type=options.PATH, metavar="FILE.npz", required=True, help="The file to write.")
@click.option("--first", type=int, help="The number of the first maze, for a split or a worker.")
@options.together(options.endpoints, options.either_way)
@click.option("--solution", is_flag=True, help="Store the paths too, and their lengths.")
@options.together(options.braid, options.loops)
@click.option("--unique", is_flag=True, help="Drop each maze that repeats an earlier one.")
@options.together(options.threads, options.of_algorithms(*TABLE.values()))
def batch(
    algorithm: str, count: int, seed: int | None, output: Path, solution: bool, threads: int | None, **others: Any
) -> None:
    """Make many mazes of one size, as arrays in a file that numpy.load opens.

    ALGORITHM is the name of a command that makes mazes.

    \b
    Examples:
      fastmaze batch wilson --count 100000 --rows 15 --cols 15 --endpoints farthest --solution -o train.npz
      fastmaze batch eller --count 5000 --rows 4 --cols 4 --seed 1 --unique -o tiny.npz
    """
    shape, used_seed = arguments.shape(others.pop("rows"), others.pop("cols")), arguments.seed(seed)
    check_path(Npz(arguments.integer("count", count, 0) * walls_bytes(*shape)), output)
    steps = options.take(others, ("first", "braid", "loops", "unique", "endpoints", "either_way"))
    mazes = Order(algorithm, shape, options.given(others), count=count, **steps).make(used_seed, threads, progress_bar)
    with progress_bar("Solving") as progress:
        mazes.save(output, solution=solution, threads=threads, progress=progress)
    if len(mazes) < count:
        say(f"{len(mazes):,} of the {count:,} mazes are different", aside=True)
    report_seed(seed, used_seed)
