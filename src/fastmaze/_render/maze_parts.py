"""Turns a maze's geometry into the parts of a figure: its walls, its solution and its markers."""

from collections.abc import Iterator

import numpy as np

from fastmaze._render import markers
from fastmaze._render.figure import Arcs, Cap, Lines, Part, Polygon, Stroke, Transform, clipped
from fastmaze._render.geometry import Geometry, Paths
from fastmaze._render.placement import Placement
from fastmaze._render.style import Color, Style, mixed

# These are shares of the width of a corridor.
CLEARING = 0.47 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
MARKER_RADIUS, WIDEST_SOLUTION = 0.45, 0.72


def _stroked(paths: Paths, color: Color, width: float, cap: Cap, placement: Placement) -> Iterator[Part]:
    transform = Transform(paths.unit * placement.pitch, *placement.point((0, 0)).tolist())
    stroke = Stroke(color, width / transform.scale, cap, transform)
    if len(paths.lines):
        yield Lines(stroke, paths.lines)
    if len(paths.arcs):
        yield Arcs(stroke, paths.arcs)


def _halos(geometry: Geometry, style: Style, placement: Placement) -> Iterator[Part]:
    """Yield the markers' halos, cut off at the maze's bounding box."""
    low = np.array([placement.left, placement.top], np.float64)
    high = low + [placement.length(cells) for cells in geometry.extent[::-1]]
    for marker in geometry.markers:
        if radius := markers.halo_radius(marker.has_arrow, geometry.extent, style):
            color, center = markers.color_of(marker.code, style), placement.point(marker.center)
            outline = radius * placement.pitch * markers.outline(marker.code)
            tint = mixed(style.floor_color, color, markers.HALO_TINT)
            yield clipped(Polygon(color, center + outline), low, high)
            yield clipped(Polygon(tint, center + markers.HALO_CORE * outline), low, high)


def maze_parts(geometry: Geometry, style: Style, placement: Placement, *, arrows: bool) -> Iterator[Part]:
    """Yield the parts of a maze in drawing order, with no background. `arrows` says that signs will be added."""
    walls, solution, obstacles = geometry.outlines(arrows=arrows)
    corridor = placement.pitch - placement.wall
    yield from _halos(geometry, style, placement)
    if obstacles is not None:
        yield from _stroked(obstacles, style.wall_color, placement.pitch, "butt", placement)
    yield from _stroked(walls, style.wall_color, placement.wall, "square", placement)
    if solution is not None:
        least = min(placement.thinnest_solution, WIDEST_SOLUTION * corridor)
        width = max(corridor * (1 - 2 * style.inset / style.cell), least)
        yield from _stroked(solution, style.solution_color, width, "round", placement)
        # The solution is wiped from under the markers, because in grey it would hide their shapes.
        for marker in geometry.markers:
            yield Polygon(style.floor_color, placement.point(marker.center) + corridor * CLEARING)
    for code, center, _ in geometry.markers:
        outline = MARKER_RADIUS * corridor * markers.outline(code)
        yield Polygon(markers.color_of(code, style), placement.point(center) + outline)
