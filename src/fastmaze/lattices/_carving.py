"""Makes a maze on a lattice."""

from collections.abc import Callable
from typing import Any

import numpy as np

from fastmaze._core.coins import threshold, words
from fastmaze._core.recipes import Recipe
from fastmaze._kernels.common import coins
from fastmaze._kernels.lattice import graph, graph_sets, graph_walks
from fastmaze._util import arguments
from fastmaze._util.progress import Meter, Progress, Tick
from fastmaze.algorithms import CARVERS, TABLE
from fastmaze.algorithms.hunt_and_kill import LONGEST_WALK
from fastmaze.lattices._lattice import Lattice, network_of
from fastmaze.lattices._maze import LatticeMaze
from fastmaze.lattices._mesh import Flags, Indexes
from fastmaze.lattices._network import Network, first_of_each
from fastmaze.lattices._puzzle import LatticePuzzle

SQUARE_OPTIONS = ("scan",)  # A lattice has no columns.


def _is_spanned(network: Network, passages: int) -> bool:
    """Return whether this many passages, with no loop among them, connect each piece."""
    return passages == len(network) - 1 - int(network.pieces.max())


def _nodes(network: Network, opened: Flags, seed: int | None) -> tuple[Indexes, Indexes, Indexes, Indexes]:
    """Return the adjacency lists on which to walk, and a root for each piece. Cells already joined are one node.

    The first root is a random cell. With no seed it is the middle cell of the middle row, which walks find soonest.
    """
    if seed is None:
        row = int(network.row_ends.searchsorted(len(network) // 2, "right"))
        start = ((network.row_ends.item(row - 1) if row else 0) + network.row_ends.item(row)) // 2
    else:
        start = words(seed, coins.Purpose.START, 1).item() % len(network)
    (starts, neighbors, via), pieces = network.links, network.pieces
    roots = np.insert(np.delete(first_of_each(pieces), pieces[start]), 0, start)
    if not opened.any():
        return starts, neighbors, via, roots
    nodes = graph.components(network.pairs[opened], len(network))
    return *graph.adjacency(nodes[network.pairs], int(nodes.max()) + 1), nodes[roots]


def _kruskal(network: Network, opened: Flags, seed: int, tick: Tick) -> None:
    graph_sets.join_lightest(network.pairs, len(network), words(seed, coins.Purpose.WEIGHT, len(opened)), opened)


def _eller(
    network: Network, opened: Flags, seed: int, tick: Tick, join_probability: float, down_probability: float
) -> None:
    graph_sets.eller(
        network.pairs, network.row_ends, seed, threshold(join_probability), threshold(down_probability), opened
    )
    if not _is_spanned(network, int(np.count_nonzero(opened))):
        _kruskal(network, opened, seed, tick)


def _hunt_and_kill(
    network: Network, opened: Flags, seed: int, tick: Tick, hunt_probability: float, max_walk: int | None
) -> None:
    longest = LONGEST_WALK if max_walk is None else max_walk
    graph_walks.hunt_and_kill(*_nodes(network, opened, seed), seed, threshold(hunt_probability), longest, opened)


def _backtracker(network: Network, opened: Flags, seed: int, tick: Tick) -> None:
    graph_walks.backtracker(*_nodes(network, opened, seed), seed, opened)


def _wilson(network: Network, opened: Flags, seed: int, tick: Tick) -> None:
    graph_walks.wilson(*_nodes(network, opened, None), seed, opened, tick)


KERNELS: dict[str, Callable[..., None]] = {
    "eller": _eller,
    "hunt_and_kill": _hunt_and_kill,
    "backtracker": _backtracker,
    "kruskal": _kruskal,
    "wilson": _wilson,
}


def carving_recipe(algorithm: str, seed: int | None, options: dict[str, Any]) -> Recipe:
    """Check the arguments of `carve`, and return them with the defaults of the options that are not given."""
    name = arguments.spelled_choice("algorithm on a lattice", algorithm, CARVERS)
    known = [option for option in TABLE[name].flags if option not in SQUARE_OPTIONS]
    if "mask" in options:
        raise TypeError("carve takes no mask; give it lattice.masked(mask)")
    if unknown := options.keys() - known:
        raise TypeError(f"{name} has no option {min(unknown)!r} on a lattice; it takes {', '.join(known) or 'none'}")
    complete = TABLE[name].complete(options)
    return Recipe(name, {option: complete[option] for option in known}, arguments.seed(seed))


def carve(
    algorithm: str, lattice: Lattice, *, seed: int | None = None, progress: Progress | None = None, **options: Any
) -> LatticeMaze:
    """Make a perfect maze on a lattice from `fastmaze.lattices`, or one on each piece that a mask has left of it.

    Args:
        algorithm: "eller", "hunt_and_kill", "backtracker", "kruskal" or "wilson".
        seed: An integer in [0, 2^64). None draws one from the system, and `maze.seed` reports it.
        progress: Called as progress(done, total), on the calling thread.
        options: Those of that algorithm's own function, except `scan`.
    """
    recipe, network = carving_recipe(algorithm, seed, options), network_of(lattice)
    opened = network.always_open()
    with Meter(len(network), progress) as tick:
        if _is_spanned(network, len(opened)):  # The lattice has no loop, so it has only one maze.
            opened[:] = True
        else:
            KERNELS[recipe.algorithm](network, opened, recipe.seed, tick, **recipe.options)
    return LatticeMaze(LatticePuzzle(lattice, opened, recipe))
