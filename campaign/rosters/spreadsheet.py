"""A roster in a spreadsheet: a row of headings, and under it a row for each unit."""

import re
from collections.abc import Iterator
from decimal import Decimal

from msgspec.structs import replace

from battles.engine.play.rosters import Roster
from battles.engine.schema.errors import Malformed
from battles.engine.schema.wording import listed
from campaign.rosters.amounts import amount
from campaign.rosters.columns import Columns, is_characteristic, is_header, read_columns, recognised
from campaign.rosters.grids import Grid, Row
from campaign.rosters.lines import Line, items, read_line
from campaign.rosters.tally import as_cost, roster_of, tidy, unit_of

_TOTAL = re.compile(
    r"(?i)(?:(?:grand|army|warband|roster|force) |(?P<part>sub[- ]?|heroes |henchmen ))?"
    r"(?:totals?|sum|summe|gesamt|totale|totaal)"
    r"(?: (?:costs?|points|pts|gc|figures|models|value|général))?(?: ?\(.*\))?\W*"
)
_SECTION = re.compile(
    r"(?i)(?:heroes|henchmen|hired swords|characters|leaders|lords|hq|core|special|rare|troops"
    r"|elites|fast attack|heavy support|support|units|allies)\W*"
)
_ASIDE = re.compile(r"(?i)#|//|(?:notes?|source|treasury|stash|(?:warband )?rating)\b *(?::|$)")


def roster(grids: list[Grid], name: str) -> Roster:
    grid = next((grid for grid in grids if _header_at(grid.rows) is not None), None)
    if grid is None:
        raise Malformed(
            "No row of headings was found. Above the units, put a row such as: name, figures, cost."
        )
    notes = [
        f"The sheet {other.name!r} is not read, only {grid.name!r}."
        for other in grids
        if other.rows and other is not grid
    ]
    sheet = _Sheet(notes)
    for columns, body in _tables(grid.rows, notes):
        sheet.read(columns, body)
    lines = sheet.settled()
    units = [unit_of(m.name, m.kind, cost, [m]) for m, cost, _ in lines]
    headings = dict.fromkeys(heading for line in lines for heading in line.model.profile)
    if unknown := [heading for heading in headings if not is_characteristic(heading)]:
        notes.append(
            f"These columns were read too, but this game may not use them: {listed(unknown)}."
        )
    if uncounted := [line.model.name for line in lines if not line.model.counted]:
        which = "any row" if len(uncounted) == len(lines) else listed(uncounted)
        notes.append(f"No number of figures is given for {which}, so each counts as one here.")
    return roster_of(name, units, sum((line.cost for line in lines), Decimal()), notes)


def _header_at(rows: list[Row]) -> int | None:
    """With two known headings if it can be, since a title may be a word such as `Units`."""
    plain = (i for i, row in enumerate(rows[:50]) if is_header(row.cells))
    sparse = (i for i, row in enumerate(rows[:50]) if is_header([*row.cells, "name"]))
    return next(plain, next(sparse, None))


def _tables(rows: list[Row], notes: list[str]) -> Iterator[tuple[Columns, list[Row]]]:
    """Heroes and henchmen often have a table each, with its own headings."""
    starts = [first := _header_at(rows) or 0]
    for row in rows[:first]:
        if any(amount(cell) is not None for cell in row.cells):
            notes.append(f"{row.place} is above the headings, and is left out: {_text(row)}")
    known = {cell.lower() for cell in rows[first].cells if cell}
    for i, row in enumerate(rows[first + 1 :], first + 1):
        filled = [cell.lower() for cell in row.cells if cell]
        again = 2 * sum(cell in known for cell in filled) >= len(filled)
        if set(filled) == known or (again and is_header(row.cells) and recognised(filled) > 1):
            starts.append(i)
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        headings, body = rows[start].cells, rows[start + 1 : end]
        units = [row.cells for row in body if not _total(row) and sum(map(bool, row.cells)) > 1]
        yield read_columns(headings, units or [row.cells for row in body], notes), body


def _text(row: Row) -> str:
    return tidy(", ".join(filter(None, row.cells)))


def _total(row: Row) -> re.Match[str] | None:
    return _TOTAL.fullmatch(next((c for c in row.cells if c and amount(c) is None), ""))


