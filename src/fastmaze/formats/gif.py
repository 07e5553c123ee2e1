""".gif: an algorithm at work. Each frame holds only what has changed, and is written as soon as it is drawn."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from fastmaze._core.steps import Step
from fastmaze._util.arguments import Shape
from fastmaze._util.progress import Meter, Progress
from fastmaze.formats import _canvas as canvas
from fastmaze.formats._canvas import Patches
from fastmaze.formats._look import Look
from fastmaze.formats._scenes import scene_for

FRAME_MILLISECONDS = 40
MOST_FRAMES_AT_REST = 50  # On the finished maze.
FIRST_STEPS_A_FRAME = 0.7
# The time that a step takes, where it is not 1. These are many, and show little.
BRIEF = {"scan": 0.5, "back": 0.5, "keep": 0.3}


def _worth_showing(steps: Iterator[Step], frames: int) -> Iterator[Step]:
    """Where steps must share frames, a hunt that goes over old lines again would only flicker."""
    first, scanned = list(islice(steps, frames + 1)), set()
    for step in chain(first, steps):
        if step not in scanned:
            yield step
        if step.kind == "scan" and len(first) > frames:
            scanned.add(step)


def _steps_by_frame(steps: Sequence[Step], frames: int) -> list[int]:
    """How many steps are done in each frame. It begins slowly enough to follow, and gathers speed."""
    ends = np.cumsum([BRIEF.get(step.kind, 1.0) for step in steps] or [0])
    steady, time = min(ends[-1], FIRST_STEPS_A_FRAME * frames), np.linspace(0, 1, frames)
    done = np.searchsorted(ends, steady * time + (ends[-1] - steady) * time**2.2, "right")
    return [*np.maximum(done[:-1], 1).tolist(), len(steps)]


def _frames(steps: Sequence[Step], shape: Shape, count: int) -> Iterator[Patches]:
    at_rest = min(MOST_FRAMES_AT_REST, count // 6)
    scene, done = scene_for(steps, shape), 0
    for stop in _steps_by_frame(steps, count - at_rest - canvas.AGES):
        for step in steps[done:stop]:
            scene.take(step)
        done = stop
        yield scene.frame()
    for _ in range(canvas.AGES):
        yield scene.frame(marks=False)
    yield from [scene.bare_maze()] * at_rest


def write(
    steps: Iterator[Step], shape: Shape, seconds: float, look: Look, file: BinaryIO, progress: Progress | None
) -> None:
    count = round(1000 * seconds / FRAME_MILLISECONDS)
    heights, widths = (canvas.pixels_along(cells, look) for cells in shape)
    screen = Image.new("P", (look.pixels(shape[1]), look.pixels(shape[0])))
    screen.putpalette(canvas.palette(look))
    file.writelines(GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})[0])

    frames = _frames(list(_worth_showing(steps, count)), shape, count)
    shown = np.full((len(heights), len(widths)), canvas.CLEAR, np.uint8)
    with Meter(count, progress) as tick:
        for data, alike in groupby(frames, np.ndarray.tobytes):
            frame, repeats = np.frombuffer(data, np.uint8).reshape(shown.shape), sum(1 for _ in alike)
            changed = frame != shown
            (top, bottom), (left, right) = (_reach(changed.any(axis)) for axis in (1, 0))
            patches = np.where(changed, frame, canvas.CLEAR)[top:bottom, left:right]
            pixels = patches.repeat(widths[left:right], 1).repeat(heights[top:bottom], 0)
            offset = int(widths[:left].sum()), int(heights[:top].sum())
            timing = {"duration": repeats * FRAME_MILLISECONDS, "disposal": 1, "transparency": canvas.CLEAR}
            file.writelines(GifImagePlugin.getdata(Image.fromarray(pixels), offset, **timing))
            shown = frame
            tick(repeats)
    file.write(b";")


def _reach(changed: NDArray[np.bool_]) -> tuple[int, int]:
    """The patches that cover every change. They begin at a wall, which unlike a margin is never 0 pixels wide."""
    places = np.flatnonzero(changed)
    return places[0] // 4 * 4, places[-1] + 1
