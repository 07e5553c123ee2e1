"""Reads the maze that a command starts from."""

from pathlib import Path

import click

import fastmaze
from fastmaze.cli.terminal import progress_bar, say
from fastmaze.loading import load_with_remarks

wall_is = click.option("--wall-is", metavar="TILE", help="The character or number that is the wall in the file read.")


def load(file: Path, wall: str | None, output: Path | None = None) -> "fastmaze.Maze | fastmaze.LatticeMaze":
    """Load a maze, and print any notes on how it was read. Refuse an `output` that would overwrite it and lose data."""
    if output is not None and output.suffix.lower() != ".maze" and output.exists() and output.samefile(file):
        raise ValueError(f"{output}: it is the input, and would be lost; write another file")
    remarks: list[str] = []
    with progress_bar("Reading") as progress:
        maze = load_with_remarks(file, wall, progress, remarks.append)
    for remark in remarks:
        say(f"note: {file}: {remark}", aside=True)
    return maze
