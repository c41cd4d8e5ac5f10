"""Opening a link, and the front page."""

from contextlib import suppress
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
    return page("welcome", seats=_seats_here(request))


def _seats_here(request: AnyRequest) -> list[tuple[str, object, str, str]]:
    """For each of this browser's links, the game's id and name, and the seat's."""
    store, seats = service_of(request).store, []
    for name, token in request.cookies.items():
        if name.startswith("hongo."):
            with suppress(HongoError):
                game, seat = access.holder(store, token)
                state = game.state(seat=seat)
                seats.append((game.id, state.scenario.get("name"), seat, state.name(seat)))
    return seats


ROUTES = [join, front_page]
