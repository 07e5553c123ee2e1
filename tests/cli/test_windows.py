"""Windows' rules for pipes and mapped files, played by mocks."""

import errno
import io
import os
import sys
from pathlib import Path

import pytest

import fastmaze
from fastmaze._util import files
from fastmaze.cli import commands, output, stream, terminal

pytestmark = [pytest.mark.usefixtures("in_tmp", "mapped"), pytest.mark.skipif(sys.platform != "linux", reason="/proc")]


def command(line):
    return commands.main(line.split(), standalone_mode=False)


@pytest.fixture(autouse=True)
def _no_renaming_of_files_in_use(monkeypatch):
    replace = Path.replace

    def as_windows(source, target):
        in_use = {os.path.realpath(link) for link in Path("/proc/self/fd").iterdir()}
        if {str(source), str(target)} & in_use:
            raise PermissionError(errno.EACCES, "in use", str(target))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_windows)
    monkeypatch.setattr(files, "RENAMES_OPEN_FILES", False)


@pytest.mark.parametrize("line", ["convert a.maze a.maze --endpoints corners", "solve a.maze -o a.maze"])
def test_a_maze_can_replace_its_own_file(line):
    command("eller --rows 3 --cols 7 --seed 1 -o a.maze")
    command(line)
    maze = fastmaze.load("a.maze")
    assert (maze, maze.goal) == (fastmaze.eller(3, 7, seed=1), (2, 6))
    with pytest.raises(PermissionError):  # The mock is at work.
        maze.save("a.maze")


def test_a_maze_that_waits_on_disk_has_no_name_to_leave_behind(monkeypatch, in_tmp):
    def interrupt(*arguments):
        assert not list(in_tmp.iterdir())
        raise KeyboardInterrupt

    monkeypatch.setattr("fastmaze._order.MAX_CELLS_IN_MEMORY", 1)
    monkeypatch.setattr(output.Output, "send", interrupt)
    with pytest.raises(SystemExit, match="130"):
        command("eller --rows 3 --cols 7 -o a.png")


@pytest.mark.parametrize("line", ["stream --cols 9 --rows 9 --seed 1", "check loops.txt"])
def test_a_closed_pipe_is_an_invalid_argument(monkeypatch, line):
    class Closed(io.BytesIO):
        def write(self, data):
            if data:
                raise OSError(errno.EINVAL, "Invalid argument")
            return super().write(data)

    fastmaze.eller(5, 5, seed=1).braid(1).save("loops.txt")
    monkeypatch.setattr(stream.signal, "signal", lambda *arguments: None)
    monkeypatch.setattr(terminal, "abandon", lambda stream: None)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(Closed(), "utf-8", write_through=True))
    with pytest.raises(OSError, match="Invalid argument"):
        command(line)
    monkeypatch.setattr(sys, "platform", "win32")
    assert command(line) == (1 if "check" in line else None)


def test_no_other_invalid_argument_passes_for_a_closed_pipe(monkeypatch):
    def fail(*arguments, **options):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("fastmaze.formats.load", fail)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(OSError, match="Invalid argument"):
        command("check a.maze")
