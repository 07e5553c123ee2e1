"""Generates a maze as a lazy Dask array.

Each block is run twice. The first run is a guess (see `BandedPlan`) that keeps only its seams. A chain of small tasks
then settles the seam above each block, and the second run makes the walls from it. So no walls pass between tasks or
wait in memory. If the algorithm can find a seam directly, the chain is cut into short ones.
"""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import dask.array
import numpy as np
from dask.base import tokenize

from fastmaze._core.stores import ArrayStore, Store
from fastmaze._core.walls import Walls, empty_walls, walls_bytes, words_for
from fastmaze._util import arguments
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Span, ignore, spans
from fastmaze.algorithms.algorithm import Algorithm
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
        chunks = tuple(stop - start for start, stop in blocks), (2,), (words_for(cols),)
        meta = np.empty((0, 0, 0), np.uint64)
        return dask.array.Array(_graph(name, plan, blocks), name, chunks, meta=meta)  # type: ignore[no-untyped-call]

    make.__name__ = make.__qualname__ = algorithm.name
    make.__module__ = "fastmaze.dask"
    make.__doc__ = f"Return the walls of `fastmaze.{algorithm.name}` as a lazy array, in blocks of `chunk_rows` rows."
    # Make help() list the algorithm's options by name, in place of **options.
    *required, chunk_rows, _ = inspect.signature(make).parameters.values()
    named = [each.replace(kind=each.KEYWORD_ONLY) for each in inspect.signature(algorithm.options).parameters.values()]
    vars(make)["__signature__"] = inspect.signature(make).replace(parameters=[*required, *named, chunk_rows])
    return make


def _graph(name: str, plan: Bands, blocks: list[Span]) -> Graph:
    """Return the tasks that make these blocks, and the seams above them."""
    whole, part, guess, seam = (f"{role}-{name}" for role in ("plan", "part", "guess", "seam"))
    graph: Graph = {(whole, 0): (partial(plan.prepared, ignore),)}
    chain_length = -(-(plan.restart_rows() or plan.shape[0]) // blocks[0][1])
    for index, block in enumerate(blocks):
        graph[part, index] = _part, (whole, 0), *block
        graph[name, index, 0, 0] = _block, (part, index), (seam, index), *block
        if index % chain_length == 0:
            graph[seam, index] = (partial(plan.seam_at, block[0]),)
        else:
            above = index - 1
            graph[guess, above] = _guess, (part, above), *blocks[above]
            graph[seam, index] = _settle, (part, above), (guess, above), (seam, above), *blocks[above]
    return graph


def _part(plan: Bands, start: int, stop: int) -> Bands:
    return plan.part((start, stop))


def _guess(plan: Bands, start: int, stop: int) -> Any:
    return plan.guess((start, stop), Store(plan.shape[1]), ignore)


def _settle(plan: Bands, guess: Any, above: Any, start: int, stop: int) -> Any:
    return plan.settle((start, stop), guess, above, Store(plan.shape[1]), ignore)


def _block(plan: Bands, above: Any, start: int, stop: int) -> Walls:
    rows, cols = stop - start, plan.shape[1]
    require_memory(walls_bytes(rows, cols), "a block", "use a smaller chunk_rows")
    walls = empty_walls(rows, cols)
    plan.fill_rows((start, stop), above, ArrayStore(walls, cols, start), plan.cut(rows, 1), ignore)
    return walls
