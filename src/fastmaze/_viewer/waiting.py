"""Waits in a way that can be abandoned: a `progress` is called meanwhile, which raises if the page has hung up."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from fastmaze._util.progress import Progress

PROGRESS_SECONDS = 0.1


def unreported(done: int, total: int) -> None:
    """A `progress` for work that nobody watches."""


@contextmanager
def in_turn(lock: threading.Lock, progress: Progress) -> Iterator[None]:
    """Hold a lock for the block, and call `progress` while waiting for it."""
    while not lock.acquire(timeout=PROGRESS_SECONDS):
        progress(0, 1)
    try:
        yield
    finally:
        lock.release()
