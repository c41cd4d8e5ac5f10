"""What a game's page asks for, beside the API."""

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery, RawBody

from api import bodies
from api.bodies import answer, decode
from api.callers import AnyRequest, caller, may_act, service_of, umpire
from api.problems import or_problem
from api.reading import After, Side, sight_of
from api.writing import InCampaign, OldRecord, moment_of
from battles.engine.schema.types import UMPIRE
from battles.engine.umpire.accepting import installed
from campaign import registry
from campaign.reading.luck import luck
from campaign.reading.powers import correctable, power_forms
from campaign.reading.replay import replay
from campaign.reading.sight import Sight
from campaign.rosters import LARGEST_FILE, read_roster
from campaign.setting_up.scenario_forms import house_rule_form


@get("/{id:str}/replay", sync_to_thread=True)
def read_replay(
    request: AnyRequest, id: FromPath[str], after: After = -1, side: Side = None
) -> Response[bytes]:
    return answer(replay(sight_of(request, id, side=side), after))


@get("/{id:str}/faces", sync_to_thread=True)
def count_faces(request: AnyRequest, id: FromPath[str]) -> Response[bytes]:
    return answer(luck(sight_of(request, id)))


@get("/{id:str}/powers", sync_to_thread=True)
def read_powers(request: AnyRequest, id: FromPath[str]) -> Response[bytes]:
    state = Sight(umpire(request, id), UMPIRE).state
    ruleset = registry.ruleset_of(state)
    return answer({"forms": power_forms(ruleset, state) if ruleset else []})


@get("/{id:str}/correctable", sync_to_thread=True)
def read_correctable(request: AnyRequest, id: FromPath[str]) -> Response[bytes]:
    state = Sight(umpire(request, id), UMPIRE).state
    ruleset = registry.ruleset_of(state)
    return answer({"values": correctable(ruleset, state) if ruleset else []})


@get("/{id:str}/scenario", sync_to_thread=True)
def read_scenario(request: AnyRequest, id: FromPath[str]) -> Response[bytes]:
    state = umpire(request, id).state()
    return answer(house_rule_form(installed(registry.ruleset_of(state), state), state))


@post("/{id:str}/try", status_code=200, sync_to_thread=True, opt={"preview": True})
def try_input(request: AnyRequest, id: FromPath[str], body: RawBody) -> Response[bytes]:
    game, seat, _ = caller(request, id)

    def work() -> object:
        sent = decode(body, bodies.Trying)
        return {"preview": service_of(request).preview(game.id, seat, sent.input, sent.mending)}

    return or_problem(work)


@post("/{id:str}/moment", status_code=200, sync_to_thread=True, opt={"preview": True})
def read_moment(
    request: AnyRequest,
    id: FromPath[str],
    body: RawBody,
    record: OldRecord,
    campaign: InCampaign = False,
) -> Response[bytes]:
    umpire(request, id)
    return or_problem(lambda: {"moment": moment_of(request, id, body, record, campaign)})


@post(
    "/{id:str}/roster",
    status_code=200,
    sync_to_thread=True,
    request_max_body_size=LARGEST_FILE,
    guards=[may_act],
)
def understand_roster(
    id: FromPath[str], body: RawBody, name: FromQuery[str] = ""
) -> Response[bytes]:
    return or_problem(lambda: {"roster": read_roster(body, name)})


ROUTES = [
    understand_roster,
    read_replay,
    count_faces,
    read_powers,
    read_correctable,
    read_scenario,
    try_input,
    read_moment,
]
