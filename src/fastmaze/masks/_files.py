"""Masks from files: pictures, and text in which X is outside."""

import re
from collections import Counter
from pathlib import Path

import numpy as np

from fastmaze._util import arguments, files
from fastmaze._util.files import FilePath
from fastmaze._util.memory import require_memory
from fastmaze.masks._cells import BYTES_A_CELL, Cells, finished
from fastmaze.masks._pictures import dark_cells, from_picture


def is_text(path: Path) -> bool:
    return path.suffix.lower() == ".txt"


def _outside_in(text: str) -> Cells:
    """Return which cells of a text mask are X. Titles above and below it, and blank lines, are skipped."""
    lines = [(number, line.strip().upper()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    clean = [line for _, line in lines if len({*line} - {"X"}) == 1]
    signs = Counter("".join([line for line in clean if "X" in line] or clean).replace("X", ""))
    if not signs or " " in signs:  # Editors trim spaces, so a row of them could be lost.
        raise ValueError("it has no rows such as X..X, in which X is outside and a dot is a cell")
    inside = signs.most_common(1)[0][0]
    width = next(len(line) for line in clean if inside in line)

    def is_row(line: str) -> bool:
        """A row with a slip in it counts, so that the slip is reported."""
        return 2 * (line.count("X") + line.count(inside)) >= len(line) or (len(line), len({*line})) == (width, 1)

    drawn = [at for at, (_, line) in enumerate(lines) if is_row(line)]
    lines = lines[drawn[0] : drawn[-1] + 1]
    for number, line in lines:
        if stranger := re.search(f"[^X{re.escape(inside)}]", line):
            raise ValueError(f"line {number} has {stranger[0]!r}; write X for the outside and {inside!r} for a cell")
        if len(line) != width:
            raise ValueError(f"line {number} is {len(line)} wide, but the mask is {width} wide")
    letters = np.frombuffer("".join(line for _, line in lines).encode("utf-32-le"), "<u4")
    return np.asarray(letters.reshape(-1, width) == ord("X"))


def from_file(
    path: FilePath, rows: int | None = None, cols: int | None = None, *, bridge: bool = True, invert: bool = False
) -> Cells:
    """Return a mask from a picture, as `from_picture` does, or from a .txt file in which X is outside.

    In text, each character is a cell unless `rows` or `cols` gives another size. The inside is drawn in dots, or in any
    one other character but a space.
    """
    from PIL import Image

    if not is_text(path := files.as_path("path", path)):
        return from_picture(path, rows, cols, bridge=bridge, invert=invert)
    require_memory(BYTES_A_CELL * path.stat().st_size, f"reading {path.name}")
    try:
        outside = _outside_in(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError(f"{path}: it is not UTF-8 text; save it as UTF-8") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    cells = dark_cells(Image.fromarray(outside).convert("L"), rows, cols) ^ arguments.flag("invert", invert)
    return finished(cells, bridge, f"{path}: every cell is outside")
