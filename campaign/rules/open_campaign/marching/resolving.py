"""A turn on the map from first to last, and the steps that the map takes between turns."""

from battles.engine import Piece, awaited, listed, rule
from campaign.kit.club.base import AnyClub
from campaign.rules.open_campaign.fighting import fielding
from campaign.rules.open_campaign.file.map_keys import ARMY, CONVOY
from campaign.rules.open_campaign.file.scenario import CampaignTable
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.lanes import at_work
from campaign.rules.open_campaign.marching import (
    control,
    convoys,
    couriers,
    fog,
    forming,
    meetings,
    retreating,
    settling,
    supply,
)
from campaign.rules.open_campaign.marching.movement import Column, Movement
from campaign.rules.open_campaign.marching.ordering import in_the_report, time_to_go
from campaign.rules.open_campaign.marching.routes import speed_of
from campaign.rules.open_campaign.marching.supply_lines import Lines
from campaign.rules.open_campaign.marching.watching import Lookouts
from campaign.rules.open_campaign.sides import BATTLES
from campaign.rules.open_campaign.theatre.armies import (
    Theatre,
    end_order,
    map_of,
    stance_of,
)
from campaign.rules.open_campaign.theatre.marks import (
    AT,
    CAME_FROM,
    ENGAGED,
    ENTERED,
    MARCHED,
    PROGRESS,
    WAY,
    WHERE,
)


@rule("map.marching")
def resolve(t: CampaignTable) -> None:
    """Every order is carried out at once. It rolls no dice, and so never waits."""
    t.consult_secret()
    forming.tidy(t)
    world = CampaignWorld(t)
    start, keys = world.theatre, world.theatre.keys
    free = [army for army in start.armies.values() if ENGAGED not in army]
    marching = (army for army in free if army[WAY] and stance_of(keys, army).moves)
    movement = Movement(start, {army.id: speed_of(world, army) for army in marching})
    taken = control.taken_in_passing(start, movement.moments)
    lookouts = Lookouts(world) if keys.has_fog else None
    glimpses = lookouts.on_the_way(movement.moments, taken) if lookouts else {}

    for army in free:
        _move(t, army, movement.columns.get(army.id))
    # An army that kept what it had paid would step at once, before the other could march away.
    for id, _ in movement.crossings:
        t.set(t.now(start.armies[id]), PROGRESS, None)
    marched = {id for id, it in movement.columns.items() if it.hops or it.progress}
    for id, army in start.armies.items():
        if army[MARCHED] != (id in marched):
            t.set(army, MARCHED, id in marched or None)
    for army in map(t.now, start.armies.values()):
        way_in = movement.ways_in.get(army.id)
        if way_in or ENTERED in army:
            t.set(army, ENTERED, (army[AT], way_in) if way_in else None)
    _report(t, movement)
    for each in taken:
        control.take(t, each)

    theatre = Theatre(t)
    met = meetings.contacts(theatre, movement.crossings)
    if lookouts:
        for id, foes in met.items():
            circle = lookouts.circle_of[theatre.armies[id].side]
            glimpses[circle].armies |= {foe.id: foe[AT] for foe in foes}
    meetings.meet(t, theatre, met)
    control.occupy(t)
    if keys.supply:
        after = Lookouts(CampaignWorld(t)) if lookouts and t.pieces(CONVOY) else None
        driven = convoys.drive(t, Lines(Theatre(t), keys.supply), movement.moments)
        if after:
            after.watch_convoys(driven, glimpses)
        engaged = {army.id for army in t.pieces(ARMY) if ENGAGED in army}
        supply.feed(t, keys.supply, marched, met.keys() | engaged)
    fog.look(t, glimpses)
    couriers.ride(t)


def _move(t: CampaignTable, army: Piece, column: Column | None) -> None:
    hops = column.hops if column else []
    t.set(army, CAME_FROM, hops[-1].start if hops else None)
    if column is None:
        t.set(army, PROGRESS, None)
        return
    if hops:
        t.set(army, AT, hops[-1].end, f"marches to {map_of(t).ground.name(hops[-1].end)}")
        t.set(army, WAY, column.rest or None)
    is_part_way = column.rest and column.progress
    t.set(army, PROGRESS, (column.rest[0], column.progress) if is_part_way else None)


def _report(t: CampaignTable, movement: Movement) -> None:
    world = CampaignWorld(t)
    ground = world.theatre.ground
    for id in movement.columns:
        army = world.theatre.armies[id]
        with in_the_report(t, army.side):
            if id in movement.broken:
                t.note(f"{army.name} can find no way on from {ground.name(army[AT])}, and halts.")
                end_order(t, army)
            elif foes := movement.barred.get(id):
                names, step = listed(sorted(map(t.name, foes))), ground.name(army[WAY][0])
                t.note(f"{army.name} cannot go on to {step}, with {names} in the way.")
            elif army[WAY]:
                goal = ground.name(army[WAY][-1])
                t.note(f"{army.name} is still bound for {goal}, {time_to_go(world, army)}.")


def keep_up(t: CampaignTable) -> None:
    """Brings the map into line with whatever else has happened. It rolls no dice."""
    # A seat's steps find the same armies whether or not they had to wait for a real die.
    forming.tidy(t, busy=at_work(t))
    with t.citing(supply.RULE):
        supply.stock_depots(t)
    retreating.free_armies(t)
    if fog.is_stirred(t):
        fog.look(t)
        if not t.run.before.seats:
            # Allies start out knowing where each other's armies are.
            couriers.ride(t, at_once=True)


def ready_battles(t: CampaignTable, club: AnyClub) -> bool:
    """Briefs the new battles, or else settles one. False if there is neither to do."""
    for battle in (each for each in awaited(t) if WHERE in each):
        if BATTLES.stage(battle) == "opened" and fielding.can_be_fought(t, battle):
            fielding.brief(t, battle)
    if not t.run.events:
        settling.settle(t, club)
    return bool(t.run.events)
