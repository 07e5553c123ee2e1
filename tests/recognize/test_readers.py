import io
import tracemalloc

import numpy as np
import pytest
from helpers import DRAWING, MAZE, TILES, scrambled
from hypothesis import given
from hypothesis import strategies as st

import fastmaze
from fastmaze._util import progress

PLUS = """\
+--+--+--+--+--+--+--+
|     |  |     |  |  |
+--+  +  +--+  +  +  +
|  |           |     |
+  +  +  +  +--+  +  +
|     |  |        |  |
+--+--+--+--+--+--+--+
"""
MOUSE = str(MAZE).replace("+", "o") + "\n"
CSV = "".join(",".join(map(str, row)) + "\n" for row in TILES)
MAP = "type octile\nheight 7\nwidth 15\nmap\n" + DRAWING.replace("#", "@").replace(" ", ".")
CLEAN = [
    (".txt", DRAWING),
    (".txt", PLUS),
    (".txt", MOUSE),
    (".txt", MAZE.to_text(style="box")),
    (".csv", CSV),
    (".map", MAP),
]
HABITS = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "title": lambda text: "Maze 1, by Zoë\n" + text,
    "hash title": lambda text: "# one small maze\n" + text,
    "indent": lambda text: "".join("    " + line for line in text.splitlines(True)),
    "upper case": str.upper,
    "no last newline": str.rstrip,
}


@pytest.fixture
def load(tmp_path):
    def load(suffix, content):
        path = tmp_path / f"a{suffix}"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return fastmaze.load(path)

    return load


def put(text, line, column, letters):
    """Overwrite characters at a line and column that count from 1."""
    lines = text.splitlines()
    lines[line - 1] = lines[line - 1][: column - 1] + letters + lines[line - 1][column - 1 + len(letters) :]
    return "\n".join(lines)


def trimmed(text):
    return "\n".join(line.rstrip() for line in text.splitlines())


def as_npy(array):
    np.save(buffer := io.BytesIO(), array)
    return buffer.getvalue()


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize(("suffix", "text"), CLEAN, ids=["tiles", "plus", "mouse", "box", "csv", "map"])
def test_files_as_people_save_them(load, suffix, text, habit):
    maze = load(suffix.upper(), HABITS[habit](text))
    assert (maze, maze.start, maze.goal) == (MAZE, None, None)


@given(st.integers(1, 4), st.integers(1, 5), st.sampled_from([0, 0.4]), st.booleans(), st.data())
def test_what_we_write_reads_back_the_same(tmp_path_factory, rows, cols, share, solved, data):
    folder, marks = (
        tmp_path_factory.mktemp("own"),
        st.none() | st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1)),
    )
    maze = scrambled(fastmaze.eller(rows, cols, seed=rows), share, cols).with_endpoints(
        data.draw(marks), data.draw(marks)
    )
    solved = solved and maze.check().components == 1
    ends = (maze.start or (0, 0), maze.goal or (rows - 1, cols - 1)) if solved else (maze.start, maze.goal)
    if solved and (maze.start, maze.goal) in (((rows - 1, cols - 1), None), (None, (0, 0))):
        ends = (rows - 1, cols - 1), (0, 0)
    dark = {"wall_color": "white", "floor_color": "black"}
    for name, options in [("a.txt", {}), ("b.txt", {"style": "box"}), ("a.png", {"cell": 1, "wall": 1, **dark})]:
        maze.save(folder / name, solution=solved, **options)
        again = fastmaze.load(folder / name)
        assert (again, again.start, again.goal) == (maze, *ends)
    for name in ("a.npy", "a.csv", "a.map", "a.maze"):
        maze.save(folder / name)
        assert fastmaze.load(folder / name) == maze


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.png", {"cell": 1, "wall": 1, "region": np.s_[:, :1]}),
        ("a.txt", {"region": np.s_[:, :1]}),
        ("a.svg", {}),
        ("a.pdf", {}),
    ],
)
def test_our_pictures_are_refused_not_misread(tmp_path, name, options):
    MAZE.save(tmp_path / name, **options)
    with pytest.raises(ValueError, match="picture only"):
        fastmaze.load(tmp_path / name)


