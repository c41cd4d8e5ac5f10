"""What armies carry, draw and eat, and what befalls those that go hungry."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from battles.engine import Piece, capital, listed, rule
from battles.engine.play.agenda import in_lane
from battles.engine.play.settable import MOST_HELD
from battles.engine.schema.errors import FileFault
from campaign.kit import figures
from campaign.kit.effects.queue import queue_effects
from campaign.kit.formulas.names import CONDITION
from campaign.rules.open_campaign.file.map_keys import Supply
from campaign.rules.open_campaign.file.scenario import CampaignBoard, CampaignTable
from campaign.rules.open_campaign.forces import FORCES
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.marching.ordering import in_the_report, report
from campaign.rules.open_campaign.marching.routes import names_of, number_for
from campaign.rules.open_campaign.marching.supply_lines import Issues, Lines, shares
from campaign.rules.open_campaign.marks import AGENDA, Starve
from campaign.rules.open_campaign.theatre.armies import Theatre, map_of
from campaign.rules.open_campaign.theatre.depots import depots, lacks_a_garrison
from campaign.rules.open_campaign.theatre.marks import HUNGRY, STOCK, SUPPLY

RULE = "map.supply"


def eats(world: CampaignWorld, army: Piece) -> int:
    """In a turn. Raises `FileFault`."""
    keys = world.theatre.keys.supply
    is_fed = keys and world.theatre.troops(army)
    return number_for(world, "map.supply.eats", keys.eats, army) if keys and is_fed else 0


def capacity(world: CampaignWorld, army: Piece) -> int:
    """Raises `FileFault`."""
    keys = world.theatre.keys.supply
    return min(MOST_HELD, keys.carried * eats(world, army)) if keys else 0


def stock_depots(t: CampaignTable) -> None:
    """Each has its first stock at the start, or once a house rule has made it a depot."""
    for id, given in map_of(t).depots.items():
        if (place := t.find(id)) and STOCK not in place:
            text = f"is a depot now, with {given.stock} in stock" if t.run.before.seats else ""
            t.set(place, STOCK, given.stock, text)


def provision(t: CampaignTable, armies: Sequence[Piece]) -> None:
    """An opening army is full, unless the file says what it has."""
    world = CampaignWorld(t)
    for army in (t.now(each) for each in armies if map_of(t).supply):
        if SUPPLY not in army:
            t.set(army, SUPPLY, capacity(world, army))


@rule(RULE)
def pool(t: CampaignTable, taker: Piece, givers: Sequence[Piece]) -> None:
    """Armies that have passed units share their supply by what each now eats, and their hunger."""
    if not (map_of(t).supply and givers):
        return
    world, armies = CampaignWorld(t), [t.now(army) for army in (*givers, taker)]
    weights = {army.id: eats(world, army) for army in armies}
    weights = weights if any(weights.values()) else {taker.id: 1}
    parts = shares(sum(army[SUPPLY] for army in armies), weights)
    for army in armies:
        t.set(army, SUPPLY, parts.get(army.id, 0))
    t.set(taker, HUNGRY, max(army[HUNGRY] for army in armies) or None)
    left = [f"{it.name} has {t.now(it)[SUPPLY]}" for it in armies if world.theatre.troops(it)]
    report(t, taker.side, f"{listed(left)} supply.")


@rule(RULE)
def lose(t: CampaignTable, army: Piece) -> None:
    """Of an army that is about to go."""
    if map_of(t).supply and (amount := t.now(army)[SUPPLY]):
        t.set(army, SUPPLY, 0)
        report(t, army.side, f"{amount} supply is lost with {army.name}.")


@rule(RULE)
def feed(t: CampaignTable, keys: Supply, marched: Collection[str], met: Collection[str]) -> None:
    """Today's meals are issued before any army fills up. `met` has those that were in contact."""
    _make(t)
    world = CampaignWorld(t)
    theatre, lines = world.theatre, Lines(world.theatre, keys)
    meals = {id: eats(world, army) for id, army in theatre.armies.items()}
    barred = {id: _why_barred(world, keys, id, marched, met) for id in meals}
    sources, in_reach = lines.near(is_open=True), lines.near(is_open=False)
    issues, able = Issues(theatre, sources), [id for id in meals if not barred[id]]
    levels = {id: meals[id] + capacity(world, theatre.armies[id]) for id in able}
    issues.fill({id: meals[id] for id in able})
    issues.fill(levels)
    for id, army in theatre.armies.items():
        if meals[id] and not issues.drawn[id] and army[SUPPLY] < levels.get(id, MOST_HELD):
            why = _why_none(theatre, barred[id], in_reach.get(id, ()), sources.get(id, ()))
            report(t, army.side, f"{army.name} draws no supply, since {why}.")
        _eat(t, army, issues, meals[id])
    for depot in depots(theatre):
        if (left := issues.stock.get(depot.id, depot[STOCK])) != depot[STOCK]:
            t.set(depot, STOCK, left)
            issued = f"issues {depot[STOCK] - left} supply, and has {left} left"
            report(t, depot.side, f"The depot at {depot.name} {issued}.")


