"""Turns a run's data into the Markdown report."""

from math import isnan

from results import MIB, Results
from subjects import (
    BANDED,
    CHUNK,
    ELLER,
    HEADINGS,
    HELD,
    HUGE,
    HUGE_PNG,
    HUNT,
    LARGE,
    LARGE_PNG,
    MAZELIB,
    PLAIN,
    REFERENCE,
    RELEASE,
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
from targets import NO_SLOWER, targets

TERMS = f"""\
The **yardstick** is [`benchmarks/yardstick.c`](../benchmarks/yardstick.c): Eller and Hunt-and-Kill in plain,
sensible C, with one byte a cell and one thread, built with `cc -O3`. It is timed in every run, so that a ratio to
it carries from one machine to another better than a time does. The **release** is fastmaze at commit {RELEASE},
timed in the same run. Mazes are 4096x4096 and threads one, unless given. A dash is a figure that was not measured."""

METHOD = f"""\
Each time is of the whole public call, allocation included, and is the best of 3 to 15 rounds unless it says
otherwise. The best round hides noise, and so flatters every program alike. Each case has a process of its own, and
one runs at a time. Those that are compared (fastmaze and the release, one thread and two) take turns, round by
round, under the same code. Every round checks, solves or draws a newly made or loaded maze. The yardstick times
itself, best of three, without its allocation. Memory is the process's anonymous memory, sampled every 2 ms; mapped
pages of a file are not counted.

```sh
pip install ".[benchmarks,dask]"
pip install maze-dataset "muutils<0.9"    # an optional peer, which a later muutils breaks
python -m venv ../release && ../release/bin/pip install "git+file://$PWD@{RELEASE}"
python benchmarks/report.py --out docs --release ../release/bin/python --daedalus PATH --huge FOLDER
```

| Option | What it does |
| --- | --- |
| `--release PYTHON`, `--daedalus PATH` | Times that program too |
| `--huge FOLDER` | Adds the mazes of 50,000 a side and more, which need 3 GB of disk there |
| `--compare DATA.json` | Adds a table against an earlier run |
| `-k EXPRESSION` | Reruns the cases that pytest selects, into the data in `--out` |
| `--render` | Runs nothing, and redraws the report from that data |
| `--quick` | Only proves that the suite runs |

A full run exits with 1 if it misses a target. This run's data is in [benchmarks/data.json](benchmarks/data.json)."""


def number(value):
    if isinstance(value, str):
        return value
    return "-" if isnan(value) else f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def size(shape):
    return "{:,} x {:,}".format(*shape)


def table(heading, rows):
    rule = ["---"] + ["--:"] * (len(heading) - 1)
    lines = [map(str, heading), rule, *([str(label), *map(number, figures)] for label, *figures in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _by_threads(r, record):
    return f"{number(record.ns())} / {number(r.beside(record, threads=2).ns())}"


def _results(r):
    def both(figure):
        return " and ".join(number(figure(r("make", subject))) for subject in PLAIN)

    huge = [r("file", ELLER, HUGE, threads=2, step=step) for step in STEPS]
    sentences = [
        f"On one core, Eller and Hunt-and-Kill make {both(lambda made: 1000 / made.ns())} million cells a second.",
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
    records = {f"Make, {subject}": r("make", subject) for subject in (*PLAIN, *UNBANDED)} | {
        "Check, Eller": r("check"),
        "Solve, Eller": r("solve", seeds=5),
        "Write a PNG, Eller": r("png", solution=False),
    }
    rows = [
        [label, 1000 * record.seconds / record.calls, record.ns(), r.speedup(record, program="release")]
        for label, record in records.items()
    ]
    yield table(["4096x4096, one thread", "Milliseconds", "ns a cell", "Speed over the release"], rows)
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
        " Each step is the better of two rounds, and includes starting Python."
    )
    ours, release = ([*seconds, sum(seconds)] for seconds in (r.command(), r.command("release")))
    labels = ["`fastmaze eller -o`", "`fastmaze check`", "`fastmaze solve`", "In all"]
    rows = [[label, now, then, then / now] for label, now, then in zip(labels, ours, release, strict=True)]
    yield table(["", "Seconds", "The release", "Speed over it"], rows)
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
        records = [r(work, subject, **details) for subject in PLAIN]
        return [label, *(x for each in records for x in (each.ns(), r.speedup(each, program="release")))]

    yield "## Checking, solving, masks, PNG and seeking"
    rows = [
        row("`check`", "check"),
        row("`check`, after `braid(0.5)`", "check", braid=0.5),
        row("`solve`, corner to corner, mean of five seeds", "solve", seeds=5),
        row("Farthest endpoints", "farthest"),
        row("`masked`, with a circle", "masked"),
    ]
    yield table(["", *(x for subject in PLAIN for x in (f"{subject}, ns a cell", "speed over the release"))], rows)
    medians = " and ".join(f"{number(r('solve', subject).ns('median'))} for {subject}" for subject in PLAIN)
    near = r("solve_near", ELLER, LARGE)
    yield (
        f"Over 15 seeds the median `solve`, in ns a cell, is {medians}. Loading a {size(LARGE)} file and solving"
        f" between near ends, {number(near.path_cells)} cells apart by the path, takes {number(1000 * near.seconds)} ms"
        f" (the release: {number(1000 * r.beside(near, program='release').seconds)})."
    )
    rows, large = [], {"`check`": r("check", ELLER, LARGE), "`solve`": r("solve", ELLER, LARGE, seeds=1)}
    for label, solution in (("PNG", False), ("PNG with the solution, already found", True)):
        png, release = (r("png", program=program, solution=solution) for program in ("fastmaze", "release"))
        rows.append([label, png.ns(), release.ns() / png.ns(), png.file_bytes / MIB, release.file_bytes / MIB])
        large[label] = r("png", ELLER, LARGE_PNG, solution=solution)
    yield table(["Eller, a pixel a tile", "ns a cell", "Speed over the release", "MiB", "The release's"], rows)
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
    rows = [row("label_set", subject, {"threads": 2}, {"program": "release"}) for subject in PLAIN]
    yield table(["Farthest endpoints and solutions", "One thread", "Two", "The release, in a loop"], rows)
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
        ("`fastmaze.reference`", "reference", REFERENCE),
        *(("mazelib", "mazelib", shape) for shape in MAZELIB),
    ]
    bounds = [("The floor: only draw the coins and store the walls", "floor"), ("The yardstick", "yardstick")]
    for subjects, shown in ((PLAIN, [*bounds, *programs]), (UNBANDED, programs)):
        heading = ["", *(x for subject in subjects for x in (f"{subject}, ns a cell", "over fastmaze"))]
        yield table(heading, [row(subjects, *program) for program in shown])
    yield (
        "Each ratio is against fastmaze at the same size. The reference makes the very same mazes, and is kept small"
        " because its literal hunt is quadratic. Daedalus is timed as a whole process, from a build with `-O3` and its"
        " assertions off, and with its own generator (`fRndOld 0`), which is faster than the C library's. That build"
        " needs `-fsigned-char`, and 32 bits in its `dword` and `ulong`, as on Windows. Its"
        " Hunt-and-Kill and mazelib's (here with the serpentine hunt, not its default random one) hunt in their own"
        " ways, so they do like work but not the same. Under numpy 2, mazelib 0.9.16's Eller overflows its 8-bit set"
        " labels."
    )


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


def _targets(r, quick):
    def row(subjects, target):
        figures = {str(subject): figure for subject, figure in target.figures}
        verdict = "" if quick else target.verdict.replace("missed", "**missed**")
        return [target.what, *(figures.get(str(s), "") for s in subjects), f"{target.sign} {target.bound:g}", verdict]

    yield "## Targets"
    yield (
        f"A bound of {NO_SLOWER} means no slower than the release, with {NO_SLOWER - 1:.0%} allowed for noise. Making"
        " 100,000 x 100,000 includes the checksum and writing the file, which the maze of 4096x4096 does not."
    )
    for subjects in (BANDED, UNBANDED):
        rows = [row(subjects, target) for target in targets(r) if target.figures[0][0] in subjects]
        yield table(["", *subjects, "Target", "Verdict"], rows)


def _comparison(r, earlier):
    def label(work, program, algorithm, options, rows, cols, threads, details):
        more = [f"{name}={value}" for name, value in ({"threads": threads} | details).items()]
        return ", ".join([f"{program}: {work}", str(Subject(algorithm, options)), size((rows, cols)), *more])

    old = Results(earlier["records"])
    times = [(label(**x["case"]), old.find(x["case"]).ns(), r.find(x["case"]).ns()) for x in r.records.values()]
    yield f"## Against the run of {earlier['machine']['Date']}"
    rows = [[name, then, now, now / then] for name, then, now in times if not isnan(now / then)]
    yield table(["", "ns a cell then", "now", "now over then"], rows)


def render(data, earlier=None):
    r, quick = Results(data["records"]), data["quick"]
    parts = [
        "# Benchmarks",
        *(["**A quick run: every size is shrunk, and the figures mean nothing.**"] if quick else []),
        *_results(r),
        *_job(r),
        *_using(r),
        *_sets(r),
        *_world(r),
        *_peers(r),
        *_sizes(r),
        *_options(r, data["textures"]),
        *_targets(r, quick),
        *(_comparison(r, earlier) if earlier else []),
        "## Machine and method",
        "\n".join(f"- {name}: {value}" for name, value in data["machine"].items()),
        METHOD,
    ]
    return "\n\n".join(parts) + "\n"
