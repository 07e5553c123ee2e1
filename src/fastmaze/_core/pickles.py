"""The pickle format: a public class, and a dict of plain data with a version. Older forms are migrated here."""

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
    """A class decorator that makes pickles name `fastmaze.<Class>`, so that the class can move to another module."""
    cls.__module__ = "fastmaze"
    return cls


def versioned(**fields: Any) -> dict[str, Any]:
    """Return these fields as the state of a pickle of today's version."""
    return {"version": VERSION, **fields}


def current(kind: str, state: Any) -> dict[str, Any]:
    """Return the fields of a pickle's state, migrated to today's version. `kind` is the name of its class."""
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
    """Rebuild a batch from an unversioned pickle, which calls this as `Batch._adopt`."""
    mazes = cls.__new__(cls)
    mazes.__setstate__(state)
    return mazes


def _brackets_from_mates(left: NDArray[np.int32], right: NDArray[np.int32]) -> bytes:
    """Convert the state of an unversioned stream to brackets.

    That stream stored, for the left and the right end of each cell, the cell at the other end of the same curve.
    """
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
