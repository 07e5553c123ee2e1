"""Reads text: `#` tiles, drawings with `+` or `o` posts, and our own box drawings."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._arguments import Cell
from fastmaze._memory import require_memory
from fastmaze.formats._picture import Tiles
from fastmaze.formats._reading import Line, cell_beside, maze_from, numbered_lines, ragged
from fastmaze.formats.text import BOX_POSTS, CROP_NOTICE
from fastmaze.maze import Maze

# Every character is first turned into one of these.
FLOOR, SOLID, ACROSS, DOWN, START, GOAL = b" #-|SG"


class Style(NamedTuple):
    top_border: re.Pattern[str]
    meanings: dict[str, int]
    pitch: int | None  # Characters from post to post, or None if the drawing tells.


COMMON = {" .*•\xa0": FLOOR, "Ss": START, "GgEe": GOAL}
TILE_STYLE = Style(re.compile(r"[#█][#█ .*+SGEsge]+[#█]"), {**COMMON, "#█": SOLID, "+": FLOOR}, 2)
STYLES = (
    TILE_STYLE,
    Style(re.compile(r"[+oO][-+oO .*SGEsge]+[+oO]"), {**COMMON, "+oO": SOLID, "-": ACROSS, "|": DOWN}, None),
    Style(re.compile(f"[{BOX_POSTS}][{BOX_POSTS} •]+"), {**COMMON, BOX_POSTS: SOLID, "─": ACROSS, "│": DOWN}, 4),
)


def _find_drawing(lines: list[Line]) -> tuple[Style, list[Line]]:
    """Drop the title, the indent, and any words below the drawing."""
    for index, (_, text) in enumerate(lines):
        if text.startswith(CROP_NOTICE):
            raise ValueError("it is a picture only, of part of a maze, and cannot be read back")
        if style := next((style for style in STYLES if style.top_border.fullmatch(text.lstrip())), None):
            indent, drawing = text.removesuffix(text.lstrip()), lines[index:]
            walls = "".join(letters for letters, meaning in style.meanings.items() if meaning in (SOLID, ACROSS, DOWN))
            # "# made by me" and "one way out" begin with a wall, but go on with a word.
            begins_with_wall = re.compile(f"\\s*[{re.escape(walls)}](?![a-z]{{2}}| [A-Za-z]{{3}})")
            while len(drawing) > 1 and not begins_with_wall.match(drawing[-1][1]):
                drawing.pop()
            return style, [(number, line.removeprefix(indent)) for number, line in drawing]
    raise ValueError("it has no maze: no line looks like a top border, such as ##### or +--+--+ or o---o---o")


def _as_grid(lines: list[Line], style: Style) -> NDArray[np.uint8]:
    """The meaning of each character. Rows of cells may be short, since editors drop the spaces of an opening."""
    table = {ord(letter): meaning for letters, meaning in style.meanings.items() for letter in letters}
    stranger = re.compile(f"[^{re.escape(''.join(style.meanings))}]")
    width = len(lines[0][1])
    for index, (number, text) in enumerate(lines):
        if found := stranger.search(text):
            raise ValueError(f"line {number}, column {found.start() + 1}: {found[0]!r} is no part of a maze")
        if len(text) > width or (len(text) < width and index % 2 == 0):
            raise ragged(number, len(text), width, "characters")
    require_memory(4 * len(lines) * width, "reading the drawing")
    rows = bytearray().join(text.translate(table).ljust(width).encode() for _, text in lines)
    return np.frombuffer(rows, np.uint8).reshape(len(lines), width)


def _check_drawing(grid: NDArray[np.uint8], pitch: int, lines: list[Line]) -> None:
    """Refuse strokes that are not whole walls of the lattice."""
    at_posts = np.arange(grid.shape[1]) % pitch == 0
    wrong = (grid == SOLID) | (grid == DOWN)
    wrong[:, at_posts] = False
    wrong[1::2] |= grid[1::2] == ACROSS
    across = grid[::2] == ACROSS
    wrong[::2, 1:] |= (across[:, 1:] != across[:, :-1]) & ~at_posts[1:] & ~at_posts[:-1]
    wrong[0, -1] |= not at_posts[-1]
    if wrong.any():
        y, x = np.unravel_index(wrong.argmax(), wrong.shape)
        raise ValueError(f"it is off the cell lattice at line {lines[y][0]}, column {x + 1}: walls are {pitch} apart")


def _marked_cells(grid: NDArray[np.uint8], mark: int, pitch: int, tiles: Tiles, lines: list[Line]) -> list[Cell]:
    cells = []
    for y, x in np.argwhere(grid == mark).tolist():
        tile = y, 2 * (x // pitch) + (x % pitch > 0)
        on_border = tile[0] in (0, tiles.shape[0] - 1) or tile[1] in (0, tiles.shape[1] - 1)
        if not on_border and not (tile[0] % 2 and tile[1] % 2):
            raise ValueError(f"line {lines[y][0]}, column {x + 1}: a mark must be in a cell or on the border")
        cells.append(cell_beside(tile, tiles))
        if mark == START and cells[-1] != cells[0]:
            raise ValueError(f"line {lines[y][0]}, column {x + 1}: there is a second start")
    return cells


def read(path: Path) -> Maze:
    style, lines = _find_drawing(numbered_lines(path))
    grid = _as_grid(lines, style)
    pitch = style.pitch or max(2, int(np.gcd.reduce(np.flatnonzero((grid[::2] == SOLID).any(axis=0)))))
    columns = np.arange(grid.shape[1])
    if style is not TILE_STYLE:
        _check_drawing(grid, pitch, lines)
        columns = columns[columns % pitch < 2]
    sampled = grid[:, columns]
    tiles = ((sampled == SOLID) | (sampled == ACROSS) | (sampled == DOWN)).view(np.uint8)
    starts, goals = (_marked_cells(grid, mark, pitch, tiles, lines) for mark in (START, GOAL))

    # A short line is an opening on the right only if it is marked, or is the one exit that an entrance lacks.
    lettered, width = {*starts, *goals}, grid.shape[1]
    short = [y for y, (_, text) in enumerate(lines) if len(text) < width]
    short = [y for y in short if cell_beside((y, tiles.shape[1]), tiles) not in lettered]
    openings = sum(int((edge == 0).sum()) for edge in (tiles[0], tiles[-1], tiles[:, 0], tiles[:, -1]))
    if short and (len(short) > 1 or openings != 2 or (starts and goals)):
        raise ragged(lines[short[0]][0], len(lines[short[0]][1]), width, "characters")
    return maze_from(
        tiles, lambda y, x: f"line {lines[y][0]}, column {columns[x] + 1}", min(starts, default=None), goals
    )
