"""The dialects in which walls are strokes between posts, as in `+--+` or `┌──┐`.

Even lines have the posts and the horizontal walls, and odd lines the cells and the vertical walls. The pitch is the
number of characters from one post to the next.
"""

import re
from collections import Counter
from collections.abc import Collection
from functools import cache, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.puzzle import Puzzle
from fastmaze._core.walls import first_true
from fastmaze._recognize.marks import find_marks, with_marks
from fastmaze._recognize.roles import SOLIDS
from fastmaze._recognize.symbols import MAX_SYMBOLS
from fastmaze._recognize.text.drawing import WORD, TextDrawing, drawn_span, indent_of, is_drawn, usual_width
from fastmaze._recognize.text.lines import SPACE, CodePoints, code_points
from fastmaze._recognize.text.sample import TextSample
from fastmaze._recognize.tile_map import Pairs, ReadContext, TileMap
from fastmaze._render.picture import Tiles
from fastmaze._util.arguments import Cell
from fastmaze._util.progress import Tick, ignore

OPEN_BORDER = re.compile(r"[oO .*SGEsge]+")  # A border of round posts with no wall between them.


class StrokeSet(NamedTuple):
    """The characters of one kind of line art."""

    telltale: str  # Every row of a drawing has one of these.
    posts: str
    horizontal: str
    vertical: str
    usual_pitch: int | None  # Given where the posts along a straight wall do not show.

    @property
    def characters(self) -> str:
        return self.posts + self.horizontal + self.vertical

    def accepts(self, sample: TextSample) -> bool:
        """Return whether these strokes are in more lines than any other kind of wall."""
        if max((SOLIDS, PLUS.telltale, BOX.telltale), key=sample.lines_with) != self.telltale:
            return False
        used = {*"".join(sample.rows)} & {*self.telltale}
        if self is PLUS and len(sample.rows) > 2 and used == {sample.wall}:
            return False  # One stroke alone draws nothing, so it is a tile.
        return sample.wall in self.characters or not sample.prefers_own_wall(self.telltale)

    def parse(self, sample: TextSample, context: ReadContext) -> Puzzle:
        width = usual_width(sample.head, self.telltale)

        def is_row(number: int, text: str) -> bool:
            has_round_posts = self is PLUS and OPEN_BORDER.fullmatch(text) and not WORD.search(text)
            return is_drawn(number, text, self.telltale, width) or bool(has_round_posts)

        first, last = drawn_span(sample.lines, is_row)
        top = sample.lines[first][1]
        drawing = TextDrawing(sample.lines[first : last + 1], indent_of(top), len(top), has_blank_floor=True)
        return drawing.maze(_tile_map(drawing, self, context.tick), context)


_BOX_CHARACTERS = "·" + "".join(map(chr, range(ord("─"), ord("╿") + 1)))
_BOX_POSTS = re.sub("[─━═│┃║]", "", _BOX_CHARACTERS)
PLUS = StrokeSet("+-|", "+oO", "-", "|", None)
BOX = StrokeSet(_BOX_CHARACTERS, _BOX_POSTS, "─━═", "│┃║", 4)


@cache
def _ranges(characters: str, size: int) -> list[tuple[int, int]]:
    """Return the first and last code points of each run of consecutive ones, among those that fit in `size` bytes."""
    points = {point for point in map(ord, characters) if point < 256**size}
    firsts, lasts = (sorted(point for point in points if point + step not in points) for step in (-1, 1))
    return list(zip(firsts, lasts, strict=True))


def _among(points: CodePoints, characters: str) -> NDArray[np.bool_]:
    """Return whether each code point is one of these characters. It is several times as fast as `np.isin`."""
    ranges = _ranges(characters, points.itemsize)
    tests = [points == low if low == high else points - low <= high - low for low, high in ranges]
    return reduce(np.logical_or, tests) if tests else np.zeros(points.shape, bool)


def off_lattice_error(place: str, pitch: int) -> ValueError:
    return ValueError(f"it is off the cell lattice at {place}: a wall must run from post to post, {pitch} apart")


def partial_walls(horizontal: NDArray[np.bool_], phase: NDArray[np.intp]) -> NDArray[np.bool_]:
    """Return where a horizontal wall begins or ends between two posts. Entry x is for column x + 1.

    `phase` is each column's distance from the post on its left.
    """
    return np.asarray((horizontal[:, 1:] != horizontal[:, :-1]) & (phase[1:] > 1))


