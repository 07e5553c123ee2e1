"""A pickle holds a public class and a versioned dict of plain data. This file alone knows the older forms."""

import sys
from collections import namedtuple
from types import ModuleType
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.recipes import recipe_fields
from fastmaze._core.walls import words_for

VERSION = 1

Class = TypeVar("Class", bound=type)


def public(cls: Class) -> Class:
    """Have pickles name the class as users do, so that its file is free to move."""
    cls.__module__ = "fastmaze"
    return cls


def versioned(**fields: Any) -> dict[str, Any]:
    return {"version": VERSION, **fields}


def current(kind: str, state: Any) -> dict[str, Any]:
    """The fields of a pickled `kind` of object, as this version writes them."""
    if not isinstance(state, dict) or "version" not in state:
        return _from_unversioned(kind, state)
    if state["version"] > VERSION:
        raise ValueError(f"this {kind} was pickled in version {state['version']}; upgrade fastmaze to read it")
    return {name: value for name, value in state.items() if name != "version"}


# Unversioned pickles also name `fastmaze.maze.Recipe` and `fastmaze.maze.Report`, which that module imports,
# `Batch._adopt`, which is `unversioned_batch`, and the class below.
_schedule = sys.modules["fastmaze._schedule"] = sys.modules["fastmaze._schedule.eller"] = ModuleType("_schedule")
vars(_schedule)["Rules"] = namedtuple("Rules", "cols seed join down")


def unversioned_batch(cls: Any, *state: Any) -> Any:
    mazes = cls.__new__(cls)
    mazes.__setstate__(state)
    return mazes


def _brackets_from_mates(left: NDArray[np.int32], right: NDArray[np.int32]) -> bytes:
    """For each cell's left end, and its right, a stream held the cell that has the other end of that curve."""
    cells, opens = np.arange(len(left)), np.zeros((2, 64 * words_for(len(left))), bool)
    opens[0] = True
    opens[:, : len(left)] = left >= cells, right > cells
    return np.packbits(opens, bitorder="little").tobytes()


def _from_unversioned(kind: str, state: Any) -> dict[str, Any]:
    match kind:
        case "Maze":
            walls, cols, recipe, start, goal, checksum, _ = state
            return dict(
                walls=walls, cols=cols, start=start, goal=goal, checksum=checksum, mask=None, **recipe_fields(recipe)
            )
        case "Batch":
            walls, cols, recipe, seeds = state
            return dict(walls=walls, cols=cols, seeds=seeds, starts=None, goals=None, **recipe_fields(recipe))
        case "Strip":
            return {"walls": state["_rows"][1:], "cols": state["_cols"], "above": state["_rows"][0]}
        case "EllerStream":
            fields = {name: state[f"_{name}"] for name in ("options", "row", "above")}
            brackets = None if state["_state"] is None else _brackets_from_mates(*state["_state"])
            return {"cols": state["_rules"].cols, "seed": state["_rules"].seed, "brackets": brackets, **fields}
    return dict(state)
