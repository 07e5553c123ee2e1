"""The dialects in which walls are strokes between posts, as in `+--+` or `┌──┐`.

Even lines have the posts and the horizontal walls, and odd lines the cells and the vertical walls. The pitch is the
number of characters from one post to the next.
"""

import re
from collections import Counter
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.puzzle import Puzzle
from fastmaze._core.walls import first_true
from fastmaze._recognize.marks import find_marks, with_marks
from fastmaze._recognize.roles import SOLIDS
from fastmaze._recognize.symbols import MAX_SYMBOLS, true_places
from fastmaze._recognize.text.drawing import WORD, TextDrawing, drawn_span, indent_of, is_drawn, usual_width
from fastmaze._recognize.text.lines import SPACE, CodePoints, code_points
from fastmaze._recognize.text.sample import TextSample
from fastmaze._recognize.tile_map import Pairs, ReadContext, TileMap, as_pairs
from fastmaze._util.progress import Tick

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
        if max((SOLIDS, PLUS.telltale, BOX.telltale), key=sample.lines_with) is not self.telltale:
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
        return drawing.maze(_tile_map(drawing, self, 0, context.tick), context)


_BOX_CHARACTERS = "·" + "".join(map(chr, range(ord("─"), ord("╿") + 1)))
_BOX_POSTS = re.sub("[─━═│┃║]", "", _BOX_CHARACTERS)
PLUS = StrokeSet("+-|", "+oO", "-", "|", None)
BOX = StrokeSet(_BOX_CHARACTERS, _BOX_POSTS, "─━═", "│┃║", 4)


@cache
def _ranges(characters: str) -> list[tuple[int, int]]:
    """Return the first and last code points of each run of consecutive ones."""
    points = np.unique(code_points(characters))
    return [(run.item(0), run.item(-1)) for run in np.split(points, np.flatnonzero(np.diff(points) > 1) + 1)]


def _among(points: CodePoints, characters: str) -> NDArray[np.bool_]:
    """Return whether each code point is one of these characters. It is several times as fast as `np.isin`."""
    found = np.zeros(points.shape, bool)
    for low, high in _ranges(characters):
        if high <= np.iinfo(points.dtype).max:
            found |= points == low if low == high else points - low <= high - low
    return found


def off_lattice_error(place: str, pitch: int) -> ValueError:
    return ValueError(f"it is off the cell lattice at {place}: a wall must run from post to post, {pitch} apart")


def partial_walls(horizontal: NDArray[np.bool_], pitch: int) -> NDArray[np.bool_]:
    """Return where a horizontal wall begins or ends between two posts. Entry x is for column x + 1."""
    return np.asarray((horizontal[:, 1:] != horizontal[:, :-1]) & (np.arange(1, horizontal.shape[1]) % pitch > 1))


def _pitch(points: CodePoints, strokes: StrokeSet, known: int) -> int:
    """Return the largest pitch that fits the posts in these rows and divides `known`, which is 0 if none is known."""
    pitch = max(2, int(np.gcd.reduce(np.flatnonzero(_among(points[::2], strokes.posts).any(axis=0)), initial=known)))
    return strokes.usual_pitch if strokes.usual_pitch and pitch % strokes.usual_pitch == 0 else pitch


def _tile_map(drawing: TextDrawing, strokes: StrokeSet, pitch: int, tick: Tick) -> TileMap:
    """Return the tiles of a drawing. With a `pitch` of 0, the first rows give it.

    Nearly every character is a space, the usual horizontal stroke, or a stroke in a column of posts. Those are found
    by comparing whole arrays. The rest, such as the marks and a drawn path, are few, and are kept as a list.
    """
    pitch = pitch or _pitch(next(drawing.blocks(lambda amount: None))[1][:16], strokes, 0)
    usual, column = ord(max(strokes.horizontal, key=drawing.lines[0][1].count)), np.arange(drawing.width)
    is_between = column % pitch > 0
    tiles = np.zeros((len(drawing.lines), np.count_nonzero(column % pitch < 2)), np.uint8)
    rest_places, rest_points = [], []
    for rows, points in drawing.blocks(tick):
        at_posts, horizontal = np.ascontiguousarray(points[:, ::pitch]), points[::2] == usual
        is_wall = _among(at_posts, strokes.characters)
        is_wall[1::2] &= ~_among(at_posts[1::2], strokes.horizontal)
        is_rest = (points != SPACE) & is_between
        is_rest[::2] &= ~horizontal
        if (is_rest_at_post := (at_posts != SPACE) ^ is_wall).any():
            is_rest[:, ::pitch] = is_rest_at_post
        places = true_places(is_rest)
        rest = points[places[:, 0], places[:, 1]]
        if (is_stroke := _among(rest, strokes.characters)).any():
            if (smaller := _pitch(points, strokes, pitch)) < pitch:
                return _tile_map(drawing, strokes, smaller, tick)
            y, x = places[is_stroke].T
            if where := first_true((y % 2 == 1) | ~_among(rest[is_stroke], strokes.horizontal)):
                raise off_lattice_error(drawing.locate(rows.start + y.item(*where), x.item(*where)), pitch)
            horizontal[y // 2, x] = True  # These have another weight than the usual one.
            places, rest = places[~is_stroke], rest[~is_stroke]
        rest_places.append(places + as_pairs((rows.start, 0)))
        rest_points.append(rest)
        if where := first_true(partial_walls(horizontal, pitch)):
            raise off_lattice_error(drawing.locate(rows.start + 2 * where[0], where[1] + 1), pitch)
        tiles[rows, ::2], tiles[rows][::2, 1::2] = is_wall, horizontal[:, 1::pitch]

    starts, goals = _marks(np.concatenate(rest_places), np.concatenate(rest_points), drawing)
    if is_between[-1]:
        raise off_lattice_error(drawing.locate(0, drawing.width - 1), pitch)
    for marks in (starts, goals):
        marks[:, 1] = marks[:, 1] // pitch * 2 + is_between[marks[:, 1]]
    tile_map = TileMap(tiles, lambda y, x: drawing.locate(y, x // 2 * pitch + x % 2), fitted=True)
    return with_marks(tile_map, starts, goals)


def _marks(places: Pairs, points: CodePoints, drawing: TextDrawing) -> tuple[Pairs, Pairs]:
    """Return the starts and the goals among the characters that are neither strokes nor spaces."""

    def places_of(names: Collection[str]) -> Pairs:
        return places[np.isin(points, list(map(ord, names)))]

    distinct, counts = np.unique(points, return_counts=True)
    others = Counter(dict(zip(map(chr, distinct.tolist()), counts.tolist(), strict=True)))
    return find_marks(Counter(dict(others.most_common(MAX_SYMBOLS))), places_of, drawing.locate)
