import copy
import json
import os
import pickle
import shutil
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil
import pytest
from helpers import DATA, MAZE, posix_only

import fastmaze
from fastmaze._core import stored, stores
from fastmaze._util import files

VERSION_1 = DATA / "version-1.maze"
VERSION_2 = DATA / "version-2.maze"


def test_the_version_1_fixture_opens_whole_and_is_written_alike(tmp_path):
    maze = fastmaze.load(VERSION_1)
    assert (maze.shape, maze.algorithm, maze.seed) == ((5, 70), "hunt_and_kill", 2**64 - 2)
    assert maze.options == {"scan": "columns", "hunt_probability": 0.1, "max_walk": 9}
    assert (maze.start, maze.goal) == ((0, 3), (4, 69))
    assert maze == fastmaze.reference.hunt_and_kill(5, 70, seed=maze.seed, **maze.options)
    assert maze.check().intact
    maze.save(tmp_path / "copy.maze")
    assert (tmp_path / "copy.maze").read_bytes() == VERSION_1.read_bytes()


def masked_example():
    maze = fastmaze.reference.eller(5, 70, seed=2).masked(np.indices((5, 70)).sum(axis=0) % 23 > 1)
    return maze.with_endpoints((0, 3), (4, 17))


@pytest.mark.parametrize("fewest_mapped", [0, 1 << 24])
def test_the_version_2_fixture_opens_whole_and_is_written_alike(tmp_path, monkeypatch, fewest_mapped):
    monkeypatch.setattr(stores, "FEWEST_MAPPED_BYTES", fewest_mapped)
    maze, expected = fastmaze.load(VERSION_2), masked_example()
    assert (maze, maze.start, maze.goal, maze.check()) == (expected, expected.start, expected.goal, expected.check())
    assert np.array_equal(maze.mask, expected.mask)
    maze.save(tmp_path / "copy.maze")
    assert (tmp_path / "copy.maze").read_bytes() == VERSION_2.read_bytes()


def test_a_mask_follows_the_walls_and_is_under_their_checksum(tmp_path):
    data, maze = VERSION_2.read_bytes(), masked_example()
    assert np.array_equal(np.memmap(VERSION_2, "<u8", "r", offset=512, shape=(5, 2, 2)), maze.walls)
    bits = np.unpackbits(np.frombuffer(data, np.uint8, offset=512 + 160), bitorder="little")
    assert np.array_equal(bits.reshape(5, 128), np.pad(maze.mask, ((0, 0), (0, 58))))
    (tmp_path / "a.maze").write_bytes(data[:-16] + bytes([data[-16] ^ 1]) + data[-15:])
    assert not fastmaze.load(tmp_path / "a.maze").check().intact
    for use in (fastmaze.Maze.suggest_endpoints, lambda maze: maze.mask):
        with pytest.raises(ValueError, match="damaged"):
            use(fastmaze.load(tmp_path / "a.maze"))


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
def test_a_loaded_maze_can_be_saved_over_its_own_file(tmp_path, mapped):
    maze = fastmaze.eller(300, 300, seed=1, file=tmp_path / "a.maze")
    maze.with_endpoints((1, 2), (3, 4)).save(tmp_path / "a.maze")
    again = fastmaze.load(tmp_path / "a.maze")
    assert maze == again == fastmaze.eller(300, 300, seed=1)
    assert (again.goal, again.check().intact) == ((3, 4), True)


