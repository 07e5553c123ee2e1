"""Mazes are drawn here by plain Python, in many styles, and must read back as themselves."""

import random
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage

import fastmaze
from fastmaze import Maze
from fastmaze.loading import load_with_remarks

SAMPLES = Path(__file__).parents[1] / "data" / "samples"
SHOWN = fastmaze.hunt_and_kill(4, 6, seed=7)
TILE_FORMATS = (".npy", ".csv", ".map", ".tmj", ".tmx")


def read(path, wall=None):
    remarks = []
    return load_with_remarks(path, wall, None, remarks.append), " ".join(remarks)


def with_marks(maze):
    return maze, maze.start, maze.goal


@pytest.mark.parametrize(
    ("names", "ends"),
    [
        ("clean.txt x-walls.txt star-walls.txt digits.txt", ((3, 1), (1, 3))),
        ("odd-marks.txt", ((1, 3), (3, 1))),
        ("underscores.txt ends-above.txt floor-is-one.csv with-index.csv", (None, None)),
    ],
)
def test_samples(names, ends):
    for name in names.split():
        assert with_marks(fastmaze.load(SAMPLES / name)) == (SHOWN, *ends), name


def test_two_readings_are_named_and_the_option_chooses():
    path = SAMPLES / "no-border.csv"
    with pytest.raises(ValueError, match=r"wall=1 .* 3x3 maze in 2 pieces, and wall=0 .* perfect 4x4"):
        fastmaze.load(path)
    maze = fastmaze.load(path, wall=0)
    assert (maze.to_tiles()[1:-1, 1:-1] == 1 - np.loadtxt(path, delimiter=",")).all()
    assert fastmaze.load(path, wall="1").check().components == 2
    with pytest.raises(ValueError, match="names no tile"):
        fastmaze.load(path, wall="#")
    with pytest.raises(TypeError, match="wall must be"):
        fastmaze.load(path, wall=0.5)


def drawn(tiles, ends, rng):
    """Text, and its extension."""
    wall, floor = rng.choice(["# ", "#.", "#-", "█ ", "X ", "XO", "*.", "* ", "%.", "@ ", "+ ", "10", "01", "W.", "▓░"])
    rows = [[(floor, wall)[tile] for tile in row] for row in tiles.tolist()]
    for (y, x), letter in zip(ends, rng.choice(["SG", "se", "AB", "ab", "SF", "PT", "23"]), strict=False):
        rows[y][x] = letter
    separator = rng.choice(["", "", " ", ",", ";", "\t", ", "] if floor != " " else ["", " "])
    lines = [separator.join(row) for row in rows]
    if separator == "," and rng.random() < 0.5:
        header = ",".join(["", *map(str, range(len(rows[0])))])
        lines = [header, *(f"{index},{line}" for index, line in enumerate(lines))]
    else:
        above = rng.choice([[], [], ["Level one"], [f"{len(rows)} {len(rows[0])}"], [str(len(rows)), "by me"]])
        lines = [*above, *lines, *rng.choice([[], [], ["the end"], ["1 1"]])]
    indent = rng.choice(["", "", "  "])
    return "".join(f"{indent}{line}\n" for line in lines), ".csv" if separator in (",", ";") else ".txt"


@pytest.mark.parametrize("kind", ["lattice", "no border", "grid"])
def test_tiles_in_any_style_read_back(tmp_path, kind):
    rng, refused = random.Random(kind), 0
    for _ in range(300):
        maze = fastmaze.wilson(rng.randint(4, 7), rng.randint(4, 7), seed=rng.getrandbits(32))
        maze = maze.braid(rng.choice([0, 0.5])) if kind == "lattice" else maze
        cells = maze.suggest_endpoints("random") if rng.random() < 0.7 else ()
        tiles, ends = maze.to_tiles(), [(2 * row + 1, 2 * col + 1) for row, col in cells]
        if kind == "no border":
            tiles, ends = tiles[1:-1, 1:-1], [(y - 1, x - 1) for y, x in ends]
            if tiles.sum() - tiles[1:-1, 1:-1].sum() == 1:
                continue  # In 0 and 1, its floor is taken for the wall of a smaller maze with one opening.
        elif kind == "grid":
            tiles = np.pad(tiles, ((0, 0), (0, 1)), constant_values=1)
            tiles[1:3, -2] = 0
            maze, cells = Maze.from_grid(tiles), ends
        text, suffix = drawn(tiles, ends, rng)
        (path := tmp_path / f"a{suffix}").write_text(text, encoding="utf-8")
        try:
            again, remark = read(path)
        except ValueError:
            # With no border, the rows may not be told from the rest, or the wall from the floor. That is no misreading.
            assert kind == "no border", text
            refused += 1
            continue
        assert with_marks(again) == (maze, *(cells or (None, None))), text
        assert ("grid of floor tiles" in remark) == (kind == "grid"), text
    assert refused < 150  # Most of those have spaces for their floor.


