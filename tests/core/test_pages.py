"""A pass over a mapped file leaves few of its pages resident, and never touches a user's own map."""

import mmap
import re
import sys
from itertools import cycle
from pathlib import Path

import numpy as np
import pytest

import fastmaze
from fastmaze._core.pages import release_pages

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
ROWS, COLS = 32_000, 12_000  # 92 MiB


def resident_mib(path):
    maps = Path("/proc/self/smaps").read_text()
    return sum(map(int, re.findall(rf"{re.escape(str(path))}\n(?:.*\n)*?Rss: *(\d+)", maps))) / 1024


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("pages") / "large.maze"
    fastmaze.eller(ROWS, COLS, seed=1, file=path)
    return path


@pytest.mark.parametrize("work", ["check", "solve", "overview"])
def test_the_file_is_never_mostly_resident(path, tmp_path, work):
    maze, seen, turns = fastmaze.load(path), [], cycle(range(10))
    options = {"threads": 1, "progress": lambda *_: next(turns) or seen.append(resident_mib(path))}
    if work == "overview":
        maze.save(tmp_path / "overview.png", fit=100, solution=fastmaze.load(path).solve(), **options)
    else:
        getattr(maze, work)(**options)
    assert 0 < max(seen) < 32
    assert maze.walls.any(axis=(1, 2)).all()
    assert resident_mib(path) > 64


def test_the_column_scan_turns_a_mapped_file_in_strips(tmp_path, mapped, monkeypatch):
    monkeypatch.setattr("fastmaze.algorithms.hunt_and_kill.transposed.PIECE_BYTES", 1)
    maze = fastmaze.hunt_and_kill(130, 1100, seed=1, scan="columns", file=tmp_path / "turned.maze")
    swapped = fastmaze.hunt_and_kill(1100, 130, seed=1)
    assert np.array_equal(maze.to_tiles(), swapped.to_tiles().T)


def test_changes_in_a_private_map_are_kept():
    rows = np.frombuffer(mmap.mmap(-1, 1 << 16, mmap.MAP_PRIVATE), np.uint64).reshape(-1, 2, 1)
    rows[:] = 7
    release_pages(rows[:])
    assert (rows == 7).all()
