"""Sets a line of text in a PDF. A letter that the font lacks is built from its base letter and its accents."""

import hashlib
import io
import struct
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import reportlab
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from fastmaze._render.labels import MAX_TEXT_LENGTH, MIDDLE_ABOVE_BASELINE, line_of_text
from fastmaze._util import files
from fastmaze._util.files import FilePath

BUILT_IN_FONT = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"
CARON, CEDILLA, OGONEK, COMMA_BELOW = "\u030c", "\u0327", "\u0328", "\u0326"
# Combining accents, and the spacing ones that a Western font has.
ABOVE = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c",
        "`\u00b4\u02c6\u02dc\u00af\u02d8\u02d9\u00a8\u02da\u02dd\u02c7",
        strict=True,
    )
)
BELOW = {"\u0323": "\u02d9", COMMA_BELOW: ",", CEDILLA: "\u00b8", OGONEK: "\u02db"}
LOOK_ALIKES = str.maketrans("\u0110\u2010\u2011\u02bc", "\u00d0--\u2019")
DOTLESS_I, APOSTROPHE, TURNED_COMMA = "\u0131", "\u2019", "\u2018"
ACCENT_GAP = 0.05


class Glyph(NamedTuple):
    """One or more characters, and where they go. Lengths are in ems, and y runs up from the baseline."""

    letter: str
    x: float = 0
    y: float = 0


class Bounds(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float


class Typeface:
    """A TrueType font, registered with ReportLab. Widths are in ems."""

    def __init__(self, path: Path, data: bytes) -> None:
        self.data = data
        digest = hashlib.sha256(data).hexdigest()[:12]
        try:
            self._font = TTFont(digest, io.BytesIO(data))
        except Exception as error:  # The parser raises whatever a malformed table leads to.
            raise ValueError(f"font {path} is not a usable TrueType file: {error}") from None
        # ReportLab keeps only the first font of each PostScript name, so make the name depend on the contents.
        self._font.face.name += f"-{digest}".encode()
        pdfmetrics.registerFont(self._font)
        self.name: str = self._font.fontName

    def _has(self, letter: str) -> bool:
        return bool(self._font.face.charToGlyph.get(ord(letter)))

    def _bounds(self, letter: str) -> Bounds:
        face = self._font.face
        if not self._has(letter):
            raise LookupError(letter)
        box = struct.unpack_from(">2x4h", face.get_table("glyf"), face.glyphPos[face.charToGlyph[ord(letter)]])
        return Bounds(*(side / face.unitsPerEm for side in box))

    def _accented(self, letter: str) -> tuple[list[Glyph], float]:
        """Return the glyphs that build an accented letter, and its width. Raises LookupError if one is missing."""
        base, *accents = list(unicodedata.normalize("NFD", letter.translate(LOOK_ALIKES)))
        shown = DOTLESS_I if base == "i" and ABOVE.keys() & accents else base
        glyphs, body, width = [Glyph(shown)], self._bounds(shown), self._font.stringWidth(shown, 1)
        top = body.top
        for accent in accents:
            if accent == CARON and base in "dltL":  # Czech and Slovak set it beside a tall stem.
                x = (body.right + ACCENT_GAP if base in "dl" else 0.7 * body.right) - self._bounds(APOSTROPHE).left
                glyphs.append(Glyph(APOSTROPHE, x, 0.1 if base == "t" else 0.02))
                width = max(width, x + self._bounds(APOSTROPHE).right)
                continue
            accent = COMMA_BELOW if accent == CEDILLA and base in "GKLNRgklnr" else accent  # As in Latvian.
            above = accent in ABOVE or (accent, base) == (COMMA_BELOW, "g")
            part = ABOVE.get(accent, TURNED_COMMA) if above else BELOW[accent]
            box = self._bounds(part)
            x = body.right - box.right if accent == OGONEK else (body.left + body.right - box.left - box.right) / 2
            if above:
                y = top + ACCENT_GAP - box.bottom
                top = y + box.top
            else:
                y = 0 if accent in (CEDILLA, OGONEK) else body.bottom - ACCENT_GAP - box.top
            glyphs.append(Glyph(part, x, y))
        return glyphs, width

    def shows(self, words: str) -> bool:
        """Return whether the font has, or can build, every letter of the text."""
        try:
            self.glyphs_of(words)
        except (LookupError, struct.error):
            return False
        return True

    def checked(self, name: str, words: Any, longest: int = MAX_TEXT_LENGTH) -> str:
        """Return the text as `line_of_text` does, after checking that the font can show it."""
        words = line_of_text(name, words, longest)
        for letter in words:
            if not self.shows(letter):
                raise ValueError(
                    f"{name} has {letter!r} (U+{ord(letter):04X}), which the font cannot show;"
                    " give a TrueType font that has it"
                )
        return str(words)

    def glyphs_of(self, words: str) -> tuple[list[Glyph], float]:
        """Return the positioned glyphs of a line of text, and its width."""
        if all(map(self._has, words)):
            return [Glyph(words)], self._font.stringWidth(words, 1)
        glyphs, x = [], 0.0
        for letter in words:
            parts, width = self.glyphs_of(letter) if self._has(letter) else self._accented(letter)
            glyphs += [part._replace(x=x + part.x) for part in parts]
            x += width
        return glyphs, x

    def width(self, words: str) -> float:
        return self.glyphs_of(words)[1]

    def draw(self, canvas: Any, words: str, size: float) -> None:
        """Draw the text on a ReportLab canvas whose y runs up, centred on its origin."""
        glyphs, width = self.glyphs_of(words)
        canvas.setFont(self.name, size)
        # So that searching and copying find the letters, not their parts.
        canvas.addLiteral(f"/Span <</ActualText <feff{words.encode('utf-16-be').hex()}>>> BDC")
        for letter, x, y in glyphs:
            canvas.drawString(size * (x - width / 2), size * (y - MIDDLE_ABOVE_BASELINE), letter)
        canvas.addLiteral("EMC")


_parsed = lru_cache(maxsize=4)(Typeface)  # Each section of a book asks for the font, and parsing it takes megabytes.


@cache
def built_in() -> Typeface:
    return Typeface(BUILT_IN_FONT, BUILT_IN_FONT.read_bytes())


def typeface_in(font: FilePath | None) -> Typeface:
    """Return the typeface in a user's file or, for None, the built-in one."""
    if font is None:
        return built_in()
    path = files.as_path("font", font)
    return _parsed(path, path.read_bytes())
