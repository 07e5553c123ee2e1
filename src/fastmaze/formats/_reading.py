"""The one path from tiles to a maze, which every reader shares."""

from fastmaze._core.grid import Puzzle
from fastmaze.formats._found import Found, Request
from fastmaze.formats._lattice import on_lattice


def maze_from(found: Found, request: Request) -> Puzzle:
    lattice = on_lattice(found, mended=True)
    if len(lattice.openings) > 2:
        places = "; ".join(found.locate(*tile) for tile in lattice.openings[:3])
        raise ValueError(f"its border has more openings than a start and a goal, among them {places}")
    return lattice.puzzle()
