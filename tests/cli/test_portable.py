"""What must be the same on Windows, where these tests are run by .ci/windows."""

import errno
import gc
import os
import subprocess
import weakref
from pathlib import Path

import pytest
from helpers import COMMAND, run

import fastmaze
from fastmaze._util import files
from fastmaze._views import puzzle_of

pytestmark = pytest.mark.usefixtures("in_tmp")


@pytest.mark.parametrize("text", ["*", "1%OS%", "~"])
def test_arguments_are_not_expanded(text):
    Path("other").touch()
    assert run("eller", "--rows", 12, "--mask-text", text, "-o", "a.maze").returncode == 0
    assert fastmaze.load("a.maze").mask.tolist() == fastmaze.masks.from_text(text, 12).tolist()


def test_the_null_device_is_no_terminal():
    with Path(os.devnull).open("wb") as null:
        assert subprocess.run([*COMMAND, "eller", "--rows", "400", "--cols", "400"], stdout=null).returncode == 0


def test_every_line_of_a_result_ends_alike():
    fastmaze.eller(2, 2, seed=1).save("a.maze")
    printed = subprocess.check_output([*COMMAND, "solve", "a.maze"])
    assert (printed.count(b"\n"), printed.count(b"\r")) == (6, 0)


def test_a_refused_save_leaves_nothing_that_holds_the_maze_s_file(monkeypatch, mapped):
    def refuse(source, target):
        raise PermissionError(errno.EACCES, "in use", str(source), None, str(target))

    maze = fastmaze.eller(3, 3, seed=1, file="a.maze")
    grid = weakref.ref(puzzle_of(maze).grid)
    if os.name != "nt":  # Windows refuses by itself.
        monkeypatch.setattr(Path, "replace", refuse)
    gc.disable()
    try:
        try:
            maze.save("a.maze")
        except PermissionError as error:
            message = str(error)
        del maze
        assert (grid(), message.endswith(": 'a.maze'")) == (None, True)
    finally:
        gc.enable()


def test_a_scratch_file_in_a_folder_without_permission_is_tried_once(monkeypatch):
    def refuse(path, *flags):
        tries.append(path)
        raise PermissionError(errno.EACCES, "denied", str(path))

    tries = []
    monkeypatch.setattr(os, "open", refuse)
    with pytest.raises(PermissionError, match=r"a\.png"), files.scratch_beside(Path("a.png")):
        pass
    assert len(tries) == 1
