"""The mistakes in a scenario that its types cannot catch, each named by its key."""

import re
from collections.abc import Collection

from msgspec.structs import asdict

from battles.engine import CM, UMPIRE, Line, Muster, Point, listed, mistake, suggestion
from battles.rulesets.tusk.scenario import BEASTS, REACTIONS, Tusk

_SMALLEST_TABLE, _LARGEST_TABLE = 20 * CM, 500 * CM
_NOT_SEATS = (UMPIRE, "spectator", "game", BEASTS)


def check(scenario: Tusk) -> None:
    table = scenario.table
    if table is None or min(table) < _SMALLEST_TABLE or max(table) > _LARGEST_TABLE:
        raise mistake("table", "give its width and depth, each from 20 cm to 500 cm")
    _check_profiles(scenario)
    _check_herd(scenario)
    _check_terrain(scenario)
    _check_parties(scenario)
    if scenario.muster:
        _check_muster(scenario, scenario.muster)


def _check_profiles(scenario: Tusk) -> None:
    _known("island.ship_weapon", "weapon", scenario.island.ship_weapon, scenario.weapons)
    for kind, base in scenario.bases.items():
        if base.weapon:
            _known(f"bases.{kind}.weapon", "weapon", base.weapon, scenario.weapons)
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
    _known("options.beast", "beast", scenario.options.beast, scenario.beasts)
    for i, kind in enumerate(scenario.herd.kinds):
        _known(f"herd.kinds[{i}]", "beast", kind, scenario.beasts)
    if not (scenario.herd.count or scenario.herd.per_player):
        raise mistake("herd.count", "there must be at least one beast")


def _check_terrain(scenario: Tusk) -> None:
    for i, feature in enumerate(scenario.terrain):
        _on_table(f"terrain[{i}].at", feature.at, scenario)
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
    _check_seats("parties", [party.seat for party in scenario.parties])
    for i, party in enumerate(scenario.parties):
        _on_table(f"parties[{i}].enters", party.enters, scenario)
    if scenario.muster:
        return
    for i, party in enumerate(scenario.parties[: scenario.options.players]):
        for j, kind in enumerate(party.bases):
            _known(key := f"parties[{i}].bases[{j}]", "kind of base", kind, scenario.bases)
            if not scenario.allows(kind):
                raise mistake(key, f"{kind!r} is Victorian, and this is the Stone Age")
        if (cost := scenario.cost(party.bases)) > scenario.points:
            problem = f"they cost {cost} points, and the scenario allows {scenario.points}"
            raise mistake(f"parties[{i}].bases", problem)


def _check_muster(scenario: Tusk, muster: Muster) -> None:
    _check_seats("muster.forces", [force.seat for force in muster.forces])
    taken = {"game"}
    others = {*scenario.beasts, *(feature.kind for feature in scenario.terrain), "ship-gun"}
    for i, force in enumerate(muster.forces):
        for j, troop in enumerate(force.troops):
            key = f"muster.forces[{i}].troops[{j}]"
            _known(f"{key}.kind", "kind of base", troop.kind, scenario.bases)
            numbered = re.fullmatch(r"(.+)-\d+", troop.id)
            if troop.id in taken or (numbered and numbered[1] in others):
                raise mistake(f"{key}.id", f"{troop.id!r} is another piece's id")
            taken.add(troop.id)


def _check_seats(key: str, seats: list[str]) -> None:
    for i, seat in enumerate(seats):
        if seat in _NOT_SEATS or seat in seats[:i]:
            raise mistake(f"{key}[{i}].seat", f"{seat!r} is taken")


def _known(key: str, what: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise mistake(key, f"there is no {what} {name!r}.{suggestion(name, list(known))}")


def _on_table(key: str, point: Point, scenario: Tusk) -> None:
    if not (0 <= point.x <= scenario.corner.x and 0 <= point.y <= scenario.corner.y):
        raise mistake(key, "that is off the table")
