"""The algorithms on a lattice. docs/seeds.md specifies their coins.

A cell is its index in `lattice.cells`, and a pair is its index in `lattice.pairs`. Each algorithm adds pairs to the
passages that are always open.
"""

from collections import defaultdict
from collections.abc import Callable
from itertools import count, groupby
from typing import Any, NamedTuple

import numpy as np

from fastmaze._util.memory import require_memory
from fastmaze.lattices._carving import carving_recipe
from fastmaze.lattices._lattice import Lattice, network_of
from fastmaze.lattices._maze import LatticeMaze
from fastmaze.lattices._puzzle import LatticePuzzle
from fastmaze.reference._coins import (
    ARROW,
    BACKTRACKER_ORDER,
    DOWN,
    EARLY_HUNT,
    JOIN,
    ORDER,
    START,
    WEIGHT,
    random_word,
    scaled,
)
from fastmaze.reference._replay import BYTES_A_CELL


def below(limit: int, seed: int, purpose: int, index: int) -> int:
    """Return a random number in range(limit)."""
    return scaled(random_word(seed, purpose, index), limit)


def is_heads(probability: float, seed: int, purpose: int, index: int) -> bool:
    return random_word(seed, purpose, index) >> 48 < round(probability * 2**16)


class Link(NamedTuple):
    pair: int
    node: int  # Where it leads.


class Carving:
    """A maze in the making. Cells that passages connect are in one set."""

    def __init__(self, lattice: Lattice) -> None:
        self.cells, self.pairs = lattice.cells.tolist(), lattice.pairs.tolist()
        self.passages: list[int] = []
        self.sets = [[cell] for cell in range(len(self.cells))]  # The cells of a set share one list.
        for pair in np.flatnonzero(network_of(lattice).always_open()).tolist():
            self.join(pair)

    def join(self, pair: int) -> None:
        """Open a pair, unless its cells are in one set."""
        smaller, larger = sorted((self.sets[cell] for cell in self.pairs[pair]), key=len)
        if smaller is not larger:
            self.passages.append(pair)
            larger += smaller
            for cell in smaller:
                self.sets[cell] = larger

    def rows(self) -> list[list[int]]:
        """Return the cells of each row: those whose coordinates differ only in the last."""
        return [list(row) for _, row in groupby(range(len(self.cells)), lambda cell: self.cells[cell][:-1])]

    def nodes(self) -> dict[int, list[Link]]:
        """Return the links of each node, in order. A node is a set, known by its first cell.

        Before any carving, each is one cell, except at a weave's crossings.
        """
        links: dict[int, list[Link]] = {min(each): [] for each in self.sets}
        for pair, cells in enumerate(self.pairs):
            one, other = (min(self.sets[cell]) for cell in cells)
            if one != other:
                links[one].append(Link(pair, other))
                links[other].append(Link(pair, one))
        return links

    def roots(self, start: int) -> list[int]:
        """Return a node of each piece of the lattice: that of the cell `start`, and the first of each other piece."""
        nodes, found, reached = self.nodes(), [], set()
        for root in (min(self.sets[start]), *nodes):
            waiting = [root] if root not in reached else []
            found += waiting
            while waiting:
                reached.add(node := waiting.pop())
                waiting += [link.node for link in nodes[node] if link.node not in reached]
        return found

    def random_roots(self, seed: int) -> list[int]:
        return self.roots(random_word(seed, START, 0) % len(self.cells))


def kruskal(maze: Carving, seed: int) -> None:
    for pair in sorted(range(len(maze.pairs)), key=lambda pair: random_word(seed, WEIGHT, pair) >> 32):
        maze.join(pair)


