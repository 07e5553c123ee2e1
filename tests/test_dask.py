import numpy as np
import pytest
import zarr
from distributed import Client, LocalCluster

import fastmaze
from fastmaze.algorithms import hunt_bands as hunt
from fastmaze.dask import _making


@pytest.fixture(scope="module")
def client():
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(processes=True, **settings) as cluster, Client(cluster) as client:
        yield client


def test_a_cluster_writes_the_same_maze_to_zarr(client, algorithm, generate, tmp_path):
    walls = getattr(fastmaze.dask, algorithm)(2000, 700, seed=3, chunk_rows=300)
    assert walls.numblocks == (7, 1, 1)
    walls.to_zarr(str(tmp_path / "maze.zarr"))
    assert fastmaze.Maze(zarr.open(str(tmp_path / "maze.zarr"), mode="r")[:], 700) == generate(2000, 700, seed=3)
    assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 7


@pytest.mark.parametrize(
    ("algorithm", "options"),
    [
        ("eller", {"join_probability": 0.1, "down_probability": 0.9}),
        ("hunt_and_kill", {"max_walk": 3}),
        ("hunt_and_kill", {"hunt_probability": 0.2}),
    ],
)
@pytest.mark.parametrize(("shape", "chunk_rows"), [((50, 70), 1), ((5000, 9), 999), ((40, 1), 7), ((9, 9), None)])
def test_any_blocks_give_the_same_maze(algorithm, options, shape, chunk_rows):
    walls = getattr(fastmaze.dask, algorithm)(*shape, seed=8, chunk_rows=chunk_rows, **options)
    expected = getattr(fastmaze, algorithm)(*shape, seed=8, **options).walls
    assert np.array_equal(walls.compute(scheduler="threads"), expected)
    assert np.array_equal(walls[-3:].compute(scheduler="synchronous"), expected[-3:])


def test_wrong_guesses_and_walks_past_the_trail_slice(monkeypatch):
    climbs, find_trail = [], hunt.find_trail
    monkeypatch.setattr(hunt, "TRAIL_REACH", 2)
    monkeypatch.setattr(hunt, "margin_for", lambda rules: 2)
    monkeypatch.setattr(hunt, "find_trail", lambda *arguments: climbs.append(1) or find_trail(*arguments))
    for seed in range(5):
        walls = fastmaze.dask.hunt_and_kill(200, 30, seed=seed, chunk_rows=20).compute(scheduler="synchronous")
        assert np.array_equal(walls, fastmaze.hunt_and_kill(200, 30, seed=seed).walls)
    assert len(climbs) > 5


def test_a_huge_array_is_lazy():
    assert fastmaze.dask.hunt_and_kill(10**6, 10**6, seed=1).nbytes == 250 * 10**9


def test_the_default_blocks_grow_to_keep_their_number_within_the_limit(monkeypatch):
    monkeypatch.setattr(_making, "MAX_BLOCKS", 1000)
    assert fastmaze.dask.eller(600_000, 600_000, seed=1).numblocks == (1000, 1, 1)
    with pytest.raises(ValueError, match="chunk_rows must be at least 600"):
        fastmaze.dask.eller(600_000, 600_000, seed=1, chunk_rows=599)


def test_the_seed_is_required_and_the_column_scan_refused():
    with pytest.raises(TypeError, match="seed"):
        fastmaze.dask.eller(3, 3, seed=None)
    with pytest.raises(ValueError, match="scan"):
        fastmaze.dask.hunt_and_kill(3, 3, seed=1, scan="columns")
