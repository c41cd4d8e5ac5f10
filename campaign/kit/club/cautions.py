"""What the club's inputs would lose or leave owing."""

from collections.abc import Iterator
from typing import Any

from battles.engine import Board, Input, awaited, capital
from battles.engine.schema.wording import some_of
from battles.engine.umpire.cautions import left_unsettled
from campaign.kit.club import inputs as i
from campaign.kit.club.base import AnyClub
from campaign.kit.club.marks import HOLDING
from campaign.kit.marks import POSTPONED
from campaign.kit.seats import status_of


def closing_round(board: Board[Any], *, is_last: bool) -> Iterator[str]:
    if is_last:
        yield "This ends the campaign."
        yield from left_unsettled(board)
    elif late := [battle.name for battle in awaited(board) if not battle[POSTPONED]]:
        yield f"There is no result yet for {some_of(late)}. Results can still come in later."


def giving_up(board: Board[Any], seat: str, order: Input, club: AnyClub) -> Iterator[str]:
    if isinstance(order, i.Forfeit):
        yield "It counts as a defeat, and only the umpire can undo it once anybody else has acted."
    if not isinstance(order, i.RetireSeat) or status_of(board, order.seat or seat) == "waiting":
        return
    seat = order.seat or seat
    name = capital(board.name(seat))
    if held := [each.name for each in board.pieces(HOLDING) if each.side == seat]:
        yield f"{name} would give up {some_of(held)}."
    if due := [each.name for each in awaited(board) if seat in club.battles.seats(board, each)]:
        yield f"{capital(some_of(due))} would be called off."
    yield "Only the umpire can bring a seat back. One that is only away keeps everything."
