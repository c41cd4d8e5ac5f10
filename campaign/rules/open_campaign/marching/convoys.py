"""Convoys carry stock from one depot to another. They move after the armies, and never fight."""

from collections.abc import Mapping, Sequence

from battles.engine import Piece, plural, rule, suggestion
from battles.engine.kit.enlisting import ids_from
from campaign.kit.audiences import audience
from campaign.rules.open_campaign.file.amounts import MOST_PIECES
from campaign.rules.open_campaign.file.map_keys import CONVOY, Convoys
from campaign.rules.open_campaign.file.scenario import CampaignBoard, CampaignTable
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.marching.forming import id_for
from campaign.rules.open_campaign.marching.movement import Hop
from campaign.rules.open_campaign.marching.ordering import report
from campaign.rules.open_campaign.marching.routes import (
    paid_towards,
    spot_called,
    turns_at,
    way_for,
)
from campaign.rules.open_campaign.marching.supply import capacity
from campaign.rules.open_campaign.marching.supply_lines import Cuts, Lines
from campaign.rules.open_campaign.theatre import inputs as i
from campaign.rules.open_campaign.theatre.armies import Theatre, map_of
from campaign.rules.open_campaign.theatre.depots import convoys
from campaign.rules.open_campaign.theatre.marks import AT, ENGAGED, PROGRESS, STOCK, SUPPLY, WAY

RULE = "map.convoys"


def turns_to_go(board: CampaignBoard, convoy: Piece) -> int | None:
    keys = map_of(board)
    return turns_at(keys.ground, convoy, convoy[WAY], keys.convoys.speed if keys.convoys else 0)


def _keys(t: CampaignTable) -> Convoys:
    if not (keys := map_of(t).convoys):
        t.refuse("this campaign has no convoys.")
    return keys


def _depot(t: CampaignTable, text: str) -> str:
    keys = map_of(t)
    if (spot := spot_called(keys.ground, text)) not in keys.depots:
        t.refuse(f"{keys.ground.name(spot)} is not a depot.")
    return spot


@rule(RULE)
def send(t: CampaignTable, order: i.SendConvoy) -> None:
    """Whoever holds the goal is not asked, since the seat may not know."""
    keys, ground = _keys(t), map_of(t).ground
    start, goal = _depot(t, order.depot), _depot(t, order.to)
    if not (depot := t.find(start)) or depot.side != t.seat:
        t.refuse(f"{t.name(t.seat)} does not hold {ground.name(start)}.")
    if start == goal:
        t.refuse(f"that stock is at {depot.name} already. Send it to another depot.")
    if order.load > depot[STOCK]:
        t.refuse(f"{depot.name} has only {depot[STOCK]} in stock.")
    t.require(order.load <= (keys.load or order.load), f"a convoy carries {keys.load} at most.")
    if len(own := t.pieces(CONVOY, side=t.seat)) >= MOST_PIECES:
        t.refuse(f"a seat has {MOST_PIECES} convoys at most.")
    name = next(ids_from(f"The convoy from {depot.name[:95]}", {it.name for it in own}, joint=" "))
    id, marks = id_for(t, t.seat, name, CONVOY), AT.of(start) | SUPPLY.of(order.load)
    convoy = Piece(id=id, name=name, group=CONVOY, side=t.seat, marks=marks)
    way = way_for(ground, convoy, goal, order.via)
    t.set(depot, STOCK, depot[STOCK] - order.load)
    _direct(t, t.place(convoy), way)


@rule(RULE)
def divert(t: CampaignTable, order: i.Divert) -> None:
    _keys(t)
    own = {convoy.id: convoy for convoy in convoys(Theatre(t)) if convoy.side == t.seat}
    if not (convoy := own.get(order.convoy)):
        t.refuse(f"{t.name(t.seat)} has no convoy {order.convoy!r}.{suggestion(order.convoy, own)}")
    _direct(t, convoy, way_for(map_of(t).ground, convoy, _depot(t, order.to), order.via))


def _direct(t: CampaignTable, convoy: Piece, way: list[str]) -> None:
    convoy = t.set(convoy, WAY, way or None)
    goal = map_of(t).ground.name(way[-1] if way else convoy[AT])
    time = plural(turns_to_go(t, convoy) or 1, t.state.round_name)
    t.note(f"{convoy.name} is to bring {convoy[SUPPLY]} supply to {goal}, which will take {time}.")


