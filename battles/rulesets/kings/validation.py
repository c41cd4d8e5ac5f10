"""The mistakes in a scenario that its types cannot catch, each named by its key."""

import re
from collections.abc import Collection, Iterator

from battles.engine import INCH, Malformed, Muster, mistake
from battles.engine.kit.validation import (
    check_ids,
    check_known,
    check_on_table,
    check_seats,
    check_table_size,
    keyed_troops,
)
from battles.engine.schema.decoding import read
from battles.leaders import trait_slips
from battles.rulesets.kings.forces import entry_of
from battles.rulesets.kings.scenario import SIDES, SLAVERS, WILKINSON, Conditions, Entry, Kings

_NUMBERED = re.compile(r"(loot|token|hiding-place|fire)-\d+")


class ValidatedKings(Kings, frozen=True, kw_only=True):
    """The scenario as the engine reads it. The rules need only its data, and so import `Kings`."""

    def check(self) -> None:
        check_table_size(self, 12 * INCH, 200 * INCH)
        _check_tables(self)
        _check_layout(self)
        if self.muster:
            _check_muster(self, self.muster)
        _check_forces(self)

    def harmless_slips(self) -> Iterator[Malformed]:
        for side in ("expedition", "slavers"):
            for i, entry in enumerate(getattr(self, side)):
                yield from trait_slips(f"{side}[{i}].trait", entry.trait, self.traits)


def _check_tables(scenario: Kings) -> None:
    weapons = {
        **{f"units.{id}.weapon": unit.weapon for id, unit in scenario.units.items()},
        **{f"upgrades.{id}.weapon": option.weapon for id, option in scenario.upgrades.items()},
        **{f"weapons.{id}.better": weapon.better for id, weapon in scenario.weapons.items()},
        **{f"units.{id}.second_weapon": u.second_weapon for id, u in scenario.units.items()},
        "lone_leader.weapon": scenario.lone_leader.weapon,
    }
    for key, weapon in weapons.items():
        if weapon:
            check_known(key, "weapon", weapon, scenario.weapons)
    for i, trait in enumerate(scenario.trait_table):
        check_known(f"trait_table[{i}]", "trait", trait, scenario.traits)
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
        check_on_table(f"zone[{i}]", corner, scenario)
    for name in ("terrain", "hiding_places", "tokens", "caches"):
        for i, thing in enumerate(getattr(scenario, name)):
            check_on_table(f"{name}[{i}].at", thing.at, scenario)
    features = {feature.id: feature for feature in scenario.terrain}
    for i, feature in enumerate(scenario.terrain):
        check_known(f"terrain[{i}].kind", "kind of ground", feature.kind, scenario.grounds)
        if feature.burning and not feature.structure:
            raise mistake(f"terrain[{i}].structure", "what burns needs structure points")
    for i, objective in enumerate(scenario.objectives):
        check_known(key := f"objectives[{i}].feature", "feature", objective.feature, features)
        if objective.aim in ("burn", "save") and not features[objective.feature].structure:
            raise mistake(key, "it has no structure points, and so cannot burn")
    if scenario.way_out:
        check_known("way_out", "feature", scenario.way_out, features)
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
    check_seats("muster.forces", [force.seat for force in muster.forces])
    for i, force in enumerate(muster.forces):
        if force.seat not in SIDES:
            fixed = f"This game's sides are fixed, so it needs seats called {' or '.join(SIDES)}"
            raise mistake(f"muster.forces[{i}].seat", f"there is no seat {force.seat!r}. {fixed}")
        for j, troop in enumerate(force.troops):
            kinds: Collection[str] = scenario.ranks
            if force.seat == WILKINSON:
                kinds = [*kinds, *scenario.specials] if troop.leader else scenario.units
            key = f"muster.forces[{i}].troops[{j}]"
            check_known(
                f"{key}.kind", f"kind of {'leader' if troop.leader else 'unit'}", troop.kind, kinds
            )
            if force.seat == SLAVERS and not troop.leader:
                raise mistake(f"{key}.leader", "only the slavers' named leaders are mustered")


def _entries(scenario: Kings) -> Iterator[tuple[str, Entry]]:
    """All that take the field, each with its key. A muster displaces its part of the scenario."""
    mustered = {troop.id for _, troop in keyed_troops(scenario)}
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
    yield from ((key, entry_of(troop, key)) for key, troop in keyed_troops(scenario))


def _check_forces(scenario: Kings) -> None:
    entries = list(_entries(scenario))
    ids = [(f"terrain[{i}].id", feature.id) for i, feature in enumerate(scenario.terrain)]
    ids += [(f"{key}.id", entry.id) for key, entry in entries]
    check_ids(ids, [SLAVERS, *(id for _, id in ids if _NUMBERED.fullmatch(id))])
    units = [entry.id for _, entry in entries if entry.kind in scenario.units]
    for key, entry in entries:
        _check_entry(scenario, key, entry)
        # A mustered leader's unit may have stayed in camp, and he then joins another.
        if entry.with_ and not key.startswith(("muster", "characters")):
            check_known(f"{key}.with", "unit", entry.with_, units)
    holy = [key for key, entry in entries if entry.kind == "holy-man"]
    for lists in ("slavers", ("expedition", "muster")):
        if len(own := [key for key in holy if key.startswith(lists)]) > 1:
            raise mistake(f"{own[1]}.kind", "a force has one holy man at most")


def _check_entry(scenario: Kings, key: str, entry: Entry) -> None:
    kinds = [*scenario.units, *scenario.ranks, *scenario.specials]
    if key == "gunboat":
        kinds = [kind for kind, unit in scenario.units.items() if unit.role == "vessel"]
    elif key.startswith("characters"):
        kinds = list(scenario.specials)
    check_known(f"{key}.kind", "kind", entry.kind, kinds)
    for option in entry.options:
        check_known(f"{key}.options", "option", option, scenario.upgrades)
    if entry.figures and entry.size and entry.figures > entry.size:
        raise mistake(f"{key}.figures", f"that is more than its full size of {entry.size}")
    if entry.at:
        check_on_table(f"{key}.at", entry.at, scenario)
    elif key == "gunboat" or (
        key.startswith("slavers") and entry.kind in scenario.units and not entry.hidden
    ):
        raise mistake(f"{key}.at", "say where it starts")
