"""Drives the page in a browser. What it draws is read from screenshots, and where it is from its address."""

import io
import re

import numpy as np
import pytest
from helpers import needs
from PIL import Image, ImageColor

import fastmaze
from fastmaze._render.style import COLORS

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)
IN_BROWSER = [pytest.mark.browser, needs("chromium")]

MAZE = fastmaze.hunt_and_kill(600, 900, seed=1)
WORLD = fastmaze.HuntAndKillWorld(5)
FLOOR, WALL, START, GOAL, PATH = (ImageColor.getrgb(color) for color in COLORS.values())
BEYOND = ImageColor.getrgb("#e9edf2")


class Tab:
    def __init__(self, page, viewer):
        self.page, self.viewer = page, viewer

    @property
    def box(self):
        return self.page.locator("#maze").bounding_box()

    def says(self, name, words):
        expect(self.page.locator(f"#{name}")).to_be_visible()
        expect(self.page.locator(f"#{name}")).to_contain_text(words)

    def lacks(self, name):
        expect(self.page.locator(f"#{name}")).to_be_hidden()

    def go(self, text):
        self.page.fill("#place", text)
        self.page.keyboard.press("Enter")

    def settle(self):
        expect(self.page.locator("#maze")).to_have_attribute("aria-busy", "false")

    def pixels(self):
        self.settle()
        return np.array(Image.open(io.BytesIO(self.page.screenshot(clip=self.box))).convert("RGB"))

    def point(self, down=0, right=0):
        """(x, y) on the page, so many pixels from the middle of the canvas."""
        box = self.box
        return box["x"] + box["width"] / 2 + right, box["y"] + box["height"] / 2 + down

    def expect_place(self, cell, zoom):
        expect(self.page).to_have_url(re.compile(f"#at={cell[0]},{cell[1]}&zoom={zoom}(&|$)"))

    def tile_colors(self, zoom, reach):
        """The colour in the middle of each tile, up to `reach` cells from the middle one."""
        pixels = self.pixels()
        offsets = np.arange(-2 * reach - 1, 2 * reach + 2) * zoom / 2 * pixels.shape[1] / self.box["width"]
        return pixels[np.ix_(*((side / 2 + offsets).astype(int) for side in pixels.shape[:2]))]

    def assert_shows(self, source, cell, zoom, reach=12):
        row, col, side = cell[0] - reach, cell[1] - reach, 2 * reach + 1
        if isinstance(source, fastmaze.HuntAndKillWorld):
            tiles = source.window(row, col, side, side).to_tiles()
        else:
            tiles = source.to_tiles(np.s_[row : row + side, col : col + side])
        for x in (1, 0):  # A move off the canvas hides the highlight and the keyboard's cursor.
            self.page.mouse.move(x, 0)
        self.expect_place(cell, zoom)
        assert np.array_equal(self.tile_colors(zoom, reach), np.array([FLOOR, WALL])[tiles])
