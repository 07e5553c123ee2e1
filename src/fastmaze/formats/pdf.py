"""Writes vector PDF pages."""

import io
import unicodedata
from pathlib import Path
from typing import Any, BinaryIO

import reportlab
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from fastmaze._util import arguments, files
from fastmaze._util.arguments import Shape
from fastmaze._util.files import FilePath
from fastmaze.formats._look import Color, Look, look_for
from fastmaze.formats._strokes import trace
from fastmaze.formats.page import DEFAULT_PAPER, PAPERS, Box, below
from fastmaze.formats.picture import Picture

BUILT_IN_FONT = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"
MAX_TITLE_LENGTH = 150
# Lengths are in points.
MARGIN, TITLE_SIZE, WIDEST_CELL = 42, 18, 56


def _load_font(path: Path) -> Any:
    with path.open("rb") as file:
        try:
            font = TTFont(str(path.resolve()), file)
        except Exception as error:  # The parser raises whatever a malformed table leads to.
            raise ValueError(f"font {path} is not a usable TrueType file: {error}") from None
    pdfmetrics.registerFont(font)
    return font


def _shown_title(title: str, font: Any) -> str:
    if not isinstance(title, str):
        raise TypeError(f"title must be a string, not {title!r}")
    title = unicodedata.normalize("NFC", title)
    if len(title) > MAX_TITLE_LENGTH:
        raise ValueError(f"title must be at most {MAX_TITLE_LENGTH} characters long, not {len(title)}")
    for character in title:
        name = f"{character!r} (U+{ord(character):04X})"
        if unicodedata.category(character) == "Cc" or unicodedata.bidirectional(character) in ("R", "AL"):
            raise ValueError(f"title has {name}, but only one line of left-to-right text can be shown")
        if not font.face.charToGlyph.get(ord(character)):
            raise ValueError(f"title has {name}, which the font cannot show; give a TrueType font that has it")
    return title


class Document:
    """Pages with a title at the head. Fonts are embedded, as print shops ask."""

    def __init__(self, file: BinaryIO, title: str, paper: str, font: FilePath | None) -> None:
        self.width, self.height = size = PAPERS[arguments.choice("paper", str(paper).lower(), PAPERS)]
        self._font = _load_font(BUILT_IN_FONT)
        self._title_font = self._font if font is None else _load_font(files.as_path("font", font))
        self._title = _shown_title(title, self._title_font)
        self.canvas = Canvas(file, size, invariant=True, pageCompression=True, initialFontName=self._font.fontName)
        self.canvas.setTitle(self._title or "Maze")
        self.canvas.setCreator("fastmaze")
        self.canvas.setAuthor("")
        self.canvas.setSubject("")

    def text(self, words: str, size: float, box: Box, gray: float = 0, font: Any = None) -> None:
        """Centre one line at the top of the box, smaller if it would not fit."""
        font = font or self._font
        self.canvas.setFont(font.fontName, min(size, box.width / max(font.stringWidth(words, 1), 1)))
        self.canvas.setFillGray(gray)
        self.canvas.drawCentredString(box.left + box.width / 2, box.top - 0.8 * size, words)

    def begin_page(self) -> Box:
        """Draw the title, and return the room that is left."""
        page = Box(MARGIN, self.height - MARGIN, self.width - 2 * MARGIN, self.height - 2 * MARGIN)
        if not self._title:
            return page
        self.text(self._title, TITLE_SIZE, page, font=self._title_font)
        return below(page, 2 * TITLE_SIZE)

    def draw(self, picture: Picture, look: Look, box: Box) -> None:
        """Draw the picture as large as fits, centred at the top of the box."""
        height, width = map(look.pixels, picture.shape)
        scale, canvas = fit(picture, look, box), self.canvas
        canvas.saveState()
        canvas.transform(scale, 0, 0, -scale, box.left + (box.width - scale * width) / 2, box.top)
        canvas.setFillColorRGB(*_fractions(look.floor_color))
        canvas.rect(0, 0, width, height, stroke=0, fill=1)
        canvas.transform(look.pitch / 2, 0, 0, look.pitch / 2, look.wall / 2, look.wall / 2)
        strokes, dots = trace(picture, look)
        for color, stroke_width, round_ends, lines in strokes:
            canvas.setStrokeColorRGB(*_fractions(color))
            canvas.setLineWidth(stroke_width)
            canvas.setLineCap(1 if round_ends else 2)
            canvas.addLiteral("\n".join(f"{x0} {y0} m {x1} {y1} l S" for x0, y0, x1, y1 in lines.tolist()))
        for color, radius, x, y in dots:
            canvas.setFillColorRGB(*_fractions(color))
            canvas.circle(x, y, radius, stroke=0, fill=1)
        canvas.restoreState()


def _fractions(color: Color) -> list[float]:
    return [part / 255 for part in color]


def fit(picture: Picture, look: Look, box: Box) -> float:
    """Points a pixel, for the picture to fill the box."""
    height, width = map(look.pixels, picture.shape)
    return min(box.width / width, box.height / height, WIDEST_CELL / look.pitch)


def _begin(
    file: BinaryIO,
    shape: Shape,
    title: str = "",
    paper: str = DEFAULT_PAPER,
    font: FilePath | None = None,
    **options: Any,
) -> tuple[Document, Look]:
    return Document(file, title, paper, font), look_for(shape, **options)


def check(shape: Shape, **options: Any) -> None:
    _begin(io.BytesIO(), shape, **options)


def write(picture: Picture, file: BinaryIO, **options: Any) -> None:
    document, look = _begin(file, picture.shape, **options)
    page = document.begin_page()
    spare = page.height - fit(picture, look, page) * look.pixels(picture.shape[0])
    document.draw(picture, look, below(page, spare / 2))
    document.canvas.save()
