"""The commands that make and measure training sets."""

import json
from pathlib import Path
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

import fastmaze
from fastmaze._analysis.endpoints import require_findable
from fastmaze._core.walls import walls_bytes
from fastmaze._util import arguments
from fastmaze.algorithms import TABLE
from fastmaze.cli import options
from fastmaze.cli.output import progress_bar, report_seed, say
from fastmaze.cli.reading import load, wall_is
from fastmaze.formats import npz


@click.command(short_help="Make many mazes, for a training set.")
@options.choice_of_algorithm(click.argument, "algorithm", metavar="ALGORITHM")
@click.option("--count", type=int, required=True, help="How many mazes.")
@options.together(options.rows, options.cols, options.seed)
@click.option("-o", "--output", type=options.PATH, metavar="FILE.npz", required=True, help="The file to write.")
@click.option("--first", type=int, help="The number of the first maze, for a split or a worker.")
@options.endpoints
@click.option("--solution", is_flag=True, help="Store the paths too, and their lengths.")
@options.braid
@click.option("--unique", is_flag=True, help="Drop each maze that repeats an earlier one.")
@options.together(options.threads, options.of_algorithms(*TABLE.values()))
def batch(
    algorithm: str,
    count: int,
    rows: int,
    cols: int,
    seed: int | None,
    output: Path,
    endpoints: str | None,
    solution: bool,
    braid: float | None,
    unique: bool,
    threads: int | None,
    **others: Any,
) -> None:
    """Make many mazes of one size, as arrays in a file that numpy.load opens.

    ALGORITHM is the name of a command that makes mazes.

    \b
    Examples:
      fastmaze batch wilson --count 100000 --rows 15 --cols 15 --endpoints farthest --solution -o train.npz
      fastmaze batch eller --count 5000 --rows 4 --cols 4 --seed 1 --unique -o tiny.npz
    """
    shape = arguments.shape(rows, cols)
    npz.check_output(output, arguments.integer("count", count, 0) * walls_bytes(*shape))
    require_findable(endpoints, shape)
    if braid is not None:
        arguments.probability("braid", braid)
    used_seed, own = arguments.seed(seed), options.given(others)
    with progress_bar("Making") as progress:
        mazes = fastmaze.batch(algorithm, count, *shape, seed=used_seed, threads=threads, progress=progress, **own)
    if braid is not None:
        with progress_bar("Braiding") as progress:
            mazes = mazes.braid(braid, threads=threads, progress=progress)
    if unique:
        mazes = mazes.unique()
    if endpoints is not None:
        with progress_bar("Marking") as progress:
            mazes = mazes.with_endpoints(*mazes.suggest_endpoints(endpoints, threads=threads, progress=progress))
    with progress_bar("Solving") as progress:
        mazes.save(output, solution=solution, threads=threads, progress=progress)
    if len(mazes) < count:
        say(f"{len(mazes):,} of the {count:,} mazes are different", aside=True)
    report_seed(seed, used_seed)


def _in_words(figure: int | NDArray[np.int64]) -> str:
    if isinstance(figure, int):
        return str(figure)
    return f"{figure.mean():.1f} on average, from {figure.min()} to {figure.max()}" if len(figure) else "no mazes"


@click.command(short_help="Measure a maze, or a batch.")
@click.argument("file", type=options.PATH)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON: for a batch, a list of each.")
@options.together(wall_is, options.threads)
def stats(file: Path, as_json: bool, wall_is: str | None, threads: int | None) -> None:
    """Count a maze's dead ends and junctions, and the cells, turns and decisions of its solution.

    The solution runs between the marks, else the corners. A decision is a junction on it.

    \b
    Examples:
      fastmaze stats level.maze
      fastmaze stats train.npz --json
    """
    mazes = fastmaze.load_batch(file) if file.suffix.lower() == ".npz" else load(file, wall_is)
    with progress_bar("Measuring") as progress:
        figures = mazes.stats(threads=threads, progress=progress)
    if as_json:
        say(json.dumps(figures, default=np.ndarray.tolist))
    else:
        say("\n".join(f"{name.replace('_', ' ')}: {_in_words(figure)}" for name, figure in figures.items()))
