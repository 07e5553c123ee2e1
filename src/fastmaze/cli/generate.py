"""The commands that make one maze. There is one for each line in the table of algorithms."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from fastmaze._analysis.rooms import MOST_ROOMS
from fastmaze._lattice_choice import LatticeChoice
from fastmaze._pipeline import Edits, LatticeOrder, MazeOrder
from fastmaze._util import arguments
from fastmaze.algorithms import TABLE
from fastmaze.algorithms.algorithm import Algorithm
from fastmaze.cli import masks, options
from fastmaze.cli.output import Output
from fastmaze.cli.terminal import progress_bar, report_seed
from fastmaze.lattices._lattice import network_of
from fastmaze.reference._lattice import CARVERS

maze_options = options.together(
    options.endpoints,
    options.either_way,
    options.solution,
    options.braid,
    options.loops,
    click.option("--rooms", type=click.IntRange(0, MOST_ROOMS), metavar="N", help="Clear this many rooms."),
    click.option("--doors", type=click.IntRange(1), metavar="N", help="Give each room exactly this many doors."),
    options.threads,
    options.output,
    options.picture,
)


def _generate(algorithm: Algorithm, seed: int | None, threads: int | None, output: Path | None, **others: Any) -> None:
    own, mask, lattice = (
        options.take(others, algorithm.flags),
        masks.take_mask(others),
        LatticeChoice.taken_from(others),
    )
    rows, cols, used_seed = others.pop("rows"), others.pop("cols"), arguments.seed(seed)
    edits = Edits(mask, **options.take(others, Edits._fields[1:]))
    destination = Output(
        output, options.given(others), show_marks=edits.endpoints is not None, on_lattice=bool(lattice)
    )
    order: MazeOrder | LatticeOrder
    if lattice:
        order = LatticeOrder(algorithm.name, lattice, masks.sides_for(lattice, mask, rows, cols), used_seed, own, edits)
        destination.check(network_of(order.lattice))
    else:
        rows, cols = masks.shape_for(mask, rows, cols)
        shape = arguments.integer("rows", rows, 1), arguments.integer("cols", cols, 1)
        order = MazeOrder(algorithm, shape, used_seed, algorithm.complete(own), edits, output)
        destination.check(shape, order.scratch_bytes)

    maze = order.make(threads, progress_bar)
    if output is None:
        report_seed(seed, used_seed)  # First, because a reader such as `head` may not wait for the end.
    if isinstance(order, MazeOrder) and order.rooms and "rooms" in destination.writer.option_names():
        destination.options["rooms"] = order.rooms
    if not (isinstance(order, MazeOrder) and order.writes_output):
        destination.send(maze, threads)
    if output is not None:
        report_seed(seed, used_seed)


def _command_for(algorithm: Algorithm) -> click.Command:
    name = options.spelled(algorithm.name)
    examples = "".join(f"\n  fastmaze {name} {example}" for example in algorithm.examples)
    lattice_flags = masks.lattice_flags if algorithm.name in CARVERS else masks.no_lattice
    add_options = options.together(
        masks.size_flags, lattice_flags, masks.mask_flags, options.seed, options.of_algorithms(algorithm), maze_options
    )
    return click.command(
        name,
        short_help=f"Make a maze by {algorithm.title}.",
        help=f"Make a maze by {algorithm.title}: {algorithm.look}.\n\n\b\nExamples:{examples}",
    )(add_options(partial(_generate, algorithm)))


GENERATORS = list(map(_command_for, TABLE.values()))
