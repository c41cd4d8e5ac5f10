"""What a campaign's first screen asks for: what is owed, the news, and how far it has been read."""

from litestar import Response, get, put
from litestar.params import FromPath, RawBody
from msgspec import Struct

from api.bodies import answer, decode
from api.callers import AnyRequest, caller, service_of
from api.reading import Since, sight_of
from battles.engine.schema.errors import NotYours
from battles.engine.schema.types import SPECTATOR, Seq
from campaign.reading.album_news import mark_posts_read
from campaign.reading.home import home
from campaign.reading.news import news, unread_news
from campaign.reading.sight import Sight


class Read(Struct, frozen=True):
    upto: Seq


class NewsRead(Read, frozen=True):
    posted: int = 0


@get("/{id:str}/home", sync_to_thread=True)
def read_home(request: AnyRequest, id: FromPath[str], after: Since = None) -> Response[bytes]:
    return answer(home(sight_of(request, id), service_of(request).today(), after or 0))


@get("/{id:str}/news", sync_to_thread=True)
def read_news(request: AnyRequest, id: FromPath[str], after: Since = None) -> Response[bytes]:
    """With no `after`, it gives what the seat has not read."""
    sight = sight_of(request, id)
    return answer(unread_news(sight) if after is None else news(sight, after))


@put("/{id:str}/read", sync_to_thread=True)
def mark_read(request: AnyRequest, id: FromPath[str], body: RawBody) -> Response[bytes]:
    game, seat, _ = caller(request, id)
    if seat == SPECTATOR:
        raise NotYours("Spectators share a seat, so each browser keeps what it has read.")
    read = decode(body, NewsRead)
    game.check(read.upto)
    game.store.mark_read(game.id, seat, read.upto)
    mark_posts_read(Sight(game, seat), read.posted)
    return answer(Read(game.store.last_read(game.id, seat)))


ROUTES = [read_home, read_news, mark_read]