def _make(t: CampaignTable) -> None:
    theatre = Theatre(t)
    for depot in (each for each in depots(theatre) if each.side in theatre.camps):
        if made := theatre.keys.places[depot.id].makes:
            t.set(depot, STOCK, depot[STOCK] + made)
            report(t, depot.side, f"The depot at {depot.name} gathers {made} supply.")


def _why_barred(
    world: CampaignWorld, keys: Supply, id: str, marched: Collection[str], met: Collection[str]
) -> str:
    if keys.needs_halt and id in marched:
        return "it marched"
    if keys.needs_no_contact and id in met:
        return "it was in contact with the enemy"
    names = names_of(world.theatre.armies[id])
    is_met = not keys.when or world.value("map.supply.when", keys.when, names, CONDITION)
    return "" if is_met else "it does not meet the campaign's condition for that"


def _why_none(
    theatre: Theatre, barred: str, in_reach: Sequence[Piece], sources: Sequence[Piece]
) -> str:
    if barred or not in_reach:
        return barred or "no friendly depot is in reach"
    open = {depot.id for depot in sources}

    def fault(depot: Piece) -> str:
        if depot.id not in open:
            return f"its line to {depot.name} is cut"
        return f"{depot.name} has no {'garrison' if lacks_a_garrison(theatre, depot) else 'stock'}"

    return listed([fault(depot) for depot in in_reach[:3]])


def _eat(t: CampaignTable, army: Piece, issues: Issues, meal: int) -> None:
    has, name = issues.has(army.id), map_of(t).ground.name
    eaten = min(has, meal)
    if has - eaten != army[SUPPLY]:
        t.set(army, SUPPLY, has - eaten)
    t.set(army, HUNGRY, army[HUNGRY] + 1 if eaten < meal else None)
    if drawn := [f"{n} supply from {name(id)}" for id, n in issues.drawn[army.id].items()]:
        report(t, army.side, f"{army.name} draws {listed(drawn)}.")
    if eaten < meal:
        little = f"only {eaten} of the {meal} supply that it needs" if eaten else "no supply"
        report(t, army.side, f"{army.name} has {little}, and goes hungry.")
        in_lane(AGENDA, army.side).add(t, t.game, Starve(army.id))
    elif meal:
        report(t, army.side, f"{army.name} eats {meal} supply, and has {has - eaten} left.")


@rule(RULE)
def starve(t: CampaignTable, step: Starve) -> None:
    army, keys = t.find(step.army), map_of(t).supply
    if not (army and keys):
        return
    with in_the_report(t, army.side):
        if keys.attrition is not None:
            queue_effects(t, keys.attrition, army.side, "hunger", names_of(army))
            return
        for unit in (each for each in Theatre(t).troops(army) if each.group == "unit"):
            FORCES.lose(t, unit, -(-figures(unit) // 10), "hunger")


def alerts(board: CampaignBoard, seat: str) -> Iterator[str]:
    """It reads only the seat's own armies, so it cannot say whether a line will hold."""
    if not map_of(board).supply:
        return
    world = CampaignWorld(board)
    for army in world.theatre.of(seat):
        with suppress(FileFault):
            if SUPPLY in army and army[SUPPLY] < eats(world, army):
                when = f"this {board.state.round_name}"
                yield f"{capital(army.name)} will go hungry {when}, unless it draws on a depot."
