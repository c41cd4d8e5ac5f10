"""The file of a game of Antares, and the mistakes in it that its types cannot catch."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from battles.engine import INCH, Count, Feature, ForceCost, Id, Muster, Scenario, Troop, mistake
from battles.engine.kit.validation import (
    check_known,
    check_on_table,
    check_seats,
    check_troop_ids,
    keyed_troops,
)
from battles.rulesets.antares.profiles import (
    MOST_MODELS,
    Creature,
    Faction,
    Reach,
    Size,
    Squad,
    Weapon,
)

CREATURES = "creatures"
GULPER = "gulper"
NEST = "nest"
NESTS = 3
MOST_UNITS = 20
_OWN_IDS = (CREATURES, GULPER, "event", "distort", "home", "drone")

Modifier = Annotated[int, Meta(ge=-10, le=10)]
Turn = Annotated[int, Meta(ge=1, le=100)]
Kinds = Annotated[list[Id], Meta(min_length=1, max_length=MOST_UNITS)]


class Options(Struct, frozen=True, kw_only=True):
    """`red` and `blue` are the two seats' factions. The forces are raised once, at the start."""

    red: Id
    blue: Id
    points: Count
    hatchling: Id
    end_on_break: bool
    six_turns: bool
    turn_limit: Turn


class Ground(Struct, frozen=True, kw_only=True):
    going: Literal["open", "difficult", "obstacle"] = "open"
    sight: Literal["clear", "light", "dense"] = "clear"
    cover: bool = False


class Modifiers(Struct, frozen=True, kw_only=True):
    fire_order: Modifier
    pin: Modifier
    rapid_fire: Modifier
    long_range: Modifier
    extreme_range: Modifier
    light_terrain: Modifier
    dense_terrain: Modifier
    large_target: Modifier
    cover: Modifier
    charging: Modifier


class Distances(Struct, frozen=True, kw_only=True):
    """`model` is one model's base. Two measures within `slack` of each other count as equal."""

    model: Size
    slack: Reach
    behind_cover: Reach


class Nests(Struct, frozen=True, kw_only=True):
    across: Size
    apart: Reach
    clear_of_terrain: Reach
    tremor: Reach
    hatch_on: Annotated[int, Meta(ge=1, le=11)]


class ShortGame(Struct, frozen=True, kw_only=True):
    turns: Turn
    one_more_on: Annotated[int, Meta(ge=1, le=11)]


