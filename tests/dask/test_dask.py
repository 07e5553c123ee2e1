import weakref

import dask.array
import numpy as np
import pytest
import zarr
from distributed import Client, LocalCluster
from helpers import random_walls, scipy_counts, thinned

import fastmaze
from fastmaze._analysis import bands
from fastmaze.algorithms.hunt_and_kill import bands as hunt
from fastmaze.dask import _analysis, _generation


@pytest.fixture(scope="module")
def client():
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(processes=True, **settings) as cluster, Client(cluster) as client:
        yield client


def test_a_cluster_writes_the_same_maze_to_zarr(client, banded, tmp_path):
    generate = getattr(fastmaze, banded)
    walls = getattr(fastmaze.dask, banded)(2000, 700, seed=3, chunk_rows=300)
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
        ("recursive_division", {}),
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


@pytest.mark.parametrize("algorithm", ["eller", "hunt_and_kill"])
def test_a_cluster_checks_and_solves_without_moving_walls(client, algorithm, generate):
    client.run(lambda dask_worker: dask_worker.transfer_incoming_log.clear())

    def largest_transfer(dask_worker):
        return max((size for entry in dask_worker.transfer_incoming_log for size in entry["keys"].values()), default=0)

    maze = generate(24_000, 3000, seed=3)
    walls = getattr(fastmaze.dask, algorithm)(24_000, 3000, seed=3, chunk_rows=3000)
    assert fastmaze.dask.check(walls, 3000) == maze.check()
    assert np.array_equal(fastmaze.dask.solve(walls, 3000), maze.solve())
    assert 0 < max(client.run(largest_transfer).values()) < maze.walls[:3000].nbytes / 5


@pytest.mark.parametrize("chunks", [(170, 2, 11), (333, 1, 4)])
def test_an_array_read_back_from_zarr(client, tmp_path, chunks):
    maze = fastmaze.hunt_and_kill(1000, 700, seed=3)
    dask.array.from_array(maze.walls, chunks).to_zarr(str(tmp_path / "maze.zarr"))
    walls = dask.array.from_zarr(str(tmp_path / "maze.zarr"))
    assert fastmaze.dask.check(walls, 700) == maze.check()
    assert np.array_equal(fastmaze.dask.solve(walls, 700, (900, 5), (170, 600)), maze.solve((900, 5), (170, 600)))


@pytest.mark.parametrize("heights", [1, 7, (0, 25, 0, 5, 0), 30])
def test_any_maze_in_any_blocks(heights, monkeypatch):
    def lazy(maze):
        return dask.array.from_array(maze.walls.astype(">u8"), (heights, 2, 2))

    monkeypatch.setattr(bands, "band_rows", lambda cols: 4)
    monkeypatch.setattr(_analysis, "FEWEST_BAND_CELLS", 1)
    forest, loops = thinned(fastmaze.eller(30, 70, seed=1), 0.004, 1), random_walls(30, 70, 0.4, 1)
    steps = forest.distances((14, 9))
    with dask.config.set(scheduler="synchronous"):
        for maze in (forest, loops):
            assert fastmaze.dask.check(lazy(maze), 70) == maze.check()
        for goal in ((14, 9), np.unravel_index(steps.argmax(), steps.shape)):
            assert np.array_equal(fastmaze.dask.solve(lazy(forest), 70, (14, 9), goal), forest.solve((14, 9), goal))
        with pytest.raises(fastmaze.NoPathError):
            fastmaze.dask.solve(lazy(forest), 70, (14, 9), np.argwhere(steps < 0)[0])
        with pytest.raises(ValueError, match="has loops"):
            fastmaze.dask.solve(lazy(loops), 70)


def test_bad_arrays_are_named():
    walls = fastmaze.dask.eller(9, 70, seed=1)
    for arguments, message in [
        ((np.zeros((9, 2, 2), np.uint64), 70), "must be a Dask array"),
        ((walls, 7), "must have the shape"),
        ((walls.astype(float), 70), "uint64"),
        ((walls[walls[:, 0, 0] > 0], 70), "must have the shape"),
        ((walls.map_blocks(lambda block: block[:, :, :1], dtype=np.uint64), 70), "has a block of shape"),
    ]:
        for function in (fastmaze.dask.check, fastmaze.dask.solve):
            with pytest.raises((TypeError, ValueError), match=message):
                function(*arguments)
    with pytest.raises(ValueError, match="goal"):
        fastmaze.dask.solve(walls, 70, goal=(9, 0))


@pytest.mark.parametrize("chunk_rows", [500, 20_000])
def test_the_last_block_of_a_tall_eller_maze_needs_few_above_it(chunk_rows):
    last, stream = (
        fastmaze.dask.eller(2 * 10**6, 300, seed=1, chunk_rows=chunk_rows)[-2:],
        fastmaze.EllerStream(300, seed=1),
    )
    assert len(dask.optimize(last)[0].dask) < 30
    stream.seek(2 * 10**6 - 2)
    assert np.array_equal(last.compute(scheduler="synchronous"), [next(stream), *stream.finish()])


