"""The report's two charts."""

from math import isnan

from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator
from subjects import BANDED, PLAIN, SQUARES

COLORS = ["#2563eb", "#f0503c", "#e0a020"]
BARS = {
    "fastmaze, 2 threads": {"threads": 2},
    "fastmaze, 1 thread": {},
    "Plain C yardstick": {"program": "yardstick"},
    "Daedalus 3.5": {"program": "daedalus"},
}


def peers(r, path):
    figure = Figure((9, 2.5), layout="constrained")
    for axes, subject, color in zip(figure.subplots(1, 2), PLAIN, COLORS, strict=False):
        speeds = {label: 1000 / r("make", subject, **fields).ns() for label, fields in BARS.items()}
        speeds = {label: speed for label, speed in speeds.items() if not isnan(speed)}
        colors = [color if label.startswith("fastmaze") else "#9aa3ad" for label in speeds]
        bars = axes.barh(list(speeds), list(speeds.values()), color=colors)
        axes.bar_label(bars, [f"{speed:,.{0 if speed >= 10 else 1}f}" for speed in speeds.values()], padding=3)
        axes.set(title=str(subject), xlabel="million cells a second, 4096x4096")
        axes.margins(x=0.17)
        axes.invert_yaxis()
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


def scaling(r, path):
    figure = Figure((9, 3.6), layout="constrained")
    axes, sides, ticks = figure.subplots(), [side for side, _ in SQUARES], [0.5, 1, 2, 5, 10, 20, 50, 100]
    for subject, color in zip(BANDED, COLORS, strict=True):
        axes.plot(sides, [r("make", subject, shape).ns() for shape in SQUARES], "o-", color=color, label=str(subject))
    axes.set(xscale="log", yscale="log", xlabel="side of the maze, in cells", ylabel="ns a cell, one thread")
    axes.set_xticks(sides, map(str, sides))
    axes.set_yticks(ticks, map(str, ticks))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.grid(alpha=0.3)
    axes.legend()
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)
