"""The dice and cards that an amendment keeps as they fell."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from battles.engine.log.events import Drew, Rolled
from battles.engine.log.inputs import Answer
from battles.engine.log.questions import Question
from battles.engine.log.records import Record
from battles.engine.log.state import State
from battles.engine.play.chance import Chance, Fall


class Seen(NamedTuple):
    seq: int
    event: Rolled | Drew


def results(records: Iterable[Record]) -> list[Seen]:
    return [Seen(r.seq, e) for r in records for e in r.events if isinstance(e, Rolled | Drew)]


class Kept(Chance):
    """Settles questions with results already seen, and never rolls.

    A result goes to the same rule and roller: first from the records being redone, then from
    elsewhere in the same turn, then from history that was voided earlier.
    """

    def __init__(self, standing: list[Record], voided: list[Record], now: State) -> None:
        # What is owed today stays owed, though a history that was rewound may have rolled it.
        self._owed = {paused.question.key for paused in now.pauses}
        self.redoing: set[int] = set()
        # Whether an answer only repeats an old one, and so is kept rather than typed.
        self.repeating = False
        # The questions that were still open at this point of the old history.
        self.open: list[Question] = []
        self._standing = _by_roller(results(standing))
        self._voided = _by_roller(results(voided)[::-1])
        self.taken: list[tuple[int, Seen]] = []

    @property
    def unused(self) -> list[Seen]:
        return sorted((s for same in self._standing.values() for s in same), key=lambda s: s.seq)

    def forget(self, wrong: Seen) -> None:
        """Drop a result that was itself the mistake, and its older copies."""
        key = (wrong.event.rule, wrong.event.by)
        self._standing[key] = [s for s in self._standing[key] if s != wrong]
        self._voided[key] = [s for s in self._voided[key] if s.event.round != wrong.event.round]

    def restore(self, original: Record, superseded: list[Record]) -> None:
        """Put back the result that an answer first gave, in place of an amendment's."""
        for first in results([original])[:1]:
            same = self._standing[first.event.rule, first.event.by]
            if same and same[0] in results(superseded):
                del same[0]
            same.insert(0, first)

    def find(self, question: Question) -> tuple[Seen, list[int]] | None:
        key = (question.rule, question.by)
        voided = [] if question.key in self._owed else self._voided[key]
        own = [s for s in self._standing[key] if s.seq in self.redoing]
        for seen in (
            *sorted(own, key=lambda s: s.event.round != question.round),
            *(s for s in self._standing[key] if s.event.round == question.round),
            *(s for s in voided if _same_place(s, question)),
        ):
            if faces := question.match(seen.event):
                return seen, faces
        return None

    def first_dice(self, question: Question) -> list[int]:
        """The faces of the same roll, if it was made with fewer dice than it now has."""
        seen = self._smaller(question)
        return seen.event.faces if seen and isinstance(seen.event, Rolled) else []

    def use_first_dice(self, question: Question) -> None:
        if seen := self._smaller(question):
            self._standing[question.rule, question.by].remove(seen)

    def _smaller(self, question: Question) -> Seen | None:
        for seen in self._standing[question.rule, question.by] if question.kind == "roll" else ():
            old, dice = seen.event, question.dice
            has_grown = (
                isinstance(old, Rolled) and old.die == dice.die and len(old.faces) < dice.count
            )
            if has_grown and _same_place(seen, question):
                return seen
        return None

    def fall(self, question: Question, answer: Answer | None, state: State) -> Fall | None:
        # Rolling it any sooner would change the order in which things happened.
        if answer is None and any(question.key == each.key for each in self.open):
            return None
        if answer is not None and self.repeating and question.kind != "choice":
            return self.roll(question, state)
        return super().fall(question, answer, state)

    def roll(self, question: Question, state: State) -> Fall | None:
        if (found := self.find(question)) is None:
            return None
        seen, faces = found
        if seen in (same := self._standing[question.rule, question.by]):
            self.taken.append((same.index(seen), seen))
            same.remove(seen)
        return Fall(faces, "kept")

    def give_back(self) -> None:
        """Undo the taking of results since `taken` was last emptied."""
        while self.taken:
            place, seen = self.taken.pop()
            self._standing[seen.event.rule, seen.event.by].insert(place, seen)


def _same_place(seen: Seen, question: Question) -> bool:
    return (seen.event.round, seen.event.nth) == (question.round, question.nth)


def _by_roller(all_seen: list[Seen]) -> dict[tuple[str, str], list[Seen]]:
    grouped = defaultdict(list)
    for seen in all_seen:
        grouped[seen.event.rule, seen.event.by].append(seen)
    return grouped
