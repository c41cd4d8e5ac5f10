"""What goes on paper: a roster, and a battle sheet for each side."""

from collections.abc import Sequence

from battles.engine.kit.musters import BATTLE, PRESENT, REPORTED
from battles.engine.log.pieces import Piece
from battles.engine.log.state import State
from battles.engine.play.forms import Field, form_of
from battles.engine.schema.errors import NotFound, Refused
from battles.engine.schema.types import UMPIRE, Json
from battles.engine.schema.wording import capital
from battles.engine.story.labels import called, in_order
from campaign.kit.marks import SEATS
from campaign.reading.battlefields import battlefield
from campaign.reading.layouts import units_at
from campaign.reading.sheets import columns, in_words, sheet, sheet_names, title
from campaign.reading.sight import Sight
from campaign.store.games import Game

_MOST_BOXES = 30
_NO_FORM = ("Played on", "Winner", "Victory points")


def _table(sight: Sight, name: str, only: set[str] | None = None, but: Sequence[str] = ()) -> Json:
    rows = [row for row in sheet(sight, name) if only is None or row.get("id") in only]
    return _ruled(sight, name, rows, but)


def _ruled(sight: Sight, name: str, rows: list[Json], but: Sequence[str] = ()) -> Json:
    left_out = ("id", "side", "label", *but)
    names = [c for c in columns(rows) if c not in left_out and any(row.get(c) for row in rows)]
    return {
        "name": name,
        "columns": names,
        "titles": [title(sight.labels, column) for column in names],
        "ids": {row.get("id") for row in rows},
        "rows": [
            {
                "cells": ["" if row.get(c) is None else str(row[c]) for c in names],
                "boxes": min(n, _MOST_BOXES) if isinstance(n := row.get("figures", 1), int) else 1,
            }
            for row in in_words(sight, rows)
        ],
    }


def _when(sight: Sight) -> str:
    return f"{called(sight.labels, 'turn')} {sight.state.round}"


def _held(sight: Sight) -> dict[str, dict[str, int]]:
    state, labels = sight.state, sight.labels
    return {
        capital(state.name(who)): {
            called(labels, k): n for k, n in in_order(held, labels).items() if n
        }
        for who, held in state.counts.items()
    }


def printed_roster(sight: Sight) -> Json:
    return {
        "name": sight.state.scenario["name"],
        "turn": _when(sight),
        "tables": [_table(sight, name) for name in ("roster", "leaders", "baggage")],
        "held": _held(sight),
    }


def battle_sheets(game: Game, seat: str, battle: str | None) -> Json:
    """For one battle, or else with each whole force."""
    state = Sight(game, seat).state
    piece = state.pieces.get(battle) if battle else None
    if battle and (piece is None or piece.group != BATTLE):
        raise NotFound(f"This campaign has no battle {battle[:80]!r}.")
    if piece and not _is_ready(game.state(), piece):
        waiting = " ".join(prompt.text for prompt in state.prompts)
        raise Refused(f"{piece.name} is not ready, so its sheets would be wrong. {waiting}".strip())
    briefed = [s for s in state.seats if piece and f"briefing.{s}" in piece.marks]
    fighting = [s for s in state.seats if piece and s in piece[SEATS]]
    sides = [side for side in briefed or fighting or state.seats if seat in (UMPIRE, side)]
    if not sides:
        raise NotFound("You have no side in this battle.")
    return {
        "name": piece.name if piece else state.scenario["name"],
        "campaign": state.scenario["name"] if piece else "",
        "turn": _when(Sight(game, seat)),
        "sheets": [_battle_sheet(Sight(game, seat, side=side), side, piece) for side in sides],
    }


def _is_ready(state: State, battle: Piece) -> bool:
    """Until its result is asked for, a die or a choice may still change who goes."""
    asked = any("report" in p.types and p.about in ("", battle.id) for p in state.prompts)
    return asked or battle[REPORTED] or PRESENT in battle


def _fit_at(sight: Sight, battle: Piece | None, side: str, at_risk: list[Field]) -> set[str]:
    """The ids of a side's own who go, and have not been lost since."""
    named = [choice.value for field in at_risk for choice in field.choices or ()]
    went = None
    if battle:
        # The form also names those who have joined since it was arranged. A battle that is played
        # here may have no form, but the campaign notes who was fielded.
        went = [*battle[PRESENT], *named] or battle.marks.get(f"_fielded-{side}")
    ruleset, is_fought = sight.ruleset, battle and battle[REPORTED]
    return {
        piece.id
        for piece in sight.state.pieces.values()
        if piece.side == side and (went is None or piece.id in went)
        if is_fought or not (ruleset and ruleset.extras.sits_out(ruleset.board(sight.state), piece))
        if piece.text("fate") not in ("dead", "captured") or is_fought
    }


def _battle_sheet(sight: Sight, side: str, battle: Piece | None) -> Json:
    """Its blanks are those of the result's form, which is filled in from it later."""
    state = sight.state
    asked = _result_fields(sight, battle) if battle else []
    at_risk = [field for field in asked if field.name in ("losses", "fates")]
    own = _fit_at(sight, battle, side, at_risk)
    roster, leaders = _table(sight, "roster", own), _table(sight, "leaders", own)
    party = sheet(sight, "party") if asked and "party" in sheet_names(sight) else []
    if party := [row for row in party if row.get("side") == side]:
        roster = _ruled(sight, "party", party)
    elif battle and not roster["rows"]:
        roster = _ruled(sight, "roster", units_at(sight, battle, side))
    told = [c for c in roster["columns"] if c != "name" and leaders["ids"] <= roster["ids"]]
    for_each_leader, blanks = ["Fate"], []
    for field in asked:
        keys = {choice.value for choice in field.choices or ()} if field.kind == "each" else set()
        if field.name == "battle" or field in at_risk or field.choices == []:
            continue
        if not keys or keys <= set(state.seats):
            blanks.append(field.label)
        elif keys & own and keys & own <= leaders["ids"]:
            for_each_leader.append(field.label)
        elif field.name == "tallies":
            blanks += [choice.label for choice in field.choices or ()]
        elif keys & own:
            blanks.append(field.label)
    ground = battlefield(sight, battle, side) if battle else None
    return {
        "battlefield": ground,
        "lists": [_ruled(sight, *each) for each in ground.sheets.items()] if ground else [],
        "side": capital(state.name(side)),
        "briefing": battle.text(f"briefing.{side}") if battle else state.scenario.get("about"),
        "roster": roster,
        "leaders": _table(sight, "leaders", own, but=("fate", *told)),
        "for_each_leader": for_each_leader,
        "blanks": blanks or _NO_FORM,
    }


def _result_fields(sight: Sight, battle: Piece) -> list[Field]:
    ruleset = sight.ruleset
    if ruleset is None:
        return []
    for offer in ruleset.results(ruleset.board(sight.state)):
        if "battle" not in offer.fields or battle.id in offer.values("battle"):
            return form_of(ruleset.input_types[offer.type], offer).fields
    return []
