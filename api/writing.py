"""The routes that change something. `opt` gives the types for the OpenAPI document."""

from typing import IO, Annotated

from litestar import Response, post, put
from litestar.params import FromPath, FromQuery, HeaderParameter, QueryParameter, RawBody

from api import bodies
from api.bodies import answer, decode
from api.callers import AnyRequest, admin_only, caller, check_admin, new_link, service_of, umpire
from api.uploads import with_uploaded_log
from battles.engine.schema.errors import Damaged, Malformed
from battles.engine.umpire.previews import Preview
from campaign.limits import LARGEST_LOG_FILE
from campaign.logfiles.importing import check_file, store_file
from campaign.reading.amended import Moment, moment, moment_in_campaign
from campaign.reading.views import View
from campaign.service import Link, Started

RequestKey = Annotated[str | None, HeaderParameter(name="Idempotency-Key", max_length=255)]
OldRecord = Annotated[
    int, QueryParameter(ge=0, le=10**9, description="A record that the amendment sends again.")
]
InCampaign = Annotated[
    bool, QueryParameter(description="Whether that record is of this closed battle's campaign.")
]


@post("/api/games", sync_to_thread=True, opt={"takes": bodies.NewGame, "gives": Started})
def start_game(request: AnyRequest, body: RawBody) -> Response[bytes]:
    """Start a game. It takes the admin key."""
    check_admin(request)
    new = decode(body, bodies.NewGame)
    started = service_of(request).new(new.scenario, new.seed, new.options, bots=new.bots)
    return answer(started, 201)


@post(
    "/api/import",
    request_max_body_size=LARGEST_LOG_FILE,
    guards=[admin_only],
    opt={"takes": bytes, "gives": Started},
)
async def import_game(request: AnyRequest, as_new: FromQuery[bool] = False) -> Response[bytes]:
    """Store a log file's game, or its further records. It takes the admin key."""

    def store(file: IO[bytes]) -> Started:
        try:
            checked = check_file(file)
        except Damaged as error:
            raise Malformed(error.message) from None
        return store_file(service_of(request), checked, as_new=as_new)

    return answer(await with_uploaded_log(request, store), 201)


@post(
    "/api/games/{id:str}/inputs",
    status_code=200,
    sync_to_thread=True,
    opt={"takes": bodies.Sending, "gives": bodies.Accepted},
)
def send_input(
    request: AnyRequest,
    id: FromPath[str],
    body: RawBody,
    key: RequestKey = None,
) -> Response[bytes]:
    """Send one input. The same Idempotency-Key from the same seat gets the first answer again."""
    game, seat, _ = caller(request, id)
    sent = decode(body, bodies.Sending)
    service = service_of(request)
    seq = service.act(game.id, seat, sent.input, after=sent.after, key=key, mending=sent.mending)
    return answer(bodies.Accepted(seq))


@post(
    "/api/games/{id:str}/preview",
    status_code=200,
    sync_to_thread=True,
    opt={"takes": bodies.Trying, "gives": Preview},
)
def preview_input(request: AnyRequest, id: FromPath[str], body: RawBody) -> Response[bytes]:
    """See what an input would do, up to its first roll or secret. Nothing is written."""
    game, seat, _ = caller(request, id)
    sent = decode(body, bodies.Trying)
    return answer(service_of(request).preview(game.id, seat, sent.input, sent.mending))


@post(
    "/api/games/{id:str}/amendment-roll",
    status_code=200,
    sync_to_thread=True,
    opt={"takes": bodies.Trying, "gives": bodies.NewResult},
)
def roll_for_amendment(request: AnyRequest, id: FromPath[str], body: RawBody) -> Response[bytes]:
    """Have the roll that an amendment needs next made from the seed, and logged."""
    game, sent = umpire(request, id), decode(body, bodies.Trying)
    result = service_of(request).roll_for_amendment(game.id, sent.input, sent.mending)
    return answer(bodies.NewResult(result))


def moment_of(request: AnyRequest, id: str, body: bytes, seq: int, in_campaign: bool) -> Moment:
    game, sent = umpire(request, id), decode(body, bodies.Trying)
    if not in_campaign:
        return moment(game, sent.input, seq)
    # A link to one battle does not open its campaign's secrets.
    umpire(request, game.metadata.campaign or id)
    return moment_in_campaign(game, sent.input, sent.mending, seq)


@post(
    "/api/games/{id:str}/amendment-view",
    status_code=200,
    sync_to_thread=True,
    opt={"takes": bodies.Trying, "gives": View},
)
def view_amendment(
    request: AnyRequest,
    id: FromPath[str],
    body: RawBody,
    record: OldRecord,
    campaign: InCampaign = False,
) -> Response[bytes]:
    """The amended game and its forms, just before a record and after the steps put before it."""
    return answer(moment_of(request, id, body, record, campaign).view)


@post(
    "/api/games/{id:str}/forks",
    sync_to_thread=True,
    opt={"takes": bodies.Forking, "or_none": True, "gives": Started},
)
def fork_game(request: AnyRequest, id: FromPath[str], body: RawBody) -> Response[bytes]:
    """Start a new game, under a fresh seed, from what stood in this one."""
    game, fork = umpire(request, id), decode(body or b"{}", bodies.Forking)
    return answer(service_of(request).fork(game.id, fork.at, fork.name), 201)


@post("/api/games/{id:str}/links/{whose:str}", sync_to_thread=True, opt={"gives": Link})
def issue_link(
    request: AnyRequest, id: FromPath[str], whose: FromPath[str], replace: FromQuery[bool] = True
) -> Response[bytes]:
    """Give a seat a new token. Unless `replace` is false, its old ones stop working.

    That is all of them, for a campaign and for each of its battles.
    """
    return answer(new_link(request, id, whose, replace=replace), 201)


@put(
    "/api/games/{id:str}/archived",
    sync_to_thread=True,
    opt={"takes": bodies.Archiving, "gives": bodies.Archiving},
)
def archive_game(request: AnyRequest, id: FromPath[str], body: RawBody) -> Response[bytes]:
    """Put a game away, or bring it back."""
    game, wanted = umpire(request, id), decode(body, bodies.Archiving)
    service_of(request).archive(game.id, wanted.archived)
    return answer(wanted)


ROUTES = [
    start_game,
    import_game,
    send_input,
    preview_input,
    roll_for_amendment,
    view_amendment,
    fork_game,
    issue_link,
    archive_game,
]
