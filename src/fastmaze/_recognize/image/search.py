"""Reads a maze from a picture by one rule: every pixel must be accounted for.

Outside a narrow rim, every pixel is wall, floor or paint, and the paint is up to two marks or one solution. Each crop
from `margins.py` is tried with dark walls, with light walls and as equal tiles. An attempt fits a grid
(`grid_lines.py`), checks its walls (`walls.py`) and then its paint (`paint.py`). If none passes, it is refused.
"""

from collections.abc import Callable, Iterator
from functools import partial
from operator import itemgetter

from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.image.cells_and_walls import read_cells_and_walls
from fastmaze._recognize.image.equal_tiles import read_equal_tiles
from fastmaze._recognize.image.labels import without_labels
from fastmaze._recognize.image.margins import Crop, crops
from fastmaze._recognize.image.pixels import Pixels
from fastmaze._recognize.image.readings import Reading
from fastmaze._recognize.image.refusal import UnexplainedError
from fastmaze._recognize.image.shades import Shades, main_colors, measured
from fastmaze._recognize.image.skew import straightened
from fastmaze._recognize.tile_map import ReadContext
from fastmaze._util.memory import require_memory

WORK_BYTES_A_PIXEL = 4  # Besides the codes, and what the tiles take.
ADVICE = (
    "A picture must show one whole maze on an even square grid, in one colour of wall and one of floor, with at most"
    " two coloured marks or one solution. Erase anything else, or use a sharper copy"
)


def _readings(crop: Crop, context: ReadContext, faults: list[tuple[float, str]]) -> Iterator[Reading]:
    """Yield each reading of a crop that obeys the rule. `faults` takes the misfit and the message of each other."""
    if not (colors := main_colors(crop.pixels)):
        faults.append((1, "it has no clear walls"))
        return
    attempts: list[tuple[str, Callable[[Shades, ReadContext], Reading]]]
    attempts = [(wall, read_cells_and_walls) for wall in ([context.wall] if context.wall else ["dark", "light"])]
    attempts.append((context.wall or "dark", partial(read_equal_tiles, crop.margin)))
    done = set()
    for wall, read in attempts:
        context.tick(0)
        try:
            if wall not in done:  # Equal tiles would only find the same maze again.
                yield read(measured(crop.pixels, crop.corner, *(colors if wall == "dark" else colors[::-1])), context)
                done.add(wall)
        except UnexplainedError as fault:
            faults.append((fault.misfit, str(fault)))


def _oddity(reading: Reading) -> tuple[int, bool]:
    """Return a sort key. A reading in the wrong colour or on too fine a grid has more pieces, or absent cells."""
    return reading.report.components, reading.puzzle.grid.has_mask


def _best_reading(pixels: Pixels, context: ReadContext, faults: list[tuple[float, str]]) -> Reading | None:
    """Return the first perfect reading from the outermost crop inwards, or else the least odd, unless two tie."""
    require_memory(WORK_BYTES_A_PIXEL * pixels.codes.size, "reading the picture")
    found: list[Reading] = []
    for crop in crops(pixels):
        for reading in _readings(crop, context, faults):
            if reading.report.perfect:  # A margin can pass for a border and walls for corridors, but with a loop.
                return reading
            found.append(reading)
    found = [reading for reading in found if _oddity(reading) == min(map(_oddity, found))]
    if any(reading.report != found[0].report for reading in found):
        faults.insert(0, (0, "it reads in two ways; crop it to the maze, or give wall='dark' or 'light' (--wall-is)"))
        return None
    return found[0] if found else None


def find_maze(pixels: Pixels, context: ReadContext) -> Puzzle:
    """Return the maze that a picture shows, or raise ValueError with the first pixel that is not explained."""
    faults: list[tuple[float, str]] = []
    best = _best_reading(pixels, context, faults)
    if not best and (unlabelled := without_labels(pixels, context.tick)):
        reading = _best_reading(unlabelled, context, [])  # A fault is named only in the user's own picture.
        best = reading if reading and reading.report.perfect else None  # Or else a loose wall may have been erased.
    if not best and (level := straightened(pixels, context.tick)):
        best = _best_reading(level, context, [])
    if not best:
        raise ValueError(f"no maze was found in it: {min(faults, key=itemgetter(0))[1]}. {ADVICE}")
    for remark in best.remarks:
        context.remark(remark)
    return best.puzzle
