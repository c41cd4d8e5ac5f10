"""One seat's force: its rows of every sheet, its battles, and its stores by turn."""

from collections import Counter

from msgspec import Struct

from battles.engine.kit.musters import REPORTED
from battles.engine.log.state import State
from battles.engine.schema.types import Json
from campaign.reading.sheets import ledger, sheet, sheet_names
from campaign.reading.sight import Sight

MOST_CHARTED = 4


class Force(Struct, frozen=True):
    """`balances` has some resources as they stood at the end of each turn, from turn 0."""

    sheets: dict[str, list[Json]]
    balances: dict[str, list[int]]


class Fixtures(Struct, frozen=True):
    """Rows of the sheet of battles, latest first. `earlier` counts those that are left out."""

    rows: list[Json]
    earlier: int


def force(sight: Sight, seat: str) -> Force:
    state = sight.state
    state.check_seat(seat)
    names = [name for name in sheet_names(sight) if name not in ("ledger", "battles")]
    sheets = {
        name: [row for row in sheet(sight, name) if _side_of(row, state) == seat] for name in names
    }
    return Force({name: rows for name, rows in sheets.items() if rows}, _balances(sight, seat))


def _side_of(row: Json, state: State) -> str | None:
    """A row that names no side is of its piece's side, or of the first to hold its resource."""
    if "side" in row:
        return str(row["side"])
    if piece := state.pieces.get(id := str(row.get("id"))):
        return piece.side
    held = holders(state).items()
    return next((seat for seat, own in held if any(id in state.counts[h] for h in own)), None)


def holders(state: State) -> dict[str, list[str]]:
    """Under which ids the ledger keeps each seat's stores. Those of nobody are the first seat's."""
    found: dict[str, list[str]] = {}
    for id in state.counts:
        piece = state.piece_ever(id)
        if id in state.seats:
            found.setdefault(id, []).append(id)
        elif state.seats and not (piece and (piece.holder or piece.group in ("unit", "leader"))):
            found.setdefault((piece and piece.side) or next(iter(state.seats)), []).append(id)
    return found


def _balances(sight: Sight, seat: str) -> dict[str, list[int]]:
    """The resources that the ruleset puts first, or else the busiest that its file names."""
    own, ruleset = holders(sight.state).get(seat, []), sight.ruleset
    rows = [row for row in ledger(sight) if row["holder"] in own]
    moves = Counter(row["resource"] for row in rows)
    first = ruleset.headline(ruleset.board(sight.state)) if ruleset else ()
    busiest = [name for name, _ in moves.most_common() if name in sight.labels]
    names = [name for name in first or busiest if name in moves]
    closing = {(row["resource"], row["turn"]): row["balance"] for row in rows}
    balances: dict[str, list[int]] = {name: [] for name in names[:MOST_CHARTED]}
    for name, by_turn in balances.items():
        for turn in range(sight.state.round + 1):
            by_turn.append(closing.get((name, turn), by_turn[-1] if by_turn else 0))
    return balances


def sides_of(row: Json, state: State) -> list[str]:
    """A battle whose row names no sides is every seat's."""
    return list(row.get("sides", state.seats))


def sides_by_battle(sight: Sight) -> dict[str, list[str]]:
    return {row["id"]: sides_of(row, sight.state) for row in sheet(sight, "battles") if "id" in row}


def fixtures(sight: Sight, seat: str | None, most: int) -> Fixtures:
    """One seat's battles, or everybody's. Those with no result come first, however old."""
    state = sight.state
    rows = [r for r in sheet(sight, "battles") if not seat or seat in sides_of(r, state)]
    waiting = {piece.id for piece in state.pieces.values() if not piece[REPORTED]}
    rows.reverse()
    rows.sort(key=lambda row: row.get("id") not in waiting)
    return Fixtures(rows[:most], len(rows[most:]))
