"""The umpire's hand on a campaign's deadline: setting, extending, pausing and clearing it."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from msgspec.structs import replace

from battles.engine.schema.errors import Malformed, Refused, suggestion
from campaign import registry
from campaign.battle_games import refuse_if_archived
from campaign.reading.deadlines import UNITS, Deadlines, deadlines
from campaign.reading.views import kind_of
from campaign.service import Service
from campaign.store.batch import Batch
from campaign.store.games import Game
from campaign.store.kept_beside import TIMETABLES, Timetable
from campaign.timing import DAY, as_it_stands, repeat_after, round_of, time_in_words

LONGEST = 366 * DAY

Change = Callable[[Timetable | None, Game, datetime], Timetable]


def set_deadline(service: Service, id: str, at: str, zone: str = "", every: str = "") -> Deadlines:
    """`at` is on the club's clocks, unless it has an offset. The `zone` stays as it was."""

    def change(old: Timetable | None, game: Game, now: datetime) -> Timetable:
        name = _zone(zone or (old.zone if old else ""))
        first, due = _time(at, name, now)
        return Timetable(
            zone=name,
            first=first,
            every=_span(every) if every else None,
            due=due,
            since=now,
            round=round_of(game.state()),
            passed=old.passed if old else None,
        )

    return _write(service, id, change)


def extend_deadline(service: Service, id: str, by: str) -> Deadlines:
    """Only the next one moves. Those after it keep their day and hour."""

    def change(old: Timetable | None, game: Game, now: datetime) -> Timetable:
        old, due = _set(old)
        span = _span(by)
        # One that has passed with no server running would otherwise still be past.
        start = due if old.paused_at else max(due, now)
        local = start if span % DAY else start.astimezone(ZoneInfo(old.zone))
        return replace(old, due=_within_a_year((local + span).astimezone(UTC), now))

    return _write(service, id, change)


def pause_deadline(service: Service, id: str, paused: bool = True) -> Deadlines:
    """If its time has gone by meanwhile, players get back the time that they had left."""

    def change(old: Timetable | None, game: Game, now: datetime) -> Timetable:
        old, due = _set(old)
        if paused or old.paused_at is None:
            return replace(old, paused_at=(old.paused_at or now) if paused else None)
        if due <= now:
            left = max(due - old.paused_at, timedelta(hours=1))
            due = repeat_after(old, now + min(left, (old.every or left) / 2)) or now + left
        return replace(old, due=due, paused_at=None)

    return _write(service, id, change)


def clear_deadline(service: Service, id: str) -> Deadlines:
    return _write(service, id, lambda old, game, now: replace(_set(old)[0], due=None))


def _write(service: Service, id: str, change: Change) -> Deadlines:
    def write(batch: Batch) -> None:
        # It is read before the game, so that a passing between the two makes this start again.
        version, old = TIMETABLES.latest(service.store.database, id)
        refuse_if_archived(game := service.game(id))
        state = game.state()
        if kind_of(state, registry.ruleset_of(state)) != "campaign":
            raise Refused("A deadline is for a campaign, and this is a battle.")
        if state.over:
            raise Refused("The campaign is over.")
        now = batch.now.astimezone(UTC).replace(microsecond=0)
        new = change(old and as_it_stands(old, game), game, now)
        if new != old:
            new = replace(new, changes=old.changes + 1 if old else 1)
            batch.keep(TIMETABLES.row(id, version, new))

    service.write(write, id)
    return deadlines(service.game(id))


def _set(timetable: Timetable | None) -> tuple[Timetable, datetime]:
    if timetable is None or timetable.due is None:
        raise Refused("This campaign has no deadline. Set one first.")
    return timetable, timetable.due


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in sorted(available_timezones())}


def _zone(name: str) -> str:
    if not name:
        raise Malformed("Give the club's time zone, such as Europe/London.")
    if found := _zones().get(name.lower()):
        return found
    city = f"/{name.lower().replace(' ', '_')}"
    near = next((f" Did you mean {z!r}?" for key, z in _zones().items() if key.endswith(city)), "")
    hint = near or suggestion(name, _zones().values()) or " Give one such as Europe/London."
    raise Malformed(f"There is no time zone {name[:60]!r}.{hint}")


def _time(text: str, zone: str, now: datetime) -> tuple[datetime, datetime]:
    """The time on the club's clocks, and the moment that it means."""
    try:
        given = datetime.fromisoformat(text)
        if ":" not in text:
            raise ValueError("A day alone would mean the midnight before it.")
        club = ZoneInfo(zone)
        local = given.astimezone(club) if given.tzinfo else given.replace(tzinfo=club)
        due = local.astimezone(UTC)
    except (ValueError, OverflowError):
        problem = f"{text[:60]!r} is not a day and a time. Give one such as 2027-01-07 20:00."
        raise Malformed(problem) from None
    if due <= now:
        raise Refused(f"That time has passed. It is now {time_in_words(now, zone)}.")
    return local.replace(tzinfo=None), _within_a_year(due, now)


def _within_a_year(due: datetime, now: datetime) -> datetime:
    if due > now + LONGEST:
        raise Refused("A deadline can be a year away at most.")
    return due


def _span(text: str) -> timedelta:
    """Such as `1 week`, `3 days`, `12h` or `week`."""
    found = re.fullmatch(r"([0-9]{0,6}) ?([a-z]+?)s?", text.strip().lower())
    unit = next((u for name, u in UNITS.items() if found and found[2] in (name, name[0])), None)
    if not (found and unit and timedelta() < (span := int(found[1] or 1) * unit) <= LONGEST):
        raise Malformed(
            f"{text[:60]!r} is not a length of time from a minute to a year. "
            "Give one such as 1 week, 3 days or 12 hours."
        )
    return span
