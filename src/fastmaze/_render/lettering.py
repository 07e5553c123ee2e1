"""The words and the pictures that name a maze's start and its goal."""

import io
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from fastmaze._core.tiling import GOAL, START
from fastmaze._render.labels import line_of_text
from fastmaze._render.style import GOAL_LABEL, START_LABEL
from fastmaze._util import arguments, files
from fastmaze._util.files import FilePath

if TYPE_CHECKING:
    from PIL.Image import Image

    from fastmaze._render.fonts import Typeface

PICTURE_SIZE, LINE_HEIGHT = 3, 1.1  # In ems. A picture stands over its label.
PICTURE_PIXELS = 400  # That is 800 to the inch at its largest on a page.


@lru_cache(maxsize=4)  # The sections of a book share their pictures.
def _picture(name: str, path: Path, data: bytes) -> "Image":
    """Return the picture in a user's file as RGBA, upright and no larger than it need be."""
    from PIL import Image, ImageOps

    try:
        image = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
        image = (image.point(lambda grey: grey / 257) if image.mode.startswith("I") else image).convert("RGBA")
    except Exception:  # Each of Pillow's decoders fails in its own ways.
        raise ValueError(f"{name} {path} is not a picture that Pillow opens, such as a PNG or a JPEG") from None
    image.thumbnail((PICTURE_PIXELS, PICTURE_PIXELS))
    return image


class Lettering(NamedTuple):
    """The label of each marker and any picture, by its code, and the typeface to set the labels in."""

    labels: dict[int, str]
    pictures: dict[int, "Image"]
    typeface: "Typeface | None"

    def size(self, code: int) -> tuple[float, float]:
        """Return the width and the height of a label with any picture, in ems."""
        if code not in self.pictures:
            return self.width(code), 1
        return max(self.width(code), PICTURE_SIZE), PICTURE_SIZE + LINE_HEIGHT * bool(self.labels[code])

    def width(self, code: int) -> float:
        """Return the width of a label in ems. With no typeface the viewer chooses the font, so this is generous."""
        if self.typeface:
            return self.typeface.width(self.labels[code])
        return sum(1 if unicodedata.east_asian_width(letter) in "WF" else 0.65 for letter in self.labels[code])


@dataclass(kw_only=True)
class SignOptions:
    """The sign options as the user gave them."""

    signs: bool | None = None
    start_label: str | None = None
    goal_label: str | None = None
    start_picture: FilePath | None = None
    goal_picture: FilePath | None = None

    def labels(self) -> dict[int, str]:
        return {
            START: START_LABEL if self.start_label is None else self.start_label,
            GOAL: GOAL_LABEL if self.goal_label is None else self.goal_label,
        }

    @property
    def has_own_labels(self) -> bool:
        return (self.start_label, self.goal_label, self.start_picture, self.goal_picture) != (None,) * 4

    def lettering(self, shown_by_default: bool, typeface: "Typeface | None" = None) -> Lettering | None:
        """Check the options, and return the labels, or None if no signs are to be drawn."""
        check, names = typeface.checked if typeface else line_of_text, {START: "start_label", GOAL: "goal_label"}
        labels = {code: check(names[code], label) for code, label in self.labels().items()}
        shown = shown_by_default if self.signs is None else arguments.flag("signs", self.signs)
        given = (START, "start_picture", self.start_picture), (GOAL, "goal_picture", self.goal_picture)
        paths = ((code, name, files.as_path(name, path)) for code, name, path in given if path is not None)
        pictures = {code: _picture(name, path, path.read_bytes()) for code, name, path in paths}
        return Lettering(labels, pictures, typeface) if shown else None
