"""The algorithms that hold the whole maze: their kernels' hard cases, and their memory."""

import tracemalloc
from functools import partial
from itertools import product

import numpy as np
import pytest
from helpers import graph, run
from scipy.sparse import coo_array, csgraph

import fastmaze
from fastmaze import reference
from fastmaze._kernels.common import spanning_forest
from fastmaze._util import memory
from fastmaze.algorithms import TABLE

BYTES_A_CELL = {
    "backtracker": 1.1,
    "kruskal": 1.1,
    "wilson": 1.1,
    "prim": 1.1,
    "growing_tree": 5.1,
    "aldous_broder": 1.1,
}
whole = pytest.mark.parametrize("algorithm", list(BYTES_A_CELL))


@pytest.mark.parametrize(
    ("algorithm", "shape"),
    [
        ("backtracker", (17, 1030)),  # Padded rows.
        ("backtracker", (200, 200)),  # Ways back that are longer than the ring.
        ("kruskal", (257, 130)),
        ("wilson", (17, 1030)),
        ("wilson", (150, 150)),  # Walks that take many words of arrows.
        ("prim", (64, 512)),  # Strips, with the east border in one of its own.
        ("growing_tree", (65, 515)),
        ("aldous_broder", (5, 64)),
        ("aldous_broder", (40, 65)),
    ],
)
def test_larger_mazes_match_the_reference(algorithm, shape, generate):
    assert generate(*shape, seed=2) == getattr(reference, algorithm)(*shape, seed=2)


@whole
def test_a_batch_starts_each_maze_afresh(algorithm, generate):
    for maze in fastmaze.batch(algorithm, 4, 90, 515, seed=1):
        assert maze == generate(90, 515, seed=maze.seed)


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
    spanning_forest.join(walls, rng.permutation(np.array(links, np.uint32)), rows * cols, print)
    assert (scipy_tree(weights) != (graph(fastmaze.Maze(walls, cols)) != 0)).nnz == 0


@whole
def test_the_memory_is_as_stated(algorithm, generate):
    tracemalloc.start()
    maze = generate(2000, 2048, seed=1, threads=1)
    beyond = tracemalloc.get_traced_memory()[1] - maze.walls.nbytes
    tracemalloc.stop()
    assert 0.8 < beyond / TABLE[algorithm].plan((2000, 2048), 1, maze.options).working_bytes < 1.02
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
    result = run(algorithm.replace("_", "-"), "--rows", 10**7, "--cols", 10**7)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "need no such memory" in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("algorithm", "shape"),
    [("kruskal", (10**6, 10**6)), ("growing_tree", (2**16, 2**16)), ("aldous_broder", (2, 100_001))],
)
def test_a_size_past_an_algorithms_limit_is_refused(algorithm, generate, shape, tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "_available", lambda: 1 << 60)
    for make in (generate, partial(generate, file=tmp_path / "a.maze"), partial(fastmaze.batch, algorithm, 1)):
        with pytest.raises(ValueError, match=f"too large for {algorithm}"):
            make(*shape)


@pytest.mark.parametrize("make", [fastmaze.aldous_broder, partial(fastmaze.batch, "aldous_broder", 40)])
def test_a_long_walk_in_a_small_maze_reports_progress_and_can_be_stopped(make):
    calls = []

    def progress(done, total):
        calls.append(done / total)
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        make(2, 30_000, seed=1, progress=progress)
    assert 0 < calls[-1] < 0.1


@pytest.mark.parametrize("algorithm", [name for name in BYTES_A_CELL if name != "aldous_broder"])
@pytest.mark.parametrize("shape", [(1, 10**6), (2, 10**6), (10**6, 2)])
def test_the_narrowest_mazes_are_perfect(generate, algorithm, shape):
    assert generate(*shape, seed=1).check().perfect


@whole
def test_threads_and_files_never_change_the_maze(generate, algorithm, tmp_path):
    shape = (700, 600) if algorithm == "aldous_broder" else (2300, 2100)
    alone = generate(*shape, seed=9, threads=1)
    assert alone.check().perfect
    assert generate(*shape, seed=9, threads=3) == alone
    assert generate(*shape, seed=9, file=tmp_path / "a.maze") == alone
    assert fastmaze.load(tmp_path / "a.maze").check().intact
