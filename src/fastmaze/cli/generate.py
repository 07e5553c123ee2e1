"""The commands that make one maze. There is one for each line in the table of algorithms."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from fastmaze._analysis.rooms import MOST_ROOMS
from fastmaze._order import Order
from fastmaze._util import arguments
from fastmaze.algorithms import CARVERS, Algorithm
from fastmaze.cli import masks, options
from fastmaze.cli.output import Output
from fastmaze.cli.terminal import progress_bar, report_seed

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
    own, mask, lattice = options.take(others, algorithm.flags), masks.take_mask(others), masks.take_lattice(others)
    sides, used_seed = masks.sides_for(lattice, mask, others.pop("rows"), others.pop("cols")), arguments.seed(seed)
    steps = options.take(others, ("rooms", "doors", "braid", "loops", "endpoints", "either_way"))
    destination = Output(output, options.given(others), show_marks="endpoints" in steps, on_lattice=bool(lattice))
    order = Order(algorithm.name, sides, own, lattice, mask, output=output, **steps)
    destination.check(order.size_for(used_seed), order.scratch_bytes)

    maze = order.make(used_seed, threads, progress_bar)
    if output is None:
        report_seed(seed, used_seed)  # First, because a reader such as `head` may not wait for the end.
    if order.regions and "rooms" in destination.writer.option_names():
        destination.options["rooms"] = order.regions
    if not order.writes_output:
        destination.send(maze, threads)
    if output is not None:
        report_seed(seed, used_seed)


def command_for(algorithm: Algorithm) -> click.Command:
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
