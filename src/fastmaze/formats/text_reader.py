"""Reads text: `#` tiles, drawings with `+` or `o` posts, and our own box drawings."""

import re
import statistics
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._analysis import search
from fastmaze._analysis.endpoints import ends_of
from fastmaze._core.grid import Puzzle
from fastmaze._core.walls import first_true
from fastmaze._util.progress import Tick, chunks
from fastmaze.formats._found import Found, Request
from fastmaze.formats._lines import Lines, numbered_lines, ragged
from fastmaze.formats._reading import maze_from
from fastmaze.formats.picture import Tiles
from fastmaze.formats.text import BOX_POSTS, CROP_NOTICE

# Every character is first turned into one of these.
FLOOR, SOLID, ACROSS, DOWN, START, GOAL, DROPPED = b" #-|SG?"


class Style(NamedTuple):
    signature: str  # A line of the drawing has one of these.
    meanings: dict[str, int]
    pitch: int | None  # Characters from post to post, or None if the drawing tells.


COMMON = {" .*•\xa0": FLOOR, "Ss": START, "GgEe": GOAL}
TILE_STYLE = Style("#█", {**COMMON, "#█": SOLID, "+": FLOOR}, 2)
STYLES = (
    TILE_STYLE,
    Style("+-|", {**COMMON, "+oO": SOLID, "-": ACROSS, "|": DOWN}, None),
    Style(BOX_POSTS, {**COMMON, BOX_POSTS: SOLID, "─": ACROSS, "│": DOWN}, 4),
)
WORD = re.compile(r"[^\W\d_]{3}|\d")
SAMPLE_LINES = 1000


def _find_drawing(lines: Lines) -> tuple[Style, Lines]:
    """Drop the indent, and the words above and below. A line with a slip in it stays, to be reported."""
    sample = [text for _, text in lines[:SAMPLE_LINES]]
    if any(text.startswith(CROP_NOTICE) for text in sample):
        raise ValueError("it is a picture only, of part of a maze, and cannot be read back")
    style = max(STYLES, key=lambda style: sum(not set(style.signature).isdisjoint(text[:200]) for text in sample))
    width = statistics.mode([len(text) for text in sample if not set(style.signature).isdisjoint(text[:200])] or [0])

    def is_drawn(index: int) -> bool:
        number, text = lines[index]
        if re.fullmatch(r"[SGEsge ]+", text) and not WORD.search(text):
            raise ValueError(f"line {number}: a mark must be in a cell or on the border")
        is_rule = set(text.strip()) in ({"-"}, {"─"})
        is_open_border = style.pitch is None and re.fullmatch(r"[oO .*SGEsge]+", text)
        has_walls = is_open_border or not set(style.signature).isdisjoint(text)
        is_framed = len(text) == width and text[-1] in style.signature
        return bool(has_walls and not is_rule and (is_framed or not WORD.search(text[:width])))

    first = next(filter(is_drawn, range(len(lines))), None)
    if first is None:
        raise ValueError("it has no maze: no line looks like a border, such as ##### or +--+--+ or o---o---o")
    last = next(filter(is_drawn, reversed(range(len(lines)))))
    indent = lines[first][1].removesuffix(lines[first][1].lstrip())
    return style, lines[first : last + 1].without_indent(indent)


def _as_grid(lines: Lines, style: Style, tick: Tick) -> NDArray[np.uint8]:
    """The meaning of each character. Rows of cells may be short, since editors drop the spaces of an opening."""
    table = {ord(letter): meaning for letters, meaning in style.meanings.items() for letter in letters}
    stranger = re.compile(f"[^{re.escape(''.join(style.meanings))}]")
    width, rows, filler = len(lines[0][1]), bytearray(), bytes([DROPPED])
    for index, (number, text) in enumerate(lines):
        if found := stranger.search(text):
            raise ValueError(f"line {number}, column {found.start() + 1}: {found[0]!r} is no part of a maze")
        if len(text) > width or (len(text) < width and index % 2 == 0):
            raise ragged(number, len(text), width, "characters")
        rows += text.translate(table).encode().ljust(width, filler)
        tick(width)
    return np.frombuffer(rows, np.uint8).reshape(len(lines), width)


