"""A bench for testing rules: set a scene, give the faces, and look at what happened."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from itertools import product
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from battles.engine.log.dice import faces_of
from battles.engine.log.events import AnyEvent, Event
from battles.engine.log.history import MemoryLog
from battles.engine.log.inputs import Answer, Choose, Input, RealCard, RealDice
from battles.engine.log.prompts import Prompt
from battles.engine.log.questions import Question
from battles.engine.log.state import State
from battles.engine.play.board import Board, S
from battles.engine.play.catalogue import gather, validated
from battles.engine.play.chance import Chance, Fall, Seeded
from battles.engine.play.playing import Play
from battles.engine.play.procedure import Pause, Run
from battles.engine.play.ruleset import Ruleset, labels_of
from battles.engine.play.table import Table
from battles.engine.schema.types import UMPIRE, Json
from battles.engine.story.narrator import sentence
from battles.engine.umpire.offers import prompts_for
from battles.engine.umpire.referee import Step, bot_input, decide, start

__all__ = ["Bench", "play_out"]

E = TypeVar("E", bound=Event)
H = TypeVar("H", bound=Hashable)
R = TypeVar("R")

Script = Sequence[int | str]


class Scripted(Chance):
    """Gives the faces, cards and choices listed, in order. When they run out the game waits."""

    def __init__(self, script: Script) -> None:
        self.left: list[Any] = list(script)

    def fall(self, question: Question, answer: Answer | None, state: State) -> Fall | None:
        if answer is None and self.left:
            if question.kind == "roll":
                count = question.dice.count
                answer, self.left = RealDice(self.left[:count]), self.left[count:]
            else:
                answer = (RealCard if question.kind == "draw" else Choose)(str(self.left.pop(0)))
        return super().fall(question, answer, state)

    def check_used(self) -> None:
        if self.left:
            raise AssertionError(f"Nothing asked for {self.left}.")


class Bench(Generic[S]):
    """One game, with no store. `changes` are laid over the scenario, as a file's keys would be.

    `dice` is always a flat list of faces, cards and choices, and all of it must be used.
    """

    def __init__(
        self, ruleset: Ruleset[S], scenario: str, *, dice: Script = (), **changes: Any
    ) -> None:
        self.ruleset = ruleset
        whole = validated(ruleset, gather(ruleset, {"extends": scenario, **changes}))
        script = Scripted(dice)
        self._take(start(ruleset, whole, script), script)

    @property
    def board(self) -> Board[S]:
        return self.ruleset.board(self.state)

    @property
    def prompts(self) -> list[Prompt]:
        """What seats owe, and then what they may do, with the offers in full."""
        return prompts_for(self.ruleset, self.state, UMPIRE)

    @property
    def story(self) -> list[str]:
        """The last action, in sentences."""
        labels = labels_of(self.ruleset, self.state)
        return [text for event in self.events if (text := sentence(event, self.state, labels))]

    def happened(self, kind: type[E], rule: str | None = None) -> list[E]:
        """The last action's events of one kind."""
        return [e for e in self.events if isinstance(e, kind) and rule in (None, e.rule)]

    def run(self, procedure: Callable[[Table[S]], R], dice: Script = (), seat: str = UMPIRE) -> R:
        """Run one procedure alone, to set a scene or to try a rule. No steps follow."""
        script = Scripted(dice)
        run = Run(self.state.copy(), script, seat)
        try:
            result = procedure(Table(self.ruleset.scenario_of(self.state), run))
        except Pause as pause:
            raise AssertionError(f"The dice ran out at {pause.question}.") from None
        script.check_used()
        self.state: State = run.state
        self.events: list[AnyEvent] = run.events
        return result

    def advance(self, dice: Script = ()) -> None:
        """Let the rules go on from the scene that was set, until they need somebody."""
        script = Scripted(dice)
        play = Play(self.ruleset, replace(self.state, paused=None), script)
        play.finish()
        script.check_used()
        self.state, self.events = play.state, play.events
        self.state.wait(play.prompts, play.pauses_in_order)

    def send(self, input: Input | Json, dice: Script = (), seat: str = UMPIRE) -> None:
        """Send an input. The umpire sends it for whichever seat is being asked."""
        script = Scripted(dice)
        self._take(decide(self.ruleset, self.state, seat, input, script), script)

    def odds(
        self, procedure: Callable[[Table[S]], object], outcome: Callable[[Table[S]], H]
    ) -> dict[H, Fraction]:
        """The exact chance of each outcome, by running a procedure for every fall of its dice."""
        chances: dict[H, Fraction] = defaultdict(Fraction)
        pending: list[tuple[list[int | str], Fraction]] = [([], Fraction(1))]
        while pending:
            script, chance = pending.pop()
            run = Run(self.state.copy(), Scripted(script))
            t = Table(self.ruleset.scenario_of(self.state), run)
            try:
                procedure(t)
            except Pause as pause:
                falls = _every_fall(pause.question)
                pending += [([*script, *fall], chance / len(falls)) for fall in falls]
            else:
                chances[outcome(t)] += chance
        return chances

    def _take(self, step: Step, script: Scripted) -> None:
        script.check_used()
        self.state, self.events = step.state, step.record.events


def _every_fall(question: Question | None) -> list[Script]:
    if question is None or question.kind == "choice":
        raise AssertionError("A procedure with a choice in it has no odds.")
    if question.kind == "draw":
        return [[option.value] for option in question.options]
    return list(product(faces_of(question.dice.die), repeat=question.dice.count))


def play_out(
    ruleset: Ruleset[S], scenario: str, seed: str, most_inputs: int = 5000, **changes: Any
) -> MemoryLog:
    """Have bots play one game, with no store, until it is over."""
    whole = validated(ruleset, gather(ruleset, {"extends": scenario, **changes}))
    log = MemoryLog(seed, [start(ruleset, whole, Seeded(seed)).record])
    while not (state := log.state()).over:
        if log.seq >= most_inputs:
            raise AssertionError(f"{scenario} with the seed {seed!r} does not end.")
        seat, input = bot_input(ruleset, log)
        log.append(decide(ruleset, state, seat, input, Seeded(seed)).record)
    return log