@pytest.mark.parametrize(
    ("text", "start", "goal"),
    [
        (put(put(MOUSE, 6, 3, "S"), 2, 27, "G"), (2, 0), (0, 6)),
        (put(put(PLUS, 6, 2, "s"), 2, 21, "g"), (2, 0), (0, 6)),
        (put(put(DRAWING, 1, 4, "S"), 4, 15, "G"), (0, 1), (1, 6)),
        (put(put(DRAWING, 1, 4, " "), 7, 2, " "), (0, 1), (2, 0)),
        (put(put(PLUS, 2, 1, " "), 6, 22, " "), (0, 0), (2, 6)),
        (put(put(put(DRAWING, 6, 14, "S"), 2, 2, "G"), 2, 12, "G"), (2, 6), (0, 5)),
        ("#######\n#G#S G#\n#######", (0, 1), (0, 2)),
        ("#######\n#G#S#G#\n#######", (0, 1), (0, 0)),
        (DRAWING + "# made by me\n# S = start\n# 3x7\nseed: 4\n", None, None),
        ("# SEE #\n#########\nA maze\n------\n" + PLUS, None, None),
        ("o   o\n|   |\no   o", (0, 0), (0, 0)),
    ],
)
def test_marks(load, text, start, goal):
    maze = load(".txt", text)
    assert (maze.start, maze.goal) == (start, goal)


@pytest.mark.parametrize(
    "text",
    [
        CSV.replace(",", ";"),
        CSV.replace(",", "\t"),
        CSV.replace("\n", ",,\n") + ",,,\n",
        CSV.replace("1", '"1.0"'),
        CSV.replace("1", "True").replace("0", "False"),
        "\n".join(" ".join(f"{tile:.18e}" for tile in row) for row in TILES),
        "Maze 1 1\n" + CSV.replace(",", ", "),
        ",".join(map(str, range(15))) + "\n" + CSV,
    ],
)
def test_spreadsheet_dialects(load, text):
    assert load(".csv", text) == MAZE


def test_a_map_without_its_last_borders_and_with_other_terrain(load):
    rows = [line[:-1] for line in MAP.splitlines()[4:-1]]
    text = "type octile\nheight 6\nwidth 14\nmap\n" + "\n".join(rows).replace("@.", "TG", 3).replace("..", ".S", 2)
    maze = load(".map", text)
    assert (maze, maze.start, maze.goal) == (MAZE, None, None)


@pytest.mark.parametrize("array", [TILES.astype(bool), TILES.astype(">i4"), np.asfortranarray(TILES, float)])
def test_npy_of_any_type(load, array):
    assert load(".npy", as_npy(array)) == MAZE