def _check_drawing(grid: NDArray[np.uint8], pitch: int, lines: Lines) -> None:
    """Refuse strokes that are not whole walls of the lattice."""
    at_posts = np.arange(grid.shape[1]) % pitch == 0
    wrong = (grid == SOLID) | (grid == DOWN)
    wrong[:, at_posts] = False
    wrong[1::2] |= grid[1::2] == ACROSS
    across = grid[::2] == ACROSS
    wrong[::2, 1:] |= (across[:, 1:] != across[:, :-1]) & ~at_posts[1:] & ~at_posts[:-1]
    wrong[0, -1] |= not at_posts[-1]
    if where := first_true(wrong):
        y, x = where
        raise ValueError(f"it is off the cell lattice at line {lines[y][0]}, column {x + 1}: walls are {pitch} apart")


def _marked_cells(grid: NDArray[np.uint8], mark: int, pitch: int, tiles: Tiles, lines: Lines) -> NDArray[np.int32]:
    """Shape (n, 2), in reading order."""
    characters, parts, (bottom, right) = grid.reshape(-1), [], np.subtract(tiles.shape, 1)
    for first, last in chunks(0, len(characters), 1):
        y, x = np.divmod(first + np.flatnonzero(characters[first:last] == mark), grid.shape[1])
        across = 2 * (x // pitch) + (x % pitch > 0)
        parts.append(np.column_stack([y.clip(max=bottom - 1), across.clip(max=right - 1)]).astype(np.int32) // 2)
        astray = (y > 0) & (y < bottom) & (across > 0) & (across < right) & (y & across & 1 == 0)
        another = (mark == START) & (parts[-1] != next((part[0] for part in parts if len(part)), 0)).any(axis=1)
        if where := first_true(astray | another):
            fault = "a mark must be in a cell or on the border" if astray[where] else "there is a second start"
            raise ValueError(f"line {lines[y[where]][0]}, column {x[where] + 1}: {fault}")
    return np.concatenate(parts)


def read(path: Path, request: Request) -> Puzzle:
    style, lines = _find_drawing(numbered_lines(path))
    grid = _as_grid(lines, style, request.tick)
    pitch = style.pitch or max(2, int(np.gcd.reduce(np.flatnonzero((grid[::2] == SOLID).any(axis=0)))))
    columns = np.arange(grid.shape[1])
    if style is not TILE_STYLE:
        _check_drawing(grid, pitch, lines)
        columns = columns[columns % pitch < 2]
    sampled = grid[:, columns]
    tiles = ((sampled == SOLID) | (sampled == ACROSS) | (sampled == DOWN)).view(np.uint8)
    starts, goals = (_marked_cells(grid, mark, pitch, tiles, lines) for mark in (START, GOAL))

    # A short line is an opening on the right only if it is marked, or is the one exit that an entrance lacks.
    lettered, dropped = np.concatenate([starts, goals]), np.flatnonzero(grid[:, -1] == DROPPED)
    lettered = lettered[lettered[:, 1] == (tiles.shape[1] - 2) // 2, 0]
    short = dropped[~np.isin(dropped.clip(max=len(tiles) - 2) // 2, lettered)]
    too_short = ragged(lines[short[0]][0], len(lines[short[0]][1]), grid.shape[1], "characters") if len(short) else None
    openings = sum(int((edge == 0).sum()) for edge in (tiles[0], tiles[-1], tiles[:, 0], tiles[:, -1]))
    if too_short and (len(short) > 1 or openings != 2 or (len(starts) and len(goals))):
        raise too_short
    start = (2 * starts.item(0, 0) + 1, 2 * starts.item(0, 1) + 1) if len(starts) else None
    puzzle = maze_from(
        Found(tiles, lambda y, x: f"line {lines[y][0]}, column {columns[x] + 1}", start, 2 * goals + 1), request
    )
    start, goal = ends_of(puzzle)
    if too_short and search.distances(puzzle.grid, start)[goal] < 0:
        raise too_short
    return puzzle
