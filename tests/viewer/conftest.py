import shutil
from contextlib import ExitStack

import pytest
from serving import serving


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def show(browser):
    """Return a function that serves a source or a scene, and opens it in a `Tab`. `options` are Playwright's."""
    from browsing import Tab

    faults = []

    def show(source, place="", *, settles=True, **options):
        viewer = stack.enter_context(serving(source))
        url, options = viewer.url, {"viewport": {"width": 800, "height": 590}} | options
        page = stack.enter_context(browser.new_context(**options)).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        page.goto(url + place)
        tab = Tab(page, viewer)
        if settles:
            tab.settle()
        return tab

    with ExitStack() as stack:
        yield show
    assert faults == []
