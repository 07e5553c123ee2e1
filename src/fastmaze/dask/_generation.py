"""Generates a maze as a lazy Dask array.

Each block is run twice. The first run is a guess (see `BandedPlan`) that keeps only its seams. A chain of small tasks
then settles the seam above each block, and the second run makes the walls from it. So no walls pass between tasks or
wait in memory. If the algorithm can find a seam directly, the chain is cut into short ones. `in_one_pass` trades
those properties for speed.
"""

import inspect
import uuid
from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import Any, TypeAlias

import dask.array
import dask.threaded
import numpy as np
from dask.base import get_scheduler, tokenize
from dask.system import CPU_COUNT

from fastmaze._core.stores import ArrayStore, Store
from fastmaze._core.walls import Walls, empty_walls, walls_bytes, words_for
from fastmaze._util import arguments
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Span, ignore, spans
from fastmaze.algorithms import Algorithm
from fastmaze.algorithms.plans import BandedPlan

Bands: TypeAlias = BandedPlan[Any, Any]
Graph: TypeAlias = dict[tuple[Any, ...], Any]

BLOCK_BYTES = 64 << 20
FEWEST_BLOCK_ROWS = 512
MAX_BLOCKS = 1_000_000
GRAPH_BYTES_A_BLOCK = 1600


