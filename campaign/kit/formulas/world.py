"""The values of a file's formulas on one board."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from battles.engine import GAME, Board, Malformed, Piece, listed, spoken
from battles.engine.play.settable import MOST_HELD
from battles.engine.schema.errors import FileFault
from battles.engine.schema.steps import Meter, TooMuchWork, count_steps
from campaign.kit import coverage
from campaign.kit.battles import Battles
from campaign.kit.club.marks import HOLDING
from campaign.kit.forces import figures, members
from campaign.kit.formulas.kinds import BATTLE, CAMPAIGN, PRICE, SEAT, THING, seen_from
from campaign.kit.formulas.language import BRACES, Language, scope_of_field
from campaign.kit.formulas.names import (
    ANYTHING,
    FLAG,
    NUMBER,
    Bound,
    Failure,
    ListOf,
    Names,
    Type,
    item_of,
    scope_of,
)
from campaign.kit.formulas.parsing import Formula
from campaign.kit.formulas.readers import secrecy_of
from campaign.kit.standings import Fought, fought_by_seat, listed_seats

STEPS_FOR_A_FORMULA = 200_000
# For all that one sheet shows. It leaves most of a record's steps to the rules.
STEPS_FOR_ALL = 1_500_000
# The group of the piece that carries a seat's fields. It has the seat's own id.
SEAT_CARD = "seat"

_LONGEST_TEXT = 4000

Roller = Callable[[str], int]


class Allowance(Meter):
    """Stops work that takes more than `most` steps, and charges the meter around it."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self.most, self._first = most, self.left

    def check(self) -> None:
        if self.spent > self.most:
            self.stop("A formula took too many steps")
        self.outer.check()

    @property
    def used(self) -> int:
        return self.spent + self._first - self.left


class FailedWithin(Failure):
    """The fault lies in another formula, which this one reads."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"reads {key}, which {problem}")
        self.key, self.problem = key, problem


@contextmanager
def failing_at(key: str) -> Iterator[None]:
    """Turns a formula's failure into a refusal that names its place in the file."""
    try:
        yield
    except Failure as failure:
        if not isinstance(failure, FailedWithin):
            coverage.failed(key, str(failure))
        problem = f"The formula at {key} {failure}." if key else f"A formula {failure}."
        cure = "Nothing was written. The umpire can mend it with a house rule."
        raise FileFault(f"{problem} {cure}") from None


def problem_of(fault: FileFault) -> str:
    """For an alert, when no input was refused."""
    return fault.message.partition(" Nothing was written.")[0]


def for_seat(seat: str) -> dict[str, Bound]:
    return {"me": Bound(SEAT, seat)}


