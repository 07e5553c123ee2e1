import subprocess
import sys
from pathlib import Path

import pytest

import fastmaze

SAMPLES = Path(__file__).parents[1] / "data" / "samples"


def run(command, name, *more):
    arguments = [sys.executable, "-m", "fastmaze", command, SAMPLES / name, *more]
    return subprocess.run(arguments, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("name", "result", "note"),
    [
        ("grid.txt", "8 steps from (1, 1) to (4, 6)", "read as a grid of floor tiles"),
        ("ends-above.txt", "from (0, 0) to (3, 5)", "found no marks, so took the corners"),
        ("exit-only.txt", "3 steps", "so took a corner"),
    ],
)
def test_solve_says_how_it_read(name, result, note):
    done = run("solve", name)
    assert result in done.stdout
    assert note in done.stderr


@pytest.mark.parametrize("command", ["check", "solve", "stats", "convert"])
def test_every_command_that_reads_takes_the_wall(tmp_path, command):
    more = [tmp_path / "a.maze"] * (command == "convert")
    assert "--wall-is 0" in run(command, "no-border.csv", *more).stderr
    done = run(command, "no-border.csv", *more, "--wall-is", "0")
    assert (done.returncode, "4x4 maze with no border" in done.stderr) == (0, True)


@pytest.mark.parametrize(
    ("marks", "flags", "note"),
    [
        (((1, 1), None), [], "found no goal, so took a corner; --goal"),
        ((None, (1, 1)), [], "found no start, so took a corner; --start"),
        ((None, None), ["--start", "1,1"], "found no goal, so took a corner; --goal"),
        (((1, 1), None), ["--goal", "2,2"], ""),
    ],
)
def test_solve_says_when_one_end_is_a_corner(tmp_path, marks, flags, note):
    fastmaze.eller(4, 4, seed=1).with_endpoints(*marks).save(tmp_path / "a.maze")
    done = run("solve", tmp_path / "a.maze", *flags)
    assert done.returncode == 0
    assert note in done.stderr if note else not done.stderr
