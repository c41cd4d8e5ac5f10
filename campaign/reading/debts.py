"""Who owes what and since when, for scripts: in a game with its battles, and in every game."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.schema.errors import HongoError
from battles.engine.schema.types import UMPIRE
from battles.engine.schema.wording import capital
from campaign.access import open_to
from campaign.battle_games import battles_in_play, is_archived
from campaign.reading import ties
from campaign.reading.owing import Kind, moves_owed, owed, with_times
from campaign.reading.sight import Sight
from campaign.reading.story import MOST_RECORDS
from campaign.store.games import Store


class Debt(Struct, frozen=True, kw_only=True):
    """What one `seat` owes in one `game`, which may be a battle of a `campaign`.

    `seats` has all who owe the same. `since` is when this seat first owed it, in UTC. `thing` is
    the piece that it is about, `turn` the one that it belongs to, and `by` the day agreed for it.
    """

    game: str
    game_name: str
    campaign: str | None
    seat: str
    seat_name: str
    seats: list[str]
    kind: Kind
    text: str
    thing: str
    turn: int
    since: str
    by: str
    is_late: bool
    deadline: datetime | None


def debts(sight: Sight, today: date) -> list[Debt]:
    """All that the reader can see of it, with the longest owed first."""
    game = sight.game
    tables = [Sight(battle, own) for battle, own in open_to(battles_in_play(game), sight.seat)]
    return _oldest_first([debt for each in (sight, *tables) for debt in _in_game(each, today)])


def all_debts(store: Store, today: date) -> list[Debt]:
    """As each game's umpire sees them. One that cannot be read does not hide the others."""
    found: list[Debt] = []
    for id in store.ids():
        with suppress(HongoError):
            found += _in_game(Sight(store.game(id), UMPIRE), today)
    return _oldest_first(found)


def _oldest_first(found: list[Debt]) -> list[Debt]:
    return sorted(found, key=lambda debt: debt.since)


def _in_game(sight: Sight, today: date) -> Iterator[Debt]:
    game, state = sight.game, sight.state
    if state.closed or is_archived(game) or ties.is_void(game):
        return
    # A battle that is over holds up its campaign until somebody closes it.
    is_awaited = state.over and game.metadata.campaign
    whole = list(moves_owed(state)) if is_awaited else owed(sight, today)
    shared = [each for each in whole for _ in each.seats]
    single = [replace(each, seats=[seat]) for each in whole for seat in each.seats]
    timed = with_times(sight, single, most := MOST_RECORDS)
    while any(each.is_older for each in timed):
        timed = with_times(sight, single, most := 8 * most)
    for each, one in zip(shared, timed, strict=True):
        [seat] = one.seats
        yield Debt(
            game=game.id,
            game_name=str(state.scenario.get("name")),
            campaign=game.metadata.campaign,
            seat=seat,
            seat_name=capital(state.name(seat)),
            seats=each.seats,
            kind=one.kind,
            text=one.text,
            thing=one.thing,
            turn=one.turn,
            since=one.since,
            by=one.by,
            is_late=one.is_late,
            deadline=one.deadline,
        )
