"""What the clock keeps beside a game: its deadline, and that a bot has a part in it."""

from datetime import datetime, timedelta

from msgspec import Struct

from campaign.store.side_logs import SideLogs


class Passing(Struct, frozen=True):
    """What a deadline did when it passed."""

    at: datetime
    inputs: int
    text: str


class Timetable(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A deadline as it is stored. With no `due` there is none.

    `first` is a time on the club's own clocks, from which repeats are counted. It has stood for
    its `round` `since` a time. That round has `overrun` if a deadline has passed in it already.
    `changes` counts the times that the umpire has set, moved, paused or cleared it.
    """

    zone: str
    first: datetime
    every: timedelta | None = None
    due: datetime | None = None
    since: datetime
    round: int
    overrun: bool = False
    paused_at: datetime | None = None
    passed: Passing | None = None
    changes: int = 0


class HasHadABot(Struct, frozen=True):
    """One row for each such game, so that a tick need not open the others."""


TIMETABLES = SideLogs[Timetable]("deadline", Timetable, is_shown=True)
WITH_BOTS = SideLogs[HasHadABot]("bots", HasHadABot)
