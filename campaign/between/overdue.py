"""What a deadline sends when it passes. It moves a campaign on by one round at most."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime

from msgspec.structs import replace

from battles.engine.kit.musters import SUBMISSION, awaited
from battles.engine.log.history import Log
from battles.engine.log.prompts import Prompt
from battles.engine.log.records import Record
from battles.engine.log.state import State
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.schema.errors import Malformed, NotFound, Refused, RulesFault
from battles.engine.schema.types import UMPIRE, Json
from battles.engine.umpire.accepting import accept
from battles.engine.umpire.parsing import takes
from campaign import limits
from campaign.between.standing_in import Move, default_for, heard_since, to_answer
from campaign.kit.club.inputs import CloseRound, Confirm, Pair, Postpone, TurnDown
from campaign.kit.club.marks import PROPOSAL
from campaign.kit.marks import POSTPONED, SEATS
from campaign.kit.seats import playing
from campaign.reading.sight import Sight
from campaign.store.games import Game
from campaign.timing import round_of

MOST_INPUTS = 2000
NOT_ACCEPTED = (Malformed, NotFound, Refused, RulesFault)


class Overdue(Log):
    """A campaign, with the records that its deadline adds. None is stored yet.

    A challenge or a result is answered for a seat only if it was there in an `earlier` state.
    The period that has now run out `began` at a time.
    """

    def __init__(self, game: Game, ruleset: AnyRuleset, earlier: State, began: datetime) -> None:
        self.game, self.ruleset, self.earlier, self.seed = game, ruleset, earlier, game.seed
        self.added: list[Record] = []
        self._then = self._now = then = game.state()
        # Whoever had nothing to do is not absent, and gets time for anything that is asked now.
        self._absent = {prompt.seat for prompt in then.prompts if prompt.seat != UMPIRE}
        self._silent = then.seats.keys() - heard_since(game, began)
        self._has_closed = False

    @property
    def seq(self) -> int:
        return self.game.seq + len(self.added)

    def records(self, after: int = -1, upto: int | None = None) -> Sequence[Record]:
        last = self.seq if upto is None else upto
        return [*self.game.records(after, last), *(r for r in self.added if after < r.seq <= last)]

    def snapshot(self, seat: str, upto: int) -> State | None:
        if seat == UMPIRE and self._now.seq <= upto:
            return self._now
        return self.game.state(min(upto, self.game.seq), seat)

    def run(self) -> None:
        while len(self.added) < MOST_INPUTS:
            now = self.state()
            if (
                now.over
                or round_of(now) != round_of(self._then)
                or not any(map(self._send, self._moves()))
            ):
                return

    def pair_again(self) -> bool | None:
        """Pair the new round as the last was paired. It is None if there was no call to."""
        last, now = round_of(self._then), self.state()
        if now.over or round_of(now) == last or not takes(self.ruleset, Pair):
            return None
        if not (pairings := Sight(self.game, UMPIRE).gathered(_pairing_in)):
            return None
        seq, order = pairings[-1]
        if round_of(self.game.state(seq)) != last:
            return None
        # That kind of battle may be barred by now.
        return any(self._send(Move(UMPIRE, each)) for each in (order, order | {"kind": None}))

    def _send(self, move: Move) -> bool:
        try:
            with limits.Deadline(limits.RULES_SECONDS, "This input"):
                [record], state = accept(self.ruleset, self, move.seat, move.input)
        except NOT_ACCEPTED:
            return False
        self.added.append(replace(record, sent_by="deadline"))
        self._now = state
        self._absent |= {move.seat} - {UMPIRE}
        if isinstance(move.input, CloseRound):
            # At a free pace the silent owed nothing, but closing the round may ask them for dice.
            self._has_closed, self._absent = True, self._absent | self._silent
        return True

    def _moves(self) -> Iterator[Move]:
        """Answers come first, so that a result counts in the round in which it was played."""
        state, owed = self.state(), self.state().prompts
        yield from self._defaults([prompt for prompt in owed if prompt.lane])
        yield from self._replies()
        yield from self._defaults([prompt for prompt in owed if not prompt.lane])
        board = self.ruleset.board(state)
        if not takes(self.ruleset, CloseRound) or not playing(board):
            return
        if state.phase == self._then.phase and not self._has_closed:
            yield Move(UMPIRE, CloseRound())
        for battle in awaited(board):
            holds_up = any(prompt.about == battle.id for prompt in owed) and not battle[POSTPONED]
            was_due = any(prompt.about == battle.id for prompt in self._then.prompts)
            if holds_up and (was_due or self._absent.intersection(battle[SEATS])):
                yield Move(UMPIRE, Postpone(battle.id))

    def _defaults(self, prompts: Sequence[Prompt]) -> Iterator[Move]:
        for prompt in (each for each in prompts if each.seat in (*self._absent, UMPIRE)):
            order = None
            with suppress(*NOT_ACCEPTED):
                order = default_for(self.ruleset, self, prompt)
            if order is not None:
                yield Move(prompt.seat, order)

    def _replies(self) -> Iterator[Move]:
        """Silence turns a proposal down, and takes a rival's word for a result."""
        state = self.state()
        old = [piece for piece in self.earlier.pieces.values() if piece.id in state.pieces]
        waited = {piece.id for piece in old if piece.group == PROPOSAL}
        waited |= {piece.holder for piece in old if piece.group == SUBMISSION}
        for seat in state.seats if waited else ():
            for piece in (p for p in to_answer(self.ruleset, state, seat) if p.id in waited):
                no = TurnDown(piece.id, "the deadline has passed")
                yield Move(seat, no if piece.group == PROPOSAL else Confirm(piece.id))


def _pairing_in(record: Record) -> Iterator[Json]:
    """Without its pairs and its day, which were that round's."""
    if record.meant.get("type") == "pair":
        yield {key: record.meant[key] for key in ("type", "system", "kind") if key in record.meant}
