"""Paper: a roster, and a battle sheet for each side."""

from litestar import Response, get
from litestar.params import FromPath, FromQuery

from api.callers import AnyRequest, caller
from api.pages.rendering import page
from campaign.reading.paper import battle_sheets, printed_roster
from campaign.reading.sight import Sight


@get("/games/{id:str}/roster", sync_to_thread=True)
def print_roster(request: AnyRequest, id: FromPath[str]) -> Response[str]:
    game, seat, _ = caller(request, id)
    return page("roster", **printed_roster(Sight(game, seat)))


@get("/games/{id:str}/battle-sheets", sync_to_thread=True)
def print_battle_sheets(
    request: AnyRequest, id: FromPath[str], battle: FromQuery[str | None] = None
) -> Response[str]:
    """The umpire gets every side's, each with only what that side knows."""
    game, seat, _ = caller(request, id)
    return page("battle-sheets", **battle_sheets(game, seat, battle))


PAGES = [print_roster, print_battle_sheets]
