"""Shading by distance, and openings without marks, as real renderers draw them."""

import subprocess

import numpy as np
import pytest
from helpers import needs, run, scipy_distances
from PIL import Image
from scipy import stats

import fastmaze
from fastmaze._render.pixels import DetailedRaster
from fastmaze.lattices._lattice import network_of

MAZE = fastmaze.wilson(12, 17, seed=1).braid(0.3).with_endpoints((5, 6), (11, 2))
HEART = fastmaze.wilson(14, 16, seed=1).masked(fastmaze.masks.shape("heart", 14, 16))
WHITE = [255, 255, 255]


def pixels_of(path="a.png"):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB")).astype(int)


def by_png(maze, **options):
    maze.save("a.png", cell=16, wall=4, **options)
    return pixels_of()


def by_svg(maze, **options):
    maze.save("a.svg", cell=16, wall=4, **options)
    subprocess.run(["rsvg-convert", "a.svg", "-o", "a.png"], check=True)
    return pixels_of()


@pytest.fixture(params=[by_png, pytest.param(by_svg, marks=needs("rsvg-convert"))])
def render(request, in_tmp):
    return request.param


def assert_darkens_with(colors, steps):
    """Equally far cells have one colour, and in grey a farther one is never lighter."""
    grey = colors @ (299, 587, 114)
    assert all(len(np.unique(grey[steps == each])) == 1 for each in np.unique(steps))
    assert stats.spearmanr(grey, steps).statistic < -0.999


@pytest.mark.parametrize("maze", [MAZE, HEART])
def test_the_floor_darkens_with_the_steps_from_the_start(render, maze):
    colors, steps = render(maze, shade="distance", marks=False)[12::20, 12::20], scipy_distances(maze, maze.solve()[0])
    assert_darkens_with(colors[steps >= 0], steps[steps >= 0])
    assert (colors[steps < 0] == WHITE).all()


def test_shading_leaves_no_white_and_hides_no_wall_or_solution(render):
    plain, shaded = render(MAZE, solution=True, marks=False), render(MAZE, solution=True, marks=False, shade="distance")
    assert not (shaded == WHITE).all(axis=2).any()
    for color in ((0x1B, 0x24, 0x30), (0xF0, 0x50, 0x3C)):
        assert (plain == color).all(axis=2).sum() > 500
        assert (abs(shaded[(plain == color).all(axis=2)] - color) <= 2).all()


@pytest.mark.parametrize("lattice", [fastmaze.lattices.rings(6), fastmaze.lattices.weave(8, 8, seed=1)], ids=repr)
def test_a_lattice_darkens_too(render, lattice):
    maze = fastmaze.carve("wilson", lattice, seed=1)
    x, y = (2 + 20 * network_of(lattice).mesh.centers).astype(int).T
    assert_darkens_with(render(maze, shade="distance", marks=False)[y, x], maze.distances(maze.solve()[0]))


@needs("pdftoppm")
def test_a_pdf_from_the_command_has_the_same_colours(in_tmp):
    MAZE.save("a.maze")
    assert run("convert", "a.maze", "a.pdf", "--shade", "distance", "--no-marks").returncode == 0
    subprocess.run(["pdftoppm", "-r", "40", "-png", "-singlefile", "a.pdf", "page"], check=True)
    on_page = np.unique(pixels_of("page.png").reshape(-1, 3), axis=0)
    wanted = by_png(MAZE, shade="distance", marks=False)[12::20, 12::20].reshape(-1, 1, 3)
    assert abs(wanted - on_page).max(axis=2).min(axis=1).max() <= 1


def test_a_crop_keeps_its_colours_in_any_bands(in_tmp, monkeypatch):
    whole = by_png(MAZE, shade="distance", solution=True)
    monkeypatch.setattr(DetailedRaster, "band_bytes", 2000)
    assert np.array_equal(by_png(MAZE, shade="distance", solution=True), whole)
    assert np.array_equal(
        by_png(MAZE, shade="distance", solution=True, region=np.s_[3:9, 4:])[4:-4, 4:], whole[64:180, 84:]
    )


def test_an_overview_and_a_window_are_shaded(in_tmp):
    fastmaze.eller(400, 400, seed=1, join_probability=1).save("a.png", shade="distance", fit=110)
    grey = pixels_of() @ (299, 587, 114)
    assert grey[8, 8] > grey[55, 55] > grey[-8, -8]
    window = fastmaze.HuntAndKillWorld(1).window(0, 0, 9, 64)
    assert by_png(window, shade="distance")[12, 12].tolist() == [255, 250, 205]


@pytest.mark.parametrize("maze", [MAZE, HEART, fastmaze.eller(90, 90, seed=1).with_endpoints((4, 4), (89, 0))])
@pytest.mark.parametrize("size", [{}, {"cell": 1, "wall": 1}])
def test_a_shaded_png_reads_back(in_tmp, maze, size):
    maze.save("a.png", shade="distance", **size)
    assert ((again := fastmaze.load("a.png")), again.start, again.goal) == (maze, maze.start, maze.goal)


@pytest.mark.parametrize(
    "maze",
    [MAZE.with_endpoints((11, 3), (0, 9)), HEART, fastmaze.carve("wilson", fastmaze.lattices.hexagons(5, 5), seed=1)],
)
def test_openings_without_marks(render, maze):
    marked = maze.with_endpoints(*maze.solve()[[0, -1]])
    gaps, full, closed = render(maze, marks=False, openings=True), render(marked), render(marked, openings=False)
    assert np.ptp(gaps, axis=2).max() < 30 < np.ptp(closed, axis=2).max()  # No colour, and some.
    walls = [pixels.max(axis=2) < 100 for pixels in (gaps, full, closed, render(maze, marks=False))]
    assert [np.array_equal(walls[0], each) for each in walls[1:]] == [True, False, False]
    assert np.array_equal(*walls[2:])


def test_a_png_with_only_openings_reads_back_with_its_ends(in_tmp):
    MAZE.with_endpoints((11, 3), (0, 9)).save("a.png", marks=False, openings=True)
    assert ((again := fastmaze.load("a.png")), again.start, again.goal) == (MAZE, (11, 3), (0, 9))
