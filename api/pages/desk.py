"""What the administrator's desk asks for as a game is set up. A mistake is an answer here."""

from collections.abc import Callable
from typing import Annotated

from litestar import Response, post
from litestar.params import RawBody
from msgspec import Meta, Struct

from api.bodies import answer, decode
from api.callers import AnyRequest, check_admin
from api.pages.feeds import MISTAKES
from api.problems import problem_of
from battles.engine.words import Json
from campaign import registry
from campaign.files import scenario_keys
from campaign.reading.scenario_forms import scenario_form


class Drafting(Struct, frozen=True):
    """A scenario by its id or whole, or else a TOML `file`."""

    scenario: str | Json = ""
    file: Annotated[bytes, Meta(min_length=1)] | None = None


def _or_problem(work: Callable[[], object]) -> Response[bytes]:
    try:
        return answer(work())
    except MISTAKES as error:
        return answer({"problem": problem_of(error)})


@post("/scenario", status_code=200, sync_to_thread=True)
def draft_scenario(request: AnyRequest, body: RawBody) -> Response[bytes]:
    check_admin(request)

    def work() -> object:
        draft = decode(body, Drafting)
        source = scenario_keys(draft.file) if draft.file else draft.scenario
        return scenario_form(*registry.scenario(source))

    return _or_problem(work)


ROUTES = [draft_scenario]
