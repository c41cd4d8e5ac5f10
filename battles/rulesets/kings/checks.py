"""The mistakes in a scenario that its types cannot catch, each named by its key."""

import re
from collections.abc import Collection, Iterator

from battles.engine import INCH, UMPIRE, Muster, Point, mistake, suggestion
from battles.engine.decoding import read
from battles.engine.errors import Malformed
from battles.rulesets.kings.forces import entry_of
from battles.rulesets.kings.scenario import SIDES, SLAVERS, WILKINSON, Conditions, Entry, Kings

_RESERVED = ("game", UMPIRE, "spectator", SLAVERS)
_NUMBERED = re.compile(r"(loot|token|hiding-place|fire)-\d+")


def check(scenario: Kings) -> None:
    table = scenario.table
    if table is None or min(table) < 12 * INCH or max(table) > 200 * INCH:
        raise mistake("table", 'give its width and depth, each from 12" to 200"')
    _check_tables(scenario)
    _check_layout(scenario)
    if scenario.muster:
        _check_muster(scenario, scenario.muster)
    _check_forces(scenario)


def _check_tables(scenario: Kings) -> None:
    weapons = {
        **{f"units.{id}.weapon": unit.weapon for id, unit in scenario.units.items()},
        **{f"upgrades.{id}.weapon": option.weapon for id, option in scenario.upgrades.items()},
        **{f"weapons.{id}.better": weapon.better for id, weapon in scenario.weapons.items()},
        "lone_leader.weapon": scenario.lone_leader.weapon,
    }
    for key, weapon in weapons.items():
        if weapon:
            _known(key, "weapon", weapon, scenario.weapons)
    for i, trait in enumerate(scenario.trait_table):
        _known(f"trait_table[{i}]", "trait", trait, scenario.traits)
    if "porters" not in scenario.units:
        raise mistake("units.porters", "the rules need this one")
    for option in ("fierce", "unenthusiastic", "poorly-drilled"):
        if option not in scenario.upgrades:
            raise mistake(f"upgrades.{option}", "the rules need this one")
    for kind in (*scenario.ranks, *scenario.specials):
        if kind in scenario.units:
            raise mistake(f"units.{kind}", "that is already a kind of leader or character")


def _check_layout(scenario: Kings) -> None:
    for i, corner in enumerate(scenario.zone):
        _on_table(f"zone[{i}]", corner, scenario)
    for name in ("terrain", "hiding_places", "tokens", "caches"):
        for i, thing in enumerate(getattr(scenario, name)):
            _on_table(f"{name}[{i}].at", thing.at, scenario)
    features = {feature.id: feature for feature in scenario.terrain}
    for i, feature in enumerate(scenario.terrain):
        _known(f"terrain[{i}].kind", "kind of ground", feature.kind, scenario.grounds)
        if feature.burning and not feature.structure:
            raise mistake(f"terrain[{i}].structure", "what burns needs structure points")
    for i, objective in enumerate(scenario.objectives):
        _known(key := f"objectives[{i}].feature", "feature", objective.feature, features)
        if objective.aim in ("burn", "save") and not features[objective.feature].structure:
            raise mistake(key, "it has no structure points, and so cannot burn")
    if scenario.way_out:
        _known("way_out", "feature", scenario.way_out, features)
    hiding = sum(entry.hidden for entry in scenario.slavers)
    if hiding > len(scenario.hiding_places):
        raise mistake("hiding_places", f"{hiding} hidden units need as many places")
    if any(entry.hidden for entry in scenario.characters) and not scenario.tokens:
        raise mistake("tokens", "a hidden character needs some to lie under")


