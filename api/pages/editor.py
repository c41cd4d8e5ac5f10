"""The editor of campaign files: the administrator's own, and an umpire's for a house rule."""

from litestar import Response, get, post
from litestar.params import FromPath, RawBody
from msgspec import Struct

from api.bodies import answer, decode
from api.callers import AnyRequest, admin_only, check_admin, service_of, umpire
from api.pages.rendering import page
from api.problems import or_problem
from api.writing import RequestKey
from battles.engine.log.state import State
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.umpire.accepting import installed
from campaign import registry
from campaign.editing.drafts import LARGEST_TEXT, Draft, proofread, sound_scenario, within_limit
from campaign.editing.house_rules import as_text, in_force
from campaign.editing.shipped import BLANK, blank_map, starter, whole_file
from campaign.editing.trial import try_out
from campaign.files.text import scenario_text
from campaign.limits import MB
from campaign.setting_up.gallery import gallery

# A house rule sends two texts, and a character may take three bytes.
_LARGEST_BODY = 2 * MB


class Source(Struct, frozen=True):
    """A shipped scenario's id, `starter`, `map` or `nothing`, or else a `file`."""

    id: str = "nothing"
    file: bytes | None = None


@get("/editor", sync_to_thread=True)
def editor_page(request: AnyRequest) -> Response[str]:
    check_admin(request)
    posters = [each for each in gallery() if each.kind == "campaign"]
    return page("editor", posters=posters, largest=LARGEST_TEXT)


@post("/editor/source", status_code=200, sync_to_thread=True, guards=[admin_only])
def open_source(body: RawBody) -> Response[bytes]:
    def work() -> object:
        source = decode(body, Source)
        if source.file is not None:
            return {"text": within_limit(scenario_text(source.file))}
        own = {"nothing": BLANK, "starter": starter(), "map": blank_map()}
        return {"text": own.get(source.id) or whole_file(source.id)}

    return or_problem(work)


@post("/editor/proof", status_code=200, sync_to_thread=True, guards=[admin_only])
def proofread_draft(body: RawBody) -> Response[bytes]:
    return or_problem(lambda: proofread(decode(body, Draft)))


@post("/editor/trial", status_code=200, sync_to_thread=True, guards=[admin_only])
def try_draft(body: RawBody) -> Response[bytes]:
    return or_problem(lambda: try_out(sound_scenario(decode(body, Draft).text)))


@post("/editor/start", status_code=200, sync_to_thread=True, guards=[admin_only])
def start_game(request: AnyRequest, body: RawBody, key: RequestKey = None) -> Response[bytes]:
    def work() -> object:
        scenario = sound_scenario(decode(body, Draft).text)
        started = service_of(request).new(scenario, key=key)
        return {
            "id": started.id,
            "is_empty": not service_of(request).game(started.id).state().seats,
        }

    return or_problem(work)


def _umpired(request: AnyRequest, id: str) -> tuple[AnyRuleset, State]:
    state = umpire(request, id).state()
    return installed(registry.ruleset_of(state), state), state


@get("/{id:str}/rules-text", sync_to_thread=True)
def read_rules(request: AnyRequest, id: FromPath[str]) -> Response[bytes]:
    ruleset, state = _umpired(request, id)
    return answer({"text": as_text(ruleset, in_force(ruleset, state))})


@post("/{id:str}/proof", status_code=200, sync_to_thread=True, request_max_body_size=_LARGEST_BODY)
def proofread_house_rule(request: AnyRequest, id: FromPath[str], body: RawBody) -> Response[bytes]:
    game = _umpired(request, id)
    return or_problem(lambda: proofread(decode(body, Draft), game))


@post("/{id:str}/trial", status_code=200, sync_to_thread=True, request_max_body_size=_LARGEST_BODY)
def try_house_rule(request: AnyRequest, id: FromPath[str], body: RawBody) -> Response[bytes]:
    umpire(request, id)
    return or_problem(lambda: try_out(sound_scenario(decode(body, Draft).text)))


PAGES = [editor_page]
ROUTES = [
    open_source,
    proofread_draft,
    try_draft,
    start_game,
    read_rules,
    proofread_house_rule,
    try_house_rule,
]
