"""Runs the benchmark suite, and writes benchmarks.md with a folder of its charts and data.

The page is for users. The targets, and any comparison with the last release or an earlier run, are printed.
"""

import argparse
import datetime
import json
import os
import platform
import subprocess
import sys
import tempfile
from importlib import metadata
from math import isnan
from pathlib import Path

import charts
import numpy as np
import page
import psutil
from results import Results, label_of
from subjects import OPTIONS, RELEASE
from targets import targets

import fastmaze
from fastmaze._kernels.eller.brackets import STEP_FORM
from fastmaze._kernels.hunt_and_kill.sweep import VECTORS


def run_suite(flags):
    with tempfile.TemporaryDirectory() as folder:
        raw = Path(folder, "raw.json")
        command = [sys.executable, "-m", "pytest", "-q", Path(__file__).parent, *flags]
        subprocess.run([*command, f"--benchmark-json={raw}"], check=True)
        report = read(raw)
    records = [record for benchmark in report["benchmarks"] for record in benchmark["extra_info"]["records"]]
    return records, report["machine_info"]["cpu"].get("brand_raw", "unknown")


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def texture(subject, side=256):
    """Dead ends and junctions in percent, and the solution's length over the shortest possible."""
    mazes = [getattr(fastmaze, subject.algorithm)(side, side, seed=seed, **subject.options) for seed in range(20)]
    exits = np.unpackbits(np.array([maze.to_cells() for maze in mazes])[..., None], axis=-1).sum(axis=-1)
    return subject._asdict() | {
        "dead_ends": 100 * np.mean(exits == 1),
        "junctions": 100 * np.mean(exits > 2),
        "solution": np.mean([len(maze.solve()) for maze in mazes]) / (2 * side - 1),
    }


def machine(processor):
    versions = {dist.name.lower(): dist.version for dist in metadata.distributions()}
    packages = ("fastmaze", "numpy", "pytest-benchmark", "mazelib", "maze-dataset")
    memory = psutil.virtual_memory().total / 2**30
    return {
        "Date": datetime.date.today().isoformat(),
        "Processor, as it reports itself": processor,
        "Machine": f"{platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GiB, {platform.system()}",
        "Compiler": subprocess.check_output(["cc", "--version"], text=True).splitlines()[0],
        "Vector code": VECTORS,
        "The row step of Eller and `check`": STEP_FORM,
        "Versions": ", ".join(
            [f"Python {platform.python_version()}", *(f"{p} {versions.get(p, 'missing')}" for p in packages)]
        ),
    }


def measure(arguments, data):
    """A new run's data, or with -k the old data with those cases measured again."""
    paths = "huge", "release", "clang", "daedalus", "mazegenerator"
    flags = [f"--{name}={value}" for name in paths if (value := getattr(arguments, name))]
    if data:
        records, _ = run_suite([*flags, *["--quick"] * data["quick"], "-k", arguments.k])
        print(f"Reran the cases that match {arguments.k!r}; the others are from {data['machine']['Date']}")
        return data | {"records": list(Results(data["records"] + records).records.values())}
    records, processor = run_suite(flags + ["--quick"] * arguments.quick)
    textures = [texture(subject) for subject in OPTIONS]
    facts = {"quick": arguments.quick, "core": arguments.core, "machine": machine(processor)}
    return facts | {"records": records, "textures": textures}


def print_comparison(results, earlier):
    print(f"Time now over that of the run of {earlier['machine']['Date']}:")
    old = Results(earlier["records"])
    for case in (record["case"] for record in results.records.values()):
        if not isnan(ratio := results.find(case).ns() / old.find(case).ns()):
            print(f"{ratio:8.3f}  {case['program']}: {label_of(case)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("build/report"), help="the folder to write into")
    parser.add_argument("--huge", metavar="FOLDER", help="also run the largest cases, with files there")
    parser.add_argument("--release", metavar="PYTHON", help=f"the interpreter of an environment with commit {RELEASE}")
    parser.add_argument("--clang", metavar="PYTHON", help="that of an environment with this commit, built by Clang")
    parser.add_argument("--daedalus", metavar="PATH", help="a Daedalus 3.5 binary to time as a peer")
    parser.add_argument("--mazegenerator", metavar="PATH", help="a binary of razimantv/mazegenerator, likewise")
    parser.add_argument("--core", default="one core", help='how the page names the core, such as "an Arm cloud core"')
    parser.add_argument("--compare", metavar="DATA.json", type=Path, help="an earlier run's data")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--quick", action="store_true", help="shrink every size, and judge nothing")
    mode.add_argument("-k", metavar="EXPRESSION", help="rerun the cases that pytest selects, into the data in --out")
    mode.add_argument("--render", action="store_true", help="run nothing, and redraw from the data in --out")
    arguments = parser.parse_args()
    earlier, folder = arguments.compare and read(arguments.compare), arguments.out / "benchmarks"

    data = read(folder / "data.json") if arguments.k or arguments.render else None
    if not arguments.render:
        data = measure(arguments, data)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "data.json").write_text(json.dumps(data, indent=1) + "\n", encoding="utf-8")
    results = Results(data["records"])
    charts.peers(results, folder / "peers.png")
    charts.scaling(results, folder / "scaling.png")
    folder.with_suffix(".md").write_text(page.render(data), encoding="utf-8")
    print(f"Wrote {folder.with_suffix('.md')}")
    if earlier:
        print_comparison(results, earlier)
    judged = targets(results)
    if data["quick"]:
        print(f"A quick run judges none of its {len(judged)} targets")
        return False
    print(*judged, sep="\n")
    return any(target.verdict == "missed" for target in judged)


if __name__ == "__main__":
    sys.exit(main())
