"""Who is calling: the administrator, or one seat of one game."""

import hmac
from typing import Any, NamedTuple

from litestar import Request

from battles.engine.errors import NotYours
from battles.engine.words import UMPIRE
from campaign import access
from campaign.service import Service
from campaign.store.covers import digest
from campaign.store.games import Game

AnyRequest = Request[Any, Any, Any]


class Caller(NamedTuple):
    game: Game
    seat: str
    is_admin: bool = False


def service_of(request: AnyRequest) -> Service:
    service: Service = request.app.state.service
    return service


def _token(request: AnyRequest) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise access.UnknownToken("Send a token, as `Authorization: Bearer TOKEN`.")
    return token.strip()


def _is_admin_key(request: AnyRequest, token: str) -> bool:
    return hmac.compare_digest(digest(token), request.app.state.admin_hash)


def caller(request: AnyRequest, id: str) -> Caller:
    """The administrator acts as the umpire of any game."""
    token, service = _token(request), service_of(request)
    if _is_admin_key(request, token):
        return Caller(service.game(id), UMPIRE, is_admin=True)
    return Caller(*access.admit(service.store, token, id))


def umpire(request: AnyRequest, id: str) -> Game:
    game, seat, _ = caller(request, id)
    if seat != UMPIRE:
        raise NotYours("Only the umpire may do this.", rule="game.seats")
    return game


def check_admin(request: AnyRequest) -> None:
    token = _token(request)
    if not _is_admin_key(request, token):
        access.holder(service_of(request).store, token)
        raise NotYours("This takes the admin key.")
