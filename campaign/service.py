"""The service: the only writer. The API and the CLI both go through it."""

import secrets
import threading
import time
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime
from typing import Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.log.dice import faces_of
from battles.engine.log.events import Drew, Mustered, Rolled
from battles.engine.log.history import MemoryLog
from battles.engine.log.inputs import Input, type_of
from battles.engine.log.records import Record, SentBy
from battles.engine.log.seeds import canonical
from battles.engine.play.catalogue import validated
from battles.engine.play.chance import Seeded
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.schema.decoding import raise_first, write
from battles.engine.schema.errors import HongoError, Malformed, Refused, Stale
from battles.engine.schema.types import SPECTATOR, UMPIRE, Json
from battles.engine.umpire.accepting import Accepted, accept, installed, read_for
from battles.engine.umpire.forks import position_of
from battles.engine.umpire.inputs import FreeRoll, Note, SetBot, SetDice, SetSolo
from battles.engine.umpire.parsing import Parsed
from battles.engine.umpire.previews import Preview, preview
from battles.engine.umpire.referee import Step, decide, start
from battles.engine.umpire.submissions import as_new
from campaign import (
    access,
    battle_games,
    battle_reports,
    blindfold,
    disclosure,
    limits,
    registry,
    slips,
)
from campaign.battle_reports import Mending
from campaign.store.batch import Batch
from campaign.store.connecting import connect
from campaign.store.database import Conflict, StoreDown
from campaign.store.games import Game, Request, Store
from campaign.store.locations import Location
from campaign.store.metadata import Archived, Imported, digest
from campaign.timing import deadline_cautions

T = TypeVar("T")

TRIES = 200
WAIT_SECONDS = 20
LONGEST_SEED = 1000


class Started(Struct, frozen=True, omit_defaults=True):
    """Only an import has the last three, which say what it did. `added` counts records."""

    id: str
    tokens: dict[str, str]
    outcome: Literal["imported", "extended", "already-here"] | None = None
    added: int | None = None
    message: str = ""


class StartedOtherwise(Refused):
    """A request's key has started a game already, from another scenario."""

    def __init__(self, id: str) -> None:
        super().__init__(f"This Idempotency-Key started game {id}, with another body.")
        self.id = id


class Link(Struct, frozen=True):
    """Replacing a battle's link stops the seat's campaign link too, which may be given anew."""

    seat: str
    token: str
    campaign_token: str | None = None


def new_id() -> str:
    return secrets.token_hex(6)