class _Sheet:
    def __init__(self, notes: list[str]) -> None:
        self.notes = notes
        self.lines: list[Line] = []
        self.totals: list[tuple[Row, Columns, int]] = []

    def read(self, columns: Columns, body: list[Row]) -> None:
        full = [
            i for i, row in enumerate(body) if sum(map(bool, row.cells)) > 1 and not _total(row)
        ]
        for i, row in enumerate(body):
            filled = [cell for cell in row.cells if cell]
            named = columns.cell(row.cells, "name") or columns.cell(row.cells, "kind")
            alone = len(filled) == 1 and bool(full)
            if (total := _total(row)) or (not named and self._adds_up(row, columns)):
                if not (total and total["part"]):
                    self.totals.append((row, columns, len(self.lines)))
            elif alone and not named and self.lines and (gear := items(row, columns, "gear")):
                last = self.lines[-1]
                model = replace(last.model, gear=[*last.model.gear, *gear])
                self.lines[-1] = last._replace(model=model)
            elif (_ASIDE.match(filled[0]) and not re.match(r"#\d", filled[0])) or (
                alone and (not named or _SECTION.fullmatch(named) or _is_prose(named, i > full[-1]))
            ):
                self.notes.append(f"{row.place} is not taken for a unit: {_text(row)}")
            else:
                self._take(_fitted(row, columns), columns)

    def _take(self, row: Row, columns: Columns) -> None:
        line = read_line(row, columns, self.notes)
        if line.model.figures:
            self.lines.append(line)
        else:
            self.notes.append(f"{row.place}: {line.model.name} has no figures, and is left out.")

    def _adds_up(self, row: Row, columns: Columns) -> bool:
        cost = _stated_cost(row, columns)
        return len(self.lines) > 1 and cost in (_sum(self.lines), _sum(_by_figure(self.lines)))

    def settled(self) -> list[Line]:
        """The units, checked against the last total. It can show that costs are by the figure."""
        lines, sure = self.lines, False
        if self.totals:
            row, columns, above = self.totals[-1]
            before = self.totals[-2][2] if len(self.totals) > 1 else 0
            cost, figures = _stated_cost(row, columns), amount(columns.cell(row.cells, "figures"))
            spans = (slice(above), slice(before, above))
            if not any(_sum(lines[span]) == cost for span in spans):
                if any(_sum(_by_figure(lines[span])) == cost for span in spans):
                    lines, sure = _by_figure(lines), True
                elif cost is not None:
                    self._differs(row, "a cost of", cost, _sum(lines[:above]))
            counts = [sum(line.model.figures for line in lines[span]) for span in spans]
            if figures is not None and figures not in counts:
                self._differs(row, "figures as", figures, Decimal(counts[0]))
        if not sure and any(line.unsure for line in lines):
            self.notes.append(
                "Each cost is taken to be for its whole row. If it is for one figure, head the "
                "column 'cost each'."
            )
        return lines

    def _differs(self, row: Row, what: str, stated: Decimal, found: Decimal) -> None:
        problem = f"gives {what} {as_cost(stated)}, but the rows add up to {as_cost(found)}"
        self.notes.append(f"{row.place} {problem}.")


def _is_prose(text: str, at_the_foot: bool) -> bool:
    return at_the_foot and (len(text.split()) > 4 or bool(re.search(r":|\d{4}|\.$", text)))


def _fitted(row: Row, columns: Columns) -> Row:
    """Cells beyond the headings are more gear, or else a sign that the row has slipped."""
    width = len(columns.headings)
    if not any(row.cells[width:]):
        return row
    if width - 1 not in (*columns.roles["gear"], *columns.roles["rules"]):
        raise Malformed(
            f"{row.place} has {len(row.cells)} cells under {width} headings. "
            "Put quotes around any name or number that has the separator in it."
        )
    return Row(row.place, [*row.cells[: width - 1], ", ".join(row.cells[width - 1 :])])


def _stated_cost(row: Row, columns: Columns) -> Decimal | None:
    return amount(columns.cell(row.cells, "total" if columns.roles["total"] else "cost"))


def _sum(lines: list[Line]) -> Decimal:
    return sum((line.cost for line in lines), Decimal())


def _by_figure(lines: list[Line]) -> list[Line]:
    return [x._replace(cost=x.cost * x.model.figures) if x.unsure else x for x in lines]
