"""Where a deadline stands as its game moves on, and the warning before an input moves it."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from battles.engine.log.state import State
from battles.engine.schema.errors import Damaged
from battles.engine.schema.types import Json
from campaign.store.games import Game
from campaign.store.kept_beside import TIMETABLES, Timetable

DAY = timedelta(days=1)
_ENDING_A_ROUND = ("close-round", "end-round", "end-turn", "done")


def as_it_stands(stored: Timetable, game: Game) -> Timetable:
    state = game.state()
    if state.over:
        return replace(stored, due=None)
    return _for_round(stored, round_of(state), lambda time: round_of(state_at(game, time)))


def _for_round(stored: Timetable, round: int, round_at: Callable[[datetime], int]) -> Timetable:
    """A deadline belongs to its round. If that has moved on, the next round gets the next one.

    What a deadline leaves for people to finish often ends its round soon afterwards. The round
    that then begins keeps the coming deadline, so long as half of the usual time is left.
    """
    due, every = stored.due, stored.every
    if due is None or round == stored.round:
        return stored
    moved = replace(stored, round=round, overrun=False)
    if every is None:
        return replace(moved, due=None)
    if stored.overrun and round_at(due - every / 2) == round:
        return moved
    return replace(moved, due=repeat_after(stored, due + every / 2))


def deadline_cautions(game: Game, input: Json, after: State | None, now: datetime) -> list[str]:
    """What an input would do to the deadline. Dice or secrets may hide the state `after` it."""
    try:
        stored = TIMETABLES.latest(game.store.database, game.id)[1]
    except Damaged:
        # A game must go on though its deadline is damaged.
        return []
    while input.get("type") in ("act-for", "overrule") and isinstance(input.get("input"), dict):
        input = input["input"]
    if stored is None or not (after or input.get("type") in _ENDING_A_ROUND):
        return []
    round = round_of(after) if after else game.state().round + 1

    def round_at(time: datetime) -> int:
        return round if time >= now else round_of(state_at(game, time))

    is_over = after.over if after else input.get("last")
    was = as_it_stands(stored, game).due
    due = None if is_over else _for_round(stored, round, round_at).due
    if due == was:
        return []
    old, new = (time and time_in_words(time, stored.zone) for time in (was, due))
    deadline = "paused deadline" if stored.paused_at else "deadline"
    if was and due:
        change = f"the {deadline} will move from {old} to {new}"
    elif was:
        change = f"the {deadline} of {old} will lapse, and none will follow"
    else:
        change = f"the {deadline} of {new} will apply again"
    return [f"{'With this' if after else 'Once the round ends'}, {change}."]


def round_of(state: State) -> int:
    """Setting up counts as part of the first."""
    return max(1, state.round)


def repeat_after(timetable: Timetable, time: datetime) -> datetime | None:
    """Whole days are counted on the club's clocks, so that 20:00 stays 20:00 in summer."""
    if (every := timetable.every) is None:
        return None
    first = timetable.first.replace(tzinfo=ZoneInfo(timetable.zone))
    start = first.astimezone(UTC) if every % DAY else first
    nth = max(0, (time - first.astimezone(UTC)) // every - 1)
    while (due := (start + nth * every).astimezone(UTC)) <= time:
        nth += 1
    return due


def state_at(game: Game, time: datetime) -> State:
    """What stood at a time, or else at the start."""
    return game.state(max(0, last_by(game, time)))


def last_by(game: Game, moment: datetime, *, before: bool = False) -> int:
    """The last record written by a moment, or strictly `before` it. It is -1 if there is none."""

    def written(seq: int) -> datetime:
        return datetime.fromisoformat(game.entry(seq).at)

    bisect = bisect_left if before else bisect_right
    return bisect(range(game.seq + 1), moment, key=written) - 1


def time_in_words(time: datetime, zone: str) -> str:
    local = time.astimezone(ZoneInfo(zone))
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"
