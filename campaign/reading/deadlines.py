"""When a campaign's next deadline is. Stored times are in UTC, and shown in the club's zone."""

from contextlib import suppress
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from msgspec import Struct

from battles.engine.schema.errors import Damaged, NotFound
from battles.engine.schema.wording import plural
from campaign.battle_games import campaign_of
from campaign.reading.sight import Sight
from campaign.store.games import Game
from campaign.store.kept_beside import TIMETABLES, Passing
from campaign.timing import DAY, as_it_stands, time_in_words

UNITS = {"week": 7 * DAY, "day": DAY, "hour": timedelta(hours=1), "minute": timedelta(minutes=1)}


class Deadline(Struct, frozen=True, kw_only=True):
    """`due` has the offset of the club's `zone`, and `text` says it in words. It is for everybody
    who owes something in that `turn`. `every` is such as "1 week", or empty if it comes once."""

    due: datetime
    zone: str
    every: str
    paused: bool
    turn: int
    text: str


class Deadlines(Struct, frozen=True):
    """The `next` deadline, what the `last` did, and the `zone` that the club last gave."""

    next: Deadline | None = None
    last: Passing | None = None
    zone: str = ""


def deadline_of(game: Game) -> Deadline | None:
    """The one that will next act, unless it is paused. A battle has none of its own."""
    return deadlines(game).next


def deadline_in(sight: Sight) -> Deadline | None:
    """A battle is shown its campaign's. A past moment is shown none."""
    game = sight.game
    if sight.state.seq != game.seq or sight.state.over:
        return None
    # A game must open though its deadline or its campaign is damaged.
    with suppress(Damaged, NotFound):
        return deadline_of(campaign_of(game) or game)
    return None


def deadlines(game: Game) -> Deadlines:
    if (stored := TIMETABLES.latest(game.store.database, game.id)[1]) is None:
        return Deadlines()
    now = as_it_stands(stored, game)
    if now.due is None or game.metadata.archived:
        return Deadlines(None, now.passed, now.zone)
    found = Deadline(
        due=now.due.astimezone(ZoneInfo(now.zone)),
        zone=now.zone,
        every=span_in_words(now.every) if now.every else "",
        paused=now.paused_at is not None,
        turn=now.round,
        text=time_in_words(now.due, now.zone),
    )
    return Deadlines(found, now.passed, now.zone)


def deadline_in_words(deadline: Deadline) -> str:
    if deadline.paused:
        return f"The deadline is paused. It stood at {deadline.text}."
    repeats = f", and then every {deadline.every.removeprefix('1 ')}" if deadline.every else ""
    return f"The deadline is {deadline.text}{repeats}."


def span_in_words(span: timedelta) -> str:
    return next(plural(span // unit, name) for name, unit in UNITS.items() if not span % unit)
