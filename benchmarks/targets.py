"""The targets that a run is held to."""

from math import isnan
from typing import NamedTuple

import numpy as np
from results import MIB, label_of, number
from subjects import (
    BACKTRACKER,
    BANDED,
    CHUNK,
    CLASSICS,
    COLUMNS,
    COMPILED,
    ELLER,
    FIRST_WINDOW_MAZE,
    HEADINGS,
    HEXAGONS,
    HUGE,
    HUGE_PNG,
    HUNT,
    KRUSKAL,
    LARGE,
    LARGE_PNG,
    LATTICE_STEPS,
    LOOPS,
    NARROW,
    OPTIONS,
    PLAIN,
    SCREEN,
    SMALL,
    STANDARD,
    STARTS,
    STEPS,
    STREAM,
    TRAINING,
    WIDE,
    WILSON,
    case,
)

NO_SLOWER = 0.97  # Two timings of the same code can differ by 3%.


class Target(NamedTuple):
    what: str
    figures: list  # Pairs of a subject and its figure.
    sign: str
    bound: float

    @property
    def verdict(self):
        figures = [figure for _, figure in self.figures]
        if any(figure < self.bound if self.sign == "≥" else figure > self.bound for figure in figures):
            return "missed"
        return "not run" if any(map(isnan, figures)) else "met"

    def __str__(self):
        figures = "; ".join(f"{subject}: {number(figure)}" for subject, figure in self.figures)
        return f"{self.verdict.upper():8}{self.what} {self.sign} {self.bound:g}. {figures}"


def target(what, sign, bound, subjects, figure):
    return Target(what, [(subject, figure(subject)) for subject in subjects], sign, bound)


def _making(r):
    def ns(subject, shape=STANDARD):
        return r("make", subject, shape).ns()

    def worst_on_two_threads(subject):
        records = [r("make", subject, shape) for shape in (WIDE, *NARROW)]
        records += [r("make", other) for other in OPTIONS if subject in PLAIN and other.algorithm == subject.algorithm]
        return np.max([r.speedup(record, threads=2) for record in records])

    for subjects, bound in (([ELLER], 14), ([HUNT, COLUMNS], 3)):
        yield target("Speed over the yardstick", "≥", bound, subjects, lambda s: r.yardstick(s) / ns(s))
    for what, sign, bound, figure in [
        ("Two threads over one, 16384x16384", "≥", 1.8, lambda s: ns(s, LARGE) / r("make", s, LARGE, threads=2).ns()),
        ("Time with two threads over one, worst shape or option", "≤", 1.25, worst_on_two_threads),
        ("Time a cell, 16384x16384 over 4096x4096", "≤", 1.3, lambda s: ns(s, LARGE) / ns(s)),
        ("Time a cell, width 262,144 over 4096", "≤", 1.5, lambda s: ns(s, WIDE) / ns(s)),
        ("Time a cell, batch over 4096x4096", "≤", 3, lambda s: r("batch", s, SMALL).ns() / ns(s)),
        ("One 16x16 maze, in yardstick cells", "≤", 2500, lambda s: 256 * ns(s, SMALL) / r.yardstick(s)),
    ]:
        yield target(what, sign, bound, BANDED, figure)
    seek = r("seek", ELLER, STREAM, row=10**15).median / r("take", ELLER, STREAM).seconds
    yield Target("Median `seek` over making 4,096 rows, width 1024", [(ELLER, seek)], "≤", 1)


def _using(r):
    def on_two_threads(what, work, shape, **details):
        figure = r.speedup(r(work, ELLER, shape, threads=2, **details), threads=1)
        return Target(f"Two threads over one, {what}, {shape[0]}x{shape[1]}", [(ELLER, figure)], "≥", 1.7)

    yield on_two_threads("`check`", "check", LARGE)
    yield on_two_threads("`solve`", "solve", LARGE, seeds=1)
    for what, solution in (("PNG", False), ("PNG with the solution", True)):
        png = r("png", solution=solution)
        size = png.file_bytes / r.beside(png, program="release").file_bytes
        yield Target(f"Size over the release's, {what}", [(ELLER, size)], "≤", 1)
        yield on_two_threads(what, "png", LARGE_PNG, solution=solution)
    for what, figure in [
        ("`check` over the yardstick's Eller", lambda s: r("check", s).ns() / r.yardstick(ELLER)),
        ("`solve` over the same, worst of 15 mazes", lambda s: r("solve", s).ns("worst") / r.yardstick(ELLER)),
    ]:
        yield target(f"Time of {what}", "≤", 1.5, PLAIN, figure)


def _sets_and_shapes(r):
    def labels(subject, threads=1):
        return r("label_set", subject, TRAINING, threads=threads)

    what = "farthest endpoints and solutions of a batch"
    yield target(f"Two threads over one, {what}", "≥", 1.7, PLAIN, lambda s: r.speedup(labels(s, 2), threads=1))
    what = "Time to mask with a circle, in Hunt-and-Kill yardsticks"
    yield target(what, "≤", 1, PLAIN, lambda s: r("masked", s).ns() / r.yardstick(HUNT))


