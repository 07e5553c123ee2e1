"""Turns a run's data into the Markdown report."""

from results import MIB, Results, targets
from subjects import ALGORITHMS, OPTIONS, SHAPES, SIDES, spelled

TWO = ("eller", "hunt")
METHOD = """\
Each time is of the whole public call, allocation included, and is the best of 3 to 9 rounds unless it says otherwise.
The best round hides noise, and so flatters every program alike. Everything ran one case at a time, in one run.
The **yardstick** is `benchmarks/yardstick.c`: both algorithms in plain C, one byte a cell, built with `cc -O3`.
It times itself, best of three, without its allocation. Sizes are 4096x4096 and threads one, unless given.

```sh
pip install ".[benchmarks]"
python benchmarks/report.py --out docs --daedalus PATH --huge FOLDER
```

`--daedalus` and `--huge` (which needs 8 GB of disk and about 10 more minutes) are optional. `--compare DATA.json`
adds a table against an earlier run, and `--quick` only proves that the suite runs. A full run exits with 1 if it misses
a target. This run's data is in [benchmarks/data.json](benchmarks/data.json)."""


def number(value):
    if value is None or isinstance(value, str):
        return value or ""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def table(heading, rows):
    lines = [heading, ["---"] + ["--:"] * (len(heading) - 1), *([number(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _targets(r, quick):
    yield "## Targets"
    rows = [
        [t.what, *t.figures, f"{'≥' if t.at_least else '≤'} {t.bound:g}", "" if quick else "yes" if t.met else "**no**"]
        for t in targets(r)
    ]
    yield table(["", *ALGORITHMS.values(), "Target", "Met"], rows)


def _peers(r):
    def row(label, case, ours):
        cells = [label]
        for a in TWO:
            failure = r[f"{a} {case}"].get("failure")
            cells += [failure, ""] if failure else [r.ns(f"{a} {case}"), r.ns(f"{a} {case}") / ours(a)]
        return cells

    yield "## Peers and the floor"
    yield "![Speed against peers](benchmarks/peers.png)"
    yield table(
        ["", "Eller, ns a cell", "over fastmaze", "Hunt-and-Kill, ns a cell", "over fastmaze"],
        [
            row("The floor: only draw the coins and store the walls", "floor", r.square),
            row("fastmaze", "4096x4096 threads=1", r.square),
            row("The yardstick", "yardstick", r.square),
            row("Daedalus 3.5", "daedalus", r.square),
            row("`fastmaze.reference`, 128x128", "reference", lambda a: r.ns(f"{a} beside the reference")),
            row("mazelib, 8x8", "mazelib 8", lambda a: r.square(a, 8)),
            row("mazelib, 32x32", "mazelib 32", lambda a: r.square(a, 32)),
        ],
    )
    yield (
        "Each ratio is against fastmaze at the same size. The reference makes the very same mazes, and is kept small"
        " because its literal hunt is quadratic. Daedalus is timed as a whole process, from a build with `-O3` and its"
        " assertions off. Its Hunt-and-Kill and mazelib's (here with the serpentine hunt, not its default random one)"
        " hunt in their own ways, so they do like work but not the same. Under numpy 2, mazelib 0.9.16's Eller"
        " overflows its 8-bit set labels."
    )


def _sizes(r):
    yield "## Size, shape and threads"
    yield "![Time a cell by size](benchmarks/scaling.png)"
    yield "Nanoseconds a cell, with one thread / two threads."
    cases = {f"{rows:,} x {cols:,}": f"{rows}x{cols}" for rows, cols in [*((side, side) for side in SIDES), *SHAPES]}
    cases["`batch` of 100,000 at 16 x 16"] = "batch"
    rows = [[label, *(_by_threads(r, f"{a} {case}") for a in ALGORITHMS)] for label, case in cases.items()]
    rows.append(["One 16 x 16 call, in microseconds", *(r.square(a, 16) * 256 / 1000 for a in ALGORITHMS)])
    yield table(["Rows x columns", *ALGORITHMS.values()], rows)


def _by_threads(r, case):
    return " / ".join(number(r.ns(f"{case} threads={threads}")) for threads in (1, 2))


def _options(r, texture):
    yield "## Options and texture"
    yield (
        "Texture is the mean of 20 mazes of 256x256. A junction has three or four open sides. The solution runs from"
        " corner to corner, and is a multiple of the straightest one. [The gallery](gallery.md) shows the look."
    )
    names = [(f"{ALGORITHMS[a]}, {spelled(options)}", f"{a} {spelled(options)}") for a, options in OPTIONS]
    rows = [[label, _by_threads(r, case), *texture[case]] for label, case in names]
    yield table(["", "ns a cell, 1 / 2 threads", "Dead ends, %", "Junctions, %", "Solution"], rows)


def _using(r):
    yield "## Checking, solving, seeking and PNG"
    rows = [
        ["`check`", *(r.ns(f"{a} check") for a in TWO)],
        ["`solve`, corner to corner, median of 15 mazes", *(r.ns(f"{a} solve", "median") for a in TWO)],
    ]
    for solved, label in ((False, "PNG"), (True, "PNG with a solution")):
        rows.append([f"{label}, 8192x8192, a pixel a tile", r.ns(f"png whole solved={solved}"), None])
        rows.append(["...of which rasterising", r.ns(f"png raster solved={solved}"), None])
    yield table(["ns a cell", *map(ALGORITHMS.get, TWO)], rows)
    near, far = (number(1000 * r[f"seek {row}"]["median"]) for row in (10**6, 10**15))
    yield f"At width 1024 the median `seek` over 41 seeds takes {near} ms to row 10^6 and {far} ms to row 10^15."


def _memory(r):
    cases = {"`import fastmaze`": "import memory"}
    cases |= {f"{label}, 16384x16384 in memory": f"{a} memory" for a, label in ALGORITHMS.items()}
    for a, label in ALGORITHMS.items():
        cases |= {f"{label}, 100,000 x 100,000: {step}": f"{a} huge {step}" for step in ("generate", "check", "solve")}
    cases["Hunt-and-Kill, 50,000 x 50,000: solve and write a PNG"] = "hunt huge png"
    records = [(label, r[case]) for label, case in cases.items() if case in r]
    yield "## Memory and huge mazes"
    yield (
        "Each case ran once, in its own process, whose anonymous memory was sampled every 2 ms. Mapped pages of a file"
        " are not counted. The huge mazes are made on two threads into a `.maze` file, which each later step loads."
        " Solving a loaded maze includes checking it."
    )
    yield table(
        ["", "Seconds", "CPU seconds", "Peak MiB", "of which the path"],
        [
            [
                label,
                *((None, None) if c["cells"] == 1 else (c["seconds"], c["cpu_seconds"])),
                c["peak_bytes"] / MIB,
                c.get("path_bytes", 0) / MIB or None,
            ]
            for label, c in records
        ],
    )


def _comparison(r, earlier):
    old = Results(earlier["results"])
    names = [name for name in r if name in old and "failure" not in r[name] and "failure" not in old[name]]
    yield f"## Against the run of {earlier['machine']['Date']}"
    yield table(
        ["", "ns a cell then", "now", "now over then"], [[n, old.ns(n), r.ns(n), r.ns(n) / old.ns(n)] for n in names]
    )


def render(data, earlier=None):
    r = Results(data["results"])
    parts = ["# Benchmarks"]
    if data["quick"]:
        parts.append("**A quick run: every size is shrunk, and the figures mean nothing.**")
    parts += [
        *_targets(r, data["quick"]),
        *_peers(r),
        *_sizes(r),
        *_options(r, data["texture"]),
        *_using(r),
        *_memory(r),
    ]
    if earlier:
        parts += _comparison(r, earlier)
    parts += [
        "## Machine and method",
        "\n".join(f"- {name}: {value}" for name, value in data["machine"].items()),
        METHOD,
    ]
    return "\n\n".join(parts) + "\n"
