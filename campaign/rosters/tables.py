"""Finding the tables on a sheet, and telling a table of warriors from one of anything else."""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

from battles.engine.schema.errors import Malformed
from campaign.rosters.amounts import amount
from campaign.rosters.columns import (
    Columns,
    is_characteristic,
    is_header,
    is_number,
    read_columns,
    recognised,
    roles_of,
)
from campaign.rosters.grids import Row
from campaign.rosters.limits import MOST_ABREAST
from campaign.rosters.vocabulary import are_wares, is_code, is_sentence, speaks_of_warriors

ROWS_SEARCHED = 50
_TOTAL = re.compile(
    r"(?i)(?:(?:grand|army|warband|roster|force) |(?P<part>sub[- ]?|heroes |henchmen ))?"
    r"(?:totals?|sum|summe|gesamt|totale|totaal)"
    r"(?: (?:costs?|points|pts|gc|figures|models|value|général))?(?: ?\(.*\))?\W*"
)
_PRICE_LIST = "a price list"
_RESULTS = "a log or a table of results"
_SOMETHING_ELSE = "a list of something else"
_TALLIES = (_PRICE_LIST, _RESULTS)
_SUMS = ("figures", "total", "each", "cost")
# What a table is, if it has such a heading and little that a roster has.
_OTHER_TABLES = {
    _PRICE_LIST: re.compile(r"range|rarity|availability|product|sku|stock|ammo"),
    "a table of rules": re.compile(r"\d?d\d{1,3}(?: roll)?|roll|dice|result|effect"),
    _RESULTS: re.compile(
        r"date|time(?:stamp)?|message|event|winner|opponent|played|won|lost|drawn|wins|score"
    ),
    _SOMETHING_ELSE: re.compile(
        r"e-?mail|phone|address|default|required|version|licen[cs]e|url|path|command|parameter"
    ),
}
_EXPLAINING = {"description", "meaning", "purpose", "holds", "is"}


class Hope(IntEnum):
    NONE = 0
    FAINT = 1
    FAIR = 2


class Table(NamedTuple):
    """If it does not seem to be of warriors, `other` says what it seems to be.

    `hope` is the chance that it is of warriors all the same.
    """

    header: Row
    columns: Columns
    body: list[Row]
    notes: list[str]
    other: str
    hope: Hope


def total_in(row: Row) -> re.Match[str] | None:
    return _TOTAL.fullmatch(next((c for c in row.cells if c and amount(c) is None), ""))


def tables_in(rows: list[Row]) -> Iterator[Table]:
    for block in _side_by_side(rows):
        starts = _starts(block)
        for start, end in zip(starts, [*starts[1:], len(block)], strict=False):
            header, body = block[start], block[start + 1 : end]
            full = [r.cells for r in body if not total_in(r) and sum(map(bool, r.cells)) > 1]
            cells, notes = full or [row.cells for row in body], list[str]()
            columns = read_columns(header.cells, cells, notes)
            other = _what_else(columns, cells)
            yield Table(header, columns, body, notes, other, _hope(header, columns, body, other))


def _foreign(cells: list[str]) -> list[str]:
    return [
        what
        for cell in cells
        for what, word in _OTHER_TABLES.items()
        if word.fullmatch(cell.lower())
    ]


