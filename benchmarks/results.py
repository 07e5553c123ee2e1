"""A run's data, and the targets that it is held to."""

from typing import NamedTuple

from subjects import ALGORITHMS, OPTIONS, SHAPES, spelled

MIB = 1 << 20


class Results(dict):
    """Records by name. Each has `seconds` (the best round), `median`, `worst` and `cells`."""

    def ns(self, name, statistic="seconds"):
        return self[name][statistic] * 1e9 / self[name]["cells"]

    def square(self, algorithm, side=4096, threads=1):
        return self.ns(f"{algorithm} {side}x{side} threads={threads}")

    def yardstick(self, algorithm):
        return self.ns("eller yardstick" if algorithm == "eller" else "hunt yardstick")

    def mib(self, name):
        """Peak anonymous memory, less the path."""
        return (self[name]["peak_bytes"] - self[name].get("path_bytes", 0)) / MIB


class Target(NamedTuple):
    what: str
    figures: list  # One for each algorithm, or None where it does not apply.
    bound: float
    at_least: bool = False

    @property
    def met(self):
        figures = [figure for figure in self.figures if figure is not None]
        return min(figures) >= self.bound if self.at_least else max(figures) <= self.bound


def targets(r):
    def each(figure, algorithms=ALGORITHMS):
        return [figure(a) if a in algorithms else None for a in ALGORITHMS]

    def slowdown(a):
        cases = [f"{a} {rows}x{cols}" for rows, cols in SHAPES] + [f"{a} {spelled(o)}" for b, o in OPTIONS if b == a]
        return max(r.ns(f"{case} threads=2") / r.ns(f"{case} threads=1") for case in cases)

    def speed(a):
        return r.yardstick(a) / r.square(a)

    def beyond_walls(a):
        return (
            r.mib(f"{a} memory") - r.mib("import memory") - r[f"{a} memory"]["cells"] / 4 / MIB * (1 + (a == "columns"))
        )

    two = ["eller", "hunt"]
    yield Target("Speed over the yardstick, one thread", each(speed, ["eller"]), 4.5, at_least=True)
    yield Target("Speed over the yardstick, one thread", each(speed, ["hunt", "columns"]), 3, at_least=True)
    yield Target(
        "Two threads over one, 16384x16384", each(lambda a: r.square(a, 16384) / r.square(a, 16384, 2)), 1.8, True
    )
    yield Target("Time a cell, 16384x16384 over 4096x4096", each(lambda a: r.square(a, 16384) / r.square(a)), 1.3)
    yield Target(
        "Time a cell, width 262,144 over 4096", each(lambda a: r.ns(f"{a} 4096x262144 threads=1") / r.square(a)), 1.5
    )
    yield Target("One 16x16 maze, in yardstick cells", each(lambda a: 256 * r.square(a, 16) / r.yardstick(a)), 2500)
    yield Target("Time a cell, batch over 4096x4096", each(lambda a: r.ns(f"{a} batch threads=1") / r.square(a)), 3)
    yield Target("Time with two threads over one, worst shape or option", each(slowdown), 1.25)
    yield Target(
        "`check` over the yardstick's Eller", each(lambda a: r.ns(f"{a} check") / r.yardstick("eller"), two), 1.5
    )
    yield Target(
        "`solve` over the yardstick's Eller, worst of 15 mazes",
        each(lambda a: r.ns(f"{a} solve", "worst") / r.yardstick("eller"), two),
        1.5,
    )
    seek = r[f"seek {10**15}"]["median"] / r["take 4096"]["seconds"]
    yield Target("Median `seek` over making 4,096 rows, width 1024", [seek, None, None], 1)
    raster = [r.ns(f"png raster solved={s}") / r.ns(f"png whole solved={s}") for s in (False, True)]
    yield Target("Rasterising's share of writing a PNG", [max(raster), None, None], 0.5)
    if "import memory" in r:
        yield Target("MiB beyond the import and the walls, 16384x16384", each(beyond_walls), 64)
    if "hunt huge png" in r:
        steps = ["generate", "check", "solve"]
        yield Target(
            "MiB beyond the path, 100,000 x 100,000, worst step",
            each(lambda a: max(r.mib(f"{a} huge {s}") for s in steps)),
            256,
        )
        yield Target(
            "CPU time a cell to generate there, over 4096x4096",
            each(lambda a: r.ns(f"{a} huge generate", "cpu_seconds") / r.square(a)),
            1.5,
        )
        yield Target(
            "CPU time a cell to check there, over 4096x4096",
            each(lambda a: r.ns(f"{a} huge check", "cpu_seconds") / r.ns(f"{a} check"), two),
            1.5,
        )
        yield Target(
            "CPU time a cell to load and solve there, over `check` and the median `solve` at 4096x4096",
            each(
                lambda a: r.ns(f"{a} huge solve", "cpu_seconds") / (r.ns(f"{a} check") + r.ns(f"{a} solve", "median")),
                two,
            ),
            1.5,
        )
        yield Target("MiB beyond the path, 50,000 x 50,000 to PNG", [None, r.mib("hunt huge png"), None], 256)
