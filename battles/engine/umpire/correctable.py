"""Which of a game's values the umpire can set, and why the others cannot be."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any

from battles.engine.geometry.points import Point
from battles.engine.geometry.shapes import Circle
from battles.engine.kit.musters import BATTLE, REPORTED, SUBMISSION, game_number
from battles.engine.log.marks import Mark
from battles.engine.log.pieces import GAME, Piece
from battles.engine.play.board import Board
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.play.settable import ANY_PIECE, Pieces, Settable, Stock, Values
from battles.engine.schema.errors import suggestion
from battles.engine.schema.types import Amount, Id, Name, Text
from battles.engine.schema.wording import spoken
from battles.engine.story.values import IN_PLAY, PIECE_FIELDS, POINTS, Path, locate, real_spelling

PLAIN_MARKER = "marker"
OWN_FIELDS = (IN_PLAY, *PIECE_FIELDS)

_FIELD_TYPES = {
    IN_PLAY: bool,
    "name": Name,
    "kind": Id,
    "side": Id,
    "holder": Id,
    "at": Point,
    "facing": Amount,
}
_ALWAYS = Settable(ANY_PIECE, out_of_play=True)
_UNRULED = Settable(Pieces("anything", lambda board, piece: True), out_of_play=True)
_FIELDS: Values = {
    "name": _ALWAYS,
    IN_PLAY: _ALWAYS,
    "at": Settable(ANY_PIECE),
    "facing": Settable(ANY_PIECE),
    "kind": "remove it, and add a piece of the other kind",
    "side": "remove it, and add a piece for the other side",
    "holder": "nothing is held by another piece in this game. Add a note instead",
}


def near_miss(name: str, known: Collection[str]) -> str:
    """The known name that a new one is probably a slip for."""
    return next(iter(get_close_matches(name, known, n=1, cutoff=0.85)), "")


class Correctable:
    """A ruleset with no `corrections` is taken to read every mark and count on every piece."""

    def __init__(self, ruleset: AnyRuleset, board: Board[Any]) -> None:
        self.ruleset, self.board, self.own = ruleset, board, ruleset.corrections
        values = {**_FIELDS, **self.own.values, **self.own.named(board)} if self.own else {}
        self.listed = {k if isinstance(k, str) else k.name: v for k, v in values.items()}

    def path_of(self, name: str) -> Path:
        """The value that a name means, in its real spelling."""
        owner, name = locate(self.board.state, name)
        piece = self.piece(owner)
        known = [*self.counts(owner), *(self.names(piece) if piece else ())]
        return Path(owner, real_spelling(name, [*known, POINTS, "turn", "name"]))

    def piece(self, id: str) -> Piece | None:
        return self.board.state.piece_ever(id)

    def type_at(self, path: Path) -> Any:
        piece = self.piece(path.owner)
        return self.type_of(piece, path.name) if piece else _FIELD_TYPES.get(path.name)

    # The ledger

    def counts(self, holder: str) -> Mapping[str, Stock]:
        if self.own:
            return self.own.counts(self.board, holder)
        return dict.fromkeys(self.board.balances(holder), Stock())

    def why_no_points(self, side: str) -> str:
        return self.own.no_points(self.board, side) if self.own else ""

    # A piece's values

    def names(self, piece: Piece) -> list[str]:
        """Every value that a piece has, or could be asked for."""
        listed = (name for name in (*self.listed, *self.ruleset.marks) if "{}" not in name)
        return list(dict.fromkeys([*OWN_FIELDS, *listed, *piece.marks]))

    def settable_names(self, piece: Piece) -> list[str]:
        return [
            n for n in self.names(piece) if self.belongs(piece, n) and not self.why_not(piece, n)
        ]

    def declared(self, name: str) -> Mark[Any] | None:
        fits = [mark for mark in reversed(self.ruleset.declared) if mark.covers(name)]
        return min(fits, key=lambda mark: mark.name != name, default=None)

    def is_open(self, piece: Piece) -> bool:
        """Whether a mark of any name belongs on it."""
        return (
            self.own is None
            or _is_plain_marker(piece)
            or bool(self.own.open_marks.include(self.board, piece))
        )

    def entry(self, piece: Piece, name: str) -> Settable | str | None:
        """What the rules say of a value. None for a name that they do not know."""
        if self.own is None or (_is_plain_marker(piece) and name not in (IN_PLAY, "holder")):
            return self._unruled(piece, name)
        found = self.listed.get(name)
        fits = isinstance(found, Settable) and found.on.include(self.board, piece)
        is_its_own = name in piece.marks and not name.startswith("_") and self.is_open(piece)
        if fits or isinstance(found, str) or not is_its_own:
            return found or self._family(name)
        return None

    def _family(self, name: str) -> Settable | str | None:
        families = ((each.partition("{}"), found) for each, found in self.listed.items())
        for (start, is_family, _), found in families:
            if is_family and name.startswith(start):
                return found
        if name.startswith("_"):
            return "the rules keep it for themselves. Rewind, or amend the input that set it"
        if "." in name and (stem := name.partition(".")[0]) in self.listed:
            return f"{spoken(stem)} takes no modifiers. Correct {stem} itself"
        return None

    def _unruled(self, piece: Piece, name: str) -> Settable | None:
        if name in ("kind", "side"):
            alike = (*self.board.pieces(piece.group), *self.ruleset.spares(self.board))
            if name == "kind" and self.own:
                alike = (piece,)
            known = {getattr(each, name) for each in alike}
            known |= set(self.board.seats) if name == "side" else set()
            return Settable(ANY_PIECE, among=lambda *_: sorted(known - {""}), out_of_play=True)
        is_typed = name in OWN_FIELDS or (self.own is None and name in self.ruleset.marks)
        return _UNRULED if is_typed else None

    def why_not(self, piece: Piece, name: str) -> str:
        """Why a value cannot be set now, with what to do instead."""
        if why := self._against_any_game(piece, name):
            return why
        entry, what = self.entry(piece, name), spoken(name)
        if entry is None:
            return ""
        if isinstance(entry, str):
            return f"{what} cannot be set on {piece.name}: {entry}."
        if not entry.on.include(self.board, piece):
            own = [n for n in self.names(piece) if n not in OWN_FIELDS and self.belongs(piece, n)]
            hint = f" It has: {', '.join(own)}." if own else ""
            return f"{what} is set on {entry.on.words}, and not on {piece.name}.{hint}"
        if not (entry.out_of_play or self.board.find(piece.id)):
            return f"{piece.name} is out of play. Bring it back too, with {piece.id}.in_play=yes."
        return entry.unless(self.board, piece)

    def why_not_back(self, piece: Piece) -> str:
        """Why a removed piece cannot come back just as it is."""
        entry, state = self.entry(piece, IN_PLAY), self.board.state.copy()
        state.pieces[piece.id] = piece
        board = Board(self.board.scenario, state)
        return entry.check(board, piece) if isinstance(entry, Settable) else ""

    def belongs(self, piece: Piece, name: str) -> bool:
        """Whether a value is one that such a piece has, even if it cannot be set just now."""
        entry = self.entry(piece, name)
        if isinstance(entry, Settable):
            return bool(entry.on.include(self.board, piece))
        return entry is None and name in piece.marks

    def is_stray(self, piece: Piece, name: str) -> bool:
        """An older game may hold a mark on the wrong sort of piece, and that can be rubbed out."""
        is_ruled = name in piece.marks and isinstance(self.entry(piece, name), Settable)
        return is_ruled and not self.belongs(piece, name)

    def _against_any_game(self, piece: Piece, name: str) -> str:
        if piece.id == GAME and name in (*OWN_FIELDS, "phase", "winners"):
            return f"the game's {name} cannot be corrected: rewind, end or rename the game instead."
        if piece.group == SUBMISSION:
            return "a result that was sent in is approved, mended or declined, and not corrected."
        if piece.group == BATTLE and name == IN_PLAY and self.own:
            if not self.board.find(piece.id):
                return f"{piece.name} cannot be brought back. Drop its removal by an amendment."
            if piece[REPORTED] or game_number(piece):
                return f"{piece.name} has been fought or begun. Rewind, or amend what opened it."
        if name in ("at", "facing") and not self.board.scenario.table:
            return "this game has no table to put anything on. Add a note instead."
        if name == "at" and self.own and not (piece.shape or piece.at or piece.group == "marker"):
            return f"{piece.name} does not stand on the table. Move the pieces that do."
        if name == "facing" and piece.at is None:
            return f"{piece.name} is not on the table. Put it there first."
        if name == "facing" and self.own and not has_a_front(piece):
            return f"{piece.name} is round, and has no front. Leave its facing out."
        return ""

    def choices(self, piece: Piece, name: str) -> list[str] | None:
        """The ids that a value may name, if only some will do."""
        entry = self.entry(piece, name)
        if not (isinstance(entry, Settable) and entry.among):
            return None
        named = entry.among(self.board, piece)
        return list(dict.fromkeys(each if isinstance(each, str) else each.id for each in named))

    def sides_for(self, spare: Piece) -> list[str]:
        """The sides for which a new piece can be added, with "" if it need have none."""
        entry = self.entry(spare, "side")
        if not (isinstance(entry, Settable) and entry.on.include(self.board, spare)):
            return [spare.side]
        named = self.choices(spare, "side") or []
        return named if entry.needed else [*named, ""]

    def type_of(self, piece: Piece, name: str) -> Any:
        """None for a mark that has yet to be given one."""
        if name in _FIELD_TYPES:
            return _FIELD_TYPES[name]
        entry = self.entry(piece, name)
        if isinstance(entry, Settable) and entry.kind:
            return entry.kind
        if entry and name in self.ruleset.marks:
            return self.ruleset.marks[name]
        if entry and (mark := self.declared(name)):
            return mark.kind
        if "." in name and not name.startswith("_"):
            return Amount
        kind = type(piece.marks[name]) if name in piece.marks else None
        return {int: Amount, str: Text}.get(kind, kind) if kind else None

    def unknown(self, piece: Piece, name: str) -> str:
        known = [*self.settable_names(piece), *self.counts(piece.id)]
        return f"{piece.name} has no {name!r}.{suggestion(name, known)}"


def has_a_front(piece: Piece) -> bool:
    """A map shows which way a round piece faces only if it has a side."""
    return piece.shape is not None and (bool(piece.side) or not isinstance(piece.shape, Circle))


def _is_plain_marker(piece: Piece) -> bool:
    return piece.group == piece.kind == PLAIN_MARKER
