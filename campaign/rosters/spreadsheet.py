"""A roster in a spreadsheet: a row of headings, and under it a row for each unit."""

import re
from decimal import Decimal

from msgspec.structs import replace

from battles.engine.play.rosters import Roster
from battles.engine.schema.errors import Malformed
from battles.engine.schema.wording import listed
from campaign.rosters.amounts import amount
from campaign.rosters.columns import Columns, is_characteristic
from campaign.rosters.entries import is_listed
from campaign.rosters.grids import Grid, Row
from campaign.rosters.lines import Line, items, read_line
from campaign.rosters.tables import Table, tables_in, total_in
from campaign.rosters.tally import as_cost, note_of_no_figures, roster_of, tidy, unit_of
from campaign.rosters.vocabulary import is_extra

_SECTION = re.compile(
    r"(?i)(?:heroes|henchmen|hired swords|characters|leaders|lords|hq|core|special|rare|troops"
    r"|elites|fast attack|heavy support|support|units|allies)\W*"
)
_ASIDE = re.compile(r"(?i)#|//|(?:notes?|source|treasury|stash|(?:warband )?rating)\b *(?::|$)")


def roster(grids: list[Grid], name: str, *, only_if_sure: bool = False) -> Roster:
    grid, tables = _first_with_warriors(grids, only_if_sure)
    notes = [
        f"The sheet {other.name!r} is not read, only {grid.name!r}."
        for other in grids
        if other.rows and other is not grid
    ]
    top = min(table.header.number for table in tables)
    for row in grid.rows:
        if row.number < top and any(amount(c) is not None or is_listed(c) for c in row.cells):
            notes.append(f"{row.place} is above the headings, and is left out: {_text(row)}")
    sheet = _Sheet(notes)
    for table in tables:
        if table.other:
            notes.append(f"{_described(table)}. It is left out.")
        else:
            notes += table.notes
            sheet.read(table.columns, table.body)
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
    return roster_of(name, units, _sum(lines) + sheet.extras, notes, sheet.stated)


def _first_with_warriors(grids: list[Grid], only_if_sure: bool) -> tuple[Grid, list[Table]]:
    """A table that only may be of warriors is read if the file has no likelier one."""
    sheets = []
    for grid in grids:
        tables = list(tables_in(grid.rows))
        if not all(table.other for table in tables):
            return grid, tables
        sheets.append((grid, tables))
    others = [table for _, tables in sheets for table in tables]
    if not only_if_sure and (best := max((table.hope for table in others), default=None)):
        grid, tables = next(each for each in sheets if any(t.hope == best for t in each[1]))
        return grid, [_given_the_benefit(t) if t.hope == best else t for t in tables]
    problem = (
        f"{_described(others[0])}, and not a roster" if others else "No row of headings was found"
    )
    raise Malformed(f"{problem}. Above the units, put a row such as: name, figures, cost.")


def _given_the_benefit(table: Table) -> Table:
    note = f"{_described(table)}. It is read as a roster, since nothing else here is one."
    return table._replace(other="", notes=[note, *table.notes])


def _described(table: Table) -> str:
    return f"{table.header.place} ({_text(table.header)}) seems to head {table.other}"


def _text(row: Row) -> str:
    return tidy(", ".join(filter(None, row.cells)))


class _Sheet:
    def __init__(self, notes: list[str]) -> None:
        self.notes = notes
        self.lines: list[Line] = []
        self.totals: list[tuple[Row, Columns, int]] = []
        self.stated: Decimal | None = None
        self.extras = Decimal()

    def read(self, columns: Columns, body: list[Row]) -> None:
        full = [
            i for i, row in enumerate(body) if sum(map(bool, row.cells)) > 1 and not total_in(row)
        ]
        for i, row in enumerate(body):
            filled = [cell for cell in row.cells if cell]
            named = columns.cell(row.cells, "name") or columns.cell(row.cells, "kind")
            alone = len(filled) == 1 and bool(full)
            if (total := total_in(row)) or (not named and self._adds_up(row, columns)):
                if not (total and total["part"]):
                    self.totals.append((row, columns, len(self.lines)))
            elif alone and not named and self.lines and (gear := items(row, columns, "gear")):
                last = self.lines[-1]
                model = replace(last.model, gear=[*last.model.gear, *gear])
                self.lines[-1] = last._replace(model=model)
            elif is_extra(named):
                cost = read_line(row, columns, self.notes).cost
                self.notes.append(note_of_no_figures(named, cost))
                self.extras += cost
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
            if not any(_sum(lines[span]) + self.extras == cost for span in spans):
                if any(_sum(_by_figure(lines[span])) + self.extras == cost for span in spans):
                    lines, sure = _by_figure(lines), True
                elif cost is not None:
                    self._differs(row, "a cost of", cost, _sum(lines[:above]) + self.extras)
            # A total under the last of several tables may be for that one alone.
            if cost != _sum(lines[spans[1]]) or not before:
                self.stated = cost if above == len(lines) else None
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
    return row._replace(cells=[*row.cells[: width - 1], ", ".join(row.cells[width - 1 :])])


def _stated_cost(row: Row, columns: Columns) -> Decimal | None:
    return amount(columns.cell(row.cells, "total" if columns.roles["total"] else "cost"))


def _sum(lines: list[Line]) -> Decimal:
    return sum((line.cost for line in lines), Decimal())


def _by_figure(lines: list[Line]) -> list[Line]:
    return [x._replace(cost=x.cost * x.model.figures) if x.unsure else x for x in lines]
