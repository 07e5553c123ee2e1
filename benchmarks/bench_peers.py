"""Other programs that make the same kinds of maze. One that is missing or fails is recorded as such."""

import shutil
import subprocess
import warnings
from importlib import import_module
from pathlib import Path

import pytest
from subjects import generator

import fastmaze

both = pytest.mark.parametrize("algorithm", ["eller", "hunt"])


def or_failure(work):
    def attempt():
        try:
            with warnings.catch_warnings(action="ignore"):
                return work()
        except subprocess.CalledProcessError as error:
            return {"failure": f"failed with status {error.returncode}"}
        except (ModuleNotFoundError, FileNotFoundError):
            return {"failure": "missing"}
        except Exception as error:
            return {"failure": f"failed with {type(error).__name__}"}

    return attempt


@both
def bench_yardstick(measure, size, algorithm, tmp_path):
    side, program = size(4096, 4096)[0], tmp_path / "yardstick"
    subprocess.run(["cc", "-O3", Path(__file__).with_name("yardstick.c"), "-o", program], check=True)

    def work():
        return {"seconds": float(subprocess.check_output([program, algorithm, str(side)])) * side * side / 1e9}

    measure(f"{algorithm} yardstick", side * side, work, rounds=1)


@both
@pytest.mark.parametrize("module", [fastmaze.reference, fastmaze], ids=["reference", "kernel"])
def bench_reference(measure, algorithm, module):
    name = "reference" if module is fastmaze.reference else "beside the reference"
    measure(f"{algorithm} {name}", 128 * 128, lambda: generator(algorithm, module)(128, 128, seed=1), rounds=3)


@both
@pytest.mark.parametrize("side", [8, 32])
def bench_mazelib(measure, algorithm, side):
    def work():
        import_module("numpy.random").seed(1)
        if algorithm == "eller":
            import_module("mazelib.generate.Ellers").Ellers(side, side).generate()
        else:
            import_module("mazelib.generate.HuntAndKill").HuntAndKill(side, side, hunt_order="serpentine").generate()

    measure(f"{algorithm} mazelib {side}", side * side, or_failure(work), rounds=5)


@both
def bench_daedalus(measure, size, algorithm, request):
    side, program = size(4096, 4096)[0], request.config.getoption("--daedalus")
    script = f"Size {2 * side + 1} {2 * side + 1} 0 0 {'Eller' if algorithm == 'eller' else 'Perfect'} Exit"

    def work():
        if not program or not shutil.which(program):
            raise FileNotFoundError(program)
        subprocess.run([program, script], check=True, stdin=subprocess.DEVNULL, capture_output=True, timeout=600)

    measure(f"{algorithm} daedalus", side * side, or_failure(work), rounds=3)
