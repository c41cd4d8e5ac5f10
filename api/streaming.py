"""Live entries, as server-sent events."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Annotated

import msgspec
from litestar import get
from litestar.params import FromPath, HeaderParameter
from litestar.response import ServerSentEvent, ServerSentEventMessage

from api.callers import AnyRequest
from api.reading import LONGEST_PAGE, After, sight_of
from battles.engine.errors import HongoError
from campaign.reading.story import Told, story
from campaign.store.database import StoreDown
from campaign.store.games import Store

POLL_SECONDS = 0.15
QUIET_SECONDS = 15


class Watcher:
    """Polls the notification log once for all streams, so that other processes' writes show too."""

    def __init__(self, store: Store, stopping: Callable[[], bool]) -> None:
        self.store = store
        self.stopping = stopping
        self._bells: dict[asyncio.Event, set[str]] = {}

    @contextmanager
    def watching(self, ids: set[str]) -> Iterator[asyncio.Event]:
        bell = asyncio.Event()
        self._bells[bell] = ids
        try:
            yield bell
        finally:
            del self._bells[bell]

    async def run(self) -> None:
        cursor = self.store.database.last_change()
        while not self.stopping():
            await asyncio.sleep(POLL_SECONDS)
            with suppress(StoreDown):
                changed, cursor = await asyncio.to_thread(self.store.changed_since, cursor)
                for bell, ids in self._bells.items():
                    if ids & changed:
                        bell.set()
        for bell in self._bells:
            bell.set()


@get("/api/games/{id:str}/stream", opt={"gives": ServerSentEvent})
async def stream_entries(
    request: AnyRequest,
    id: FromPath[str],
    after: After = -1,
    last: Annotated[int | None, HeaderParameter(name="Last-Event-ID", ge=0, le=10**9)] = None,
) -> ServerSentEvent:
    """Every entry after `after`, then each new one. An event's id is its record's number."""
    watcher: Watcher = request.app.state.watcher
    game = (await asyncio.to_thread(sight_of, request, id)).game

    def page(after: int) -> list[Told]:
        # The token is checked anew each time, so a reissued link ends the stream.
        return story(sight_of(request, id), after, LONGEST_PAGE)

    async def events(after: int) -> AsyncIterator[ServerSentEventMessage]:
        yield ServerSentEventMessage(data=None, retry=1000)
        with watcher.watching({id, game.cover.campaign or id}) as bell, suppress(HongoError):
            while not watcher.stopping():
                bell.clear()
                for told in (entries := await asyncio.to_thread(page, after)):
                    yield ServerSentEventMessage(
                        msgspec.json.encode(told).decode(), id=str(told.seq)
                    )
                    after = told.seq
                try:
                    if not entries:
                        await asyncio.wait_for(bell.wait(), QUIET_SECONDS)
                except TimeoutError:
                    yield ServerSentEventMessage(data=None, comment="still here")

    return ServerSentEvent(events(after if last is None else last))
