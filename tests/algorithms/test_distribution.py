"""The coins are fair: small mazes come as often as the textbook algorithms, with true dice, would make them."""

import random
from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import combinations, pairwise, product

import numpy as np
import pytest
from scipy import stats

import fastmaze

CELLS = list(product(range(3), repeat=2))
WALLS = [(a, b) for a, b in combinations(CELLS, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
SAMPLES = 100_000


def exact_distribution(make):
    """Run `make(choose)` down every branch of its choices, and add up the chance of each result."""
    chances, pending = Counter(), [[]]
    while pending:
        script, made, chance = pending.pop(), [], Fraction(1)

        def choose(options, script=script, made=made):
            nonlocal chance
            if len(made) >= len(script):
                pending.extend([*made, index] for index in range(1, len(options)))
            made.append(script[len(made)] if len(made) < len(script) else 0)
            chance /= len(options)
            return options[made[-1]]

        result = frozenset(tuple(sorted(passage)) for passage in make(choose))
        chances[result] += chance
    return chances


def textbook_eller(choose):
    sets = [{col} for col in range(3)]
    for row in range(3):
        order = [0, 1, 2] if row % 2 == 0 else [2, 1, 0]
        for col in order:
            if col < 2 and sets[col] is not sets[col + 1] and (row == 2 or choose([True, False])):
                yield (row, col), (row, col + 1)
                union = sets[col] | sets[col + 1]
                for member in union:
                    sets[member] = union
        for col in order if row < 2 else []:
            if len(sets[col]) == 1 or choose([True, False]):
                yield (row, col), (row + 1, col)
            else:
                sets[col].remove(col)
                sets[col] = {col}


def textbook_hunt(choose):
    def around(cell, seen):
        return [c for c in CELLS if abs(c[0] - cell[0]) + abs(c[1] - cell[1]) == 1 and (c in visited) == seen]

    cell = choose(CELLS)
    visited = {cell}
    while len(visited) < 9:
        if around(cell, False):
            previous, cell = cell, choose(around(cell, False))
        else:
            cell = next(c for c in CELLS if c not in visited and around(c, True))
            previous = choose(around(cell, True))
        visited.add(cell)
        yield previous, cell


def textbook_backtracker(choose):
    def visit(cell):
        visited.add(cell)
        while unvisited := [c for c in CELLS if c not in visited and tuple(sorted((c, cell))) in WALLS]:
            yield cell, (other := choose(unvisited))
            yield from visit(other)

    visited = set()
    return visit(choose(CELLS))


def textbook_sidewinder(choose, rows=3, cols=3):
    yield from (((0, col), (0, col + 1)) for col in range(cols - 1))
    for row in range(1, rows):
        run = []
        for col in range(cols):
            run.append(col)
            if col < cols - 1 and choose([True, False]):
                yield (row, col), (row, col + 1)
            else:
                yield (row, north := choose(run)), (row - 1, north)
                run = []


def textbook_binary_tree(choose):
    for row, col in CELLS[1:]:
        yield (row, col), choose([cell for cell in [(row - 1, col), (row, col - 1)] if cell in CELLS])


def textbook_division(choose, rows=3, cols=3):
    def divide(cells):
        lines = [sorted({cell[axis] for cell in cells}) for axis in (0, 1)]
        if min(map(len, lines)) == 1:
            yield from pairwise(cells)
            return
        axis = choose([axis for axis in (0, 1) if len(lines[axis]) == max(map(len, lines))])
        line = choose(lines[axis][1:])
        row, col = choose([cell for cell in cells if cell[axis] == line])
        yield (row, col), (row, col - 1) if axis else (row - 1, col)
        yield from divide([cell for cell in cells if cell[axis] < line])
        yield from divide([cell for cell in cells if cell[axis] >= line])

    return divide(list(product(range(rows), range(cols))))


def growth_distribution(successors, rows=3, cols=3):
    """Follow the chance of each state of a growing maze: its passages, its visited cells, and a list of cells.

    `successors(around, visited, listed)` yields each next step's chance, its passage or None, and the list after it.
    """
    cells = list(product(range(rows), range(cols)))
    around = {a: {b for b in cells if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1} for a in cells}
    states, chances = {(frozenset(), frozenset([cell]), (cell,)): 1 / len(cells) for cell in cells}, Counter()
    while states:
        before, states = states, Counter()
        for (passages, visited, listed), chance in before.items():
            if len(visited) == len(cells):
                chances[passages] += chance
                continue
            for share, passage, after in successors(around, visited, listed):
                if passage:
                    states[passages | {tuple(sorted(passage))}, visited.union(passage), after] += chance * share
                else:
                    states[passages, visited, after] += chance * share
    return chances


def textbook_prim(around, visited, listed):
    frontier = {other for cell in visited for other in around[cell]} - visited
    for cell in frontier:
        inside = around[cell] & visited
        yield from ((1 / len(frontier) / len(inside), (cell, other), ()) for other in inside)


def textbook_growing_tree(around, visited, listed):
    for index, cell in enumerate(listed):
        share = 0.5 / len(listed) + 0.5 * (cell == listed[-1])
        unvisited = around[cell] - visited
        yield from ((share / len(unvisited), (cell, other), (*listed, other)) for other in unvisited)
        if not unvisited:
            yield share, None, listed[:index] + listed[index + 1 :]


def pieces_of(passages):
    pieces = {cell: {cell} for cell in CELLS}
    for a, b in passages:
        union = pieces[a] | pieces[b]
        pieces |= dict.fromkeys(union, union)
    return pieces


def kruskal_distribution():
    """In a shuffle of the walls, the next to open is any that would join two pieces. Orders are too many to list."""
    chances = Counter({frozenset(): Fraction(1)})
    for _ in range(8):
        before, chances = chances, Counter()
        for passages, chance in before.items():
            pieces = pieces_of(passages)
            joining = [(a, b) for a, b in WALLS if b not in pieces[a]]
            for wall in joining:
                chances[passages | {wall}] += chance / len(joining)
    return chances


def uniform_distribution():
    trees = [frozenset(passages) for passages in combinations(WALLS, 8) if len(pieces_of(passages)[0, 0]) == 9]
    assert len(trees) == 192
    return dict.fromkeys(trees, Fraction(1, 192))


DISTRIBUTIONS = {
    "eller": lambda: exact_distribution(textbook_eller),
    "hunt_and_kill": lambda: exact_distribution(textbook_hunt),
    "backtracker": lambda: exact_distribution(textbook_backtracker),
    "kruskal": kruskal_distribution,
    "wilson": uniform_distribution,
    "prim": lambda: growth_distribution(textbook_prim),
    "growing_tree": lambda: growth_distribution(textbook_growing_tree, 2, 4),  # 3x3 has too many states.
    "recursive_division": lambda: exact_distribution(textbook_division),
    "sidewinder": lambda: exact_distribution(textbook_sidewinder),
    "binary_tree": lambda: exact_distribution(textbook_binary_tree),
    "aldous_broder": uniform_distribution,
}


def passage_set(maze):
    return frozenset((cell, other) for cell in np.ndindex(maze.shape) for other in maze.neighbors(cell) if other > cell)


def assert_frequencies(algorithm, expected):
    shape = (np.max([*next(iter(expected))], axis=(0, 1)) + 1).tolist()
    assert sum(expected.values()) == pytest.approx(1)
    walls = fastmaze.batch(algorithm, SAMPLES, *shape, seed=1).walls
    counts = Counter(map(np.ndarray.tobytes, walls))
    mazes = (fastmaze.Maze(np.frombuffer(data, np.uint64).reshape(walls.shape[1:]), shape[1]) for data in counts)
    seen = dict(zip(map(passage_set, mazes), counts.values(), strict=True))
    assert seen.keys() == expected.keys()
    assert stats.chisquare(list(seen.values()), [float(expected[maze] * SAMPLES) for maze in seen]).pvalue > 0.001


def test_frequencies_match_the_enumeration(algorithm):
    assert_frequencies(algorithm, DISTRIBUTIONS[algorithm]())


@pytest.mark.parametrize(
    ("algorithm", "textbook"),
    [("recursive_division", textbook_division), ("sidewinder", textbook_sidewinder)],
)
def test_frequencies_of_longer_rooms_and_runs(algorithm, textbook):
    assert_frequencies(algorithm, exact_distribution(partial(textbook, rows=2, cols=6)))


def test_the_holes_in_the_growing_trees_list_leave_its_dead_ends_as_they_were():
    """A small maze's list is too short to keep holes. Swapping in the last cell would double the share of dead ends."""
    rng, side = random.Random(1), 200
    unvisited, listed, exits = set(product(range(side), repeat=2)) - {(70, 70)}, [(70, 70)], Counter()
    while listed:
        index = -1 if rng.random() < 0.5 else rng.randrange(len(listed))
        row, col = cell = listed[index]
        if ways := [c for c in [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)] if c in unvisited]:
            listed.append(rng.choice(ways))
            unvisited.remove(listed[-1])
            exits.update([cell, listed[-1]])
        else:
            del listed[index]
    dead_ends = fastmaze.growing_tree(side, side, seed=1).check().dead_ends
    assert dead_ends == pytest.approx(list(exits.values()).count(1), rel=0.03)


def test_wilson_is_uniform_and_kruskal_is_not():
    def evenness(algorithm):
        walls = fastmaze.batch(algorithm, 2_000_000, 3, 3, seed=1).walls.reshape(-1, 6) & np.uint64(7)
        counts = np.unique(walls @ 8 ** np.arange(6, dtype=np.uint64), return_counts=True)[1]
        assert len(counts) == 192
        return stats.chisquare(counts).pvalue

    assert evenness("wilson") > 0.001 > evenness("kruskal")


def test_wilson_has_the_dead_ends_of_a_uniform_tree():
    share = fastmaze.wilson(2000, 2000, seed=1).check().dead_ends / 2000**2
    assert share == pytest.approx(8 / np.pi**2 * (1 - 2 / np.pi), abs=0.0005)  # Exact, on the endless grid.


@pytest.mark.parametrize("other_seed", [1001, 1002, 1000 + 2**32, 1000 + 2**63, 1000 + 0x9E3779B97F4A7C15])
def test_neighbouring_seeds_are_unrelated_even_when_shifted(generate, other_seed):
    a, b = (generate(140, 330, seed=seed).to_connections()[1] for seed in (1000, other_seed))
    for down, right in product(range(-2, 3), (-64, -4, -1, 0, 1, 4, 64)):
        shifted = np.roll(b, (down, right), (0, 1))
        assert abs(np.corrcoef(a[3:-3, 66:-66].ravel(), shifted[3:-3, 66:-66].ravel())[0, 1]) < 0.035