class Antares(Scenario, frozen=True, kw_only=True):
    options: Options
    # A seat's own list of squads, in place of its faction's default force.
    forces: dict[Literal["red", "blue"], Kinds] = {}
    # A kind that is not under `grounds` is only scenery.
    terrain: Annotated[list[Feature], Meta(max_length=60)] = []
    nests: Nests
    short_game: ShortGame
    distances: Distances
    modifiers: Modifiers
    grounds: Annotated[dict[Id, Ground], Meta(max_length=40)]
    weapons: Annotated[dict[Id, Weapon], Meta(max_length=40)]
    squads: Annotated[dict[Id, Squad], Meta(max_length=60)]
    factions: Annotated[dict[Id, Faction], Meta(max_length=20)]
    creatures: Annotated[dict[Id, Creature], Meta(max_length=20)]

    def faction(self, seat: str) -> Faction:
        """A mustered force is of its first troop's faction."""
        for force in self.mustered:
            if force.seat == seat:
                return self.factions[self.squads[force.troops[0].kind].faction]
        return self.factions[self.options.red if seat == "red" else self.options.blue]

    def force(self, seat: Literal["red", "blue"]) -> list[str]:
        squad = self.faction(seat).squad
        return self.forces.get(seat) or [squad] * (self.options.points // self.squads[squad].points)

    def force_costs(self) -> Iterator[ForceCost]:
        for seat in () if self.muster else ("red", "blue"):
            cost = sum(self.squads[k].points for k in self.force(seat) if k in self.squads)
            yield ForceCost(f"forces.{seat}", seat, cost, self.options.points)

    def check(self) -> None:
        _check_table(self)
        _check_profiles(self)
        if self.muster:
            _check_muster(self, self.muster)
        else:
            _check_forces(self)


def _check_table(scenario: Antares) -> None:
    table, nests = scenario.table, scenario.nests
    if table is None or not 24 * INCH <= table.y <= table.x <= 200 * INCH:
        raise mistake("table", 'give its long side and then its short side, each 24" to 200"')
    if nests.across > 3 * INCH:
        raise mistake("nests.across", 'a crater is at most 3" across')
    if 3 * (nests.across + nests.apart) > table.y:
        raise mistake("nests.apart", "the table is too small for nests so far apart")
    for i, feature in enumerate(scenario.terrain):
        check_on_table(f"terrain[{i}].at", feature.at, scenario)
        if feature.kind == NEST:
            raise mistake(f"terrain[{i}].kind", "the nests are placed by scattering them")


def _check_profiles(scenario: Antares) -> None:
    for name, weapon in scenario.weapons.items():
        for id, mode in weapon.items():
            if mode.ranges != sorted(mode.ranges):
                raise mistake(f"weapons.{name}.{id}", "no range may end before the one before it")
    for kind, squad in scenario.squads.items():
        check_known(f"squads.{kind}.faction", "faction", squad.faction, scenario.factions)
        if squad.weapon:
            check_known(f"squads.{kind}.weapon", "weapon", squad.weapon, scenario.weapons)
        if kind in scenario.creatures:
            raise mistake(f"squads.{kind}", "that is already a kind of creature")
    for id, faction in scenario.factions.items():
        check_known(f"factions.{id}.squad", "squad", faction.squad, scenario.squads)
    if GULPER not in scenario.creatures:
        raise mistake("creatures.gulper", "the gulper needs a profile")
    young = [kind for kind in scenario.creatures if kind != GULPER]
    check_known("options.hatchling", "hatchling", scenario.options.hatchling, young)
    check_known("options.red", "faction", scenario.options.red, scenario.factions)
    check_known("options.blue", "faction", scenario.options.blue, scenario.factions)


def _check_forces(scenario: Antares) -> None:
    points = scenario.options.points
    for seat, kinds in scenario.forces.items():
        for i, kind in enumerate(kinds):
            check_known(f"forces.{seat}[{i}]", "squad", kind, scenario.squads)
        if (cost := sum(scenario.squads[kind].points for kind in kinds)) > points:
            raise mistake(f"forces.{seat}", f"it costs {cost} points, and the game allows {points}")
    for force in (scenario.force("red"), scenario.force("blue")):
        if not 0 < len(force) <= MOST_UNITS:
            problem = f"{points} points buy {len(force)} squads, and a force has 1 to {MOST_UNITS}"
            raise mistake("options.points", problem)


def _check_muster(scenario: Antares, muster: Muster) -> None:
    if len(muster.forces) != 2:
        raise mistake("muster.forces", "this is a game for two forces")
    seats = [force.seat for force in muster.forces]
    check_seats("muster.forces", seats, _OWN_IDS)
    stems = {NEST, "eggs", *scenario.creatures, *(feature.kind for feature in scenario.terrain)}
    check_troop_ids(scenario, (*_OWN_IDS, *seats), stems)
    for i, force in enumerate(muster.forces):
        if not 0 < len(force.troops) <= MOST_UNITS:
            raise mistake(f"muster.forces[{i}].troops", f"a force has 1 to {MOST_UNITS} units")

    for key, troop in keyed_troops(scenario):
        _check_troop(scenario, key, troop)


def _check_troop(scenario: Antares, key: str, troop: Troop) -> None:
    check_known(f"{key}.kind", "squad", troop.kind, scenario.squads)
    if troop.figures > MOST_MODELS:
        raise mistake(f"{key}.figures", f"a unit has at most {MOST_MODELS} models")
    for mark, value in troop.marks.items():
        if not re.fullmatch(r"(ag|acc|str|res|init|co)\.[a-z0-9_-]{1,40}", mark):
            raise mistake(f"{key}.marks.{mark}", "a mark names a stat and a reason: acc.veterans")
        if type(value) is not int or abs(value) > 10:
            raise mistake(f"{key}.marks.{mark}", "give a whole number from -10 to 10")
