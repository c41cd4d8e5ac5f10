"""Sheets: the ledger, which every game has, and a ruleset's own."""

import csv
import io
import re
from collections.abc import Sequence

from battles.engine.kit.musters import REPORTED
from battles.engine.log.events import Began, Counted, Marked
from battles.engine.log.records import Record
from battles.engine.log.state import State
from battles.engine.schema.errors import NotFound, suggestion
from battles.engine.schema.types import Json
from battles.engine.schema.wording import capital, printable
from battles.engine.story.labels import Labels, called, named
from battles.engine.story.values import shown
from campaign.reading.sight import Sight

LEDGER = ("seq", "turn", "holder", "resource", "change", "balance", "rule", "why")

# The pieces that a sheet lists when the ruleset has none of that name, or is not installed.
_GROUPS = {
    "roster": ("unit",),
    "baggage": ("baggage", "object"),
    "leaders": ("leader",),
    "battles": ("battle",),
}
_AS_WRITTEN = ("id", "name", "rule", "note", "text", "about", "terms", "team")
_ID = r"[a-z0-9_-]+"


def sheet_names(sight: Sight) -> list[str]:
    own: list[str] = []
    if ruleset := sight.ruleset:
        scenario = ruleset.scenario_of(sight.state)
        own = [name for name in ruleset.sheets if ruleset.extras.has_sheet(scenario, name)]
    return list(dict.fromkeys(["ledger", *_GROUPS, *own]))


def sheet(sight: Sight, name: str) -> list[Json]:
    ruleset = sight.ruleset
    if name == "ledger":
        return ledger(sight)
    if ruleset and name in ruleset.sheets:
        rows = ruleset.sheets[name](ruleset.board(sight.state, sight.lens))
        return _with_old_points(sight, rows) if name == "battles" else rows
    if name in _GROUPS:
        return _plain_sheet(sight.state, _GROUPS[name])
    raise NotFound(f"There is no sheet {name[:80]!r}.{suggestion(name, sheet_names(sight))}")


def _with_old_points(sight: Sight, rows: list[Json]) -> list[Json]:
    """An older open campaign kept a battle's points only in the record of its result."""
    start = sight.game.record(0)
    if start.format > 1 or not any("points" in row for row in rows):
        return rows
    scored = {
        event.piece: points
        for record in sight.standing
        if (points := record.meant.get("points"))
        for event in record.events
        if isinstance(event, Marked) and event.mark == REPORTED.name
    }
    return [row | {"points": row.get("points") or scored.get(row.get("id", ""))} for row in rows]


def ledger(sight: Sight) -> list[Json]:
    rows, turn = [], 0
    for seq, e in sight.gathered(_turns_and_counts):
        if isinstance(e, Began):
            turn = e.round
        elif e.change:
            row = (seq, turn, e.holder, e.resource, e.change, e.balance, e.rule, e.why)
            rows.append(dict(zip(LEDGER, row, strict=True)))
    return rows


def _turns_and_counts(record: Record) -> list[Began | Counted]:
    return [event for event in record.events if isinstance(event, Began | Counted)]


def _plain_sheet(state: State, groups: Sequence[str]) -> list[Json]:
    return [
        {"id": piece.id, "name": piece.name, "kind": piece.kind, "side": piece.side}
        | {mark: value for mark, value in piece.marks.items() if not mark.startswith("_")}
        for piece in state.pieces.values()
        if piece.group in groups
    ]


def columns(rows: Sequence[Json]) -> list[str]:
    return list(dict.fromkeys(column for row in rows for column in row))


def in_words(sight: Sight, rows: Sequence[Json]) -> list[Json]:
    """For people: a name in place of each id, but for the row's own. Numbers stay numbers."""

    def said(column: str, value: object) -> object:
        if value in (None, "", [], {}):
            return None
        if column in _AS_WRITTEN or type(value) is int:
            return value
        if column in ("kind", "holder"):
            return named(sight.state, str(value)) if re.fullmatch(_ID, str(value)) else value
        return shown(sight.state, value, sight.labels)

    return [{column: said(column, value) for column, value in row.items()} for row in rows]


def title(labels: Labels, column: str) -> str:
    return "Record" if column == "seq" else capital(called(labels, column))


def header(name: str) -> Sequence[str]:
    """The columns that a sheet has even with no rows."""
    return LEDGER if name == "ledger" else ("id", "name")


def as_csv(rows: Sequence[Json], if_empty: Sequence[str] = ()) -> str:
    out = io.StringIO()
    writer = csv.writer(out)
    if names := columns(rows) or if_empty:
        writer.writerow(map(_cell, names))
    writer.writerows([_cell(row.get(name)) for name in names] for row in rows)
    return out.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict):
        value = [f"{key} {each}" for key, each in value.items()]
    if isinstance(value, list):
        value = "; ".join(map(str, value))
    if not isinstance(value, str):
        return value
    text = printable(value)
    # A spreadsheet would run such text as a formula.
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
