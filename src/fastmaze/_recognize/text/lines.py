"""Splits a text file into lines. They stay in one array of bytes, since a narrow maze has millions."""

import codecs
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from fastmaze._util.memory import require_memory
from fastmaze._util.progress import spans

Line: TypeAlias = tuple[int, str]  # Its number in the file, and its text.
Numbers: TypeAlias = NDArray[np.signedinteger[Any]]
CodePoints: TypeAlias = NDArray[np.unsignedinteger[Any]]

LF, CR, SPACE = b"\n\r "
SCAN_BYTES = 1 << 18
SAMPLE_LINES, SAMPLE_BYTES = 1000, 1 << 16


def _decoded(data: NDArray[np.uint8]) -> str:
    return str(data.data, "utf-8", "replace")


def code_points(text: str) -> CodePoints:
    return np.array([text]).view(np.uint32)[: len(text)]


@dataclass(frozen=True, eq=False)
class TextLines(Sequence[Line]):
    """Some of a file's lines, each given without `indent` and trailing spaces. Slices share the bytes."""

    data: NDArray[np.uint8]
    offsets: Numbers  # Line n of the file, counting from 1, is data[offsets[n - 1] : offsets[n]].
    numbers: Numbers  # The lines that these are.
    indent: str = ""

    def __len__(self) -> int:
        return len(self.numbers)

    @overload
    def __getitem__(self, index: int) -> Line: ...
    @overload
    def __getitem__(self, index: slice) -> "TextLines": ...
    def __getitem__(self, index: int | slice) -> "Line | TextLines":
        if isinstance(index, slice):
            return replace(self, numbers=self.numbers[index])
        number = self.numbers.item(index)
        return number, self.raw(number).rstrip().removeprefix(self.indent)

    def __iter__(self) -> Iterator[Line]:
        return (self[index] for index in range(len(self)))

    def raw(self, number: int) -> str:
        """Return any line of the file with its indent and trailing spaces, or "" if there is no such line."""
        if not 0 < number < len(self.offsets):
            return ""
        return _decoded(self.data[self.offsets.item(number - 1) : self.offsets.item(number)]).rstrip("\r\n")

    def raw_length(self, number: int) -> int:
        """Return how many characters a line of the file has after the indent, counting trailing spaces but not tabs."""
        return len(self.raw(number).rstrip("\t")) - len(self.indent)

    def sample(self) -> list[str]:
        """Return the text of the first lines, enough to tell the form of the file."""
        ends = self.offsets[self.numbers[:SAMPLE_LINES]]
        count = 12 + np.count_nonzero(ends - ends[0] < SAMPLE_BYTES)
        return [text for _, text in self[: min(count, SAMPLE_LINES)]]

    def rectangle(self) -> CodePoints | None:
        """Return a row of code points for each line, with its indent and line end, or None if the lines are irregular.

        Regular lines are consecutive and equally long.
        """
        first, last = self.numbers.item(0), self.numbers.item(-1)
        if last - first + 1 != len(self):
            return None
        data = self.data[self.offsets.item(first - 1) : self.offsets.item(last)]
        points = data if data[:64].max() < 128 and data.max() < 128 else code_points(_decoded(data))
        if len(points) % len(self):
            return None
        rows = points.reshape(len(self), -1)
        return rows if (rows[:, -1] == LF).all() else None


def _line_ends(data: NDArray[np.uint8], start: int, stop: int) -> NDArray[np.intp]:
    """Return the offset after each LF, CRLF or CR in data[start:stop]."""
    found = start + np.flatnonzero(data[start:stop] <= CR)
    byte, following = data[found], data.take(found + 1, mode="clip")
    return np.asarray(found[(byte == LF) | ((byte == CR) & (following != LF))] + 1)


def read_lines(path: Path) -> TextLines:
    """Return the lines of a UTF-8 file that are not blank."""
    require_memory(16 * path.stat().st_size, f"reading {path.name}")
    data = np.fromfile(path, np.uint8)
    data = data[len(codecs.BOM_UTF8) * (data[:3].tobytes() == codecs.BOM_UTF8) :]
    kind = np.int32 if len(data) < 1 << 31 else np.int64
    ends = (_line_ends(data, *span).astype(kind) for span in spans(0, len(data) - 1, SCAN_BYTES))
    offsets = np.concatenate([np.zeros(1, kind), *ends, np.array([len(data)], kind)])
    highest = np.maximum.reduceat(data, offsets[:-1]) if len(data) else data
    lines = TextLines(data, offsets, np.arange(1, len(highest) + 1, dtype=kind))
    for index in np.flatnonzero(highest == "\xa0".encode()[0]):  # These may have only no-break spaces.
        highest[index] *= bool(lines[int(index)][1])
    lines = replace(lines, numbers=lines.numbers[highest > SPACE])
    if not lines:
        raise ValueError("it is empty")
    if "\0" in lines[0][1]:
        raise ValueError("it is not UTF-8 text; save it as UTF-8")
    return lines


def ragged_error(number: int, length: int, width: int, unit: str) -> ValueError:
    return ValueError(f"line {number} has {length} {unit}, but the maze is {width} wide; make every row as long")
