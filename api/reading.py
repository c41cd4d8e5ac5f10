"""The routes that only read."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO, Annotated, Literal
from urllib.parse import urlencode

from litestar import Response, get
from litestar.params import FromPath, FromQuery, QueryParameter
from litestar.response import Stream

from api.bodies import Health, answer
from api.callers import AnyRequest, caller, check_admin, service_of
from battles.engine.play.catalogue import RuleText
from battles.engine.schema.types import Json
from campaign import registry
from campaign.editing.schema import file_schema
from campaign.logfiles import jsonl
from campaign.logfiles.verify import Verdict
from campaign.reading import sheets
from campaign.reading.changed import Changed, changed_since
from campaign.reading.dates import span
from campaign.reading.sight import Sight
from campaign.reading.story import Told, story
from campaign.reading.views import Listed, View, list_games, view
from campaign.reading.why import Why, why

LONGEST_PAGE = 1000

At = Annotated[int | None, QueryParameter(ge=0, le=10**9, description="What stood at this record.")]
Turn = Annotated[
    int | None, QueryParameter(ge=0, le=10**9, description="This turn's start, as amended.")
]
After = Annotated[int, QueryParameter(ge=-1, le=10**9, description="The last record already read.")]
Since = Annotated[
    int | None, QueryParameter(ge=-1, le=10**9, description="The last record already read.")
]
FromDate = Annotated[
    str | None, QueryParameter(description="From this day or time. With no offset, it is in UTC.")
]
ToDate = Annotated[
    str | None, QueryParameter(description="Up to the end of this day, or this time.")
]
Whole = Annotated[bool, QueryParameter(description="With its album and its pictures.")]
Side = Annotated[
    str | None, QueryParameter(description="In a closed game, only what this seat saw.")
]


def sight_of(
    request: AnyRequest, id: FromPath[str], at: At = None, turn: Turn = None, side: Side = None
) -> Sight:
    game, seat, _ = caller(request, id)
    return Sight(game, seat, at=at, turn=turn, side=side)


@get("/health", sync_to_thread=True, opt={"gives": Health, "open": True})
def health(request: AnyRequest) -> Response[bytes]:
    """Whether the server can reach its store."""
    service_of(request).store.database.last_change()
    return answer(Health("ok"))


@get("/api/scenarios", sync_to_thread=True, opt={"gives": list[registry.Listing], "open": True})
def list_scenarios() -> Response[bytes]:
    """What can be started."""
    return answer(registry.listings())


@get("/api/rules", sync_to_thread=True, opt={"gives": list[RuleText], "open": True})
def list_rules(id: FromQuery[str | None] = None) -> Response[bytes]:
    """The rules, with their standing and our rulings: all, one game's, or one by its id."""
    return answer(registry.rules(id))


@get("/api/schema", sync_to_thread=True, opt={"gives": Json, "open": True})
def read_schema(ruleset: FromQuery[str] = "open-campaign") -> Response[bytes]:
    """The JSON Schema of a ruleset's scenario files, for text editors."""
    return answer(file_schema(ruleset))


@get("/api/games", sync_to_thread=True, opt={"gives": list[Listed]})
def list_all_games(request: AnyRequest, archived: FromQuery[bool] = False) -> Response[bytes]:
    """Every game. It takes the admin key."""
    check_admin(request)
    return answer(list_games(service_of(request).store, archived=archived))


@get("/api/games/{id:str}", sync_to_thread=True, opt={"gives": View})
def show_game(
    request: AnyRequest, id: FromPath[str], at: At = None, turn: Turn = None, side: Side = None
) -> Response[bytes]:
    """The game as the token's seat sees it."""
    return answer(view(sight_of(request, id, at, turn, side)))


