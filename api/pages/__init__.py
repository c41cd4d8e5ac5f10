"""The web page. Its routes serve the page alone, and may change; scripts use /api."""

from litestar import Router

from api.pages import (
    demo,
    desk,
    editor,
    games,
    home,
    joining,
    links,
    lists,
    live,
    manual,
    maps,
    notices,
    paper,
    playing,
    things,
)
from api.pages.rendering import HEADERS, answer_with_page


def pages() -> Router:
    """A module's `PAGES` are opened by a reader, and its `ROUTES` are asked by the scripts."""
    opened = (demo, editor, games, joining, links, manual, maps, notices, paper)
    called = (desk, editor, home, links, lists, live, maps, notices, playing, things)
    shown = [page for module in opened for page in module.PAGES]
    asked = [route for module in called for route in module.ROUTES]
    return Router(
        "/",
        route_handlers=[
            Router(
                "/",
                route_handlers=shown,
                response_headers=HEADERS,
                exception_handlers={Exception: answer_with_page},
            ),
            Router("/page", route_handlers=asked),
        ],
        include_in_schema=False,
    )
