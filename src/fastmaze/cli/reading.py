"""The commands that start from a file."""

import dataclasses
import json
from pathlib import Path
from typing import Any

import click

import fastmaze
from fastmaze._util.arguments import Cell
from fastmaze._util.progress import chunks
from fastmaze.cli import options
from fastmaze.cli.output import (
    check_output,
    fits_terminal,
    format_of,
    holds_marks,
    picture_options,
    print_bytes,
    progress_bar,
    say,
    send,
)
from fastmaze.loading import load_with_remarks

wall_is = click.option("--wall-is", metavar="TILE", help="The character or number that is the wall in the file read.")


def load(file: Path, wall: str | None, output: Path | None = None) -> fastmaze.Maze:
    if output is not None and output.suffix.lower() != ".maze" and output.exists() and output.samefile(file):
        raise ValueError(f"{output}: it is the input, and would be lost; write another file")
    remarks: list[str] = []
    with progress_bar("Reading") as progress:
        maze = load_with_remarks(file, wall, progress, remarks.append)
    for remark in remarks:
        say(f"note: {file}: {remark}", aside=True)
    return maze


def _in_words(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name}={setting}" for name, setting in value.items())
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


@click.command(short_help="Say whether a maze is perfect and intact.")
@click.argument("file", type=options.PATH)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@options.together(wall_is, options.threads)
def check(file: Path, as_json: bool, wall_is: str | None, threads: int | None) -> int:
    """Count a maze's components, loops and dead ends. The status is 1 unless it is perfect and intact.

    \b
    Examples:
      fastmaze check huge.maze
      fastmaze check drawing.txt --json
    """
    maze = load(file, wall_is)
    with progress_bar("Checking") as progress:
        report = maze.check(threads=threads, progress=progress)
    facts = {"rows": maze.shape[0], "cols": maze.shape[1], **dataclasses.asdict(report)}
    facts |= {name: getattr(maze, name) for name in ("algorithm", "options", "seed", "start", "goal")}
    lines = (f"{name.replace('_', ' ')}: {_in_words(value)}" for name, value in options.given(facts).items())
    say(json.dumps(facts) if as_json else "\n".join(lines))
    return 0 if report.perfect and report.intact else 1


@click.command(short_help="Find the shortest path through a maze.")
@click.argument("file", type=options.PATH)
@click.option("--start", type=options.cell, metavar="R,C", help="[default: the maze's start, else top left]")
@click.option("--goal", type=options.cell, metavar="R,C", help="[default: the maze's goal, else bottom right]")
@click.option("--cells", "as_cells", is_flag=True, help="Print only the path, one R,C a line.")
@options.together(wall_is, options.threads, options.output, options.picture)
def solve(
    file: Path,
    start: Cell | None,
    goal: Cell | None,
    as_cells: bool,
    wall_is: str | None,
    threads: int | None,
    output: Path | None,
    **others: Any,
) -> None:
    """Print the length of the shortest path, and draw it if the maze is small or -o names a picture.

    A .maze, .tmj or .tmx file, or a .map with --scenario, stores the two ends. The status is 1 if there is no path.

    \b
    Examples:
      fastmaze solve drawing.txt
      fastmaze solve huge.maze --start 0,0 --goal 5000,200 --crop 0:100,0:100 -o corner.png
    """
    picture, kind = options.given(others), format_of(output)
    if "solution" in kind.options:
        picture["solution"] = True
    elif not holds_marks(output, picture):
        raise ValueError(f"{output}: this format holds neither a path nor marks; use .txt, .png, .svg, .pdf or .maze")
    check_output(output, None, picture)
    maze = load(file, wall_is, output)
    drawn = output is not None or (not as_cells and ("region" in picture or fits_terminal(maze.shape, picture)))
    if drawn:
        check_output(output, maze.shape, picture)
    if not (start or goal or maze.start or maze.goal):
        say(f"note: {file}: found no marks, so took the corners; --start and --goal choose others", aside=True)
    with progress_bar("Solving") as progress:
        path = maze.solve(start, goal, threads=threads, progress=progress)
    maze = maze.with_endpoints(path[0], path[-1])

    if drawn:
        send(maze, output, picture | {"solution": path} if "solution" in picture else picture, threads)
    if as_cells:
        parts = (path[first:last].tolist() for first, last in chunks(0, len(path), 1))
        print_bytes("".join(f"{row},{col}\n" for row, col in part).encode() for part in parts)
    else:
        say(f"{len(path) - 1} steps from {maze.start} to {maze.goal}")


@click.command(short_help="Write a maze in another format.")
@click.argument("source", metavar="IN", type=options.PATH)
@click.argument("output", metavar="OUT", type=options.PATH)
@options.endpoints
@click.option("--seed", type=int, help="For random endpoints.  [default: the maze's own, else one from its walls]")
@options.together(wall_is, options.solution, options.threads, options.picture)
def convert(
    source: Path,
    output: Path,
    endpoints: str | None,
    seed: int | None,
    wall_is: str | None,
    threads: int | None,
    **others: Any,
) -> None:
    """Read IN and write OUT, each in the format that its extension names.

    \b
    Examples:
      fastmaze convert drawing.txt drawing.svg --solution
      fastmaze convert huge.maze corner.png --crop 0:100,0:160
      fastmaze convert huge.maze overview.png --solution --fit 2000
    """
    if seed is not None and endpoints != "random":
        raise ValueError("--seed applies only to --endpoints random")
    picture = picture_options(output, endpoints, options.given(others))
    check_output(output, None, picture)
    maze = load(source, wall_is, output)
    check_output(output, maze.shape, picture)
    if endpoints is not None:
        with progress_bar("Marking") as progress:
            ends = maze.suggest_endpoints(endpoints, seed=seed, threads=threads, progress=progress)
        maze = maze.with_endpoints(*ends)
    send(maze, output, picture, threads)
