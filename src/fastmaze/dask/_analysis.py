"""Checks and solves a Dask array of walls.

Each block is read on the worker that makes it, and only summaries travel.
"""

import uuid
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, chain, pairwise
from typing import Any, NamedTuple

import dask.array
import numpy as np
from dask.delayed import Delayed
from dask.highlevelgraph import HighLevelGraph
from numpy.typing import ArrayLike, NDArray

from fastmaze._analysis import bands
from fastmaze._analysis.bands import ABOVE, BELOW, Ends, Leg, Side
from fastmaze._analysis.check import Report, Summary, stacked, summarise
from fastmaze._analysis.paths import path_along
from fastmaze._core.mask import Mask
from fastmaze._core.walls import Walls, as_array, check_layout, first_true
from fastmaze._util import arguments
from fastmaze._util.arguments import Cell, Shape
from fastmaze._util.progress import Span, ignore
from fastmaze.dask._generation import in_one_pass

FEWEST_BAND_CELLS = 1 << 18


class _Blocks:
    """A Dask array of walls, split into blocks of whole rows, and a graph of tasks that is built on them."""

    def __init__(self, walls: Any, cols: int) -> None:
        if not isinstance(walls, dask.array.Array):
            raise TypeError(f"walls must be a Dask array, not {type(walls).__name__}; Maze(walls, cols) takes others")
        cols = arguments.side("cols", cols)
        check_layout("walls", walls, cols)
        self._walls: Any = walls
        if walls.numblocks[1:] != (1, 1):
            self._walls = self._walls.rechunk(("auto", -1, -1))  # type: ignore[no-untyped-call]
        self._token = uuid.uuid4().hex
        self.shape: Shape = len(walls), cols
        edges = pairwise(accumulate(self._walls.chunks[0], initial=0))
        self.rows = {(self._walls.name, index, 0, 0): span for index, span in enumerate(edges) if span[0] < span[1]}
        self.tasks: dict[Any, Any] = {}
        self.inputs: list[Any] = [self._walls]  # The arrays whose blocks the tasks read.

    def add(self, role: str, *task: Any) -> tuple[str, int]:
        """Add a task to the graph, and return its key."""
        key = f"fastmaze-{role}-{self._token}", len(self.tasks)
        self.tasks[key] = task
        return key

    def compute(self, *keys: tuple[str, int]) -> Any:
        """Return the results of these tasks.

        Each block is fused with the task that reads it, so it stays on its worker.
        """
        result = self.add("results", list, list(keys))
        graph = HighLevelGraph.from_collections(result[0], self.tasks, self.inputs)
        return Delayed(result, self._walls.__dask_optimize__(graph, [result])).compute()  # type: ignore[no-untyped-call]


