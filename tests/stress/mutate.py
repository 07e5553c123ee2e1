"""Breaks a copy of the source in one way at a time, and lists the faults that the tests miss.

Usage: python tests/stress/mutate.py [PART OF A NAME]    (it needs Cython and setuptools)
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
# The golden vectors are left out, so that a fault must be caught by a test that says what is wrong.
TESTS = ["tests/algorithms", "tests/analysis", *(f"tests/test_{name}.py" for name in ("maze", "stream", "batches"))]
TESTS.append("tests/formats/test_maze_file.py")
FAULTS = {
    "eller: prunes across a word edge": ("_kernels/eller.pyx", "0x7FFFFFFFFFFFFFFEULL", "0xFFFFFFFFFFFFFFFEULL"),
    "eller: drops a refusal's place": ("_kernels/eller.pyx", "undo_right &= ~(operations >> 1)", "pass"),
    "eller: joins the last column": ("_kernels/eller.pyx", "band.cols - (kind == JOIN)", "band.cols"),
    "eller: a band forgets its parity": ("_kernels/eller.pyx", "(first_row + ((step - 1) >> 1))", "((step - 1) >> 1)"),
    "eller: skips the seam fix": ("_kernels/eller.pyx", "if words != NULL:", "if False:"),
    "eller: seeks one doubt early": ("algorithms/eller_bands.py", ">= cols - 1", ">= cols - 2"),
    "coins: drop the lowest digit": ("_kernels/coins.pxd", "threshold | CERTAIN)", "threshold & ~1 | CERTAIN)"),
    "hunt: swaps the borders": ("_kernels/hunt.pyx", "TO_SOUTH if row else", "TO_NORTH if row else"),
    "hunt: guards hide the trail": ("_kernels/hunt.pyx", "    mark_trail(sweep, stop)\n", ""),
    "hunt: counts waiting as steps": ("_kernels/hunt.pyx", "-= move >> DISTANCE_SHIFT != 0", "-= 1"),
    "hunt: resumes an unvisited row": ("_kernels/hunt.pyx", "sides[row, col] or row == 0", "sides[row, col]"),
    "hunt: trusts every seam": ("algorithms/hunt_bands.py", "np.array_equal(a, b)", "a.shape == b.shape"),
    "climb: ignores row 1": ("_kernels/climb.pyx", "if bottom > 1 else cols", "if False else cols"),
    "climb: outruns its ring": ("_kernels/climb.pyx", "row + 2 >= top + ring.depth", "row >= top + ring.depth"),
    "transpose: a block too small": ("_kernels/transpose.pyx", "max(width, height) > 16", "max(width, height) > 17"),
    "check: loses the carry": ("_kernels/check.pyx", ">> 63 if word else 0", ">> 63 if word > 1 else 0"),
    "grid: trusts the east border": ("_kernels/grid.pxd", "    if col + 1 < grid.cols:", "    if True:"),
    "solve: retraces the wrong way": ("_kernels/solve.pyx", "== 1 + distance % 3", "!= 1 + (distance + 1) % 3"),
    "unpack: off by one at a word edge": ("_kernels/unpack.pyx", "bit > 56", "bit > 57"),
    "braid: opens the other plane": ("_kernels/braid.pyx", "~direction & 1", "direction & 1"),
}


def tests_pass(copy):
    subprocess.run([sys.executable, "setup.py", "build_ext", "--inplace"], cwd=copy, check=True, capture_output=True)
    command, environment = [sys.executable, "-m", "pytest", "-xq", *TESTS], os.environ | {"PYTHONPATH": "src"}
    try:
        return subprocess.run(command, cwd=copy, env=environment, capture_output=True, timeout=90).returncode == 0
    except subprocess.TimeoutExpired:
        return False


def main(chosen=""):
    missed = []
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(ROOT, Path(folder, "copy"), ignore=shutil.ignore_patterns(".*", "build", "*.so"))
        assert tests_pass(copy), "the tests fail with no fault put in"
        for name, (file, right, wrong) in FAULTS.items():
            if chosen in name:
                path = copy / "src" / "fastmaze" / file
                source = path.read_text(encoding="utf-8")
                assert source.count(right) == 1, f"{name}: the source has changed"
                path.write_text(source.replace(right, wrong), encoding="utf-8")
                missed += [name] * tests_pass(copy)
                path.write_text(source, encoding="utf-8")
                print("MISSED" if name in missed else "caught", name, flush=True)
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
