"""The lattice of a maze on several levels, joined by stairs."""

from functools import partial

import numpy as np

from fastmaze._core.coins import heads, words
from fastmaze._kernels.common import coins
from fastmaze._kernels.lattice import graph
from fastmaze._util import arguments
from fastmaze.lattices._lattice import Lattice
from fastmaze.lattices._mesh import Indexes, Mesh, Points, require_cells, starts_for
from fastmaze.lattices._network import LatticeRecipe, Network, sorted_pairs
from fastmaze.lattices._regular import squares

MAX_LEVELS = 1000
# These are in ems of a panel's title.
NAME_WIDTH, TITLE_HEIGHT, PANEL_GAP = 4.4, 1.9, 1.6


def _panels(count: int, width: float, height: float, title_size: float) -> Points:
    """Return the top left of each level's panel. They are in reading order, in the most compact grid."""
    title, gap = TITLE_HEIGHT * title_size, max(1, PANEL_GAP * title_size)
    step = width + gap, title + height + gap
    across = min(range(count, 0, -1), key=lambda across: max(across * step[0], 0.9 * -(-count // across) * step[1]))
    rows, cols = np.divmod(np.arange(count), across)
    return np.column_stack([cols * step[0], title + rows * step[1]])


def _stacked(plan: Mesh, panels: Points) -> Mesh:
    """Return the mesh that has a copy of the plan in each panel."""
    count, vertex_count = len(panels), int(plan.corners.max()) + 1
    cells = np.column_stack([np.arange(count).repeat(len(plan)), np.tile(plan.cells, (count, 1))])
    centers = (panels[:, None] + plan.centers).reshape(-1, 2)
    corners = (vertex_count * np.arange(count, dtype=np.int32)[:, None] + plan.corners).ravel()

    def locate(vertices: Indexes) -> Points:
        level, vertex = np.divmod(vertices, vertex_count)
        return np.asarray(panels[level] + plan.locate(vertex))

    width, height = (panels.max(axis=0) + plan.size).tolist()
    return Mesh(cells, centers, starts_for(np.tile(np.diff(plan.starts), count)), corners, locate, (width, height))


def _stairs(plan: Mesh, count: int, probability: float, seed: int) -> Indexes:
    """Return the cells from which a stair goes up. Each piece of each level but the last has one at its lowest word."""
    drawn = words(seed, coins.Purpose.STAIR, (count - 1) * len(plan))
    pieces = graph.components(plan.pairs(), len(plan))
    pieces = (len(plan) * np.arange(count - 1)[:, None] + pieces).ravel()
    lowest = np.full_like(drawn, np.iinfo(np.uint64).max)
    np.minimum.at(lowest, pieces, drawn)
    return np.flatnonzero(heads(drawn, probability) | (drawn == lowest[pieces])).astype(np.int32)


def _storeyed(plan: Mesh, count: int, probability: float, seed: int) -> Network:
    title_size = min(plan.size[0] / NAME_WIDTH, max(0.6, max(plan.size) / 14))
    panels, stairs = _panels(count, *plan.size, title_size), _stairs(plan, count, probability, seed)
    mesh = _stacked(plan, panels)
    pairs = sorted_pairs(mesh.pairs(), np.column_stack([stairs, stairs + len(plan)]))
    return Network(plan, mesh, pairs, panels, title_size)


def levels(count: int, rows: int, cols: int, *, stair_probability: float = 0.1, seed: int | None = None) -> Lattice:
    """Return `count` grids of squares, one above another. A cell is (level, row, column).

    A cell pairs with the one above it with this probability, and each two levels have at least one such pair. A maze
    opens some of them as its stairs. `seed` places them; None draws one, and `lattice.seed` reports it.
    """
    probability, seed = arguments.probability("stair_probability", stair_probability), arguments.seed(seed)
    count = arguments.integer("count", count, 1, MAX_LEVELS)
    rows, cols = arguments.integer("rows", rows, 1), arguments.integer("cols", cols, 1)
    require_cells(count * rows * cols)
    given = {"count": count, "rows": rows, "cols": cols, "stair_probability": probability, "seed": seed}
    assemble = partial(_storeyed, count=count, probability=probability, seed=seed)
    return Lattice(LatticeRecipe("levels", given), squares(rows, cols), assemble)
