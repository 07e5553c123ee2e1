"""Chooses the cells of a mesh that a mask keeps.

A fragment is a connected component of the cells whose centres fall on the mask. One piece of the mask can come out as
several, where it is thinner than a cell.
"""

import numpy as np
from numpy.typing import ArrayLike

from fastmaze._core.mask import Mask, require_maskable
from fastmaze._core.walls import as_array
from fastmaze._kernels.lattice import graph, graph_sets
from fastmaze.lattices._mesh import Flags, Indexes, Mesh

MOST_LOST = 0.05  # The share of a piece of the mask that may be dropped.
FEWEST_BRIDGED_CELLS = 3  # A smaller fragment is not worth a bridge.
MASK_BYTES_A_PIXEL = 5


def _pieces_under(plan: Mesh, value: ArrayLike) -> Indexes:
    """Return the piece of the mask on which each cell's centre falls, counted from 1, or 0 if it falls outside."""
    array = as_array("mask", value)
    if array.ndim != 2:
        raise ValueError(f"mask must be a 2-D array, not one of shape {array.shape}")
    require_maskable(array.shape, MASK_BYTES_A_PIXEL)
    labels, _ = Mask.checked(array, array.shape).labels()
    # Rounding puts a centre that lies on the line between two pixels in the later one.
    cols, rows = (plan.centers / plan.size * array.shape[::-1]).round(6).astype(np.int64).T
    pieces: Indexes = labels[rows.clip(0, len(array) - 1), cols.clip(0, array.shape[1] - 1)].astype(np.int32)
    return pieces


def _largest_fragments(pieces: Indexes, fragments: Indexes) -> Flags:
    """Return which cells lie in the fragment that has the most of some piece. Of equal ones, the first wins."""
    inside = pieces > 0
    keys, sizes = np.unique(pieces[inside].astype(np.int64) << 32 | fragments[inside], return_counts=True)
    ranked = keys[np.lexsort((-sizes, keys >> 32))]
    kept: Flags = np.isin(fragments, ranked[np.diff(ranked >> 32, prepend=0) > 0] & 0xFFFFFFFF)
    if (np.bincount(pieces, ~kept) > MOST_LOST * np.bincount(pieces))[1:].any():
        raise ValueError(
            "the maze would fall apart where the mask is thinner than a cell, or lies outside the lattice;"
            " use a lattice with more cells, or bridge=True"
        )
    return kept


def _bridged(pairs: Indexes, kept: Flags) -> Flags:
    """Return the cells with those of the shortest bridges that connect them all.

    One search from all the cells gives every other cell a way to its nearest fragment. Where two such ways meet, they
    are a possible bridge, and Kruskal's algorithm chooses among those.
    """
    count, sources = len(kept), np.flatnonzero(kept).astype(np.int32)
    distances, parents = graph.search(*graph.adjacency(pairs, count), np.ones(len(pairs), bool), sources)
    pairs = pairs[(distances[pairs] >= 0).all(axis=1)]
    ways = np.asarray((parents[pairs] == pairs[:, ::-1]).any(axis=1) | kept[pairs].all(axis=1))
    chosen = ways.copy()
    graph_sets.join_lightest(pairs, count, distances[pairs].sum(axis=1, dtype=np.uint64) << np.uint64(32), chosen)
    kept, tips = kept.copy(), pairs[chosen & ~ways].ravel()
    while len(tips := tips[~kept[tips]]):
        kept[tips], tips = True, parents[tips]
    return kept


def kept_cells(plan: Mesh, mask: ArrayLike, bridge: bool) -> Flags:
    """Return which cells of the plan remain under a user's mask, as `Lattice.masked` describes."""
    pieces, pairs = _pieces_under(plan, mask), plan.pairs()
    if not (inside := pieces > 0).any():
        raise ValueError("no cell has its centre on the mask; use a lattice with more cells")
    fragments = graph.components(pairs[inside[pairs[:, 0]] & inside[pairs[:, 1]]], len(plan))
    if not bridge:
        return _largest_fragments(pieces, fragments)
    sizes = np.bincount(fragments, inside)
    return _bridged(pairs, sizes[fragments] >= min(FEWEST_BRIDGED_CELLS, sizes.max()))
