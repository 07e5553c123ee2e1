import contextlib
import json
import pickle
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from helpers import MAZE, assert_walkable, posix_only

import fastmaze

VERSION_1 = Path(__file__).with_name("data") / "version-1.maze"


def test_the_version_1_fixture_opens_whole_and_is_written_alike(tmp_path):
    maze = fastmaze.load(VERSION_1)
    assert (maze.shape, maze.algorithm, maze.seed) == ((5, 70), "hunt_and_kill", 2**64 - 2)
    assert maze.options == {"scan": "columns", "hunt_probability": 0.1, "max_walk": 9}
    assert (maze.start, maze.goal) == ((0, 3), (4, 69))
    assert maze == fastmaze.reference.hunt_and_kill(5, 70, seed=maze.seed, **maze.options)
    assert maze.check().intact
    maze.save(tmp_path / "copy.maze")
    assert (tmp_path / "copy.maze").read_bytes() == VERSION_1.read_bytes()


def test_numpy_alone_reads_it(tmp_path):
    MAZE.save(tmp_path / "a.maze")
    rows, cols = np.memmap(tmp_path / "a.maze", "<u8", "r", offset=16, shape=2).tolist()
    walls = np.memmap(tmp_path / "a.maze", "<u8", "r", offset=512, shape=(rows, 2, (cols + 63) // 64))
    assert (rows, cols) == (3, 7)
    assert np.array_equal(walls, MAZE.walls)
    assert struct.unpack_from("<I", (tmp_path / "a.maze").read_bytes(), 32) == (zlib.crc32(walls),)
    assert repr(fastmaze.load(tmp_path / "a.maze")) == "<Maze 3x7>"


def test_the_longest_recipe_fits(tmp_path):
    options = {"scan": "columns", "hunt_probability": 1.2345678901234567e-300, "max_walk": 2**63 - 1}
    assert fastmaze.hunt_and_kill(2, 2, seed=2**64 - 1, file=tmp_path / "a.maze", **options).options == options


@posix_only
def test_a_loaded_maze_can_be_saved_over_its_own_file(tmp_path):
    maze = fastmaze.eller(300, 300, seed=1, file=tmp_path / "a.maze")
    maze.with_endpoints((1, 2), (3, 4)).save(tmp_path / "a.maze")
    again = fastmaze.load(tmp_path / "a.maze")
    assert maze == again == fastmaze.eller(300, 300, seed=1)
    assert (again.goal, again.check().intact) == ((3, 4), True)


def test_a_maze_too_large_for_the_disk_is_refused_at_once(generate, tmp_path):
    with pytest.raises(OSError, match=r"needs 2\.22 PiB of disk"):
        generate(10**8, 10**8, file=tmp_path / "a.maze")


def lying(rows=5, cols=70, **changes):
    """The fixture with another header, whose own checksum is right."""
    data = VERSION_1.read_bytes()
    facts = {name: value for name, value in (json.loads(data[36:512]) | changes).items() if value != "absent"}
    body = struct.pack("<QQ", rows, cols) + data[32:36] + json.dumps(facts).encode().ljust(476)
    return data[:12] + struct.pack("<I", zlib.crc32(body)) + body + data[512:]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"+--+\n|  |\n+--+\n", "not a .maze file"),
        (VERSION_1.read_bytes()[:5], "truncated"),
        (VERSION_1.read_bytes()[:100], "truncated"),
        (VERSION_1.read_bytes()[:-1], "truncated"),
        (VERSION_1.read_bytes() + b"\0", "too long"),
        (VERSION_1.read_bytes()[:8] + b"\2\0\0\0" + b"anything", "version is 2, newer"),
        (VERSION_1.read_bytes().replace(b"columns", b"rows   "), "header is damaged"),
        (lying(rows=6), "truncated: its header says 6x70"),
        (lying(rows=0), "header is invalid: rows"),
        (lying(cols=2**63), "header is invalid: cols"),
        (lying(goal=[5, 0]), "header is invalid: goal"),
        (lying(seed=None), "header is invalid: seed"),
        (lying(algorithm="prim"), "header is invalid: algorithm"),
        (lying(options={"hunt_probability": 7}), "header is invalid: hunt_probability"),
        (lying(start="absent"), "header is invalid: it lacks 'start'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_says_what_is_wrong(tmp_path, data, message):
    (tmp_path / "a.maze").write_bytes(data)
    with pytest.raises(ValueError, match=rf"a\.maze: .*{message}"):
        fastmaze.load(tmp_path / "a.maze")


@pytest.mark.parametrize("cols", [70, 128])
@pytest.mark.parametrize("damage", ["one bit", "zeros", "ones", "noise"])
@pytest.mark.parametrize("checked_first", [False, pytest.param(True, marks=posix_only)])
def test_damage_is_found_survived_and_never_laundered(tmp_path, cols, damage, checked_first):
    path = tmp_path / "a.maze"
    fastmaze.eller(20, cols, seed=1).save(path)
    walls = path.read_bytes()[512:]
    maze = fastmaze.load(path)
    if checked_first:
        assert maze.check().perfect
    with path.open("r+b") as file:
        file.seek(512)
        noise = np.random.default_rng(0).bytes(len(walls))
        file.write(
            {"one bit": bytes([walls[0] ^ 2]), "zeros": bytes(len(walls)), "ones": b"\xff" * len(walls)}.get(
                damage, noise
            )
        )

    for goal in [(19, cols - 1), (0, cols - 1), (19, 0), (1, 1)]:
        with contextlib.suppress(fastmaze.NoPathError):
            solution = maze.solve(goal=goal)
            assert_walkable(maze, solution)
            assert tuple(solution[-1]) == goal
    assert maze.distances((19, cols - 1)).shape == (20, cols)
    for same in (maze, maze.with_endpoints((0, 0), (1, 1)), pickle.loads(pickle.dumps(maze))):
        assert not same.check().intact
        for name in ("b.maze", "b.npy"):
            with pytest.raises(ValueError, match="damaged"):
                same.save(tmp_path / name)
        with pytest.raises(ValueError, match="damaged"):
            same.braid(0)
        with pytest.raises(ValueError, match="damaged"):
            same.save(tmp_path / "b.txt", region=np.s_[:999, :])
    assert list(tmp_path.iterdir()) == [path]
