"""Resources and things: limits, prices, weight, income and upkeep."""

from collections.abc import Collection

from battles import notation
from battles.effects.running import queue_effects
from battles.engine import capital, rule, spoken
from campaign.kit import FIGURES, Ledger, figures
from campaign.rules.open_campaign import forces
from campaign.rules.open_campaign.marks import Upkeep
from campaign.rules.open_campaign.scenario import (
    MOST_HELD,
    WINS,
    CampaignBoard,
    CampaignTable,
    OpenCampaign,
)


class Stores(Ledger[OpenCampaign]):
    def name(self, board: CampaignBoard, id: str) -> str:
        thing = board.scenario.goods.get(id)
        return thing.name if thing else spoken(id)

    def known(self, board: CampaignBoard, holder: str) -> Collection[str]:
        return [*board.scenario.shown_goods, WINS, FIGURES.name] if holder in board.seats else []

    def why_not_corrected(self, board: CampaignBoard, holder: str, id: str) -> str:
        if id == FIGURES.name:
            return "figures are counted from the roster. Correct a unit's, as in UNIT.figures=5."
        return ""

    def book(self, t: CampaignTable, holder: str, id: str, change: int, why: str) -> None:
        """What would go over the limit is lost."""
        kept = min(change, space(t, holder, id))
        super().book(t, holder, id, kept, why)
        if kept < change:
            with t.citing("campaign.limits"):
                lost = self.in_words(t, {id: change - kept})
                t.note(f"{capital(t.name(holder))} can hold no more, and goes without {lost}.")


STORES = Stores()


def space(board: CampaignBoard, seat: str, id: str) -> int:
    """How many more its limit allows."""
    thing = board.scenario.goods.get(id)
    limit = thing.limit if thing and thing.limit is not None else MOST_HELD
    return max(0, limit - board.balance(seat, id))


def room(board: CampaignBoard, seat: str) -> int:
    """What a seat could still carry. Below 0, it is overloaded."""
    goods, held = board.scenario.goods, board.balances(seat).items()
    carried = sum(forces.kind_of(board, piece).carries for piece in forces.force(board, seat))
    net = sum((goods[id].carries - goods[id].weight) * n for id, n in held if id in goods)
    return board.scenario.options.carry + carried + net


def upkeep(board: CampaignBoard, seat: str) -> dict[str, int]:
    """What a seat owes of each resource in a turn."""
    force = forces.force(board, seat)
    mouths = {
        "seat": 1,
        "unit": sum(piece.group == "unit" for piece in force),
        "figure": sum(map(figures, force)),
    }
    due = {id: each.upkeep * mouths[each.per] for id, each in board.scenario.resources.items()}
    for piece in force:
        for id, n in forces.kind_of(board, piece).upkeep.items():
            due[id] += n
    return due


def is_kept_up(file: OpenCampaign, id: str) -> bool:
    resource = file.resources[id]
    return bool(
        resource.income or resource.upkeep or any(id in k.upkeep for k in file.kinds.values())
    )


@rule("campaign.upkeep")
def keep_up(t: CampaignTable, step: Upkeep) -> None:
    """Income comes first. Whoever cannot then pay in full pays all that they have, and suffers."""
    seat, id = step.seat, step.resource
    if (resource := t.scenario.resources.get(id)) is None:
        return
    income = resource.income
    if isinstance(income, str):
        income = max(0, notation.roll(t, income, seat, f"rolls for {resource.name}"))
    STORES.book(t, seat, id, income, "income")
    due, held = upkeep(t, seat)[id], t.balance(seat, id)
    STORES.book(t, seat, id, -due, "upkeep")
    if due > held:
        with t.citing("campaign.shortage"):
            t.note(f"{capital(t.name(seat))} is short of {resource.name}, by {due - held}.")
            queue_effects(t, resource.shortage, seat, f"the shortage of {resource.name}")
