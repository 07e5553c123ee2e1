import json

import numpy as np
import pytest
from helpers import DATA, run

import fastmaze

pytestmark = pytest.mark.usefixtures("in_tmp")
VERSION_1 = DATA / "version-1.npz"


def example():
    mazes = fastmaze.batch("hunt_and_kill", 5, 3, 70, seed=2**64 - 2, max_walk=9)[[4, 1, 2]]
    return mazes.with_endpoints(*mazes.suggest_endpoints("farthest"))


def facts(mazes):
    members = [(maze, maze.start, maze.goal, maze.algorithm, maze.options, maze.seed) for maze in mazes]
    return mazes.shape, mazes.seed, members


def test_the_version_1_fixture_opens_whole():
    assert facts(fastmaze.load_batch(VERSION_1)) == facts(example())


@pytest.mark.parametrize(
    "mazes", [example(), example().braid(1), example().with_endpoints(None, (0, 0)), example()[:0]]
)
def test_a_batch_comes_back_whole(mazes):
    mazes.save("a.NPZ", solution=True)
    again = fastmaze.load_batch("a.NPZ")
    assert facts(again) == facts(mazes)
    assert not again.walls.flags.writeable


def test_numpy_alone_reads_it():
    example().save("a.npz", solution=True)
    with np.load("a.npz") as file:
        arrays = dict(file)
    assert (arrays["version"], arrays["cols"], arrays["algorithm"]) == (1, 70, "hunt_and_kill")
    assert json.loads(arrays["options"].item()) == example().options
    expected = example().walls, example().seeds, example().starts, example().goals, *example().solve()
    np.testing.assert_equal(
        [arrays[name] for name in ("walls", "seeds", "starts", "goals", "paths", "lengths")], expected
    )


def opened(walls, index):
    walls = walls.copy()
    walls[index] = 0
    return walls


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 2}, "version is 2, newer"),
        ({"walls": None}, "no array 'walls'"),
        ({"version": None}, "not a batch of mazes"),
        ({"cols": 7}, "must have the shape"),
        ({"cols": [1, 2]}, "cols"),
        ({"walls": example().walls[0]}, "must have the shape"),
        ({"walls": example().walls.astype(float)}, "uint64"),
        ({"walls": opened(example().walls, (1, -1, 1, 0))}, "south border"),
        ({"walls": opened(example().walls, (1, 1, 0, 1))}, "padding bit of 0 in row 1"),
        ({"goals": [[0, 70]] * 3}, "goals .* is outside"),
        ({"seeds": np.zeros(2, np.uint64)}, "seeds must be"),
        ({"options": "[]"}, "options an object"),
        ({"starts": np.array([{}])}, "not a readable .npz"),
    ],
)
def test_a_bad_file_says_what_is_wrong(changes, message):
    with np.load(VERSION_1) as file:
        np.savez("a.npz", **{name: value for name, value in (dict(file) | changes).items() if value is not None})
    with pytest.raises(ValueError, match=rf"a\.npz: .*{message}"):
        fastmaze.load_batch("a.npz")


def test_damage_is_found(in_tmp):
    data = VERSION_1.read_bytes()
    at = data.index(example().walls.tobytes())
    for damaged in (data[:-30], data[:at] + bytes([data[at] ^ 2]) + data[at + 1 :], b""):
        (in_tmp / "a.npz").write_bytes(damaged)
        with pytest.raises(ValueError, match=r"not a readable \.npz"):
            fastmaze.load_batch("a.npz")


def test_the_other_door_is_named():
    with pytest.raises(ValueError, match="load_batch"):
        fastmaze.load(VERSION_1)
    with pytest.raises(ValueError, match=r"must end in \.npz; mazes\[i\]\.save"):
        example().save("a.maze")


def test_the_command_makes_labels_and_measures_a_set():
    flags = "--count 40 --rows 2 --cols 3 --seed 1 --first 7 --max-walk 2 --unique --endpoints border --solution"
    result = run("batch", "hunt-and-kill", *flags.split(), "-o", "a.npz")
    mazes = fastmaze.batch("hunt_and_kill", 40, 2, 3, seed=1, first=7, max_walk=2).unique()
    mazes = mazes.with_endpoints(*mazes.suggest_endpoints("border"))
    assert (result.returncode, result.stderr) == (0, f"{len(mazes)} of the 40 mazes are different\n")
    assert facts(fastmaze.load_batch("a.npz")) == facts(mazes)
    with np.load("a.npz") as file:
        assert np.array_equal(file["paths"], mazes.solve()[0])
    assert json.loads(run("stats", "a.npz", "--json").stdout)["turns"] == mazes.stats()["turns"].tolist()
    assert " on average, from 2 to 3\n" in run("stats", "a.npz").stdout
    mazes[0].save("a.maze")
    assert json.loads(run("stats", "a.maze", "--json").stdout) == mazes[0].stats()
