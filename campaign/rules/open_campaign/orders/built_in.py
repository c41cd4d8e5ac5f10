"""What a seat does in its orders: trade, gear and hiring."""

from collections.abc import Mapping
from typing import TypeVar

from battles.engine import plural, rule
from campaign.kit import figures, say_done
from campaign.kit.forces import gear_without, own_member
from campaign.kit.marks import GEAR
from campaign.rules.open_campaign import forces
from campaign.rules.open_campaign import inputs as i
from campaign.rules.open_campaign.books.changes import require_not_held
from campaign.rules.open_campaign.file.scenario import CampaignBoard, CampaignTable
from campaign.rules.open_campaign.forces import FORCES
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.rounds import stores
from campaign.rules.open_campaign.rounds.stores import STORES
from campaign.rules.open_campaign.theatre.armies import why_not_strengthened

T = TypeVar("T")


def _named(t: CampaignTable, what: str, id: str, known: Mapping[str, T]) -> T:
    t.must_be_known(what, id, known)
    return known[id]


def _put_in(t: CampaignTable, id: str, count: int, why: str, had_room: int) -> None:
    space, name = stores.space(t, t.seat, id), STORES.name(t, id)
    problem = f"the limit on {name} allows {space} more, not {count}."
    t.require(count <= space, problem, "campaign.limits")
    STORES.enter(t, t.seat, id, count, why)
    room = stores.room(t, t.seat)
    problem = f"that would overload the baggage by {-room}."
    t.require(room >= min(0, had_room), problem, "campaign.carrying")


@rule("campaign.trade")
def buy(t: CampaignTable, order: i.Buy) -> None:
    thing, had_room = _named(t, "thing", order.thing, t.scenario.goods), stores.room(t, t.seat)
    t.require(thing.cost is not None, f"{thing.name} is not for sale.")
    cost = CampaignWorld(t).cost(f"{t.scenario.key_of(order.thing)}.cost", t.seat)
    STORES.pay(t, t.seat, cost, f"buying {thing.name}", order.count)
    _put_in(t, order.thing, order.count, "bought", had_room)


@rule("campaign.trade")
def sell(t: CampaignTable, order: i.Sell) -> None:
    thing = _named(t, "thing", order.thing, t.scenario.goods)
    t.require(thing.sells is not None, f"nobody buys {thing.name}.")
    price = CampaignWorld(t).cost(f"{t.scenario.key_of(order.thing)}.sells", t.seat)
    STORES.take_out(t, t.seat, order.thing, order.count, "sold")
    for id, n in price.items():
        STORES.book(t, t.seat, id, n * order.count, f"selling {thing.name}")


@rule("campaign.carrying")
def drop(t: CampaignTable, order: i.Drop) -> None:
    _named(t, "thing", order.thing, t.scenario.goods)
    STORES.take_out(t, t.seat, order.thing, order.count, "left behind")


@rule("campaign.gear")
def equip(t: CampaignTable, order: i.Equip) -> None:
    piece, thing = own_member(t, order.piece), _named(t, "thing", order.thing, t.scenario.things)
    t.require(figures(piece), f"{piece.name} is not with the force.")
    t.require(order.thing not in piece[GEAR], f"{piece.name} has {thing.name} already.")
    t.require(not (why_not := why_not_strengthened(t, piece)), why_not, "map.armies")
    STORES.take_out(t, t.seat, order.thing, 1, f"given to {piece.name}")
    t.add(piece, GEAR, order.thing)


@rule("campaign.gear")
def stow(t: CampaignTable, order: i.Stow) -> None:
    piece = own_member(t, order.piece)
    gear = gear_without(t, piece, [order.thing])
    t.require(figures(piece), f"{piece.name} is not with the force.")
    t.set(piece, GEAR, gear or None)
    _put_in(t, order.thing, 1, f"taken from {piece.name}", stores.room(t, t.seat))


def why_not_hire(board: CampaignBoard, seat: str, id: str) -> str:
    kind = board.scenario.kinds[id]
    if kind.cost is None:
        return f"{kind.name} cannot be hired."
    why_not = forces.why_no_more(board, seat, id)
    return why_not and f"{why_not}."


@rule("campaign.hiring")
def hire(t: CampaignTable, order: i.Hire) -> None:
    _named(t, "kind", order.kind, t.scenario.kinds)
    t.require(not (why_not := why_not_hire(t, t.seat, order.kind)), why_not)
    piece = forces.newcomer(t, t.seat, order.kind, order.name)
    cost = CampaignWorld(t).cost(f"kinds.{order.kind}.cost", t.seat)
    STORES.pay(t, t.seat, cost, f"hiring {piece.name}")
    FORCES.join(t, piece, f"joins {t.name(t.seat)}", "hired")


@rule("campaign.hiring")
def reinforce(t: CampaignTable, order: i.Reinforce) -> None:
    unit = own_member(t, order.unit)
    if order.figures > (missing := forces.missing(unit)):
        t.refuse(f"{unit.name} is {plural(missing, 'figure')} short of full size.")
    problem = f"the losses of {unit.name} cannot be replaced."
    t.require(forces.kind_of(t, unit).replace is not None, problem)
    t.require(not (why_not := why_not_strengthened(t, unit)), why_not, "map.armies")
    price = CampaignWorld(t).cost(f"kinds.{unit.kind}.replace", t.seat, unit.id)
    STORES.pay(t, t.seat, price, f"reinforcing {unit.name}", order.figures)
    forces.change_figures(t, unit, order.figures, "reinforced")


@rule("campaign.hiring")
def dismiss(t: CampaignTable, order: i.Dismiss) -> None:
    problem = "a change to a roster needs a reason. Send retire-warrior instead."
    t.require(t.scenario.options.books == "closed", problem, "campaign.books")
    require_not_held(t, piece := own_member(t, order.piece))
    FORCES.leave(t, piece, "is dismissed", "dismissed")


def why_not_done(board: CampaignBoard, seat: str) -> str:
    over = -stores.room(board, seat)
    return f"The baggage is overloaded by {over}. Sell or drop something." if over > 0 else ""


@rule("campaign.turn")
def done(t: CampaignTable, order: i.Done) -> None:
    t.require(not (why_not := why_not_done(t, t.seat)), why_not, "campaign.carrying")
    say_done(t, t.seat)


@rule("campaign.turn")
def withdraw_done(t: CampaignTable, order: i.NotDone) -> None:
    say_done(t, t.seat, "is not done after all", done=False)
