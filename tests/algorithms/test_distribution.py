"""The coins are fair: 3x3 mazes come as often as the textbook algorithms, with true dice, would make them."""

from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy import stats

import fastmaze

CELLS = list(product(range(3), repeat=2))
SAMPLES = 30_000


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


def passage_set(maze):
    return frozenset((cell, other) for cell in CELLS for other in maze.neighbors(cell) if other > cell)


@pytest.mark.parametrize(("algorithm", "textbook"), [("eller", textbook_eller), ("hunt_and_kill", textbook_hunt)])
def test_frequencies_match_the_enumeration(algorithm, textbook):
    expected = exact_distribution(textbook)
    assert sum(expected.values()) == 1
    counts = Counter(getattr(fastmaze, algorithm)(3, 3, seed=seed) for seed in range(SAMPLES))
    seen = {passage_set(maze): count for maze, count in counts.items()}
    assert seen.keys() == expected.keys()
    assert stats.chisquare(list(seen.values()), [float(expected[maze] * SAMPLES) for maze in seen]).pvalue > 0.001


@pytest.mark.parametrize("other_seed", [1001, 1002, 1000 + 2**32, 1000 + 2**63, 1000 + 0x9E3779B97F4A7C15])
def test_neighbouring_seeds_are_unrelated_even_when_shifted(generate, other_seed):
    a, b = (generate(140, 330, seed=seed).to_connections()[1] for seed in (1000, other_seed))
    for down, right in product(range(-2, 3), (-64, -4, -1, 0, 1, 4, 64)):
        shifted = np.roll(b, (down, right), (0, 1))
        assert abs(np.corrcoef(a[3:-3, 66:-66].ravel(), shifted[3:-3, 66:-66].ravel())[0, 1]) < 0.035
