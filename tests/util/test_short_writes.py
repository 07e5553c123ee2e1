"""`save` to an open file writes all of it, or raises."""

import errno
import io
import subprocess
import sys
from functools import partial

import pytest
from helpers import MAZE, posix_only

import fastmaze
from fastmaze.formats import WRITTEN, WRITTEN_FOR_LATTICES

ROUND = fastmaze.carve("wilson", fastmaze.lattices.rings(3), seed=1)
WRITERS = {
    **{suffix: partial(MAZE.save, format=suffix) for suffix in WRITTEN},
    **{f"round{suffix}": partial(ROUND.save, format=suffix) for suffix in WRITTEN_FOR_LATTICES},
    "batch": fastmaze.batch("eller", 2, 3, 4, seed=1).save,
    "book": lambda file: fastmaze.save_book([MAZE], file),
    "animation": lambda file: fastmaze.save_animation("eller", 2, 2, file, seed=1, seconds=1),
}


class SmallDisk(io.BytesIO):
    """Takes a few bytes at a time and, as a raw file does, raises only when it can take none."""

    def __init__(self, room):
        self.room = room

    def write(self, data):
        if data and self.tell() >= self.room:
            raise OSError(errno.ENOSPC, "No space left on device")
        return super().write(bytes(data)[: min(99, self.room - self.tell())])


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_every_writer(write):
    write(whole := io.BytesIO())
    write(just_enough := SmallDisk(len(whole.getvalue())))
    assert just_enough.getvalue() == whole.getvalue()
    with pytest.raises(OSError, match="No space left"):
        write(SmallDisk(len(whole.getvalue()) - 1))


@pytest.mark.parametrize("answer", [None, True])
def test_a_file_whose_write_returns_no_count(answer):
    class Pieces(list):
        def write(self, data):
            self.append(data)
            return answer

    MAZE.save(pieces := Pieces(), format="txt")
    assert b"".join(pieces).decode().strip() == str(MAZE).strip()


@posix_only
def test_a_real_unbuffered_file(in_tmp):
    script = """
import resource, fastmaze
resource.setrlimit(resource.RLIMIT_FSIZE, (600, 600))
with open("a.maze", "wb", buffering=0) as file:
    fastmaze.eller(30, 30).save(file)
"""
    assert (
        "File too large" in subprocess.run([sys.executable, "-B", "-c", script], capture_output=True, text=True).stderr
    )
