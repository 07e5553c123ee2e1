"""PDF pages, as Poppler sees them."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
import reportlab
from fontTools.subset import Subsetter
from fontTools.ttLib import TTFont
from helpers import MAZE, SOLUTION, TILES, needs
from PIL import Image

import fastmaze

TITLE = "Zoë's <mazes> & (more)"


def poppler(*arguments):
    return subprocess.check_output(arguments, encoding="utf-8")


def page_pixels(path, page):
    poppler("pdftoppm", "-r", "100", "-png", "-singlefile", "-f", str(page), path, path.with_suffix(""))
    with Image.open(path.with_suffix(".png")) as image:
        return np.asarray(image.convert("RGB")).astype(int)


def reddish(pixels):
    return pixels[..., 0] - pixels[..., 2] > 100


@needs("pdftoppm")
def test_a_maze_is_one_vector_page(tmp_path):
    MAZE.save(tmp_path / "a.pdf", solution=True, marks=False)
    assert "Pages:           1\n" in poppler("pdfinfo", tmp_path / "a.pdf")
    assert len(poppler("pdfimages", "-list", tmp_path / "a.pdf").splitlines()) == 2  # Only its heading.
    pixels = page_pixels(tmp_path / "a.pdf", 1)
    dark = pixels.max(axis=2) < 100
    middles = np.ix_(
        *(
            np.linspace(at.min() + 4, at.max() - 4, n).astype(int)
            for at, n in zip(dark.nonzero(), TILES.shape, strict=True)
        )
    )
    assert np.array_equal(dark[middles], TILES)
    assert np.argwhere(reddish(pixels)[middles][1::2, 1::2]).tolist() == sorted(SOLUTION)


@needs("pdftoppm")
@pytest.mark.parametrize(("paper", "per_page", "pages"), [("a4", 1, (5, 2)), ("Letter", 2, (3, 2)), ("a4", 6, (1, 1))])
def test_a_book_has_numbered_puzzles_then_answers(tmp_path, paper, per_page, pages):
    path, mazes = tmp_path / "a.pdf", fastmaze.batch("eller", 5, 3, 7, seed=1)
    fastmaze.save_book(mazes, path, title=TITLE, paper=paper, per_page=per_page)
    assert f"({paper})".lower() in poppler("pdfinfo", path).lower()
    texts = poppler("pdftotext", "-enc", "UTF-8", path, "-").split("\f")[:-1]
    assert len(texts) == sum(pages)
    assert all(text.startswith(TITLE) for text in texts)
    for index, maze in enumerate(mazes):
        assert f"Maze {index + 1}\n" in texts[index // per_page]
        assert f"seed {maze.seed}" in texts[index // per_page]
        assert f"Answer {index + 1}\n" in "".join(texts[pages[0] :])
    assert not reddish(page_pixels(path, pages[0])).any()
    assert reddish(page_pixels(path, pages[0] + 1)).any()


@needs("pdftotext")
def test_a_title_may_be_decomposed_and_in_the_users_font(tmp_path):
    font = Path(reportlab.__file__).parent / "fonts" / "VeraBd.ttf"
    fastmaze.save_book([MAZE], tmp_path / "a.pdf", title="Zoe\u0308 \\ )", font=font, answers=False)
    assert poppler("pdftotext", "-enc", "UTF-8", tmp_path / "a.pdf", "-").startswith("Zoë \\ )")
    assert "Bold" in poppler("pdffonts", tmp_path / "a.pdf")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"title": "迷路"}, r"'迷' \(U\+8FF7\), which the font cannot show"),
        ({"title": "two\nlines"}, "only one line"),
        ({"title": "x" * 151}, "title must be at most"),
        ({"font": __file__}, "not a usable TrueType file"),
        ({"paper": "a9"}, "paper"),
        ({"per_page": 13}, "per_page"),
        ({"mazes": []}, "from 1 to 10,000 mazes"),
        ({"mazes": [TILES]}, "mazes must hold only mazes"),
        ({"mazes": [fastmaze.eller(600, 600)]}, "at most 250,000 cells"),
        ({"path": "a.png"}, "must end in .pdf"),
    ],
)
def test_a_bad_book_is_refused(in_tmp, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        fastmaze.save_book(**{"mazes": [MAZE], "path": "a.pdf", **options})
    assert not list(in_tmp.iterdir())


@pytest.mark.parametrize(("side", "made"), [(600, 1), (500, 41)])
def test_a_book_stops_at_the_first_maze_past_a_limit(tmp_path, side, made):
    mazes = iter([fastmaze.eller(side, side)] * 100)
    with pytest.raises(ValueError, match="at most 250,000 cells"):
        fastmaze.save_book(mazes, tmp_path / "a.pdf")
    assert len(list(mazes)) == 100 - made


@needs("pdftoppm")
def test_fonts_of_one_postscript_name_keep_their_own_letters(tmp_path):
    """Each subset has only its own title's letters, and both are saved at one path."""
    whole = Path(reportlab.__file__).parent / "fonts" / "VeraIt.ttf"
    for title in ("abc", "xyz"):
        with TTFont(whole) as font:
            subsetter = Subsetter()
            subsetter.populate(text=title)
            subsetter.subset(font)
            font.save(tmp_path / "subset.ttf")
        MAZE.save(tmp_path / "subset.pdf", title=title, font=tmp_path / "subset.ttf")
        MAZE.save(tmp_path / "whole.pdf", title=title, font=whole)
        assert np.array_equal(page_pixels(tmp_path / "subset.pdf", 1), page_pixels(tmp_path / "whole.pdf", 1))
