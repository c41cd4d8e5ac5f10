"""The mistakes in a scenario that its types cannot catch, each named by its key."""

from collections.abc import Iterator

from msgspec.structs import asdict

from battles.engine import CM, ForceCost, Line, Malformed, listed, mistake
from battles.engine.kit.validation import (
    check_known,
    check_on_table,
    check_seats,
    check_table_size,
    check_troop_ids,
    keyed_troops,
)
from battles.rulesets.tusk.scenario import BEASTS, REACTIONS, Party, Tusk


class ValidatedTusk(Tusk, frozen=True, kw_only=True):
    """The scenario as the engine reads it. The rules need only its data, in `Tusk`."""

    def check(self) -> None:
        check_table_size(self, 20 * CM, 500 * CM)
        _check_profiles(self)
        _check_herd(self)
        _check_terrain(self)
        _check_parties(self)
        _check_muster(self)

    def opening_mistakes(self) -> Iterator[Malformed]:
        for key, party in _raised(self):
            for j, kind in enumerate(party.bases):
                if not self.allows(kind):
                    problem = f"{kind!r} is Victorian, and this is the Stone Age"
                    yield mistake(f"{key}[{j}]", problem)
            if (cost := self.cost(party.bases)) > self.points:
                yield mistake(
                    key, f"they cost {cost} points, and the scenario allows {self.points}"
                )

    def force_costs(self) -> Iterator[ForceCost]:
        for key, party in _raised(self):
            cost = self.cost([kind for kind in party.bases if kind in self.bases])
            yield ForceCost(key, party.name, cost, self.points)


def _check_profiles(scenario: Tusk) -> None:
    check_known("island.ship_weapon", "weapon", scenario.island.ship_weapon, scenario.weapons)
    for kind, base in scenario.bases.items():
        if base.weapon:
            check_known(f"bases.{kind}.weapon", "weapon", base.weapon, scenario.weapons)
    for kind, beast in scenario.beasts.items():
        if kind in scenario.bases:
            raise mistake(f"beasts.{kind}", "that is already a kind of base")
        for row, text in asdict(beast.reactions).items():
            if len(results := text.split()) != 6 or not set(results) <= set(REACTIONS):
                problem = f"give six reactions, each {listed(list(REACTIONS), 'or')}"
                raise mistake(f"beasts.{kind}.reactions.{row}", problem)
    if scenario.scores.fire_spreads <= scenario.scores.fire_out:
        raise mistake("scores.fire_spreads", "it must be more than scores.fire_out")


def _check_herd(scenario: Tusk) -> None:
    check_known("options.beast", "beast", scenario.options.beast, scenario.beasts)
    for i, kind in enumerate(scenario.herd.kinds):
        check_known(f"herd.kinds[{i}]", "beast", kind, scenario.beasts)
    if not (scenario.herd.count or scenario.herd.per_player):
        raise mistake("herd.count", "there must be at least one beast")


def _check_terrain(scenario: Tusk) -> None:
    for i, feature in enumerate(scenario.terrain):
        check_on_table(f"terrain[{i}].at", feature.at, scenario)
        key, is_line = f"terrain[{i}].shape", isinstance(feature.shape, Line)
        if feature.shape is None and feature.kind != "pit":
            raise mistake(key, "only a pit can do without a shape")
        if feature.kind == "cliff" and not is_line:
            raise mistake(key, 'a cliff is an edge: give it the type "line"')
        if feature.kind in ("water", "marsh") and is_line:
            raise mistake(key, f"{feature.kind} is an area: a circle, a box or a polygon")


def _check_parties(scenario: Tusk) -> None:
    if scenario.options.players > len(scenario.parties):
        raise mistake("options.players", f"this scenario seats at most {len(scenario.parties)}")
    check_seats("parties", [party.seat for party in scenario.parties], [BEASTS])
    for i, party in enumerate(scenario.parties):
        check_on_table(f"parties[{i}].enters", party.enters, scenario)
    for key, party in _raised(scenario):
        for j, kind in enumerate(party.bases):
            check_known(f"{key}[{j}]", "kind of base", kind, scenario.bases)


def _raised(scenario: Tusk) -> list[tuple[str, Party]]:
    parties = [] if scenario.muster else scenario.parties[: scenario.options.players]
    return [(f"parties[{i}].bases", party) for i, party in enumerate(parties)]


def _check_muster(scenario: Tusk) -> None:
    check_seats("muster.forces", [force.seat for force in scenario.mustered], [BEASTS])
    for key, troop in keyed_troops(scenario):
        check_known(f"{key}.kind", "kind of base", troop.kind, scenario.bases)
    stems = {*scenario.beasts, *(feature.kind for feature in scenario.terrain), "ship-gun"}
    check_troop_ids(scenario, (), stems)
