"""The players' seats: who may be fought, and whom the campaign is still waiting for."""

from typing import Any

from battles.engine import UMPIRE, Board, Table
from battles.engine.kit.validation import RESERVED
from battles.engine.schema.types import NOBODY
from campaign.kit.marks import DONE, STATUS, TURNED_AWAY, Status

# No seat or piece of a campaign may have one of these ids.
RESERVED_IDS = (*RESERVED, NOBODY)


def status_of(board: Board[Any], seat: str) -> Status:
    return board.game[STATUS[seat]]


def was_admitted(board: Board[Any], seat: str) -> bool:
    return status_of(board, seat) != "waiting" and not board.game[TURNED_AWAY[seat]]


def playing(board: Board[Any]) -> list[str]:
    """The seats that are not away, retired or waiting to be admitted."""
    game = board.game
    return [seat for seat in board.seats if STATUS[seat] not in game]


def must_be_in(t: Table[Any], seat: str) -> None:
    """A seat that is away is still in the campaign."""
    t.must_be_known("seat", seat, t.state.seats)
    if (status := status_of(t, seat)) in ("retired", "waiting"):
        t.refuse(
            f"{t.name(seat)} has {'retired' if status == 'retired' else 'yet to be admitted'}."
        )


def whose(t: Table[Any], named: str | None) -> str:
    """The seat that an input is about. A player's is his own, and the umpire must name one."""
    if t.seat == UMPIRE and named is None:
        t.refuse("say which seat.")
    if t.seat != UMPIRE and named not in (None, t.seat):
        t.refuse("only the umpire can do that for another seat.")
    t.must_be_known("seat", named or t.seat, t.state.seats)
    return named or t.seat


def rivals(board: Board[Any], seat: str) -> list[str]:
    """The seats that a seat may fight."""
    friends = (seat, *board.allies(seat))
    return [other for other in playing(board) if other not in friends]


def is_done(board: Board[Any], seat: str) -> bool:
    return board.game[DONE[seat]]


def not_done(board: Board[Any]) -> list[str]:
    """The seats that this phase is waiting for."""
    return [seat for seat in playing(board) if not is_done(board, seat)]


def say_done(t: Table[Any], seat: str, words: str = "is done", *, done: bool = True) -> None:
    """Nobody waits for the seat until the next phase. With `done=False`, it takes that back."""
    t.set(t.game, DONE[seat], done or None, f"{t.name(seat)} {words}")
