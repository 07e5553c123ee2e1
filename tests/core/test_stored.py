"""What users stored with a release opens whole. Each folder of fixtures was written by the commit that names it."""

import io
import pickle
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from helpers import DATA
from lattice_examples import MAKERS, example

import fastmaze
from fastmaze import masks, reference

VERSION_0_1, VERSION_0_2, VERSION_0_3 = DATA / "9014aa4", DATA / "58b4231", DATA / "b731c03"
OPTIONS = {"scan": "columns", "hunt_probability": 0.1, "max_walk": 9}
MADE = reference.hunt_and_kill(5, 70, seed=2**64 - 2, **OPTIONS)
MARKS = (0, 3), (4, 69)
SHAPED = MADE.with_endpoints(*MARKS).masked(np.arange(350).reshape(5, 70) % 71 != 1)
BATCH = fastmaze.batch("wilson", 3, 3, 7, seed=5).with_endpoints((0, 1), (2, 3))
STREAM_OPTIONS = {"join_probability": 0.4, "down_probability": 0.6}
STREAMED = reference.eller(30, 70, seed=7, **STREAM_OPTIONS)


@pytest.fixture(params=[0, 2, 4, 5])
def stored(request):
    """The pickled objects by name, in this protocol."""
    if request.param == 4:
        return {path.stem: pickle.loads(path.read_bytes()) for path in VERSION_0_1.glob("*.pickle")}
    return pickle.loads((VERSION_0_1 / f"all-protocol-{request.param}.pickle").read_bytes())


@pytest.mark.parametrize("name", ["made", "loaded"])
def test_a_maze(stored, name):
    maze = stored[name]
    assert (maze, maze.algorithm, maze.options, maze.seed) == (MADE, "hunt_and_kill", OPTIONS, 2**64 - 2)
    assert (maze.start, maze.goal) == MARKS
    assert np.array_equal(maze.solve(), MADE.solve(*MARKS))
    assert maze.check() == MADE.check()
    assert not maze.walls.flags.writeable


def test_a_maze_with_no_recipe_and_its_report(stored):
    maze = stored["braided"]
    assert (maze, maze.algorithm, maze.start, maze.goal) == (MADE.braid(0.5), None, *MARKS)
    assert stored["report"] == maze.check()
    assert stored["report"].loops > 0


def test_a_damaged_maze_is_still_known_to_be(stored):
    assert not stored["damaged"].check().intact


def test_a_batch(stored):
    mazes = stored["batch"]
    assert (mazes.seed, mazes.shape) == (5, (3, 7))
    assert mazes.seeds.tolist() == [reference.random_word(5, 7, number) for number in (2, 4, 6)]
    for maze in mazes:
        assert (maze.algorithm, maze.options) == ("eller", {"join_probability": 0.7, "down_probability": 0.5})
        assert maze == reference.eller(3, 7, seed=maze.seed, **maze.options)


def test_a_strip(stored):
    assert np.array_equal(stored["strip"].to_tiles(), STREAMED.to_tiles(np.s_[6:9, :]))
    assert not stored["strip"].walls.flags.writeable


@pytest.mark.parametrize(("name", "row"), [("new-stream", 0), ("half-read-stream", 9)])
def test_a_stream_goes_on(stored, name, row):
    stream = stored[name]
    assert (stream.cols, stream.seed, stream.options, stream.row) == (70, 7, STREAM_OPTIONS, row)
    assert np.array_equal(stream.take_strip(29 - row).to_tiles(), STREAMED.to_tiles(np.s_[row:29, :]))
    assert np.array_equal(stream.finish(), STREAMED.walls[29:])


def test_a_finished_stream_stays_so_until_a_seek(stored):
    stream = stored["finished-stream"]
    assert (stream.row, list(stream)) == (5, [])
    stream.seek(5)
    assert np.array_equal(stream.take(3), STREAMED.walls[5:8])


@pytest.mark.parametrize("name", ["made", "batch", "half-read-stream"])
def test_a_pickle_opens_before_fastmaze_is_imported(name):
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer))"
    data = (VERSION_0_1 / f"{name}.pickle").read_bytes()
    printed = subprocess.check_output([sys.executable, "-c", script], input=data).decode()
    assert printed.strip().splitlines() == str(pickle.loads(data)).strip().splitlines()


@pytest.mark.parametrize(
    "name", ["ascii.txt", "box.txt", "marked.png", "solved.png", "tiles.npy", "tiles.csv", "tiles.map"]
)
def test_a_file(name):
    maze = fastmaze.load(VERSION_0_1 / name)
    assert (maze, maze.start, maze.goal) == (MADE, *((None, None) if name.startswith("tiles") else MARKS))


def test_new_pickles_are_versioned_and_name_only_public_classes(stored):
    class Spy(pickle.Unpickler):
        def find_class(self, module, name):
            assert module.startswith("numpy") or (module == "fastmaze" and name in fastmaze.__all__)
            return super().find_class(module, name)

    for name in ("made", "damaged", "batch", "strip", "report", "half-read-stream"):
        clone = Spy(io.BytesIO(pickle.dumps(stored[name]))).load()
        np.testing.assert_equal(clone.__getstate__(), stored[name].__getstate__())
        with pytest.raises(ValueError, match="version 2; upgrade"):
            clone.__setstate__(clone.__getstate__() | {"version": 2})


