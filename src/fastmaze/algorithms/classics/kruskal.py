"""Kruskal's algorithm."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.walls import Walls
from fastmaze._kernels.classics import kruskal as kernel
from fastmaze._kernels.common import spanning_forest
from fastmaze._util.arguments import Shape
from fastmaze._util.files import FilePath
from fastmaze._util.progress import Progress, Span, Tick, spans
from fastmaze._util.threads import run_in_order
from fastmaze.algorithms import Algorithm
from fastmaze.algorithms.classics.whole_plan import ADVICE, WholePlan
from fastmaze.algorithms.generation import generate
from fastmaze.maze import Maze

CELLS_A_CALL = 1 << 19


class _KruskalPlan(WholePlan):
    """Runs Kruskal's algorithm on square tiles in parallel, and then decides the walls that depend on other tiles."""

    def __init__(self, shape: Shape, seed: int) -> None:
        super().__init__(shape, seed)
        (rows, cols), side = shape, kernel.TILE_SIDE
        down, across, height, width = -(-rows // side), -(-cols // side), min(rows, side), min(cols, side)
        self._tiles, self._tile_cells = down * across, height * width
        self._links_a_tile = max(1, 2 * width * (down > 1) + 2 * height * (across > 1))
        self._rim_cells = (down - 1) * cols + (across - 1) * rows
        link_bytes = self._tiles * self._links_a_tile * spanning_forest.LINK_FIELDS * 4
        self.working_bytes = kernel.TILE_BYTES + link_bytes + self._rim_cells * spanning_forest.BYTES_A_PIECE
        if self._tiles * self._links_a_tile > spanning_forest.MOST_LINKS:
            self.exceeded_limit = f"kruskal, which takes about 10^11 cells; {ADVICE}"

    def make(self, seeds: NDArray[np.uint64], walls: Walls, threads: int, tick: Tick) -> None:
        rows, cols = self.shape
        links = np.zeros((len(seeds), self._tiles, self._links_a_tile, spanning_forest.LINK_FIELDS), np.uint32)

        def make_tiles(tiles: Span, tick: Tick) -> None:
            kernel.make_tiles(walls, seeds, cols, *tiles, links)
            tick((tiles[1] - tiles[0]) * rows * cols // self._tiles)

        run_in_order(make_tiles, spans(0, self._tiles, CELLS_A_CALL // self._tile_cells), threads, tick)
        if self._rim_cells:
            for own_walls, own_links in zip(walls, links, strict=True):
                spanning_forest.join(
                    own_walls, own_links.reshape(-1, spanning_forest.LINK_FIELDS), self._rim_cells, tick
                )


KRUSKAL = Algorithm(
    name="kruskal",
    title="Kruskal's algorithm",
    look="many short dead ends, and no direction favoured",
    planner=_KruskalPlan,
    banded=False,
    scene="sets",
    examples=(
        "--rows 10 --cols 18 --solution",
        "--rows 40 --cols 60 --seed 7 --endpoints farthest -o maze.png",
    ),
)


def kruskal(
    rows: int,
    cols: int,
    *,
    seed: int | None = None,
    threads: int | None = None,
    file: FilePath | None = None,
    progress: Progress | None = None,
) -> Maze:
    """Make a perfect maze by Kruskal's algorithm: many short dead ends, and no direction favoured.

    Args:
        rows, cols: The size, in cells.
        seed: An integer in [0, 2^64). None draws one from the system, and `maze.seed` reports it.
        threads: The most threads to use. None allows one for each available core. It never changes the maze.
        file: A .maze path. The maze is made in memory, then written there and returned as `load` returns it.
        progress: Called as progress(done, total), on the calling thread.
    """
    return generate(KRUSKAL, rows, cols, seed, {}, threads, file, progress)
