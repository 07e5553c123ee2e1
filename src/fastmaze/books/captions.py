"""The caption under a puzzle: in brief, the command that makes the same maze."""

import shlex
from collections.abc import Callable, Sequence
from typing import Any

from fastmaze._analysis.endpoints import KINDS, corners, ends_of
from fastmaze._core.puzzle import Puzzle
from fastmaze._core.recipes import Recipe
from fastmaze._util.arguments import Cell
from fastmaze._views import holding
from fastmaze.algorithms import TABLE
from fastmaze.maze import Maze


def _recipe_of(puzzle: Puzzle) -> Recipe | None:
    return puzzle.mask_recipe.unmasked if puzzle.mask_recipe else puzzle.recipe


def _shared_kind_of_ends(puzzles: Sequence[Puzzle]) -> str | None:
    """Return the first kind of endpoints that gives the marks of every puzzle with a recipe, or None."""

    def gives_marks(kind: str, puzzle: Puzzle) -> bool:
        recipe, maze = _recipe_of(puzzle), holding(Maze, puzzle)
        return recipe is None or maze.suggest_endpoints(kind, seed=recipe.seed) == (maze.start, maze.goal)

    return next((kind for kind in KINDS if all(gives_marks(kind, puzzle) for puzzle in puzzles)), None)


def _place(cell: Cell | None) -> str:
    return ",".join(map(str, cell or ()))


def _escaped(text: str, can_print: Callable[[str], bool]) -> str:
    """Replace each letter that cannot be printed with the escape that --mask-text reads."""

    def escape(letter: str) -> str:
        code = ord(letter)
        return "\\n" if letter == "\n" else f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"

    return "".join(letter if letter.isprintable() and can_print(letter) else escape(letter) for letter in text)


def _caption(puzzle: Puzzle, kind_of_ends: str | None, can_print: Callable[[str], bool]) -> str:
    size, recipe = "{}x{}".format(*puzzle.grid.shape), _recipe_of(puzzle)
    if recipe is None:
        return size
    defaults = TABLE[recipe.algorithm].complete({}) if recipe.algorithm in TABLE else {}
    facts: dict[str, Any] = {recipe.algorithm: size, "seed": recipe.seed}
    facts |= {name: value for name, value in recipe.options.items() if value != defaults.get(name)}
    if puzzle.mask_recipe:
        for flag, value in (puzzle.mask_recipe.flags or {"mask": "custom"}).items():
            facts[flag] = _escaped(shlex.quote(value), can_print) if isinstance(value, str) else ""
    if ends_of(puzzle) != corners(puzzle.grid):
        own_marks = {"start": _place(puzzle.start), "goal": _place(puzzle.goal)}
        facts |= {"endpoints": kind_of_ends} if kind_of_ends else own_marks
    return ", ".join(f"{name.replace('_', '-')} {value}".rstrip() for name, value in facts.items())


def captions_for(puzzles: Sequence[Puzzle], given: Sequence[str | None], can_print: Callable[[str], bool]) -> list[str]:
    """Return each puzzle's caption: the one given or, for None, its size and its recipe without the defaults.

    It repeats the searches for endpoints, to find which kind the marks are. A letter in a mask's name that `can_print`
    rejects is written as an escape.
    """
    kind = _shared_kind_of_ends(puzzles) if any(caption is None for caption in given) else None
    pairs = zip(puzzles, given, strict=True)
    return [_caption(puzzle, kind, can_print) if caption is None else caption for puzzle, caption in pairs]
