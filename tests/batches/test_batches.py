import pickle

import numpy as np
import pytest

import fastmaze
from fastmaze._analysis import repeats
from fastmaze._util import memory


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
    expected = {"sidewinder": 3, "binary_tree": 2}.get(algorithm, 4)  # Those two keep the top row open.
    assert len(set(fastmaze.batch(algorithm, 200, 2, 2, seed=0))) == expected


def test_a_name_may_have_hyphens():
    maze = fastmaze.batch("growing-tree", 1, 3, 7, newest_probability=0.8)[0]
    assert maze.algorithm == "growing_tree"
    assert maze == fastmaze.growing_tree(3, 7, seed=maze.seed, newest_probability=0.8)
    assert fastmaze.book_mazes("binary-tree", 1, 3, 7)[0].algorithm == "binary_tree"
    assert list(fastmaze.steps("hunt-and-kill", 3, 7, seed=1)) == list(fastmaze.steps("hunt_and_kill", 3, 7, seed=1))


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
    ("name", "value"), [("algorithm", "hunt"), ("count", -1), ("count", 10**15), ("first", 2**64 - 1), ("scan", "rows")]
)
def test_bad_arguments_are_named(name, value):
    with pytest.raises((TypeError, ValueError, MemoryError), match=name):
        fastmaze.batch(**{"algorithm": "eller", "count": 2, "rows": 3, "cols": 3, name: value})


def facts(mazes):
    return [(maze, maze.start, maze.goal, maze.algorithm, maze.options, maze.seed) for maze in mazes]


def marked(count=6, rows=3, cols=7):
    mazes = fastmaze.batch("hunt_and_kill", count, rows, cols, seed=2, max_walk=3)
    return mazes.with_endpoints(*mazes.suggest_endpoints("random"))


@pytest.mark.parametrize("index", [[4, 0, -1, 4], np.arange(6) % 2 == 0, np.array([3], np.uint8), [], slice(4, 0, -2)])
def test_chosen_members_keep_their_marks_and_recipes(index):
    for mazes in (marked(), marked().braid(1)):
        expected = [facts(mazes)[each] for each in np.arange(6)[index]]
        assert facts(mazes[index]) == facts(pickle.loads(pickle.dumps(mazes[index]))) == expected


@pytest.mark.parametrize("index", [[6], [True, False], [0.5], [[0]], (0, 1), "a", True, None])
def test_bad_indexes_are_refused(index):
    with pytest.raises((IndexError, TypeError), match="index"):
        marked()[index]


@pytest.mark.parametrize("colliding", [False, True])
def test_unique_keeps_the_first_of_each(colliding, monkeypatch):
    mazes = marked(300, 2, 3)
    if colliding:
        monkeypatch.setattr(repeats, "checksum_of_each", lambda stack: np.zeros(len(stack)))
    assert facts(mazes.unique()) == facts(dict.fromkeys(mazes))
    assert 4 < len(mazes.unique()) <= 15


def test_an_empty_batch_has_empty_labels():
    empty = marked()[:0].unique().braid(1)
    assert [array.shape for array in (*empty.solve(), empty.distances((0, 0)))] == [(0, 0, 2), (0,), (0, 3, 7)]
    assert {len(empty.suggest_endpoints(kind)[0]) for kind in ("farthest", "border", "random")} == {0}
    assert empty.stats()["turns"].shape == (0,)


@pytest.mark.parametrize("cells", [(3, 0), [(0, 0)] * 5, [(0, 0)] * 5 + [(0, -1)], (0.0, 1.0), [(0, 0), (1,)], "ab"])
def test_bad_cells_are_named(cells):
    mazes = marked()
    for name, call in [
        ("starts", lambda: mazes.with_endpoints(cells, None)),
        ("goals", lambda: mazes.solve(goals=cells)),
        ("cells", lambda: mazes.distances(cells)),
    ]:
        with pytest.raises((TypeError, ValueError), match=name):
            call()


def test_marks_are_copied_and_read_only():
    cells = np.zeros((6, 2), int)
    mazes = marked().with_endpoints(cells, (2, 6))
    cells += 1
    assert (mazes.starts.tolist(), mazes.goals.tolist()) == ([[0, 0]] * 6, [[2, 6]] * 6)
    assert not mazes.starts.flags.writeable


def test_paths_that_cannot_fit_are_refused_before_all_are_found(monkeypatch):
    mazes, calls = fastmaze.batch("hunt_and_kill", 200_000, 15, 15, seed=1), []
    monkeypatch.setattr(memory, "_available", lambda: 100 << 20)
    with pytest.raises(MemoryError, match="200,000 paths"):
        mazes.solve(threads=1, progress=lambda *call: calls.append(call))
    assert not calls
