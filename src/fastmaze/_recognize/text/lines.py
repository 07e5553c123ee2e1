"""Splits a text file into lines. They stay in the file's bytes, since a narrow maze has millions."""

import codecs
import io
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from fastmaze._util.memory import require_memory

Line: TypeAlias = tuple[int, str]  # Its number in the file, and its text.
Numbers: TypeAlias = NDArray[np.signedinteger[Any]]
CodePoints: TypeAlias = NDArray[np.unsignedinteger[Any]]

LF, SPACE = b"\n "
SAMPLE_LINES, SAMPLE_BYTES = 1000, 1 << 16


def code_points(text: str) -> CodePoints:
    return np.array([text]).view(np.uint32)[: len(text)]


@dataclass(frozen=True, eq=False)
class TextLines(Sequence[Line]):
    """Some of a file's lines, each given without `indent` and trailing spaces. Slices share the bytes."""

    data: bytes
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
        data, offsets, indent = self.data, self.offsets.data, self.indent  # A memoryview is quicker to index.
        for number in self.numbers.data:
            text = data[offsets[number - 1] : offsets[number]].decode("utf-8", "replace")
            yield number, text.rstrip().removeprefix(indent)

    def _bytes(self, first: int, last: int) -> bytes:
        return self.data[self.offsets.item(first - 1) : self.offsets.item(last)]

    def raw(self, number: int) -> str:
        """Return any line of the file with its indent and trailing spaces, or "" if there is no such line."""
        if not 0 < number < len(self.offsets):
            return ""
        return self._bytes(number, number).decode(errors="replace").rstrip("\r\n")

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
        data = self._bytes(first, last)
        points = np.frombuffer(data, np.uint8) if data.isascii() else code_points(data.decode(errors="replace"))
        if len(points) % len(self):
            return None
        rows = points.reshape(len(self), -1)
        return rows if (rows[:, -1] == LF).all() else None


def _split_lines(file: io.BytesIO) -> Iterator[bytes]:
    """Yield the lines with their ends, which may be LF, CRLF or CR. `splitlines` alone is ten times as slow."""
    for line in file:
        if line.find(b"\r", 0, -1 - line.endswith(b"\n")) < 0:
            yield line
        else:
            yield from line.splitlines(keepends=True)


def _is_blank(line: bytes) -> bool:
    """Return whether a line has only white space. Its first bytes nearly always tell."""
    return not (
        SPACE < line[0] < 127 or line[:16].decode(errors="ignore").strip() or line.decode(errors="replace").strip()
    )


def read_lines(path: Path) -> TextLines:
    """Return the lines of a UTF-8 file that are not blank."""
    require_memory(16 * path.stat().st_size, f"reading {path.name}")
    file = io.BytesIO(data := path.read_bytes())
    file.seek(len(codecs.BOM_UTF8) if data.startswith(codecs.BOM_UTF8) else 0)
    kind = "i" if len(data) < 1 << 31 else "q"
    offsets, numbers = array(kind, [file.tell()]), array(kind)
    for number, line in enumerate(_split_lines(file), 1):
        offsets.append(offsets[-1] + len(line))
        if not _is_blank(line):
            numbers.append(number)
    if not (lines := TextLines(data, np.asarray(offsets), np.asarray(numbers))):
        raise ValueError("it is empty")
    if "\0" in lines[0][1] or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise ValueError("it is not UTF-8 text; save it as UTF-8")
    return lines


def ragged_error(number: int, length: int, width: int, unit: str) -> ValueError:
    return ValueError(f"line {number} has {length} {unit}, but the maze is {width} wide; make every row as long")
