"""The algorithms that hold the whole maze: their kernels' hard cases, and their memory."""

import tracemalloc
from itertools import product

import numpy as np
import pytest
from helpers import graph, run
from scipy.sparse import coo_array, csgraph

import fastmaze
from fastmaze import reference
from fastmaze._kernels import joining
from fastmaze._util import memory
from fastmaze.algorithms import TABLE

BYTES_A_CELL = {"backtracker": 1.1, "kruskal": 1.1, "wilson": 1.1}
whole = pytest.mark.parametrize("algorithm", list(BYTES_A_CELL))


@pytest.mark.parametrize(
    ("algorithm", "shape"),
    [
        ("backtracker", (17, 1030)),  # Padded rows.
        ("backtracker", (200, 200)),  # Ways back that are longer than the ring.
        ("kruskal", (257, 130)),
        ("wilson", (17, 1030)),
        ("wilson", (150, 150)),  # Walks that take many words of arrows.
    ],
)
def test_larger_mazes_match_the_reference(algorithm, shape, generate):
    assert generate(*shape, seed=2) == getattr(reference, algorithm)(*shape, seed=2)


def test_a_batch_of_wilson_mazes_starts_each_afresh():
    for maze in fastmaze.batch("wilson", 5, 90, 90, seed=1):
        assert maze == fastmaze.wilson(90, 90, seed=maze.seed)


def weight_words(seed, rows, cols):
    z = np.array([[reference.random_word(seed, 10, row)] for row in range(rows)], np.uint64)
    z = z + np.arange(1, cols + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        z = (z ^ z >> np.uint64(shift)) * np.uint64(factor)
    return z


def scipy_tree(weights):
    """The passages of the minimum spanning tree, from weights by row, column and (east, south)."""
    rows, cols, _ = weights.shape
    ranks = 1 + weights.ravel().argsort(kind="stable").argsort().reshape(weights.shape)
    cells = np.arange(rows * cols, dtype=np.int32).reshape(rows, cols)
    parts = (ranks[:, :-1, 0], ranks[:-1, :, 1]), (cells[:, :-1], cells[:-1]), (cells[:, 1:], cells[1:])
    rank, a, b = (np.concatenate([east.ravel(), south.ravel()]) for east, south in parts)
    return csgraph.minimum_spanning_tree(coo_array((rank, (a, b)), shape=(cells.size, cells.size))) != 0


@pytest.mark.parametrize("shape", [*product([2, 128, 129, 300], [3, 127, 128, 129, 257]), (1100, 1000), (2, 5000)])
def test_kruskal_is_the_minimum_spanning_tree(shape):
    weights = weight_words(7, *shape).view(np.uint32).reshape(*shape, 2)
    assert weights[1, 2, 1] == reference.wall_weight(7, (1, 2), (2, 2))
    assert (scipy_tree(weights) != (graph(fastmaze.kruskal(*shape, seed=7)) != 0)).nnz == 0


def test_joining_gives_a_tie_to_the_earlier_wall():
    rng, (rows, cols) = np.random.default_rng(1), (20, 70)
    weights = rng.integers(0, 3, (rows, cols, 2))
    links = [
        (weights[row, col, south], row, 2 * col + south, row * cols + col, row * cols + col + (cols if south else 1))
        for row, col, south in np.ndindex(weights.shape)
        if (row + 1 < rows if south else col + 1 < cols)
    ]
    walls = np.full((rows, 2, 2), 2**64 - 1, np.uint64)
    joining.join(walls, rng.permutation(np.array(links, np.uint32)), rows * cols, print)
    assert (scipy_tree(weights) != (graph(fastmaze.Maze(walls, cols)) != 0)).nnz == 0


@whole
def test_the_memory_is_as_stated(algorithm, generate):
    tracemalloc.start()
    walls = generate(2000, 2048, seed=1, threads=1).walls
    beyond = tracemalloc.get_traced_memory()[1] - walls.nbytes
    tracemalloc.stop()
    assert 0.8 < beyond / TABLE[algorithm].plan((2000, 2048), 1, {}).working_bytes < 1.02
    assert beyond < BYTES_A_CELL[algorithm] * 2000 * 2048


@whole
def test_what_will_not_fit_is_refused_with_the_algorithms_that_would(algorithm, generate, tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "_available", lambda: 200 << 20)  # Twice the walls.
    advice = "rows=20000 and cols=20000 needs .* eller and hunt_and_kill need no such memory"
    for file in (None, tmp_path / "a.maze"):
        with pytest.raises(MemoryError, match=advice):
            generate(20_000, 20_000, file=file)
    with pytest.raises(MemoryError, match=advice):
        fastmaze.batch(algorithm, 1, 20_000, 20_000)
    result = run(algorithm, "--rows", 10**7, "--cols", 10**7)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "need no such memory" in result.stderr
    assert not list(tmp_path.iterdir())


def test_kruskal_refuses_more_links_than_it_can_number(monkeypatch):
    monkeypatch.setattr(memory, "_available", lambda: 1 << 60)
    with pytest.raises(ValueError, match="too large for kruskal"):
        fastmaze.kruskal(10**6, 10**6)


@whole
@pytest.mark.parametrize("shape", [(1, 10**6), (2, 10**6), (10**6, 2)])
def test_the_narrowest_mazes_are_perfect(generate, algorithm, shape):
    assert generate(*shape, seed=1).check().perfect


@whole
def test_threads_and_files_never_change_the_maze(generate, algorithm, tmp_path):
    alone = generate(2300, 2100, seed=9, threads=1)
    assert alone.check().perfect
    assert generate(2300, 2100, seed=9, threads=3) == alone
    assert generate(2300, 2100, seed=9, file=tmp_path / "a.maze") == alone
    assert fastmaze.load(tmp_path / "a.maze").check().intact
