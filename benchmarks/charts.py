"""The report's two charts."""

from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator
from subjects import ALGORITHMS, SIDES

COLORS = {"eller": "#2563eb", "hunt": "#f0503c", "columns": "#e0a020"}


def peers(results, path):
    figure = Figure((9, 2.5), layout="constrained")
    for axes, algorithm in zip(figure.subplots(1, 2), ("eller", "hunt"), strict=True):
        cases = {
            "fastmaze, 2 threads": "4096x4096 threads=2",
            "fastmaze, 1 thread": "4096x4096 threads=1",
            "Plain C yardstick": "yardstick",
            "Daedalus 3.5": "daedalus",
        }
        records = [results[f"{algorithm} {case}"] for case in cases.values()]
        speeds = [0 if "failure" in record else record["cells"] / record["seconds"] / 1e6 for record in records]
        bars = axes.barh(list(cases), speeds, color=[COLORS[algorithm]] * 2 + ["#9aa3ad"] * 2)
        labels = [record.get("failure", f"{speed:,.0f}") for record, speed in zip(records, speeds, strict=True)]
        axes.bar_label(bars, labels, padding=3)
        axes.set(title=ALGORITHMS[algorithm], xlabel="million cells a second, 4096x4096", xlim=(0, 1.17 * max(speeds)))
        axes.invert_yaxis()
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


def scaling(results, path):
    figure = Figure((9, 3.6), layout="constrained")
    axes = figure.subplots()
    for algorithm, label in ALGORITHMS.items():
        axes.plot(
            SIDES, [results.square(algorithm, side) for side in SIDES], "o-", color=COLORS[algorithm], label=label
        )
    axes.set(xscale="log", yscale="log", xlabel="side of the maze, in cells", ylabel="ns a cell, one thread")
    axes.set_xticks(SIDES, map(str, SIDES))
    ticks = [1, 2, 5, 10, 20, 50, 100]
    axes.set_yticks(ticks, map(str, ticks))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.grid(alpha=0.3)
    axes.legend()
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)
