"""What a ruleset lets the umpire set. Corrections and their forms both follow it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, NamedTuple

from battles.engine.log.marks import Mark
from battles.engine.log.pieces import GAME, Piece
from battles.engine.play.board import Board, S
from battles.engine.play.table import Table

MOST_HELD = 1_000_000


class Pieces(NamedTuple):
    """Some sort of piece, in words and as a test: "a unit", and whether a piece is one."""

    words: str
    include: Callable[[Board[Any], Piece], object]


def of_group(words: str, *groups: str) -> Pieces:
    return Pieces(words, lambda board, piece: piece.group in groups)


def of_kind(words: str, *kinds: str) -> Pieces:
    return Pieces(words, lambda board, piece: piece.kind in kinds)


ANY_PIECE = Pieces("a piece", lambda board, piece: piece.id != GAME)
THE_GAME = of_group("the game", GAME)


@dataclass(frozen=True)
class Settable:
    """One value of a piece. Each reason is a sentence that says what to do instead.

    `among` gives what it may name. `unless` gives a reason why it cannot be set now, and `check`
    one against the piece as the whole correction leaves it. `then` is given the piece as it was,
    and brings whatever hangs on the value into line. It may neither roll nor reveal.
    """

    on: Pieces
    _: KW_ONLY
    among: Callable[[Board[Any], Piece], Iterable[Piece | str]] | None = None
    unless: Callable[[Board[Any], Piece], str] = lambda board, piece: ""
    check: Callable[[Board[Any], Piece], str] = lambda board, piece: ""
    then: Callable[[Table[Any], Piece], object] = lambda t, was: None
    # It cannot be rubbed out.
    needed: bool = False
    # It counts on a removed piece too.
    out_of_play: bool = False
    # The type of a mark that is not declared.
    kind: Any = None


def seats(board: Board[Any], piece: Piece) -> list[str]:
    return board.seats


def before_play(board: Board[Any], piece: Piece) -> str:
    """For what would lapse, or be settled afresh, as the first turn begins."""
    return "" if board.round else "the first turn has not begun. Set it once it has."


def still_in_play(board: Board[Any], piece: Piece) -> str:
    """For a fate, which says why a piece has gone."""
    why = f"{piece.name} is in play. Take it out too, with {piece.id}.in_play=no."
    return why if board.find(piece.id) else ""


def is_held(board: Board[Any], piece: Piece) -> str:
    why = f"{piece.name} goes with {board.name(piece.holder)}. Rub out {piece.id}.holder first."
    return why if piece.holder else ""


def has_no_figures(board: Board[Any], piece: Piece) -> str:
    """For a piece that is brought back."""
    why = f"{piece.name} has no figures left. Correct {piece.id}.figures as well."
    return why if board.find(piece.id) and piece.marks.get("figures") == 0 else ""


class Stock(NamedTuple):
    """A count in the ledger. One that cannot be corrected says what to do `instead`."""

    most: int = MOST_HELD
    instead: str = ""


Values = Mapping[Mark[Any] | str, Settable | str]


@dataclass(frozen=True, kw_only=True)
class Corrections(Generic[S]):
    """`values` has each mark that the umpire may set, or else words for what to do instead.

    It may also have `name`, `kind`, `side`, `holder`, `at` and `in_play`. A name that ends in `.{}`
    stands for a number's modifiers. A mark that starts with `_` is refused unless it is listed.
    """

    values: Values
    # More of the same, for marks that the scenario's file names.
    named: Callable[[Board[S]], Values] = lambda board: {}
    # Every count that the rules read for a holder.
    counts: Callable[[Board[S], str], Mapping[str, Stock]] = lambda board, holder: {}
    # How to start a count of another name, if the game has a way.
    new_count: str = ""
    # Why a side has no victory points to correct.
    no_points: Callable[[Board[S], str], str] = lambda board, side: ""
    # The pieces on which a mark of any name is part of the game. On others it is only a reminder.
    open_marks: Pieces = field(default=of_group("no piece"))
    # The only seats that see a piece that the umpire adds, if it is secret.
    seen_by: Callable[[Board[S], Piece], list[str] | None] = lambda board, piece: None