def _rows_of(block: Any, span: Span, shape: Shape) -> Walls:
    """Return a computed block in the layout that the kernels need, after checking its shape."""
    walls = np.require(block, np.uint64, ["C", "A", "E"])
    if walls.shape != (span[1] - span[0], 2, -(-shape[1] // 64)):
        raise ValueError(f"walls has a block of shape {walls.shape} where it promises rows {span[0]}:{span[1]}")
    return walls


def _count_absent(walls: Walls, top: int, present: Sequence[NDArray[np.bool_]]) -> int:
    """Return how many cells of a block are outside the mask, after checking that each of them has four walls.

    `present` is the block of the mask, and the next block unless this is the last.
    """
    closed = walls.copy()
    Mask.packed(np.concatenate([present[0], *(below[:1] for below in present[1:])])).wall_off(closed)
    if where := first_true(closed != walls):
        raise ValueError(f"mask does not fit the walls: a passage in row {top + where[0]} leads outside it")
    return int(present[0].size - np.count_nonzero(present[0]))


def _summary(shape: Shape, span: Span, block: Any, *present: NDArray[np.bool_]) -> tuple[Summary, int]:
    """Return a block's summary, and the number of its absent cells."""
    walls = _rows_of(block, span, shape)
    absent = _count_absent(walls, span[0], present) if present else 0
    return summarise(walls, shape[1], span[0] > 0, span[1] == shape[0], ignore), absent


def _stacked(cols: int, above: tuple[Summary, int], below: tuple[Summary, int]) -> tuple[Summary, int]:
    return stacked(cols, above[0], below[0]), above[1] + below[1]


def _mask_blocks(blocks: _Blocks, mask: Any) -> list[Any]:
    """Split the mask as the walls are split, and return its blocks or, for a Dask array, their keys."""
    is_lazy = isinstance(mask, dask.array.Array)
    mask = mask if is_lazy else as_array("mask", mask)
    if mask.dtype != bool:
        raise TypeError(f"mask must be an array of booleans, not of {mask.dtype}")
    if mask.shape != blocks.shape:
        raise ValueError(f"mask must have the maze's shape {blocks.shape}, not {mask.shape}")
    if not is_lazy:
        return [mask[start:stop] for start, stop in blocks.rows.values()]
    mask = mask.rechunk((tuple(stop - start for start, stop in blocks.rows.values()), -1))
    blocks.inputs.append(mask)
    return [(mask.name, index, 0) for index in range(len(blocks.rows))]


def check(walls: dask.array.Array, cols: int, *, mask: ArrayLike | None = None) -> Report:
    """Return the `Report` of a Dask array laid out like `Maze.walls`. It has no checksum, so `intact` is true.

    For a shaped maze, give its `mask` as a numpy or Dask array, or each absent cell counts as a component.
    """
    if isinstance(walls, dask.array.Array) and not isinstance(mask, dask.array.Array):
        walls = in_one_pass(walls)  # Not with a lazy mask, whose tasks Dask may leave until every block is made.
    blocks, whole = _Blocks(walls, cols), None
    (rows, cols), present = blocks.shape, [] if mask is None else _mask_blocks(blocks, mask)
    for index, (block, span) in enumerate(blocks.rows.items()):
        summary = blocks.add("summary", partial(_summary, blocks.shape, span), block, *present[index : index + 2])
        whole = summary if whole is None else blocks.add("stacked", partial(_stacked, cols), whole, summary)
    assert whole is not None
    [(total, absent)] = blocks.compute(whole)
    if absent == rows * cols:
        raise ValueError("mask is empty: True marks a cell of the maze, and it has none")
    report: Report = total.report(rows * cols, absent)
    return report


class _Carried(NamedTuple):
    """The `Side` above, or below, each seam of a block. The counts cover this block and all those on that side."""

    sides: list[Side]
    curves: int
    passages: int


def _summaries(shape: Shape, cuts: list[Span], block: Any) -> list[Summary]:
    top, walls = cuts[0][0], _rows_of(block, (cuts[0][0], cuts[-1][1]), shape)
    return [
        summarise(walls[start - top : stop - top], shape[1], True, stop == shape[0], ignore) for start, stop in cuts
    ]


def _carry(
    cols: int, ends: Ends, way: int, cuts: list[Span], summaries: list[Summary], before: _Carried | None
) -> _Carried:
    beside = before.sides[-1 if way == ABOVE else 0] if before else None
    sides, curves = bands.carry(cols, ends, cuts, summaries, beside, way, ignore)
    passages = sum(summary.passages for summary in summaries)
    return _Carried(sides, curves + (before.curves if before else 0), passages + (before.passages if before else 0))


def _crossings(cols: int, above: _Carried, below: _Carried) -> list[list[int]]:
    return [bands.crossings(cols, *sides) for sides in zip(above.sides, below.sides, strict=True)]


def _legs(shape: Shape, span: Span, stops: dict[Span, list[Cell]], block: Any) -> list[Leg]:
    walls, top = _rows_of(block, span, shape), span[0]
    return [
        leg
        for (start, stop), cells in stops.items()
        for leg in bands.legs_in(walls[start - top : stop - top], shape[1], start, cells, ignore)
    ]


def solve(
    walls: dask.array.Array, cols: int, start: ArrayLike | None = None, goal: ArrayLike | None = None
) -> NDArray[np.int64]:
    """Return the path through a Dask array laid out like `Maze.walls`, as `Maze.solve` does.

    The ends default to the corners. Every block is computed once, and those that the path crosses twice. Raises
    ValueError if the maze has loops.
    """
    blocks = _Blocks(walls, cols)
    shape = rows, cols = blocks.shape
    first, last = arguments.ends(start, goal, shape)
    ends, height = (
        (first or (0, 0), last or (rows - 1, cols - 1)),
        max(bands.band_rows(cols), FEWEST_BAND_CELLS // cols),
    )
    cuts = {block: bands.cut(span, ends, height) for block, span in blocks.rows.items()}
    summaries = {block: blocks.add("summaries", partial(_summaries, shape, cuts[block]), block) for block in cuts}
    carried: dict[int, dict[Any, Any]] = {ABOVE: {}, BELOW: {}}
    for way, order in ((BELOW, reversed(cuts)), (ABOVE, iter(cuts))):
        before: Any = None
        for block in order:
            task = partial(_carry, cols, ends, way, cuts[block]), summaries[block], before
            before = carried[way][block] = blocks.add("carried", *task)
    crossing_tasks = [
        blocks.add("crossings", partial(_crossings, cols), carried[ABOVE][block], carried[BELOW][block])
        for block in cuts
    ]
    whole, *crossings = blocks.compute(before, *crossing_tasks)
    if bands.has_loops(rows * cols, whole.passages, whole.curves):
        raise ValueError("the maze has loops, and only one without can be solved by blocks; Maze.solve takes any")

    legs: list[Leg] = []
    leg_tasks = []
    for (block, span), crossed in zip(blocks.rows.items(), crossings, strict=True):
        stops = {}
        for band, (entering, leaving) in zip(cuts[block], pairwise(crossed), strict=True):
            legs += bands.legs_across(band[0], entering)
            stops[band] = bands.stops_in(band, ends, entering, leaving)
        if any(stops.values()):
            leg_tasks.append(blocks.add("legs", partial(_legs, shape, span, stops), block))
    return path_along(bands.stitched(chain(legs, *blocks.compute(*leg_tasks)), *ends), *ends)
