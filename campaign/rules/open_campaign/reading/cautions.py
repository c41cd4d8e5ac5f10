"""What ending one's orders, or moving the campaign on, would lose or leave owing."""

from collections.abc import Iterator

from battles.engine import UMPIRE, Input, capital
from battles.engine.schema.wording import some_of
from campaign.kit.club.cautions import closing_round, giving_up
from campaign.kit.club.inputs import CloseRound
from campaign.kit.seats import not_done
from campaign.rules.open_campaign.club import CLUB
from campaign.rules.open_campaign.file.scenario import CampaignBoard
from campaign.rules.open_campaign.forces import why_sitting_out
from campaign.rules.open_campaign.inputs import Done, Played, Report
from campaign.rules.open_campaign.marching import supply
from campaign.rules.open_campaign.reading.sheets import shortages
from campaign.rules.open_campaign.rounds.ending import looks_like_the_last_turn


def cautions(board: CampaignBoard, seat: str, order: Input) -> Iterator[str]:
    options = board.scenario.options
    if isinstance(order, Done):
        yield from shortages(board, seat)
        yield from supply.alerts(board, seat)
    elif isinstance(order, Report | Played) and seat != UMPIRE:
        yield from _sitting_out(board, order)
    elif isinstance(order, CloseRound):
        is_free = options.pace == "free"
        is_last = order.last or (is_free and looks_like_the_last_turn(board))
        if is_last or is_free or board.phase != "orders":
            yield from closing_round(board, is_last=is_last)
        elif late := [board.name(each) for each in not_done(board)]:
            yield f"{capital(some_of(late))} will give no more orders this turn."
    yield from giving_up(board, seat, order, CLUB)


def _sitting_out(board: CampaignBoard, told: Report | Played) -> Iterator[str]:
    for id in dict.fromkeys((*told.losses, *told.fates, *(each.piece for each in told.earned))):
        if (piece := board.find(id)) and (why := why_sitting_out(board, piece)):
            yield f"{why} A result that tells of {piece.name} goes to the umpire."
