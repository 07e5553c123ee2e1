"""Lattices for `fastmaze.carve`: hexagons, triangles, rings, weaves, levels, and any tiling by polygons."""

from fastmaze.lattices._lattice import Lattice
from fastmaze.lattices._levels import levels
from fastmaze.lattices._mesh import MAX_CELLS
from fastmaze.lattices._polygons import from_polygons
from fastmaze.lattices._regular import hexagons, honeycomb, pyramid, triangles
from fastmaze.lattices._rings import rings
from fastmaze.lattices._weave import weave

__all__ = [
    "MAX_CELLS",
    "Lattice",
    "from_polygons",
    "hexagons",
    "honeycomb",
    "levels",
    "pyramid",
    "rings",
    "triangles",
    "weave",
]
