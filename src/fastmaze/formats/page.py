"""Sheets of paper, and places on them. Lengths are in points."""

from typing import NamedTuple

MILLIMETRE, INCH = 72 / 25.4, 72
PAPERS = {"a4": (210 * MILLIMETRE, 297 * MILLIMETRE), "letter": (8.5 * INCH, 11 * INCH)}
DEFAULT_PAPER = "a4"


class Box(NamedTuple):
    left: float
    top: float  # Above the foot of the page.
    width: float
    height: float


def below(box: Box, distance: float) -> Box:
    return box._replace(top=box.top - distance, height=box.height - distance)