@pytest.mark.parametrize(("width", "height"), [(1, 1), (2, 1), (3, 2)])
def test_underscores(tmp_path, width, height):
    for seed in range(30):
        maze = fastmaze.kruskal(3 + seed % 3, 3 + seed % 4, seed=seed)
        lines = ["My maze", " " + " ".join(["_" * width] * maze.shape[1])]
        for row in maze.to_cells().tolist():
            for south in " " * (height - 1) + "_":
                lines += ["|" + "".join((" " if c & 4 else south) * width + (" " if c & 2 else "|") for c in row)]
        (tmp_path / "a.txt").write_text("\n".join(lines))
        assert fastmaze.load(tmp_path / "a.txt") == maze


@pytest.mark.parametrize(("wall", "corridor"), [(2, 2), (1, 3), (1, 2)])
def test_text_stretched_sideways(tmp_path, wall, corridor):
    rows = ("".join(" #"[tile] * (wall, corridor)[x % 2] for x, tile in enumerate(row)) for row in SHOWN.to_tiles())
    (tmp_path / "a.txt").write_text("\n".join(rows))
    assert fastmaze.load(tmp_path / "a.txt") == SHOWN


@pytest.mark.parametrize("suffix", TILE_FORMATS)
@pytest.mark.parametrize(("corridor", "wall"), [(1, 1), (2, 1), (3, 1), (3, 3), (1, 2)])
def test_our_levels_read_back(tmp_path, suffix, corridor, wall):
    rng, path = np.random.default_rng(corridor), tmp_path / f"a{suffix}"
    for seed in range(12):
        maze = fastmaze.eller(6, 7, seed=seed)
        maze = maze.with_rooms([np.s_[1:4, 2:5]]) if seed % 2 else maze
        maze = maze.masked(rng.random((6, 7)) < 0.8) if seed % 3 else maze
        maze = maze.with_endpoints(*maze.suggest_endpoints("random")) if suffix.startswith(".tm") else maze
        maze.save(path, corridor_tiles=corridor, wall_tiles=wall, posts=seed < 6)
        again, remark = read(path)
        assert with_marks(again) == with_marks(maze)
        assert bool(remark) == (corridor + wall > 2 and not suffix.startswith(".tm")) or corridor + wall == 2


@pytest.mark.parametrize("suffix", [".tmj", ".tmx"])
def test_a_tiled_map_says_whether_it_is_a_room_or_a_wide_corridor(tmp_path, suffix):
    room, cell = Maze.from_cells([[6, 12], [3, 9]]), Maze.from_cells([[0]])
    for maze, options in ((room, {"posts": False}), (cell, {"corridor_tiles": 3})):
        maze.save(tmp_path / f"a{suffix}", **options)
        assert fastmaze.load(tmp_path / f"a{suffix}") == maze


def test_painted_tiles_keep_their_marks(tmp_path):
    maze = SHOWN.with_endpoints((3, 1), (1, 3))
    for tiles in (maze.to_tiles(marks=True), maze.to_tiles(solution=True)):
        np.save(tmp_path / "a.npy", tiles)
        assert with_marks(fastmaze.load(tmp_path / "a.npy")) == with_marks(maze)
    np.save(tmp_path / "a.npy", 255 * SHOWN.to_tiles())
    assert fastmaze.load(tmp_path / "a.npy") == SHOWN


