"""Tiled maps in the forms that the format allows, and the ones that must be refused."""

import base64
import math
import os
import traceback
import tracemalloc
import zlib
from pathlib import Path

import numpy as np
import pytest
import pytmx
from helpers import MAZE, TILES, posix_only
from tiled_maps import ENCODINGS, SIDE, group, level, object_layer, point, tile_layer, tileset, write

import fastmaze
from fastmaze.formats.tiled import external

SAMPLES = Path(__file__).parents[1] / "data" / "samples"
GIDS, START, GOAL = TILES.astype(np.uint32) + 1, (1, 2), (2, 5)
WALLS, MARKS = tile_layer(GIDS), object_layer(point("start", START), point("goal", GOAL))
MARKED = (MAZE, START, GOAL)
SECRET = "hunter2"


def with_marks(maze):
    return maze, maze.start, maze.goal


@pytest.fixture(params=[".tmj", ".tmx"])
def load(request, tmp_path):
    def load(*layers, wall=None, **more):
        path = write(tmp_path / "maps" / f"a{request.param}", level(TILES.shape, *layers, **more))
        return with_marks(fastmaze.load(path, wall=wall))

    return load


@pytest.mark.parametrize("name", ["external-tileset.tmj", "offset-layer.tmj", "group-layer.tmj"])
def test_samples(name):
    assert with_marks(fastmaze.load(SAMPLES / name)) == (fastmaze.hunt_and_kill(8, 10, seed=1), (5, 5), (2, 2))


def test_the_base64_sample():
    maze = fastmaze.load(SAMPLES / "base64.tmj")
    assert (maze.shape, maze.start, maze.goal, len(maze.solve()) - 1) == ((6, 9), (3, 0), (5, 6), 22)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_encodings_with_flipped_and_empty_tiles(load, encoding):
    rng = np.random.default_rng(1)
    gids = (GIDS | rng.integers(16, size=GIDS.shape, dtype=np.uint32) << 28) * (TILES | (rng.random(GIDS.shape) < 0.5))
    assert load(tile_layer(gids, encoding), MARKS) == MARKED


@pytest.mark.parametrize("encoding", ["csv", "", "zlib", "gzip"])
def test_pytmx_reads_the_same_walls(tmp_path, encoding):
    write(tmp_path / "art.tsx", tileset(type="tileset"))
    document = level(TILES.shape, tile_layer(GIDS + 4, encoding), tilesets=[{"firstgid": 5, "source": "art.tsx"}])
    theirs = pytmx.TiledMap(str(path := write(tmp_path / "a.tmx", document)))
    walls = [[theirs.tile_properties.get(gid, {}).get("collides", 0) for gid in row] for row in theirs.layers[0].data]
    assert np.array_equal(fastmaze.load(path).to_tiles(), walls)


def test_offsets_add_up_through_groups(load):
    moved = object_layer(point("start", (START[0] - 1, START[1] - 2)), offsety=2 * SIDE)
    assert (
        load(WALLS, group(group(moved, offsetx=5 * SIDE), offsetx=-SIDE), object_layer(point("goal", GOAL))) == MARKED
    )
    assert load(group(WALLS, MARKS, offsetx=40.5, offsety=-70)) == MARKED
    assert load(group(WALLS | {"offsety": SIDE}, offsety=SIDE), MARKS) == (MAZE, (0, 2), (1, 5))


@pytest.mark.parametrize("field", ["name", "type", "class"])
@pytest.mark.parametrize("case", [str.upper, str.title])
def test_marks_by_name_or_class_in_any_case(load, field, case):
    marks = (point("", cell) | {field: case(word)} for word, cell in (("start", START), ("goal", GOAL)))
    assert load(WALLS, object_layer(*marks, point("chest", (0, 0)))) == MARKED


def test_a_name_overrides_a_class(load):
    assert load(WALLS, object_layer(point("start", START, type="start"), point("goal", GOAL, type="start"))) == MARKED


