"""Reports progress, and cuts long work into chunks between which Ctrl-C can get through.

Long work takes a `tick`: a function that it calls now and then with the amount done since its last call, usually in
cells. A tick may raise, which is how Ctrl-C and a user's `progress` stop the work. `tick(0)` only gives it that chance.
"""

from collections.abc import Callable, Iterator
from typing import TypeAlias

Progress: TypeAlias = Callable[[int, int], object]
Tick: TypeAlias = Callable[[int], None]
Span: TypeAlias = tuple[int, int]

CHUNK_CELLS = 1 << 22


class Meter:
    """Adds up ticks and passes them to a user's `progress(done, total)`. Only `finish` reports done == total.

    Used as a context manager, it gives its `tick`, and calls `finish` if the block succeeds.
    """

    __slots__ = ("_done", "_progress", "_total")

    def __init__(self, total: int, progress: Progress | None) -> None:
        if progress is not None and not callable(progress):
            raise TypeError(f"progress must be a callable (done, total), not {progress!r}")
        self._done, self._total, self._progress = 0, total, progress

    def tick(self, amount: int) -> None:
        if self._progress is not None:
            self._done = min(self._done + amount, self._total - 1)
            self._progress(self._done, self._total)

    def finish(self) -> None:
        if self._progress is not None:
            self._progress(self._total, self._total)

    def __enter__(self) -> Tick:
        return self.tick

    def __exit__(self, failure: object, *details: object) -> None:
        if failure is None:
            self.finish()


def ignore(amount: int) -> None:
    """A tick that reports nothing. Calling it from a kernel still lets Ctrl-C through."""


def scaled(tick: Tick, share: float) -> Tick:
    """Return a tick that reports only this share of each amount, for one stage of some work."""
    return lambda amount: tick(int(amount * share))


def spans(start: int, stop: int, step: int) -> Iterator[Span]:
    """Cut start:stop into (start, stop) pairs at most `step` long."""
    return ((first, min(first + step, stop)) for first in range(start, stop, step))


def chunk_length(cells_each: int) -> int:
    """Return how many rows, or mazes, of `cells_each` cells make about CHUNK_CELLS. Each counts as at least 64."""
    return max(1, CHUNK_CELLS // max(cells_each, 64))


def chunks(start: int, stop: int, cells_each: int) -> Iterator[Span]:
    """Cut a run of rows, or of mazes, into spans of about CHUNK_CELLS cells."""
    return spans(start, stop, chunk_length(cells_each))
