"""Screenshots of our own drawings have no metadata, and still read with their shapes and marks."""

import shutil
import subprocess

import pytest
from painter import outcome
from PIL import Image, ImageOps

import fastmaze

RASTERIZERS = {
    "svg": "rsvg-convert -b white own.svg -o own.png",
    "pdf": "pdftoppm -r 130 -png -singlefile own.pdf own",
}


def shaped(mask):
    mask = mask[mask.any(axis=1)][:, mask.any(axis=0)]  # A picture does not show blank outer rows.
    return fastmaze.wilson(*mask.shape, seed=1).masked(mask)


MAZES = {
    "rectangle": lambda: fastmaze.wilson(9, 14, seed=1),
    "loops": lambda: fastmaze.wilson(9, 14, seed=1).braid(1, seed=1),
    "heart": lambda: shaped(fastmaze.masks.shape("heart", 20)),
    "heart with loops": lambda: shaped(fastmaze.masks.shape("heart", 20)).braid(1, seed=1),
    "letter with holes": lambda: shaped(fastmaze.masks.from_text("B", rows=24)),
    "halos": lambda: fastmaze.eller(90, 60, seed=1),
}


def screenshot(maze, folder, kind, solution):
    if kind in RASTERIZERS:
        command = RASTERIZERS[kind].split()
        if not shutil.which(command[0]):
            pytest.skip(f"needs {command[0]}")
        maze.save(folder / f"own.{kind}", solution=solution)
        subprocess.run(command, cwd=folder, check=True)
    else:
        maze.save(folder / "own.png", solution=solution)
    with Image.open(folder / "own.png") as image:
        page = ImageOps.expand(image.convert("RGB"), 20, "white")
    if kind == "zoomed png":
        page = ImageOps.scale(page, 1.25)
    page.save(path := folder / "screenshot.png", compress_level=1)
    return path


@pytest.mark.parametrize(("ends", "solution"), [("border", True), ("farthest", False)])
@pytest.mark.parametrize("kind", ["png", "zoomed png", "svg", "pdf"])
@pytest.mark.parametrize("name", MAZES)
def test_a_screenshot_reads(tmp_path, name, kind, ends, solution):
    maze = MAZES[name]()
    maze = maze.with_endpoints(*maze.suggest_endpoints(ends))
    has_labels = (name, kind, ends) == ("heart with loops", "pdf", "border")  # They cannot be told from loose walls.
    assert outcome(screenshot(maze, tmp_path, kind, solution), maze) == ("refused" if has_labels else "right")


@pytest.mark.parametrize("goal", [(38, 7), (40, 10), (38, 14)])
def test_halos_that_overlap_are_not_misread(tmp_path, goal):
    maze = fastmaze.eller(110, 43, seed=1).with_endpoints((38, 6), goal)
    assert outcome(screenshot(maze, tmp_path, "zoomed png", False), maze) != "wrong"
