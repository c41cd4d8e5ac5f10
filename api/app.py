"""The Litestar application."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import cast
from weakref import WeakValueDictionary

from litestar import Litestar, Response, Router, route
from litestar.datastructures import State
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from api import deadlines, gazette, inviting, maps, pictures, posts, reading, recaps, writing
from api.compressing import compressed
from api.feed import read_feed
from api.limits import LARGEST_BODY, Gate, Limits, Threads
from api.openapi import CONFIG
from api.pages import pages
from api.pages.assets import read_asset
from api.patching import Sent
from api.problems import answer_with_problem
from api.rosters import bring_roster
from api.streaming import Watcher, stream_entries
from campaign.between.tick import Ticking
from campaign.bots.demo import Tour
from campaign.logfiles.verifier import Verifier
from campaign.service import Service
from campaign.store.metadata import digest


def _with_options(handlers: list[HTTPRouteHandler]) -> list[HTTPRouteHandler]:
    """Litestar's own answer to OPTIONS would list only the first of a path's methods."""
    methods: dict[str, list[str]] = defaultdict(list)
    for handler in handlers:
        for path in handler.paths:
            methods[path] += handler.http_methods

    def allowing(path: str) -> HTTPRouteHandler:
        allow = ", ".join(sorted([*methods[path], "OPTIONS"]))

        @route(path, http_method="OPTIONS", status_code=204, include_in_schema=False)
        async def list_methods() -> Response[None]:
            return Response(None, status_code=204, headers={"Allow": allow})

        return list_methods

    return [*(allowing(path) for path in methods if len(methods[path]) > 1), *handlers]


def _with_head(app: ASGIApp) -> ASGIApp:
    """Litestar has no HEAD for its GET routes. The answer ends with its headers, even a stream."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                await send(message)
                await send({"type": "http.response.body", "body": b"", "more_body": False})

        if scope.get("method") == "HEAD":
            await app(cast(Scope, {**scope, "method": "GET"}), receive, send_headers)
        else:
            await app(scope, receive, send)

    return answer


def _guarded(app: ASGIApp) -> ASGIApp:
    """Middleware for the limits, compression and patches, outermost first."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        state = Litestar.from_scope(scope).state
        await state.gate.around(compressed(state.sent.around(app)))(scope, receive, send)

    return answer


@asynccontextmanager
async def _watching(app: Litestar) -> AsyncIterator[None]:
    asyncio.get_running_loop().set_default_executor(Threads())
    task = asyncio.create_task(app.state.watcher.run())
    if ticking := app.state.ticking:
        ticking.start()
    yield
    task.cancel()
    if ticking:
        ticking.stop()


def app_state(
    service: Service,
    admin_key: str,
    stopping: Callable[[], bool],
    limits: Limits | None = None,
    ticks: bool = True,
    tour: Tour | None = None,
) -> State:
    """All that an app holds besides its routes, which are slow to build and never change."""
    ticking = Ticking(service)
    return State(
        {
            "service": service,
            "admin_hash": digest(admin_key),
            "gate": Gate(limits or Limits.from_environment()),
            "sent": Sent(),
            "watcher": Watcher(service.store, stopping, ticking.wake),
            "ticking": ticking if ticks else None,
            "verifier": Verifier(service.store),
            "verifying": WeakValueDictionary(),
            "picturing": Threads(1),
            "tour": tour,
        }
    )


def create_app(
    service: Service,
    admin_key: str,
    stopping: Callable[[], bool] = lambda: False,
    limits: Limits | None = None,
    ticks: bool = True,
    tour: Tour | None = None,
) -> Litestar:
    """`stopping` says when open streams should end, so that they do not hold up a shutdown."""
    routes = [*reading.ROUTES, *writing.ROUTES, bring_roster, stream_entries, read_feed]
    for module in (deadlines, inviting, pictures, posts, gazette, maps, recaps):
        routes += module.ROUTES
    app = Litestar(
        # In one router, since Litestar wraps a handler twice if its path is registered twice.
        [
            Router("/", route_handlers=_with_options(routes)),
            pages(),
            read_asset,
        ],
        state=app_state(service, admin_key, stopping, limits, ticks, tour),
        middleware=[_guarded],
        lifespan=[_watching],
        exception_handlers={Exception: answer_with_problem},
        request_max_body_size=LARGEST_BODY,
        response_headers={"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"},
        logging_config=None,
        openapi_config=CONFIG,
    )
    app.asgi_handler = _with_head(app.asgi_handler)
    return app