def placed(mark, center, rotation):
    """Return the mark, moved so that `center`, turned clockwise round its position, is where that position was."""
    (x, y), cos, sin = center, math.cos(math.radians(rotation)), math.sin(math.radians(rotation))
    return mark | {"x": mark["x"] - x * cos + y * sin, "y": mark["y"] - x * sin - y * cos, "rotation": rotation}


@pytest.mark.parametrize("rotation", [0, 90, -135])
@pytest.mark.parametrize(
    ("alignment", "center"),
    [
        ("unspecified", (24, -40)),
        ("topleft", (24, 40)),
        ("top", (0, 40)),
        ("topright", (-24, 40)),
        ("left", (24, 0)),
        ("center", (0, 0)),
        ("right", (-24, 0)),
        ("bottomleft", (24, -40)),
        ("bottom", (0, -40)),
        ("bottomright", (-24, -40)),
    ],
)
def test_a_mark_is_the_center_of_a_tile_object_or_a_rectangle(load, alignment, center, rotation):
    start = placed(point("", START, gid=3 | 1 << 31, width=48, height=80), center, rotation)
    goal = placed(point("goal", GOAL, width=48, height=80), (24, 40), rotation)
    assert load(WALLS, object_layer(start, goal), tilesets=[tileset(firstgid=1, objectalignment=alignment)]) == MARKED


def test_a_tile_object_with_no_size_and_a_polygon(load):
    start = placed(point("start", START, gid=1), (8 + 32, -8 - 16), 0)
    corners = [{"x": 0, "y": 0}, {"x": 64, "y": 0}, {"x": 0, "y": -64}]
    goal = placed(point("goal", GOAL, polygon=corners), (32, -32), 0)
    assert (
        load(WALLS, object_layer(start, goal), tilesets=[tileset(firstgid=1, tileoffset={"x": 32, "y": -16})]) == MARKED
    )


def test_marks_painted_in_the_layer(load):
    assert load(tile_layer(MAZE.with_endpoints(START, GOAL).to_tiles(marks=True) + 1)) == MARKED


def test_the_nearest_goal_counts(load):
    assert load(WALLS, object_layer(point("goal", (2, 6))), MARKS) == MARKED


@pytest.mark.parametrize("suffix", [".tj", ".tx"])
def test_templates(load, tmp_path, suffix):
    write(tmp_path / "art" / "art.tsx", tileset(type="tileset"))
    source, tile = {"firstgid": 7, "source": "art.tsx"}, {"gid": 9, "width": 48, "height": 48}
    start = placed(point("", START, template=f"../art/hero{suffix}"), (24, -24), 0)
    marks = object_layer(start, point("goal", GOAL))
    with pytest.raises(ValueError, match=r"its template .* cannot be opened"):
        load(WALLS, marks)
    assert load(WALLS, marks, MARKS) == MARKED
    write(tmp_path / "art" / f"hero{suffix}", {"type": "template", "tileset": source, "object": tile})
    assert load(WALLS, marks) == MARKED


@pytest.mark.parametrize("name", ["art.tsj", "art.tsx", "art.json", "ART.TSX"])
def test_external_tilesets(load, tmp_path, name):
    gids = GIDS + 4 * (np.arange(GIDS.shape[1], dtype=np.uint32) % 2)
    tilesets = [tileset(firstgid=1), {"firstgid": 5, "source": f"../art/{name}"}]
    assert load(WALLS, MARKS, tilesets=tilesets) == MARKED  # It uses no tile of the missing one.
    with pytest.raises(ValueError, match=f"{name}' cannot be opened"):
        load(tile_layer(gids), MARKS, tilesets=tilesets)
    write(tmp_path / "art" / name, tileset(type="tileset"))
    assert load(tile_layer(gids), MARKS, tilesets=tilesets) == MARKED


def test_a_given_wall_needs_no_tileset(load):
    assert load(WALLS, MARKS, tilesets=[{"firstgid": 1, "source": "lost.tsx"}], wall=2) == MARKED


def test_many_kinds_of_wall_and_floor(load):
    gids = 4 * np.random.default_rng(1).integers(30, size=GIDS.shape) + GIDS
    assert load(tile_layer(gids), MARKS, tilesets=[tileset(firstgid=1 + 4 * at) for at in range(30)]) == MARKED


