"""One run of one procedure: the events that it causes, and the questions that it needs settled.

A procedure that needs a person stops, and all its changes are dropped; only the dice, cards and
choices seen so far are logged. The answer runs it again from the top, on the state of that day.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

from battles.engine.log.events import AnyEvent, Noted, Revealed, Rolled, Settled
from battles.engine.log.fold import apply
from battles.engine.log.inputs import Answer
from battles.engine.log.pieces import GAME
from battles.engine.log.questions import Question
from battles.engine.log.screen import NO_SCREEN, Audience, both
from battles.engine.log.state import State
from battles.engine.play.chance import Chance, Fall
from battles.engine.schema.types import UMPIRE

F = TypeVar("F", bound=Settled)


class Pause(Exception):
    """Stops a procedure. With no question, a preview has come to a secret."""

    def __init__(self, question: Question | None) -> None:
        self.question = question


class Run:
    def __init__(
        self,
        state: State,
        chance: Chance,
        seat: str = UMPIRE,
        *,
        overruled: bool = False,
        lane: str = GAME,
        seen: Sequence[Settled] = (),
        answer: Answer | None = None,
    ) -> None:
        self.state = state
        self.chance = chance
        self.seat = seat
        self.overruled = overruled
        self.lane = lane
        self.paused_lanes: list[str] = []
        # Whether any of those waits for dice or a card, and not for a choice.
        self.is_chance_owed = False
        # The state before the record that this is a part of, and that record's events so far.
        self.before = state
        self.so_far: Sequence[AnyEvent] = ()
        # Whether this is a step that the rules take with no input.
        self.by_itself = False
        self.answer = answer
        self.was_answered = answer is not None
        # Who sees the input, if it is secret.
        self.seen_by: list[str] | None = None
        # The seats that see what is happening now. None is everybody.
        self.audience: Audience = None
        self.screen = NO_SCREEN
        self.events: list[AnyEvent] = []
        self.settled: list[Settled] = []
        self.earlier = list(seen)
        self.unused = list(seen)

    @property
    def has_shown_something(self) -> bool:
        return bool(self.settled) or any(isinstance(event, Revealed) for event in self.events)

    @contextmanager
    def shown_to(self, audience: Audience) -> Iterator[None]:
        """Just these seats see this, whoever sees the rest."""
        outer, self.audience = self.audience, audience
        yield
        self.audience = outer

    def hidden_from_all_but(self, audience: Audience) -> AbstractContextManager[None]:
        """Of those who see the rest, only these seats see this."""
        return self.shown_to(both(self.audience, audience))

    def emit(self, event: AnyEvent) -> None:
        for each in self.screen.sift(self.state, event) if self.screen else (event,):
            apply(self.state, each)
            self.events.append(each)

    def settle(self, question: Question, describe: Callable[[Fall], F]) -> F:
        for earlier in self.unused:
            if faces := question.match(earlier):
                self.unused.remove(earlier)
                event = describe(Fall(faces, "kept"))
                self._note_any_change(earlier, event)
                return event
        answer, self.answer = self.answer, None
        fall = self.chance.fall(question, answer, self.state)
        if fall is None:
            raise Pause(question)
        event = describe(fall)
        self.settled.append(event)
        self.emit(event)
        return event

    def _note_any_change(self, then: Settled, now: Settled) -> None:
        if isinstance(then, Rolled) and isinstance(now, Rolled) and then.roll != now.roll:
            result = f"{now.roll.total}: {now.outcome}" if now.outcome else now.roll.total
            text = f"As things now stand, {self.state.name(now.by)}'s roll comes to {result}."
            self.emit(Noted(rule=now.rule, seen_by=now.seen_by, text=text))
