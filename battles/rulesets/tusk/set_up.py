"""Laying out the table: terrain, beasts and seats."""

from collections.abc import Iterator

from battles.engine import Circle, Feature, Point, lay_feature, mistake, rule
from battles.rulesets.tusk.ground import Ground
from battles.rulesets.tusk.island import anchor_ship
from battles.rulesets.tusk.party import raise_party
from battles.rulesets.tusk.pieces import TuskTable, new_base, new_beast
from battles.rulesets.tusk.scenario import Tusk


def set_up(t: TuskTable) -> None:
    lay_terrain(t)
    seat_parties(t)
    with t.citing(f"tusk.{t.scenario.goal}"):
        place_herd(t)
        if t.scenario.on_island:
            anchor_ship(t)
    with t.citing("tusk.sequence"):
        t.begin("entry")


@rule("tusk.terrain")
def lay_terrain(t: TuskTable) -> None:
    for each in t.scenario.terrain:
        shape = each.shape or Circle(t.scenario.sizes.pit)
        lay_feature(t, Feature(kind=each.kind, name=each.name, at=each.at, shape=shape))


@rule("tusk.party")
def seat_parties(t: TuskTable) -> None:
    if muster := t.scenario.muster:
        for force in muster.forces:
            t.add_seat(force.seat, force.name)
            for troop in force.troops:
                number = len(t.pieces("unit", kind=troop.kind, side=force.seat)) + 1
                t.place(new_base(t.scenario, troop.kind, troop.id, troop.name, force.seat, number))
        return
    parties = t.scenario.parties[: t.scenario.options.players]
    for party in parties:
        t.add_seat(party.seat, party.name)
    for party in parties:
        raise_party(t, party.seat, party.bases)


def place_herd(t: TuskTable) -> None:
    scenario, herd, ground = t.scenario, t.scenario.herd, Ground(t)
    count = herd.count + herd.per_player * len(t.seats)
    kinds = [*herd.kinds, *[scenario.options.beast] * count][:count]
    spots = (
        spot
        for spot in _about_the_centre(scenario, count)
        if t.on_table(spot) and ground.is_firm(spot, scenario.sizes.beast // 2)
    )
    for kind in kinds:
        if (spot := next(spots, None)) is None:
            raise mistake("herd", f"the table has no firm ground for {count} beasts")
        number, name = t.next_number(kind), scenario.beasts[kind].name
        shown = None if kinds.count(kind) == 1 else number
        name = f"{name} {shown}" if shown else f"the {name.lower()}"
        t.place(new_beast(scenario, kind, f"{kind}-{number}", name, shown).put(spot), "stands")


def _about_the_centre(scenario: Tusk, count: int) -> Iterator[Point]:
    """Spots for beasts, the best first. A line runs north to south, and closes up if it must."""
    width, depth = scenario.corner
    apart = scenario.sizes.beast + scenario.herd.apart
    grid = [(x, y) for x in range(-8, 9) for y in range(-8, 9)]
    if scenario.herd.formation == "line":
        apart = max(scenario.sizes.beast, min(apart, depth // count))
        shift = 0 if count % 2 else apart // 2
        grid.sort(key=lambda cell: (abs(cell[0]), abs(cell[1] * apart + shift)))
    else:
        shift = 0
        grid.sort(key=lambda cell: (cell[0] ** 2 + cell[1] ** 2, abs(cell[1])))
    return (Point(width // 2 + x * apart, depth // 2 + y * apart + shift) for x, y in grid)