def test_the_walls_are_the_layer_named_maze_or_the_one_that_collides(load):
    ground, solid = tile_layer(np.ones_like(GIDS)), tile_layer(2 * np.ones_like(GIDS))
    assert load(ground, group(WALLS), MARKS) == load(solid, WALLS | {"name": "Maze"}, MARKS) == MARKED
    with pytest.raises(ValueError, match="2 layers of tiles; name the one"):
        load(solid, group(WALLS))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", SECRET),
        ("a.json", f'{{"password": "{SECRET}"}}'),
        ("a.json", f'{{"tilewidth": "{SECRET}"}}'),
        ("a.tsj", f'{{"tiles": [], "objectalignment": "{SECRET}"}}'),
        ("a.tsx", f"<{SECRET}/>"),
        ("a.tsx", f'<?xml version="1.0" encoding="{SECRET}"?><tileset/>'),
        ("a.tsx", f'<!DOCTYPE t [<!ENTITY a "{SECRET}">]><tileset tilewidth="16"/>'),
    ],
)
def test_another_file_is_no_tileset_and_is_not_quoted(load, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    with pytest.raises(ValueError, match="is not a valid Tiled tileset") as caught:
        load(WALLS, tilesets=[{"firstgid": 1, "source": f"../{name}"}])
    error = caught.value
    while error:
        assert SECRET not in "".join(traceback.format_exception_only(error))
        error = error.__context__


@posix_only
def test_a_tileset_must_be_a_regular_file_of_sane_size(load, tmp_path, monkeypatch):
    os.mkfifo(tmp_path / "pipe.tsj")
    (tmp_path / "folder.tsj").mkdir()
    monkeypatch.setattr(
        external, "MAX_BYTES", write(tmp_path / "large.tsj", tileset(type="tileset")).stat().st_size - 1
    )
    problems = {
        "../pipe.tsj": "regular",
        "../folder.tsj": "regular",
        "../large.tsj": "larger",
        "../a.key": "extensions",
    }
    for source, problem in (problems | {"//host.invalid/share/a.tsx": "network path"}).items():
        with pytest.raises(ValueError, match=problem):
            load(WALLS, tilesets=[{"firstgid": 1, "source": source}])


def packed(data):
    return tile_layer(GIDS, "zlib", data=base64.b64encode(data).decode())


def test_no_more_than_the_stated_size_is_unpacked(load):
    bomb = packed(zlib.compress(bytes(20 << 20)))
    load(WALLS)  # So that no import is counted.
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="but has more tiles"):
            load(bomb)
        assert tracemalloc.get_traced_memory()[1] < 2 << 20
    finally:
        tracemalloc.stop()
    huge = {"height": 10**8, "width": 10**8}
    with pytest.raises(MemoryError, match="a map 100000000 tiles high"):
        load(bomb | huge, **huge)


@pytest.mark.parametrize(
    ("layers", "more", "message"),
    [
        ([tile_layer(GIDS, "", compression="zstd")], {}, "compressed with 'zstd', which cannot be read; in Tiled"),
        ([tile_layer(GIDS, "") | {"encoding": "hex"}], {}, "encoded as 'hex'"),
        ([tile_layer(GIDS, "", data="@@@@")], {}, "damaged"),
        ([packed(zlib.compress(GIDS.tobytes())[:-2])], {}, "damaged"),
        ([packed(b"junk")], {}, "damaged"),
        ([tile_layer(GIDS[1:], "gzip", height=7)], {}, "but has 90 tiles"),
        ([tile_layer(GIDS + 0.5)], {}, "whole numbers"),
        ([WALLS], {"height": 6}, "does not fit the map's size"),
        ([WALLS], {"infinite": True}, "turn off Infinite"),
        ([WALLS], {"orientation": "isometric"}, "'isometric'"),
        ([MARKS], {}, "no tile layer"),
        ([tile_layer(np.where(TILES, 2, 5))], {}, r"tile \(1, 1\) has the ID 5, which is in none"),
        ([WALLS, MARKS, object_layer(point("Start", (0, 0)))], {}, "second start"),
        ([WALLS, MARKS | {"offsetx": SIDE, "offsety": SIDE}], {}, "not on the floor"),
        ([WALLS, MARKS | {"offsety": -900}], {}, "not on the floor"),
        ([tile_layer(MAZE.with_endpoints(None, GOAL).to_tiles(marks=True))], {"tilesets": []}, "'collides'"),
    ],
)
def test_a_bad_map_gets_the_cause(load, layers, more, message):
    with pytest.raises(ValueError, match=message):
        load(*layers, **more)


