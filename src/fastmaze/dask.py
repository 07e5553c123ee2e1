"""Mazes as lazy Dask arrays, laid out like `Maze.walls`, for those too large for one machine.

Each block is run twice: once from an unknown or guessed state, keeping only its seams, and once more when a chain of
small tasks has worked out the true state above it. So no walls pass between tasks, and none wait in memory.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import numpy as np

try:
    import dask.array
    from dask.base import tokenize
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'fastmaze.dask needs the "dask" extra; in a clone of fastmaze, run: pip install ".[dask]"', name=error.name
    ) from error

from fastmaze import _arguments, _recipes, _walls
from fastmaze._memory import require_memory
from fastmaze._progress import ignore, spans
from fastmaze._schedule import eller as eller_bands
from fastmaze._schedule import hunt, mazes
from fastmaze._stores import ArrayStore, Store
from fastmaze._walls import Walls
from fastmaze.maze import Recipe

__all__ = ["eller", "hunt_and_kill"]

Result = TypeVar("Result")
Span = tuple[int, int]
Graph = dict[tuple[Any, ...], Any]

BLOCK_BYTES = 64 << 20
FEWEST_BLOCK_ROWS = 512
MAX_BLOCKS = 1_000_000
TRAIL_REACH = 512  # Rows of the trail that a block is given below its own.


def eller(
    rows: int,
    cols: int,
    *,
    seed: int,
    join_probability: float = 0.5,
    down_probability: float = 0.5,
    chunk_rows: int | None = None,
) -> dask.array.Array:
    """The walls of `fastmaze.eller` with these arguments, in blocks of `chunk_rows` rows."""
    return _array(rows, cols, "eller", _recipes.eller_options(join_probability, down_probability), seed, chunk_rows)


def hunt_and_kill(
    rows: int,
    cols: int,
    *,
    seed: int,
    scan: str = "rows",
    hunt_probability: float = 0.0,
    max_walk: int | None = None,
    chunk_rows: int | None = None,
) -> dask.array.Array:
    """The walls of `fastmaze.hunt_and_kill` with these arguments, in blocks of `chunk_rows` rows. Row scan only."""
    options = _recipes.hunt_and_kill_options(_arguments.choice("scan", scan, ["rows"]), hunt_probability, max_walk)
    return _array(rows, cols, "hunt_and_kill", options, seed, chunk_rows)


def _array(
    rows: int, cols: int, algorithm: str, options: dict[str, Any], seed: int, chunk_rows: int | None
) -> dask.array.Array:
    shape = rows, cols = _arguments.shape(rows, cols)
    recipe = Recipe(algorithm, options, _arguments.integer("seed", seed, 0, _arguments.MAX_SEED))
    if chunk_rows is None:
        chunk_rows = max(FEWEST_BLOCK_ROWS, BLOCK_BYTES // _walls.walls_bytes(1, cols))
    chunk_rows = _arguments.integer("chunk_rows", chunk_rows, -(-rows // MAX_BLOCKS))
    blocks, rules = list(spans(0, rows, chunk_rows)), mazes.rules_for(shape, recipe)
    name = f"fastmaze-{tokenize(shape, tuple(recipe), chunk_rows)}"
    graph = _hunt_graph(name, rules, blocks) if isinstance(rules, hunt.Rules) else _eller_graph(name, rules, blocks)
    chunks = tuple(stop - start for start, stop in blocks), (2,), (_walls.words_for(cols),)
    return dask.array.Array(graph, name, chunks, meta=np.empty((0, 0, 0), np.uint64))  # type: ignore[no-untyped-call]


def _block_store(span: Span, cols: int) -> ArrayStore:
    require_memory(_walls.walls_bytes(span[1] - span[0], cols), "a block", "use a smaller chunk_rows")
    return ArrayStore(_walls.empty_walls(span[1] - span[0], cols), cols, span[0])


def _eller_graph(name: str, rules: eller_bands.Rules, blocks: list[Span]) -> Graph:
    state, band = f"state-{name}", f"band-{name}"
    graph: Graph = {(state, 0): (partial(eller_bands.first_state, rules.cols),)}
    for index, span in enumerate(blocks):
        graph[name, index, 0, 0] = partial(_eller_block, rules, span, span == blocks[-1]), (state, index)
        if span != blocks[-1]:
            graph[band, index] = (partial(eller_bands.run_open, rules, *span, False, None, ignore),)
            graph[state, index + 1] = eller_bands.OpenBand.settle, (band, index), (state, index)
    return graph


def _eller_block(rules: eller_bands.Rules, span: Span, closing: bool, state: eller_bands.Pairing) -> Walls:
    store = _block_store(span, rules.cols)
    eller_bands.run_from(rules, state.copy(), *span, closing, store, ignore)
    return store.walls()


def _hunt_graph(name: str, rules: hunt.Rules, blocks: list[Span]) -> Graph:
    trail, part, guess, seam = (f"{role}-{name}" for role in ("trail", "part", "guess", "seam"))
    graph: Graph = {(trail, 0): (partial(hunt.find_trail, rules, ignore),), (seam, 0): None}
    for index, span in enumerate(blocks):
        graph[part, index] = partial(_trail_part, rules, span), (trail, 0)
        graph[name, index, 0, 0] = partial(_on_trail, _hunt_block, rules, span), (part, index), (seam, index)
        if span != blocks[-1]:
            graph[guess, index] = partial(_on_trail, _guess_seams, rules, span), (part, index)
            inputs = (part, index), (seam, index), (guess, index)
            graph[seam, index + 1] = partial(_on_trail, _true_seam, rules, span), *inputs
    return graph


def _trail_part(rules: hunt.Rules, span: Span, trail: hunt.Trail) -> hunt.Trail:
    return trail.rows(span[0] - hunt.margin_for(rules), span[1] + TRAIL_REACH)


def _on_trail(work: Callable[..., Result], rules: hunt.Rules, span: Span, part: hunt.Trail, *seams: Any) -> Result:
    try:
        return work(hunt.Sweeper(rules, part), span, *seams)
    except IndexError:  # No bound on a walk's depth is proven. The trail follows from the seed, so remake it whole.
        return work(hunt.Sweeper(rules, hunt.find_trail(rules, ignore)), span, *seams)


def _guess_seams(sweeper: hunt.Sweeper, span: Span) -> hunt.Seams:
    top = sweeper.guess_seam(span[0], ignore)
    return hunt.Seams(top, sweeper.make(*span, top, Store(sweeper.rules.cols), 1, ignore))


def _true_seam(sweeper: hunt.Sweeper, span: Span, above: Walls | None, guess: hunt.Seams) -> Walls | None:
    if hunt.same_seam(guess.top, above):
        return guess.bottom
    return sweeper.make(*span, above, Store(sweeper.rules.cols), 1, ignore)


def _hunt_block(sweeper: hunt.Sweeper, span: Span, above: Walls | None) -> Walls:
    store = _block_store(span, sweeper.rules.cols)
    sweeper.make(*span, above, store, 1, ignore)
    return store.walls()
