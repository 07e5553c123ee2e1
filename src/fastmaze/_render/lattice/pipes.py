"""The walls and the solution of a weave, whose corridors are drawn apart like pipes.

Each cell is drawn a quarter at a time. A quarter lies between two sides, and depends on which of them are open:

    neither          one          both
     .--             |            | |
    |                |          --'
"""

import numpy as np
from numpy.typing import NDArray

from fastmaze._render.geometry import OVERLAP, Patches, Paths
from fastmaze._render.lattice.sides import paths_of
from fastmaze.lattices._mesh import Flags, Indexes, Mesh, Points, length
from fastmaze.lattices._weave import PITCH

STEPS = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)])  # Through a square's sides, in their order.
EDGE = PITCH / 2
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
DISC = 0.51 * np.column_stack([wave(np.linspace(0, 2 * np.pi, 16, endpoint=False)) for wave in (np.cos, np.sin)])
TUNNEL_MOUTH = 0.85  # The solution stops this far from the middle of a bridge that it goes under.


def _tunnel_sides(mesh: Mesh, crossings: Indexes) -> tuple[Flags, Flags]:
    """Return which sides lead into a tunnel, and which are a bridge's sides over one. Both have a row for each cell."""
    around = mesh.across.reshape(-1, 4)
    mouths, parapets = np.zeros((2, *around.shape), bool)
    for end in (3, 4):
        for found, cells, others in ((mouths, end, 0), (parapets, 0, end)):
            found[crossings[:, cells], (around[crossings[:, cells]] == crossings[:, others, None]).argmax(axis=1)] = (
                True
            )
    return mouths, parapets


def walls(mesh: Mesh, is_open: Flags, crossings: Indexes) -> Paths:
    mouths, parapets = _tunnel_sides(mesh, crossings)
    opens, lines, arcs = is_open.reshape(-1, 4) | mouths, [], []
    for side in range(4):
        following = (side + 1) % 4
        for ahead, beside in ((side, following), (following, side)):
            for chosen, start in ((opens[:, ahead] & ~opens[:, beside], 0), (parapets[:, ahead], 0.5)):
                lines.append(mesh.centers[chosen, None] + STEPS[beside] / 2 + np.outer((start, EDGE), STEPS[ahead]))
        corner, angle = EDGE * (STEPS[side] + STEPS[following]), 90 * side
        for centers, arc in (
            (mesh.centers[~opens[:, side] & ~opens[:, following]], (0.5, angle - 90, 90)),
            (mesh.centers[opens[:, side] & opens[:, following]] + corner, (EDGE - 0.5, angle + 90, 90)),
        ):
            arcs.append(np.column_stack([centers, np.tile(arc, (len(centers), 1))]))
    return paths_of(np.concatenate(lines), np.concatenate(arcs))


def ground(mesh: Mesh) -> Points:
    return np.asarray(mesh.centers[:, None] + (EDGE + OVERLAP) * SQUARE)


def floor(mesh: Mesh, is_open: Flags, crossings: Indexes, shades: NDArray[np.uint8]) -> list[Patches]:
    """Return a disc in each cell and an arm to each of its open sides. A tunnel's arm reaches on to the bridge."""
    mouths, _ = _tunnel_sides(mesh, crossings)
    patches = [Patches(mesh.centers[:, None] + DISC, shades)]
    for chosen, reach in ((is_open.reshape(-1, 4), EDGE + OVERLAP), (mouths, PITCH - 0.5)):
        cells, side = np.nonzero(chosen)
        ahead, beside = (reach * (SQUARE[:, :1] > 0)) * STEPS[side, None], SQUARE[:, 1:] / 2 * STEPS[side - 1, None]
        patches.append(Patches(mesh.centers[cells, None] + ahead + beside, shades[cells]))
    return patches


def solution(mesh: Mesh, path: Indexes, ways_out: Points) -> Paths:
    """Return the line along a path, which is broken where it goes under a bridge. `ways_out` are more lines."""
    lines = np.stack([mesh.centers[path[:-1]], mesh.centers[path[1:]]], axis=1)
    is_tunnel = length(lines[:, 1] - lines[:, 0]) > 1.5 * PITCH
    ends = np.concatenate([lines[is_tunnel], lines[is_tunnel, ::-1]])
    ends[:, 1] = ends[:, 0] + (ends[:, 1] - ends[:, 0]) * (PITCH - TUNNEL_MOUTH) / (2 * PITCH)
    return paths_of(np.concatenate([lines[~is_tunnel], ends, ways_out]))
