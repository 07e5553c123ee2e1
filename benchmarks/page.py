"""Turns a run's data into the Markdown report."""

from math import isnan

from results import MIB, Results, number, size
from subjects import (
    ANALYSES,
    BANDED,
    CHUNK,
    CLASSICS,
    ELLER,
    HEADINGS,
    HELD,
    HEXAGONS,
    HUGE,
    HUGE_PNG,
    HUNT,
    KRUSKAL,
    LARGE,
    LARGE_PNG,
    LATTICE_STEPS,
    LOOPS,
    MAZELIB,
    PLAIN,
    REFERENCE,
    SCREEN,
    SET_SIZE,
    SHAPES,
    SMALL,
    STANDARD,
    STEPS,
    STREAM,
    TALL,
    TRAINING,
    UNBANDED,
    VAST,
    Subject,
)

TERMS = """\
The **reference** is `fastmaze.reference`: the textbook algorithms in plain Python, which make the very same mazes.
It is compared at 128x128, because its literal hunt is quadratic. The **yardstick** is
[`benchmarks/yardstick.c`](../benchmarks/yardstick.c): Eller and Hunt-and-Kill in plain, sensible C, with one byte a
cell and one thread, built with `cc -O3`. It is timed in every run, because a ratio to it carries from one machine
to another better than a time does. Unless stated, mazes are 4096x4096 and use one thread. A dash is a figure that
was not measured."""

METHOD = """\
Each time is of the whole public call, allocation included, and is the best of 3 to 15 rounds unless stated. The best
round hides noise, and so flatters every program alike. Each case has a process of its own, and one runs at a time.
Cases that are compared, such as one thread and two, take turns round by round. Every round checks, solves or draws a
newly made or loaded maze. The yardstick times itself, best of three, without its allocation. Memory is the process's
peak resident memory, which counts the mapped pages of a file too.

To make this page again:

```sh
pip install ".[benchmarks,dask]"
pip install maze-dataset "muutils<0.9"    # an optional peer, which a later muutils breaks
python benchmarks/report.py --out docs --daedalus PATH --mazegenerator PATH --huge FOLDER
```

Each PATH is that peer's binary, and FOLDER has 3 GB free for the largest mazes. Any may be left out.
[Contributing](contributing.md#benchmarks) has the other options. This run's data is in
[benchmarks/data.json](benchmarks/data.json)."""


