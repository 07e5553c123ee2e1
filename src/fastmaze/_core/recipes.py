"""The record of how a maze was generated, from which it can be made again."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from fastmaze._util import arguments


class Recipe(NamedTuple):
    """The arguments that remake a maze of a known shape. One from a file may name an algorithm that we lack."""

    algorithm: str
    options: dict[str, Any]
    seed: int


class MaskRecipe(NamedTuple):
    """The record of how a masked maze was made."""

    unmasked: Recipe
    flags: dict[str, str | bool]  # The options of the command that give the same mask. Empty if there are none.


def recipe_in(fields: Mapping[str, Any]) -> Recipe | None:
    """Check and return the recipe in the fields of a file or a pickle. It is None if the maze has none."""
    if fields["algorithm"] is None:
        return None
    if not isinstance(fields["algorithm"], str) or not isinstance(fields["options"], dict):
        raise TypeError("algorithm must be a name, and options an object")
    return Recipe(
        fields["algorithm"], fields["options"], arguments.integer("seed", fields["seed"], 0, arguments.MAX_SEED)
    )


def recipe_fields(recipe: Recipe | None) -> dict[str, Any]:
    """Return the fields in which files and pickles store a recipe."""
    return recipe._asdict() if recipe else dict.fromkeys(Recipe._fields)
