"""Bringing a roster file to a campaign that is under way."""

from typing import Annotated, Any

from litestar import Response, post
from litestar.params import FromPath, QueryParameter, RawBody
from msgspec import Struct

from api.bodies import answer
from api.callers import AnyRequest, caller, may_act, service_of
from api.writing import RequestKey
from battles.engine.umpire.previews import Preview
from campaign.rosters import LARGEST_FILE, read_roster
from campaign.rosters.enlisting import as_input


class Brought(Struct, frozen=True):
    """`notes` says what was guessed in reading the file. There is a `seq` or a `preview`."""

    notes: list[str]
    seq: int | None = None
    preview: Preview | None = None


def _about(description: str, **limits: Any) -> QueryParameter:
    return QueryParameter(description=description, **limits)


@post(
    "/api/games/{id:str}/roster",
    status_code=200,
    sync_to_thread=True,
    request_max_body_size=LARGEST_FILE,
    guards=[may_act],
    opt={"takes": bytes, "gives": Brought},
)
def bring_roster(
    request: AnyRequest,
    id: FromPath[str],
    body: RawBody,
    name: Annotated[str, _about("The file's name.", max_length=255)] = "",
    whose: Annotated[str, _about("The seat, if the umpire sends this.")] = "",
    reason: Annotated[str, _about("Why. By default, it names the roster.")] = "",
    preview: Annotated[bool, _about("Show the changes, and write nothing.")] = False,
    after: Annotated[int | None, _about("The last record seen.", ge=0, le=10**9)] = None,
    key: RequestKey = None,
) -> Response[bytes]:
    """Make a seat's force match the roster file in the body, as one input."""
    game, seat, _ = caller(request, id)
    roster, service = read_roster(body, name), service_of(request)
    input = as_input(game.state(), roster, whose, reason)
    if preview:
        return answer(Brought(roster.notes, preview=service.preview(game.id, seat, input)))
    return answer(Brought(roster.notes, service.act(game.id, seat, input, after=after, key=key)))
