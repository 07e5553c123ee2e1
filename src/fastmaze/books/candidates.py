"""Makes the different mazes of one size from which a book chooses."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from fastmaze._core.coins import words
from fastmaze._kernels.common.coins import Purpose
from fastmaze._order import Order
from fastmaze.books.puzzles import BookMaze

# The search for different mazes gives up after this many mazes, or after this many cells.
MOST_TRIES, MOST_SLOW_TRIES, MOST_TRIED_CELLS = 1 << 20, 1 << 13, 1 << 23


def _candidates(order: Order, seed: int, first: int, count: int, threads: int | None) -> Iterator[BookMaze]:
    """Return the mazes of these numbers, as a batch of this seed numbers them. It may leave out repeats."""
    if order.lattice:
        return map(order.make, words(seed, Purpose.MEMBER, count, first).tolist())
    return map(order.masked, replace(order, mask=None, count=count, first=first, unique=True).make(seed, threads))


def different(
    order: Order, seed: int, first: int, wanted: int, unlike: Collection[BookMaze], threads: int | None
) -> list[BookMaze]:
    """Return the first `wanted` mazes from number `first` on that differ from each other and from `unlike`.

    There are fewer if a long search finds no more.
    """
    most_tries = MOST_SLOW_TRIES if order.lattice or order.mask else MOST_TRIES
    tries, most = wanted, max(2 * wanted, min(most_tries, MOST_TRIED_CELLS // order.cells))
    while True:
        found: dict[BookMaze, None] = {}
        for maze in _candidates(order, seed, first, tries, threads):
            if maze not in unlike:
                found[maze] = None
            if len(found) == wanted:
                break
        if len(found) == wanted or tries == most:
            return list(found)
        tries = min(8 * tries, most)
