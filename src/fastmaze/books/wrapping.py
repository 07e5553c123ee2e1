"""Breaks text into lines."""

import re
from collections.abc import Callable

# The places to break a line, from the best to the worst. The space at a break is dropped.
AFTER_COMMAS, AT_SPACES, ANYWHERE = r"(?<=, )", r"(?<= )", r"(?<=.)(?=.)"


def wrapped(text: str, fits: Callable[[str], bool], breaks: tuple[str, ...] = (AT_SPACES, ANYWHERE)) -> list[str]:
    """Return the lines of a text, each as long as `fits` allows.

    A part that does not fit uses the next kind of break.
    """
    lines: list[str] = []
    for part in filter(None, re.split(breaks[0], text)):
        if lines and fits((lines[-1] + part).rstrip()):
            lines[-1] += part
        elif fits(part.rstrip()) or len(breaks) == 1:
            lines.append(part)
        else:
            *whole, last = wrapped(part, fits, breaks[1:])
            lines += [*whole, last + " " * part.endswith(" ")]
    return [line.rstrip() for line in lines]
