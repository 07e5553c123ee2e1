""".pdf, for a maze on a lattice."""

from dataclasses import dataclass

from fastmaze.formats.lattice.base import LatticePictureFormat
from fastmaze.formats.pdf import PdfPage


@dataclass(kw_only=True)
class LatticePdf(PdfPage, LatticePictureFormat):
    pass
