"""The sizes and colours of a picture."""

from bisect import bisect_right
from typing import Any, NamedTuple, TypeAlias

from fastmaze._util import arguments
from fastmaze._util.arguments import Shape

Color: TypeAlias = tuple[int, int, int]

COLORS = {
    "floor_color": "#ffffff",
    "wall_color": "#1b2430",
    "start_color": "#15a05a",
    "goal_color": "#2563eb",
    "solution_color": "#f0503c",
}
START_LABEL, GOAL_LABEL = "Start", "Finish"
MAX_PIXELS_A_TILE = 1000
# (longest side in cells, cell, wall). A larger maze gets one pixel a tile.
DEFAULT_SIZES = ((20, 28, 4), (50, 17, 3), (100, 10, 2), (250, 6, 2), (1000, 3, 1))


class Look(NamedTuple):
    cell: int
    wall: int
    floor_color: Color
    wall_color: Color
    start_color: Color
    goal_color: Color
    solution_color: Color

    @property
    def pitch(self) -> int:
        return self.cell + self.wall

    @property
    def inset(self) -> int:
        """The floor on each side of the solution's line. In a narrow corridor it needs the whole width to be seen."""
        return round(0.3 * self.cell) if self.cell > 6 else 0

    @property
    def palette(self) -> list[Color]:
        """The colour of each kind of tile."""
        marks = self.start_color, self.goal_color
        return [self.floor_color, self.wall_color, *marks, self.solution_color, mixed(*marks, 0.5)]

    def pixels(self, cells: int) -> int:
        return cells * self.pitch + self.wall


def color(name: str, value: Any) -> Color:
    """A CSS colour or an (r, g, b) tuple, as the tuple."""
    from PIL import ImageColor  # Only pictures need Pillow, which is slow to load.

    try:
        parts = ImageColor.getrgb(value) if isinstance(value, str) else value
        red, green, blue = (arguments.integer(name, part, 0, 255) for part in parts)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be an opaque colour such as 'navy' or '#ff8800', not {value!r}") from None
    return red, green, blue


def hex_code(rgb: Color) -> str:
    return f"#{bytes(rgb).hex()}"


def mixed(floor: Color, ink: Color, share: float) -> Color:
    red, green, blue = (round(light + share * (dark - light)) for light, dark in zip(floor, ink, strict=True))
    return red, green, blue


def _wall_for(cell: int) -> int:
    return max(1, round(cell / 6))


def largest_cell(shape: Shape, pixels: int) -> int | None:
    """The largest cell at which neither side passes so many pixels, if there is one."""
    cells = range(1, MAX_PIXELS_A_TILE + 1)
    return bisect_right(cells, pixels, key=lambda cell: max(shape) * (cell + _wall_for(cell)) + _wall_for(cell)) or None


def look_for(shape: Shape, cell: int | None = None, wall: int | None = None, **colors: Any) -> Look:
    """The look asked for, with what is missing chosen to suit a picture of this many cells."""
    default_cell, default_wall = next((sizes for side, *sizes in DEFAULT_SIZES if max(shape) <= side), (1, 1))
    if cell is not None:
        default_cell = arguments.integer("cell", cell, 1, MAX_PIXELS_A_TILE)
        default_wall = _wall_for(default_cell)
    if wall is not None:
        default_wall = arguments.integer("wall", wall, 1, MAX_PIXELS_A_TILE)
    return Look(default_cell, default_wall, **{name: color(name, value) for name, value in (COLORS | colors).items()})
