"""Resources and things: limits, prices, weight, income and upkeep."""

from collections.abc import Mapping

from battles import notation
from battles.effects.running import queue_effects
from battles.engine import capital, listed, rule, spoken
from campaign.rules.open_campaign import forces
from campaign.rules.open_campaign.scenario import (
    FIGURES,
    MOST_HELD,
    WINS,
    CampaignBoard,
    CampaignTable,
)

Price = Mapping[str, int]


def name_of(board: CampaignBoard, id: str) -> str:
    thing = board.scenario.goods.get(id)
    return thing.name if thing else spoken(id)


def in_words(board: CampaignBoard, price: Price, count: int = 1) -> str:
    return listed([f"{n * count} {name_of(board, id)}" for id, n in price.items()]) or "nothing"


def space(board: CampaignBoard, seat: str, id: str) -> int:
    """How many more its limit allows."""
    thing = board.scenario.goods.get(id)
    limit = thing.limit if thing and thing.limit is not None else MOST_HELD
    return max(0, limit - board.balance(seat, id))


def book(t: CampaignTable, seat: str, id: str, change: int, why: str) -> None:
    """What would go over the limit is lost."""
    kept = max(-t.balance(seat, id), min(change, space(t, seat, id)))
    t.count(seat, id, kept, why)
    if kept < change:
        with t.citing("campaign.limits"):
            lost = in_words(t, {id: change - kept})
            t.note(f"{capital(t.name(seat))} can hold no more, and goes without {lost}.")


def affords(board: CampaignBoard, seat: str, price: Price) -> int:
    """How many times over."""
    return min([999, *(board.balance(seat, id) // n for id, n in price.items() if n)])


def pay(t: CampaignTable, seat: str, price: Price, count: int, why: str) -> None:
    has = in_words(t, {id: t.balance(seat, id) for id in price})
    problem = f"that costs {in_words(t, price, count)}, and {t.name(seat)} has {has}."
    t.require(affords(t, seat, price) >= count, problem)
    for id, n in price.items():
        book(t, seat, id, -n * count, why)


def room(board: CampaignBoard, seat: str) -> int:
    """What a seat could still carry. Below 0, it is overloaded."""
    goods = board.scenario.goods.items()
    carried = sum(forces.kind_of(board, piece).carries for piece in forces.force(board, seat))
    net = sum((thing.carries - thing.weight) * board.balance(seat, id) for id, thing in goods)
    return board.scenario.options.carry + carried + net


def upkeep(board: CampaignBoard, seat: str, id: str) -> int:
    resource, force = board.scenario.resources[id], forces.force(board, seat)
    mouths = {
        "seat": 1,
        "unit": sum(piece.group == "unit" for piece in force),
        "figure": sum(map(forces.figures, force)),
    }
    own = sum(forces.kind_of(board, piece).upkeep.get(id, 0) for piece in force)
    return resource.upkeep * mouths[resource.per] + own


@rule("campaign.upkeep")
def keep_up(t: CampaignTable, seat: str, id: str) -> None:
    """Income comes first. Whoever cannot then pay in full pays all that they have, and suffers."""
    if (resource := t.scenario.resources.get(id)) is None:
        return
    income = resource.income
    if isinstance(income, str):
        income = max(0, notation.roll(t, income, seat, f"rolls for {resource.name}"))
    book(t, seat, id, income, "income")
    due, held = upkeep(t, seat, id), t.balance(seat, id)
    book(t, seat, id, -due, "upkeep")
    if due > held:
        with t.citing("campaign.shortage"):
            t.note(f"{capital(t.name(seat))} is short of {resource.name}, by {due - held}.")
            queue_effects(t, resource.shortage, seat, f"the shortage of {resource.name}")


def recount(t: CampaignTable, holder: str, id: str, change: int, why: str) -> None:
    if id == FIGURES:
        t.refuse("figures are counted from the roster. Correct a unit's, as in UNIT.figures=5.")
    known = t.balances(holder) | dict.fromkeys([*t.scenario.goods, WINS], 0)
    t.must_be_known("resource or thing", id, known)
    t.count(holder, id, change, why)