@pytest.mark.parametrize("form", ["tiles.txt", "marks.txt", "a.txt", "a.csv", "a.map"])
def test_a_narrow_maze_takes_a_few_times_its_file(tmp_path, form, monkeypatch):
    monkeypatch.setattr(progress, "CHUNK_CELLS", 4096)
    maze, path = fastmaze.eller(20_000, 1), tmp_path / form
    maze.save(path)
    fastmaze.load(path)  # So that no import is counted.
    if cell := {"tiles.txt": " ", "marks.txt": "G"}.get(form):
        path.write_text("###\n" + f"#{cell}#\n# #\n" * 19_999 + "# #\n###\n")
    tracemalloc.start()
    try:
        assert fastmaze.load(path) == maze
        assert tracemalloc.get_traced_memory()[1] < (24 if form == "marks.txt" else 12) * path.stat().st_size
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("suffix", "content", "message"),
    [
        (".txt", "", "empty"),
        (".txt", "hello", "has no maze"),
        (".txt", "ooooo", "has no maze"),
        (".txt", put(MOUSE.replace("o", "+"), 1, 2, "WAY"), "line 1, column 2: 'W'"),
        (".txt", "+--+", "off the cell lattice"),
        (".txt", "+ v +---+\n|       |\n+---+   +\n|       |\n+---+---+", "line 1, column 3: 'v'"),
        (".txt", "#######\n#     #\n##### #\nS     G\nX######", "line 5, column 1: 'X'"),
        (".txt", put(PLUS, 1, 23, " <- entrance"), "line 1, column 24: '<'"),
        (".txt", " G\n" + put(DRAWING, 1, 2, " "), "line 1: a mark must be in a cell"),
        (".txt", "# #######\n#       #\n# #######\n# #   #\n#########", "line 4 has 7 characters"),
        (".csv", "1,1,1,1\n1,,0,1\n1,0,0,1\n1,1,1,1", "line 2, field 2: '' is neither"),
        (".txt", DRAWING.encode("utf-16"), "not UTF-8"),
        (".txt", put(DRAWING, 4, 6, "?"), r"line 4, column 6: '\?'"),
        (".txt", put(DRAWING, 4, 16, "#"), "line 4 has 16 characters"),
        (".txt", trimmed(put(DRAWING, 4, 15, " ")), "line 4 has 11 characters"),
        (".txt", trimmed(put(DRAWING, 3, 15, " ")), "line 3 has 13 characters"),
        (".txt", trimmed(put(MAZE.to_text(solution=True), 4, 29, " ")), "line 4 has 27 characters"),
        (".txt", DRAWING[: -len("###############\n")], "ends at line 6"),
        (".txt", put(PLUS, 3, 2, " "), "line 3, column 3"),
        (".txt", put(PLUS, 4, 6, "|"), "line 4, column 6"),
        (".txt", put(DRAWING, 1, 2, " # # "), "more openings"),
        (".txt", put(put(DRAWING, 2, 2, "S"), 4, 2, "S"), "line 4, column 2: there is a second start"),
        (".csv", put(CSV, 2, 5, "7"), "line 2, field 3: '7'"),
        (".csv", put(CSV, 1, 1, "?"), r"line 1, field 1: '\?'"),
        (".csv", put(CSV, 2, 30, ",1"), "line 2 has 16 values"),
        (".csv", "some,words", "no rows"),
        (".txt", put(PLUS, 2, 4, "G"), "a mark must be in a cell"),
        (".txt", DRAWING + "\n" + DRAWING, "line 8 is blank"),
        (".txt", " ___\n|S| |\n|___|", "line 2, column 2: .* no room for a mark"),
        (".csv", "1,0,0,0\n1,1,0,1\n0,1,0,0\n1,1,1,1", r"does not tell .* wall=1 \(--wall-is 1\) or wall=0"),
        (".npy", as_npy(np.where(TILES, np.nan, 0)), r"tile \(0, 0\) is nan"),
        (".npy", as_npy(MAZE.distances((0, 0))), "a wall, a floor and two ends|neither the wall"),
        (".npy", as_npy(np.ones((4, 4))), "every tile is a wall"),
        (".tmj", "[" * 100_000, "not a Tiled map"),
        (".tmj", "{}", "lacks 'orientation'"),
        (".tmx", "<map", "not a Tiled map"),
        (".tmx", '<!DOCTYPE map [<!ENTITY a "1">]><map>&a;</map>', "DOCTYPE"),
        (".tmx", '<!DOCTYPE map [<!ENTITY a "1">]><map>&a;</map>'.encode("utf-16"), "DOCTYPE"),
        (".map", DRAWING, "not a MovingAI map"),
        (".map", MAP.replace("height 7", "height 9"), "height 9, but it has 7 rows"),
        (".map", put(MAP, 6, 16, "@"), "line 6 has 16 characters"),
        (".map", put(MAP, 6, 2, "?"), "line 6, column 2"),
        (".npy", b"junk", "not a readable .npy"),
        (".npy", b"\x93NUMPY\1\0\0\x20" + b" " * 20 + b"\xff" + b" " * 9000, r"length \(8192\) is large"),
        (".npy", as_npy(TILES)[:-5], "not a readable .npy"),
        (".npy", as_npy(np.array([{}])), "not a readable .npy"),
        (".npy", as_npy(MAZE.walls), "2-D array of tiles"),
        (".tiff", b"", "unknown extension"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) and value.isprintable() else "",
)
def test_a_bad_file_gets_the_cause_and_the_place(load, suffix, content, message):
    with pytest.raises(ValueError, match=rf"a\{suffix}: .*{message}"):
        load(suffix, content)
