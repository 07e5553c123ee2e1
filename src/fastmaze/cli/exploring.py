"""The commands for what is too large to take in whole."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

import fastmaze
from fastmaze._util import arguments
from fastmaze._util.arguments import Cell
from fastmaze.algorithms.hunt_and_kill import HUNT_AND_KILL
from fastmaze.cli import options
from fastmaze.cli.output import check_output, format_of, progress_bar, report_seed, say, send
from fastmaze.cli.reading import load, wall_is
from fastmaze.window import FARTHEST
from fastmaze.world import SOLVE_BUDGET

hunt_probability = options.flags_of(HUNT_AND_KILL)["hunt_probability"]


def _world(seed: int | None, hunt_probability: float | None) -> fastmaze.HuntAndKillWorld:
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
    source, picture = _world(seed, hunt_probability), options.given(others)
    if format_of(output).writer_name == "maze":
        raise ValueError("a .maze file holds a whole maze, and a window is open at its edges; use another format")
    check_output(output, arguments.shape(rows, cols), picture)
    with progress_bar("Making") as progress:
        window = source.window(*at, rows, cols, threads=threads, progress=progress)
    report_seed(seed, source.seed)
    send(window, output, picture, threads)


@click.command(short_help="Look around a maze, or the endless world, in a browser.")
@click.argument("file", type=options.PATH, required=False)
@click.option("--world", "endless", is_flag=True, help="Show the endless world in place of a file.")
@options.together(options.seed, hunt_probability)
@click.option("--budget", type=int, help="The most cells that a solve in the world may sweep.  [default: 2^32]")
@click.option("--port", type=click.IntRange(1024, 65535), help="Listen on this port.  [default: any free one]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@wall_is
def view(
    file: Path | None,
    endless: bool,
    seed: int | None,
    hunt_probability: float | None,
    budget: int | None,
    port: int | None,
    no_browser: bool,
    wall_is: str | None,
) -> None:
    """Pan, zoom and solve a maze of any size. It is served to this machine alone, until Ctrl-C.

    \b
    Examples:
      fastmaze view huge.maze
      fastmaze view --world --seed 1
    """
    import webbrowser  # These would slow the start of every other command.

    from fastmaze._viewer.scenes import MazeScene, Scene, WorldScene
    from fastmaze._viewer.server import Viewer

    if endless == (file is not None):
        raise ValueError("give either a FILE or --world")
    scene: Scene
    if file is None:
        source = _world(seed, hunt_probability)
        scene = WorldScene(source, SOLVE_BUDGET if budget is None else arguments.integer("budget", budget, 1, FARTHEST))
        report_seed(seed, source.seed)
    elif (seed, hunt_probability, budget) != (None, None, None):
        raise ValueError("--seed, --hunt-probability and --budget apply only to --world")
    else:
        scene = MazeScene(load(file, wall_is), click.format_filename(file, shorten=True))
    try:
        viewer = Viewer(scene, port or 0)
    except OSError as error:
        raise OSError(error.errno, error.strerror, f"port {port or 0}") from None
    with viewer, suppress(KeyboardInterrupt):
        say(viewer.url)
        say("Press Ctrl-C to stop.", aside=True)
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[viewer.url], daemon=True).start()
        viewer.serve_forever()