@get("/api/games/{id:str}/log", sync_to_thread=True, opt={"gives": list[Told]})
def read_log(
    request: AnyRequest,
    id: FromPath[str],
    after: After = -1,
    limit: Annotated[int, QueryParameter(ge=1, le=10**9)] = LONGEST_PAGE,
    side: Side = None,
    since: FromDate = None,
    until: ToDate = None,
) -> Response[bytes]:
    """Up to 1,000 entries with their stories. A `Link` header leads to the next page."""
    sight, limit = sight_of(request, id, side=side), min(limit, LONGEST_PAGE)
    start, end = span(sight.game, since, until)
    after = max(after, start)
    response = answer(story(sight, after, min(limit, end - after)))
    if after + limit < end:
        kept = {"after": after + limit, "limit": limit, "side": side, "until": until}
        query = urlencode({name: value for name, value in kept.items() if value is not None})
        response.headers["Link"] = f'</api/games/{sight.game.id}/log?{query}>; rel="next"'
    return response


@get("/api/games/{id:str}/changed", sync_to_thread=True, opt={"gives": list[Changed]})
def read_changed(request: AnyRequest, id: FromPath[str], after: Since = None) -> Response[bytes]:
    """What amendments and rewinds have changed for this seat, by default since it last acted."""
    return answer(changed_since(sight_of(request, id), after))


@get("/api/games/{id:str}/export", sync_to_thread=True, opt={"gives": bytes, "secret": True})
def export_game(request: AnyRequest, id: FromPath[str], whole: Whole = False) -> Stream:
    """The log file. Until the game is closed, only the admin key's has the seed."""
    game, seat, is_admin = caller(request, id)
    # It is written to disk first, so that a refusal comes before any of it is sent.
    with ExitStack() as stack:
        file = stack.enter_context(TemporaryFile())
        jsonl.write_export(file, game, None if is_admin else seat, whole=whole)
        stack.pop_all()
    return Stream(
        _sent(file),
        media_type="application/x-ndjson",
        headers={
            "Content-Disposition": f'attachment; filename="hongo-{game.id}.jsonl"',
            "Content-Length": str(file.tell()),
        },
    )


def _sent(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while part := file.read(2**20):
            yield part


@get("/api/games/{id:str}/verify", opt={"gives": Verdict})
async def verify_game(request: AnyRequest, id: FromPath[str]) -> Response[bytes]:
    """Check the hash chain, the dice, and the replay from the seed."""
    game, _, is_admin = await asyncio.to_thread(caller, request, id)
    # Those who come together wait for one check, and hold no thread meanwhile.
    async with request.app.state.verifying.setdefault(game.id, asyncio.Lock()):
        verdict = await asyncio.to_thread(request.app.state.verifier.verdict, game.id)
    if not is_admin:
        verdict.hide_causes()
    return answer(verdict)


@get("/api/games/{id:str}/why", sync_to_thread=True, opt={"gives": Why})
def explain_value(
    request: AnyRequest, id: FromPath[str], value: FromQuery[str], at: At = None, turn: Turn = None
) -> Response[bytes]:
    """The records and rules that made a value, such as `food` or `ali.fate`, what it is."""
    return answer(why(sight_of(request, id, at, turn), value))


@get(
    "/api/campaigns/{id:str}/{sheet:str}",
    sync_to_thread=True,
    opt={"gives": list[Json], "csv": True},
)
def read_sheet(
    request: AnyRequest,
    id: FromPath[str],
    sheet: FromPath[str],
    at: At = None,
    turn: Turn = None,
    format: FromQuery[Literal["json", "csv"] | None] = None,
    bom: FromQuery[bool] = False,
) -> Response[bytes]:
    """A sheet, such as the ledger, roster or standings. For CSV, use `format` or `Accept`.

    Excel reads a CSV's accents rightly only with `bom`, a byte order mark.
    """
    name = sheet.removesuffix(".csv")
    rows = sheets.sheet(sight_of(request, id, at, turn), name)
    wanted = request.accept.best_match(["application/json", "text/csv"])
    if format == "csv" or sheet.endswith(".csv") or (format is None and wanted == "text/csv"):
        text = sheets.as_csv(rows, sheets.header(name))
        return Response(text.encode("utf-8-sig" if bom else "utf-8"), media_type="text/csv")
    return answer(rows)


ROUTES = [
    health,
    list_scenarios,
    list_rules,
    read_schema,
    list_all_games,
    show_game,
    read_log,
    read_changed,
    export_game,
    verify_game,
    explain_value,
    read_sheet,
]