def one_of_each_class():
    stream, world = (
        fastmaze.EllerStream(70, seed=7, **STREAM_OPTIONS),
        fastmaze.HuntAndKillWorld(3, hunt_probability=0.1),
    )
    stream.take(6)
    strip, marked = stream.take_strip(3), MADE.with_endpoints(*MARKS)
    return [marked, SHAPED, SHAPED.check(), BATCH, strip, stream, world, world.window(-3, 2**60, 4, 70)]


@pytest.mark.parametrize("name", ["version-1.pickle", "58b4231/all-protocol-0.pickle", "58b4231/all-protocol-5.pickle"])
def test_pickles_of_version_1(name):
    opened = pickle.loads((DATA / name).read_bytes())
    for old, new in zip(opened, one_of_each_class(), strict=True):
        assert type(old) is type(new)
        np.testing.assert_equal(old.__getstate__(), new.__getstate__())


def test_every_algorithm_keeps_its_recipe(algorithm, generate, tmp_path):
    stored = pickle.loads((DATA / "algorithms.pickle").read_bytes())[algorithm]
    made = generate(5, 70, seed=7, **stored.options)
    made.save(tmp_path / "a.maze")
    for maze in (stored, fastmaze.load(tmp_path / "a.maze"), pickle.loads(pickle.dumps(made))):
        assert (maze, maze.algorithm, maze.options, maze.seed) == (made, algorithm, made.options, 7)


def test_a_pickle_of_a_loaded_maze_from_0_2():
    maze = pickle.loads((VERSION_0_2 / "loaded.pickle").read_bytes())
    assert (maze, maze.start, maze.goal, maze.check()) == (SHAPED, *MARKS, SHAPED.check())


@pytest.mark.parametrize(
    "name",
    [
        *(f"marked.{suffix}" for suffix in ("maze", "png", "npy", "csv", "map", "tmj")),
        *(f"shaped.{suffix}" for suffix in ("maze", "png", "tmj")),
        *("ascii.txt", "box.txt", "solved.png", "tiles.png", "wide.tmx"),
    ],
)
def test_a_file_from_0_2(name):
    maze = fastmaze.load(VERSION_0_2 / name)
    assert (maze, maze.start, maze.goal) == (SHAPED if name.startswith("shaped") else MADE, *MARKS)
    if name == "marked.maze":
        assert (maze.algorithm, maze.options, maze.seed) == ("hunt_and_kill", OPTIONS, 2**64 - 2)


@pytest.mark.parametrize(("name", "expected"), [("batch.npz", BATCH), ("braided-batch.npz", BATCH.braid(0.5))])
def test_a_batch_file_from_0_2(name, expected):
    np.testing.assert_equal(fastmaze.load_batch(VERSION_0_2 / name).__getstate__(), expected.__getstate__())


def test_a_picture_from_0_2_whose_obstacles_are_blank():
    maze = fastmaze.load(VERSION_0_2 / "obstacles.png")
    assert (maze, maze.start, maze.goal) == (
        fastmaze.Maze.from_grid(np.arange(63).reshape(7, 9) % 5 == 2),
        (0, 0),
        (5, 6),
    )


@pytest.fixture(params=[0, 5])
def stored_by_0_3(request):
    return pickle.loads((VERSION_0_3 / f"all-protocol-{request.param}.pickle").read_bytes())


@pytest.mark.parametrize("name", MAKERS)
def test_every_lattice_from_0_3(stored_by_0_3, name):
    lattice = example(name, 5).masked(masks.shape("cross", 30), bridge=True)
    masked = reference.carve("eller", lattice, seed=3, join_probability=0.7).with_endpoints(*lattice.cells[[1, -2]])
    plain = reference.carve("wilson", example(name, 3), seed=2**64 - 1)
    for stem, made in ((name, plain), (f"{name}-masked", masked)):
        for maze in (stored_by_0_3[stem], fastmaze.load(VERSION_0_3 / f"{stem}.maze")):
            assert (maze, repr(maze), maze.options) == (made, repr(made), made.options)
            assert maze.lattice.seed == made.lattice.seed


def test_the_masked_mazes_of_a_book_from_0_3_keep_their_captions(stored_by_0_3):
    choose = partial(fastmaze.book_mazes, "wilson", 1, 9, 9, seed=1, mask=partial(masks.shape, "heart"))
    fastmaze.save_book(stored_by_0_3["book"], old := io.BytesIO())
    fastmaze.save_book([*choose(), *choose(lattice="weave")], new := io.BytesIO())
    assert old.getvalue() == new.getvalue()


def test_a_world_with_loops_from_0_3(stored_by_0_3):
    world = stored_by_0_3["world"]
    assert (world.seed, world.options) == (3, {"hunt_probability": 0, "loop_probability": 0.05})
