"""Compares the kernels with the reference over generated sizes, options, threads and bands.

Usage: python tests/stress/soak.py [COUNT] [SEED]
"""

import random
import sys
from pathlib import Path

import fastmaze
from fastmaze import reference

sys.path.insert(0, str(Path(__file__).parents[1]))
from helpers import eller_in_bands, hunt_in_bands


def agrees(rng):
    rows, cols = (rng.randint(1, most) for most in rng.choice([(9, 9), (20, 20), (4, 140), (90, 6)]))
    seed, threads, band_rows = rng.getrandbits(64), rng.randint(1, 3), rng.randint(1, rows)

    def probability():
        return rng.choice([0, 1, 0.5, 0.5, rng.random(), rng.random(), rng.random() ** 8])

    if rng.random() < 0.5:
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
    failed = [case for case in range(int(count)) if not agrees(random.Random(f"{seed}/{case}"))]
    print(f"{int(count) - len(failed)} of {count} cases agree", *failed[:20])
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
