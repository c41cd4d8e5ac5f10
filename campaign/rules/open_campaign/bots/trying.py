"""A form cannot always tell what a file's formulas allow, so a bot tries an order first."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from battles.engine import Input, Table, Whim
from battles.engine.play.chance import Preview
from battles.engine.play.procedure import Pause, Run
from battles.engine.schema.errors import Refused
from campaign.rules.open_campaign.club import RULES
from campaign.rules.open_campaign.file.scenario import CampaignBoard, CampaignTable
from campaign.rules.open_campaign.inputs import Do
from campaign.rules.open_campaign.orders import actions

T = TypeVar("T")
_RULES: Mapping[type[Input], Callable[[CampaignTable, Any], None]] = {
    **RULES.inputs,
    Do: actions.do,
}


def first_allowed(board: CampaignBoard, seat: str, orders: Iterable[Input]) -> Input | None:
    """The forms of the built-in orders are exact, so those are not tried."""
    for order in orders:
        with suppress(Refused):
            if rule := _RULES.get(type(order)):
                with suppress(Pause):
                    rule(Table(board.scenario, Run(board.state.copy(), Preview(), seat)), order)
            return order
    return None


def in_any_order(options: Sequence[T], whim: Whim) -> Iterator[T]:
    left = list(options)
    while left:
        yield left.pop(whim.between(0, len(left) - 1))
