"""Who is calling: the administrator, or one seat of one game."""

import asyncio
import hmac
from contextlib import suppress
from typing import Any, NamedTuple

from litestar import Request

from battles.engine.schema.errors import NotYours
from battles.engine.schema.types import SPECTATOR, UMPIRE
from battles.engine.umpire.referee import refuse_a_spectator
from campaign import access, blindfold
from campaign.service import Link, Service
from campaign.store.games import Game
from campaign.store.metadata import digest

AnyRequest = Request[Any, Any, Any]

PAGE_HEADER = "X-Hongo-Page"
_SEAT_LOST = "This browser's link to that seat has stopped working. Ask the umpire for a new one."


class Caller(NamedTuple):
    game: Game
    seat: str
    is_admin: bool = False


def service_of(request: AnyRequest) -> Service:
    service: Service = request.app.state.service
    return service


def cookie_name(game: str | None, seat: str) -> str:
    """One for each link opened, so that an umpire who also plays can hold both seats."""
    return f"hongo.{game}.{seat}" if game else "hongo.admin"


def is_admin_key(request: AnyRequest, token: str) -> bool:
    return hmac.compare_digest(digest(token), request.app.state.admin_hash)


def has_admin_cookie(request: AnyRequest) -> bool:
    key = request.cookies.get(cookie_name(None, UMPIRE))
    return key is not None and is_admin_key(request, key)


def token_sent(request: AnyRequest) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _bearer(request: AnyRequest) -> str | None:
    """None if the request rests on cookies, which another site must not be able to act with."""
    if token := token_sent(request):
        return token
    if not any(name.startswith("hongo.") for name in request.cookies):
        raise access.UnknownToken("Open your link, or send `Authorization: Bearer TOKEN`.")
    # A browser lets only this site's own pages set such a header.
    if request.scope.get("method") not in ("GET", "HEAD") and PAGE_HEADER not in request.headers:
        raise NotYours(f"A request that rests on a cookie needs the header {PAGE_HEADER}.")
    return None


def seats_held(request: AnyRequest, id: str) -> dict[str, Caller]:
    """The seats that a browser's cookies open in a game, those with the most say first."""
    store, held = service_of(request).store, {}
    if has_admin_cookie(request) and not blindfold.hides(store.game(id)):
        held[UMPIRE] = Caller(store.game(id), UMPIRE, is_admin=True)
    game = store.find(id)
    own = (f"hongo.{id}.", f"hongo.{game and game.metadata.campaign}.")
    for name, token in request.cookies.items():
        if name.startswith(own):
            with suppress(access.UnknownToken, NotYours):
                found = Caller(*access.admit(store, token, id))
                held.setdefault(found.seat, found)
    return dict(sorted(held.items(), key=lambda item: (item[0] != UMPIRE, item[0] == SPECTATOR)))


def _umpires_its_campaign(request: AnyRequest, id: str) -> bool:
    game = service_of(request).store.find(id)
    campaign = game and game.metadata.campaign
    return bool(campaign and UMPIRE in seats_held(request, campaign))


def caller(request: AnyRequest, id: str) -> Caller:
    """The administrator acts as the umpire of any game. With cookies, `?seat=` picks one."""
    service = service_of(request)
    if (token := _bearer(request)) is None:
        if not (held := seats_held(request, id)):
            if _umpires_its_campaign(request, id):
                blindfold.refuse_a_battle(service.game(id))
            if cookie_name(None, UMPIRE) in request.cookies:
                raise access.UnknownToken(access.NEW_ADMIN_KEY)
            raise access.UnknownToken("This browser has no link to this game. Ask the umpire.")
        wanted = request.query_params.get("seat", "")
        if wanted and wanted not in held and PAGE_HEADER in request.headers:
            # A page that is open as one seat must not go on as another that this browser holds.
            raise access.UnknownToken(_SEAT_LOST)
        # One who asks for a seat that they do not hold must not be handed the umpire's secrets.
        return held.get(wanted) or list(held.values())[-1 if wanted else 0]
    if is_admin_key(request, token):
        return Caller(service.game(id), UMPIRE, is_admin=True)
    return Caller(*access.admit(service.store, token, id))


def umpire(request: AnyRequest, id: str) -> Game:
    game, seat, _ = caller(request, id)
    if seat != UMPIRE:
        raise NotYours("Only the umpire may do this.", rule="game.seats")
    return game


def new_link(request: AnyRequest, id: str, seat: str, *, replace: bool) -> Link:
    game, battle_only = umpire(request, id), False
    if campaign := game.metadata.campaign:
        try:
            umpire(request, campaign)
        except (access.UnknownToken, NotYours):
            battle_only = True
    return service_of(request).new_link(game.id, seat, replace=replace, battle_only=battle_only)


def check_admin(request: AnyRequest) -> None:
    if (token := _bearer(request)) is None:
        if not has_admin_cookie(request):
            raise NotYours("This takes the admin link, which `hongo serve` prints.")
    elif not is_admin_key(request, token):
        access.holder(service_of(request).store, token)
        raise NotYours("This takes the admin key.")


async def admin_only(connection: Any, handler: object) -> None:
    """A guard runs before the body is read, so a stranger cannot make the server take in a file."""
    await asyncio.to_thread(check_admin, connection)


async def may_act(connection: Any, handler: object) -> None:
    """The guard for a file from a player or the umpire."""
    _, seat, _ = await asyncio.to_thread(caller, connection, connection.path_params["id"])
    refuse_a_spectator(seat)


async def umpire_only(connection: Any, handler: object) -> None:
    await asyncio.to_thread(umpire, connection, connection.path_params["id"])
