"""Opening a link, and the front page."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Any

from litestar import Response, get
from litestar.params import FromPath
from litestar.response import Redirect

from api.callers import AnyRequest, cookie_name, has_admin_cookie, is_admin_key, service_of
from api.pages.desk import desk_page
from api.pages.rendering import page
from api.problems import problem_of
from battles.engine.schema.errors import HongoError, Refused
from battles.engine.schema.types import SPECTATOR, UMPIRE
from campaign import access, invitations
from campaign.reading.home import Glance, glance
from campaign.reading.sight import Sight
from campaign.store.games import Game

# The longest that browsers allow.
_COOKIE_SECONDS = 400 * 24 * 60 * 60


@get("/join/{token:path}", sync_to_thread=True, opt={"secret": True})
def join(request: AnyRequest, token: FromPath[str]) -> Response[Any]:
    """A seat's token goes into a cookie, and so out of the address bar."""
    token = token.removeprefix("/")
    if is_admin_key(request, token):
        name, to = cookie_name(None, UMPIRE), "/"
    elif invitations.is_invitation(token):
        return _invitation(request, token)
    else:
        game, seat = access.holder(service_of(request).store, token)
        name, to = cookie_name(game.id, seat), f"/games/{game.id}?seat={seat}"
    return sign_in(request, Redirect(to, status_code=303), name, token)


def sign_in(request: AnyRequest, response: Response[Any], name: str, token: str) -> Response[Any]:
    secure = request.url.scheme == "https"
    response.set_cookie(name, token, _COOKIE_SECONDS, secure=secure, httponly=True, samesite="lax")
    return response


def _invitation(request: AnyRequest, token: str) -> Response[str]:
    """Opening it writes nothing, since chat programs fetch the links that pass through them."""
    id = token.partition(".")[0]
    held = [seat for seat in _seats_here(request) if seat[0] == id and seat[2] != SPECTATOR]
    try:
        welcome = invitations.welcome(service_of(request).store, token)
    except (access.UnknownToken, Refused) as error:
        status = problem_of(error).status
        return page("invitation", status, welcome=None, why=error.message, held=held)
    return page("invitation", welcome=welcome, held=held)


@get("/", sync_to_thread=True)
def front_page(request: AnyRequest) -> Response[str]:
    if has_admin_cookie(request):
        return desk_page(request)
    return page("welcome", games=_glances(request))


def _glances(request: AnyRequest) -> list[Glance]:
    """Those where it is the reader's move come first, and those that are over last."""
    found = []
    for game, seat in _held(request):
        with suppress(HongoError):
            found.append(glance(Sight(game, seat), date.today()))
    # A battle that has a link of its own is listed once, under its campaign.
    nested = {(battle.id, battle.seat) for each in found for battle in each.battles}
    found = [each for each in found if (each.id, each.seat) not in nested]
    return sorted(found, key=lambda each: (not each.is_my_move, each.is_over, not each.unread))


def _held(request: AnyRequest) -> Iterator[tuple[Game, str]]:
    for name, token in request.cookies.items():
        if name.startswith("hongo."):
            with suppress(HongoError):
                yield access.holder(service_of(request).store, token)


def _seats_here(request: AnyRequest) -> list[tuple[str, object, str, str]]:
    """For each of this browser's links, the game's id and name, and the seat's."""
    seats = []
    for game, seat in _held(request):
        with suppress(HongoError):
            state = game.state(seat=seat)
            seats.append((game.id, state.scenario.get("name"), seat, state.name(seat)))
    return seats


ROUTES = [join, front_page]
