"""A seat's force. A unit has figures, and a leader is one figure with a fate."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from battles.engine import Board, Choice, Fate, Piece, Table, between, choice, plural, suggestion
from campaign.kit.doubts import require_possible
from campaign.kit.marks import FATE, FIGURES, GEAR

UNIT, LEADER = "unit", "leader"

_FATES = {
    "survived": "is fit to fight",
    "escaped": "gets away",
    "captured": "is captured",
    "dead": "is dead",
    "unknown": "is missing",
}


def figures(piece: Piece) -> int:
    """How many of it can fight. A leader who is dead, captured or missing has none."""
    if piece.group == LEADER:
        return int(piece[FATE] in ("survived", "escaped"))
    return piece[FIGURES]


def members(board: Board[Any], seat: str | None = None) -> list[Piece]:
    """A seat's units and then its leaders, fit or not. With no seat, they are everybody's."""
    own = board.pieces(side=seat)
    return [piece for group in (UNIT, LEADER) for piece in own if piece.group == group]


def own_member(t: Table[Any], id: str) -> Piece:
    """One of the sender's own. Another's may be secret, so it is refused as if it were unknown."""
    ours = {piece.id: piece for piece in members(t, t.seat)}
    if id not in ours:
        t.refuse(f"{id!r} is not on the roster of {t.name(t.seat)}.{suggestion(id, ours)}")
    return ours[id]


def up_to_all(piece: Piece, note: str = "") -> Choice:
    """A piece on a form that asks for a number of its figures, such as its losses."""
    return choice(piece, note, value=between(0, figures(piece)))


def gear_without(t: Table[Any], piece: Piece, things: Iterable[str]) -> list[str]:
    """A piece's gear once it has given some things up. It must have every one of them."""
    gear = list(piece[GEAR])
    for id in things:
        if id not in gear:
            t.refuse(f"{piece.name} has no {id!r}.{suggestion(id, gear)}")
        gear.remove(id)
    return gear


def uncounted(board: Board[Any], seat: str) -> int:
    """How far the ledger is behind the roster, as it is after the umpire corrects a unit."""
    return sum(map(figures, members(board, seat))) - board.balance(seat, FIGURES.name)


@dataclass(frozen=True, kw_only=True)
class Forces:
    """Every change to a force. Each `why` is for the ledger.

    With `counted`, the ledger follows each seat's figures. With `strikes_off`, a piece that loses
    its last figure leaves the roster just as it stood. Otherwise a unit is emptied first, and a
    leader stays on the roster, dead.
    """

    counted: bool = False
    strikes_off: bool = False

    def join(self, t: Table[Any], piece: Piece, text: str = "", why: str = "") -> Piece:
        piece = t.place(piece, text)
        self.count(t, piece.side, f"{piece.name}, {why}")
        return piece

    def leave(self, t: Table[Any], piece: Piece, text: str = "", why: str = "") -> None:
        t.remove(piece, text)
        self.count(t, piece.side, f"{piece.name}, {why}")

    def gain(self, t: Table[Any], unit: Piece, gained: int, why: str = "", text: str = "") -> None:
        if gained:
            now = figures(t.now(unit)) + gained
            t.set(unit, FIGURES, now, text or f"gains {plural(gained, 'figure')}, and has {now}")
            self.count(t, unit.side, f"{unit.name}, {why}")

    def lose(
        self,
        t: Table[Any],
        piece: Piece,
        lost: int,
        why: str = "",
        text: str = "",
        last: str = "",
    ) -> None:
        """Take some figures, or all that it has. `last` is told of one that leaves the roster."""
        piece = t.now(piece)
        has = figures(piece)
        last = last or ("is wiped out" if has > 1 else "is lost")
        if self.strikes_off and lost >= max(1, has):
            self.leave(t, piece, last, why)
        elif piece.group == LEADER and lost:
            self.set_fate(t, piece, "dead", why)
        elif lost := min(lost, has):
            left = has - lost
            t.set(piece, FIGURES, left, text or f"loses {plural(lost, 'figure')}, and has {left}")
            self.count(t, piece.side, f"{piece.name}, {why}")
            if not left:
                t.remove(piece, last)

    def require_can_lose(
        self, t: Table[Any], piece: Piece, lost: int, rule: str | None = None
    ) -> None:
        problem = f"{piece.name} has {plural(figures(piece), 'figure')}, so cannot lose {lost}."
        require_possible(t, lost <= figures(piece), piece, problem, rule)

    def set_fate(self, t: Table[Any], leader: Piece, fate: Fate, why: str = "") -> None:
        leader = t.now(leader)
        if FATE not in leader or leader[FATE] != fate:
            t.set(leader, FATE, fate, _FATES[fate])
            self.count(t, leader.side, f"{leader.name} {_FATES[fate]}, {why}")

    def count(self, t: Table[Any], seat: str, why: str) -> None:
        """Bring the ledger level with the roster."""
        if self.counted and seat in t.seats:
            t.count(seat, FIGURES.name, uncounted(t, seat), why.removesuffix(", "))
