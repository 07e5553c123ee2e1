"""Each algorithm's options, checked and completed with their defaults."""

from collections.abc import Callable
from typing import Any

from fastmaze import _arguments

SCANS = ("rows", "columns")
LONGEST_WALK = 2**63 - 1


def threshold(probability: float) -> int:
    """The probability in units of 2^-16, ties to even, as the kernels take it."""
    return round(probability * 65536)


def eller_options(join_probability: float = 0.5, down_probability: float = 0.5) -> dict[str, Any]:
    return {
        "join_probability": _arguments.probability("join_probability", join_probability),
        "down_probability": _arguments.probability("down_probability", down_probability),
    }


def hunt_and_kill_options(
    scan: str = "rows", hunt_probability: float = 0.0, max_walk: int | None = None
) -> dict[str, Any]:
    return {
        "scan": _arguments.choice("scan", scan, SCANS),
        "hunt_probability": _arguments.probability("hunt_probability", hunt_probability),
        "max_walk": None if max_walk is None else _arguments.integer("max_walk", max_walk, 0, LONGEST_WALK),
    }


OPTIONS: dict[str, Callable[..., dict[str, Any]]] = {"eller": eller_options, "hunt_and_kill": hunt_and_kill_options}


def options_for(algorithm: str, given: dict[str, Any]) -> dict[str, Any]:
    complete = OPTIONS[_arguments.choice("algorithm", algorithm, OPTIONS)]
    known = complete()
    for name in given:
        if name not in known:
            raise TypeError(f"{algorithm} has no option {name!r}; it takes {', '.join(known)}")
    return complete(**given)
