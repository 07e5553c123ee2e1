"""Runs work on a pool of threads, and hands the results to the calling thread in order."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from fastmaze._util import arguments, cgroups
from fastmaze._util.progress import Tick

Item = TypeVar("Item")
Result = TypeVar("Result")

CELLS_WORTH_A_THREAD = 1 << 19
POLL_SECONDS = 0.05


class _AbandonedError(Exception):
    """Ends a worker's task once the caller has failed or been interrupted."""


def count_for(threads: int | None, cells: int) -> int:
    """Return how many threads to use: at most `threads`, the usable cores, and as many as `cells` can keep busy."""
    useful = cells // CELLS_WORTH_A_THREAD
    if threads is not None:
        useful = min(useful, arguments.integer("threads", threads, 1))
    if useful <= 1:
        return 1
    visible = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return int(min(useful, visible, cgroups.usable_cores()))


def even_band_rows(rows: int, at_once: int, usual: int, fewest: int) -> int:
    """Return a band height that shares `rows` about evenly among `at_once` threads.

    The height is at most `usual` and at least `fewest`. If those conflict, `fewest` wins.
    """
    rounds = -(-rows // (at_once * max(usual, fewest)))
    return max(fewest, -(-rows // (at_once * rounds)))


def results_of(work: Callable[[Item, Tick], Result], items: Iterable[Item], threads: int, tick: Tick) -> list[Result]:
    """Return `work(item, tick)` for each item, in order, computed on `threads` threads."""
    results: list[Result] = []
    run_in_order(work, items, threads, tick, lambda item, result: results.append(result))
    return results


def run_in_order(
    work: Callable[[Item, Tick], Result],
    items: Iterable[Item],
    threads: int,
    tick: Tick,
    then: Callable[[Item, Result], object] = lambda item, result: None,
) -> None:
    """Call `then(item, work(item, tick))` for each item in order, holding at most threads + 1 results at once.

    `tick` and `then` run only on the calling thread. Workers get a tick of their own, which passes the amounts on, and
    raises if the caller has failed.
    """
    if threads == 1:
        for item in items:
            then(item, work(item, tick))
        return

    from concurrent.futures import Future, wait
    from queue import SimpleQueue

    tasks: SimpleQueue[tuple[Item, Future[Result]] | None] = SimpleQueue()
    running: deque[tuple[Item, Future[Result]]] = deque()
    amounts: deque[int] = deque()
    abandoned = False

    def worker_tick(amount: int) -> None:
        if abandoned:
            raise _AbandonedError
        amounts.append(amount)

    def serve() -> None:
        while (task := tasks.get()) and not abandoned:
            try:
                task[1].set_result(work(task[0], worker_tick))
            except BaseException as error:
                task[1].set_exception(error)
            del task  # It holds the result.

    # A ThreadPoolExecutor would refuse work once the main thread has ended, though the caller's has not.
    workers = [threading.Thread(target=serve, name="fastmaze", daemon=True) for _ in range(threads)]
    items = iter(items)
    try:
        for worker in workers:
            worker.start()
        while True:
            for item in islice(items, threads + 1 - len(running)):
                running.append((item, Future()))
                tasks.put(running[-1])
            if not running:
                return
            wait([running[0][1]], POLL_SECONDS)
            tick(sum(amounts.popleft() for _ in range(len(amounts))))
            if running[0][1].done():
                then(running[0][0], running.popleft()[1].result())
    finally:
        abandoned = True
        for _ in workers:
            tasks.put(None)
        for worker in filter(threading.Thread.is_alive, workers):
            worker.join()
