"""The record of how a maze was generated, from which it can be made again."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from fastmaze._util import arguments


class Recipe(NamedTuple):
    """The arguments that remake a maze of a known shape. One from a file may name an algorithm that we lack."""

    algorithm: str
    options: dict[str, Any]
    seed: int


class BatchRecipe(NamedTuple):
    """What the mazes of a batch share. Each has its own seed too, which comes from this one unless that is None."""

    algorithm: str
    options: dict[str, Any]
    seed: int | None


class HasRecipe:
    """The base of what users hold that can tell how it was made: a maze, a maze on a lattice, or a batch."""

    __slots__ = ()

    @property
    def _recipe(self) -> Recipe | BatchRecipe | None:
        raise NotImplementedError

    @property
    def algorithm(self) -> str | None:
        """The name of the algorithm that made it, or None if it was imported or has been altered."""
        return recipe.algorithm if (recipe := self._recipe) else None

    @property
    def options(self) -> dict[str, Any] | None:
        """That algorithm's options, as keyword arguments, or None."""
        return dict(recipe.options) if (recipe := self._recipe) else None

    @property
    def seed(self) -> int | None:
        """The seed that it was made from, or None. A batch that was joined from mazes of several has none."""
        return recipe.seed if (recipe := self._recipe) else None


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


def batch_recipe_in(fields: Mapping[str, Any]) -> BatchRecipe | None:
    """Return `recipe_in` for a batch, whose seed may be None."""
    recipe = recipe_in({**fields, "seed": 0} if fields["seed"] is None else fields)
    return recipe and BatchRecipe(recipe.algorithm, recipe.options, fields["seed"])


def recipe_fields(recipe: Recipe | BatchRecipe | None) -> dict[str, Any]:
    """Return the fields in which files and pickles store a recipe."""
    return recipe._asdict() if recipe else dict.fromkeys(Recipe._fields)
