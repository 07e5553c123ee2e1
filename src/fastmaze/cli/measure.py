"""The commands that check and measure a maze."""

import dataclasses
import json
from pathlib import Path
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

import fastmaze
from fastmaze.cli import options
from fastmaze.cli.input import load, wall_is
from fastmaze.cli.terminal import progress_bar, say


def _in_words(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name}={setting}" for name, setting in value.items())
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


@click.command()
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
    facts: dict[str, Any]
    if not isinstance(maze, fastmaze.Maze):
        facts = {"lattice": maze.lattice.name, "cells": len(maze.lattice.cells), **dataclasses.asdict(report)}
    else:
        facts = {"rows": maze.shape[0], "cols": maze.shape[1], **dataclasses.asdict(report)}
    facts |= {name: getattr(maze, name) for name in ("algorithm", "options", "seed", "start", "goal")}
    lines = (f"{name.replace('_', ' ')}: {_in_words(value)}" for name, value in options.given(facts).items())
    say(json.dumps(facts) if as_json else "\n".join(lines))
    return 0 if report.perfect and report.intact else 1


def _summary(figure: int | NDArray[np.int64]) -> str:
    if isinstance(figure, int):
        return str(figure)
    return f"{figure.mean():.1f} on average, from {figure.min()} to {figure.max()}" if len(figure) else "no mazes"


@click.command()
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
        say("\n".join(f"{name.replace('_', ' ')}: {_summary(figure)}" for name, figure in figures.items()))
