"""The whole public call, by size, shape, option and thread count."""

import numpy as np
import pytest
from subjects import OPTIONS, RECIPES, SHAPES, SIDES, generator, spelled

import fastmaze
from fastmaze._kernels import coins


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("shape", [*((side, side) for side in SIDES), *SHAPES], ids=str)
def bench_shape(measure, size, algorithm, shape, threads):
    (rows, cols), generate = size(*shape), generator(algorithm)
    seeds, repeats = iter(range(10**9)), max(1, 100_000 // (rows * cols))
    name = f"{algorithm} {shape[0]}x{shape[1]} threads={threads}"
    # A new seed each call, or the branch predictor would learn a small maze by heart.
    measure(name, rows * cols, lambda: generate(rows, cols, seed=next(seeds), threads=threads), iterations=repeats)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(("algorithm", "options"), OPTIONS, ids=str)
def bench_options(measure, size, algorithm, options, threads):
    rows, cols = size(4096, 4096)
    name = f"{algorithm} {spelled(options)} threads={threads}"
    measure(name, rows * cols, lambda: generator(algorithm)(rows, cols, seed=1, threads=threads, **options), rounds=5)


@pytest.mark.parametrize("threads", [1, 2])
def bench_batch(measure, size, algorithm, threads):
    count, (name, options) = size(100_000 * 256, 1)[0] // 256, RECIPES[algorithm]

    def work():
        fastmaze.batch(name, count, 16, 16, seed=1, threads=threads, **options)

    measure(f"{algorithm} batch threads={threads}", count * 256, work)


@pytest.mark.parametrize("algorithm", ["eller", "hunt"])
def bench_floor(measure, size, algorithm):
    """Only the draws that the algorithm needs, and a store to each word of a new wall array."""
    rows, cols = size(4096, 4096)
    orders = np.empty(1 << 14, np.uint64)

    def work():
        walls = np.empty(rows * cols // 32, np.uint64)
        if algorithm == "eller":
            coins.fill_draws(walls, 1, coins.Purpose.JOIN, 0)
        else:
            for first in range(0, rows * cols // 4, len(orders)):
                coins.fill_draws(orders, 1, coins.Purpose.ORDER, first)
            walls.fill(1)

    measure(f"{algorithm} floor", rows * cols, work)


@pytest.mark.parametrize("row", [10**6, 10**15])
def bench_seek(measure, row):
    seeds = iter(range(99))
    measure(f"seek {row}", 1024, lambda: fastmaze.EllerStream(1024, seed=next(seeds)).seek(row), rounds=41)


def bench_take(measure):
    measure("take 4096", 4096 * 1024, lambda: fastmaze.EllerStream(1024, seed=1).take(4096))
