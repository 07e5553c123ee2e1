"""SVG, PDF and smooth pixels draw any figure alike. Real renderers judge the result."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from helpers import needs
from PIL import Image

from fastmaze._render import smooth
from fastmaze._render.figure import Arcs, Figure, Lines, Polygon, Stroke, Transform, clipped, rectangle
from fastmaze._render.lettering import SignOptions
from fastmaze._render.pages import PageDesign
from fastmaze._render.paper import PageOptions
from fastmaze.formats import pdf, svg

WHITE, RED, BLUE = (255, 255, 255), (255, 0, 0), (0, 0, 255)
Y, X = np.indices((100, 120)) + 0.5


def by_svg(figure):
    Path("a.svg").write_text("".join(svg.render(figure)), encoding="utf-8")
    subprocess.run(["rsvg-convert", "a.svg", "-o", "a.png"], check=True)


def by_pdf(figure):
    with Path("a.pdf").open("wb") as file:
        pdf.render([figure], PageDesign(PageOptions(), SignOptions()), file)
    subprocess.run(["pdftoppm", "-r", "72", "-png", "-singlefile", "a.pdf", "a"], check=True)


def by_pixels(figure):
    smooth.rendered(figure, 1, WHITE).save("a.png")


@pytest.fixture(
    params=[by_pixels, pytest.param(by_svg, marks=needs("rsvg-convert")), pytest.param(by_pdf, marks=needs("pdftoppm"))]
)
def red_pixels(request, in_tmp):
    def render(*parts):
        request.param(Figure(120, 100, [rectangle(WHITE, 0, 0, 120, 100), *parts]))
        with Image.open("a.png") as image:
            pixels = np.asarray(image.convert("RGB"))
        return (pixels[..., 0] > 128) & (pixels[..., 2] < 128)

    return render


def assert_covers(drawn, depth):
    """`depth` is how far each pixel lies inside the expected shape. Its edge may go either way."""
    assert (depth > 1).sum() > 50
    assert drawn[depth > 1].all()
    assert not drawn[depth < -1].any()


def test_a_slanted_line_under_a_transform(red_pixels):
    stroke = Stroke(RED, 4, "round", Transform(2, 10, 5))
    along = (((X - 20) * 80 + (Y - 16) * 60) / 100**2).clip(0, 1)
    distance = np.hypot(X - 20 - 80 * along, Y - 16 - 60 * along)
    assert_covers(red_pixels(Lines(stroke, np.array([(5, 5.5, 45, 35.5)]))), 4 - distance)


@pytest.mark.parametrize(("start", "span"), [(0, 90), (200, 250), (30, -100), (45, 360)])
def test_an_arc_runs_clockwise(red_pixels, start, span):
    first = min(start, start + span)
    nearest = np.linspace(first, first + abs(span), 400)[:, None, None]
    distance = np.hypot(X - 60 - 35 * np.cos(np.radians(nearest)), Y - 50 - 35 * np.sin(np.radians(nearest))).min(
        axis=0
    )
    assert_covers(red_pixels(Arcs(Stroke(RED, 8, "round"), np.array([(60, 50, 35, start, span)]))), 4 - distance)


def test_later_parts_cover_earlier_ones(red_pixels):
    drawn = red_pixels(rectangle(RED, 10, 10, 100, 80), rectangle(BLUE, 60, 0, 60, 100))
    assert_covers(drawn, np.min([X - 10, 60 - X, Y - 10, 90 - Y], axis=0))


def test_a_clipped_polygon(red_pixels):
    diamond = Polygon(RED, np.array([(60.0, 0), (110, 50), (60, 100), (10, 50)]))
    depth = np.min([(50 - abs(X - 60) - abs(Y - 50)) / 2**0.5, X - 30, 100 - X, Y - 20, 95 - Y], axis=0)
    assert_covers(red_pixels(clipped(diamond, np.array([30, 20]), np.array([100, 95]))), depth)