def test_a_field_of_obstacles_is_a_cell_for_each_free_tile(tmp_path):
    blocked = np.random.default_rng(1).random((20, 31)) < 0.25
    rows = "\n".join("".join(".@"[tile] for tile in row) for row in blocked.tolist())
    (tmp_path / "a.map").write_text(f"type octile\nheight 20\nwidth 31\nmap\n{rows}")
    (tmp_path / "a.txt").write_text(rows.replace("@", "#"))
    for name in ("a.map", "a.txt"):
        maze, remark = read(tmp_path / name)
        assert (maze.mask == ~blocked).all()
        assert maze.check().components == ndimage.label(~blocked)[1]
        assert "grid of floor tiles" in remark


@pytest.mark.parametrize("suffix", [".txt", *TILE_FORMATS])
@pytest.mark.parametrize("rows", [np.s_[:4], np.s_[4:8]])
def test_a_strip_is_named(tmp_path, suffix, rows):
    walls = fastmaze.EllerStream(12, seed=3).take(8)
    fastmaze.Strip(walls[rows], 12, walls[3] if rows.start else None).save(tmp_path / f"a{suffix}")
    with pytest.raises(ValueError, match=r"a strip or a window|picture only"):
        fastmaze.load(tmp_path / f"a{suffix}")


def test_the_bottom_of_a_maze_with_two_openings_is_no_puzzle(tmp_path):
    (tmp_path / "a.txt").write_text("+   +---+   +\n|       |   |\n+---+---+---+")
    with pytest.raises(ValueError, match=r"no path joins them .* a strip"):
        fastmaze.load(tmp_path / "a.txt")


def test_from_cells_undoes_to_cells():
    maze = fastmaze.eller(5, 70, seed=1).braid(0.5)
    assert Maze.from_cells(maze.to_cells()) == Maze.from_cells(maze.to_cells().tolist()) == maze


@pytest.mark.parametrize(
    ("make", "array", "message"),
    [
        (Maze.from_cells, [[2, 0]], r"cell \(0, 0\) and the one to its east disagree"),
        (Maze.from_cells, [[0], [1]], r"cell \(0, 0\) and the one to its south disagree"),
        (Maze.from_cells, [[0, 5]], "opening in its border, in column 1"),
        (Maze.from_cells, [[0], [8]], "opening in its border, in row 1"),
        (Maze.from_cells, [[16]], "only 0 to 15"),
        (Maze.from_cells, [0], "must have the shape"),
        (Maze.from_grid, [[1, 1]], "no floor"),
        (Maze.from_grid, [[0, 2]], "only 0 and 1"),
        (Maze.from_grid, [0], "must have the shape"),
    ],
)
def test_bad_arrays(make, array, message):
    with pytest.raises(ValueError, match=message):
        make(array)


def test_a_part_with_few_openings_is_named_in_text(tmp_path):
    for part in (fastmaze.EllerStream(1, seed=1).take_strip(3), fastmaze.HuntAndKillWorld(seed=1).window(0, 0, 1, 1)):
        part.save(tmp_path / "a.txt")
        with pytest.raises(ValueError, match=r"picture only .a strip or a window"):
            fastmaze.load(tmp_path / "a.txt")


def test_one_wall_on_the_edge_leaves_two_readings(tmp_path):
    (path := tmp_path / "a.txt").write_text("QQQKQQQ\nQKQKQKQ\nQKQKQKQ\nQKKKKKQ\nQQQQQQQ")
    with pytest.raises(ValueError, match=r"wall='Q' .* 2x3 maze with one opening, and wall='K' .* perfect 3x4"):
        fastmaze.load(path)
    assert [fastmaze.load(path, wall=wall).shape for wall in "QK"] == [(2, 3), (3, 4)]


@pytest.mark.parametrize(("symbols", "border"), [("-@", 0), ("-@", 1), ("_X", 0), (" |", 1), (".|", 1), (" -", 1)])
def test_one_kind_of_stroke_is_a_tile(tmp_path, symbols, border):
    tiles = SHOWN.to_tiles() if border else SHOWN.to_tiles()[1:-1, 1:-1]
    (tmp_path / "a.txt").write_text("\n".join("".join(symbols[tile] for tile in row) for row in tiles))
    assert fastmaze.load(tmp_path / "a.txt") == SHOWN


@pytest.mark.parametrize("form", [repr, str, lambda tiles: "maze = " + str(tiles.tolist()).replace("], ", "],\n")])
def test_an_array_as_a_program_prints_it(tmp_path, form):
    (tmp_path / "a.txt").write_text(form(SHOWN.to_tiles()))
    assert fastmaze.load(tmp_path / "a.txt") == SHOWN


