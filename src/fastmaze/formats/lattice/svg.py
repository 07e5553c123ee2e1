""".svg, for a maze on a lattice."""

from dataclasses import dataclass

from fastmaze._render.lattice.picture import LatticeGeometry
from fastmaze.formats.display import MOST_SVG_CELLS
from fastmaze.formats.lattice.base import LatticePictureFormat
from fastmaze.formats.svg import SvgDrawing
from fastmaze.lattices._puzzle import LatticePuzzle


@dataclass(kw_only=True)
class LatticeSvg(SvgDrawing, LatticePictureFormat):
    pass


def for_notebook(puzzle: LatticePuzzle) -> str | None:
    """Return the SVG of a maze, or None if it has so many cells that the notebook should show only its repr."""
    if len(puzzle.network) > MOST_SVG_CELLS:
        return None
    return "".join(LatticeSvg(puzzle.network).pieces(LatticeGeometry(puzzle)))
