import pickle

import numpy as np
import pytest

import fastmaze


@pytest.mark.parametrize(
    ("algorithm", "options"),
    [
        ("eller", {"join_probability": 0.7}),
        *((name, {}) for name in fastmaze.ALGORITHMS[1:]),
        ("hunt_and_kill", {"scan": "columns", "max_walk": 3, "hunt_probability": 0.1}),
    ],
)
@pytest.mark.parametrize(("count", "rows", "cols"), [(23, 3, 7), (9, 1, 5), (6, 300, 70), (2, 1100, 1000)])
def test_each_member_is_the_maze_of_its_seed(algorithm, options, count, rows, cols):
    mazes = fastmaze.batch(algorithm, count, rows, cols, seed=1, **options)
    assert len(mazes) == count
    tiles, cells, connections = mazes.to_tiles(), mazes.to_cells(), mazes.to_connections()
    for index, maze in enumerate(mazes):
        assert maze.seed == mazes.seeds[index]
        assert maze == getattr(fastmaze, algorithm)(rows, cols, seed=maze.seed, **maze.options)
        assert options.items() <= maze.options.items()
        assert np.array_equal(mazes.walls[index], maze.walls)
        assert np.array_equal(tiles[index], maze.to_tiles())
        assert np.array_equal(cells[index], maze.to_cells())
        assert np.array_equal(connections[index], maze.to_connections())


def test_a_member_depends_only_on_the_seed_and_its_number(algorithm):
    whole = fastmaze.batch(algorithm, 20_000, 16, 16, seed=4)
    part = fastmaze.batch(algorithm, 9_999, 16, 16, seed=4, first=10_001, threads=1)
    assert np.array_equal(part.walls, whole.walls[10_001:])
    assert len({*whole.seeds.tolist(), *fastmaze.batch(algorithm, 20_000, 1, 1, seed=5).seeds.tolist()}) == 40_000


def test_there_are_four_2x2_mazes(algorithm):
    assert len(set(fastmaze.batch(algorithm, 200, 2, 2, seed=0))) == 4


def test_a_batch_is_an_immutable_sequence():
    mazes = pickle.loads(pickle.dumps(fastmaze.batch("eller", 5, 3, 7)))
    assert list(mazes[::2]) == [mazes[0], mazes[np.int64(2)], mazes[-1]]
    assert list(fastmaze.batch("eller", 5, 3, 7, seed=mazes.seed)) == list(mazes)
    assert not mazes.walls.flags.writeable
    assert fastmaze.batch("eller", 0, 3, 7).to_tiles().shape == (0, 7, 15)
    with pytest.raises(IndexError):
        mazes[5]
    with pytest.raises(TypeError):
        fastmaze.Batch(mazes.walls, 10**6, None, mazes.seeds)


@pytest.mark.parametrize(
    ("name", "value"), [("algorithm", "prim"), ("count", -1), ("count", 10**15), ("first", 2**64 - 1), ("scan", "rows")]
)
def test_bad_arguments_are_named(name, value):
    with pytest.raises((TypeError, ValueError, MemoryError), match=name):
        fastmaze.batch(**{"algorithm": "eller", "count": 2, "rows": 3, "cols": 3, name: value})
