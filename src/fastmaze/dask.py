"""Mazes as lazy Dask arrays, laid out like `Maze.walls`, for those too large for one machine.

Each algorithm that can be made in bands has a function here, under its own name. A block is run twice: once as a guess,
keeping only its seams, and once more when a chain of small tasks has settled the seam above it. So no walls pass
between tasks, and none wait in memory.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np

try:
    import dask.array
    from dask.base import tokenize
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'fastmaze.dask needs the "dask" extra; in a clone of fastmaze, run: pip install ".[dask]"', name=error.name
    ) from error

from fastmaze._core.stores import ArrayStore, Store
from fastmaze._core.walls import Walls, empty_walls, walls_bytes, words_for
from fastmaze._util import arguments
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Span, ignore, spans
from fastmaze.algorithms import TABLE
from fastmaze.algorithms.plans import Algorithm, BandedPlan

Bands: TypeAlias = BandedPlan[Any, Any]
Graph: TypeAlias = dict[tuple[Any, ...], Any]

BLOCK_BYTES = 64 << 20
FEWEST_BLOCK_ROWS = 512
MAX_BLOCKS = 1_000_000


def _maker(algorithm: Algorithm) -> Callable[..., dask.array.Array]:
    def make(rows: int, cols: int, *, seed: int, chunk_rows: int | None = None, **options: Any) -> dask.array.Array:
        shape = rows, cols = arguments.shape(rows, cols)
        seed, options = arguments.integer("seed", seed, 0, arguments.MAX_SEED), algorithm.complete(options)
        plan = algorithm.plan(shape, seed, **options)
        if not isinstance(plan, BandedPlan):
            defaults = algorithm.complete({})
            chosen = ", ".join(f"{name}={value!r}" for name, value in options.items() if value != defaults[name])
            raise ValueError(f"with {chosen}, {algorithm.name} cannot be made a block of rows at a time")
        fewest_rows = -(-rows // MAX_BLOCKS)
        if chunk_rows is None:
            chunk_rows = max(FEWEST_BLOCK_ROWS, BLOCK_BYTES // walls_bytes(1, cols), fewest_rows)
        blocks = list(spans(0, rows, arguments.integer("chunk_rows", chunk_rows, fewest_rows)))
        name = f"fastmaze-{tokenize(algorithm.name, shape, seed, options, chunk_rows)}"
        chunks = tuple(stop - start for start, stop in blocks), (2,), (words_for(cols),)
        meta = np.empty((0, 0, 0), np.uint64)
        return dask.array.Array(_graph(name, plan, blocks), name, chunks, meta=meta)  # type: ignore[no-untyped-call]

    make.__name__ = make.__qualname__ = algorithm.name
    make.__doc__ = f"The walls of `fastmaze.{algorithm.name}` with these options, in blocks of `chunk_rows` rows."
    return make


def _graph(name: str, plan: Bands, blocks: list[Span]) -> Graph:
    whole, part, guess, seam = (f"{role}-{name}" for role in ("plan", "part", "guess", "seam"))
    graph: Graph = {(whole, 0): (partial(plan.prepared, ignore),), (seam, 0): (partial(plan.seam_at, 0),)}
    for index, block in enumerate(blocks):
        graph[part, index] = _part, (whole, 0), *block
        graph[name, index, 0, 0] = _block, (part, index), (seam, index), *block
        if block != blocks[-1]:
            graph[guess, index] = _guess, (part, index), *block
            graph[seam, index + 1] = _settle, (part, index), (guess, index), (seam, index), *block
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


_MAKERS = {name: _maker(algorithm) for name, algorithm in TABLE.items() if algorithm.banded}
__all__ = [*_MAKERS]


def __getattr__(name: str) -> Callable[..., dask.array.Array]:
    if name not in _MAKERS:
        raise AttributeError(f"module 'fastmaze.dask' has no attribute {name!r}; it makes {', '.join(_MAKERS)}")
    return _MAKERS[name]


def __dir__() -> list[str]:
    return __all__
