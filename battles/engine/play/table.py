"""The Table: a rule's only door to chance, choice and change."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import wraps
from typing import Any, Concatenate, NoReturn, ParamSpec, TypeVar

from msgspec.structs import replace

from battles.engine.geometry.points import Point
from battles.engine.log import events as e
from battles.engine.log.dice import Dice, Roll, chance_of, faces_of, percent
from battles.engine.log.marks import Lasts, Mark
from battles.engine.log.pieces import Piece
from battles.engine.log.prompts import Choice, Offer, Prompt, among
from battles.engine.log.questions import Question
from battles.engine.log.screen import is_among
from battles.engine.play.board import Board, S
from battles.engine.play.chance import Fall, Preview, Trial
from battles.engine.play.menus import Menu
from battles.engine.play.naming import Claim
from battles.engine.play.procedure import Pause, Run
from battles.engine.play.scenario import declared_screen
from battles.engine.schema.decoding import as_stored
from battles.engine.schema.errors import AgainstTheRules, Refused, RulesFault, suggestion
from battles.engine.schema.steps import count_steps
from battles.engine.schema.types import UMPIRE
from battles.engine.schema.wording import capital

V = TypeVar("V")

Outcome = tuple[str, str] | Callable[[Roll], str]


class Table(Board[S]):
    """Pieces are snapshots: a method that changes one returns it as it now is.

    A `text` finishes a sentence that starts with the piece's name, such as "is trampled". Without
    one, the story passes over the event. For a mark on `game`, it is the whole sentence.
    """

    def __init__(self, scenario: S, run: Run) -> None:
        super().__init__(scenario, run.state)
        self.run = run
        run.screen = declared_screen(scenario)
        self.rule = "game.play"
        self.prompts: list[Prompt] = []

    @property
    def seat(self) -> str:
        """Whose input this is."""
        return self.run.seat

    @property
    def lane(self) -> str:
        """Whose step this is: one of the ruleset's `lanes`, or `GAME` for the whole game."""
        return self.run.lane

    @property
    def paused_lanes(self) -> list[str]:
        return self.run.paused_lanes

    @contextmanager
    def citing(self, rule: str) -> Iterator[None]:
        """Cite another rule for a few lines."""
        outer, self.rule = self.rule, rule
        yield
        # Left as it is by an exception, so that a refusal or a fault can name its rule.
        self.rule = outer

    @contextmanager
    def secretly(self, *seats: str) -> Iterator[None]:
        """Only these seats and their allies see this, or what later befalls the same things.

        A scenario with a screen says for itself what allies share.
        """
        allies = {ally for seat in seats for ally in self.allies(seat)} - {*seats}
        with self.run.shown_to(sorted([*seats, *(() if self.run.screen else allies)])):
            yield

    # Refusing and asking

    def require(self, holds: object, otherwise: str, rule: str | None = None) -> None:
        """Refuse unless something holds. What follows must cope with being overruled."""
        count_steps()
        if holds:
            return
        rule = rule or self.rule
        if not self.run.overruled:
            raise AgainstTheRules(capital(otherwise), rule=rule)
        seen_by = self.run.seen_by if self.run.audience is None else self.run.audience
        self.run.emit(e.Noted(rule=rule, seen_by=seen_by, text=capital(otherwise), overruled=True))

    def refuse(self, because: str) -> NoReturn:
        """Refuse what makes no sense at all, and so cannot be overruled."""
        raise Refused(capital(because), rule=self.rule)

    def must_be_on_table(self, *points: Point) -> None:
        for point in points:
            if not self.on_table(point):
                self.refuse(f"{self.show(point)} is not on the table.")

    def must_be_known(self, what: str, id: str, known: Collection[str]) -> None:
        if id not in known:
            self.refuse(f"there is no {what} {id!r}.{suggestion(id, known)}")

    def must_differ(self, ids: Sequence[str]) -> None:
        for i, id in enumerate(ids):
            count_steps(i // 8)
            if id in ids[:i]:
                self.refuse(f"{self.name(id)} is listed twice.")

    def ask(self, seat: str, text: str, *offers: Offer | Menu[S], about: str = "") -> None:
        """Wait for a seat to answer from a menu. A step may ask several seats at once.

        Whole offers will do instead of a menu, and the record then has to store them.
        """
        whole = [offer for offer in offers if isinstance(offer, Offer)]
        match offers:
            case [Menu() as menu]:
                self.prompts.append(menu.prompt(seat, text, self.rule, about))
            case _ if len(whole) == len(offers):
                self.prompts.append(Prompt(seat, text, self.rule, whole))
            case _:
                raise RulesFault("A prompt takes one menu, or else only offers.", rule=self.rule)

    # Chance and choice

    def roll(
        self,
        dice: Dice,
        by: Piece | str,
        what: str = "rolls",
        target: Piece | None = None,
        *,
        plus: Mapping[str, int] | None = None,
        need: int | None = None,
        at_most: int | None = None,
        each: bool = False,
        outcome: Outcome | None = None,
        seat: str | None = None,
        odds: Fraction | None = None,
    ) -> Roll:
        """Roll, as in `roll(2 * D6, spear, "attacks", mammoth, plus={"marsh": 2}, need=10)`.

        `outcome` is the words for a pass and a failure, or a function that gives them. The dice
        are those of `by`'s seat, or of `seat`, or else the umpire's. `odds` is for a preview,
        where more than the total decides.
        """
        if dice.count < 1:
            return Roll([], need=need, at_most=at_most)
        if not faces_of(dice.die):
            raise RulesFault("The rules ask for a die that has no faces.", rule=self.rule)
        modifiers = [(why, n) for why, n in (plus or {}).items() if n]
        bonus = sum(n for _, n in modifiers)
        doing = f"{self.name(_id(by))} {what} {target.name if target else ''}".rstrip()
        question = self._question("roll", by, seat, f"{capital(doing)}: roll {dice}.", dice)
        if isinstance(self.run.chance, Preview) and (need, at_most) != (None, None):
            one = Dice(dice.die) if each else dice
            if odds is None:
                odds = chance_of(one, plus=bonus, need=need, at_most=at_most)
            chance = percent(odds)
            question = replace(question, odds=f"{chance} a die" if each else chance)

        def describe(fall: Fall) -> e.Rolled:
            roll = Roll(fall.faces, bonus, need, at_most)
            words = outcome(roll) if callable(outcome) else (outcome or ("", ""))[not roll.passed]
            return e.Rolled(
                **self._fell(question, fall),
                die=dice.die,
                faces=fall.faces,
                what=what,
                target=target.id if target else "",
                modifiers=modifiers,
                need=need,
                at_most=at_most,
                each=each,
                outcome=words,
            )

        return self.run.settle(question, describe).roll

    def draw(
        self,
        deck: str,
        cards: Mapping[str, str] | Iterable[Piece],
        by: Piece | str,
        *,
        seat: str | None = None,
    ) -> str:
        """Draw one of some pieces, or of some ids with their names, and give its id.

        `deck` is what they are drawn from, in words: "the object deck".
        """
        options = sorted(among(cards).choices or (), key=lambda option: option.value)
        if not options:
            raise RulesFault(f"There is nothing to draw from {deck}.", rule=self.rule)
        text = f"{capital(self.name(_id(by)))} draws from {deck}."
        question = self._question("draw", by, seat, text, Dice(len(options)), options)

        def describe(fall: Fall) -> e.Drew:
            card = options[fall.faces[0] - 1]
            return e.Drew(
                **self._fell(question, fall),
                deck=deck,
                left=len(options),
                face=fall.faces[0],
                card=card.value,
                name=card.label,
            )

        return self.run.settle(question, describe).card

    def choose(
        self, seat: str, text: str, options: Mapping[str, str] | Iterable[Piece | Choice]
    ) -> str:
        """Have a seat pick one. A seat with no choice is not asked, unless that is a secret."""
        choices = among(options).choices or []
        if not choices:
            raise RulesFault("The rules ask for a choice, and give no options.", rule=self.rule)
        if len(choices) == 1 and self.run.audience is None:
            return choices[0].value
        question = self._question("choice", seat, seat, text, Dice(len(choices)), choices)

        def describe(fall: Fall) -> e.Chose:
            picked = choices[fall.faces[0] - 1]
            return e.Chose(
                rule=question.rule,
                seen_by=question.seen_by if self.run.screen else self.run.audience,
                by=seat,
                question=text,
                option=picked.value,
                name=picked.label,
            )

        return self.run.settle(question, describe).option

    def consult_secret(self) -> None:
        """Say that what follows depends on a secret: no preview, and no taking back, past here."""
        if not (isinstance(self.run.chance, Preview) and self.run.chance.passes_secrets):
            self._stop_any_preview()
        self.run.emit(e.Revealed(rule=self.rule))

    # New things. In an amendment, each gets the id and the name that it had before.

    def next_number(self, stem: str) -> int:
        return int(self._claim(f"{stem}-{super().next_number(stem)}", stem).rpartition("-")[2])

    def free_id(self, ids: Iterable[str]) -> str:
        return self._claim(super().free_id(ids), None)

    def free_name(self, id: str, side: str, names: Sequence[str]) -> str:
        """A name for a new piece: the first of some that none of its side has, if there is one."""
        taken = {piece.name for piece in self.pieces(side=side)}
        return self.run.chance.naming.name(id, side, [n for n in names if n not in taken] or names)

    def _claim(self, fresh: str, stem: str | None) -> str:
        return self.run.chance.naming.id(Claim(fresh, stem, self.run.by_itself), self.state)

    # Change

    def add_seat(self, seat: str, name: str) -> None:
        self.run.emit(e.Seated(rule=self.rule, seat=seat, name=name))

    def begin(self, phase: str, side: str = "", *, round: int | None = None) -> None:
        round = self.round if round is None else round
        self.run.emit(e.Began(rule=self.rule, round=round, phase=phase, side=side))

    def place(self, piece: Piece, text: str = "") -> Piece:
        """Bring a piece into play, on the table or off it."""
        if piece.id in self.state.pieces:
            self.refuse(f"there is already a piece with the id {piece.id!r}.")
        marks = {mark: value for mark, value in piece.marks.items() if value is not None}
        piece = replace(piece, marks=as_stored(marks) if marks else {})
        self.run.emit(e.Placed(**self._cite(piece.id), piece=piece, text=text))
        return self.now(piece)

    def move(
        self,
        piece: Piece,
        to: Point | Sequence[Point],
        how: str = "moves",
        *,
        facing: int | None = None,
    ) -> Piece:
        """Move to a point, or by way of several. No points at all takes it off the table."""
        path = [to] if isinstance(to, Point) else list(to)
        if path and (start := self.now(piece).at):
            path.insert(0, start)
        facing = None if facing is None else facing % 360
        cite = self._cite(piece.id)
        self.run.emit(e.Moved(**cite, piece=piece.id, path=path, facing=facing, how=how))
        return self.now(piece)

    def set(self, piece: Piece, mark: Mark[V], value: V | None, text: str = "") -> Piece:
        """Set a declared mark, or rub it out with None."""
        return self.mark(piece, mark.name, value, text, lasts=None if value is None else mark.lasts)

    def add(self, piece: Piece, mark: Mark[list[V]], item: V, text: str = "") -> Piece:
        """Add to the end of a declared mark that is a list."""
        return self.append(piece, mark.name, item, text, lasts=mark.lasts)

    def mark(
        self,
        piece: Piece,
        mark: str,
        value: object = True,
        text: str = "",
        *,
        lasts: Lasts | None = None,
    ) -> Piece:
        """Set a mark by its name. One that `lasts` a phase or a turn then lapses."""
        if not isinstance(value, str | int | None):
            value = as_stored(value)
        if value is not None or mark in self.now(piece).marks:
            cite = self._cite(piece.id, mark)
            self.run.emit(
                e.Marked(**cite, piece=piece.id, mark=mark, value=value, lasts=lasts, text=text)
            )
        return self.now(piece)

    def append(
        self, piece: Piece, mark: str, item: object, text: str = "", *, lasts: Lasts | None = None
    ) -> Piece:
        """Add to the end of a mark that is a list."""
        return self.mark(piece, mark, [*self.now(piece).items(mark), item], text, lasts=lasts)

    def take_first(self, piece: Piece, mark: str, *, lasts: Lasts | None = None) -> Any:
        """Take the first item off a mark that is a list, such as a queue of steps."""
        first, *rest = self.now(piece).items(mark)
        self.mark(piece, mark, rest or None, lasts=lasts)
        return first

    def count(self, holder: str, resource: str, change: int, why: str = "") -> None:
        """Book a change in the ledger."""
        if change or resource not in self.state.counts.get(holder, ()):
            self.run.emit(
                e.Counted(
                    **self._cite(holder, resource),
                    holder=holder,
                    resource=resource,
                    change=change,
                    balance=self.balance(holder, resource) + change,
                    why=why,
                )
            )

    def hand(self, piece: Piece, to: Piece | str, text: str = "") -> Piece:
        """Give a piece to a holder, or to "" for nobody."""
        self.run.emit(e.Handed(**self._cite(piece.id), piece=piece.id, to=_id(to), text=text))
        return self.now(piece)

    def reveal(self, piece: Piece, text: str = "", *, marks: Iterable[str] | None = None) -> Piece:
        """Show everyone a secret piece or a piece's secret marks: all of them, or those named."""
        self._stop_any_preview()
        piece = self.now(piece)
        if marks is not None:
            named = set(marks)
            shown = [m for m in piece.marks if m in named or self._audience(piece.id, m) is None]
            piece = replace(piece, marks={mark: piece.marks[mark] for mark in shown})
        piece = replace(piece, marks=as_stored(piece.marks))
        self.run.emit(e.Revealed(rule=self.rule, piece=piece, text=text))
        return self.now(piece)

    def remove(self, piece: Piece, text: str = "") -> None:
        self.run.emit(e.Removed(**self._cite(piece.id), piece=piece.id, text=text))

    def score(self, side: str, points: int, why: str = "") -> None:
        self.run.emit(e.Scored(**self._cite(), side=side, points=points, why=why))

    def note(self, text: str) -> None:
        self.run.emit(e.Noted(**self._cite(), text=text))

    def end(self, winners: Iterable[str], text: str) -> None:
        self.run.emit(e.Ended(rule=self.rule, winners=list(winners), text=text))

    def _knows(self, id: str) -> bool:
        chance = self.run.chance
        if self.run.screen and isinstance(chance, Trial):
            return self.sees(chance.sender, id)
        return self.sees(self.seat, id)

    def _audience(self, owner: str, name: str) -> list[str] | None:
        hidden = self.state.hidden
        return hidden.get(owner, hidden.get(f"{owner}.{name}")) if hidden else None

    def _cite(self, owner: str = "", name: str = "") -> dict[str, Any]:
        seen_by = self._audience(owner, name) if self.run.audience is None else self.run.audience
        return {"rule": self.rule, "seen_by": seen_by}

    def _question(
        self,
        kind: Any,
        by: Piece | str,
        seat: str | None,
        text: str,
        dice: Dice,
        options: Sequence[Choice] = (),
    ) -> Question:
        count_steps(5 * dice.count + len(options))
        seat = seat or (by.side if isinstance(by, Piece) else by)
        rule, seen_by = self.rule, self._cite(_id(by))["seen_by"]
        if self.run.screen and seen_by is not None:
            # Whoever chooses must see the question, but the umpire rolls what a seat may not see.
            if kind == "choice" and not is_among(seat, seen_by):
                seen_by = sorted([*seen_by, seat])
            elif not is_among(seat, seen_by):
                seat = UMPIRE
            if not rule.startswith("umpire."):
                rule = self.run.screen.rule_for(seen_by) or rule
        return Question(
            rule=rule,
            seen_by=seen_by,
            kind=kind,
            seat=seat if seat in self.state.seats else UMPIRE,
            text=text,
            round=self.round,
            by=_id(by),
            nth=self.state.nth(self.round, rule, _id(by)),
            dice=dice,
            options=list(options),
        )

    def _fell(self, question: Question, fall: Fall) -> dict[str, Any]:
        key = {"round": question.round, "by": question.by, "nth": question.nth}
        return {"rule": question.rule, "seen_by": question.seen_by, **key, "source": fall.source}

    def _stop_any_preview(self) -> None:
        if isinstance(self.run.chance, Preview):
            raise Pause(None)


def _id(thing: Piece | str) -> str:
    return thing if isinstance(thing, str) else thing.id


P = ParamSpec("P")
R = TypeVar("R")
T = TypeVar("T", bound=Table[Any])


def rule(id: str) -> Callable[[Callable[Concatenate[T, P], R]], Callable[Concatenate[T, P], R]]:
    """Make a function a rule: its rolls, events, prompts and refusals cite `id`."""

    def decorate(function: Callable[Concatenate[T, P], R]) -> Callable[Concatenate[T, P], R]:
        @wraps(function)
        def cited(t: T, /, *args: P.args, **kwargs: P.kwargs) -> R:
            outer, t.rule = t.rule, id
            result = function(t, *args, **kwargs)
            t.rule = outer
            return result

        return cited

    return decorate
