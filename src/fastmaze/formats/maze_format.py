"""The base classes of the formats that hold one maze, with the options that several of them share."""

from abc import abstractmethod
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar

from fastmaze._analysis.endpoints import ends_of
from fastmaze._core.grid import Cutout
from fastmaze._core.puzzle import Puzzle
from fastmaze._core.tiling import Tiling, tiling_for
from fastmaze._render.picture import Picture, Solution
from fastmaze._render.style import Extent
from fastmaze._util import arguments
from fastmaze._util.arguments import Region, Shape
from fastmaze._util.progress import Progress
from fastmaze.formats.protocol import Format


class OneMazeFormat(Format[Any]):
    """A format for one maze, of square cells or on a lattice. Its first field is the maze's size."""

    holds = "a maze"
    max_cells: ClassVar[int | None] = None

    @classmethod
    def option_names(cls: Any) -> list[str]:
        return [field.name for field in fields(cls) if field.kw_only]

    @property
    @abstractmethod
    def extent(self) -> Extent:
        """The height and the width of what the file will show."""

    @property
    def holds_marks(self) -> bool:
        """Whether the file has a place for the start and the goal, other than openings in its border."""
        return True

    @property
    def needs_ends(self) -> bool:
        """Whether a maze that lacks a start or a goal is drawn with the default one."""
        return False

    @abstractmethod
    def picture(self, puzzle: Any, threads: int | None, progress: Progress | None) -> Any:
        """Return the content to write for this maze."""


@dataclass
class MazeFormat(OneMazeFormat):
    """A format for a square maze of this shape. With a shape of None, only the checks that need none are made."""

    shape: Shape | None

    @property
    def shown_shape(self) -> Shape:
        """The rows and the columns that the file will hold."""
        return self.shape or (1, 1)

    @property
    def extent(self) -> Extent:
        return self.shown_shape

    def picture(self, puzzle: Puzzle, threads: int | None, progress: Progress | None) -> Picture:
        return Picture(puzzle, marks=False, progress=progress, threads=threads)


@dataclass(kw_only=True)
class PictureFormat(MazeFormat):
    """A format for people to look at. It can show a solution, or only a region."""

    solution: Solution = False
    marks: bool = True
    region: Region | None = None

    @cached_property
    def shown_shape(self) -> Shape:
        """The rows and the columns of the region. Raises ValueError if they are more than the format takes."""
        rows, cols = (1, 1) if self.shape is None else arguments.region_shape(self.region, self.shape)
        if self.max_cells is not None and rows * cols > self.max_cells:
            raise ValueError(
                f"{rows}x{cols} cells are too many for {self.suffix}, which takes {self.max_cells:,};"
                " crop it, or use .png or .maze"
            )
        return rows, cols

    def picture(self, puzzle: Puzzle, threads: int | None, progress: Progress | None) -> Picture:
        return Picture(puzzle, self.solution, self.marks, self.region, progress, threads)


@dataclass(kw_only=True)
class ImageFormat(PictureFormat):
    """A picture that is drawn, and not typed."""

    shade: str | None = None
    openings: bool | None = None

    def picture(self, puzzle: Puzzle, threads: int | None, progress: Progress | None) -> Picture:
        if (self.openings or self.needs_ends) and not isinstance(puzzle.grid, Cutout):
            puzzle = puzzle.with_marks(*ends_of(puzzle))
        return Picture(puzzle, self.solution, self.marks, self.region, progress, threads, self.shade, self.openings)


@dataclass(kw_only=True)
class TileFormat(MazeFormat):
    """A format that holds tiles of floor and wall."""

    corridor_tiles: int = 1
    wall_tiles: int = 1
    posts: bool = True

    def __post_init__(self) -> None:
        self.tiling: Tiling = tiling_for(self.corridor_tiles, self.wall_tiles, self.posts)
        self.height, self.width = self.tiling.shape(self.shown_shape)


@dataclass(kw_only=True)
class BareTileFormat(TileFormat):
    """A format that holds nothing but the tiles. With `marks`, the start and the goal are openings in the border."""

    marks: bool = False

    @property
    def holds_marks(self) -> bool:
        return False

    def picture(self, puzzle: Puzzle, threads: int | None, progress: Progress | None) -> Picture:
        picture = Picture(puzzle, marks=self.marks, progress=progress, threads=threads)
        picture.require_marks_as_openings()
        return picture