class Service:
    """Games in a database, or with no location, in memory. Safe to share between threads."""

    def __init__(
        self, location: Location | None, now: Callable[[], datetime] = lambda: datetime.now(UTC)
    ) -> None:
        self.now = now
        self.store = Store(connect(location))
        # The database settles every race. These only save threads from working in vain.
        self._turns = [threading.Lock() for _ in range(256)]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.store.database.close()

    def game(self, id: str) -> Game:
        return self.store.game(id)

    def today(self) -> date:
        """By this machine's clocks, which are taken to be the club's."""
        return self.now().astimezone().date()

    def write(self, change: Callable[[Batch], T], game: str = "") -> T:
        """Work a change out and commit it, and again if another writer got there first."""
        turn = self._turns[hash(game) % len(self._turns)]
        if not turn.acquire(timeout=WAIT_SECONDS):
            raise StoreDown("The game is busy with other inputs. Nothing was written; try again.")
        try:
            for tries in range(TRIES):
                batch = Batch(self.store, self.now())
                try:
                    result = change(batch)
                except HongoError:
                    if batch.assumed_wrongly():
                        continue
                    raise
                try:
                    batch.commit()
                except Conflict:
                    time.sleep(secrets.randbelow(min(tries, 20) + 1) / 1000)
                    continue
                return result
        finally:
            turn.release()
        raise Stale("Other writers kept getting there first. Nothing was written; try again.")

    def new(
        self,
        scenario: str | Json,
        seed: str | None = None,
        options: Json | None = None,
        id: str | None = None,
        *,
        key: str | None = None,
        bots: Sequence[str] = (),
    ) -> Started:
        """A `key` sent again gets the game that it started, with further tokens.

        `bots` are the seats for the bot. With any, it is solo play.
        """
        # It is slow to import, and most commands start no game.
        from campaign.files.long_tables import written_out

        with limits.Deadline(limits.RULES_SECONDS, "Setting up"):
            ruleset, whole = registry.scenario(written_out(scenario), options)
            raise_first(slips.in_scenario(ruleset, whole))
            chosen = _seed(seed)
            step = _with_bots(ruleset, chosen, start(ruleset, whole, Seeded(chosen)), bots)
        if not key:
            return self._open(id, chosen, step)
        # The id comes from the key, so that two requests at once collide in the database.
        game, body = id or digest(f"start {key}")[:12], digest(_canonical([whole, seed, *bots]))

        def change(batch: Batch) -> Started:
            if (here := self.store.find(game)) is None:
                batch.remember(game, "", key, Request(body, 0))
                return _opened(batch, game, chosen, step)
            if self.store.request(game, "", key) != Request(body, 0):
                raise StartedOtherwise(game)
            battle_games.refuse_if_archived(here)
            return Started(game, access.issue(batch, here.metadata, step.state.all_seats))

        return self.write(change, game)

    def fork(self, id: str, at: int | None = None, name: str | None = None) -> Started:
        """A new game under a fresh seed, from what stood at a record of another."""
        game = self.game(id)
        blindfold.refuse(game.state(), "fork the campaign")
        state = game.state(at)
        ruleset, seed = installed(registry.ruleset_of(state), state), _seed(None)
        raise_first(slips.blank_names({"name": name}))
        name = name or f"{str(state.scenario['name'])[:110]} (fork)"
        scenario = validated(ruleset, {**state.scenario, "name": name}, under_way=True)
        parent = game.entry(state.seq).hash
        with limits.Deadline(limits.RULES_SECONDS, "Setting up"):
            step = start(ruleset, scenario, Seeded(seed), position_of(state), parent)
        opening = Accepted([step.record], step.state)
        return self._open(None, seed, opening, imported=game.metadata.imported)

    def _open(
        self, id: str | None, seed: str, step: Accepted, *, imported: bool = False
    ) -> Started:
        return self.write(
            lambda batch: _opened(batch, id or new_id(), seed, step, imported=imported)
        )

    def act(
        self,
        id: str,
        seat: str,
        input: Input | Json,
        *,
        after: int | None = None,
        key: str | None = None,
        mending: Mending | None = None,
    ) -> int:
        """Accept one input, and give the last record's number.

        `after` is the last record that the sender saw. A `key` sent again gets its first answer.
        """
        body = digest(_canonical([input, after, mending])) if key else ""

        def change(batch: Batch) -> int:
            # Opened first, so that a rival with the same key is either found or collided with.
            game = batch.game(id)
            game.state().check_seat(seat)
            if key and (first := self.store.request(id, seat, key)):
                if first.body != body:
                    raise Refused("This Idempotency-Key was first used with another body.")
                return first.seq
            with _time_for(game, input):
                seq = self._act(batch, game, seat, input, after, mending)
            if key:
                batch.remember(id, seat, key, Request(body, seq))
            return seq

        return self.write(change, id)

    def act_as_bot(self, game: Game, seat: str, input: Input | Json) -> None:
        """The bot's move counts only on the very record that it was worked out from."""

        def change(batch: Batch) -> None:
            if (now := batch.game(game.id)).seq != game.seq:
                raise Stale("The game has moved on since the bot looked.")
            with _time_for(now, input):
                self._act(batch, now, seat, input, game.seq, None, "bot")

        self.write(change, game.id)

    def _act(
        self,
        batch: Batch,
        game: Game,
        seat: str,
        input: Input | Json,
        after: int | None,
        mending: Mending | None,
        sent_by: SentBy = "",
    ) -> int:
        ruleset = registry.ruleset_of(game.state())
        battle_games.refuse_if_archived(game)
        parsed = read_for(ruleset, game.state(), seat, input)
        if due := battle_reports.due_again(game, parsed.plain, mending):
            battle_reports.write_report(batch, due)
            return game.seq
        with blindfold.refusing_blindly(game, seat, parsed):
            # An approval that is stale is told so, and not what has become of its result.
            if after in (None, game.seq):
                parsed = as_new(ruleset, game.state(), parsed)
            accepted = accept(ruleset, game, seat, parsed, after)
            if _rolls_from_the_seed(accepted) and disclosure.is_foreseeable(game):
                accepted = _on_real_dice(game, seat, parsed)
            slips.check_input(ruleset, game, parsed.plain)
        if sent_by:
            accepted.records[-1] = replace(accepted.records[-1], sent_by=sent_by)
        battle_games.write_with_battles(batch, game, accepted)
        if due := battle_reports.report_due(game, accepted.state, parsed.plain, mending):
            blindfold.refuse_an_amendment(due.campaign.state(), seat, due.input)
            battle_reports.write_report(batch, due)
        return accepted.state.seq

    def preview(
        self, id: str, seat: str, input: Input | Json, mending: Mending | None = None
    ) -> Preview:
        battle_games.refuse_if_archived(game := self.game(id))
        with _time_for(game, input):
            ruleset = registry.ruleset_of(state := game.state())
            parsed = read_for(ruleset, state, seat, input)
            blindfold.refuse_an_amendment(state, seat, parsed.order)
            if blindfold.is_untried(state, seat, parsed.order):
                moves = deadline_cautions(game, parsed.plain, None, self.now())
                return blindfold.emptied(Preview(after=game.seq, cautions=moves), state, seat)
            if due := battle_reports.due_again(game, parsed.plain, mending):
                result = Preview(after=game.seq)
            else:
                whole = as_new(ruleset, state, parsed)
                sees = blindfold.sees_the_map(state, seat)
                result, after = preview(ruleset, game, seat, whole, sees_the_map=sees)
                result = blindfold.emptied(result, state, seat)
                result.cautions += deadline_cautions(game, whole.plain, after, self.now())
                slips.check_input(ruleset, game, whole.plain)
                if after:
                    due = battle_reports.report_due(game, after, whole.plain, mending)
            if due:
                blindfold.refuse_an_amendment(due.campaign.state(), seat, due.input)
                ruleset = registry.ruleset_of(due.campaign.state())
                sees = blindfold.sees_the_map(due.campaign.state(), seat)
                seen, then = preview(ruleset, due.campaign, UMPIRE, due.input, sees_the_map=sees)
                seen = blindfold.emptied(seen, due.campaign.state(), seat)
                if seat == UMPIRE and not blindfold.is_worn(due.campaign.state()):
                    result.cautions += deadline_cautions(due.campaign, {}, then, self.now())
                # It may hold the campaign's secrets, so a player learns only of a refusal.
                result.campaign, result.ready = seen if seat == UMPIRE else None, seen.ready
        return result

    def roll_for_amendment(
        self, id: str, input: Input | Json, mending: Mending | None = None
    ) -> list[int] | str:
        """Roll what an amendment needs next, as a logged free roll, and give it for its `dice`."""
        seen = self.preview(id, UMPIRE, input, mending)
        if seen.campaign and not seen.needs:
            id, seen = self.game(id).metadata.campaign or id, seen.campaign
        if (needs := seen.needs) is None:
            raise Refused("This amendment is not waiting for a roll.", rule="umpire.amend")
        faces = faces_of(needs.dice.die)
        asked = f"{needs.text.rstrip('.')[:70]}; turn {needs.round}, roll {needs.nth + 1}"
        game, label = self.game(id), f"an amendment ({asked})"
        order = FreeRoll(
            label, needs.dice.count, len(faces), seen_by=_audience(game, needs.seen_by)
        )
        # Asked again, the same question gets the same roll. Format 1 had no secret free rolls.
        plain, older = write(order, "cm"), write(FreeRoll(label, order.count, order.sides), "cm")
        made = (r for r in game.records() if r.input == (older if r.format == 1 else plain))
        record = next(made, None) or self._roll(id, order, seen.after)
        rolled = next(event for event in record.events if isinstance(event, Rolled))
        if needs.options:
            return needs.options[rolled.faces[0] - 1].value
        return [faces[face - 1] for face in rolled.faces]

    def _roll(self, id: str, order: FreeRoll, after: int) -> Record:
        seq = self.act(id, UMPIRE, order, after=after)
        return self.game(id).record(seq)

    def link(self, id: str, seat: str, *, replace: bool = True) -> str:
        """A fresh token for a seat, as this game's own umpire could give it."""
        return self.new_link(id, seat, replace=replace, battle_only=True).token

    def new_link(self, id: str, seat: str, *, replace: bool, battle_only: bool = False) -> Link:
        """Replacing stops the seat's links to a campaign and to all of its battles.

        One who umpires a `battle_only` gets no link to its campaign, nor shuts out its umpire.
        """

        def change(batch: Batch) -> Link:
            battle_games.refuse_if_archived(game := self.game(id))
            game.state().check_seat(seat)
            top = battle_games.campaign_of(game) or game
            if seat not in top.state().all_seats or (battle_only and seat == UMPIRE):
                top = game
            if replace:
                games = {each.id: each for each in (*battle_games.battles_of(top), top, game)}
                access.revoke(batch, games.values(), seat)
            token = access.issue(batch, game.metadata, [seat], game.seq)[seat]
            if top is game or battle_only or not replace:
                return Link(seat, token)
            return Link(seat, token, access.issue(batch, top.metadata, [seat], top.seq)[seat])

        return self.write(change)

    def links_for_all(self, id: str, *, replace: bool) -> dict[str, str]:
        """A fresh token for every seat, in one write. Replacing reaches a campaign's battles."""

        def change(batch: Batch) -> dict[str, str]:
            battle_games.refuse_if_archived(game := self.game(id))
            seats, games = game.state().all_seats, [*battle_games.battles_of(game), game]
            for seat in seats if replace else ():
                access.revoke(batch, games, seat)
            return access.issue(batch, game.metadata, seats, game.seq)

        return self.write(change)

    def archive(self, id: str, archived: bool = True) -> None:
        """An archived game and its battles can be read, but are left off lists and take nothing."""

        def change(batch: Batch) -> None:
            battle_games.refuse_if_archived(game := self.game(id), itself=False)
            batch.note(game.metadata, Archived(archived))

        self.write(change)


