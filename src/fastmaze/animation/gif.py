""".gif: an algorithm at work. Each frame holds only what has changed, and is written as soon as it is drawn."""

import numbers
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, islice
from typing import BinaryIO

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import GifImagePlugin, Image

from fastmaze._core.steps import Step
from fastmaze._render.style import Style, style_for
from fastmaze._util.arguments import Shape
from fastmaze._util.progress import Meter, Progress
from fastmaze.algorithms import SceneName
from fastmaze.animation import canvas
from fastmaze.animation.numerals import Numerals
from fastmaze.animation.scenes import SCENES, Frame, Scene
from fastmaze.formats.protocol import Format

MAX_CELLS, MAX_SIDE, MAX_PIXELS = 10_000, 200, 4096
FEWEST_SECONDS, MOST_SECONDS = 1, 600
FRAME_MILLISECONDS = 40
MOST_FRAMES_AT_REST = 50  # On the finished maze.
FIRST_STEPS_A_FRAME = 0.7
# The share of the usual time that these kinds of step get. There are many of them, and they show little.
BRIEF = {"scan": 0.5, "back": 0.5, "keep": 0.3, "move": 0.15, "add": 0.1, "remove": 0.3, "run": 0.5}


def _worth_showing(steps: Iterator[Step], frames: int) -> Iterator[Step]:
    """Yield the steps. If there are more of them than frames, drop the scans that repeat, which would only flicker."""
    first, scanned = list(islice(steps, frames + 1)), set()
    for step in chain(first, steps):
        if step not in scanned:
            yield step
        if step.kind == "scan" and len(first) > frames:
            scanned.add(step)


def _steps_by_frame(steps: Sequence[Step], frames: int) -> list[int]:
    """Return how many steps are complete by the end of each frame. They begin slowly, and gather speed."""
    ends = np.cumsum([BRIEF.get(step.kind, 1.0) for step in steps] or [0])
    steady, time = min(ends[-1], FIRST_STEPS_A_FRAME * frames), np.linspace(0, 1, frames)
    done = np.searchsorted(ends, steady * time + (ends[-1] - steady) * time**2.2, "right")
    return [*np.maximum(done[:-1], 1).tolist(), len(steps)]


def _frames(steps: Sequence[Step], scene: Scene, count: int) -> Iterator[Frame]:
    """Yield `count` frames: the steps, then the colours fading, and then the finished maze."""
    at_rest = min(MOST_FRAMES_AT_REST, count // 6)
    done = 0
    for stop in _steps_by_frame(steps, count - at_rest - canvas.AGES):
        for step in steps[done:stop]:
            scene.take(step)
        done = stop
        yield scene.frame()
    for _ in range(canvas.AGES):
        yield scene.frame(cursors=False)
    yield from [scene.bare_maze()] * at_rest


def _changes(shown: Frame, frame: Frame) -> NDArray[np.bool_]:
    """Return which patches must be drawn again."""
    changed: NDArray[np.bool_] = frame.patches != shown.patches
    for cell, _ in frame.numbers.items() ^ shown.numbers.items():
        changed[canvas.floor_of(cell)] = True
    return changed


def _reach(changed: ArrayLike) -> tuple[int, int]:
    """Return the range of patches that covers every change. It begins at a wall, as a margin can be 0 pixels wide."""
    places = np.flatnonzero(changed)
    return places[0] // 4 * 4, places[-1] + 1


@dataclass
class Gif(Format[Iterator[Step]]):
    """The format of an animation, with the options of `save_animation`."""

    suffix, holds = ".gif", "an animation"

    shape: Shape
    scene: SceneName
    seconds: float
    cell: int | None
    wall: int | None
    progress: Progress | None

    def __post_init__(self) -> None:
        rows, cols = self.shape
        if rows * cols > MAX_CELLS or max(rows, cols) > MAX_SIDE:
            raise ValueError(
                f"rows={rows} and cols={cols} are too many to watch;"
                f" an animation takes at most {MAX_CELLS:,} cells, and {MAX_SIDE} a side"
            )
        if isinstance(self.seconds, bool) or not isinstance(self.seconds, numbers.Real):
            raise TypeError(f"seconds must be a number, not {self.seconds!r}")
        if not FEWEST_SECONDS <= self.seconds <= MOST_SECONDS:
            raise ValueError(f"seconds must be from {FEWEST_SECONDS} to {MOST_SECONDS}, not {self.seconds}")
        self._style: Style = style_for(self.shape, self.cell, self.wall)
        if self._style.pixels(max(rows, cols)) > MAX_PIXELS:
            raise ValueError(f"an animation takes at most {MAX_PIXELS} pixels a side; use a smaller cell or wall")

    def write(self, steps: Iterator[Step], file: BinaryIO) -> None:
        shape, style = self.shape, self._style
        count = round(1000 * float(self.seconds) / FRAME_MILLISECONDS)
        heights, widths = (canvas.pixels_along(cells, style) for cells in shape)
        screen = Image.new("P", (style.pixels(shape[1]), style.pixels(shape[0])))
        screen.putpalette(canvas.palette(style))
        file.writelines(GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})[0])

        frames = _frames(list(_worth_showing(steps, count)), SCENES[self.scene](shape), count)
        shown = Frame(np.full((len(heights), len(widths)), canvas.CLEAR, np.uint8), {})
        numerals = Numerals(style, shape[0] * shape[1] - 1)
        with Meter(count, self.progress) as tick:
            for _, alike in groupby(frames, lambda frame: (frame.patches.tobytes(), frame.numbers)):
                frame, *copies = alike
                repeats = 1 + len(copies)
                changed = _changes(shown, frame)
                (top, bottom), (left, right) = (_reach(changed.any(axis)) for axis in (1, 0))
                patches = np.where(changed, frame.patches, canvas.CLEAR)[top:bottom, left:right]
                pixels = patches.repeat(widths[left:right], 1).repeat(heights[top:bottom], 0)
                offset = int(widths[:left].sum()), int(heights[:top].sum())
                timing = {"duration": repeats * FRAME_MILLISECONDS, "disposal": 1, "transparency": canvas.CLEAR}
                image = numerals.written(pixels, offset, frame.numbers)
                file.writelines(GifImagePlugin.getdata(image, offset, **timing))
                shown = frame
                tick(repeats)
        file.write(b";")
