"""Writes vector PDF pages. Lengths are in points."""

import io
from typing import Any, BinaryIO, NamedTuple

from reportlab.pdfgen.canvas import Canvas

from fastmaze._util import arguments, files
from fastmaze._util.arguments import Shape
from fastmaze._util.files import FilePath
from fastmaze.formats import _figure
from fastmaze.formats._figure import Patch, Pen
from fastmaze.formats._look import GOAL_LABEL, START_LABEL, Color, Look, look_for
from fastmaze.formats._signs import Frame, Signs, Words, labels_for
from fastmaze.formats._type import BUILT_IN_FONT, Typeface
from fastmaze.formats.page import DEFAULT_MARGIN, DEFAULT_PAPER, Box, Sheet, sheet_for
from fastmaze.formats.picture import Picture

TITLE_SIZE, LABEL_SIZE, WIDEST_CELL = 18, 12, 56
BLACK = 0, 0, 0
WORTH_TURNING = 1.05


class Plan(NamedTuple):
    """How a maze and its signs fill their room."""

    look: Look
    pen: Pen
    label_size: float
    above: float
    height: float  # With the signs.


def plan_for(shape: Shape, look: Look, frame: Frame, room: Box) -> Plan:
    size = min(LABEL_SIZE, min(room.width, room.height) / 18)
    above, below, beside = frame.at(size)
    inner = room.inset(beside, above, beside, below)
    pen = _figure.pen_to_fill(shape, look, inner.width, inner.height, WIDEST_CELL, _figure.THINNEST_PRINTED_WALL)
    return Plan(look, pen, size, above, above + pen.extent(shape[0]) + below)