def _pitch(has_post: NDArray[np.bool_], strokes: StrokeSet) -> int:
    """Return the largest pitch that puts a post in each of these columns."""
    pitch = max(2, int(np.gcd.reduce(np.flatnonzero(has_post))))
    return strokes.usual_pitch if strokes.usual_pitch and pitch % strokes.usual_pitch == 0 else pitch


def _scan(
    drawing: TextDrawing, strokes: StrokeSet, pitch: int, dashes: str, tick: Tick
) -> tuple[Tiles, Pairs, CodePoints, Cell | None]:
    """Find the walls, given the pitch and the strokes that horizontal walls are drawn in, `dashes`.

    Returns the tiles, the places and code points of the characters that are neither walls nor spaces, and the place
    of the first wall that stops between two posts.
    """
    phase = np.arange(drawing.width) % pitch
    is_between, partial_wall, places, others = phase > 0, None, [], []
    pairs = np.empty((len(drawing.lines), np.count_nonzero(phase == 0)), "<u2")  # A post's tile, and the next one.
    tiles = pairs.view(np.uint8)[:, : np.count_nonzero(phase < 2)]
    for rows, points in drawing.blocks(tick):
        at_posts, horizontal = np.ascontiguousarray(points[:, ::pitch]), _among(points[::2], dashes)
        is_wall = _among(at_posts, strokes.characters)
        is_wall[1::2] &= ~_among(at_posts[1::2], strokes.horizontal)
        pairs[rows] = is_wall
        tiles[rows][::2, 1::2] = horizontal[:, 1::pitch]
        if not partial_wall and (where := first_true(partial_walls(horizontal, phase))):
            partial_wall = rows.start + 2 * where[0], where[1] + 1
        is_other = points != SPACE
        is_other[::2] ^= horizontal
        is_other &= is_between
        if (is_other_at_post := (at_posts != SPACE) ^ is_wall).any():
            is_other[:, ::pitch] = is_other_at_post
        y, x = np.divmod(np.flatnonzero(is_other), drawing.width)
        places.append(np.array([rows.start + y, x], np.int32))
        others.append(points[y, x])
    return tiles, np.concatenate(places, axis=1).T, np.concatenate(others), partial_wall


def _tile_map(drawing: TextDrawing, strokes: StrokeSet, tick: Tick) -> TileMap:
    """Return the walls and the marks of a drawing."""
    top = drawing.lines[0][1]
    has_post = _among(code_points(top), strokes.posts)
    pitch, dashes = _pitch(has_post, strokes), "".join(dash for dash in strokes.horizontal if dash in top)
    tiles, places, others, partial_wall = _scan(drawing, strokes, pitch, dashes, tick)
    # The top line may not show every column of posts, or every weight of stroke.
    if not has_post[1:].any() or _among(others, strokes.characters).any():
        for _, points in drawing.blocks(ignore):
            has_post |= _among(points[::2], strokes.posts).any(axis=0)
        pitch = _pitch(has_post, strokes)
        tiles, places, others, partial_wall = _scan(drawing, strokes, pitch, strokes.horizontal, ignore)

    is_stroke = _among(others, strokes.characters)
    starts, goals = _marks(places[~is_stroke], others[~is_stroke], drawing)
    faults = [*map(tuple, places[is_stroke][:1].tolist()), *([partial_wall] if partial_wall else [])]
    if faults or (drawing.width - 1) % pitch:
        raise off_lattice_error(drawing.locate(*min(faults, default=(0, drawing.width - 1))), pitch)
    for marks in (starts, goals):
        marks[:, 1] = marks[:, 1] // pitch * 2 + (marks[:, 1] % pitch > 0)
    tile_map = TileMap(tiles, lambda y, x: drawing.locate(y, x // 2 * pitch + x % 2), fitted=True)
    return with_marks(tile_map, starts, goals)


def _marks(places: Pairs, points: CodePoints, drawing: TextDrawing) -> tuple[Pairs, Pairs]:
    """Return the starts and the goals among the characters that are neither strokes nor spaces."""

    def places_of(names: Collection[str]) -> Pairs:
        return places[np.isin(points, list(map(ord, names)))]

    distinct, counts = np.unique(points, return_counts=True)
    others = Counter(dict(zip(map(chr, distinct.tolist()), counts.tolist(), strict=True)))
    return find_marks(Counter(dict(others.most_common(MAX_SYMBOLS))), places_of, drawing.locate)
