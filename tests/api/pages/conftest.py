import os
from collections import defaultdict

import pytest
from playwright.sync_api import expect, sync_playwright

from api import streaming
from benchmarks.browsing import chromium
from tests.api.pages.visitor import Visitor
from tests.driving import ADMIN_KEY

PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1366, "height": 820}
PATIENCE_MS = 20_000

expect.set_options(timeout=PATIENCE_MS)


# For this folder only, since Playwright holds an event loop that other tests would trip over.
@pytest.fixture(scope="package")
def browser():
    if not (path := chromium()):
        reason = "Chromium is not on PATH, and HONGO_CHROMIUM does not name it."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="package")
def idle(browser):
    """Visitors whom a test has done with. Their compiled scripts halve the cost of a visit."""
    return defaultdict(list)


@pytest.fixture
def visit(browser, idle, url, monkeypatch):
    """Opens a link in a browser of its own. Any error on its console fails the test."""
    monkeypatch.setattr(streaming, "POLL_SECONDS", 0.04)
    visitors = []

    def newcomer(phone):
        context = browser.new_context(base_url=url, has_touch=phone)
        context.set_default_timeout(PATIENCE_MS)
        return Visitor(context.new_page(), touch=phone)

    def visit(token=ADMIN_KEY, *, phone=False, dark=False):
        visitor = idle[url, phone].pop() if idle[url, phone] else newcomer(phone)
        visitors.append(visitor)
        visitor.errors.clear()
        visitor.page.set_viewport_size(PHONE if phone else LAPTOP)
        visitor.page.emulate_media(
            color_scheme="dark" if dark else "light", media="null", reduced_motion="no-preference"
        )
        if token:
            visitor.page.goto(f"/join/{token}")
        return visitor

    yield visit
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        if visitor.page.is_closed():
            visitor.page.context.close()
        else:
            visitor.forgets_everything()
            idle[url, visitor.touch].append(visitor)
    assert errors == []
