"""Runs work on threads, and takes the results in order on the caller's own."""

import os
from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from fastmaze import _arguments
from fastmaze._progress import Tick

Item = TypeVar("Item")
Result = TypeVar("Result")

CELLS_WORTH_A_THREAD = 1 << 19
POLL_SECONDS = 0.05


class _AbandonedError(Exception):
    """Ends a worker's task once the caller has failed or been interrupted."""


def count_for(threads: int | None, cells: int) -> int:
    """How many threads to use: no more than asked for, than there are cores, or than this many cells keep busy."""
    useful = cells // CELLS_WORTH_A_THREAD
    if threads is not None:
        useful = min(useful, _arguments.integer("threads", threads, 1))
    if useful <= 1:
        return 1
    return min(useful, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


def run_in_order(
    work: Callable[[Item, Tick], Result],
    items: Iterable[Item],
    threads: int,
    tick: Tick,
    then: Callable[[Item, Result], object] = lambda item, result: None,
) -> None:
    """Call `then(item, work(item, tick))` for each item, with at most threads + 1 results alive at once.

    `tick` and `then` run only on the calling thread. A worker's own tick is where it learns that it should stop.
    """
    if threads == 1:
        for item in items:
            then(item, work(item, tick))
        return

    from concurrent.futures import ThreadPoolExecutor, wait

    amounts: deque[int] = deque()
    abandoned = False

    def worker_tick(amount: int) -> None:
        if abandoned:
            raise _AbandonedError
        amounts.append(amount)

    items = iter(items)
    pool = ThreadPoolExecutor(threads, "fastmaze")
    try:
        running = deque((item, pool.submit(work, item, worker_tick)) for item in islice(items, threads + 1))
        while running:
            wait([running[0][1]], POLL_SECONDS)
            tick(sum(amounts.popleft() for _ in range(len(amounts))))
            if running[0][1].done():
                then(running[0][0], running.popleft()[1].result())
                running.extend((item, pool.submit(work, item, worker_tick)) for item in islice(items, 1))
    finally:
        abandoned = True
        pool.shutdown(cancel_futures=True)