def maker(algorithm: Algorithm) -> Callable[..., dask.array.Array]:
    """Return the function `fastmaze.dask.<name>` for a banded algorithm."""

    def make(rows: int, cols: int, *, seed: int, chunk_rows: int | None = None, **options: Any) -> dask.array.Array:
        shape = rows, cols = arguments.shape(rows, cols)
        seed, options = arguments.integer("seed", seed, 0, arguments.MAX_SEED), algorithm.complete(options)
        plan = algorithm.plan(shape, seed, options)
        if not isinstance(plan, BandedPlan):
            defaults = algorithm.complete({})
            chosen = ", ".join(f"{name}={value!r}" for name, value in options.items() if value != defaults[name])
            raise ValueError(f"with {chosen}, {algorithm.name} cannot be made a block of rows at a time")
        fewest_rows = -(-rows // MAX_BLOCKS)
        if chunk_rows is None:
            chunk_rows = max(FEWEST_BLOCK_ROWS, BLOCK_BYTES // walls_bytes(1, cols), fewest_rows)
        chunk_rows = arguments.integer("chunk_rows", chunk_rows, fewest_rows)
        require_memory(rows // chunk_rows * GRAPH_BYTES_A_BLOCK, "the graph of tasks", "use a larger chunk_rows")
        blocks = list(spans(0, rows, chunk_rows))
        name = f"fastmaze-{tokenize(algorithm.name, shape, seed, options, chunk_rows)}"
        return _array(name, plan, blocks, keep_drafts=False)

    make.__name__ = make.__qualname__ = algorithm.name
    make.__module__ = "fastmaze.dask"
    make.__doc__ = f"Return the walls of `fastmaze.{algorithm.name}` as a lazy array, in blocks of `chunk_rows` rows."
    # Make help() list the algorithm's options by name, in place of **options.
    *required, chunk_rows, _ = inspect.signature(make).parameters.values()
    named = [each.replace(kind=each.KEYWORD_ONLY) for each in inspect.signature(algorithm.options).parameters.values()]
    vars(make)["__signature__"] = inspect.signature(make).replace(parameters=[*required, *named, chunk_rows])
    return make


def in_one_pass(walls: dask.array.Array) -> dask.array.Array:
    """Return an equal array that makes each block only once, or `walls` itself if that is not possible.

    Its guesses keep their walls until they are settled, which has two conditions. The caller must use each block as it
    comes, from top to bottom, or any number of them may wait in memory. And Dask must run on threads, because a cluster
    would send those walls between its workers.
    """
    plan = walls.dask.get((f"plan-{walls.name}", 0))
    if not isinstance(plan, BandedPlan) or get_scheduler(collections=[walls]) is not dask.threaded.get:  # type: ignore[no-untyped-call]
        return walls
    blocks = list(spans(0, len(walls), walls.chunks[0][0]))
    # The name is new each time, so that no cache of results hands back a draft that is already corrected.
    return _array(f"fastmaze-{uuid.uuid4().hex}", plan, blocks, keep_drafts=True)


def _array(name: str, plan: Bands, blocks: list[Span], keep_drafts: bool) -> dask.array.Array:
    """Return the array of these blocks. With `keep_drafts`, a block is its guess, corrected, and is not run again."""
    roles = "plan", "prepared", "part", "draft", "guess", "seam"
    whole, prepared, part, draft, guess, seam = (f"{role}-{name}" for role in roles)
    graph: Graph = {(whole, 0): plan, (prepared, 0): (_prepared, (whole, 0))}
    chain_length = -(-(plan.restart_rows() or plan.shape[0]) // blocks[0][1])
    if keep_drafts:
        chain_length = len(blocks)  # Every guess is needed anyway, so finding seams directly would only add work.
    most_drafts = 2 * (dask.config.get("num_workers", None) or CPU_COUNT)
    for index, block in enumerate(blocks):
        graph[part, index] = _part, (prepared, 0), *block
        if keep_drafts:
            graph[draft, index] = _draft, (part, index), *block, (seam, max(0, index - most_drafts))
            graph[guess, index] = itemgetter(0), (draft, index)
            graph[name, index, 0, 0] = _corrected, (part, index), (draft, index), (seam, index), *block
        else:
            graph[guess, index] = _guess, (part, index), *block
            graph[name, index, 0, 0] = _block, (part, index), (seam, index), *block
        if index % chain_length == 0:
            graph[seam, index] = (partial(plan.seam_at, block[0]),)
        else:
            above = index - 1
            graph[seam, index] = _settle, (part, above), (guess, above), (seam, above), *blocks[above]
    chunks = tuple(stop - start for start, stop in blocks), (2,), (words_for(plan.shape[1]),)
    return dask.array.Array(graph, name, chunks, meta=np.empty((0, 0, 0), np.uint64))  # type: ignore[no-untyped-call]


def _prepared(plan: Bands) -> Bands:
    return plan.prepared(ignore)


def _part(plan: Bands, start: int, stop: int) -> Bands:
    return plan.part((start, stop))


def _guess(plan: Bands, start: int, stop: int) -> Any:
    return plan.guess((start, stop), Store(plan.shape[1]), ignore)


def _settle(plan: Bands, guess: Any, above: Any, start: int, stop: int) -> Any:
    return plan.settle((start, stop), guess, above, Store(plan.shape[1]), ignore)


def _empty_block(plan: Bands, start: int, stop: int) -> Walls:
    require_memory(walls_bytes(stop - start, plan.shape[1]), "a block", "use a smaller chunk_rows")
    return empty_walls(stop - start, plan.shape[1])


def _block(plan: Bands, above: Any, start: int, stop: int) -> Walls:
    walls = _empty_block(plan, start, stop)
    plan.fill_rows((start, stop), above, ArrayStore(walls, plan.shape[1], start), plan.cut(stop - start, 1), ignore)
    return walls


def _draft(plan: Bands, start: int, stop: int, earlier_seam: Any) -> tuple[Any, Walls]:
    """Guess a block, and keep its walls. The task waits for `earlier_seam` only so that drafts cannot pile up."""
    walls = _empty_block(plan, start, stop)
    return plan.without_walls(plan.guess((start, stop), ArrayStore(walls, plan.shape[1], start), ignore)), walls


def _corrected(plan: Bands, draft: tuple[Any, Walls], above: Any, start: int, stop: int) -> Walls:
    """Correct a draft in place. That is safe on threads, where no task runs twice and no other reads those walls."""
    guess, walls = draft
    plan.settle((start, stop), guess, above, ArrayStore(walls, plan.shape[1], start), ignore)
    return walls
