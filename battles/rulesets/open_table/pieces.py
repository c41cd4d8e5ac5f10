"""Making pieces, and finding the one that a seat means."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from battles.engine import CM, UMPIRE, Board, Box, Circle, Piece, Shape, Table
from battles.engine.kit.enlisting import ids_from
from battles.engine.schema.types import NOBODY
from battles.rulesets.open_table.marks import (
    FATE,
    FIGURES,
    FROM_DECK,
    HIDDEN,
    STANDS_FOR,
    STARTED_WITH,
)
from battles.rulesets.open_table.scenario import OpenBattle

OpenBoard = Board[OpenBattle]
OpenTable = Table[OpenBattle]

TROOPS = ("unit", "leader", "creature")
SECRET_MARK = "secret-"


def slug(words: str) -> str:
    """Words as an id. It has no underscore, so it is never a secret piece's."""
    plain = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain.lower().replace("'", "")))[:50].strip("-")


def new_id(board: OpenBoard, name: str) -> str:
    return board.free_id(ids_from(slug(name) or "piece", (*board.state.all_seats, NOBODY), first=1))


def secret_id(t: OpenTable, what: str) -> str:
    """Numbered apart for each seat, so that no other id gives a secret away."""
    stem = f"{t.seat[:40]}_{what}"
    return t.next_id(stem)


def usual_shape(group: str, figures: int = 1) -> Shape:
    if group == "terrain":
        return Circle(15 * CM)
    if group == "unit" and figures > 1:
        return Box(min(figures, 5) * 2 * CM, min(-(-figures // 5), 4) * 2 * CM)
    return Circle(5 * CM if group == "creature" else 3 * CM)


def opening_marks(given: Mapping[str, Any], figures: int | None) -> dict[str, Any]:
    """A profile goes on its piece whole, but for the names that the table itself reads."""
    own = (FIGURES.name, FATE.name, HIDDEN.name)
    marks = {
        m: v for m, v in given.items() if m not in own and not m.startswith(("_", SECRET_MARK))
    }
    return marks | (FIGURES.of(figures) | STARTED_WITH.of(figures) if figures else {})


def has_figures(piece: Piece) -> bool:
    return FIGURES in piece and piece[FIGURES] > 0


def is_secret(board: OpenBoard, piece: Piece) -> bool:
    return piece.id in board.state.hidden


def double_of(board: OpenBoard, id: str) -> Piece | None:
    """The hidden double of a piece, in play or not."""
    everything = board.ever()
    return next((piece for piece in everything if piece[STANDS_FOR] == id), None)


def in_reach(board: OpenBoard, seat: str) -> list[Piece]:
    """What a seat can name. A hidden piece is there as its double, or not at all."""
    return [p for p in board.pieces() if board.sees(seat, p.id) and not p[HIDDEN]]


def stand_in(board: OpenBoard, piece: Piece) -> Piece:
    double = double_of(board, piece.id) if piece[HIDDEN] else None
    return double or piece


def meant(t: OpenTable, id: str) -> Piece:
    piece = t.piece(id)
    if piece == t.game or not piece[HIDDEN]:
        return piece
    double = double_of(t, id)
    if double and not t.sees(t.seat, double.id):
        t.refuse(f"{piece.name} is hidden from you.")
    return t.piece(double.id) if double else piece


def a_piece(t: OpenTable, id: str) -> Piece:
    """A piece that can go on the table."""
    piece = meant(t, id)
    if piece == t.game or piece[FROM_DECK]:
        t.refuse(f"{piece.name} is not a piece on the table.")
    return piece


def sides(board: OpenBoard) -> dict[str, str]:
    """The seats, and any other side that has shown a piece, such as one that the umpire plays."""
    shown = (p.side for p in board.ever() if not is_secret(board, p))
    return {side: board.name(side) for side in (*board.seats, *shown) if side}


def a_side(t: OpenTable, side: str | None) -> str:
    """The side named, or else the sender's."""
    if side is None and t.seat == UMPIRE:
        t.refuse("say for which side.")
    t.must_be_known("side", side or t.seat, sides(t))
    return side or t.seat