@rule(RULE)
def drive(t: CampaignTable, lines: Lines, moments: Sequence[Sequence[Hop]]) -> list[Hop]:
    """`lines` are as the march has left them, and `moments` has its hops. Gives the convoys'."""
    theatre, keys = lines.theatre, lines.theatre.keys.convoys
    passed: dict[str, list[Piece]] = {}
    for hop in (hop for hops in moments for hop in hops):
        passed.setdefault(hop.end, []).append(theatre.armies[hop.army])
    taken: dict[str, list[Piece]] = {}
    driven: list[Hop] = []
    for convoy in convoys(theatre):
        if captor := _captor(theatre, convoy, passed):
            taken.setdefault(captor.id, []).append(convoy)
        else:
            driven += _move(t, convoy, keys.speed if keys else 0, lines.cuts(convoy.side))
            _unload(t, theatre, t.now(convoy))
    world = CampaignWorld(t)
    for id, prizes in sorted(taken.items()):
        _take(t, theatre.armies[id], prizes, capacity(world, theatre.armies[id]))
    return driven


def _captor(theatre: Theatre, convoy: Piece, passed: Mapping[str, list[Piece]]) -> Piece | None:
    """The strongest enemy that is in contact with it or rode over it, unless it has an escort."""
    seat, spot, order = convoy.side, convoy[AT], theatre.ground.order
    if any(theatre.are_friends(seat, army.side) for army in theatre.at.get(spot, ())):
        return None
    near = (*theatre.foes_near(seat, spot), *passed.get(spot, ()))
    foes = (it for it in near if ENGAGED not in it and not theatre.are_friends(seat, it.side))
    return min(foes, key=lambda it: (-theatre.strength(it), order(it[AT]), it.name), default=None)


def _take(t: CampaignTable, army: Piece, prizes: Sequence[Piece], most: int) -> None:
    for convoy in prizes:
        where = map_of(t).ground.name(convoy[AT])
        report(t, convoy.side, f"{convoy.name} is taken at {where}, with {convoy[SUPPLY]} supply.")
        t.remove(convoy)
    load = sum(convoy[SUPPLY] for convoy in prizes)
    kept = max(0, min(load, most - army[SUPPLY]))
    t.set(army, SUPPLY, army[SUPPLY] + kept)
    what = f"{plural(len(prizes), 'convoy')} with {load} supply"
    report(t, army.side, f"{army.name} takes {what}, keeps {kept} and burns {load - kept}.")


def _move(t: CampaignTable, convoy: Piece, speed: int, cuts: Cuts) -> list[Hop]:
    ground, spot, way = map_of(t).ground, convoy[AT], list(convoy[WAY])
    points, stop = speed + paid_towards(ground, convoy, way), ""
    hops = []
    while way and points:
        if (cost := ground.cost(spot, way[0])) is None or way[0] in cuts:
            stop, points = "the enemy bars its way" if cost else "it can find no way on", 0
        elif cost > points:
            break
        else:
            hops.append(Hop(convoy.id, spot, way[0]))
            spot, points = way.pop(0), points - cost
    if spot != convoy[AT]:
        t.set(t.set(convoy, AT, spot), WAY, way or None)
    t.set(convoy, PROGRESS, (way[0], points) if way and points else None)
    if stop:
        report(t, convoy.side, f"{convoy.name} is stopped at {ground.name(spot)}, since {stop}.")
    elif way:
        going = f"is at {ground.name(spot)}, bound for {ground.name(way[-1])}"
        report(t, convoy.side, f"{convoy.name} {going}.")
    return hops


def _unload(t: CampaignTable, theatre: Theatre, convoy: Piece) -> None:
    if convoy[WAY]:
        return
    depot = t.find(convoy[AT]) if convoy[AT] in theatre.keys.depots else None
    if not (depot and theatre.are_friends(convoy.side, depot.side)):
        where = theatre.ground.name(convoy[AT])
        report(t, convoy.side, f"{convoy.name} waits at {where}, which is no friend's depot.")
        return
    t.set(depot, STOCK, depot[STOCK] + convoy[SUPPLY])
    t.remove(convoy)
    with t.run.shown_to(audience(t.state, theatre.keys.orders_seen_by, convoy.side, depot.side)):
        t.note(f"{convoy.name} brings {convoy[SUPPLY]} supply to {depot.name}.")