@pytest.mark.parametrize("names", ["path wall start end", "0 1 Start Goal", "⬜ ⬛ 🟩 🟥", ". # ^ ?"])
def test_a_start_that_says_so_comes_first(tmp_path, names):
    maze = SHOWN.with_endpoints((3, 1), (1, 3))
    np.savetxt(tmp_path / "a.csv", np.array(names.split())[maze.to_tiles(marks=True)], "%s", ",", encoding="utf-8")
    assert with_marks(fastmaze.load(tmp_path / "a.csv")) == with_marks(maze)


@pytest.mark.parametrize("strokes", ["─│┌┐└┘├┤┬┴┼", "━┃┏┓┗┛┣┫┳┻╋", "═║╔╗╚╝╠╣╦╩╬", "─│╭╮╰╯├┤┬┴┼"])
@pytest.mark.parametrize("pitch", [2, 3, 4])
def test_box_drawings_of_any_weight_and_pitch(tmp_path, strokes, pitch):
    lines = SHOWN.to_text(style="box").translate(str.maketrans("─│┌┐└┘├┤┬┴┼", strokes)).splitlines()
    rows = ("".join(letter for x, letter in enumerate(line) if x % 4 < pitch) for line in lines)
    (tmp_path / "a.txt").write_text("\n".join(rows), encoding="utf-8")
    assert fastmaze.load(tmp_path / "a.txt") == SHOWN


@pytest.mark.parametrize("margin", ["", ",,"])
@pytest.mark.parametrize("symbols", [("", "X"), ("", "1"), (" ", "#")])
def test_empty_fields_at_the_sides_are_openings(tmp_path, margin, symbols):
    tiles = SHOWN.to_tiles()
    tiles[1, 0] = tiles[-2, -1] = 0
    (tmp_path / "a.csv").write_text("\n".join(margin + ",".join(row) + margin for row in np.array(symbols)[tiles]))
    assert with_marks(fastmaze.load(tmp_path / "a.csv")) == (SHOWN, (0, 0), (3, 5))


@pytest.mark.parametrize("letter", "xXo@")
def test_a_trail_from_end_to_end_is_floor(tmp_path, letter):
    maze, path = SHOWN.with_endpoints((3, 1), (1, 3)), tmp_path / "a.txt"
    text = "\n".join(map("".join, np.array([*" #SE", letter])[maze.to_tiles(solution=True)]))
    path.write_text(text)
    assert with_marks(fastmaze.load(path)) == with_marks(maze)
    path.write_text(text.replace(letter, " ", 1))
    with pytest.raises(ValueError, match="neither the wall"):
        fastmaze.load(path)


def test_empty_fields_with_no_border_are_not_trimmed_to_a_smaller_maze(tmp_path):
    (tmp_path / "a.csv").write_text(",X,,X,X,,X\n,X,X,X,,X,\n,,,,X,X,\n,X,,X,,X,X\n,X,,,,X,")
    with pytest.raises(ValueError, match="values, but the maze is"):
        fastmaze.load(tmp_path / "a.csv")


def test_a_ghost_is_no_goal(tmp_path):
    (tmp_path / "a.txt").write_text("%%%%%%%%\n%P G  o%\n% %%%%.%\n%%%%%%%%")
    maze = fastmaze.load(tmp_path / "a.txt")
    assert (maze.start, maze.goal, maze.mask.sum()) == ((1, 1), (2, 6), 8)


def test_a_free_edge_is_not_taken_for_a_border_that_lacks_a_corner(tmp_path):
    (tmp_path / "a.txt").write_text("0 0 0 0 0\n0 1 1 1 0\n0 0 0 1 0\n1 1 0 0 0")
    assert (fastmaze.load(tmp_path / "a.txt").mask == (np.loadtxt(tmp_path / "a.txt") == 0)).all()


def test_an_empty_room_with_a_start_is_no_wide_corridor(tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(["#" * 13, "# S         #", *["#           #"] * 2, "#" * 13]))
    maze = fastmaze.load(tmp_path / "a.txt")
    assert (maze.shape, maze.start) == ((5, 13), (1, 2))
