"""A campaign's deadline. Anybody in the game may read it, and the umpire changes it."""

from typing import Annotated

from litestar import Response, delete, get, patch, put
from litestar.params import FromPath, RawBody
from msgspec import Meta, Struct

from api.bodies import answer, decode
from api.callers import AnyRequest, caller, service_of, umpire
from battles.engine.schema.errors import Malformed
from campaign.between import timetables
from campaign.reading.deadlines import Deadlines, deadlines

_PATH = "/api/games/{id:str}/deadline"

Span = Annotated[str, Meta(max_length=60, description="Such as 1 week, 3 days or 12 hours.")]


class SettingDeadline(Struct, frozen=True, forbid_unknown_fields=True):
    at: Annotated[str, Meta(max_length=60, description="Such as 2027-01-07 20:00, in the zone.")]
    zone: Annotated[str, Meta(max_length=60, description="Such as Europe/London.")] = ""
    every: Span = ""


class MovingDeadline(Struct, frozen=True, forbid_unknown_fields=True):
    """Give one of these."""

    extend: Span | None = None
    paused: bool | None = None


@get(_PATH, sync_to_thread=True, opt={"gives": Deadlines})
def read_deadline(request: AnyRequest, id: FromPath[str]) -> Response[bytes]:
    """The campaign's next deadline, and what the last one did."""
    return answer(deadlines(caller(request, id).game))


@put(_PATH, sync_to_thread=True, opt={"takes": SettingDeadline, "gives": Deadlines})
def set_deadline(request: AnyRequest, id: FromPath[str], body: RawBody) -> Response[bytes]:
    """Set the deadline, in place of any other. A zone that is left out stays as it was."""
    game, new = umpire(request, id), decode(body, SettingDeadline)
    service = service_of(request)
    return answer(timetables.set_deadline(service, game.id, new.at, new.zone, new.every))


@patch(_PATH, sync_to_thread=True, opt={"takes": MovingDeadline, "gives": Deadlines})
def move_deadline(request: AnyRequest, id: FromPath[str], body: RawBody) -> Response[bytes]:
    """Extend the next deadline, or pause or resume it."""
    game, sent, service = umpire(request, id), decode(body, MovingDeadline), service_of(request)
    if (sent.extend is None) == (sent.paused is None):
        raise Malformed("Give either extend or paused.")
    if sent.extend is not None:
        return answer(timetables.extend_deadline(service, game.id, sent.extend))
    return answer(timetables.pause_deadline(service, game.id, bool(sent.paused)))


@delete(_PATH, status_code=200, sync_to_thread=True, opt={"gives": Deadlines})
def clear_deadline(request: AnyRequest, id: FromPath[str]) -> Response[bytes]:
    """Have no deadline."""
    return answer(timetables.clear_deadline(service_of(request), umpire(request, id).id))


ROUTES = [read_deadline, set_deadline, move_deadline, clear_deadline]
