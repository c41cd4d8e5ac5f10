"""The mistakes in a scenario that its types cannot catch, each named by its key."""

import re
from collections.abc import Collection

from battles.engine import INCH, UMPIRE, Muster, Troop, mistake, suggestion
from battles.rulesets.antares.scenario import CREATURES, GULPER, MOST_UNITS, NEST, Antares

_NOT_SEATS = (UMPIRE, "spectator", "game", CREATURES, GULPER, "event", "distort")
_MOST_FIGURES = 20


def check(scenario: Antares) -> None:
    _check_table(scenario)
    _check_profiles(scenario)
    if scenario.muster:
        _check_muster(scenario, scenario.muster)
    else:
        _check_forces(scenario)


def _check_table(scenario: Antares) -> None:
    table, nests = scenario.table, scenario.nests
    if table is None or not 24 * INCH <= table.y <= table.x <= 200 * INCH:
        raise mistake("table", 'give its long side and then its short side, each 24" to 200"')
    if nests.across > 3 * INCH:
        raise mistake("nests.across", 'a crater is at most 3" across')
    if 3 * (nests.across + nests.apart) > table.y:
        raise mistake("nests.apart", "the table is too small for nests so far apart")
    for i, feature in enumerate(scenario.terrain):
        if not (0 <= feature.at.x <= table.x and 0 <= feature.at.y <= table.y):
            raise mistake(f"terrain[{i}].at", "that is off the table")
        if feature.kind == NEST:
            raise mistake(f"terrain[{i}].kind", "the nests are placed by scattering them")


def _check_profiles(scenario: Antares) -> None:
    for name, weapon in scenario.weapons.items():
        for id, mode in weapon.items():
            if mode.ranges != sorted(mode.ranges):
                raise mistake(f"weapons.{name}.{id}", "no range may end before the one before it")
    for kind, squad in scenario.squads.items():
        _known(f"squads.{kind}.faction", "faction", squad.faction, scenario.factions)
        if squad.weapon:
            _known(f"squads.{kind}.weapon", "weapon", squad.weapon, scenario.weapons)
        if kind in scenario.creatures:
            raise mistake(f"squads.{kind}", "that is already a kind of creature")
    for id, faction in scenario.factions.items():
        _known(f"factions.{id}.squad", "squad", faction.squad, scenario.squads)
    if GULPER not in scenario.creatures:
        raise mistake("creatures.gulper", "the gulper needs a profile")
    young = [kind for kind in scenario.creatures if kind != GULPER]
    _known("options.hatchling", "hatchling", scenario.options.hatchling, young)
    _known("options.red", "faction", scenario.options.red, scenario.factions)
    _known("options.blue", "faction", scenario.options.blue, scenario.factions)


def _check_forces(scenario: Antares) -> None:
    points = scenario.options.points
    for seat, kinds in scenario.forces.items():
        for i, kind in enumerate(kinds):
            _known(f"forces.{seat}[{i}]", "squad", kind, scenario.squads)
        if (cost := sum(scenario.squads[kind].points for kind in kinds)) > points:
            raise mistake(f"forces.{seat}", f"it costs {cost} points, and the game allows {points}")
    for force in (scenario.force("red"), scenario.force("blue")):
        if not 0 < len(force) <= MOST_UNITS:
            problem = f"{points} points buy {len(force)} squads, and a force has 1 to {MOST_UNITS}"
            raise mistake("options.points", problem)


def _check_muster(scenario: Antares, muster: Muster) -> None:
    if len(muster.forces) != 2:
        raise mistake("muster.forces", "this is a game for two forces")
    taken = {*_NOT_SEATS, "home", "drone"}
    stems = {NEST, "eggs", *scenario.creatures, *(feature.kind for feature in scenario.terrain)}
    for i, force in enumerate(muster.forces):
        if force.seat in taken:
            raise mistake(f"muster.forces[{i}].seat", f"{force.seat!r} is taken")
        taken.add(force.seat)
    for i, force in enumerate(muster.forces):
        if not 0 < len(force.troops) <= MOST_UNITS:
            raise mistake(f"muster.forces[{i}].troops", f"a force has 1 to {MOST_UNITS} units")
        for j, troop in enumerate(force.troops):
            key, numbered = f"muster.forces[{i}].troops[{j}]", re.fullmatch(r"(.+)-\d+", troop.id)
            if troop.id in taken or (numbered and numbered[1] in stems):
                raise mistake(f"{key}.id", f"{troop.id!r} is taken")
            taken.add(troop.id)
            _check_troop(scenario, key, troop)


def _check_troop(scenario: Antares, key: str, troop: Troop) -> None:
    _known(f"{key}.kind", "squad", troop.kind, scenario.squads)
    if troop.figures > _MOST_FIGURES:
        raise mistake(f"{key}.figures", f"a unit has at most {_MOST_FIGURES} models")
    for mark, value in troop.marks.items():
        if not re.fullmatch(r"(ag|acc|str|res|init|co)\.[a-z0-9_-]{1,40}", mark):
            raise mistake(f"{key}.marks.{mark}", "a mark names a stat and a reason: acc.veterans")
        if type(value) is not int or abs(value) > 10:
            raise mistake(f"{key}.marks.{mark}", "give a whole number from -10 to 10")


def _known(key: str, what: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise mistake(key, f"there is no {what} {name!r}.{suggestion(name, list(known))}")
