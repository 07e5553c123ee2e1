"""Times the installed fastmaze, and writes a page with its charts and data. Run nothing else meanwhile."""

import argparse
import datetime
import json
import os
import platform
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib import metadata, util
from math import isnan
from pathlib import Path

from results import Results
from subjects import ALGORITHMS, OPTIONS, label_of

NEEDED = {"fastmaze": ".", "matplotlib": "matplotlib", "pytest_benchmark": "pytest-benchmark"}  # As pip names them.
PACKAGES = "fastmaze", "numpy", "dask", "mazelib", "maze-dataset"
REPORTS = Path("build", "reports")
NO_TESTS = 5  # An exit status of pytest.


def machine(processor):
    import psutil

    memory = psutil.virtual_memory().total / 2**30
    facts = {"Processor, as it reports itself": processor}
    facts["Machine"] = f"{platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GiB, {platform.system()}"
    with suppress(OSError, subprocess.CalledProcessError):
        facts["The yardstick's compiler"] = subprocess.check_output(["cc", "--version"], text=True).splitlines()[0]
    with suppress(ImportError):  # Version 0.3.0 does not say.
        from fastmaze._kernels.eller.brackets import STEP_FORM
        from fastmaze._kernels.hunt_and_kill.sweep import VECTORS

        facts["Vector code"] = f"{VECTORS}, and the {STEP_FORM} row step in Eller and `check`"
    return facts


def run(flags):
    """Run the suite with these flags of pytest, and return its data. Exit if it fails or selects nothing."""
    if missing := [source for name, source in NEEDED.items() if not util.find_spec(name)]:
        sys.exit(f"Some packages are missing. In the checkout, run: pip install {' '.join(missing)}")
    with tempfile.TemporaryDirectory() as folder:
        raw = Path(folder, "raw.json")
        pytest = sys.executable, "-Wignore", "-m", "pytest", "-vx", "--no-header", "-pno:cacheprovider"
        output = "--benchmark-quiet", f"--benchmark-storage={folder}", f"--benchmark-json={raw}"
        with subprocess.Popen([*pytest, Path(__file__).parent, *output, *flags]) as suite:
            try:
                status = suite.wait()
            finally:
                suite.wait()  # After Ctrl-C, it may have gigabytes to remove.
        if status == NO_TESTS:
            from bench_suite import GROUPS

            main, others = (", ".join(each.id for each in GROUPS if bool(each.marks) == full) for full in (False, True))
            sys.exit(f"-k matches no benchmark. They are {main}; and with --full, {others}")
        if status:
            sys.exit("The benchmarks did not finish, so there is no report")
        found = json.loads(raw.read_text(encoding="utf-8"))
    records = [record for benchmark in found["benchmarks"] for record in benchmark["extra_info"]["records"]]
    for program, failure in {each["case"]["program"]: each["failure"] for each in records if "failure" in each}.items():
        print(f"Left out, where it failed: {program} ({failure})")
    versions = {"Python": platform.python_version()}
    for name in PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            versions[name] = metadata.version(name)
    return {
        "date": datetime.date.today().isoformat(),
        "machine": machine(found["machine_info"]["cpu"].get("brand_raw", "unknown")),
        "versions": versions,
        "records": records,
    }


def texture(subject, side=256):
    """Dead ends and junctions in percent, and the solution's length over the shortest possible."""
    import numpy as np

    import fastmaze

    mazes = [getattr(fastmaze, subject.algorithm)(side, side, seed=seed, **subject.options) for seed in range(20)]
    exits = np.unpackbits(np.array([maze.to_cells() for maze in mazes])[..., None], axis=-1).sum(axis=-1)
    solution = np.mean([len(maze.solve()) for maze in mazes]) / (2 * side - 1)
    return [100 * np.mean(exits == 1), 100 * np.mean(exits > 2), solution]


def earlier_run(path):
    """Return the machine and the results in a data file."""
    try:
        data = json.loads(Path(path).read_bytes())
        return dict(data["machine"]), Results(data["records"])
    except OSError as error:
        raise argparse.ArgumentTypeError(f"{path}: {error.strerror}") from None
    except (ValueError, LookupError, TypeError, AttributeError):
        raise argparse.ArgumentTypeError(f"{path} is not the data.json of a report") from None


def comparison(data, old_machine, old):
    """Yield lines that compare the cases that both runs have, the one that slowed most first."""
    for name, now in data["machine"].items():
        if old_machine.get(name, now) != now:
            yield f"The machines differ, which may be why times do. {name}: {old_machine[name]} then, and {now} now."
    pairs = [(new, old.find(new.case)) for new in Results(data["records"]) if new.case["work"] != "idle"]
    changes = [(new.ns / then.ns, new.noise + then.noise, label_of(new.case)) for new, then in pairs if then.ns > 0]
    yield "Time now over time then:" if changes else "The two runs have no case in common."
    for ratio, noise, label in sorted(changes, reverse=True):
        verdict = "slower" if ratio > 1 + noise else "faster" if 1 / ratio > 1 + noise else "within the noise"
        yield f"{ratio:8.3f}  {'noise unknown' if isnan(noise) else verdict:18}{label}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="run every benchmark, as for the published page")
    parser.add_argument("-k", metavar="EXPRESSION", help='run only those with such a name, as in "eller or check"')
    parser.add_argument("--out", metavar="FOLDER", type=Path, help="by default a new one in build/reports")
    parser.add_argument("--compare", metavar="DATA.json", type=earlier_run, help="an earlier run's data")
    parser.add_argument("--daedalus", metavar="PATH", help="a Daedalus 3.5 binary, to time as a peer")
    parser.add_argument("--mazegenerator", metavar="PATH", help="a binary of razimantv/mazegenerator, likewise")
    arguments = parser.parse_args()
    folder = arguments.out or REPORTS / f"{datetime.datetime.now():%Y-%m-%d-%H%M%S}"
    is_whole = arguments.full and not arguments.k
    if (folder / "benchmarks").exists() and not is_whole:
        parser.error(f"{folder / 'benchmarks'} exists, and only a whole --full run may replace a report")
    try:
        (arguments.out or REPORTS).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"cannot write into {folder}: {error.strerror}")

    flags = [f"--{name}={path}" for name in ("daedalus", "mazegenerator") if (path := getattr(arguments, name))]
    data = run([*flags, *["--full"] * arguments.full, "-k", arguments.k or ""])
    if is_whole:
        data["textures"] = {str(subject): texture(subject) for subject in (*ALGORITHMS, *OPTIONS)}

    import page

    path, results = page.write(data, folder), Results(data["records"])
    print(f"\n{page.main_table(results) or page.every_case(results)}\n")
    if arguments.compare:
        print(*comparison(data, *arguments.compare), "", sep="\n")
    print(f"Wrote {path}")


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        sys.exit(main())
    sys.exit(130)
