"""The desk's destinations, what a player's page has seen, and a seat's feed and calendar."""

import asyncio

from litestar import Response, get, post, put
from litestar.params import FromPath, RawBody
from msgspec import Struct

from api.bodies import answer, decode
from api.callers import AnyRequest, admin_only, caller, service_of
from api.pages.home import Read
from api.pages.links import site_of
from api.problems import or_problem
from campaign.between.notices import channels, destinations, readers, subscriptions
from campaign.between.notices.destinations import DestinationStatus
from campaign.reading.sight import Sight


class Adding(Struct, frozen=True):
    url: str
    seat: str | None = None


class Destinations(Struct, frozen=True):
    """`readers` has the name of each seat that could be sent notices."""

    destinations: list[DestinationStatus]
    readers: list[tuple[str, str]]


class Subscriptions(Struct, frozen=True):
    """The addresses are empty for a seat that has retired, or has no link of its own."""

    feed: str
    calendar: str


@get("/{id:str}/notices", sync_to_thread=True, guards=[admin_only])
def list_destinations(request: AnyRequest, id: FromPath[str]) -> Response[bytes]:
    game = (service := service_of(request)).game(id)
    seats = [s for s in game.state().all_seats if not readers.has_left(game, s, game.seq)]
    names = [(seat, readers.reader_name(game, seat)) for seat in seats]
    return answer(Destinations(destinations.statuses(service, id), names))


@post("/{id:str}/notices/add", status_code=200, sync_to_thread=True, guards=[admin_only])
def add_destination(request: AnyRequest, id: FromPath[str], body: RawBody) -> Response[bytes]:
    def work() -> object:
        new = decode(body, Adding)
        return destinations.add(service_of(request), id, new.url, new.seat)

    return or_problem(work)


@post("/{id:str}/notices/{which:str}/test", status_code=200, guards=[admin_only])
async def test_destination(
    request: AnyRequest, id: FromPath[str], which: FromPath[str]
) -> Response[bytes]:
    """No thread of the server's waits for the answer."""
    service = service_of(request)
    found = await asyncio.to_thread(destinations.find, service.store, id, which)
    outcome = await asyncio.to_thread(destinations.start_test, service, found)
    await asyncio.wait([asyncio.wrap_future(outcome)], timeout=channels.SEND_SECONDS)
    return answer(await asyncio.to_thread(destinations.end_test, service, found, outcome))


@post(
    "/{id:str}/notices/{which:str}/remove",
    status_code=200,
    sync_to_thread=True,
    guards=[admin_only],
)
def remove_destination(
    request: AnyRequest, id: FromPath[str], which: FromPath[str]
) -> Response[bytes]:
    destinations.remove(service_of(request), id, which)
    return answer({})


@put("/{id:str}/seen", sync_to_thread=True)
def mark_seen(request: AnyRequest, id: FromPath[str], body: RawBody) -> Response[bytes]:
    game, seat, _ = caller(request, id)
    game.check(upto := decode(body, Read).upto)
    if destinations.is_notified(game, seat):
        readers.mark_seen(game, seat, upto)
    return answer({})


@get("/{id:str}/subscriptions", sync_to_thread=True)
def read_subscriptions(request: AnyRequest, id: FromPath[str]) -> Response[bytes]:
    game, seat, _ = caller(request, id)
    if (token := subscriptions.token_for(game, seat)) is None:
        return answer(Subscriptions("", ""))
    folder = f"{site_of(request)[0]}/feeds/{token}"
    return answer(Subscriptions(f"{folder}/news.atom", f"{folder}/calendar.ics"))


def _subscriber(request: AnyRequest, token: str) -> tuple[Sight, str]:
    sight = subscriptions.sight_for(service_of(request).store, token)
    return sight, f"{site_of(request)[0]}/games/{sight.game.id}"


@get("/feeds/{token:str}/news.atom", sync_to_thread=True, opt={"secret": True})
def read_atom(request: AnyRequest, token: FromPath[str]) -> Response[bytes]:
    text = subscriptions.atom(*_subscriber(request, token), service_of(request).today())
    return Response(text, media_type="application/atom+xml")


@get("/feeds/{token:str}/calendar.ics", sync_to_thread=True, opt={"secret": True})
def read_calendar(request: AnyRequest, token: FromPath[str]) -> Response[bytes]:
    text = subscriptions.calendar(*_subscriber(request, token), service_of(request).now())
    return Response(text, media_type="text/calendar")


ROUTES = [list_destinations, add_destination, test_destination, remove_destination]
ROUTES += [mark_seen, read_subscriptions]
PAGES = [read_atom, read_calendar]
