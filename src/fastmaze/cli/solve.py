"""The command that solves a maze."""

from pathlib import Path
from typing import Any

import click

from fastmaze import Maze
from fastmaze._util.progress import chunks
from fastmaze.cli import options
from fastmaze.cli.input import load, wall_is
from fastmaze.cli.output import Output, size_of
from fastmaze.cli.terminal import print_bytes, progress_bar, say


@click.command()
@click.argument("file", type=options.PATH)
@click.option("--start", type=options.cell, metavar="R,C", help="[default: the maze's start, else top left]")
@click.option("--goal", type=options.cell, metavar="R,C", help="[default: the maze's goal, else bottom right]")
@click.option("--cells", "as_cells", is_flag=True, help="Print only the path, one R,C a line.")
@options.together(wall_is, options.threads, options.output, options.picture)
def solve(
    file: Path,
    start: tuple[int, ...] | None,
    goal: tuple[int, ...] | None,
    as_cells: bool,
    wall_is: str | None,
    threads: int | None,
    output: Path | None,
    **others: Any,
) -> None:
    """Print the length of the shortest path, and draw it if the maze is small or -o names a picture.

    A .maze, .tmj or .tmx file, or a .map with --scenario, stores the two ends. On levels, a cell is L,R,C. The status
    is 1 if there is no path.

    \b
    Examples:
      fastmaze solve drawing.txt
      fastmaze solve huge.maze --start 0,0 --goal 5000,200 --crop 0:100,0:100 -o corner.png
    """
    destination = Output(output, options.given(others), on_lattice=None)
    draws_path = "solution" in destination.writer.option_names()
    if not draws_path and not destination.holds_marks:
        raise ValueError(f"{output}: this format holds neither a path nor marks; use .png, .svg, .pdf or .maze")
    destination.check(None)
    maze = load(file, wall_is, output)
    is_cropped = "region" in destination.options
    drawn = output is not None or (not as_cells and (is_cropped or destination.fits_terminal(size_of(maze))))
    if drawn:
        destination.check(size_of(maze))
    if unmarked := [name for name, end in (("start", start or maze.start), ("goal", goal or maze.goal)) if not end]:
        choice = "found no marks, so took the corners; --start and --goal choose others"
        if len(unmarked) == 1:
            choice = f"found no {unmarked[0]}, so took a corner; --{unmarked[0]} chooses another"
        if not isinstance(maze, Maze):
            choice = choice.replace("the corners", "the default ends").replace("a corner", "the default")
        say(f"note: {file}: {choice}", aside=True)
    with progress_bar("Solving") as progress:
        path = maze.solve(start, goal, threads=threads, progress=progress)
    maze = maze.with_endpoints(path[0], path[-1])

    if drawn:
        destination.options |= {"solution": path} if draws_path else {}
        destination.send(maze, threads)
    if as_cells:
        line = ",".join(["%d"] * path.shape[1]) + "\n"
        parts = (path[first:last].tolist() for first, last in chunks(0, len(path), 1))
        print_bytes("".join(line % tuple(cell) for cell in part).encode() for part in parts)
    else:
        say(f"{len(path) - 1} steps from {maze.start} to {maze.goal}")
