"""What breaking camp, or moving the campaign on, would lose or leave owing."""

from collections import Counter
from collections.abc import Iterator

from battles.engine import Input, capital
from battles.engine.schema.wording import some_of
from campaign.kit.club.cautions import closing_round, giving_up
from campaign.kit.club.inputs import CloseRound
from campaign.rules.warband import inputs as i
from campaign.rules.warband.band import WarbandBoard, size, warriors
from campaign.rules.warband.battles import yet_to_fight
from campaign.rules.warband.club import CLUB
from campaign.rules.warband.marks import OWED


def cautions(board: WarbandBoard, seat: str, order: Input) -> Iterator[str]:
    if isinstance(order, i.BreakCamp):
        yield from _breaking_camp(board, seat, order)
    elif isinstance(order, i.Muster) and (band := warriors(board, seat)):
        yield f"The new warband takes the place of {some_of([each.name for each in band])}."
    elif isinstance(order, i.EndRound | CloseRound):
        is_last = board.round >= board.scenario.options.rounds
        ends = is_last or (isinstance(order, CloseRound) and order.last)
        yield from closing_round(board, is_last=ends)
        if idle := [board.name(each) for each in yet_to_fight(board)]:
            yield f"{capital(some_of(idle))} will not have fought in this round."
    yield from giving_up(board, seat, order, CLUB)


def _breaking_camp(board: WarbandBoard, seat: str, order: i.BreakCamp) -> Iterator[str]:
    picked = Counter([each.warrior for each in order.rises] + [s.warrior for s in order.skills])
    for warrior in warriors(board, seat):
        if len(warrior[OWED]) > picked[warrior.id]:
            yield f"{warrior.name} has an advance to pick, and will fight without it."
    water, thirst = board.balance(seat, "water"), size(board, seat)
    if water < thirst:
        yield f"There is {water} water, and the next battle needs {thirst}."
