"""What is measured. The suite and the report both describe their cases from here."""

from typing import NamedTuple

RELEASE = "b731c03"
NAMES = {
    "eller": "Eller",
    "hunt_and_kill": "Hunt-and-Kill",
    "backtracker": "Backtracker",
    "kruskal": "Kruskal",
    "wilson": "Wilson",
    "prim": "Prim",
    "growing_tree": "Growing tree",
    "recursive_division": "Recursive division",
    "sidewinder": "Sidewinder",
    "binary_tree": "Binary tree",
    "aldous_broder": "Aldous-Broder",
}


class Subject(NamedTuple):
    algorithm: str
    options: dict

    def __str__(self):
        return ", ".join([NAMES[self.algorithm], *(f"{name}={value}" for name, value in self.options.items())])


ELLER, HUNT = Subject("eller", {}), Subject("hunt_and_kill", {})
COLUMNS = Subject("hunt_and_kill", {"scan": "columns"})
PLAIN = [ELLER, HUNT]
BANDED = [*PLAIN, COLUMNS]
BACKTRACKER, KRUSKAL, WILSON = UNBANDED = [Subject(name, {}) for name in ("backtracker", "kruskal", "wilson")]
OPTIONS = [
    ELLER,
    *(
        Subject("eller", {"join_probability": join, "down_probability": down})
        for join, down in [(0.8, 0.2), (0.2, 0.8), (0.9, 0.9), (0.1, 0.1), (1, 0)]
    ),
    HUNT,
    *(Subject("hunt_and_kill", {"hunt_probability": chance}) for chance in (0.1, 0.5)),
    *(Subject("hunt_and_kill", {"max_walk": steps}) for steps in (100, 20, 5, 0)),
    *UNBANDED,
]

SMALL, STANDARD, LARGE, JOB = (16, 16), (4096, 4096), (16384, 16384), (32768, 32768)
SQUARES = [*((side, side) for side in (8, 16, 32, 64, 128, 256, 1024)), STANDARD, LARGE, JOB]
WIDE, NARROW = (4096, 262_144), [(10**7, 1), (10**7, 3), (3, 10**7)]
SHAPES = [*SQUARES, WIDE, *NARROW]
REFERENCE, MAZELIB = (128, 128), [(8, 8), (32, 32)]
LARGE_PNG, HUGE_PNG, HUGE = (8192, 8192), (50_000, 50_000), (100_000, 100_000)
STREAM, TALL, VAST = (4096, 1024), (10**7, 1024), (10**6, 10**5)
HELD = [*((subject, LARGE) for subject in BANDED), *((subject, STANDARD) for subject in UNBANDED)]
CHUNK, FIRST_WINDOW_MAZE, SCREEN = (64, 64), (2048, 2048), (1080, 1920)
HEADINGS = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]  # Clockwise from north.
TRAINING, SET_SIZE = (15, 15), 50_000
STEPS = ["make", "check", "solve"]


class Classic(NamedTuple):
    subject: Subject
    shape: tuple
    most_yardsticks: float


CLASSICS = [
    Classic(Subject("prim", {}), STANDARD, 4),
    Classic(Subject("growing_tree", {}), STANDARD, 7),
    Classic(Subject("recursive_division", {}), STANDARD, 0.5),
    Classic(Subject("sidewinder", {}), STANDARD, 0.125),
    Classic(Subject("binary_tree", {}), STANDARD, 0.01),
    Classic(Subject("aldous_broder", {}), (1024, 1024), 20),
]

HEXAGONS, CARVERS = (500, 500), [*PLAIN, *UNBANDED]
# Each step of a job on a lattice: its name in the report, its subject, and the most yardsticks that it may take.
LATTICE_STEPS = [
    ("Building the lattice", KRUSKAL, "build", 15),
    *((str(subject), subject, "carve", 6) for subject in CARVERS),
    ("Writing SVG", KRUSKAL, "svg", 80),
]
LOOPS = 0.05


def case(work, subject=ELLER, shape=STANDARD, *, threads=1, program="fastmaze", **details):
    """The fields that tell one measurement from another. `work` names a function of `works`, which takes `details`."""
    rows, cols = shape
    return dict(work=work, program=program, **subject._asdict(), rows=rows, cols=cols, threads=threads, details=details)


MEDIUM = (2048, 2048)
# Work that is timed beside the release: its name in the report, and its case.
ANALYSES = [
    ("`solve`, after `braid(0.5)`", case("solve_braided")),
    ("Loading a heart-shaped maze, and `solve`", case("solve_shaped")),
    ("`distances`", case("distances")),
    ("`distances`, after `braid(0.5)`", case("distances", braid=0.5)),
    ("Farthest endpoints, after `braid(0.5)`", case("endpoints", kind="farthest", braid=0.5)),
    ("Border endpoints", case("endpoints", shape=MEDIUM, kind="border")),
    ("Border endpoints, after `braid(0.5)`", case("endpoints", shape=MEDIUM, kind="border", braid=0.5)),
    *(
        (
            "Border endpoints of a braided ring",
            case("endpoints", shape=(side, side), kind="border", braid=0.5, mask="ring"),
        )
        for side in (400, 1600)
    ),
    ("`braid(0.5)`", case("braid")),
    *(
        (f"Loading a `{suffix}` that it wrote", case("load", shape=MEDIUM, suffix=suffix))
        for suffix in (".txt", ".csv")
    ),
]


# Start-up, beyond numpy's own import: the Python that is run, and the least speed over the release's.
STARTS = {
    "import fastmaze; fastmaze.eller(9, 9).solve()": 2,
    "from fastmaze.cli import commands; commands('eller --rows 9 --cols 9 --seed 1'.split())": 1 / 0.6,
    "from fastmaze.cli import commands; commands(['--help'])": 1 / 0.6,
}


def with_release(case):
    """Return the case, and the same case run by the last release, so that they are timed side by side."""
    return case, case | {"program": "release"}


# Work that is timed in a build by Clang too.
COMPILED = [
    *(case("make", subject) for subject in (*BANDED, *UNBANDED)),
    *(case("make", subject, shape) for subject, shape, _ in CLASSICS),
    *(case("make", subject, NARROW[1]) for subject in PLAIN),
    *(case("check", subject) for subject in PLAIN),
    *(case("solve", subject, seeds=5) for subject in PLAIN),
]


def with_two_threads(case):
    return case, case | {"threads": 2}
