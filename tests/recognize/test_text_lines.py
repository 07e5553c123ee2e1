"""Blank lines inside a maze, and files of many blocks, whose regular and irregular lines must read alike."""

from pathlib import Path

import numpy as np
import pytest
from helpers import DRAWING, MAZE, TILES

import fastmaze
from fastmaze._recognize import tile_map

SAMPLES = Path(__file__).parents[1] / "data" / "samples"
LARGER = fastmaze.wilson(12, 9, seed=2).with_endpoints((3, 0), (7, 8))
FORMS = {
    "ascii.txt": LARGER.to_text(solution=True),
    "box.txt": LARGER.to_text(solution=True, style="box"),
    "tiles.txt": "\n".join(map("".join, np.array([*" █SG"])[LARGER.to_tiles(marks=True)])),
    "a.csv": "\n".join(map(",".join, LARGER.to_tiles(solution=True).astype(str))),
}


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setattr(tile_map, "BLOCK_TILES", 160)

    def load(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return fastmaze.load(tmp_path / name)

    return load


def test_a_row_of_spaces_is_a_corridor():
    maze = fastmaze.load(SAMPLES / "open-row.txt")
    assert (maze.shape, maze.start, maze.goal, len(maze.solve()) - 1) == ((5, 7), (2, 0), (2, 6), 6)


@pytest.mark.parametrize("separator", ["", " ", ",", ";", "\t"])
@pytest.mark.parametrize("margin", ["", "  "])
def test_an_open_row_on_the_lattice(load, separator, margin):
    tiles = TILES.copy()
    tiles[3] = 0
    floor = "" if separator.strip(" ") else " "
    maze = load("a.txt", "\n".join(margin + separator.join(row) + margin for row in np.array([floor, "#"])[tiles]))
    tiles[3, [0, -1]] = 1
    assert (maze, maze.start, maze.goal) == (fastmaze.Maze.from_tiles(tiles), (1, 0), (1, 6))


@pytest.mark.parametrize(
    "text", ["######\n      \n######", "#####\n     \n## ##\n     \n#####", "######\n#  # #\n      \n      \n######"]
)
def test_open_rows_are_never_dropped(load, text):
    maze = load("a.txt", text)
    assert np.array_equal(maze.mask, [[letter == " " for letter in line] for line in text.split("\n")])


def test_an_open_row_in_line_art(load):
    maze = load("a.txt", "+--+--+\n|  |  |\n+  +  +\n       \n+--+--+")
    assert (maze.shape, maze.start, maze.goal, maze.check().perfect) == ((2, 2), (1, 0), (1, 1), True)


@pytest.mark.parametrize("gap", ["", " " * 15, " " * 40])
@pytest.mark.parametrize("openings", [[], [(0, 1), (6, 13)], [(1, 0), (5, 14)], [(6, 13)]])
def test_two_mazes_are_not_joined(load, gap, openings):
    tiles = TILES.copy()
    for tile in openings:
        tiles[tile] = 0
    text = "\n".join(map("".join, np.array([*" #"])[tiles]))
    with pytest.raises(ValueError, match="line 8 is blank, so the file seems to hold two mazes"):
        load("a.txt", f"{text}\n{gap}\n{text}")


@pytest.mark.parametrize("floor", ["0", ""])
def test_two_tables_are_not_joined(load, floor):
    text = "\n".join(map(",".join, np.array([floor, "1"])[TILES]))
    with pytest.raises(ValueError, match="line 8 is blank"):
        load("a.csv", f"{text}\n{',' * 14}\n{text}")


@pytest.mark.parametrize("gap", [" " * 15, "\xa0", "\u3000"])
def test_double_spacing_is_no_corridor(load, gap):
    assert load("a.txt", DRAWING.replace("\n", f"\n{gap}\n")) == MAZE


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize("indent", ["", "  ", "\t"])
@pytest.mark.parametrize("ends", [["\n"], ["\r\n"], ["\r\r\n"], [" \n", "\r\n"], ["\n"] * 9 + ["  \n", "\r"]])
def test_line_ends_make_no_difference(load, name, indent, ends):
    lines = FORMS[name].split("\n")
    maze = load(name, "\ufeff" + "".join(indent + line + ends[at % len(ends)] for at, line in enumerate(lines)))
    assert (maze, maze.start, maze.goal) == (LARGER, LARGER.start, LARGER.goal)


@pytest.mark.parametrize("name", FORMS)
def test_a_wrong_character_is_found_in_any_block(load, name):
    lines, rng = FORMS[name].split("\n"), np.random.default_rng(1)
    for y in range(1, len(lines) - 1):
        x = int(rng.integers(1, len(lines[y]) - 1))
        if lines[y][x] not in "SG23":
            faulty = [*lines[:y], f"{lines[y][:x]}?{lines[y][x + 1 :]}", *lines[y + 1 :]]
            with pytest.raises(ValueError, match=rf"line {y + 1}\b" if name != "a.csv" else "neither|values"):
                load(name, "\n".join(faulty) + "\n")


@pytest.mark.parametrize("top", ["+-----------+", "+-----------+-", "-------------"])
def test_the_top_line_need_not_show_the_pitch(load, top):
    text = f"{top}\n|           |\n+---+---+   +\n|           |\n+---+---+---+"
    if len(top) > 13 or "+" not in top:  # A rule is no border, and a wall cannot jut out.
        with pytest.raises(ValueError, match=r"off the cell lattice|characters"):
            load("a.txt", text)
    else:
        assert load("a.txt", text) == fastmaze.Maze.from_cells([[2, 10, 12], [2, 10, 9]])


def test_a_heavy_border_round_light_walls(load):
    lines = MAZE.to_text(style="box").split("\n")
    for y in (0, -1):
        lines[y] = lines[y].translate(str.maketrans("─┌┐└┘┬┴", "━┏┓┗┛┯┷"))
    assert load("a.txt", "\n".join(lines)) == MAZE


@pytest.mark.parametrize("end", ["\n", "\n\n"])
def test_a_row_of_spaces_beside_an_open_edge_is_not_dropped(load, end):
    with pytest.raises(ValueError, match="may be floor or margin"):
        load("a.txt", end.join(["     ", "## ##", "     ", " ####"]))


def test_a_line_of_sizes_is_no_maze(load):
    with pytest.raises(ValueError, match="only line 1 looks like a row"):
        load("a.txt", "5 5\n  X X X X\n         \n  X   X X\n  X      \n")


@pytest.mark.parametrize(
    ("text", "shape", "start", "goal"),
    [
        ("0,0,1,2/0,1,1,0/0,0,0,0/3,1,1,0", (4, 4), (0, 3), (3, 0)),
        ("0,1,2/0,1,0/0,0,0/3,0,0", (4, 3), (0, 2), (3, 0)),
        ("S,1,0,0,0/0,1,0,1,0/0,0,0,0,0/1,G,G,G,G", (4, 5), (0, 0), (3, 1)),
        ("S....../###.###/#.....#/#.###G#/#######", (5, 7), (0, 0), (3, 5)),
        (". . S G/. . . ./# # . #", (3, 4), (0, 2), (0, 3)),
        (".S./..G/##./.##", (4, 3), (0, 1), (1, 2)),
    ],
)
def test_an_outer_row_with_marks_is_kept(tmp_path, text, shape, start, goal):
    (path := tmp_path / "a.txt").write_text(text.replace("/", "\n"))
    maze = fastmaze.load(path, wall="#" if "#" in text else 1)
    assert (maze.shape, maze.start, maze.goal) == (shape, start, goal)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0,0,1,0/0,1,1,0/0,0,0,0", "does not tell which tile"),
        ("0,1,0,0,0/0,1,0,1,0/0,0,0,0,0/nan,nan,nan,1,0", "line 4, field 1"),
        ("0,1,0,0,0,0/0,1,0,1,0,0/0,0,0,0,0,1/0,0,0", "line 4 has 3 values"),
        (" ___/| | |/|_ _|// ___/| | |/|_ _|", "two mazes"),
        *(
            ("/".join(row + " " * gap + row for row in MAZE.to_text(marks=False, style=style).split("\n")), "two mazes")
            for gap in (1, 3)
            for style in ("ascii", "box")
        ),
        ("/".join(f"{row}  {row}" for row in map("".join, np.array([*" #"])[TILES])), "two mazes"),
    ],
)
def test_what_could_be_read_as_another_maze_is_refused(load, text, message):
    with pytest.raises(ValueError, match=message):
        load("a.txt", text.replace("/", "\n"))