def _with_bots(ruleset: AnyRuleset, seed: str, first: Step, seats: Sequence[str]) -> Accepted:
    records, state = [first.record], first.state
    for order in (*(SetBot(seat, True) for seat in seats), *[SetSolo(True)] * bool(seats)):
        record, state, _ = decide(ruleset, state, UMPIRE, order, Seeded(seed))
        records.append(record)
    return Accepted(records, state)


def _opened(batch: Batch, id: str, seed: str, step: Accepted, *, imported: bool = False) -> Started:
    metadata = batch.open(id, seed)
    if imported:
        batch.note(metadata, Imported())
    batch.append(metadata, step.records, step.state)
    battle_games.note_any_bot(batch, id, step.state)
    for event in step.records[0].events:
        if isinstance(event, Mustered):
            battle_games.open_battle(batch, metadata, event, seed_shown=False)
    return Started(metadata.id, access.issue(batch, metadata, step.state.all_seats))


def _audience(game: Game, seen_by: list[str] | None) -> list[str] | None:
    """Who sees a free roll that stands for one which `seen_by` would see."""
    seats = game.state().seats
    if seen_by is None or {*seats, SPECTATOR} <= {*seen_by}:
        return None
    return [seat for seat in seen_by if seat in seats]


def _rolls_from_the_seed(accepted: Accepted) -> bool:
    events = (event for record in accepted.records for event in record.events)
    return any(isinstance(event, Rolled | Drew) and event.source == "seed" for event in events)


