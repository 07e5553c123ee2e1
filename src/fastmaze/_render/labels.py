"""Checks the user's words for a title, a label or a caption."""

import unicodedata
from typing import Any

MAX_TEXT_LENGTH = 150
MIDDLE_ABOVE_BASELINE = 0.36  # The height of the middle of a label, as a share of its size.
UNPRINTED = dict.fromkeys(map(ord, "\N{SOFT HYPHEN}\N{ZERO WIDTH SPACE}\N{WORD JOINER}\N{ZERO WIDTH NO-BREAK SPACE}"))


def line_of_text(name: str, words: Any, longest: int = MAX_TEXT_LENGTH) -> str:
    """Return the text in normal form, without invisible characters. It must be one line, written left to right."""
    if not isinstance(words, str):
        raise TypeError(f"{name} must be a string, not {words!r}")
    words = unicodedata.normalize("NFC", words.translate(UNPRINTED))
    if len(words) > longest:
        raise ValueError(f"{name} must be at most {longest} characters long, not {len(words)}")
    for letter in words:
        breaks = unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or letter in "\ufffe\uffff"
        if breaks or unicodedata.bidirectional(letter) in ("R", "AL"):
            raise ValueError(
                f"{name} has {letter!r} (U+{ord(letter):04X}), but only one line of left-to-right text can be shown"
            )
    return str(words)
