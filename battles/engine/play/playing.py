"""Plays out one record: a procedure, then every step that needs nobody.

A lane is a part of a game that goes at its own pace: a seat, a battle, or the whole game. Each has
at most one pause. A ruleset that names no lanes has only the whole game's.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from battles.engine.log.events import AnyEvent, Noted
from battles.engine.log.fold import apply
from battles.engine.log.inputs import Answer, Input
from battles.engine.log.pieces import GAME
from battles.engine.log.prompts import Offer, Prompt
from battles.engine.log.questions import Question
from battles.engine.log.records import Paused
from battles.engine.log.screen import Audience, Screen, either
from battles.engine.log.state import State
from battles.engine.play.chance import Chance, Preview
from battles.engine.play.procedure import Pause, Run
from battles.engine.play.ruleset import AnyRuleset, lane_for
from battles.engine.play.scenario import declared_screen
from battles.engine.play.table import Table
from battles.engine.schema.decoding import read
from battles.engine.schema.errors import FileFault, HongoError, Refused, RulesFault
from battles.engine.schema.types import UMPIRE, Json

Procedure = Callable[[Table[Any]], object]

MOST_STEPS = 20_000
_CLOSE = Prompt(UMPIRE, "The game is over. Close it.", "umpire.close", [Offer("close")])


class _Rest(NamedTuple):
    """A lane has nothing to do but ask these, until there are more `events` than it has seen."""

    events: int
    prompts: list[Prompt]


class Play:
    def __init__(self, ruleset: AnyRuleset, before: State, chance: Chance) -> None:
        self.ruleset = ruleset
        self.before = before
        self.chance = chance
        self.state = before.copy()
        self.events: list[AnyEvent] = []
        self.prompts: list[Prompt] = []
        # A preview stops for good at its first question, or at a secret.
        self.stopped = False
        self.question: Question | None = None
        self._resting: dict[str, _Rest] = {}
        self._moved = {paused.lane: self._lane_of(paused) for paused in before.pauses}
        self.pauses = {
            lane: replace(paused, lane=lane)
            for paused, lane in zip(before.pauses, self._moved.values(), strict=True)
        }

    @property
    def pauses_in_order(self) -> list[Paused]:
        return [self.pauses[prompt.lane] for prompt in self.prompts if prompt.lane]

    def handle(self, seat: str, input: Json, *, overruled: bool = False) -> None:
        """Give one of the ruleset's own inputs to its rule."""
        order = self._read(input)
        lane = lane_for(self.ruleset, self.ruleset.board(self.state), seat, order)
        if paused := self.pauses.get(lane):
            prompt = self._prompt(paused)
            text = paused.question.text if seat == prompt.seat else prompt.text
            waiting = f"The game is waiting for {self.state.name(prompt.seat)}: {text}"
            raise Refused(f"That must wait. {waiting}", rule=prompt.rule)
        self._obey(order, input, Run(self.state, self.chance, seat, overruled=overruled, lane=lane))

    @property
    def screen(self) -> Screen:
        return declared_screen(self.ruleset.scenario_of(self.state))

    def who_sees(self, seat: str, order: Input) -> Audience:
        """An input's sender knows what he sent, even if he may not see what comes of it."""
        if self.screen.hides(type(order)):
            return [seat]
        return either([seat], self.screen.of_order(self.state, seat, order))

    def answer(self, lane: str, answer: Answer) -> Question:
        """Give a paused procedure what it asked for. Returns the question that it had."""
        paused = self.pauses[self._moved[lane]]
        if self._resume(paused, answer).answer is not None and not self.stopped:
            text = "The rules no longer ask for this, so it is not used."
            self._keep(Noted(rule=paused.question.rule, text=text))
        return paused.question

    def run(
        self, procedure: Procedure, run: Run, input: Json | None = None, rule: str = "game.play"
    ) -> None:
        run.paused_lanes = list(self.pauses)
        run.is_chance_owed = any(it.question.kind != "choice" for it in self.pauses.values())
        run.before, run.so_far = self.before, self.events
        run.by_itself = procedure is self.ruleset.advance
        t = Table(self.ruleset.scenario_of(self.state), run)
        t.rule = rule
        try:
            procedure(t)
        except Pause as pause:
            self._stop(run, pause.question, input)
        except Refused as refusal:
            refusal.rule = refusal.rule or t.rule
            if run.has_shown_something and not isinstance(refusal, FileFault):
                raise _fault(t, "refused after a roll or a reveal") from refusal
            raise
        except HongoError:
            raise
        except Exception as error:
            raise _fault(t, f"failed ({type(error).__name__})") from error
        else:
            self.events += run.events
            if t.prompts:
                self._rest(run.lane, t.prompts)

    def finish(self) -> None:
        """Take steps until every lane needs somebody, or has nothing to do."""
        for _ in range(MOST_STEPS):
            if self.state.over:
                self.prompts, self.pauses = [] if self.state.closed else [_CLOSE], {}
                return
            if self.stopped:
                return
            lanes = self._lanes()
            if self._all_come_to_rest(lanes):
                self.prompts = [p for lane in (*lanes, GAME) for p in self._resting[lane].prompts]
                if not self.prompts:
                    raise RulesFault("The rules have no way forward from here.", rule="game.play")
                return
        raise RulesFault(f"The rules took {MOST_STEPS:,} steps and never asked anybody.")

    def _lanes(self) -> list[str]:
        if self.ruleset.lanes is None:
            return []
        lanes = dict.fromkeys(self.ruleset.lanes(self.ruleset.board(self.state)))
        # A lane that has gone takes its steps with it, but an input is still owed its outcome.
        for lane in [lane for lane in self.pauses if lane not in lanes and lane != GAME]:
            if self.pauses[lane].input:
                lanes[lane] = None
            else:
                del self.pauses[lane]
        return list(lanes)

    def _all_come_to_rest(self, lanes: list[str]) -> bool:
        """False as soon as a step does anything.

        Lanes that have yet to rest go first, and then those that rested before something else
        happened, the longest at rest first, so that a step in each lane does not run all the others
        again. The whole game's goes last, so it never moves on while another has a step to take.
        """
        count, resting = len(self.events), self._resting
        in_order = sorted(lanes, key=lambda lane: resting[lane].events if lane in resting else -1)
        for lane in (*in_order, GAME):
            if lane not in resting or resting[lane].events != count:
                self._step(lane)
                if self.stopped or len(self.events) != count or lane not in resting:
                    return False
        return True

    def _step(self, lane: str) -> None:
        self._resting.pop(lane, None)
        if (paused := self.pauses.get(lane)) is None:
            count = len(self.events)
            self.run(self.ruleset.advance, Run(self.state, self.chance, lane=lane))
            if len(self.events) == count and lane not in self._resting:
                self._rest(lane, [])
        elif self.ruleset.lanes and isinstance(self.chance, Preview) and not self.chance.sees_all:
            self._resume_for_a_player(paused)
        else:
            self._resume(paused)

    def _resume_for_a_player(self, paused: Paused) -> None:
        """The secret of a lane that has to wait anyway does not cut a player's preview short."""
        count = len(self.events)
        self._resume(paused)
        if self.stopped and self.question is None and self._needs_a_person(paused.question):
            del self.events[count:]
            self._roll_back()
            self.stopped, self.pauses[paused.lane] = False, paused
            self._rest(paused.lane, [self._prompt(paused)])

    def _resume(self, paused: Paused, answer: Answer | None = None) -> Run:
        """Run a paused procedure again, on today's state, with all that it has seen."""
        del self.pauses[paused.lane]
        run = Run(
            self.state,
            self.chance,
            paused.seat or UMPIRE,
            overruled=paused.overruled,
            lane=paused.lane,
            seen=paused.seen,
            answer=answer,
        )
        if paused.input is None:
            self.run(self.ruleset.advance, run)
            # Another lane may have put a step before the paused one, which still needs its dice.
            if run.unused and run.events and run.lane not in (GAME, *self._resting):
                self.pauses[run.lane] = replace(paused, seen=run.unused)
            return run
        try:
            self._obey(self._read(paused.input), paused.input, run)
        except Refused as refusal:
            if answer is not None:
                raise
            self._roll_back()
            text = f"{self.state.name(paused.seat)}'s unfinished move no longer fits, and lapses."
            self._keep(Noted(rule=refusal.rule or "game.play", text=text))
        return run

    def _read(self, input: Json) -> Input:
        if (kind := self.ruleset.input_types.get(input["type"])) is None:
            raise Refused(f"The rules no longer have {input['type']!r}.", rule="game.play")
        return read(kind, input, self.state.unit, stored=True)

    def _obey(self, order: Input, input: Json, run: Run) -> None:
        def obey(t: Table[Any]) -> None:
            with t.run.shown_to(declared_screen(t.scenario).of_order(t.state, t.seat, order)):
                self.ruleset.inputs[type(order)](t, order)

        run.seen_by = self.who_sees(run.seat, order)
        self.run(obey, run, input)

    def _lane_of(self, paused: Paused) -> str:
        """A pause that was stored before its ruleset had lanes may now belong to one."""
        if self.ruleset.lanes is None or paused.lane != GAME or len(self.before.pauses) > 1:
            return paused.lane
        board = self.ruleset.board(self.before)
        if paused.input is not None:
            with suppress(Refused):
                return lane_for(self.ruleset, board, paused.seat, self._read(paused.input))
            return paused.lane
        for lane in self.ruleset.lanes(board):
            run = Run(self.before.copy(), Chance(), lane=lane, seen=paused.seen)
            try:
                self.ruleset.advance(Table(board.scenario, run))
            except Pause as pause:
                if pause.question and pause.question.key == paused.question.key:
                    return lane
        return paused.lane

    def _stop(self, run: Run, question: Question | None, input: Json | None) -> None:
        if question is None or self._stops_a_preview(run, question):
            self.stopped, self.question = True, question
            self.events += run.events
            return
        self._roll_back()
        for event in run.settled:
            self._keep(event)
        self.pauses[run.lane] = Paused(
            question=question,
            lane=run.lane,
            seat=run.seat if input else "",
            input=input,
            overruled=run.overruled,
            seen=[*run.earlier, *run.settled],
        )
        self._rest(run.lane, [self._prompt(self.pauses[run.lane])])

    def _stops_a_preview(self, run: Run, question: Question) -> bool:
        """Not if another lane was already waiting for this, and still has to."""
        if not isinstance(self.chance, Preview):
            return False
        was_asked = any(paused.question.key == question.key for paused in self.before.pauses)
        still_waits = was_asked and self._needs_a_person(question) and not run.was_answered
        return not (self.ruleset.lanes and still_waits)

    def _needs_a_person(self, question: Question) -> bool:
        """An amendment may leave any roll open. If the seed can, it rolls with the next input."""
        real = self.state.scenario.get("real_dice", ())
        return question.kind == "choice" or question.seat in real or self.state.seed_shown

    def _prompt(self, paused: Paused) -> Prompt:
        return paused.question.prompt(paused.lane, seeded=not self.state.seed_shown)

    def _rest(self, lane: str, prompts: list[Prompt]) -> None:
        self._resting[lane] = _Rest(len(self.events), prompts)

    def _roll_back(self) -> None:
        self.state = self.before.copy()
        for event in self.events:
            apply(self.state, event)

    def _keep(self, event: AnyEvent) -> None:
        apply(self.state, event)
        self.events.append(event)


def _fault(t: Table[Any], what: str) -> RulesFault:
    return RulesFault(f"The rule {t.rule} {what}. Nothing was written.", rule=t.rule)
