"""Setting values from now on. Each takes effect, or is refused with the way to do it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from msgspec import inspect as mi
from msgspec.structs import replace

from battles.engine.geometry.points import Point
from battles.engine.log.pieces import GAME, Piece
from battles.engine.play.forms import field_for
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.play.settable import Settable, Stock
from battles.engine.play.table import Table
from battles.engine.schema.decoding import as_stored, bare, mistake, read, type_info
from battles.engine.schema.errors import Malformed, suggestion
from battles.engine.schema.types import Amount, Id, Name, Positive
from battles.engine.schema.wording import listed, spoken
from battles.engine.story.labels import called
from battles.engine.story.values import IN_PLAY, POINTS, Path, real_spelling, shown, sides
from battles.engine.umpire.correctable import Correctable, near_miss
from battles.engine.umpire.inputs import SIGNED_NUMBER

# A piece must be in play to take the rest, and what it is with may decide where it can go.
_ORDER = {IN_PLAY: -1, "at": 1, "facing": 2}


@contextmanager
def correcting(t: Table[Any], ruleset: AnyRuleset) -> Iterator["Correction"]:
    """Values that must agree can be changed together, since they are checked only at the end."""
    correction = Correction(t, ruleset)
    yield correction
    for settable, piece in correction.done:
        if why := settable.check(t, t.now(piece)):
            t.refuse(why)


class Correction:
    def __init__(self, t: Table[Any], ruleset: AnyRuleset) -> None:
        self.t, self.ruleset = t, ruleset
        self.known = Correctable(ruleset, t)
        self.done: list[tuple[Settable, Piece]] = []

    def set_all(self, changes: Mapping[str, Any]) -> None:
        named: dict[Path, str] = {}
        for name in changes:
            path = self.known.path_of(name)
            if named.setdefault(path, name) != name:
                self.t.refuse(f"{named[path]} and {name} are the same value. Give it once.")
        for path in sorted(named, key=lambda path: _ORDER.get(path.name, 0)):
            try:
                self._set(path, changes[named[path]])
            except Malformed as error:
                raise mistake(named[path], error.message) from None

    def _set(self, path: Path, value: Any) -> None:
        t, (owner, name) = self.t, path
        piece = self.known.piece(owner)
        if name in self.known.counts(owner):
            self._count(owner, name, value)
        elif name == POINTS and owner in (*sides(t.state), *t.state.scores):
            self._points(owner, self._as(Amount, value))
        elif name == "name" and owner != GAME and (piece or owner in t.seats):
            self.rename(owner, self._as(Name, value))
        elif piece is None:
            self._count(owner, name, value)
        elif path == (GAME, "turn"):
            self._turn(self._as(Positive, value))
        else:
            self.set(self.ruleset.stand_in(t, piece), name, value)

    def _count(self, holder: str, name: str, value: Any) -> None:
        t, own, counts = self.t, self.ruleset.corrections, self.known.counts(holder)
        if name not in counts and (own or near_miss(name, counts)):
            known = [each for each, stock in counts.items() if not stock.instead]
            hint = suggestion(name, known) or f" Its counts are {listed(known[:15]) or 'none'}."
            way = f" {own.new_count}" if own and own.new_count else ""
            t.refuse(f"{t.name(holder)} has no {name!r}.{hint}{way}")
        most, instead = counts.get(name, Stock())
        if instead:
            t.refuse(instead)
        held, balance = t.balance(holder, name), self._as(Amount, value)
        if isinstance(value, str):
            balance += held
        if balance < 0:
            raise Malformed(f"a count cannot be below 0, and {t.name(holder)} has {held}")
        if balance > most:
            raise Malformed(f"it is {most:,} at most")
        self.ruleset.recount(t, holder, name, balance - held, "corrected")

    def _points(self, side: str, points: int) -> None:
        t = self.t
        if why := self.known.why_no_points(side):
            t.refuse(why)
        t.score(side, points - t.points(side), f"corrected to {points}")
        if t.state.over:
            t.note("The game is over, and its winner stands until the umpire ends it again.")

    def _turn(self, turn: int) -> None:
        """Only the number changes, so whoever has acted in this turn still has."""
        t = self.t
        if not t.round and self.ruleset.corrections:
            t.refuse("the first turn has not begun. Correct the turn once it has.")
        before = t.state.copy()
        t.begin(t.phase, t.active, round=turn)
        for path, lasts in before.lapsing.items():
            id, _, mark = path.partition(".")
            if piece := before.piece_ever(id):
                t.mark(piece, mark, piece.marks.get(mark), lasts=lasts)
        if self.ruleset.kind == "campaign":
            t.note(
                "Only the turn's number changes, and no battle counts as fought. To type in a "
                'campaign, start a new one as the manual says under "A campaign under way".'
            )

    def rename(self, id: str, name: str) -> None:
        """A seat and a piece that share an id share their name."""
        t = self.t
        if id not in t.seats or t.find(id):
            piece = t.state.removed.get(id) or t.piece(id)
            self.set(piece, "name", name)
            if (other := self.ruleset.stand_in(t, piece)) is not piece:
                t.mark(other, "name", name)
        if id in t.seats:
            t.add_seat(id, name)

    def mark(self, piece: Piece, name: str, value: Any) -> None:
        """As `set`, but the name may be a new one."""
        t, counts = self.t, self.known.counts(piece.id)
        name = real_spelling(name, [*self.known.names(piece), *counts])
        if name in counts:
            t.refuse(f"{spoken(name)} is a count, and no mark. Correct {piece.id}.{name} instead.")
        if name == "name":
            self.rename(piece.id, self._as(Name, value))
        else:
            self.set(piece, name, value, new=True)

    def set(self, piece: Piece, name: str, value: Any, *, new: bool = False) -> None:
        t, piece = self.t, self.t.now(piece)
        if name == IN_PLAY and piece.id != GAME and self._as(bool, value) == bool(t.find(piece.id)):
            with t.run.shown_to(t.state.hidden.get(piece.id)):
                t.note(f"{piece.name} is {'in' if value else 'out of'} play already.")
            return
        if value is None and self.known.is_stray(piece, name):
            self._mark(piece, name, None, None)
            return
        if why := self.known.why_not(piece, name):
            t.refuse(why)
        settable = self.known.entry(piece, name)
        if not isinstance(settable, Settable):
            self._unknown_mark(piece, name, value, new=new)
            return
        if value in (None, "") and settable.needed:
            raise Malformed(f"{piece.name} cannot be without it. Give it another value")
        self._set_known(piece, name, value)
        settable.then(t, piece)
        self.done.append((settable, piece))

    def _set_known(self, piece: Piece, name: str, value: Any) -> None:
        t = self.t
        if name == IN_PLAY and value:
            marks = {
                m: v for m, v in piece.marks.items() if f"{piece.id}.{m}" not in t.state.hidden
            }
            # The fold gives it back its secrets, which the event must not carry.
            t.place(replace(piece, marks=marks), "is back in play")
        elif name == IN_PLAY:
            t.remove(piece, "is taken out of play")
        elif name == "at" and value is None:
            t.move(piece, [], "is taken off the table")
        elif name == "at":
            at = value if isinstance(value, Point) else self._as(Point, value)
            t.must_be_on_table(at)
            t.move(piece, at, "is put" if piece.at in (None, at) else "is moved")
        elif name == "facing":
            t.move(piece, piece.place, "is turned", facing=self._as(Amount, value))
        elif name == "holder":
            t.hand(piece, self._checked(piece, name, Id, value) or "")
        elif name == "name":
            t.mark(piece, name, self._as(Name, value), f"is now called {value}")
        elif name == "kind" and not value:
            raise Malformed("every piece has a kind")
        else:
            kind = self.known.type_of(piece, name)
            self._mark(piece, name, self._checked(piece, name, kind, value), kind)

    def _unknown_mark(self, piece: Piece, name: str, value: Any, *, new: bool) -> None:
        is_open = self.known.is_open(piece)
        if name not in piece.marks:
            if not re.fullmatch(r"[a-z_][a-z0-9_.-]{0,59}", name):
                raise Malformed("a mark's name is small letters, digits, dots and dashes")
            is_modifier = "." in name and self.ruleset.corrections is None
            # A slip of the pen would otherwise make a new mark that no rule reads.
            slip = not is_open and near_miss(name, self.known.settable_names(piece))
            if value is None or slip or not (new or is_modifier):
                way = "" if new else " To give it a new mark, use mark-piece."
                raise Malformed(self.known.unknown(piece, name) + way)
        kind = self.known.type_of(piece, name)
        aside = "" if is_open or value is None else ", as a reminder that no rule reads"
        self._mark(piece, name, self._checked(piece, name, kind, value), kind, aside)

    def _checked(self, piece: Piece, name: str, kind: Any, value: Any) -> Any:
        choices = self.known.choices(piece, name)
        if value is None or (value == "" and (choices is not None or kind is Id)):
            return None
        value = self._as(kind, value)
        for each in (value if isinstance(value, list) else [value]) if choices is not None else ():
            if each not in (choices or ()):
                hint = suggestion(str(each), choices) if choices else " Nothing would fit."
                raise Malformed(f"{piece.name} can have no {spoken(name)} {each!r}.{hint}")
        return value

    def _mark(self, piece: Piece, name: str, value: Any, kind: Any, aside: str = "") -> None:
        t = self.t
        declared = self.known.declared(name) if self.known.entry(piece, name) else None
        lasts = t.state.lapsing.get(f"{piece.id}.{name}") or (declared.lasts if declared else None)
        labels = self.ruleset.labels(t)
        is_measured = value is not None and is_length(kind)
        words = t.show(value) if is_measured else shown(t.state, value, labels)
        has = "the game now has" if piece.id == GAME else "now has"
        until = f", for this {called(labels, lasts)}" if lasts and value is not None else ""
        text = f"{has} {labels.get(name) or spoken(name)}: {words}{until}{aside}"
        t.mark(piece, name, value, text, lasts=None if value is None else lasts)

    def _as(self, kind: Any, value: Any) -> Any:
        """Text such as "-1" is a number, unless text is wanted."""
        is_text = kind is not None and isinstance(bare(type_info(kind)), mi.StrType)
        if isinstance(value, str) and SIGNED_NUMBER.fullmatch(value) and not is_text:
            value = int(value)
        return as_stored(value) if kind is None else read(kind, value, self.t.scenario.unit)


def is_length(kind: Any) -> bool:
    return kind is not None and field_for("", kind).kind == "length"
