import os

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.browsing import chromium
from tests.api.pages.visitor import Visitor
from tests.driving import ADMIN_KEY

PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1366, "height": 820}
PATIENCE_MS = 20_000

expect.set_options(timeout=PATIENCE_MS)


# For each module only, since Playwright holds an event loop that other tests would trip over.
@pytest.fixture(scope="module")
def browser():
    if not (path := chromium()):
        reason = "Chromium is not on PATH, and HONGO_CHROMIUM does not name it."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, url):
    """Opens a link in a browser of its own. Any error on its console fails the test."""
    visitors = []

    def visit(token=ADMIN_KEY, *, phone=False, dark=False):
        context = browser.new_context(
            base_url=url,
            viewport=PHONE if phone else LAPTOP,
            has_touch=phone,
            color_scheme="dark" if dark else "light",
        )
        context.set_default_timeout(PATIENCE_MS)
        visitors.append(visitor := Visitor(context.new_page(), touch=phone))
        if token:
            visitor.page.goto(f"/join/{token}")
        return visitor

    yield visit
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.page.context.close()
    assert errors == []
