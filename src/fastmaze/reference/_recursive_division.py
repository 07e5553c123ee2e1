"""Recursive division."""

from collections.abc import Iterator

from fastmaze._core.steps import Step
from fastmaze.maze import Maze
from fastmaze.reference._coins import DIVIDE, Dice, random_word
from fastmaze.reference._replay import replay

TINY = 7  # If a room's height and width add up to no more, its parts share its dice. The kernel tabulates such rooms.


def _divide(rows: range, cols: range, dice: Dice) -> Iterator[Step]:
    if len(rows) == 1 or len(cols) == 1:
        return
    yield Step("room", (rows[0], cols[0]), (rows[-1], cols[-1]))
    first_dice, second_dice = (dice, dice) if len(rows) + len(cols) <= TINY else dice.split()
    upright = dice.roll(2) == 1 if len(cols) == len(rows) else len(cols) > len(rows)
    if upright:
        cut, door = 1 + dice.roll(len(cols) - 1), rows[dice.roll(len(rows))]
        yield from (Step("close", (row, cols[cut - 1]), (row, cols[cut])) for row in rows if row != door)
        yield from _divide(rows, cols[:cut], first_dice)
        yield from _divide(rows, cols[cut:], second_dice)
    else:
        cut, door = 1 + dice.roll(len(rows) - 1), cols[dice.roll(len(cols))]
        yield from (Step("close", (rows[cut - 1], col), (rows[cut], col)) for col in cols if col != door)
        yield from _divide(rows[:cut], cols, first_dice)
        yield from _divide(rows[cut:], cols, second_dice)


def recursive_division_steps(rows: int, cols: int, seed: int) -> Iterator[Step]:
    yield Step("clear", (0, 0), (rows - 1, cols - 1))
    yield from _divide(range(rows), range(cols), Dice(random_word(seed, DIVIDE)))


def recursive_division(rows: int, cols: int, *, seed: int | None = None) -> Maze:
    """Return the maze that `fastmaze.recursive_division` must make."""
    return replay("recursive_division", recursive_division_steps, rows, cols, seed)
