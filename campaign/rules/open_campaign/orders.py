"""What a seat does in its orders: trade, gear, hiring and the file's own actions."""

from collections.abc import Mapping
from typing import TypeVar

from battles.effects.running import queue_effects
from battles.engine import Piece, capital, plural, rule, suggestion
from campaign.rules.open_campaign import forces, stores
from campaign.rules.open_campaign import inputs as i
from campaign.rules.open_campaign.scenario import (
    MOST_PIECES,
    CampaignBoard,
    CampaignTable,
    Member,
)

T = TypeVar("T")


def _named(t: CampaignTable, what: str, id: str, known: Mapping[str, T]) -> T:
    t.must_be_known(what, id, known)
    return known[id]


def _own(t: CampaignTable, id: str) -> Piece:
    if (piece := t.piece(id)) not in forces.everyone(t, t.seat):
        t.refuse(f"{piece.name} is not on the roster of {t.name(t.seat)}.")
    return piece


def _take_out(t: CampaignTable, id: str, count: int, why: str) -> None:
    if (held := t.balance(t.seat, id)) < count:
        t.refuse(f"{t.name(t.seat)} has {stores.in_words(t, {id: held})}, not {count}.")
    t.count(t.seat, id, -count, why)


def _put_in(t: CampaignTable, id: str, count: int, why: str, had_room: int) -> None:
    space, name = stores.space(t, t.seat, id), stores.name_of(t, id)
    problem = f"the limit on {name} allows {space} more, not {count}."
    t.require(count <= space, problem, "campaign.limits")
    t.count(t.seat, id, count, why)
    room = stores.room(t, t.seat)
    problem = f"that would overload the baggage by {-room}."
    t.require(room >= min(0, had_room), problem, "campaign.carrying")


@rule("campaign.trade")
def buy(t: CampaignTable, order: i.Buy) -> None:
    thing, had_room = _named(t, "thing", order.thing, t.scenario.goods), stores.room(t, t.seat)
    t.require(thing.cost is not None, f"{thing.name} is not for sale.")
    stores.pay(t, t.seat, thing.cost or {}, order.count, f"buying {thing.name}")
    _put_in(t, order.thing, order.count, "bought", had_room)


@rule("campaign.trade")
def sell(t: CampaignTable, order: i.Sell) -> None:
    thing = _named(t, "thing", order.thing, t.scenario.goods)
    t.require(thing.sells is not None, f"nobody buys {thing.name}.")
    _take_out(t, order.thing, order.count, "sold")
    for id, n in (thing.sells or {}).items():
        stores.book(t, t.seat, id, n * order.count, f"selling {thing.name}")


@rule("campaign.carrying")
def drop(t: CampaignTable, order: i.Drop) -> None:
    _named(t, "thing", order.thing, t.scenario.goods)
    _take_out(t, order.thing, order.count, "left behind")


@rule("campaign.gear")
def equip(t: CampaignTable, order: i.Equip) -> None:
    piece, thing = _own(t, order.piece), _named(t, "thing", order.thing, t.scenario.things)
    t.require(forces.is_fit(piece), f"{piece.name} is not with the force.")
    t.require(order.thing not in piece.items("gear"), f"{piece.name} has {thing.name} already.")
    _take_out(t, order.thing, 1, f"given to {piece.name}")
    t.append(piece, "gear", order.thing)


@rule("campaign.gear")
def stow(t: CampaignTable, order: i.Stow) -> None:
    piece = _own(t, order.piece)
    if order.thing not in (gear := piece.items("gear")):
        t.refuse(f"{piece.name} has no {order.thing!r}.{suggestion(order.thing, gear)}")
    t.require(forces.is_fit(piece), f"{piece.name} is not with the force.")
    gear.remove(order.thing)
    t.mark(piece, "gear", gear or None)
    _put_in(t, order.thing, 1, f"taken from {piece.name}", stores.room(t, t.seat))


def why_not_hire(board: CampaignBoard, seat: str, id: str) -> str:
    kind = board.scenario.kinds[id]
    # A captive still counts, since he may come back.
    alive = [piece for piece in forces.everyone(board, seat) if piece.text("fate") != "dead"]
    if kind.cost is None:
        return f"{kind.name} cannot be hired."
    if kind.limit is not None and sum(piece.kind == id for piece in alive) >= kind.limit:
        return f"the limit on {kind.name} is {kind.limit}."
    return f"a roster holds {MOST_PIECES} at most." if len(alive) >= MOST_PIECES else ""


@rule("campaign.hiring")
def hire(t: CampaignTable, order: i.Hire) -> None:
    kind = _named(t, "kind", order.kind, t.scenario.kinds)
    t.require(not (why_not := why_not_hire(t, t.seat, order.kind)), why_not)
    so_far = sum((p.side, p.kind) == (t.seat, order.kind) for p in t.ever())
    name = order.name or f"{kind.name[:110]} {so_far + 1}"
    stores.pay(t, t.seat, kind.cost or {}, 1, f"hiring {name}")
    member, group = Member(name=name, kind=order.kind), "leader" if kind.leader else "unit"
    t.place(forces.new_piece(t, t.seat, member, group), f"joins {t.name(t.seat)}")
    forces.count_figures(t, t.seat, f"{name}, hired")


@rule("campaign.hiring")
def reinforce(t: CampaignTable, order: i.Reinforce) -> None:
    unit = _own(t, order.unit)
    if order.figures > (missing := forces.missing(unit)):
        t.refuse(f"{unit.name} is {plural(missing, 'figure')} short of full size.")
    price = forces.kind_of(t, unit).replace
    t.require(price is not None, f"the losses of {unit.name} cannot be replaced.")
    stores.pay(t, t.seat, price or {}, order.figures, f"reinforcing {unit.name}")
    forces.change_figures(t, unit, order.figures, "reinforced")


@rule("campaign.hiring")
def dismiss(t: CampaignTable, order: i.Dismiss) -> None:
    piece = _own(t, order.piece)
    t.remove(piece, "is dismissed")
    forces.count_figures(t, t.seat, f"{piece.name}, dismissed")


def times_done(board: CampaignBoard, seat: str, action: str) -> int:
    return board.game.items(f"_did.{seat}").count(action)


@rule("campaign.actions")
def do(t: CampaignTable, order: i.Do) -> None:
    action = _named(t, "action", order.action, t.scenario.actions)
    problem = f"{action.name} can be done {plural(action.times, 'time')} a turn."
    t.require(times_done(t, t.seat, order.action) < action.times, problem)
    t.note(f"{capital(t.name(t.seat))}: {action.name}.")
    stores.pay(t, t.seat, action.cost, 1, action.name)
    did = f"_did.{t.seat}"
    t.append(t.game, did, order.action, lasts="turn")
    queue_effects(t, action.effects, t.seat, action.name)


def why_not_done(board: CampaignBoard, seat: str) -> str:
    over = -stores.room(board, seat)
    return f"The baggage is overloaded by {over}. Sell or drop something." if over > 0 else ""


def is_done(board: CampaignBoard, seat: str) -> bool:
    return board.game.has(f"_done.{seat}")


@rule("campaign.turn")
def done(t: CampaignTable, order: i.Done) -> None:
    t.require(not (why_not := why_not_done(t, t.seat)), why_not, "campaign.carrying")
    t.mark(t.game, f"_done.{t.seat}", True, f"{t.name(t.seat)} is done", lasts="phase")
