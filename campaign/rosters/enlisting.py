"""Putting a roster into a scenario as one seat's force, or into an input for a game in play."""

from typing import Any

from battles.engine.kit.enlisting import (
    FIGHTERS,
    ids_for,
    kind_of,
    misfit,
    mustered,
    numbered,
    told_apart,
    unknown,
)
from battles.engine.log.state import State
from battles.engine.play.board import Board
from battles.engine.play.catalogue import validated
from battles.engine.play.chance import Seeded
from battles.engine.play.reports import Troop
from battles.engine.play.rosters import Enlisted, Roster, RosterUnit, profile_headings, with_costs
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.schema.errors import Malformed, Refused, suggestion
from battles.engine.schema.types import Json
from battles.engine.schema.wording import plural
from battles.engine.umpire.referee import start
from campaign import registry
from campaign.rosters.limits import MOST_ITEMS

_BRING = "bring-roster"
_LONGEST_TEXT = 4000


def enlist(
    ruleset: AnyRuleset, scenario: Json, seat: str, roster: Roster
) -> tuple[Json, list[str]]:
    """The whole, checked scenario with a seat's force replaced, and how each unit was taken."""
    board = _set_up(ruleset, scenario)
    if seat not in board.seats:
        raise Malformed(
            f"There is no seat {seat!r} to take a roster.{suggestion(seat, board.seats)}"
        )
    if ruleset.enlist:
        keys, notes = ruleset.enlist(board, seat, roster)
    else:
        keys, notes = _by_kind(ruleset, board, seat, roster)
    try:
        whole = validated(ruleset, {**scenario, **keys})
        after = _set_up(ruleset, whole)
    except Malformed as error:
        raise Malformed(f"{roster.name} does not fit {scenario['name']}: {error.message}") from None
    if not ruleset.enlist and after.state.pieces == board.state.pieces and not scenario["muster"]:
        raise Malformed(f"{scenario['name']} has its own forces, and takes no roster.")
    return whole, notes


def as_input(state: State, roster: Roster, seat: str = "", reason: str = "") -> Json:
    """The input that brings a roster in play. It holds the list, so a replay needs no file."""
    ruleset = registry.ruleset_of(state)
    if ruleset and _BRING not in ruleset.input_types:
        raise Refused(f"{state.scenario['name']} takes no roster once it has started.")
    roster = with_costs(roster)
    named = zip(roster.units, told_apart(roster.units), strict=True)
    return {
        "type": _BRING,
        "units": [_listed(unit, name) for unit, name in named],
        "headings": profile_headings(roster),
        "seat": seat or None,
        "reason": reason or f'brought in from the roster "{roster.name}"',
    }


def _listed(unit: RosterUnit, name: str) -> Json:
    # One who has two swords keeps both, but what several figures each carry is listed once.
    gear = unit.models[0].gear if len(unit.models) == 1 else unit.gear
    return {
        "name": name,
        "kind": None if unit.kind in ("", unit.name) else unit.kind,
        "figures": unit.strength or None,
        "gear": gear[:MOST_ITEMS],
        "rules": unit.rules,
        "profile": {heading: text[:_LONGEST_TEXT] for heading, text in unit.profile.items()},
    }


def _set_up(ruleset: AnyRuleset, scenario: Json) -> Board[Any]:
    """The game as it would start. Nothing of it is kept, so any seed will do."""
    return ruleset.board(start(ruleset, scenario, Seeded("roster")).state)


def _by_kind(ruleset: AnyRuleset, board: Board[Any], seat: str, roster: Roster) -> Enlisted:
    spares = {piece.kind: piece for piece in ruleset.spares(board) if piece.group in FIGHTERS}
    if not spares:
        raise Malformed(f"{board.scenario.name} has no kinds of unit, and takes no roster.")
    names = {kind: piece.name for kind, piece in spares.items()}
    ids, troops, notes = ids_for(board, seat), [], []
    for unit in roster.units:
        if (kind := kind_of(unit, names)) is None:
            raise misfit(unit, names)
        spare = spares[kind]
        # A kind that does not count its figures has a piece for each.
        pieces = 1 if "figures" in spare.marks else unit.figures
        figures = (unit.strength or spare.number("figures")) if "figures" in spare.marks else 1
        for name in numbered(unit.name, pieces):
            id, leader = ids.new(name), spare.group == "leader"
            troops.append(Troop(id=id, name=name, kind=kind, of=id, figures=figures, leader=leader))
        size = plural(figures, "figure") if figures > 1 else plural(pieces, "piece")
        notes.append(f"{unit.name}: {size}, as {spare.name}.{unknown([*unit.gear, *unit.rules])}")
    return Enlisted(mustered(board, seat, troops), notes)
