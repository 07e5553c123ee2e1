"""Peak anonymous memory and CPU time, each case in a process of its own. Linux only."""

import json
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest
from subjects import RECIPES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

SCRIPT = """
import json, time, fastmaze
facts, wall, cpu = {{}}, time.perf_counter(), time.process_time()
{code}
facts.update(seconds=time.perf_counter() - wall, cpu_seconds=time.process_time() - cpu)
print(json.dumps(facts), flush=True)
time.sleep(0.1)
"""


def watched(code):
    """Run the code, and sample its process's anonymous memory every 2 ms."""
    peak = 0
    with subprocess.Popen([sys.executable, "-c", SCRIPT.format(code=code)], stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            with suppress(OSError, TypeError):  # It may have just ended.
                peak = max(
                    peak, int(re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])
                )
            time.sleep(0.002)
        assert process.returncode == 0
        return json.loads(process.stdout.read()) | {"peak_bytes": 1024 * peak}


def call(algorithm, rows, cols, **more):
    name, options = RECIPES[algorithm]
    return f"maze = fastmaze.{name}({rows}, {cols}, seed=1, **{options | more!r})"


def bench_import(measure):
    measure("import memory", 1, lambda: watched("pass"), rounds=1)


def bench_in_memory(measure, size, algorithm):
    rows, cols = size(16384, 16384)
    measure(f"{algorithm} memory", rows * cols, lambda: watched(call(algorithm, rows, cols, threads=1)), rounds=1)


@pytest.fixture(scope="module")
def folder(request):
    parent = request.config.getoption("--huge")
    if not parent and not request.config.getoption("--quick"):
        pytest.skip("needs --huge FOLDER")
    with tempfile.TemporaryDirectory(dir=parent) as name:
        yield Path(name)


@pytest.mark.parametrize("step", ["generate", "check", "solve"])
@pytest.mark.parametrize("algorithm", RECIPES)
def bench_huge(measure, size, folder, algorithm, step):
    """Each step reads the file that the step before it left."""
    (rows, cols), file = size(100_000, 100_000), str(folder / "huge.maze")
    code = {
        "generate": call(algorithm, rows, cols, threads=2, file=file),
        "check": f"report = fastmaze.load({file!r}).check(); assert report.perfect and report.intact",
        "solve": f"facts['path_bytes'] = fastmaze.load({file!r}).solve().nbytes",
    }
    measure(f"{algorithm} huge {step}", rows * cols, lambda: watched(code[step]), rounds=1)


def bench_huge_png(measure, size, folder):
    (rows, cols), file = size(50_000, 50_000), str(folder / "huge.maze")
    watched(call("hunt", rows, cols, file=file))
    code = (
        f"maze = fastmaze.load({file!r}); path = maze.solve(); facts['path_bytes'] = path.nbytes\n"
        f"maze.save({str(folder / 'huge.png')!r}, solution=path, cell=1, wall=1)"
    )
    measure("hunt huge png", rows * cols, lambda: watched(code), rounds=1)