def eller(maze: Carving, seed: int, join_probability: float, down_probability: float) -> None:
    pairs_from = defaultdict(list)
    for pair, (first, _) in enumerate(maze.pairs):
        pairs_from[first].append(pair)
    for number, row in enumerate(maze.rows()):
        sweep = [pair for cell in row for pair in pairs_from[cell]][:: -1 if number % 2 else 1]
        along = [pair for pair in sweep if maze.pairs[pair][1] <= row[-1]]
        exits = [pair for pair in sweep if maze.pairs[pair][1] > row[-1]]

        def has_gone_down(cell: int, row: list[int] = row) -> bool:
            return max(maze.sets[cell]) > row[-1]

        def can_go_down(cell: int, exits: list[int] = exits) -> bool:
            return has_gone_down(cell) or any(maze.sets[maze.pairs[pair][0]] is maze.sets[cell] for pair in exits)

        for pair in along:
            if exits and is_heads(join_probability, seed, JOIN, pair):
                maze.join(pair)
        for pair in exits:
            if is_heads(down_probability, seed, DOWN, pair):
                maze.join(pair)
        for pair in along:
            if not all(map(can_go_down, maze.pairs[pair])):
                maze.join(pair)
        for pair in reversed(exits):
            if not has_gone_down(maze.pairs[pair][0]):
                maze.join(pair)
    kruskal(maze, seed)  # A mask, stairs or a row in several runs can leave pieces.


def hunt_and_kill(maze: Carving, seed: int, hunt_probability: float, max_walk: int | None) -> None:
    nodes = maze.nodes()
    visited: set[int] = set()

    def links_of(node: int, to_visited: bool) -> list[Link]:
        return [link for link in nodes[node] if (link.node in visited) == to_visited]

    def open_one_of(links: list[Link]) -> Link:
        link = links[below(len(links), seed, ORDER, len(visited))]
        maze.join(link.pair)
        return link

    def walk(node: int) -> None:
        visited.add(node)
        for steps in count():
            links = links_of(node, False)
            if not links or steps == max_walk or is_heads(hunt_probability, seed, EARLY_HUNT, len(visited)):
                return
            visited.add(node := open_one_of(links).node)

    def hunt() -> int | None:
        return next((node for node in nodes if node not in visited and links_of(node, True)), None)

    for root in maze.random_roots(seed):
        walk(root)
        while (found := hunt()) is not None:
            open_one_of(links_of(found, True))
            walk(found)


def backtracker(maze: Carving, seed: int) -> None:
    nodes = maze.nodes()
    visited: set[int] = set()

    def visit(node: int) -> list[Link]:
        """Return the links to try from a node, shuffled by Fisher and Yates's method. The last is tried first."""
        visited.add(node)
        links: list[Link] = []
        for link in nodes[node]:
            if link.node not in visited:
                links.append(link)
                place = below(len(links), seed, BACKTRACKER_ORDER, link.pair)
                links[-1], links[place] = links[place], links[-1]
        return links

    for root in maze.random_roots(seed):
        to_try = visit(root)
        while to_try:
            if (link := to_try.pop()).node not in visited:
                maze.join(link.pair)
                to_try += visit(link.node)


def wilson(maze: Carving, seed: int) -> None:
    nodes, steps = maze.nodes(), count()
    middle_row = next(row for row in maze.rows() if len(maze.cells) // 2 in row)
    tree = set(maze.roots(middle_row[len(middle_row) // 2]))  # Any root is unbiased, and walks find this one soon.
    for start in nodes:
        walk = [start]
        pairs: list[int] = []
        while walk[-1] not in tree:
            links, step = nodes[walk[-1]], next(steps)
            number = random_word(seed, ARROW, step // 2) >> step % 2 * 32 & 0xFFFFFFFF
            pair, node = links[number * len(links) >> 32]
            if node in walk:
                del pairs[walk.index(node) :], walk[walk.index(node) + 1 :]
            else:
                pairs.append(pair)
                walk.append(node)
        tree.update(walk)
        for pair in pairs:
            maze.join(pair)


CARVERS: dict[str, Callable[..., None]] = {
    "eller": eller,
    "hunt_and_kill": hunt_and_kill,
    "backtracker": backtracker,
    "kruskal": kruskal,
    "wilson": wilson,
}


def carve(algorithm: str, lattice: Lattice, *, seed: int | None = None, **options: Any) -> LatticeMaze:
    """Return the maze that `fastmaze.carve` must make."""
    recipe = carving_recipe(algorithm, seed, options)
    require_memory(BYTES_A_CELL * len(network_of(lattice)), f"the reference, with {len(lattice.cells):,} cells,")
    CARVERS[recipe.algorithm](maze := Carving(lattice), recipe.seed, **recipe.options)
    return LatticeMaze(LatticePuzzle(lattice, np.isin(np.arange(len(maze.pairs)), maze.passages), recipe))
