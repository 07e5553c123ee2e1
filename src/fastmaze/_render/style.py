"""The widths and the colours in which a maze is drawn."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from fastmaze._util import arguments
from fastmaze._util.arguments import Shape

Color: TypeAlias = tuple[int, int, int]
ColorLike: TypeAlias = str | Sequence[int]  # A CSS colour, or (r, g, b).
Extent: TypeAlias = tuple[float, float]  # The height and the width of a maze, in cells.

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


class Style(NamedTuple):
    """The widths of a corridor (`cell`) and of a wall, in pixels, and the colours."""

    cell: int
    wall: int
    floor_color: Color
    wall_color: Color
    start_color: Color
    goal_color: Color
    solution_color: Color

    @property
    def pitch(self) -> int:
        """The distance from one cell to the next."""
        return self.cell + self.wall

    @property
    def inset(self) -> int:
        """The width of the floor on each side of the solution. In a narrow corridor the solution fills it all."""
        return round(0.3 * self.cell) if self.cell > 6 else 0

    @property
    def palette(self) -> list[Color]:
        """The colour of each tile code, from FLOOR to START_AND_GOAL."""
        marks = self.start_color, self.goal_color
        return [self.floor_color, self.wall_color, *marks, self.solution_color, mixed(*marks, 0.5)]

    def pixels(self, cells: int) -> int:
        """Return the length of this many cells, with the walls at both ends."""
        return cells * self.pitch + self.wall


def color(name: str, value: Any) -> Color:
    """Return a CSS colour or an (r, g, b) sequence as a tuple."""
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
    """Return the blend of two colours that has this share of `ink`."""
    red, green, blue = (round(light + share * (dark - light)) for light, dark in zip(floor, ink, strict=True))
    return red, green, blue


def _wall_for(cell: int) -> int:
    return max(1, round(cell / 6))


def largest_cell(shape: Shape, pixels: int) -> int | None:
    """Return the widest corridor at which neither side of the picture exceeds `pixels`, or None if none fits."""
    cells = range(1, MAX_PIXELS_A_TILE + 1)
    return bisect_right(cells, pixels, key=lambda cell: max(shape) * (cell + _wall_for(cell)) + _wall_for(cell)) or None


@dataclass(kw_only=True)
class ColorOptions:
    """The colours as the user gave them. None is the default in COLORS."""

    floor_color: ColorLike | None = None
    wall_color: ColorLike | None = None
    start_color: ColorLike | None = None
    goal_color: ColorLike | None = None
    solution_color: ColorLike | None = None

    def colors(self) -> dict[str, Color]:
        """Check the colours, and return them by name."""
        given = {name: getattr(self, name) for name in COLORS}
        return {name: color(name, COLORS[name] if value is None else value) for name, value in given.items()}


@dataclass(kw_only=True)
class StyleOptions(ColorOptions):
    """The colours, and the widths of a corridor and a wall in pixels."""

    cell: int | None = None
    wall: int | None = None


def style_for(
    extent: Extent, cell: int | None = None, wall: int | None = None, colors: dict[str, Color] | None = None
) -> Style:
    """Return the style with these widths and colours. A width that is None is chosen to suit the maze's size."""
    default_cell, default_wall = next((sizes for side, *sizes in DEFAULT_SIZES if max(extent) <= side), (1, 1))
    if cell is not None:
        default_cell = arguments.integer("cell", cell, 1, MAX_PIXELS_A_TILE)
        default_wall = _wall_for(default_cell)
    if wall is not None:
        default_wall = arguments.integer("wall", wall, 1, MAX_PIXELS_A_TILE)
    return Style(default_cell, default_wall, **(colors or ColorOptions().colors()))
