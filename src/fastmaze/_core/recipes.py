"""What remakes a maze."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from fastmaze._util import arguments


class Recipe(NamedTuple):
    """With the shape, all that remakes a maze. One from a file may name an algorithm that this version lacks."""

    algorithm: str
    options: dict[str, Any]
    seed: int


def recipe_in(fields: Mapping[str, Any]) -> Recipe | None:
    """The checked inverse of `recipe_fields`."""
    if fields["algorithm"] is None:
        return None
    if not isinstance(fields["algorithm"], str) or not isinstance(fields["options"], dict):
        raise TypeError("algorithm must be a name, and options an object")
    return Recipe(
        fields["algorithm"], fields["options"], arguments.integer("seed", fields["seed"], 0, arguments.MAX_SEED)
    )


def recipe_fields(recipe: Recipe | None) -> dict[str, Any]:
    """The recipe as files and pickles store it."""
    return recipe._asdict() if recipe else dict.fromkeys(Recipe._fields)
