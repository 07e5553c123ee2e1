"""Measures what sets the algorithms apart, for the gallery's table. `make_pictures.py` runs it."""

import json
from pathlib import Path

import numpy as np
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure
from PIL import Image

import fastmaze
from fastmaze.algorithms import TABLE

MEASURED = json.loads((Path(__file__).parent / "benchmarks" / "data.json").read_text(encoding="utf-8"))
SIDE, SEEDS = 100, 4000
LARGE = 16384, 16384
TITLES = {name: TABLE[name].title.removesuffix("'s algorithm").removeprefix("the ") for name in fastmaze.ALGORITHMS}
TITLES = {name: title[0].upper() + title[1:] for name, title in TITLES.items()}


def time_of(name):
    def seconds_a_cell(algorithm):
        """At 4096x4096, or else at the largest size below it that was measured."""
        case = {"work": "make", "program": "fastmaze", "algorithm": algorithm, "options": {}, "threads": 1}
        records = [each for each in MEASURED["records"] if case.items() <= each["case"].items()]
        squares = {each["case"]["rows"]: each for each in records if each["case"]["rows"] == each["case"]["cols"]}
        record = squares[max(side for side in squares if side <= 4096)]
        return record["seconds"] / record["cells"]

    ratio = seconds_a_cell(name) / seconds_a_cell("eller")
    return f"{ratio:.0f}x" if ratio >= 1 else f"{ratio:.1g}x"


def memory_of(name):
    per_cell = TABLE[name].plan(LARGE, 0, TABLE[name].complete({})).working_bytes / (LARGE[0] * LARGE[1])
    return f"{per_cell:.1f} bytes a cell" if per_cell else "Some rows"


def streaming_of(name):
    ways = ["files", "Dask"] * TABLE[name].banded + ["endless"] * (name == "eller")
    return f"Yes: {', '.join(ways)}" if ways else "No"


def survey(name):
    """How many solutions cross each cell, and the table's measured entries."""
    crossings, dead_ends, above = np.zeros((SIDE, SIDE)), 0, 0
    for maze in fastmaze.batch(name, SEEDS, SIDE, SIDE, seed=1):
        rows, cols = maze.solve().T
        crossings[rows, cols] += 1
        dead_ends += maze.check().dead_ends
        above += cols.sum() > rows.sum()
    cells = SEEDS * SIDE**2
    return crossings, [f"{dead_ends / cells:.0%}", f"{crossings.sum() / SEEDS:,.0f}", f"{above / SEEDS:.0%}"]


def chooser(picture):
    """Draw the picture of the solutions, and return the section's lines."""
    figure = Figure((10, 3.9), layout="constrained")
    headings = ["", "Time", "Working memory", "Streams", "Dead ends", "Solution, cells", "Above the diagonal"]
    table = [headings, ["---", "--:", "---", "---", "--:", "--:", "--:"]]
    for number, (name, title) in enumerate(TITLES.items(), 1):
        axes = figure.add_subplot(2, (len(TITLES) + 1) // 2, number)
        crossings, entries = survey(name)
        table.append([title, time_of(name), memory_of(name), streaming_of(name), *entries])
        shown = axes.imshow(crossings / SEEDS, cmap="magma", norm=PowerNorm(0.6, 0, 0.4))
        axes.set(title=title, xticks=[], yticks=[])
    figure.colorbar(shown, ax=figure.axes, format="{x:.0%}", ticks=[0, 0.1, 0.2, 0.4], shrink=0.8, extend="max")
    figure.savefig(picture, dpi=90)
    with Image.open(picture) as image:
        image.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(picture, optimize=True)
    return [
        "## Choosing one",
        "",
        "Take Wilson for a training set or a fair puzzle: every perfect maze is equally likely.",
        "Take the backtracker for a long solution, and Eller or Hunt-and-Kill for speed or a huge maze.",
        "The mazes of sidewinder and the binary tree are easy: no path from the top row ever turns north.",
        "",
        *("| " + " | ".join(row) + " |" for row in table),
        "",
        f"The last three columns are from {SEEDS:,} mazes of {SIDE}x{SIDE}, solved from top left to bottom right.",
        "The last is the bias: the share of solutions that run, on average, above the diagonal. An even algorithm has",
        "about 50%. Time is over Eller's, from the [benchmarks](benchmarks.md); Aldous-Broder's is at 1024x1024, and",
        "grows with the size. Working memory is the most that is needed",
        "[beyond the maze itself](limits.md#memory).",
        "",
        f"![The share of the solutions that cross each cell](pictures/{picture.name})",
        "",
        "Each square shows the share of those solutions that cross each cell.",
        "",
    ]