def _on_real_dice(battle: Game, seat: str, input: Parsed) -> Accepted:
    """Accept an input after records that put every seat on real dice, so that it asks for them."""
    state, log = battle.state(), MemoryLog(battle.seed, battle.records())
    ruleset = registry.ruleset_of(state)
    why = "This battle's dice can be worked out from its campaign's seed, which is public."
    seeded = [each for each in (UMPIRE, *state.seats) if each not in state.scenario["real_dice"]]
    for order in (Note(why), *(SetDice(each, True) for each in seeded)):
        log.append(accept(ruleset, log, UMPIRE, order).records[0])
    if _rolls_from_the_seed(accepted := accept(ruleset, log, seat, input)):
        raise Refused(f"{why} Roll real dice, and type them.", rule="umpire.close")
    return Accepted([*log.records(battle.seq), *accepted.records], accepted.state)


def _canonical(body: object) -> str:
    try:
        return canonical(body).decode()
    except (ValueError, TypeError, RecursionError):
        raise Malformed("This input is nested too deep, or is not valid Unicode text.") from None


def _time_for(game: Game, input: Input | Json) -> limits.Deadline:
    amends = (input.get("type") if isinstance(input, dict) else type_of(input)) == "amend"
    return limits.Deadline(limits.seconds_for(game.seq * amends), "This input")


def _seed(seed: str | None) -> str:
    if seed is None:
        return battle_games.fresh_seed()
    if not 0 < len(seed) <= LONGEST_SEED or seed != seed.encode(errors="replace").decode():
        raise Malformed(f"A seed is text of 1 to {LONGEST_SEED} characters.")
    return seed