def _is_any_header(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return not any(map(is_number, filled)) and recognised(filled) + len(_foreign(filled)) >= 2


def header_at(rows: list[list[str]]) -> int | None:
    """With two known headings if it can be, since a title may be a word such as `Units`."""
    top = list(enumerate(rows[:ROWS_SEARCHED]))
    sparse = [i for i, cells in top if is_header([*cells, "name"])]
    # Labels such as Date and Event, with headings right under them, are only a title.
    plain = (
        i for i, cells in top if _is_any_header(cells) and (i in sparse or i + 1 not in sparse)
    )
    return next(plain, next(iter(sparse), None))


def _side_by_side(rows: list[Row]) -> list[list[Row]]:
    """An empty column parts two tables, unless the headings beyond it carry on the same one."""
    used = {i for row in rows for i, cell in enumerate(row.cells) if cell}
    spans = groupby(range(max(used, default=0) + 1), used.__contains__)
    firsts = [next(columns) for is_used, columns in spans if is_used]
    edges, top = [0], rows[:ROWS_SEARCHED]
    for first, end in zip(firsts[1:], [*firsts[2:], None], strict=False):
        left, right = (
            next((r for r in _between(top, *span) if _is_any_header(r.cells)), None)
            for span in ((edges[-1], first), (first, end))
        )
        if left and right:
            again = roles_of(left.cells) & roles_of(right.cells) & {"name", "cost", "figures"}
            if again or left.number != right.number or _foreign(left.cells[:1] + right.cells[:2]):
                edges.append(first)
    if len(edges) > MOST_ABREAST:
        raise Malformed(f"A sheet has at most {MOST_ABREAST} tables side by side.")
    return [_between(rows, *span) for span in zip(edges, [*edges[1:], None], strict=True)]


def _between(rows: list[Row], first: int, end: int | None) -> list[Row]:
    return [row._replace(cells=row.cells[first:end]) for row in rows if any(row.cells[first:end])]


def _starts(rows: list[Row]) -> list[int]:
    """Heroes and henchmen often have a table each, and other tables may come before or after."""
    if ruled := [i for i, row in enumerate(rows) if row.is_ruled and i + 1 < len(rows)]:
        return ruled
    if (first := header_at([row.cells for row in rows])) is None:
        return []
    starts, last = [first], rows[first]
    for i, row in enumerate(rows[first + 1 :], first + 1):
        known = {cell.lower() for cell in rows[starts[-1]].cells if cell}
        filled = [cell.lower() for cell in row.cells if cell]
        again = 2 * sum(cell in known for cell in filled) >= len(filled)
        is_apart = row.number > last.number + 1 or bool(total_in(last))
        # Words where the row above had numbers show that this is not one more of its kind.
        pairs = zip(last.cells, row.cells, strict=False)
        is_unlike = any(is_number(a) and b for a, b in pairs) or bool(_foreign(row.cells))
        if (
            set(filled) == known
            or (again and is_header(row.cells))
            or (is_apart and (is_unlike or _foreign(list(known))) and _is_any_header(row.cells))
        ):
            starts.append(i)
        last = row if len(filled) > 1 else last
    return starts


def _names(columns: Columns, body: list[list[str]]) -> list[str]:
    return [columns.cell(row, "name") or columns.cell(row, "kind") for row in body]


def _hope(header: Row, columns: Columns, body: list[Row], other: str) -> Hope:
    """How likely a table is to be of warriors, though it seems to be of something `other`."""
    headings = columns.headings
    names = _names(columns, [row.cells for row in body if not total_in(row)])
    if not any(names) or not all(map(_is_plain_heading, headings)):
        return Hope.NONE
    roles, has_sums = roles_of(headings), any(columns.roles[role] for role in _SUMS)
    first = headings[min(i for own in columns.roles.values() for i in own)]
    is_martial = speaks_of_warriors(first) and first.count(" ") < 2
    is_of_gear, is_named = "gear" in roles_of([first]), bool(roles & {"name", "kind"})
    # With no heading for names, the first one says what the table is of.
    is_of_rules = _foreign([first]) and not (is_named or has_sums)
    if is_of_rules or (is_of_gear and "name" not in roles and not is_martial):
        return Hope.NONE
    # Any document may have tables in Markdown, so one of those must show more.
    if header.is_ruled and not (has_sums or is_martial or (is_named and other in _TALLIES)):
        return Hope.NONE
    is_prose = all(not name or is_sentence(name) or is_code(name) for name in names)
    only_wares = are_wares(names) and not any(map(speaks_of_warriors, names))
    is_foreign = len(_foreign(headings)) > bool(roles - {"name", "kind"})
    is_unlikely = is_prose or is_foreign or is_of_gear or only_wares
    return Hope.FAINT if is_unlikely and not is_martial else Hope.FAIR


def _is_plain_heading(text: str) -> bool:
    """A line of prose or of a program may have commas too."""
    return not (is_sentence(text) or re.search(r"[={}`]|^\[", text))


def _what_else(columns: Columns, body: list[list[str]]) -> str:
    roles, headings = columns.roles, [heading.lower() for heading in columns.headings]
    names = _names(columns, body)
    is_named = "name" in roles_of(columns.headings)
    has_profile = sum(map(is_characteristic, headings)) >= (4 if is_named else 5)
    has_cost = any(roles[role] for role in ("total", "each", "cost"))
    signs = sum([bool(roles["figures"]), has_cost, bool(roles["gear"]) and is_named])
    signs += 2 * has_profile + any(speaks_of_warriors(heading) for heading in headings)
    is_martial = any(speaks_of_warriors(" ".join(row[:4])) for row in body[:50])
    first = next((i for i, heading in enumerate(headings) if heading), 0)
    if not (is_named or has_profile) and first in roles["gear"]:
        return _PRICE_LIST
    if not (roles["figures"] or roles["gear"] or has_profile) and are_wares(names):
        return _PRICE_LIST
    foreign = _foreign(headings)
    if foreign and (len(foreign) + (not is_named) > signs - (not is_martial)):
        return foreign[0]
    numbered = sum(any(re.search(r"\d|^=", cell) for cell in _sums(columns, row)) for row in body)
    if has_profile or not body or (4 * numbered >= len(body) and not all(map(is_sentence, names))):
        return ""
    return _without_numbers(columns, body, names, is_martial)


def _sums(columns: Columns, row: list[str]) -> list[str]:
    return [columns.cell(row, role) for role in _SUMS]


def _without_numbers(
    columns: Columns, body: list[list[str]], names: list[str], is_martial: bool
) -> str:
    """With no count, cost or profile, a table must have short names under a heading for them."""
    if 4 * sum(not name or is_sentence(name) for name in names) > len(names):
        return "prose"
    if 4 * sum(map(is_code, names)) > len(names):
        return _SOMETHING_ELSE
    roles = roles_of(columns.headings)
    is_explained = not _EXPLAINING.isdisjoint(heading.lower() for heading in columns.headings)
    is_wordy = 2 * sum(any(map(is_sentence, row)) for row in body) > len(body)
    is_martial = is_martial or speaks_of_warriors(" ".join(columns.headings[:1]))
    if not roles & {"name", "kind"} and not (is_martial and "gear" in roles and not is_wordy):
        return _SOMETHING_ELSE
    is_vouched = (
        any(speaks_of_warriors(columns.cell(row, "kind")) for row in body)
        or any(map(speaks_of_warriors, names))
        or bool(roles & {"gear", "figures", "cost"})
    )
    return _SOMETHING_ELSE if (is_explained or is_wordy) and not is_vouched else ""
