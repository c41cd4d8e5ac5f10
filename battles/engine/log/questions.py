"""What a procedure can stop for: a roll, a draw or a choice."""

from typing import Literal

from msgspec import Struct

from battles.engine.log.dice import Dice, faces_of
from battles.engine.log.events import Chose, Drew, Rolled, Settled
from battles.engine.log.inputs import Answer, Choose, Input, RealCard, RealDice, RollForMe, type_of
from battles.engine.log.prompts import Choice, Limit, Offer, Prompt, offer
from battles.engine.schema.errors import Refused, suggestion
from battles.engine.schema.wording import listed

_ANSWERED_BY: dict[str, tuple[type[Input], ...]] = {
    "roll": (RealDice, RollForMe),
    "draw": (RealCard, RollForMe),
    "choice": (Choose,),
}


class Question(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Each is settled by faces. A draw or a choice is one die, with a face for each option."""

    kind: Literal["roll", "draw", "choice"]
    seat: str
    text: str
    round: int
    rule: str
    by: str
    nth: int
    dice: Dice
    options: list[Choice] = []
    odds: str = ""
    seen_by: list[str] | None = None

    @property
    def key(self) -> tuple[int, str, str, int]:
        """What tells it from every other question, and keys its dice."""
        return self.round, self.rule, self.by, self.nth

    def prompt(self, lane: str, *, seeded: bool) -> Prompt:
        """The thin prompt that a record keeps. `seeded` is whether the seed may be asked."""
        kinds = _ANSWERED_BY[self.kind][: None if seeded else 1]
        text = self.text if self.seen_by is None else f"A secret {self.kind}."
        return Prompt(self.seat, text, self.rule, [offer(kind) for kind in kinds], lane)

    def offers(self, lane: str | None) -> list[Offer]:
        """Its answers' forms, which name the `lane` in a game that has several."""
        named = {"lane": Limit(default=lane)} if lane else {}
        if self.kind == "choice":
            label, limits = "", {"option": Limit(choices=self.options)}
        elif self.kind == "draw":
            cards = list({card.label: card for card in reversed(self.options)}.values())[::-1]
            label, limits = "Name what was drawn", {"card": Limit(choices=cards, label="Drawn")}
        else:
            faces = [Choice(str(f), str(f)) for f in sorted(set(faces_of(self.dice.die)))]
            limit = Limit(choices=faces, least=self.dice.count, most=self.dice.count)
            label, limits = "Enter the dice", {"faces": limit}
        typed, *by_the_seed = map(type_of, _ANSWERED_BY[self.kind])
        return [
            Offer(typed, label, fields=limits | named),
            *(Offer(kind, f"{self.kind.title()} for me", fields=named) for kind in by_the_seed),
        ]

    def read(self, answer: Answer) -> list[int]:
        """The faces that a person's answer gives."""
        if isinstance(answer, RealDice) and self.kind == "roll":
            return self._check(answer.faces)
        if isinstance(answer, RealCard) and self.kind == "draw":
            return [self._find(answer.card)]
        if isinstance(answer, Choose) and self.kind == "choice":
            return [self._find(answer.option)]
        raise Refused(f"That does not answer this: {self.text}", rule=self.rule)

    def match(self, seen: Settled) -> list[int] | None:
        """The faces that make this question come out as an earlier one did, if it is the same."""
        if (seen.rule, seen.by) != (self.rule, self.by):
            return None
        if isinstance(seen, Rolled) and self.kind == "roll":
            return seen.faces if Dice(seen.die, len(seen.faces)) == self.dice else None
        if isinstance(seen, Drew) and self.kind == "draw":
            face = self._face(seen.card) or self._face(seen.name)
        elif isinstance(seen, Chose) and self.kind == "choice":
            face = self._face(seen.option)
        else:
            return None
        return [face] if face else None

    def _check(self, faces: list[int]) -> list[int]:
        if len(faces) != self.dice.count:
            message = f"This roll is {self.dice}: give {self.dice.count}, not {len(faces)}."
            raise Refused(message, rule=self.rule)
        real = faces_of(self.dice.die)
        for face in faces:
            if face not in real:
                known = listed([str(f) for f in sorted(set(real))], "or")
                reads = f"1 to {len(real)}" if isinstance(real, range) else known
                raise Refused(f"This die reads {reads}, so it cannot show {face}.", rule=self.rule)
        return faces

    def _face(self, word: str) -> int:
        # Cards alike share a name and differ by a number, so either will do.
        ids = [option.value for option in self.options]
        names = [option.label.casefold() for option in self.options]
        kinds = [id.rstrip("0123456789").removesuffix("-") for id in ids]
        wanted = word.casefold()
        return next(
            (known.index(wanted) + 1 for known in (ids, names, kinds) if wanted in known), 0
        )

    def _find(self, word: str) -> int:
        if face := self._face(word):
            return face
        what = "cards that can be drawn" if self.kind == "draw" else "choices"
        hint = suggestion(word, (option.value for option in self.options))
        raise Refused(f"{word!r} is not among the {what}.{hint}", rule=self.rule)
