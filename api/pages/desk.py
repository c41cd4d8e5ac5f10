"""The administrator's desk, and what it asks as a game is set up. A mistake is an answer here."""

from typing import Annotated

from litestar import Response, post
from litestar.params import RawBody
from msgspec import Meta, Struct

from api.bodies import NewGame, decode
from api.callers import AnyRequest, admin_only, service_of
from api.pages.rendering import page
from api.problems import or_problem
from api.writing import RequestKey
from battles.engine.schema.errors import Malformed
from battles.engine.schema.types import SPECTATOR, UMPIRE, Json
from battles.engine.schema.wording import capital
from campaign import registry
from campaign.between.notices import destinations
from campaign.files.long_tables import written_out
from campaign.files.scenarios import check_file
from campaign.limits import LARGEST_LOG_FILE
from campaign.reading.shelf import shelf
from campaign.rosters import LARGEST_FILE, enlist, read_roster
from campaign.service import StartedOtherwise
from campaign.setting_up.gallery import gallery
from campaign.setting_up.scenario_forms import review, scenario_form


class Drafting(Struct, frozen=True):
    """A scenario by its id or whole, or else a TOML `file`."""

    scenario: str | Json = ""
    file: Annotated[bytes, Meta(min_length=1)] | None = None


class Draft(Struct, frozen=True):
    scenario: Json


class Enlisting(Struct, frozen=True):
    scenario: Json
    seat: str
    name: str
    file: bytes


def desk_page(request: AnyRequest) -> Response[str]:
    games = shelf(service_of(request).store)
    failing = destinations.failing(service_of(request))
    return page(
        "desk", games=games, failing=failing, posters=gallery(), largest_log=LARGEST_LOG_FILE
    )


def _checked(file: bytes) -> Json:
    scenario, mistakes, _ = check_file(file)
    if scenario is None:
        raise Malformed("\n".join(capital(str(each)) for each in mistakes))
    return scenario


@post("/scenario", status_code=200, sync_to_thread=True, guards=[admin_only])
def draft_scenario(body: RawBody) -> Response[bytes]:
    def work() -> object:
        draft = decode(body, Drafting)
        source = _checked(draft.file) if draft.file else written_out(draft.scenario)
        return scenario_form(*registry.scenario(source))

    return or_problem(work)


@post(
    "/roster",
    status_code=200,
    sync_to_thread=True,
    request_max_body_size=2 * LARGEST_FILE,
    guards=[admin_only],
)
def draft_roster(body: RawBody) -> Response[bytes]:
    def work() -> object:
        sent = decode(body, Enlisting)
        roster = read_roster(sent.file, sent.name)
        ruleset, scenario = registry.scenario(sent.scenario)
        try:
            scenario, notes = enlist(ruleset, scenario, sent.seat, roster)
        except Malformed as error:
            # It is shown all the same, so that the unit that does not fit can be corrected.
            return {"roster": roster, "misfit": error.message}
        return {"roster": roster, "notes": notes, "enlisted": scenario_form(ruleset, scenario)}

    return or_problem(work)


@post("/review", status_code=200, sync_to_thread=True, guards=[admin_only])
def review_draft(body: RawBody) -> Response[bytes]:
    return or_problem(lambda: review(decode(body, Draft).scenario))


@post("/start", status_code=200, sync_to_thread=True, guards=[admin_only])
def start_draft(request: AnyRequest, body: RawBody, key: RequestKey = None) -> Response[bytes]:
    def work() -> object:
        new = decode(body, NewGame)
        try:
            started = service_of(request).new(new.scenario, new.seed, key=key, bots=new.bots)
        except StartedOtherwise as error:
            return {"earlier": error.id}
        # A lone player goes straight to their own seat, and so sees none of the bot's secrets.
        own = [seat for seat in started.tokens if seat not in (UMPIRE, SPECTATOR, *new.bots)]
        return {"id": started.id} | ({"token": started.tokens[own[0]]} if new.bots and own else {})

    return or_problem(work)


ROUTES = [draft_scenario, draft_roster, review_draft, start_draft]
