"""Checking, solving and picturing a 4096x4096 maze."""

from collections import deque

import pytest
from subjects import generator

from fastmaze._views import puzzle_of
from fastmaze.formats import png
from fastmaze.formats._look import look_for
from fastmaze.formats.picture import Picture

both = pytest.mark.parametrize("algorithm", ["eller", "hunt"])


@both
def bench_check(measure, size, algorithm):
    rows, cols = size(4096, 4096)
    measure(f"{algorithm} check", rows * cols, generator(algorithm)(rows, cols, seed=1).check, rounds=5)


@both
def bench_solve(measure, size, algorithm):
    """The time depends on where the path runs, so each round has a maze of its own."""
    rows, cols = size(4096, 4096)
    mazes = [generator(algorithm)(rows, cols, seed=seed) for seed in range(15)]
    measure(f"{algorithm} solve", rows * cols, lambda: mazes.pop().solve(), rounds=len(mazes))


@pytest.mark.parametrize("solved", [False, True])
@pytest.mark.parametrize("part", ["whole", "raster"])
def bench_png(measure, size, part, solved, tmp_path):
    rows, cols = size(8192, 8192)
    maze = generator("eller")(rows, cols, seed=1)
    solution = maze.solve() if solved else False

    def work():
        if part == "whole":
            maze.save(tmp_path / "a.png", solution=solution, cell=1, wall=1)
        else:
            deque(png.scanlines(Picture(puzzle_of(maze), solution), look_for(maze.shape, 1, 1), 4 if solved else 1), 0)

    measure(f"png {part} solved={solved}", rows * cols, work, rounds=3)
