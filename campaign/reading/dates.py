"""Finding a game's records by when they were written."""

from contextlib import suppress
from datetime import UTC, date, datetime, time

from battles.engine.schema.errors import Malformed
from campaign.store.games import Game
from campaign.timing import last_by


def span(game: Game, since: str | None, until: str | None = None) -> tuple[int, int]:
    """The last record before `since`, and the last one up to `until`. Each end is included."""
    start = -1 if since is None else last_by(game, _moment("since", since, time.min), before=True)
    end = game.seq if until is None else last_by(game, _moment("until", until, time.max))
    return start, end


def _moment(name: str, text: str, time_of_day: time) -> datetime:
    """With no offset it is in UTC, as the log's own times are."""
    with suppress(ValueError):
        return datetime.combine(date.fromisoformat(text), time_of_day, UTC)
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise Malformed(
            f"{name}: {text[:80]!r} is not a date such as 2030-03-10, "
            "or a time such as 2030-03-10T19:30Z."
        ) from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
