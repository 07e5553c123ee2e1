"""What remakes a maze."""

from typing import Any, NamedTuple


class Recipe(NamedTuple):
    """With the shape, all that remakes a maze. One from a file may name an algorithm that this version lacks."""

    algorithm: str
    options: dict[str, Any]
    seed: int


def recipe_fields(recipe: Recipe | None) -> dict[str, Any]:
    """The recipe as files and pickles store it."""
    return recipe._asdict() if recipe else dict.fromkeys(Recipe._fields)
