"""What marching on would lose or leave owing."""

from collections.abc import Iterator

from battles.engine import Input, awaited, capital
from battles.engine.schema.wording import some_of
from campaign.rules.expedition.force import ExpeditionBoard, mounted
from campaign.rules.expedition.inputs import Draw, EndTurn, March
from campaign.rules.expedition.muster import to_be_paid, unpaid_levies
from campaign.rules.expedition.stores import held


def cautions(board: ExpeditionBoard, seat: str, order: Input) -> Iterator[str]:
    rates, is_full = board.scenario.options, board.scenario.has_full_turn
    if isinstance(order, March):
        battle = awaited(board)[0]
        kept = [*order.unpaid, *(unit.id for unit in to_be_paid(board, battle, order))]
        if lost := [unit.name for unit in unpaid_levies(board, battle) if unit.id not in kept]:
            yield f"{capital(some_of(lost))} cannot be paid, and will go home."
        if not held(board, "ammunition"):
            yield "There is no ammunition for this battle."
    elif isinstance(order, EndTurn if is_full else Draw):
        # In the full turn, this turn's share is still in the baggage.
        if held(board, "food") <= rates.food_a_turn * is_full:
            yield "There is no food for next turn."
        if mounted(board) and held(board, "forage") <= rates.forage_a_turn * is_full:
            yield "There is no forage for next turn."
