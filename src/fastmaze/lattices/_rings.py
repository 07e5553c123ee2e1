"""The lattice of a round maze."""

import math

import numpy as np
from numpy.typing import NDArray

from fastmaze._util import arguments
from fastmaze.lattices._lattice import Lattice
from fastmaze.lattices._mesh import MAX_CELLS, Indexes, Mesh, Points, numbered, require_cells, starts_for
from fastmaze.lattices._network import LatticeRecipe

FIRST_RING_CELLS = 6
SINE_TERMS = 14


def ring_sizes(count: int) -> list[int]:
    """Return how many cells each ring has. A ring doubles them if their inner sides would be over 1.5 long."""
    if count > math.isqrt(MAX_CELLS):
        raise ValueError(f"a lattice takes at most {MAX_CELLS:,} cells, and {count:,} rings have more")
    sizes = [1, FIRST_RING_CELLS]
    for ring in range(2, count):
        is_wide = 4 * 355 * ring > 3 * 113 * sizes[-1]  # In integers, with 355 / 113 for pi.
        sizes.append(sizes[-1] * (2 if is_wide else 1))
    return sizes[:count]


def _sine(turns: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return sines by their Taylor series, because `numpy.sin` does not round alike on every platform."""
    angle = 2 * math.pi * (turns - turns.round())
    factor = np.ones_like(angle)
    for power in range(2 * SINE_TERMS, 0, -2):
        factor = 1 - factor * angle * angle / (power * (power + 1))
    return angle * factor


def rings(count: int) -> Lattice:
    """Return a disc of `count` rings, of which the centre is the first.

    A cell is (ring, index). The centre is (0, 0), and each ring's indexes run clockwise from the top.
    """
    sizes = np.array(ring_sizes(count := arguments.integer("count", count, 1)))
    require_cells(int(sizes.sum()))
    # A vertex is a radius and a spoke. The spokes are evenly spaced, with two for each cell of the outer ring.
    spokes = 2 * max(int(sizes[-1]), FIRST_RING_CELLS)
    turns = np.arange(spokes) / spokes
    directions = np.column_stack([_sine(turns), -_sine(turns + 0.25)])

    def locate(vertices: Indexes) -> Points:
        radius, spoke = np.divmod(vertices, spokes)
        return np.asarray(count + radius[..., None] * directions[spoke])

    ring, index = (cells := numbered(sizes)).astype(np.int32).T
    width = (spokes // sizes).astype(np.int32)[ring]
    first, middle, last, inner = index * width, index * width + width // 2, (index + 1) * width % spokes, ring * spokes
    corners = np.column_stack([first + spokes, middle + spokes, last + spokes, last, first]) + inner[:, None]
    has_corner = np.ones(corners.shape, bool)
    has_corner[:, 1] = (np.append(sizes[1:], 0) > sizes)[ring]  # Only a cell with two outside it has the second.
    hub = spokes + np.arange(0, spokes, spokes // FIRST_RING_CELLS)
    starts = starts_for(np.append(len(hub), 4 + has_corner[1:, 1]))
    centers = count + ((ring + 0.5) * (ring > 0))[:, None] * directions[middle]
    vertices = np.concatenate([hub, corners[1:][has_corner[1:]]], dtype=np.int32)
    mesh = Mesh(
        cells, centers, starts, vertices, locate, (2.0 * count, 2.0 * count), is_round=True, narrowest_opening=0.75
    )
    return Lattice(LatticeRecipe("rings", {"count": count}), mesh)