def test_a_maze_too_large_for_the_disk_is_refused_at_once(banded, tmp_path):
    with pytest.raises(OSError, match=r"needs 2\.22 PiB of disk"):
        getattr(fastmaze, banded)(10**8, 10**8, file=tmp_path / "a.maze")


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
        (VERSION_1.read_bytes()[:8] + b"\4\0\0\0" + b"anything", "version is 4, newer"),
        (VERSION_1.read_bytes().replace(b"columns", b"rows   "), "header is damaged"),
        (lying(rows=6), "truncated: its header says 6x70"),
        (lying(rows=0), "header is invalid: rows"),
        (lying(cols=2**63), "header is invalid: cols"),
        (lying(goal=[5, 0]), "header is invalid: goal"),
        (lying(seed=None), "header is invalid: seed"),
        (lying(algorithm=7), "header is invalid: algorithm"),
        (lying(options={"hunt_probability": 7}), "header is invalid: hunt_probability"),
        (lying(start="absent"), "header is invalid: it lacks 'start'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_says_what_is_wrong(tmp_path, data, message):
    (tmp_path / "a.maze").write_bytes(data)
    with pytest.raises(ValueError, match=rf"a\.maze: .*{message}"):
        fastmaze.load(tmp_path / "a.maze")


@pytest.mark.parametrize("name", ["hunt", "eller"])
def test_a_recipe_of_an_unknown_algorithm_or_option_is_kept(tmp_path, name):
    options = {"join_probability": 0.5, "down_probability": 0.5, "bias": [1, 2]}
    data = lying(algorithm=name, options=options)
    (tmp_path / "a.maze").write_bytes(data)
    maze = fastmaze.load(tmp_path / "a.maze")
    assert (maze, maze.algorithm, maze.options) == (fastmaze.load(VERSION_1), name, options)
    maze.save(tmp_path / "b.maze")
    assert (tmp_path / "b.maze").read_bytes() == data


def test_a_recipe_that_no_longer_fits_is_not_cut_short(tmp_path):
    (tmp_path / "a.maze").write_bytes(lying(algorithm="hunt", options={"note": "x" * 370}, start=None, goal=None))
    maze = fastmaze.load(tmp_path / "a.maze").with_endpoints((4, 69), (4, 68))
    with pytest.raises(ValueError, match="recipe is too long"):
        maze.save(tmp_path / "b.maze")


WHOLE_USES = {
    "solve": lambda maze: maze.solve(),
    "solve in place": lambda maze: maze.solve((1, 1), (1, 1)),
    "distances": lambda maze: maze.distances((0, 0)),
    "farthest": lambda maze: maze.suggest_endpoints("farthest"),
    "braid": lambda maze: maze.braid(0),
    "tiles": lambda maze: maze.to_tiles(),
    "cells": lambda maze: maze.to_cells(),
    "connections": lambda maze: maze.to_connections(),
    "maze map": lambda maze: maze.to_maze_map(),
    "text": str,
    "solved crop": lambda maze: maze.to_text(solution=True, region=np.s_[:2, :2]),
    "crop of everything": lambda maze: maze.save("b.txt", region=np.s_[:999, :]),
    ".maze": lambda maze: maze.save("b.maze"),
    ".npy": lambda maze: maze.save("b.npy"),
    "book": lambda maze: fastmaze.save_book([maze], "b.pdf", answers=False),
}
OTHER_USES = {
    "walls": lambda maze: maze.walls,
    "crop": lambda maze: maze.to_tiles(np.s_[-2:, :]),
    "neighbors": lambda maze: maze.neighbors((0, 0)),
    "check": lambda maze: maze.check(),
    "==": lambda maze: maze == maze,
    "hash": hash,
    "pickle": pickle.dumps,
}


def damage(path, kind="one bit"):
    walls = path.read_bytes()[512:]
    others = {"zeros": bytes(len(walls)), "ones": b"\xff" * len(walls), "one bit": bytes([walls[0], walls[1] ^ 2])}
    with path.open("r+b") as file:
        file.seek(512)
        file.write(others.get(kind, np.random.default_rng(0).bytes(len(walls))))


@pytest.mark.parametrize("cols", [30, 128])
@pytest.mark.parametrize("kind", ["one bit", "zeros", "ones", "noise"])
@pytest.mark.parametrize("fewest_mapped", [0, 1 << 24])
def test_damage_is_found_and_never_passed_on(in_tmp, monkeypatch, cols, kind, fewest_mapped):
    monkeypatch.setattr(stores, "FEWEST_MAPPED_BYTES", fewest_mapped)
    fastmaze.eller(30, cols, seed=1).save(path := in_tmp / "a.maze")
    damage(path, kind)
    maze = fastmaze.load(path)
    for same in (maze, maze.with_endpoints((0, 0), (1, 1)), pickle.loads(pickle.dumps(maze))):
        for use in WHOLE_USES.values():
            with pytest.raises(ValueError, match="damaged"):
                use(same)
        for use in OTHER_USES.values():
            use(same)
        assert not same.check().intact
    assert list(in_tmp.iterdir()) == [path]


def test_a_crop_salvages_a_damaged_maze(tmp_path):
    (maze := fastmaze.eller(30, 30, seed=1)).save(tmp_path / "a.maze")
    damage(tmp_path / "a.maze")
    assert fastmaze.load(tmp_path / "a.maze").to_text(region=np.s_[2:, :]) == maze.to_text(region=np.s_[2:, :])


def test_the_checksum_is_verified_once(in_tmp, monkeypatch):
    MAZE.save("a.maze")
    maze, calls, checksum_of = fastmaze.load("a.maze"), [], stored.checksum_of
    monkeypatch.setattr(stored, "checksum_of", lambda *given: calls.append(1) or checksum_of(*given))
    for use in WHOLE_USES.values():
        use(maze.with_endpoints((0, 0), (1, 1)))
    assert len(calls) == 1


@pytest.mark.parametrize("made", [False, True])
def test_a_small_maze_owes_nothing_to_its_file(tmp_path, made):
    maze = fastmaze.eller(300, 300, seed=1, file=(path := tmp_path / "a.maze"))
    maze = maze if made else fastmaze.load(path)
    assert str(path) not in [file.path for file in psutil.Process().open_files()]
    path.write_bytes(b"")
    assert maze == fastmaze.eller(300, 300, seed=1)


@posix_only
@pytest.mark.parametrize("change", ["another maze", "the same size and time", "emptied", "one bit", "renamed first"])
def test_a_mapped_maze_notices_that_its_file_has_changed(in_tmp, mapped, change):
    path, other = in_tmp / "a.maze", in_tmp / "other.maze"
    for seed, each in enumerate((path, other)):
        fastmaze.eller(300, 300, seed=seed).save(each)
        os.utime(each, (1, 1))
    maze = fastmaze.load(path)
    clones = maze, copy.copy(maze), maze.with_endpoints((0, 0), (1, 1))
    assert maze.check().intact
    match change:
        case "another maze":
            shutil.copyfile(other, path)
        case "the same size and time":
            shutil.copy2(other, path)
        case "emptied":
            path.write_bytes(b"")
        case _:
            damage(path if change == "one bit" else path.rename("moved.maze"))
    for same in clones:
        for use in (WHOLE_USES | OTHER_USES).values():
            with pytest.raises(ValueError, match=r"a\.maze has changed"):
                use(same)


@posix_only
@pytest.mark.parametrize("method", ["check", "solve", "save"])
def test_a_change_during_the_work_gives_no_result(in_tmp, mapped, method):
    fastmaze.eller(2100, 2100, seed=1).save(path := in_tmp / "a.maze")
    os.utime(path, (1, 1))
    with pytest.raises(ValueError, match="has changed"):
        getattr(fastmaze.load(path), method)(*["b.maze"][: method == "save"], progress=lambda *_: os.utime(path))
    assert list(in_tmp.iterdir()) == [path]


@posix_only
@pytest.mark.parametrize("fewest_mapped", [0, 1 << 24])
def test_threads_that_write_one_file_each_get_their_own_maze(tmp_path, monkeypatch, fewest_mapped):
    monkeypatch.setattr(stores, "FEWEST_MAPPED_BYTES", fewest_mapped)
    with ThreadPoolExecutor(8) as pool:
        mazes = list(pool.map(lambda seed: fastmaze.eller(9, 9, seed=seed, file=tmp_path / "a.maze"), range(200)))
    assert mazes == [fastmaze.eller(9, 9, seed=seed) for seed in range(200)]
    assert fastmaze.load(tmp_path / "a.maze") in mazes


def test_where_a_file_must_be_mapped_after_its_renaming_another_writer_is_noticed(tmp_path, mapped, monkeypatch):
    monkeypatch.setattr(files, "RENAMES_OPEN_FILES", False)
    assert fastmaze.eller(9, 9, seed=1, file=tmp_path / "a.maze") == fastmaze.eller(9, 9, seed=1)
    monkeypatch.setattr(Path, "replace", lambda partial, target: shutil.copyfile(VERSION_1, target))
    with pytest.raises(OSError, match="another writer"):
        fastmaze.eller(9, 9, seed=1, file=tmp_path / "b.maze")
