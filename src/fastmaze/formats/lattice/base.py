"""The base classes of the formats for a maze on a lattice."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import BinaryIO, NamedTuple

from fastmaze._render.geometry import Geometry
from fastmaze._render.lattice.picture import LatticeGeometry
from fastmaze._render.picture import Solution
from fastmaze._render.style import Extent
from fastmaze._util.progress import Meter, Progress
from fastmaze.formats.maze_format import OneMazeFormat
from fastmaze.lattices._endpoints import with_default_ends
from fastmaze.lattices._network import Network
from fastmaze.lattices._puzzle import LatticePuzzle


class Job(NamedTuple):
    """The content of a lattice's format."""

    puzzle: LatticePuzzle
    meter: Meter


@dataclass
class LatticeFormat(OneMazeFormat):
    """A format for a maze on this network. With None, only the checks that need no size are made."""

    network: Network | None

    @property
    def extent(self) -> Extent:
        """The height and the width of the drawing. Raises ValueError if it has more cells than the format takes."""
        if self.network is None:
            return 1, 1
        if self.max_cells is not None and len(self.network) > self.max_cells:
            raise ValueError(
                f"{len(self.network):,} cells are too many for {self.suffix}, which takes {self.max_cells:,};"
                " use .png or .maze"
            )
        return self.network.mesh.size[::-1]

    def picture(self, puzzle: LatticePuzzle, threads: int | None, progress: Progress | None) -> Job:
        return Job(puzzle, Meter(len(puzzle.network), progress))


@dataclass(kw_only=True)
class LatticePictureFormat(LatticeFormat):
    """A format for people to look at."""

    solution: Solution = False
    marks: bool = True
    shade: str | None = None
    openings: bool | None = None

    @abstractmethod
    def draw(self, geometry: Geometry, file: BinaryIO) -> None: ...

    def write(self, job: Job, file: BinaryIO) -> None:
        puzzle = with_default_ends(job.puzzle) if self.openings or self.needs_ends else job.puzzle
        with job.meter:
            self.draw(LatticeGeometry(puzzle, self.solution, self.marks, self.shade, self.openings), file)
