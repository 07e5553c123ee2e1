"""Prints results, notes and progress bars."""

import errno
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

import click

from fastmaze._util.files import WholeWriter
from fastmaze._util.progress import Progress


def is_terminal(stream: TextIO) -> bool:
    """Return whether a stream goes to a screen. On Windows, `isatty` is true for NUL too."""
    try:
        os.get_terminal_size(stream.fileno())
    except OSError:
        return False
    return True


@contextmanager
def progress_bar(label: str) -> Iterator[Progress | None]:
    """Yield a `progress` that draws a bar, which appears only on a terminal and only if the work turns out long."""
    if not is_terminal(sys.stderr):
        yield None
        return
    from tqdm import tqdm

    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    with tqdm(desc=label, total=1.0, delay=0.5, leave=False, miniters=0, bar_format=layout) as bar:
        yield lambda done, total: bar.update(done / max(total, 1) - bar.n)


def abandon(stream: TextIO) -> None:
    """Redirect a stream that has failed to the null device, so that Python's last flush does not report it again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def until_closed(stream: TextIO) -> Iterator[None]:
    """End the block quietly if the reader of a pipe has gone.

    The command goes on, so its exit status is still right.
    """
    try:
        yield
    except OSError as error:
        closed = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
        if error.errno not in closed or error.filename is not None:
            raise
        abandon(stream)


def print_bytes(pieces: Iterable[bytes]) -> None:
    """Write UTF-8 bytes to standard output. As text, box drawing could fail in the console's code page."""
    with until_closed(sys.stdout):
        for piece in pieces:
            WholeWriter(sys.stdout.buffer).write(piece)  # Under PYTHONUNBUFFERED, a signal cuts a write short.
            sys.stdout.buffer.flush()


def say(line: str, *, aside: bool = False) -> None:
    """Print a line on standard output or, if it is an `aside`, on standard error."""
    with until_closed(sys.stderr if aside else sys.stdout):
        click.echo(line, err=aside)


def report_seed(given: int | None, used: int) -> None:
    """Print the seed that was drawn, if the user gave none."""
    if given is None:
        say(f"seed: {used}", aside=True)
