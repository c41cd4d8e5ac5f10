"""The links that the page hands out, each with its QR code: a seat's, and the whole club's."""

import os

import segno
from litestar import Response, get, post
from litestar.params import FromPath, FromQuery, RawBody

from api.bodies import answer
from api.callers import AnyRequest, cookie_name, new_link, service_of, umpire
from api.inviting import RetryKey, invited, joined
from api.pages.joining import sign_in
from api.pages.link_sheet import LinkSheet
from api.pages.rendering import page
from api.problems import or_problem, problem_of
from battles.engine.schema.errors import Malformed, Refused
from battles.engine.schema.types import UMPIRE, Json
from campaign import hosting, invitations
from campaign.battle_games import campaign_of
from campaign.store.games import Game


def site_of(request: AnyRequest) -> tuple[str, bool]:
    """The server's address for others just now, and whether it opens on this computer only."""
    site = f"{request.url.scheme}://{request.url.netloc}"
    # An address by which another device has just come is better than any guess.
    if os.environ.get("HONGO_URL") or hosting.opens_here_only(site):
        site = hosting.site(service_of(request).store.database) or site
    return site, hosting.opens_here_only(site)


def _shown(request: AnyRequest, token: str) -> Json:
    site, local = site_of(request)
    link = f"{site}/join/{token}"
    rows = ["".join(map(str, row)) for row in segno.make_qr(link).matrix]
    return {"link": link, "qr": rows, "local": local}


@post("/{id:str}/links/{whose:str}", status_code=200, sync_to_thread=True)
def show_seats_link(
    request: AnyRequest, id: FromPath[str], whose: FromPath[str], replace: FromQuery[bool] = False
) -> Response[bytes]:
    new = new_link(request, id, whose, replace=replace)
    return answer(_shown(request, new.campaign_token or new.token))


def _whole_game(request: AnyRequest, id: str) -> Game:
    if campaign_of(game := umpire(request, id)):
        raise Refused("Make the sheet on this battle's campaign. Its links open the battle too.")
    return game


@get("/games/{id:str}/link-sheet", sync_to_thread=True)
def offer_link_sheet(request: AnyRequest, id: FromPath[str]) -> Response[str]:
    game, (site, local) = _whole_game(request, id), site_of(request)
    name = game.state().scenario.get("name")
    return page("link-sheet", id=game.id, name=name, site=site, local=local)


@post("/{id:str}/link-sheet", status_code=200, sync_to_thread=True)
def make_link_sheet(
    request: AnyRequest, id: FromPath[str], replace: FromQuery[bool] = False
) -> Response[bytes]:
    game, site = _whole_game(request, id), site_of(request)[0]
    sheet = LinkSheet.issue(service_of(request), game, site, replace=replace)
    response = answer({"cards": sheet.cards()})
    if replace:
        # The umpire's own old link has just stopped working.
        sign_in(request, response, cookie_name(game.id, UMPIRE), sheet.tokens[UMPIRE])
    return response


@get("/{id:str}/invitation", sync_to_thread=True)
def read_clubs_invitation(request: AnyRequest, id: FromPath[str]) -> Response[bytes]:
    game = umpire(request, id)

    def work() -> object:
        invitations.check_joinable(game)
        return {"invitation": invitations.invitation_of(game)}

    return or_problem(work)


@post("/{id:str}/invitation/link", status_code=200, sync_to_thread=True)
def show_clubs_link(request: AnyRequest, id: FromPath[str], body: RawBody) -> Response[bytes]:
    return answer(_shown(request, invited(request, id, body).token or ""))


@post("/seats", status_code=200, sync_to_thread=True, opt={"joins": True})
def sit_down(request: AnyRequest, body: RawBody, key: RetryKey = None) -> Response[bytes]:
    """A name that is refused is an answer here, and no failure."""
    try:
        new = joined(request, body, key)
    except (Malformed, Refused) as error:
        return answer({"problem": problem_of(error)})
    response = answer({"newcomer": new, **_shown(request, new.token)})
    return sign_in(request, response, cookie_name(new.game, new.seat), new.token)


ROUTES = [show_seats_link, read_clubs_invitation, show_clubs_link, sit_down, make_link_sheet]
PAGES = [offer_link_sheet]
