"""The beginning of a text file, from which each dialect tells whether the file is its own."""

import statistics
from collections import Counter
from collections.abc import Iterable

from fastmaze._recognize.marks import BLANKS
from fastmaze._recognize.text.lines import TextLines

SAMPLE_WIDTH = 200


class TextSample:
    """A file's lines, and what its first lines show.

    Attributes:
        head: The text of the first lines.
        clipped: The same, cut to SAMPLE_WIDTH characters.
        rows: The clipped lines of the commonest length, without their indent. These are likely the maze's rows.
        wall: The wall that the user gave, if it is in the border of `rows`, or else the commonest character there.
        floor: The commonest other character in `rows`.
    """

    def __init__(self, lines: TextLines, suffix: str, wall: str | None) -> None:
        self.lines, self.suffix, self.head = lines, suffix, lines.sample()
        self.clipped = [text[:SAMPLE_WIDTH] for text in self.head]
        width = statistics.mode(map(len, self.head))
        self.rows = rows = [text.strip()[:SAMPLE_WIDTH] for text in self.head if len(text) == width]
        border = Counter(rows[0] + rows[-1] + "".join(text[0] + text[-1] for text in rows))
        self.wall = wall if wall and wall in border else max(border, key=lambda one: (one not in BLANKS, border[one]))
        self.floor = (Counter("".join(rows[:50]).replace(self.wall, "")) or Counter(" ")).most_common(1)[0][0]

    def lines_with(self, characters: Iterable[str]) -> int:
        """Return how many of the first lines have any of these characters."""
        wanted = set(characters)
        return sum(not wanted.isdisjoint(text) for text in self.clipped)

    def prefers_own_wall(self, characters: Iterable[str]) -> bool:
        """Return whether more lines have the character of the border than have any of these."""
        return len(self.rows) > 1 and self.lines_with(self.wall) > self.lines_with(characters)
