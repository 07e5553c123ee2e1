"""Runs the benchmark suite, and writes benchmarks.md with a folder of its charts and data."""

import argparse
import datetime
import json
import os
import platform
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

import charts
import numpy as np
import page
import psutil
from results import Results, targets
from subjects import OPTIONS, generator, spelled

from fastmaze._kernels.hunt import VECTORS


def run_suite(flags):
    with tempfile.TemporaryDirectory() as folder:
        raw = Path(folder, "raw.json")
        command = [sys.executable, "-m", "pytest", "-q", Path(__file__).parent, "--benchmark-quiet", *flags]
        # Idle BLAS threads spin for a while after numpy is imported, and would compete for the cores.
        subprocess.run(
            [*command, f"--benchmark-json={raw}"], check=True, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        )
        report = json.loads(raw.read_text(encoding="utf-8"))
    results = {}
    for case in report["benchmarks"]:
        stats, notes = case["stats"], case["extra_info"]
        name = notes.pop("name")
        results[name] = {
            "seconds": stats["min"],
            "median": stats["median"],
            "worst": stats["max"],
            **notes,
        }
    return results, report["machine_info"]["cpu"].get("brand_raw", "unknown")


def texture(algorithm, options, side=256):
    """Dead ends and junctions in percent, and the solution's length over the shortest possible."""
    mazes = [generator(algorithm)(side, side, seed=seed, **options) for seed in range(20)]
    exits = np.unpackbits(np.array([maze.to_cells() for maze in mazes])[..., None], axis=-1).sum(axis=-1)
    length = np.mean([len(maze.solve()) for maze in mazes])
    return [100 * np.mean(exits == 1), 100 * np.mean(exits > 2), length / (2 * side - 1)]


def machine(processor):
    versions = {dist.name.lower(): dist.version for dist in metadata.distributions()}
    packages = ("fastmaze", "numpy", "pytest-benchmark", "mazelib")
    memory = psutil.virtual_memory().total / 2**30
    return {
        "Date": datetime.date.today().isoformat(),
        "Machine": f"{processor}, {platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GiB, {platform.system()}",
        "Compiler": subprocess.check_output(["cc", "--version"], text=True).splitlines()[0],
        "Vector code": VECTORS,
        "Versions": ", ".join(
            [f"Python {platform.python_version()}", *(f"{p} {versions.get(p, 'missing')}" for p in packages)]
        ),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("build/report"), help="the folder to write into")
    parser.add_argument("--quick", action="store_true", help="shrink every size, and judge nothing")
    parser.add_argument("--huge", metavar="FOLDER", help="also run the 100,000 x 100,000 cases, with files there")
    parser.add_argument("--daedalus", metavar="PATH", help="a Daedalus 3.5 binary to time as a peer")
    parser.add_argument("--compare", metavar="DATA.json", type=Path, help="an earlier run's data")
    arguments = parser.parse_args()
    earlier = arguments.compare and json.loads(arguments.compare.read_text(encoding="utf-8"))

    flags = [f"--{name}={value}" for name in ("huge", "daedalus") if (value := getattr(arguments, name))]
    results, processor = run_suite(flags + ["--quick"] * arguments.quick)
    textures = {f"{algorithm} {spelled(options)}": texture(algorithm, options) for algorithm, options in OPTIONS}
    data = {"quick": arguments.quick, "machine": machine(processor), "results": results, "texture": textures}

    folder = arguments.out / "benchmarks"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "data.json").write_text(json.dumps(data, indent=1) + "\n", encoding="utf-8")
    charts.peers(Results(results), folder / "peers.png")
    charts.scaling(Results(results), folder / "scaling.png")
    folder.with_suffix(".md").write_text(page.render(data, earlier), encoding="utf-8")
    print(f"Wrote {folder.with_suffix('.md')}")
    missed = [target.what for target in targets(Results(results)) if not target.met and not arguments.quick]
    return f"Missed: {'; '.join(missed)}" if missed else 0


if __name__ == "__main__":
    sys.exit(main())
