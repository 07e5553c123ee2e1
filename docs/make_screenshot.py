"""Takes the README's screenshot of the viewer. It needs the `browser` extra, and Chromium."""

import io
import shutil
import threading
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import fastmaze
from fastmaze._viewer.server import Viewer
from fastmaze._viewer.sources import WorldSource
from fastmaze.world.endless import SOLVE_BUDGET

ROW = 10**12 + 128
PLACE = f"#at={ROW},128&zoom=10&start={ROW + 10},108&goal={ROW + 8},147"

with Viewer(WorldSource(fastmaze.HuntAndKillWorld(143), SOLVE_BUDGET)) as viewer, sync_playwright() as playwright:
    threading.Thread(target=viewer.serve_forever, daemon=True).start()
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 840, "height": 400})
    page.goto(viewer.url + PLACE)
    page.wait_for_selector("#show")
    page.wait_for_selector("#maze[aria-busy=false]")
    with Image.open(io.BytesIO(page.screenshot())) as image:
        image.convert("RGB").quantize(128).save(Path(__file__).parent / "pictures" / "viewer.png", optimize=True)
    viewer.shutdown()
