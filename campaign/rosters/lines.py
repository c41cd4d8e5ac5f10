"""One row of a spreadsheet, as figures and what they cost."""

import re
from decimal import Decimal
from typing import NamedTuple

from battles.engine.play.rosters import Model
from battles.engine.schema.errors import Malformed
from campaign.rosters.amounts import amount, is_doubtful, is_nothing
from campaign.rosters.columns import Columns
from campaign.rosters.grids import Row
from campaign.rosters.limits import MOST_ALIKE, MOST_FIGURES, MOST_ITEMS
from campaign.rosters.tally import as_cost, tidy

_TIMES = re.compile(
    r"(?i)(?P<before>\d{1,3}) ?[x\u00d7] (?P<first>.+)"
    r"|(?P<last>.+?) \(?[x\u00d7] ?(?P<after>\d{1,3})\)?"
)
_OUTSIDE_BRACKETS = r"(?![^(\[]*[)\]])"


class Line(NamedTuple):
    """An `unsure` cost is under a heading that does not say whether it is for one figure or all."""

    model: Model
    cost: Decimal
    unsure: bool


def read_line(row: Row, columns: Columns, notes: list[str]) -> Line:
    name, times = _times(columns.cell(row.cells, "name"))
    kind, more = _times(columns.cell(row.cells, "kind"))
    if not (name or kind):
        notes.append(f"{row.place} has no name.")
    name = tidy(name or kind or "Unnamed")
    count = _number(row, columns, "figures", notes)
    counted = count is not None or bool(times or more)
    if count is None:
        count = Decimal(times or more or 1)
    if count != int(count) or not 0 <= count <= MOST_FIGURES:
        problem = f"a whole number of figures up to {MOST_FIGURES}, and has {count}"
        raise Malformed(f"{row.place}: {name} needs {problem}.")
    model = Model(
        name=name,
        kind=tidy(kind) or name,
        figures=int(count),
        counted=counted,
        profile=columns.cells(row.cells, "other"),
        gear=items(row, columns, "gear"),
        rules=items(row, columns, "rules"),
    )
    total, each, cost = (_number(row, columns, role, notes) for role in ("total", "each", "cost"))
    if total is not None or cost is not None:
        unsure = total is None and each is None and count > 1 and bool(cost)
        return Line(model, (cost if total is None else total) or Decimal(), unsure)
    if each is None and any(columns.roles[role] for role in ("total", "each", "cost")):
        notes.append(f"{name} has no cost.")
    return Line(model, (each or 0) * count, False)


def _times(text: str) -> tuple[str, int | None]:
    """`3 x Warrior` and `Warrior x3` are three warriors."""
    if found := _TIMES.fullmatch(text):
        return found["first"] or found["last"], int(found["before"] or found["after"])
    return text, None


def items(row: Row, columns: Columns, role: str) -> list[str]:
    found = []
    for cell in columns.cells(row.cells, role).values():
        for text in filter(None, re.split(rf"(?:[,;|]| [+&/] ){_OUTSIDE_BRACKETS}", cell)):
            name, times = _times(text.strip())
            if not is_nothing(name):
                found += [tidy(name)] * times if times and times <= MOST_ALIKE else [tidy(text)]
        if len(found) > MOST_ITEMS:
            raise Malformed(f"{row.place} lists more than {MOST_ITEMS} items as its {role}.")
    return found


def _number(row: Row, columns: Columns, role: str, notes: list[str]) -> Decimal | None:
    text = columns.cell(row.cells, role)
    if is_nothing(text):
        return None
    if (number := amount(text)) is None:
        heading = columns.headings[columns.roles[role][0]]
        fix = " Open the file in a spreadsheet and save it, to work it out." * text.startswith("=")
        raise Malformed(f"{row.place}: {tidy(text)!r} under {heading!r} is not a number.{fix}")
    if is_doubtful(text):
        notes.append(f"{row.place}: {text} is read as {as_cost(number)}.")
    return number
