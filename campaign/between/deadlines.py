"""The job that acts on deadlines. A passing and its inputs are written in one transaction."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial

from msgspec.structs import replace

from battles.engine.log.state import State
from battles.engine.play.chance import Seeded
from battles.engine.play.ruleset import AnyRuleset, labels_of
from battles.engine.schema.errors import Damaged
from battles.engine.schema.types import UMPIRE
from battles.engine.schema.wording import capital, listed
from battles.engine.story.labels import called
from battles.engine.umpire.accepting import Accepted, installed
from battles.engine.umpire.closing import closers
from battles.engine.umpire.inputs import SetBot
from battles.engine.umpire.parsing import takes
from battles.engine.umpire.referee import decide
from campaign import registry
from campaign.battle_games import battles_in_play, is_archived, write_with_battles
from campaign.between.jobs import Done, Ticked
from campaign.between.overdue import NOT_ACCEPTED, Overdue
from campaign.between.standing_in import heard_since
from campaign.kit.club.inputs import Postpone
from campaign.reading.bot_seats import bots_in
from campaign.service import Service
from campaign.store.batch import Batch
from campaign.store.games import Game
from campaign.store.kept_beside import TIMETABLES, Passing, Timetable
from campaign.timing import DAY, as_it_stands, repeat_after, round_of, state_at

RETRY = timedelta(minutes=1)


class DeadlinesJob:
    name = "deadlines"

    def __init__(self, service: Service) -> None:
        self.service, self.database = service, service.store.database
        self._cursor = 0
        self._due: dict[str, datetime] = {}

    def run(self, now: datetime, ticked: Ticked) -> datetime | None:
        now = now.astimezone(UTC)
        # One that has been written to is read again at once.
        changed, self._cursor = TIMETABLES.written_since(self.database, self._cursor)
        self._due |= dict.fromkeys(changed, now)
        for id in [id for id, due in self._due.items() if due <= now]:
            self._due[id] = now + RETRY
            with ticked.trying(self.name, id):
                passed, due = self.service.write(partial(_pass, id=id, now=now), id)
                if passed:
                    ticked.done.append(Done(self.name, id, passed.text))
                if due:
                    self._due[id] = due
                else:
                    del self._due[id]
        return min(self._due.values(), default=None)


def _when(timetable: Timetable | None) -> datetime | None:
    return None if timetable is None or timetable.paused_at else timetable.due


def _pass(batch: Batch, id: str, now: datetime) -> tuple[Passing | None, datetime | None]:
    """Act on a deadline if it is due. Gives what it did, and when it is next due.

    The row takes the timetable's next version, so of two workers only one can commit.
    """
    version, stored = TIMETABLES.latest(batch.store.database, id)
    if stored is None or (due := _when(stored)) is None or due > now:
        return None, _when(stored)
    game, batch.now = batch.store.game(id), now
    timetable, passed = as_it_stands(stored, game), None
    if is_archived(game):
        # Or else it would pass the moment that the campaign was brought back.
        timetable = replace(timetable, paused_at=due)
    elif timetable.due is None or timetable.due > now:
        timetable = replace(timetable, since=now)
    else:
        passed, after = _move_on(batch, game, timetable, timetable.due)
        # However long the machine slept, the next round gets at least half of its usual time.
        least = now + (timetable.every or DAY) / 2
        timetable = replace(
            timetable,
            due=repeat_after(timetable, least),
            since=now,
            round=round_of(after),
            overrun=round_of(after) == timetable.round,
            passed=passed,
        )
    batch.keep(TIMETABLES.row(id, version, timetable))
    return passed, _when(timetable)


def _move_on(
    batch: Batch, game: Game, timetable: Timetable, due: datetime
) -> tuple[Passing, State]:
    before = game.state()
    ruleset = installed(registry.ruleset_of(before), before)
    # Nobody loses their say over what came in just before the deadline.
    earlier = state_at(game, due - min(DAY, (due - timetable.since) / 2))
    overdue = Overdue(game, ruleset, earlier, timetable.since)
    overdue.run()
    is_paired = overdue.pair_again() if timetable.every else None
    after = overdue.state()
    if overdue.added:
        write_with_battles(batch, game, Accepted(overdue.added, after))
    handed = []
    for battle in (b for b in battles_in_play(game) if b.metadata.number <= earlier.battles_opened):
        # One that is damaged, or whose rules fail or are not installed, is left to the umpire.
        with suppress(Damaged, *NOT_ACCEPTED):
            handed += _hand_to_the_bot(batch, battle, ruleset, timetable.since)
    seats = [record.seat for record in overdue.added if record.seat != UMPIRE]
    text = " ".join(_in_words(ruleset, before, after, [*dict.fromkeys(seats)], handed))
    if is_paired is not None:
        text += " It is paired." if is_paired else " It could not be paired, so the umpire must."
    return Passing(batch.now, len(overdue.added) + len(handed), text), after


def _hand_to_the_bot(
    batch: Batch, battle: Game, campaign: AnyRuleset, since: datetime
) -> list[str]:
    """For a battle on the engine's table that cannot be put off, or that needs only closing.

    The bot gets each seat that holds it up, and that has sent nothing to it all this time.
    """
    state = battle.state()
    can_wait = takes(campaign, Postpone) and not state.over
    if can_wait or state.closed or is_archived(battle):
        return []
    heard = {UMPIRE, *bots_in(battle).seats, *heard_since(battle, since)}
    owing = closers(state) if state.over else [prompt.seat for prompt in state.prompts]
    silent = [seat for seat in dict.fromkeys(owing) if seat not in heard]
    ruleset, records = installed(registry.ruleset_of(state), state), []
    if not takes(ruleset, SetBot):
        return []
    for seat in silent:
        record, state, _ = decide(ruleset, state, seat, SetBot(seat, True), Seeded(battle.seed))
        records.append(replace(record, sent_by="deadline"))
    if records:
        write_with_battles(batch, battle, Accepted(records, state))
    return [f"{state.name(seat)} in {state.scenario['name']}" for seat in silent]


def _in_words(
    ruleset: AnyRuleset, before: State, after: State, absent: list[str], handed: list[str]
) -> Iterator[str]:
    turn = called(labels_of(ruleset, after), "turn")
    yield f"The deadline for {turn} {round_of(before)} passed."
    if absent:
        yield f"It answered for {listed([before.name(seat) for seat in absent])}."
    if handed:
        yield f"The bot now plays {listed(handed)}."
    if after.over:
        yield "The campaign is over."
    elif round_of(after) != round_of(before):
        yield f"{capital(turn)} {after.round} has begun."
    else:
        first = after.prompts[0]
        yield f"The {turn} still waits for {after.name(first.seat)}: {first.text}"