class World:
    """One board, which must not change meanwhile, with what formulas look up in it many times.

    A campaign may override `piece`, `fit`, `words` and `card_name`.
    """

    def __init__(self, board: Board[Any], battles: Battles[Any], language: Language) -> None:
        self.board, self.battles, self.language = board, battles, language
        # The standings put here the way to read their columns.
        self.column: Callable[[str, str], int]
        self.is_ranking = False
        # Called before any formula that reads a secret.
        self.on_secret: Callable[[], None] | None = None
        # The names that formulas have come to. A verdict holds whatever the others stand for.
        self.consulted: set[str] = set()
        self._names: list[Names] = []
        self._within: dict[tuple[str, str], Any] = {}
        self._left_to_show = STEPS_FOR_ALL

    # Working formulas out

    def value(
        self,
        key: str,
        text: str | int,
        names: Names,
        gives: Type = NUMBER,
        roll: Roller | None = None,
    ) -> Any:
        """The value of the formula at a `key` of the file. Raises `FileFault` if it has none."""
        return self.bound(key, text, names, gives, roll).value

    def bound(
        self,
        key: str,
        text: str | int,
        names: Names,
        gives: Type = ANYTHING,
        roll: Roller | None = None,
    ) -> Bound:
        """As `value`, with its type."""
        with failing_at(key):
            formula = self.formula(text, names, gives, rolls=roll is not None)
            return Bound(formula.type, self.evaluate(formula, names, roll))

    def price(self, key: str, price: Mapping[str, int | str], names: Names) -> dict[str, int]:
        return {
            id: n if isinstance(n, int) else as_stock(self.value(f"{key}.{id}", n, names))
            for id, n in price.items()
        }

    def text(self, key: str, text: str, names: Names) -> str:
        """Fills in each `{formula}`. Braces that hold no sound formula stay as they are."""

        def filled(braces: re.Match[str]) -> str:
            try:
                formula = self.language.formula(braces[1], scope_of(names), ANYTHING)
            except Malformed:
                return braces[0]
            return self.words(formula.type, self.evaluate(formula, names))[:_LONGEST_TEXT]

        with failing_at(key):
            return BRACES.sub(filled, text)[:_LONGEST_TEXT] if "{" in text else text

    def formula(
        self, text: str | int, names: Names, gives: Type, *, rolls: bool = False
    ) -> Formula:
        try:
            return self.language.formula(text, scope_of(names), gives, rolls=rolls)
        except Malformed as error:
            # A house rule has changed what it reads since its names were bound.
            raise Failure(f"has a mistake: {error.message.rstrip('.')}") from None

    def evaluate(self, formula: Formula, names: Names, roll: Roller | None = None) -> Any:
        """Raises `Failure`. The formulas that it reads share its steps."""
        from campaign.kit.formulas.evaluating import Evaluator

        if self.on_secret and secrecy_of([formula]) != "all":
            self.on_secret()
        evaluator = Evaluator(formula, self, roll or int)
        if self._names:
            return self.run(evaluator, names)
        allowance = Allowance(STEPS_FOR_A_FORMULA)
        try:
            with allowance:
                return self.run(evaluator, names)
        except TooMuchWork:
            raise Failure(f"takes more than {STEPS_FOR_A_FORMULA:,} steps") from None
        finally:
            self._left_to_show -= allowance.used
            count_steps(allowance.used)

    def run(self, evaluator: Any, names: Names) -> Any:
        """Gives an `Evaluator` the values of the names that its formula reads."""
        self._names.append(names)
        try:
            return evaluator.value(
                {
                    name: names[name].value if name in names else self._everywhere(name)
                    for name in sorted(evaluator.formula.names)
                }
            )
        finally:
            self._names.pop()
            self.consulted |= evaluator.consulted

    def _everywhere(self, name: str) -> Any:
        return self.language.names[name].read(self, None)

    def in_hand(self, name: str) -> Any:
        """What a name stands for in the formula that is being worked out, if anything."""
        bound = self._names[-1].get(name) if self._names else None
        return bound and bound.value

    # Formulas that others read

    def within(self, key: str, owner: str, work_out: Callable[[], Any]) -> Any:
        """The value of the formula at a key for one owner, which is worked out only once."""
        if (key, owner) not in self._within:
            self._within[key, owner] = FailedWithin(key, "depends on itself")
            try:
                found = work_out()
            except FailedWithin as failure:
                found = failure
            except Failure as failure:
                coverage.failed(key, str(failure))
                found = FailedWithin(key, str(failure))
            finally:
                del self._within[key, owner]
            self._within[key, owner] = found
        if isinstance(found := self._within[key, owner], Failure):
            raise found
        return found

    def computed(self, id: str, owner: str) -> Any:
        if fault := self.language.faults.get(id):
            raise FailedWithin(f"fields.{id}.formula", f"has a mistake: {fault}")
        formula, names = self.language.formulas[id], self.names_of_field(id, owner)
        return self.within(f"fields.{id}.formula", owner, lambda: self.evaluate(formula, names))

    def names_of_field(self, id: str, owner: str) -> Names:
        of = self.language.computed[id].of
        me = owner if of is SEAT else owner.partition(" ")[2] or self.side_of(owner)
        scope = scope_of_field(of).items()
        return {name: Bound(type, me if name == "me" else owner) for name, type in scope}

    @property
    def is_spent(self) -> bool:
        """Whether so much has been worked out that nothing more should be, only to show it."""
        return self._left_to_show < 0

    def shown(self, id: str, owner: str) -> Any:
        """A computed field for a sheet, with things by name, or else the reason why it is blank."""
        try:
            if self.is_spent:
                raise FailedWithin(f"fields.{id}.formula", "has no steps left to it")
            value, type = self.computed(id, owner), self.language.formulas[id].type
            if value is None or not item_of(type).is_thing:
                return value
            if isinstance(type, ListOf):
                return [self.words(type.item, each) for each in value]
            return self.words(type, value)
        except FailedWithin as failure:
            return failure

    # What the kinds read

    def words(self, type: Type, value: Any) -> str:
        """A value as a player reads it. A thing prints as its name."""
        if isinstance(type, ListOf):
            return listed([self.words(type.item, each) for each in value]) or "none"
        if value is None:
            return "nobody"
        if type is FLAG:
            return "yes" if value else "no"
        if type is SEAT:
            return self.board.name(value)
        if type in (THING, PRICE, CAMPAIGN):
            return "the campaign" if value == GAME else spoken(value)
        return self.piece(value).name if item_of(type).is_thing else str(value)

    def card_name(self, id: str) -> str:
        return id

    def piece(self, id: str) -> Piece:
        """What carries a thing's fields, in play or not. A seat need have no piece yet."""
        count_steps()
        state, id = self.board.state, id.partition(" ")[0]
        if found := state.piece_ever(id):
            return found
        if id in state.seats:
            return Piece(id=id, name=state.name(id), group=SEAT_CARD, side=id)
        return Piece(id=id, name=spoken(id), group="")

    def side_of(self, id: str) -> str | None:
        side = self.piece(id).side
        return side if side in self.board.state.seats else None

    def fit(self, seat: str) -> list[Piece]:
        return [piece for piece in self.members.get(seat, ()) if figures(piece)]

    def fought(self, battle: str) -> Fought:
        """One that does not count, or has no result yet, is neither won, drawn nor lost."""
        piece, seat = self.piece(battle), battle.partition(" ")[2]
        return self.records.get(seat, {}).get(battle) or Fought(
            piece, False, False, False, False, 0, 0, self._rivals(piece, seat)
        )

    def in_battle(self, battle: Piece, seat: str) -> dict[str, Bound]:
        """The names of `IN_A_BATTLE`. The rival is the first of them, if there are several."""
        rival = Bound(SEAT, next(iter(self._rivals(battle, seat)), None))
        seen = Bound(BATTLE, seen_from(seat, battle.id))
        return {**for_seat(seat), "rival": rival, "battle": seen}

    def _rivals(self, battle: Piece, seat: str) -> list[str]:
        friends = (seat, *self.board.allies(seat))
        return [each for each in self.battles.seats(self.board, battle) if each not in friends]

    @cached_property
    def seats(self) -> list[str]:
        return listed_seats(self.board)

    @cached_property
    def records(self) -> dict[str, dict[str, Fought]]:
        return {
            seat: {seen_from(seat, each.battle.id): each for each in own}
            for seat, own in fought_by_seat(self.board, self.battles).items()
        }

    @cached_property
    def holdings(self) -> list[Piece]:
        return self.board.pieces(HOLDING)

    @cached_property
    def members(self) -> dict[str, list[Piece]]:
        found: dict[str, list[Piece]] = {}
        for piece in members(self.board):
            found.setdefault(piece.side, []).append(piece)
        return found


def as_stock(number: int) -> int:
    """No price and no amount is below 0, or more than can be held."""
    return max(0, min(number, MOST_HELD))
