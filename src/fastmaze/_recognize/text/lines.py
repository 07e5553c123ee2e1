"""The lines of a text file, held compactly: a narrow maze has millions, and a string for each would dwarf the file."""

from array import array
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TextIO, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from fastmaze._util.memory import require_memory

Line: TypeAlias = tuple[int, str]  # Its number in the file, and its text.
SAMPLE_LINES = 1000  # Enough to tell a file's form.


class TextLines(Sequence[Line]):
    """Slices share the text. Each line is given without `indent`."""

    def __init__(self, text: bytearray, ends: "array[int]", numbers: "array[int]", part: range, indent: str) -> None:
        self._text, self._ends, self._numbers, self._part, self.indent = text, ends, numbers, part, indent

    def __len__(self) -> int:
        return len(self._part)

    @overload
    def __getitem__(self, index: int) -> Line: ...
    @overload
    def __getitem__(self, index: slice) -> "TextLines": ...
    def __getitem__(self, index: int | slice) -> "Line | TextLines":
        if isinstance(index, slice):
            return TextLines(self._text, self._ends, self._numbers, self._part[index], self.indent)
        return next(iter(self[index:]))

    def __iter__(self) -> Iterator[Line]:
        text, ends, numbers, indent = self._text, self._ends, self._numbers, self.indent
        for at in self._part:
            yield numbers[at], text[ends[at] : ends[at + 1]].decode().removeprefix(indent)

    def without_indent(self, indent: str) -> "TextLines":
        return TextLines(self._text, self._ends, self._numbers, self._part, indent)

    def has_unicode(self) -> bool:
        return not self._text.isascii()

    def _numbered(self) -> NDArray[np.int64]:
        return np.asarray(self._numbers)[self._part.start : self._part.stop : self._part.step]

    def first_odd_gap(self) -> int | None:
        """The number of a blank line among them, unless all are spaced alike."""
        numbers = self._numbered()
        gaps = np.diff(numbers)
        return numbers.item(gaps.argmax()) + 1 if len(gaps) and gaps.min() != gaps.max() else None

    def lengths_in(self, path: Path) -> NDArray[np.uint32]:
        """How long each is in the file, with its indent and its trailing spaces."""
        return np.asarray(_lengths(path).take(self._numbered() - 1, mode="clip"))

    def beside_spaces(self, path: Path) -> bool:
        """Whether the line before them, or the line after, has spaces and nothing else."""
        lengths, beside = _lengths(path), (self[0][0] - 1, self[len(self) - 1][0] + 1)
        return any(0 < at <= len(lengths) and lengths[at - 1] and at not in self._numbers for at in beside)


def _lengths(path: Path) -> NDArray[np.uint32]:
    with _opened(path) as file:
        return np.fromiter((len(line.rstrip("\n\t")) for line in file), np.uint32)


def _opened(path: Path) -> TextIO:
    return path.open(encoding="utf-8-sig", errors="replace")


def numbered_lines(path: Path) -> TextLines:
    """The lines that are not blank, without their trailing spaces."""
    size = path.stat().st_size
    require_memory(16 * size, f"reading {path.name}")
    offsets = "I" if size < 1 << 30 else "q"
    text, ends, numbers = bytearray(), array(offsets, [0]), array(offsets)
    with _opened(path) as file:
        for number, line in enumerate(file, 1):
            if line := line.rstrip():
                text += line.encode()
                ends.append(len(text))
                numbers.append(number)
    if not numbers:
        raise ValueError("it is empty")
    if 0 in text[: ends[1]]:
        raise ValueError("it is not UTF-8 text; save it as UTF-8")
    return TextLines(text, ends, numbers, range(len(numbers)), "")


def ragged(line: int, length: int, width: int, unit: str) -> ValueError:
    return ValueError(f"line {line} has {length} {unit}, but the maze is {width} wide")
