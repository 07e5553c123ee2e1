"""Compares the kernels with the reference over generated sizes, options, threads and bands.
Then it compares check, solve, distances and endpoints with SciPy, on all kinds of walls.

Usage: python tests/stress/soak.py [COUNT] [SEED]
"""

import random
import sys
from pathlib import Path

import fastmaze
from fastmaze import reference
from fastmaze.algorithms import TABLE

sys.path.insert(0, str(Path(__file__).parents[1]))
from helpers import (
    assert_bands_agree_with_scipy,
    assert_large_searches_agree_with_scipy,
    eller_in_bands,
    hunt_in_bands,
    in_bands,
    random_walls,
    rings,
    scrambled,
    thinned,
)


def analysis_agrees(rng):
    shape, seed = (
        [rng.randint(1, most) for most in rng.choice([(9, 9), (30, 30), (12, 200), (90, 90)])],
        rng.getrandbits(32),
    )
    makers = (
        lambda: random_walls(*shape, rng.random(), seed),
        lambda: rings(*shape, rng.choice(["closed", "cut", "spiral"])),
        lambda: fastmaze.eller(*shape, seed=seed, join_probability=rng.random(), down_probability=rng.random()),
        lambda: fastmaze.hunt_and_kill(*shape, seed=seed),
    )
    maze = rng.choice([thinned, scrambled])(rng.choice(makers)(), rng.choice([0, 0, 0.01, 0.1]), seed)
    ends = [tuple(map(rng.randrange, shape)) for _ in range(2)]
    try:
        assert_bands_agree_with_scipy(maze, *ends, rng.randint(1, rng.choice([2, 30])), rng.choice([1, 1, 2]))
        assert_large_searches_agree_with_scipy(maze.braid(rng.choice([0, rng.random()])), *ends)
    except AssertionError:
        return False
    return True


def agrees(rng):
    rows, cols = (rng.randint(1, most) for most in rng.choice([(9, 9), (20, 20), (4, 140), (90, 6)]))
    seed, threads, band_rows = rng.getrandbits(64), rng.randint(1, 3), rng.randint(1, rows)

    def probability():
        return rng.choice([0, 1, 0.5, 0.5, rng.random(), rng.random(), rng.random() ** 8])

    algorithm = rng.choice(fastmaze.ALGORITHMS)
    if algorithm not in ("eller", "hunt_and_kill"):
        if rng.random() < 0.01 and algorithm != "aldous_broder":  # Several of Kruskal's tiles, and long walks.
            rows, cols = rng.randint(100, 270), rng.randint(100, 270)
        options = {name: probability() for name in TABLE[algorithm].flags}
        member = fastmaze.batch(algorithm, 2, rows, cols, seed=seed, **options)[1]
        made = [getattr(fastmaze, algorithm)(rows, cols, seed=member.seed, threads=threads, **options), member]
        if TABLE[algorithm].banded:
            made.append(in_bands(TABLE[algorithm].plan((rows, cols), member.seed, options), threads, band_rows))
        return set(made) == {getattr(reference, algorithm)(rows, cols, seed=member.seed, **options)}

    if algorithm == "eller":
        options = {"join_probability": probability(), "down_probability": probability()}
        expected = reference.eller(rows, cols, seed=seed, **options)
        banded = eller_in_bands(rows, cols, seed, threads, band_rows, **options)
        return fastmaze.eller(rows, cols, seed=seed, **options) == expected == banded

    options = {"hunt_probability": rng.choice([0, probability()]), "max_walk": rng.choice([None, rng.randint(0, 20)])}
    scan = rng.choice(["rows", "rows", "columns"])
    banded = expected = reference.hunt_and_kill(rows, cols, seed=seed, scan=scan, **options)
    if scan == "rows" and min(rows, cols) > 1:
        banded = hunt_in_bands(
            rows, cols, seed, threads, band_rows, rng.randint(1, 12), rng.choice([1, 2, 64]), **options
        )
    return fastmaze.hunt_and_kill(rows, cols, seed=seed, scan=scan, **options) == expected == banded


def main(count=100_000, seed=0):
    rngs = (random.Random(f"{seed}/{case}") for case in range(int(count)))
    failed = [case for case, rng in enumerate(rngs) if not (agrees(rng) and analysis_agrees(rng))]
    print(f"{int(count) - len(failed)} of {count} cases agree", *failed[:20])
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