def test_mark_tiles_may_be_in_a_layer_of_their_own(load):
    items = np.zeros_like(GIDS)
    items[2 * START[0] + 1, 2 * START[1]], items[2 * GOAL[0] + 1, 2 * GOAL[1]] = 3, 4
    assert load(WALLS, tile_layer(items, name="items", offsetx=SIDE)) == MARKED


def test_a_lone_mark_tile_needs_no_tile_that_collides(load):
    gids = GIDS.copy()
    gids[2 * START[0] + 1, 2 * START[1] + 1] = 3
    art = tileset(firstgid=1, tiles=[{"id": 2, "type": "Start"}])
    assert load(tile_layer(gids), tilesets=[art]) == (MAZE, START, None)


def test_two_odd_walls_do_not_become_floor(load):
    gids = GIDS.copy()
    gids[2, 2], gids[2, 4] = 3, 4
    with pytest.raises(ValueError, match="neither the wall nor the floor"):
        load(tile_layer(gids), MARKS, tilesets=[tileset(firstgid=1, tiles=[])])


def test_a_hidden_mark_counts_only_if_there_is_no_other(load):
    hidden = group(object_layer(point("start", START), point("goal", (1, 1))), visible=0)
    assert load(WALLS, hidden, object_layer(point("goal", GOAL))) == MARKED


def test_json_from_before_tiled_1_2(tmp_path):
    art = tileset(firstgid=1, tiles={"2": {"type": "start"}}, tileproperties={"1": {"collides": True}})
    gids = GIDS.copy()
    gids[2 * START[0] + 1, 2 * START[1] + 1], gids[1, 1:6:2] = 3, 4
    document = level(TILES.shape, tile_layer(gids), tilesets=[art], properties={"author": "me"})
    assert with_marks(fastmaze.load(write(tmp_path / "a.tmj", document))) == (MAZE, START, None)


@pytest.mark.parametrize("suffix", [".tx", ".tj"])
def test_an_object_inherits_visible_from_its_template(load, tmp_path, suffix):
    write(tmp_path / "art" / f"old{suffix}", {"type": "template", "object": {"name": "start", "visible": False}})
    hidden = point("start", (0, 0), template=f"../art/old{suffix}")
    assert load(WALLS, MARKS, object_layer(hidden)) == MARKED
    with pytest.raises(ValueError, match="a second start"):
        load(WALLS, MARKS, object_layer(hidden | {"visible": True}))


@pytest.mark.parametrize("name", ["maze", "Collision", "collisions", " WALLS "])
def test_the_layer_of_walls_is_found_by_its_name(load, name):
    ground = tile_layer(np.ones_like(GIDS), name="ground")
    assert load(ground, tile_layer(GIDS, name=name), MARKS, tilesets=[tileset(firstgid=1, tiles=[])]) == MARKED


def test_a_layer_named_maze_wins_over_the_other_names(load):
    assert load(tile_layer(np.full_like(GIDS, 2)), tile_layer(GIDS, name="maze"), MARKS) == MARKED


def test_a_collision_layer_and_an_empty_one():
    maze = fastmaze.load(SAMPLES / "collision-layer.tmx")
    assert (maze.shape, len(maze.solve()) - 1) == ((4, 5), 7)
    with pytest.raises(ValueError, match="its layer 'Tile Layer 1' is empty"):
        fastmaze.load(SAMPLES / "empty-layer.tmx")
