"""Pictures with no file: open files, and what a notebook displays, as IPython's formatter takes it."""

import base64
import io
import json
import re
from pathlib import Path

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from PIL import Image

import fastmaze
from fastmaze.formats import WRITTEN

MAZE = fastmaze.eller(9, 70, seed=1).masked(fastmaze.masks.shape("circle", 9, 70))
ROUND = fastmaze.carve("wilson", fastmaze.lattices.rings(4), seed=1)
NOTEBOOK = Path(__file__).parents[2] / "docs" / "examples" / "eller-and-hunt-and-kill.ipynb"


class Pipe:
    """A file that can only be written, in order."""

    def __init__(self):
        self.data = b""

    def write(self, data):
        self.data += bytes(data)

    def writelines(self, pieces):
        for piece in pieces:
            self.write(piece)


def displayed(value):
    """The type and the content of the one picture that a notebook would get."""
    ((kind, content),) = ((k, v) for k, v in DisplayFormatter().format(value)[0].items() if k != "text/plain")
    if kind == "text/html":
        kind, content = re.match(r'<img src="data:(.*);base64,(.*?)"', content).groups()
    if kind == "image/svg+xml":
        return kind, content
    return kind, Image.open(io.BytesIO(base64.b64decode(content) if isinstance(content, str) else content))


@pytest.mark.parametrize(
    ("maze", "suffix"),
    [*((MAZE, each) for each in WRITTEN), *((ROUND, each) for each in (".maze", ".png", ".svg", ".pdf"))],
)
def test_an_open_file_gets_the_bytes_that_a_path_does(in_tmp, maze, suffix):
    maze.save(pipe := Pipe(), format=suffix[1:].upper())
    assert not list(in_tmp.iterdir())
    maze.save(f"a{suffix}")
    with Path(f"b{suffix}").open("wb") as file:
        file.write(b"before")
        maze.save(file)
    assert b"before" + pipe.data == b"before" + Path(f"a{suffix}").read_bytes() == Path(f"b{suffix}").read_bytes()


def test_batches_and_books_take_an_open_file_too():
    mazes = fastmaze.batch("eller", 2, 3, 4, seed=1)
    mazes.save(file := io.BytesIO())
    assert np.array_equal(np.load(io.BytesIO(file.getvalue()))["walls"], mazes.walls)
    fastmaze.save_book(mazes, file := io.BytesIO())
    assert file.getvalue().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("file", "options", "message"),
    [
        (io.BytesIO(), {}, 'needs a format, such as format="png"'),
        (io.BytesIO(), {"format": "jpg"}, "format must be one of 'maze'"),
        (io.BytesIO(), {"format": "map", "scenario": True}, r"also write a .scen file, so give a path"),
        (io.StringIO(), {"format": "svg"}, "open to write bytes"),
        (io.BufferedReader(io.BytesIO()), {"format": "svg"}, "open to write bytes"),
        ("a.svg", {"format": "png"}, "its extension is not that of format='png'"),
    ],
)
def test_a_wrong_file_or_format(in_tmp, file, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        MAZE.save(file, **options)


@pytest.mark.parametrize("maze", [MAZE, ROUND])
def test_show_is_what_save_draws(in_tmp, maze):
    options = {"solution": True, "shade": "distance", "wall_color": "navy"}
    maze.save("a.svg", **options, start_label="In")
    assert displayed(maze.show(**options, start_label="In")) == ("image/svg+xml", Path("a.svg").read_text("utf-8"))
    maze.save("a.png", **options, fit=300)
    assert maze.show(**options, fit=300).data == Path("a.png").read_bytes()


def test_a_large_maze_is_shown_whole_as_a_png_unless_it_is_cropped():
    maze = fastmaze.eller(2000, 1000, seed=1)
    kind, image = displayed(maze.show(solution=True))
    assert (kind, 450 < image.height <= 900) == ("image/png", True)
    assert displayed(maze.show(region=np.s_[:9, :9]))[0] == "image/svg+xml"


def test_a_contact_sheet_has_each_of_the_first_mazes(in_tmp):
    mazes = fastmaze.batch("wilson", 30, 8, 8, seed=1)
    sheet = np.asarray(displayed(mazes.show(5, cell=20, wall=4, solution=True))[1])
    for number in range(5):
        member = np.asarray(displayed(mazes[number : number + 1].show(cell=20, wall=4, solution=True))[1])
        mazes[number].save("a.png", cell=20, wall=4, solution=True)
        with Image.open("a.png") as image:
            top, left = 8 + number // 4 * member.shape[0], 8 + number % 4 * member.shape[1]
            assert np.array_equal(sheet[top : top + 196, left : left + 196], image.convert("RGB"))
    with pytest.raises(ValueError, match="empty"):
        mazes[:0].show()


def test_an_animation_is_shown_as_its_gif(in_tmp):
    shown = fastmaze.show_animation("hunt-and-kill", 3, 4, seed=1, seconds=1, max_walk=2)
    assert not list(in_tmp.iterdir())
    fastmaze.save_animation("hunt_and_kill", 3, 4, "a.gif", seed=1, seconds=1, max_walk=2)
    assert (displayed(shown)[0], shown.data) == ("image/gif", Path("a.gif").read_bytes())


def test_the_example_notebook_runs(in_tmp, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(in_tmp))
    shell, kinds = InteractiveShell(), []
    for cell in json.loads(NOTEBOOK.read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            (outcome := shell.run_cell("".join(cell["source"]))).raise_error()
            kinds += [] if outcome.result is None else [displayed(outcome.result)[0]]
    assert kinds == ["image/gif", "image/gif", "image/png", "image/png", "image/svg+xml"]