def test_a_huge_array_is_lazy():
    assert fastmaze.dask.hunt_and_kill(10**6, 10**6, seed=1).nbytes == 250 * 10**9


def test_the_default_blocks_grow_to_keep_their_number_within_the_limit(monkeypatch):
    monkeypatch.setattr(_generation, "MAX_BLOCKS", 1000)
    assert fastmaze.dask.eller(600_000, 600_000, seed=1).numblocks == (1000, 1, 1)
    with pytest.raises(ValueError, match="chunk_rows must be at least 600"):
        fastmaze.dask.eller(600_000, 600_000, seed=1, chunk_rows=599)


def test_the_seed_is_required_and_the_column_scan_refused():
    with pytest.raises(TypeError, match="seed"):
        fastmaze.dask.eller(3, 3, seed=None)
    with pytest.raises(ValueError, match="scan"):
        fastmaze.dask.hunt_and_kill(3, 3, seed=1, scan="columns")


@pytest.mark.parametrize("block_rows", [1, 7, 40])
@pytest.mark.parametrize("lazy", [False, True])
def test_a_shaped_maze_is_checked_with_its_mask(block_rows, lazy):
    mask = fastmaze.masks.shape("ring", 40, 70)
    mask[19:21] = False
    maze = fastmaze.wilson(40, 70, seed=1).masked(mask).braid(0.3)
    walls = dask.array.from_array(maze.walls, (block_rows, -1, -1))
    report = fastmaze.dask.check(walls, 70, mask=dask.array.from_array(mask, 9) if lazy else mask)
    components, loops, dead_ends = scipy_counts(maze)
    assert report == fastmaze.Report(False, components - (~mask).sum(), loops, dead_ends, True) == maze.check()
    assert report.components == 2


def test_a_mask_must_fit_the_walls():
    maze = fastmaze.Maze.from_grid([[0, 0, 0], [1, 0, 1]])
    walls = dask.array.from_array(maze.walls, (1, -1, -1))
    with pytest.raises(ValueError, match="a passage in row 0 leads outside"):
        fastmaze.dask.check(walls, 3, mask=np.array([[1, 1, 1], [1, 0, 0]], bool))
    with pytest.raises(ValueError, match="shape"):
        fastmaze.dask.check(walls, 3, mask=np.ones((3, 3), bool))
    with pytest.raises(TypeError, match="booleans"):
        fastmaze.dask.check(walls, 3, mask=np.ones((2, 3)))


@pytest.mark.parametrize("chunk_rows", [1, 37, 400])
@pytest.mark.parametrize(
    ("banded", "margin"), [("eller", 2), ("hunt_and_kill", 2), ("hunt_and_kill", 100), ("sidewinder", 2)]
)
def test_on_threads_a_check_makes_each_block_once(banded, chunk_rows, margin, monkeypatch):
    monkeypatch.setattr(hunt, "margin_for", lambda rules: margin)  # With 2, most of Hunt-and-Kill's guesses fail.
    walls, maze = (
        getattr(fastmaze.dask, banded)(400, 130, seed=3, chunk_rows=chunk_rows),
        getattr(fastmaze, banded)(400, 130, seed=3),
    )
    made, empty_block = [], _generation._empty_block
    monkeypatch.setattr(_generation, "_guess", None)
    monkeypatch.setattr(_generation, "_empty_block", lambda *block: made.append(block[1:]) or empty_block(*block))
    unguessable = getattr(fastmaze.dask, banded)(400, 130, seed=3, chunk_rows=chunk_rows)
    with dask.config.set(scheduler="threads"):
        assert fastmaze.dask.check(unguessable, 130) == maze.check()
        assert len(made) == len(set(made)) == walls.numblocks[0]
        assert np.array_equal(_generation.in_one_pass(walls).compute(), maze.walls)
        assert fastmaze.dask.check(walls | np.uint64(1), 130).components > 1  # An altered array is read as it is.


@pytest.mark.parametrize("mask", [None, np.ones((6000, 500), bool)])
def test_a_check_holds_few_blocks_at_once(mask, monkeypatch):
    alive, counts, empty_block = weakref.WeakValueDictionary(), [], _generation._empty_block

    def counted(plan, start, stop):
        alive[start] = block = empty_block(plan, start, stop)
        counts.append(len(alive))
        return block

    monkeypatch.setattr(_generation, "_empty_block", counted)
    walls = fastmaze.dask.eller(6000, 500, seed=1, chunk_rows=20)
    with dask.config.set(scheduler="threads", num_workers=4):
        assert fastmaze.dask.check(walls, 500, mask=mask).perfect
    assert max(counts) < len(counts) / 5
