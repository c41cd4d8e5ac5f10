"""What the club's inputs would lose or leave owing."""

from collections.abc import Iterator
from typing import Any

from battles.engine import Board, Input, awaited, capital
from battles.engine.kit.musters import WITH_RIVALS
from battles.engine.schema.wording import some_of
from battles.engine.umpire.cautions import left_unsettled
from campaign.kit.club import inputs as i
from campaign.kit.club.base import AnyClub
from campaign.kit.club.confirming import sent_in
from campaign.kit.club.marks import HOLDING
from campaign.kit.marks import POSTPONED
from campaign.kit.seats import status_of


def closing_round(board: Board[Any], *, is_last: bool) -> Iterator[str]:
    if is_last:
        yield "This ends the campaign."
        yield from left_unsettled(board)
        return
    sent, battles = sent_in(board), awaited(board)
    if late := [each.name for each in battles if not (each.id in sent or each[POSTPONED])]:
        yield f"There is no result yet for {some_of(late)}. Results can still come in later."
    with_rivals = {id: all(each[WITH_RIVALS] for each in results) for id, results in sent.items()}
    for is_with_rivals, what in ((True, "to be confirmed"), (False, "for the umpire")):
        if names := [each.name for each in battles if with_rivals.get(each.id) is is_with_rivals]:
            yield f"What was sent in for {some_of(names)} waits {what}, and can still count later."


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
