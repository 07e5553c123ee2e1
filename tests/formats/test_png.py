"""The PNG's stream, its threads and its overviews, read by zlib and Pillow."""

import struct
import subprocess
import sys
import threading
import zlib
from pathlib import Path

import numpy as np
import pytest
from helpers import MAZE, run
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from scipy import ndimage

import fastmaze
from fastmaze._render import marker_pixels
from fastmaze._render.overview import FIRST_GREY, GREY_STEPS, OverviewRaster, OverviewScale
from fastmaze._render.picture import GOAL, PATH, START, WALL
from fastmaze._render.pixels import DetailedRaster
from fastmaze.formats import WRITTEN
from fastmaze.formats.png import container
from fastmaze.formats.png import writer as png

pytestmark = pytest.mark.usefixtures("in_tmp")


def deflated(path):
    """The image's zlib stream, once every checksum and its length have been found right."""
    data, at, stream = Path(path).read_bytes(), 8, b""
    while at < len(data):
        end = at + 8 + int.from_bytes(data[at : at + 4])
        assert zlib.crc32(data[at + 4 : end]) == int.from_bytes(data[end : end + 4])
        stream += data[at + 8 : end] if data[at + 4 : at + 8] == b"IDAT" else b""
        at = end + 4
    (width, height, depth), inflater = struct.unpack_from(">IIB", data, 16), zlib.decompressobj()
    assert len(inflater.decompress(stream)) == height * (1 + (width * depth + 7) // 8)
    assert (inflater.eof, inflater.unused_data, data[-8:-4]) == (True, b"", b"IEND")
    return stream


def pixels_of(maze, **options):
    maze.save("a.png", **options)
    deflated("a.png")
    with Image.open("a.png") as image:
        return np.asarray(image)


@pytest.fixture
def threaded(monkeypatch):
    """Small bands, on as many threads as are asked for."""
    monkeypatch.setattr(container, "count_for", lambda threads, cells: threads or 1)
    for raster in (DetailedRaster, OverviewRaster):
        monkeypatch.setattr(raster, "band_bytes", 300)


@given(
    shape=st.tuples(st.integers(1, 9), st.integers(1, 70)),
    sizes=st.sampled_from([(1, 1), (1, 1), (2, 1), (1, 3), (6, 2), (40, 33)]),
    depth=st.sampled_from([1, 2, 4]),
    band_bytes=st.sampled_from([1, 100, 1000, 10**6]),
    thorough_pixels=st.sampled_from([0, 10**9]),
)
def test_pixels_are_the_tiles_stretched(shape, sizes, depth, band_bytes, thorough_pixels):
    maze, (cell, wall) = fastmaze.eller(*shape, seed=1), sizes
    tiles, options = maze.to_tiles(), {}
    if depth == 2 and min(shape) >= 4:
        maze, tiles[3, 3], tiles[5, 5] = maze.with_endpoints((1, 1), (2, 2)), START, GOAL
    elif depth == 4 and cell <= 6:
        path = maze.solve()
        tiles[*(2 * path + 1).T] = tiles[*(path[1:] + path[:-1] + 1).T] = PATH
        options = {"solution": path, "marks": False}
    for axis in (0, 1):
        tiles = tiles.repeat(np.resize((wall, cell), tiles.shape[axis]), axis)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(DetailedRaster, "band_bytes", band_bytes)
        for stamps in ("in_cells", "halos"):  # The marks then fill their cells.
            patch.setattr(marker_pixels, stamps, lambda picture, look: [])
        patch.setattr(container, "THOROUGH_PIXELS", thorough_pixels)
        assert np.array_equal(pixels_of(maze, cell=cell, wall=wall, **options), tiles)


@pytest.mark.parametrize("solution", [False, True])
@pytest.mark.parametrize("options", [{}, {"join_probability": 0}, {"join_probability": 0.02}])
def test_the_fast_deflate_is_no_larger_than_zlibs(monkeypatch, solution, options):
    monkeypatch.setattr(container, "THOROUGH_PIXELS", 0)
    fastmaze.eller(300, 2000, seed=1, **options).save("a.png", solution=solution)
    stream = deflated("a.png")
    assert len(stream) <= 1.02 * len(zlib.compress(zlib.decompress(stream), 1))


@pytest.mark.usefixtures("threaded")
@pytest.mark.parametrize("options", [{"cell": 1}, {"cell": 9}, {"fit": 50}])
def test_threads_change_no_byte_and_report_on_the_callers(options):
    maze, reports = fastmaze.eller(90, 70, seed=1), []
    maze.save("one.png", solution=True, threads=1, **options)
    maze.save(
        "three.png",
        solution=True,
        threads=3,
        progress=lambda done, total: reports.append((done, threading.current_thread())),
        **options,
    )
    assert Path("one.png").read_bytes() == Path("three.png").read_bytes()
    done, reporters = zip(*reports, strict=True)
    assert (list(done), done[-2:], set(reporters)) == (sorted(done), (6299, 6300), {threading.current_thread()})


@pytest.mark.parametrize("suffix", WRITTEN)
def test_every_format_takes_threads(suffix):
    MAZE.save(f"a{suffix}", threads=2)
    assert Path(f"a{suffix}").stat().st_size


@pytest.mark.usefixtures("threaded")
@pytest.mark.parametrize("command", ["eller --rows 90 --cols 70 -o", "convert a.maze", "solve a.maze -o"])
def test_the_commands_threads_deflate_at_once(monkeypatch, command):
    from fastmaze.cli import commands

    barrier, met, deflate = threading.Barrier(2, timeout=30), set(), container._deflate

    def meet(*arguments):
        if threading.current_thread() not in met:
            barrier.wait()
            met.add(threading.current_thread())
        return deflate(*arguments)

    monkeypatch.setattr(container, "_deflate", meet)
    fastmaze.eller(90, 70, file="a.maze")
    commands.main([*command.split(), "a.png", "--threads", "2"], standalone_mode=False)
    assert len(met) == 2


@pytest.mark.usefixtures("threaded")
@pytest.mark.parametrize("options", [{}, {"fit": 50}])
def test_an_interrupt_leaves_no_file_and_no_thread(in_tmp, options):
    def interrupt(done, total):
        raise KeyboardInterrupt

    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        fastmaze.eller(90, 70).save("a.png", threads=2, progress=interrupt, **options)
    assert not list(in_tmp.iterdir())
    assert set(threading.enumerate()) <= before


def test_importing_loads_no_deflate():
    subprocess.run([sys.executable, "-c", "import sys, fastmaze; assert 'zlib_ng' not in sys.modules"], check=True)


@pytest.mark.parametrize(("fit", "cell"), [(16, 1), (21, 1), (22, 2), (200, 24), (199, 23), (10**30, 1000)])
def test_a_maze_that_fits_is_drawn_as_large_as_it_can_be(fit, cell):
    MAZE.save("fit.png", solution=True, fit=fit)
    MAZE.save("cell.png", solution=True, cell=cell)
    assert Path("fit.png").read_bytes() == Path("cell.png").read_bytes()


@pytest.mark.parametrize("fit", [16, 99, 100, 900])
@pytest.mark.parametrize("shape", [(450, 450), (1000, 1300), (30_000, 1), (2, 30_000)])
def test_an_overview_fits_and_joins_its_marks(monkeypatch, shape, fit):
    maze = fastmaze.eller(*shape, seed=1)
    pixels = pixels_of(maze, solution=True, fit=fit)
    assert 0.45 * fit < max(pixels.shape) <= fit
    assert min((pixels == START).sum(), (pixels == GOAL).sum()) >= max(20, max(pixels.shape) // 5)
    assert ndimage.label(ndimage.binary_dilation(np.isin(pixels, (START, GOAL, PATH)), np.ones((3, 3))))[1] == 1
    with pytest.raises(ValueError, match="picture only"):
        fastmaze.load("a.png")
    monkeypatch.setattr(OverviewRaster, "band_bytes", 3 * pixels.shape[1])
    assert np.array_equal(pixels_of(maze, solution=True, fit=fit), pixels)


@pytest.mark.parametrize("fit", [16, 40, 99, 400])
def test_an_overview_of_a_region_shows_its_walls_and_its_path(fit):
    maze, region = fastmaze.hunt_and_kill(300, 900, seed=1).braid(1), np.s_[7:290, 61:800]
    path, scale = maze.solve((20, 0), (280, 899)), OverviewScale((283, 739), fit)
    inside = np.s_[scale.margin : -scale.margin, scale.margin : -scale.margin]
    walls = 2 - maze.to_connections().sum(axis=0)[region]
    rows, cols = np.indices(walls.shape) // scale.block
    means = ndimage.mean(walls / 2, rows * scale.blocks[1] + cols, range(np.prod(scale.blocks))).reshape(scale.blocks)
    pixels = pixels_of(maze, region=region, fit=fit)
    assert abs(pixels[inside] - FIRST_GREY - GREY_STEPS * means).max() <= 0.5 + 1e-9
    assert (pixels == WALL).sum() == 2 * sum(scale.blocks) + 4

    crossed = np.zeros(maze.shape, bool)
    crossed[*path.T] = True
    line = np.zeros(scale.shape, bool)
    line[inside][rows[crossed[region]], cols[crossed[region]]] = True
    pixels = pixels_of(maze, region=region, fit=fit, solution=path, solution_color="navy")
    assert np.array_equal(pixels == PATH, ndimage.maximum_filter(line, 2 * scale.line_reach + 1))
    assert not np.isin(pixels, (START, GOAL)).any()
    with Image.open("a.png") as image:
        assert (np.asarray(image.convert("RGB"))[line] == (0, 0, 128)).all()


def test_marks_in_one_pixel_both_show():
    pixels = pixels_of(fastmaze.eller(500, 500).with_endpoints((250, 250), (250, 251)), fit=200)
    assert min((pixels == START).sum(), (pixels == GOAL).sum()) >= 20


@pytest.mark.parametrize(
    ("shape", "readers"),
    [
        ((6688, 6688), None),
        ((6689, 6689), "Pillow"),
        ((1, 499_999), None),
        ((1, 500_000), "libpng"),
        ((500_000, 1), "libpng"),
        ((100, 500_000), "Pillow and libpng"),
    ],
)
def test_who_would_refuse_a_png(shape, readers):
    assert png.PILLOW_PIXELS == 2 * Image.MAX_IMAGE_PIXELS
    caveat = png.Png(shape).warning()
    assert (caveat and caveat.partition(" will refuse")[0]) == readers
    assert png.Png(shape, fit=2000).warning() is None


def test_the_command_names_fit_for_a_png_that_would_be_refused():
    command = ("eller", "--rows", 500_000, "--cols", 1, "--seed", 1, "-o", "a.png")
    result = run(*command)
    assert (result.returncode, result.stdout) == (0, "")
    assert result.stderr.startswith("note: libpng will refuse a PNG of 3 by 1,000,001 pixels; --fit")
    assert run(*command, "--crop", ":9,:").stderr == run(*command, "--fit", 300).stderr == ""
    with Image.open("a.png") as image:
        assert 290 < image.height <= 300