def table(heading, rows):
    rule = ["---"] + ["--:"] * (len(heading) - 1)
    lines = [map(str, heading), rule, *([str(label), *map(number, figures)] for label, *figures in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _by_threads(r, record):
    return f"{number(record.ns())} / {number(r.beside(record, threads=2).ns())}"


def _results(r, core):
    def both(figure):
        return " and ".join(number(figure(r("make", subject))) for subject in PLAIN)

    huge = [r("file", ELLER, HUGE, threads=2, step=step) for step in STEPS]
    sentences = [
        f"On {core}, Eller and Hunt-and-Kill make {both(lambda made: 1000 / made.ns())} million cells a second.",
        f"That is {both(lambda made: r.speedup(made, program='yardstick'))} times the speed of plain C.",
    ]
    if not isnan(r("make", program="daedalus").seconds):
        over = both(lambda made: r.speedup(made, program="daedalus"))
        sentences.append(f"It is {over} times that of Daedalus, the fastest other program found.")
    if not isnan(seconds := sum(step.seconds for step in huge)):
        sentences.append(
            f"Two cores make, check and solve an Eller maze of {size(HUGE)} in {number(seconds)} seconds, with"
            f" {number(max(step.peak_bytes for step in huge) / MIB)} MiB of memory."
        )
    yield " ".join(sentences)
    rows = []
    for subject in (*PLAIN, *UNBANDED):
        made, small = r("make", subject), r("make", subject, REFERENCE)
        reference = r.beside(small, program="reference")
        rows.append([subject, 1000 * made.seconds, made.ns(), small.ns(), reference.ns(), reference.ns() / small.ns()])
    heading = ["", "4096x4096, ms", "ns a cell", "128x128, ns a cell", "The reference, ns a cell", "Speed over it"]
    yield table(heading, rows)
    yield "![Speed against peers](benchmarks/peers.png)"
    yield TERMS


def _job(r):
    def row(label, record):
        path = "" if isnan(record.path_bytes) else record.path_bytes / MIB
        return [label, record.seconds, record.cpu_seconds, record.peak_bytes / MIB, path]

    def step(label, subject, shape, name):
        return row(f"{subject}, {size(shape)}: {label}", r("file", subject, shape, threads=2, step=name))

    yield "## The whole job"
    yield (
        "The command makes a 32,768 x 32,768 Eller maze into a `.maze` file, checks it and solves it, on two cores."
        " Each step includes starting Python."
    )
    labels, seconds = ["`fastmaze eller -o`", "`fastmaze check`", "`fastmaze solve`", "In all"], r.command()
    yield table(["", "Seconds"], zip(labels, [*seconds, sum(seconds)], strict=True))
    yield (
        "Larger jobs ran once, from Python, on two threads. Each step after the first loads the file, so solving"
        " includes verifying it. The last makes and checks 10^11 cells on Dask's threads, with no file."
    )
    rows = [step(name, subject, HUGE, name) for subject in BANDED for name in STEPS]
    rows.append(step("solve, and draw with `fit=2000`", ELLER, HUGE, "overview"))
    rows.append(step("solve, and draw every tile", HUNT, HUGE_PNG, "png"))
    rows.append(row(f"`dask.eller` into `dask.check`, {size(VAST)}", r("dask_check", ELLER, VAST, threads=2)))
    yield table(["", "Seconds", "CPU seconds", "Peak MiB", "of which the path"], rows)
    rows = [[f"{subject}, {size(shape)}", r("hold", subject, shape).peak_bytes / MIB] for subject, shape in HELD]
    rows.append(["`import fastmaze` alone", r("idle").peak_bytes / MIB])
    yield table(["Making a maze in memory", "Peak MiB"], rows)


def _using(r):
    def row(label, work, **details):
        return [label, *(r(work, subject, **details).ns() for subject in PLAIN)]

    yield "## Checking, solving, masks, PNG and seeking"
    rows = [
        row("`check`", "check"),
        row("`check`, after `braid(0.5)`", "check", braid=0.5),
        row("`solve`, corner to corner, mean of five seeds", "solve", seeds=5),
        row("Farthest endpoints", "endpoints", kind="farthest"),
        row("`masked`, with a circle", "masked"),
    ]
    yield table(["ns a cell", *PLAIN], rows)
    rows = [[label, size((work["rows"], work["cols"])), r.find(work).ns()] for label, work in ANALYSES]
    yield table(["Eller", "Rows x columns", "ns a cell"], rows)
    medians = " and ".join(f"{number(r('solve', subject).ns('median'))} for {subject}" for subject in PLAIN)
    near = r("solve_near", ELLER, LARGE)
    yield (
        f"Over 15 seeds the median `solve`, in ns a cell, is {medians}. Loading a {size(LARGE)} file and solving"
        f" between near ends, {number(near.path_cells)} cells apart by the path, takes"
        f" {number(1000 * near.seconds)} ms."
    )
    rows, large = [], {"`check`": r("check", ELLER, LARGE), "`solve`": r("solve", ELLER, LARGE, seeds=1)}
    for label, solution in (("PNG", False), ("PNG with the solution, already found", True)):
        png = r("png", solution=solution)
        rows.append([label, png.ns(), png.file_bytes / MIB])
        large[label] = r("png", ELLER, LARGE_PNG, solution=solution)
    yield table(["Eller, a pixel a tile", "ns a cell", "MiB"], rows)
    rows = [[label, size((x.case["rows"], x.case["cols"])), _by_threads(r, x)] for label, x in large.items()]
    yield table(["Eller", "Rows x columns", "ns a cell, 1 / 2 threads"], rows)
    near, far = (number(1000 * r("seek", ELLER, STREAM, row=row).median) for row in (10**6, 10**15))
    yield (
        f"At width 1024 the median `seek` over 41 seeds takes {near} ms to row 10^6 and {far} ms to row 10^15."
        f" The last block of a {size(TALL)} `dask.eller` takes"
        f" {number(1000 * r('last_block', ELLER, TALL, threads=2).seconds)} ms."
    )


def _sets(r):
    def row(work, subject, *others):
        ours = r(work, subject, TRAINING)
        return [subject, *(1e6 * x.seconds / x.calls for x in (ours, *(r.beside(ours, **other) for other in others)))]

    yield "## Training sets"
    yield f"Microseconds a maze, in a batch of {SET_SIZE:,} at {size(TRAINING)}."
    rows = [row("label_set", subject, {"threads": 2}) for subject in PLAIN]
    yield table(["Farthest endpoints and solutions", "One thread", "Two"], rows)
    rows = [row("solved_set", subject, {"program": "maze_dataset"}) for subject in UNBANDED]
    yield table(["Making, random endpoints and solutions", "One thread", "maze-dataset, one process, 100 mazes"], rows)


def _world(r):
    first, large = (number(1000 * r("window", HUNT, shape).seconds) for shape in (CHUNK, STANDARD))
    scrolling = [number(r("scroll", HUNT, SCREEN, heading=way).ns()) for way in HEADINGS]
    yield "## The endless world"
    yield (
        f"A new world's first {size(CHUNK)} window takes {first} ms where it costs the most, and one of"
        f" {size(STANDARD)} takes {large} ms. A view of {size(SCREEN)} cells that scrolls 64 at a time pays, in ns for"
        f" each cell that comes into it, {' / '.join(scrolling[::2])} going north / east / south / west, and"
        f" {' / '.join(scrolling[1::2])} going north-east / south-east / south-west / north-west."
        " A smaller view pays more for each cell, because the margins stay the same."
    )
    plain, looped = (r("looped_window", HUNT, loop_probability=chance).seconds for chance in (0, LOOPS))
    yield (
        f"With a `loop_probability` of {LOOPS}, the large window takes {number(looped / plain)} times as long, and the"
        " median `solve` between cells 20 apart, on cached ground,"
        f" {number(1000 * r('chase', HUNT, CHUNK).seconds)} ms."
        f" `with_loops` takes {number(r('with_loops').ns())} ns a cell, or"
        f" {number(r('with_loops', shape=TRAINING).ns())} in a batch of {size(TRAINING)}."
    )


def _lattices(r):
    yardstick, rows = r("make", HUNT, HEXAGONS, program="yardstick").ns(), []
    for name, subject, step, _ in LATTICE_STEPS:
        ours = r("lattice", subject, HEXAGONS, step=step)
        peer = r.beside(ours, program="mazegenerator").ns()
        rows.append([name, ours.ns(), ours.ns() / yardstick, peer, peer / ours.ns()])
    whole = r("lattice", KRUSKAL, HEXAGONS, step="all")
    yield "## Lattices"
    yield table(
        [f"{size(HEXAGONS)} hexagons", "ns a cell", "Yardsticks", "mazegenerator", "time over fastmaze's"], rows
    )
    yield (
        "A yardstick here is its Hunt-and-Kill on as many squares. Each algorithm's time is the mean of ten seeds. The"
        " peer is razimantv/mazegenerator, built with `-O3 -flto`, on a honeycomb of as many cells. It seeds itself, so"
        " its best round is also its luckiest. The whole job, with Kruskal's algorithm, takes at most"
        f" {number((whole.peak_bytes - r('idle').peak_bytes) / whole.cells)} bytes a cell."
    )


def _peers(r):
    def row(subjects, label, program, shape=STANDARD):
        cells = [label if shape == STANDARD else f"{label}, {size(shape)}"]
        for peer in (r("make", subject, shape, program=program) for subject in subjects):
            cells += [peer.failure or peer.ns(), peer.ns() / r.beside(peer, program="fastmaze").ns()]
        return cells

    yield "## Peers and the floor"
    programs = [
        ("fastmaze", "fastmaze"),
        ("Daedalus 3.5", "daedalus"),
        *(("mazelib", "mazelib", shape) for shape in MAZELIB),
    ]
    bounds = [("The floor: only draw the coins and store the walls", "floor"), ("The yardstick", "yardstick")]
    for subjects, shown in ((PLAIN, [*bounds, *programs]), (UNBANDED, programs)):
        heading = ["", *(x for subject in subjects for x in (f"{subject}, ns a cell", "time over fastmaze's"))]
        yield table(heading, [row(subjects, *program) for program in shown])
    yield (
        "Each ratio is against fastmaze at the same size. Daedalus is timed as a whole process, from a build with"
        " `-O3` and its assertions off,"
        " and with its own generator (`fRndOld 0`), which is faster than the C library's. That build"
        " needs `-fsigned-char`, and 32 bits in its `dword` and `ulong`, as on Windows. Its"
        " Hunt-and-Kill and mazelib's (here with the serpentine hunt, not its default random one) hunt in their own"
        " ways, so they do like work but not the same. Under numpy 2, mazelib 0.9.16's Eller overflows its 8-bit set"
        " labels."
    )


def _classics(r):
    def against(ours, program):
        peer = r.beside(ours, program=program)
        return peer.failure or peer.ns(), peer.ns() / ours.ns()

    yield "## The other classic algorithms"
    yield f"Times are in ns a cell. mazelib is compared at {size(MAZELIB[-1])}."
    rows = []
    for subject, shape, _ in CLASSICS:
        large, small = r("make", subject, shape), r("make", subject, MAZELIB[-1])
        rows.append(
            [subject, size(shape), _by_threads(r, large), *against(large, "daedalus"), *against(small, "mazelib")]
        )
    peers = ["Daedalus 3.5", "time over fastmaze's", "mazelib", "time over fastmaze's"]
    yield table(["", "Rows x columns", "fastmaze, 1 / 2 threads", *peers], rows)


def _sizes(r):
    yield "## Size, shape and threads"
    yield "![Time a cell by size](benchmarks/scaling.png)"
    yield "Nanoseconds a cell, with one thread / two threads."
    rows = [[size(shape), *(_by_threads(r, r("make", s, shape)) for s in BANDED)] for shape in SHAPES]
    rows.append(["`batch` of 100,000 at 16 x 16", *(_by_threads(r, r("batch", s, SMALL)) for s in BANDED)])
    rows.append(["One 16 x 16 call, in microseconds", *(r("make", s, SMALL).ns() * 256 / 1000 for s in BANDED)])
    yield table(["Rows x columns", *BANDED], rows)


def _options(r, textures):
    yield "## Options and texture"
    yield (
        "Texture is the mean of 20 mazes of 256x256. A junction has three or four open sides. The solution runs from"
        " corner to corner, and is a multiple of the straightest one. [The gallery](gallery.md) shows the look."
    )
    rows = []
    for texture in textures:
        subject = Subject(texture["algorithm"], texture["options"])
        figures = [texture[name] for name in ("dead_ends", "junctions", "solution")]
        rows.append([subject, _by_threads(r, r("make", subject)), *figures])
    yield table(["", "ns a cell, 1 / 2 threads", "Dead ends, %", "Junctions, %", "Solution"], rows)


def render(data):
    r, quick = Results(data["records"]), data["quick"]
    parts = [
        "# Benchmarks",
        *(["**A quick run: every size is shrunk, and the figures mean nothing.**"] if quick else []),
        *_results(r, data["core"]),
        *_job(r),
        *_using(r),
        *_sets(r),
        *_world(r),
        *_lattices(r),
        *_peers(r),
        *_classics(r),
        *_sizes(r),
        *_options(r, data["textures"]),
        "## Machine and method",
        "\n".join(f"- {name}: {value}" for name, value in data["machine"].items()),
        METHOD,
    ]
    return "\n\n".join(parts) + "\n"