class Document:
    """Pages with a title at the head, on which y runs down. Fonts are embedded, as print shops ask."""

    def __init__(
        self,
        file: BinaryIO,
        title: str | None,
        font: FilePath | None,
        signs: bool,
        start_label: str,
        goal_label: str,
    ) -> None:
        self._plain = Typeface(BUILT_IN_FONT)
        self._face = self._plain if font is None else Typeface(files.as_path("font", font))
        self._title = self._face.checked("title", "" if title is None else title)
        # A font chosen for its title may have no Latin letters.
        self._label_face = self._plain if (start_label, goal_label) == (START_LABEL, GOAL_LABEL) else self._face
        self._labels = labels_for(start_label, goal_label, self._label_face.checked)
        self._signs = arguments.flag("signs", signs)
        self.canvas = Canvas(file, invariant=True, pageCompression=True, initialFontName=self._plain.name)
        self.canvas.setTitle(self._title or "Maze")
        self.canvas.setCreator("fastmaze")
        self.canvas.setAuthor("")
        self.canvas.setSubject("")

    def _ink(self, color: Color) -> None:
        """A grey is set as such, so that a press prints it in black ink alone."""
        parts = [part / 255 for part in color]
        if len(set(parts)) == 1:
            self.canvas.setFillGray(parts[0])
            self.canvas.setStrokeGray(parts[0])
        else:
            self.canvas.setFillColorRGB(*parts)
            self.canvas.setStrokeColorRGB(*parts)

    def _write(self, words: Words, color: Color, face: Typeface) -> None:
        self.canvas.saveState()
        self.canvas.transform(*((1, 0, 0, -1) if words.upright else (0, -1, -1, 0)), words.x, words.y)
        self._ink(color)
        face.draw(self.canvas, words.text, words.size)
        self.canvas.restoreState()

    def face_for(self, words: str) -> Typeface:
        """The built-in one, unless it lacks a letter."""
        return self._plain if self._plain.shows(words) else self._face

    def text(self, words: str, size: float, box: Box, color: Color = BLACK, face: Typeface | None = None) -> None:
        """Centre one line at the top of the box, smaller if it would not fit."""
        face = face or self._plain
        fitted = min(size, box.width / max(face.width(words), 1))
        self._write(Words(words, fitted, box.middle, box.top + 0.65 * size), color, face)

    def under_title(self, room: Box) -> Box:
        return room.inset(top=2 * TITLE_SIZE) if self._title else room

    def begin_page(self, sheet: Sheet) -> Box:
        """Draw the title, and return the room that is left."""
        self.canvas.setPageSize((sheet.width, sheet.height))
        self.canvas.transform(1, 0, 0, -1, 0, sheet.height)
        room = sheet.room(self.canvas.getPageNumber())
        if self._title:
            self.text(self._title, TITLE_SIZE, room, face=self._face)
        return self.under_title(room)

    def _signs_of(self, picture: Picture) -> Signs | None:
        return Signs(picture, self._labels, self._label_face.width) if self._signs else None

    def frame_of(self, picture: Picture) -> Frame:
        return signs.frame if (signs := self._signs_of(picture)) else Frame()

    def _fill(self, patch: Patch) -> None:
        self._ink(patch.color)
        first, *others = (f"{x:.3f} {y:.3f}" for x, y in patch.corners.tolist())
        self.canvas.addLiteral(f"{first} m {' l '.join(others)} l f")

    def draw(self, picture: Picture, plan: Plan, room: Box) -> None:
        """Centre it at the top of the room."""
        (look, pen, label_size, above, _), signs, canvas = plan, self._signs_of(picture), self.canvas
        height, width = map(pen.extent, picture.shape)
        canvas.saveState()
        canvas.translate(room.middle - width / 2, room.top + above)
        canvas.saveState()
        self._ink(look.floor_color)
        canvas.rect(0, 0, width, height, stroke=0, fill=1)
        if beacons := _figure.beacons(picture, look, pen):
            canvas.addLiteral(f"0 0 {width:.3f} {height:.3f} re W n")
        for patch in beacons:
            self._fill(patch)
        canvas.restoreState()
        canvas.saveState()
        canvas.addLiteral(f"{pen.pitch / 2:.8f} 0 0 {pen.pitch / 2:.8f} {pen.wall / 2:.8f} {pen.wall / 2:.8f} cm")
        for color, stroke_width, round_ends, lines in _figure.strokes(picture, look, pen, signs is not None):
            self._ink(color)
            canvas.setLineWidth(stroke_width)
            canvas.setLineCap(1 if round_ends else 2)
            canvas.addLiteral("\n".join(f"{x0} {y0} m {x1} {y1} l S" for x0, y0, x1, y1 in lines.tolist()))
        canvas.restoreState()
        for part in [*_figure.marks(picture, look, pen), *(signs.place(look, pen, label_size) if signs else ())]:
            if isinstance(part, Patch):
                self._fill(part)
            else:
                self._write(part, BLACK, self._label_face)
        canvas.restoreState()


def _begin(
    file: BinaryIO,
    shape: Shape,
    title: str | None = None,
    paper: str = DEFAULT_PAPER,
    landscape: bool | None = None,
    margin: str = DEFAULT_MARGIN,
    font: FilePath | None = None,
    signs: bool = True,
    start_label: str = START_LABEL,
    goal_label: str = GOAL_LABEL,
    **options: Any,
) -> tuple[Document, Sheet, Look]:
    document, look = Document(file, title, font, signs, start_label, goal_label), look_for(shape, **options)
    sheet = sheet_for(paper, landscape, margin)
    rooms = (document.under_title(way.room(1)) for way in (sheet, sheet.turned()))
    as_given, turned = (plan_for(shape, look, Frame(), room).pen for room in rooms)
    turns = landscape is None and turned.pitch > WORTH_TURNING * as_given.pitch
    return document, sheet.turned() if turns else sheet, look


def check(shape: Shape, **options: Any) -> None:
    _begin(io.BytesIO(), shape, **options)


def write(picture: Picture, file: BinaryIO, **options: Any) -> None:
    document, sheet, look = _begin(file, picture.shape, **options)
    room = document.begin_page(sheet)
    plan = plan_for(picture.shape, look, document.frame_of(picture), room)
    document.draw(picture, plan, room.inset(top=(room.height - plan.height) / 2))
    document.canvas.save()
