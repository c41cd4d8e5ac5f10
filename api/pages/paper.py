"""Paper: a roster, and a battle sheet for each side."""

from litestar import Response, get
from litestar.params import FromPath, FromQuery

from api.callers import AnyRequest, caller
from api.pages.rendering import page
from battles.engine.errors import NotFound
from battles.engine.musters import BATTLE
from battles.engine.pieces import Piece
from battles.engine.values import shown
from battles.engine.words import UMPIRE, Json, capital
from campaign.reading.sheets import columns, sheet
from campaign.reading.sight import Sight

_MOST_BOXES = 30


def _table(sight: Sight, name: str, only: set[str] | None = None) -> Json:
    state = sight.state
    rows = [row for row in sheet(sight, name) if only is None or row.get("id") in only]
    left_out = ("id", "side", "label", *(("fate", "at_the_tembe") if only else ()))
    names = [c for c in columns(rows) if c not in left_out and any(row.get(c) for row in rows)]
    empty: tuple[object, ...] = (None, "", [])
    return {
        "name": name,
        "columns": names,
        "rows": [
            {
                "cells": ["" if row.get(c) in empty else shown(state, row[c]) for c in names],
                "boxes": min(n, _MOST_BOXES) if isinstance(n := row.get("figures", 1), int) else 1,
            }
            for row in rows
        ],
    }


def _held(sight: Sight) -> dict[str, dict[str, int]]:
    counts = sight.state.counts.items()
    return {
        capital(sight.state.name(who)): {k: n for k, n in held.items() if n} for who, held in counts
    }


@get("/games/{id:str}/roster", sync_to_thread=True)
def print_roster(request: AnyRequest, id: FromPath[str]) -> Response[str]:
    game, seat, _ = caller(request, id)
    sight = Sight(game, seat)
    tables = [_table(sight, name) for name in ("roster", "leaders", "baggage")]
    state = sight.state
    return page(
        "roster", name=state.scenario["name"], turn=state.round, tables=tables, held=_held(sight)
    )


@get("/games/{id:str}/battle-sheets", sync_to_thread=True)
def print_battle_sheets(
    request: AnyRequest, id: FromPath[str], battle: FromQuery[str | None] = None
) -> Response[str]:
    """The umpire gets every side's, each with only what that side knows."""
    game, seat, _ = caller(request, id)
    state = Sight(game, seat).state
    piece = state.pieces.get(battle) if battle else None
    if battle and (piece is None or piece.group != BATTLE):
        raise NotFound(f"This campaign has no battle {battle[:80]!r}.")
    briefed = [s for s in state.seats if piece and f"briefing.{s}" in piece.marks]
    sides = [side for side in briefed or state.seats if seat in (UMPIRE, side)]
    if not sides:
        raise NotFound("You have no side in this battle.")
    return page(
        "battle-sheets",
        name=piece.name if piece else state.scenario["name"],
        campaign=state.scenario["name"] if piece else "",
        turn=state.round,
        sheets=[_battle_sheet(Sight(game, seat, side=side), side, piece) for side in sides],
        blanks=_blanks(Sight(game, seat), piece),
    )


def _battle_sheet(sight: Sight, side: str, battle: Piece | None) -> Json:
    state = sight.state
    present = battle.items("_present") if battle else []
    own = {p.id for p in state.pieces.values() if p.side == side and p.id in (present or [p.id])}
    return {
        "side": capital(state.name(side)),
        "briefing": battle.text(f"briefing.{side}") if battle else state.scenario.get("about"),
        "tables": [_table(sight, name, own) for name in ("roster", "leaders")],
    }


def _blanks(sight: Sight, battle: Piece | None) -> list[str]:
    """What to note at the table, for the result's form to be filled in later."""
    blanks = ["Played on", "Winner", "Who holds the table", "Victory points"]
    for offer in sight.ruleset.results(sight.ruleset.board(sight.state)) if sight.ruleset else ():
        about, tallies = offer.fields.get("battle"), offer.fields.get("tallies")
        if battle and tallies and (about is None or battle.id in offer.values("battle")):
            blanks += [choice.label for choice in tallies.choices or ()]
    return blanks


ROUTES = [print_roster, print_battle_sheets]
