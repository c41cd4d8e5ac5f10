"""Every game on the server, as its administrator looks them over."""

from collections import defaultdict
from contextlib import suppress

from msgspec import Struct

from battles.engine.log.state import State
from battles.engine.schema.errors import HongoError
from battles.engine.schema.types import UMPIRE
from battles.engine.schema.wording import capital, listed, plural
from battles.engine.story.labels import called
from campaign.reading.precedence import is_urgent
from campaign.reading.sight import Sight
from campaign.reading.views import Listed, list_games
from campaign.store.games import Store

_MOST_NAMED = 3


class Shelved(Struct, frozen=True):
    """`standing` says where a game has got to, and `waiting` whom it waits for."""

    game: Listed
    standing: str
    waiting: str = ""
    playing: "list[Shelved]" = []
    played: "list[Shelved]" = []


def shelf(store: Store) -> list[Shelved]:
    """Open campaigns, open battles and then the rest, each with the newest first."""
    by_campaign = defaultdict(list)
    for game in reversed(list_games(store, archived=True)):
        by_campaign[game.campaign].append(game)

    def shelved(game: Listed) -> Shelved:
        battles = [shelved(each) for each in by_campaign[game.id]]
        playing = [each for each in battles if _is_open(each.game)]
        played = [each for each in battles if not _is_open(each.game)]
        if not _is_open(game):
            return Shelved(game, "Void" if game.void else capital(game.status), "", playing, played)
        sight = Sight(store.game(game.id), UMPIRE)
        return Shelved(game, _standing(sight), _waiting(sight.state), playing, played)

    def place(game: Listed) -> int:
        return bool(store.game(game.id).state().scenario.get("table")) if _is_open(game) else 2

    return [shelved(game) for game in sorted(by_campaign[None], key=place)]


def _is_open(game: Listed) -> bool:
    return game.status == "open" and not game.void


def _standing(sight: Sight) -> str:
    state, turn = sight.state, "Turn"
    # Today's rules may refuse an old game's scenario, and it is listed all the same.
    with suppress(HongoError):
        turn = capital(called(sight.labels, "turn"))
    players = plural(len(state.seats), "player") if state.seats else "No players yet"
    return f"{players} · {turn} {state.round}" if state.round else players


def _waiting(state: State) -> str:
    seats = dict.fromkeys(p.seat for p in state.prompts if is_urgent(p, state, UMPIRE))
    names = ["the umpire"] * (UMPIRE in seats) + [state.name(s) for s in seats if s != UMPIRE]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} others"]
    return listed(names)