def _check_muster(scenario: Kings, muster: Muster) -> None:
    try:
        read(Conditions, muster.conditions, scenario.unit)
    except Malformed as error:
        raise Malformed(f"muster.conditions.{error.message}") from None
    for i, force in enumerate(muster.forces):
        _known(key := f"muster.forces[{i}].seat", "seat", force.seat, SIDES)
        if any(force.seat == earlier.seat for earlier in muster.forces[:i]):
            raise mistake(key, f"{force.seat!r} is taken")
        for j, troop in enumerate(force.troops):
            kinds: Collection[str] = scenario.ranks
            if force.seat == WILKINSON:
                kinds = [*kinds, *scenario.specials] if troop.leader else scenario.units
            key = f"muster.forces[{i}].troops[{j}]"
            _known(
                f"{key}.kind", f"kind of {'leader' if troop.leader else 'unit'}", troop.kind, kinds
            )
            if force.seat == SLAVERS and not troop.leader:
                raise mistake(f"{key}.leader", "only the slavers' named leaders are mustered")


def _entries(scenario: Kings) -> Iterator[tuple[str, Entry]]:
    """All that take the field, each with its key. A muster displaces its part of the scenario."""
    forces = scenario.mustered
    mustered = {troop.id for force in forces for troop in force.troops}
    if not scenario.force(WILKINSON):
        yield from ((f"expedition[{i}]", entry) for i, entry in enumerate(scenario.expedition))
    for i, entry in enumerate(scenario.slavers):
        if not (scenario.force(SLAVERS) and entry.kind in scenario.ranks):
            yield f"slavers[{i}]", entry
    for i, entry in enumerate(scenario.characters):
        if entry.id not in mustered:
            yield f"characters[{i}]", entry
    if scenario.gunboat:
        yield "gunboat", scenario.gunboat
    for i, force in enumerate(forces):
        for j, troop in enumerate(force.troops):
            yield (key := f"muster.forces[{i}].troops[{j}]"), entry_of(troop, key)


def _check_forces(scenario: Kings) -> None:
    entries, taken = list(_entries(scenario)), list(_RESERVED)
    ids = [(f"terrain[{i}]", feature.id) for i, feature in enumerate(scenario.terrain)]
    for key, id in (*ids, *((key, entry.id) for key, entry in entries)):
        if id in taken or _NUMBERED.fullmatch(id):
            raise mistake(f"{key}.id", f"{id!r} is taken")
        taken.append(id)
    units = [entry.id for _, entry in entries if entry.kind in scenario.units]
    for key, entry in entries:
        _check_entry(scenario, key, entry)
        # A mustered leader's unit may have stayed in camp, and he then joins another.
        if entry.with_ and not key.startswith(("muster", "characters")):
            _known(f"{key}.with", "unit", entry.with_, units)
    holy = [key for key, entry in entries if entry.kind == "holy-man"]
    if len(holy := [key for key in holy if not key.startswith("characters")]) > 1:
        raise mistake(f"{holy[1]}.kind", "a force has one holy man at most")


def _check_entry(scenario: Kings, key: str, entry: Entry) -> None:
    kinds = [*scenario.units, *scenario.ranks, *scenario.specials]
    if key == "gunboat":
        kinds = [kind for kind, unit in scenario.units.items() if unit.role == "vessel"]
    elif key.startswith("characters"):
        kinds = list(scenario.specials)
    _known(f"{key}.kind", "kind", entry.kind, kinds)
    for option in entry.options:
        _known(f"{key}.options", "option", option, scenario.upgrades)
    if entry.figures and entry.size and entry.figures > entry.size:
        raise mistake(f"{key}.figures", f"that is more than its full size of {entry.size}")
    if entry.at:
        _on_table(f"{key}.at", entry.at, scenario)
    elif key == "gunboat" or (
        key.startswith("slavers") and entry.kind in scenario.units and not entry.hidden
    ):
        raise mistake(f"{key}.at", "say where it starts")


def _known(key: str, what: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise mistake(key, f"there is no {what} {name!r}.{suggestion(name, list(known))}")


def _on_table(key: str, point: Point, scenario: Kings) -> None:
    if not (0 <= point.x <= scenario.corner.x and 0 <= point.y <= scenario.corner.y):
        raise mistake(key, "that is off the table")