@pytest.mark.parametrize("indent", ["", "\t"])
def test_underscores_with_no_inner_bar(load, indent):
    maze = load("a.txt", f"{indent} ___\n{indent}|_  |\n{indent}|___|")
    assert maze.solve((0, 0), (1, 0)).tolist() == [[0, 0], [0, 1], [1, 1], [1, 0]]


@pytest.mark.parametrize("text", ["0,1,0,0,0/0,1,0,1,0/0,0,0,0,0", "3,0,0/0,2,0/0,1,0/0,0,0"])
def test_a_small_field_of_obstacles_is_not_inverted(load, text):
    obstacles = np.array([row.split(",") for row in text.split("/")]) == "1"
    assert load("a.csv", text.replace("/", "\n")) == fastmaze.Maze.from_grid(obstacles)


@pytest.mark.parametrize(
    "text",
    [
        "G.S/##./...",
        "../#.",
        "####/...#/####/..../....",
        "B..A/#.##",
        "## / ##/# #/###/A B",
        "###/# #/A##/ B ",
        "###/## /  B/A  ",
        "A B/## / # /## ",
        "#E/  /#S",
        "# S #/# # #/#E # ",
    ],
)
def test_a_tiny_grid_keeps_every_row(load, text):
    tiles = np.array([list(row) for row in text.split("/")])
    ends = [next(map(tuple, np.argwhere(np.isin(tiles, [*marks]))), None) for marks in ("SA", "GEB")]
    maze = load("a.txt", text.replace("/", "\n"))
    assert np.array_equal(maze.mask, tiles != "#")
    assert not any(ends) or [maze.start, maze.goal] == ends


@pytest.mark.parametrize("text", ["A# /   / B ", "#     /##    ", " ## ###/ ###  #/ #B### / A#####"])
def test_a_tiny_grid_is_not_trimmed(load, text):
    with pytest.raises(ValueError, match=r"may be floor or margin|make every row as long"):
        load("a.txt", text.replace("/", "\n"))


def test_a_rule_of_dots_is_no_row(load):
    assert load("a.txt", f"{'.' * 15}\n{DRAWING}") == MAZE
