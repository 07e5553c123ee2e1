"""The lattice of a woven maze, in which passages go under one another."""

from functools import partial

import numpy as np

from fastmaze._core.coins import heads, words
from fastmaze._kernels.common import coins
from fastmaze._kernels.lattice import graph_sets
from fastmaze._util import arguments
from fastmaze.lattices._lattice import Lattice
from fastmaze.lattices._mesh import Mesh
from fastmaze.lattices._network import LatticeRecipe, Network, keys_of, sorted_pairs
from fastmaze.lattices._regular import squares

PITCH = 1.4  # The corridors are drawn apart, so that one can be seen to pass under another.
NORTH, EAST, SOUTH, WEST = range(4)  # The order of a square's sides.


def _woven(plan: Mesh, probability: float, seed: int) -> Network:
    """Place the crossings. Each needs all eight cells around it, or it could cut the lattice in two."""
    around, drawn = plan.across.reshape(-1, 4), words(seed, coins.Purpose.CROSSING, len(plan))
    cells = np.flatnonzero(heads(drawn, probability) & (around.min(axis=1) >= 0))
    cells = cells[around[around[cells][:, [NORTH, SOUTH]]][..., [EAST, WEST]].min(axis=(1, 2)) >= 0]
    ends = np.where(drawn[cells, None] & np.uint64(1), (WEST, EAST, NORTH, SOUTH), (NORTH, SOUTH, WEST, EAST))
    candidates = np.column_stack([cells, around[cells[:, None], ends]]).astype(np.int32)
    crossings = candidates[graph_sets.place_crossings(candidates, len(plan))]

    pairs, cut = plan.pairs(), crossings[:, [3, 0, 0, 4]].reshape(-1, 2)
    pairs = np.delete(pairs, keys_of(pairs).searchsorted(keys_of(cut)), axis=0)
    return Network(plan, plan, sorted_pairs(pairs, crossings[:, 3:]), crossings=crossings)


def weave(rows: int, cols: int, *, crossing_probability: float = 0.3, seed: int | None = None) -> Lattice:
    """Return a grid of squares with crossings, at which one passage goes under another. A cell is (row, column).

    Each inner cell is a crossing with this probability, unless it is beside one or would close a loop. There the cell
    pairs with its two neighbours on one axis, and the other two pair with each other. Those three pairs are open in
    every maze. `seed` places the crossings; None draws one, and `lattice.seed` reports it.
    """
    probability, seed = arguments.probability("crossing_probability", crossing_probability), arguments.seed(seed)
    plan = squares(rows, cols, PITCH)
    given = {"rows": int(rows), "cols": int(cols), "crossing_probability": probability, "seed": seed}
    return Lattice(LatticeRecipe("weave", given), plan, partial(_woven, probability=probability, seed=seed))
