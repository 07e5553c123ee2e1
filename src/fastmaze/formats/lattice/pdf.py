""".pdf, for a maze on a lattice."""

from dataclasses import dataclass

from fastmaze._util.progress import Progress
from fastmaze.formats.lattice.base import Job, LatticePictureFormat
from fastmaze.formats.pdf import PdfPage
from fastmaze.lattices._endpoints import with_default_ends
from fastmaze.lattices._puzzle import LatticePuzzle


@dataclass(kw_only=True)
class LatticePdf(PdfPage, LatticePictureFormat):
    def picture(self, puzzle: LatticePuzzle, threads: int | None, progress: Progress | None) -> Job:
        """Add default ends if any is missing: a printed maze needs a way in and out."""
        return super().picture(with_default_ends(puzzle), threads, progress)
