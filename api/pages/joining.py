"""Opening a link, and the front page."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from litestar import Response, get
from litestar.params import FromPath
from litestar.response import Redirect

from api.callers import AnyRequest, cookie_name, has_admin_cookie, is_admin_key, service_of
from api.pages.demo import opens_the_demo, tour_for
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
# By default nginx takes 8 KB of a request's cookies, and 4 KB of an answer's headers.
_COOKIE_BYTES, _MOST_DROPPED = 6000, 10


@get("/join/{token:path}", sync_to_thread=True, opt={"secret": True})
def join(request: AnyRequest, token: FromPath[str]) -> Response[Any]:
    """A seat's token goes into a cookie, and so out of the address bar."""
    token = token.removeprefix("/")
    # Litestar tidies a path's slashes, and a key in base64 may have any.
    if is_admin_key(request, key := unquote(request.scope["raw_path"]).partition("/join/")[2]):
        token = key
    if is_admin_key(request, token):
        name, to = cookie_name(None, UMPIRE), "/"
    elif invitations.is_invitation(token):
        return _invitation(request, token)
    else:
        game, seat = access.holder(service_of(request).store, token)
        name, to = cookie_name(game.id, seat), f"/games/{game.id}?seat={seat}"
    if opens_the_demo(request, token):
        to = "/demo"
    return sign_in(request, Redirect(to, status_code=303), name, token)


def sign_in(request: AnyRequest, response: Response[Any], name: str, token: str) -> Response[Any]:
    secure = request.url.scheme == "https"
    response.set_cookie(name, token, _COOKIE_SECONDS, secure=secure, httponly=True, samesite="lax")
    for old in _least_needed(request, name)[:_MOST_DROPPED]:
        response.delete_cookie(old)
    return response


def _least_needed(request: AnyRequest, new: str) -> list[str]:
    """The cookies that no longer fit: dead links, then battles', and an umpire's last of all."""
    cookies = request.cookies
    sizes = {name: len(f"{name}={token}; ") for name, token in cookies.items() if name != new}
    if (excess := sum(sizes.values()) - _COOKIE_BYTES) <= 0:
        return []

    def worth(name: str) -> tuple[bool, ...]:
        try:
            game, seat = access.holder(service_of(request).store, cookies[name])
        except HongoError:
            return ()
        return not game.metadata.archived, not game.metadata.campaign, seat == UMPIRE

    own = (n for n in sizes if n.startswith("hongo.") and n != cookie_name(None, UMPIRE))
    dropped = []
    # A browser sends its oldest first, and the sort keeps that order among equals.
    for name in sorted(own, key=worth):
        if excess > 0:
            dropped.append(name)
            excess -= sizes[name]
    return dropped


def _invitation(request: AnyRequest, token: str) -> Response[str]:
    """Opening it writes nothing, since chat programs fetch the links that pass through them."""
    held = _seats_in(request, token.partition(".")[0])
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
    return page("welcome", games=_glances(request), has_demo=bool(tour_for(request)))


def _glances(request: AnyRequest) -> list[Glance]:
    """Those where it is the reader's move come first, and those that are over last."""
    found = []
    for game, seat in _held(request):
        with suppress(HongoError):
            found.append(glance(Sight(game, seat), service_of(request).today()))
    # A battle that has a link of its own is listed once, under its campaign.
    nested = {(battle.id, battle.seat) for each in found for battle in each.battles}
    found = [each for each in found if (each.id, each.seat) not in nested]
    return sorted(found, key=lambda each: (not each.is_my_move, each.is_over, not each.unread))


def _held(request: AnyRequest) -> Iterator[tuple[Game, str]]:
    for name, token in request.cookies.items():
        if name.startswith("hongo."):
            with suppress(HongoError):
                yield access.holder(service_of(request).store, token)


def _seats_in(request: AnyRequest, id: str) -> dict[str, str]:
    """The address and the name of each seat that this browser plays in a game."""
    seats = {}
    for game, seat in _held(request):
        if game.id == id and seat != SPECTATOR:
            with suppress(HongoError):
                seats[f"/games/{id}?seat={seat}"] = game.state(seat=seat).name(seat)
    return seats


PAGES = [join, front_page]