def _jobs(r):
    def huge(subject, step):
        return r("file", subject, HUGE, threads=2, step=step)

    def beyond_walls(subject):
        held = r("hold", subject, LARGE)
        return (held.peak_bytes - r("idle").peak_bytes - held.cells / 4 * (2 if subject == COLUMNS else 1)) / MIB

    def peak(subject):
        steps = [r("file", subject, HUGE, threads=n, step=step) for n in (1, 2) for step in (*STEPS, "overview")]
        return np.max([step.peak_bytes for step in steps]) / MIB

    def cpu_growth(step, what, subjects, standard):
        def figure(subject):
            return huge(subject, step).ns("cpu_seconds") / standard(subject)

        return target(f"CPU time a cell to {step} 100,000 x 100,000, over {what}", "≤", 1.5, subjects, figure)

    yield target("MiB beyond the import and the walls, 16384x16384", "≤", 64, BANDED, beyond_walls)
    yield target("MiB at 100,000 x 100,000, worst step on one thread or two", "≤", 300, BANDED, peak)
    yield cpu_growth("make", "4096x4096", BANDED, lambda s: r("make", s).ns())
    yield cpu_growth("check", "4096x4096", PLAIN, lambda s: r("check", s).ns())
    both = "`check` and the median `solve` at 4096x4096"
    yield cpu_growth("solve", both, PLAIN, lambda s: r("check", s).ns() + r("solve", s).ns("median"))
    png = r("file", HUNT, HUGE_PNG, threads=2, step="png")
    beyond_path = (png.peak_bytes - png.path_bytes) / MIB
    yield Target("MiB beyond the path, 50,000 x 50,000 to PNG", [(HUNT, beyond_path)], "≤", 256)


def _other_algorithms(r):
    first = [(BACKTRACKER, STANDARD, 1, 2), (KRUSKAL, STANDARD, 2.5, 8), (WILSON, STANDARD, 2.5, 6)]
    for subject, shape, time, memory in [*first, *((*classic, 6) for classic in CLASSICS)]:
        yardsticks, held = r("make", subject, shape).ns() / r.yardstick(HUNT), r("hold", subject, shape)
        bytes_a_cell = (held.peak_bytes - r("idle").peak_bytes) / held.cells
        yield Target("Time in Hunt-and-Kill yardsticks", [(subject, yardsticks)], "≤", time)
        yield Target("Bytes a cell, walls included", [(subject, bytes_a_cell)], "≤", memory)


def _world(r):
    maze = r("make", HUNT).ns()
    first = r("window", HUNT, CHUNK).seconds / r("make", HUNT, FIRST_WINDOW_MAZE).seconds
    scrolling = np.max([r("scroll", HUNT, SCREEN, heading=heading).ns() for heading in HEADINGS])
    plain, looped = (r("looped_window", HUNT, loop_probability=chance).seconds for chance in (0, LOOPS))
    for what, figure, bound in [
        ("Time of the world's first 64x64 window, over a 2048x2048 maze", first, 1),
        ("Time a cell to scroll the world, worst of eight headings, over 4096x4096", scrolling / maze, 5),
        ("Time of a 4096x4096 window of the world, over that maze", r("window", HUNT).ns() / maze, 2.5),
        ("Time of a window with loops, over one without", looped / plain, 1.2),
        ("Median ms to solve between cells 20 apart, with loops", 1000 * r("chase", HUNT, CHUNK).seconds, 1),
        ("ns a cell for with_loops", r("with_loops").ns(), 0.5),
        ("ns a cell for with_loops, in a batch of 15x15", r("with_loops", shape=TRAINING).ns(), 0.5),
    ]:
        yield Target(what, [(HUNT, figure)], "≤", bound)


def _lattices(r):
    yardstick, whole = r("make", HUNT, HEXAGONS, program="yardstick").ns(), r("lattice", KRUSKAL, HEXAGONS, step="all")
    for name, subject, step, bound in LATTICE_STEPS:
        yardsticks = r("lattice", subject, HEXAGONS, step=step).ns() / yardstick
        yield Target("Time on hexagons, in Hunt-and-Kill yardsticks", [(name, yardsticks)], "≤", bound)
    yield Target(
        "Bytes a cell on hexagons", [(KRUSKAL, (whole.peak_bytes - r("idle").peak_bytes) / whole.cells)], "≤", 300
    )


def _against_release(r):
    """Every case that the release ran too must be no slower now, and some must be faster."""
    bounds = {label_of(case("start", shape=SMALL, script=script)): bound for script, bound in STARTS.items()}
    bounds[label_of(case("make", OPTIONS[1]))] = 1.25
    for record in map(r.find, (each["case"] for each in r.records.values() if each["case"]["program"] == "release")):
        label, speed = label_of(record.case), r.speedup(r.beside(record, program="fastmaze"), program="release")
        usual = 1 / 1.1 if record.case["work"] == "file" else NO_SLOWER  # Releasing a file's pages may cost 10%.
        yield Target("Speed over the release", [(label, speed)], "≥", bounds.get(label, usual))
    for work in COMPILED:
        speed = 1 / r.speedup(r.find(work), program="clang")
        yield Target("Speed under Clang over that under GCC", [(label_of(work), speed)], "≥", 0.9)


def targets(r):
    groups = _making, _using, _sets_and_shapes, _jobs, _other_algorithms, _world, _lattices, _against_release
    return [target for group in groups for target in group(r)]
