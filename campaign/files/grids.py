"""Tables as people paste them: from a spreadsheet, or as Markdown or CSV."""

import csv
import io
import re
from typing import NamedTuple

from battles.engine.schema.errors import Malformed

MOST_ROWS = 1000
MOST_COLUMNS = 60

_MARKDOWN_RULE = re.compile(r"[|:\s]*-[-|:\s]*")
_NUMBER = r"([-\u2212]?\d{1,9})"
_BETWEEN = re.compile(rf"{_NUMBER}(?:\s*(?:[-\u2010-\u2015]|to|\.\.)\s*{_NUMBER})?")
_AT_LEAST = re.compile(rf"{_NUMBER}\s*(?:\+|or (?:more|higher|over|above))")
_AT_MOST = re.compile(
    rf"(?:up to|<=|\u2264)\s*{_NUMBER}|{_NUMBER}\s*(?:-|or (?:less|lower|under|below))"
)


class Span(NamedTuple):
    """The totals that a row takes. An end that is open is None."""

    least: int | None
    most: int | None


def read_grid(text: str, separator: str | None = None) -> list[list[str]]:
    """The rows that have anything in them, all of one length. The separator may be left to it."""
    lines = [line for line in text.splitlines() if line.strip()]
    if "\t" not in text and lines and all(re.search(r"(?<!\\)\|", line) for line in lines):
        rows = [_markdown(line) for line in lines if not _MARKDOWN_RULE.fullmatch(line)]
    else:
        rows = _separated(text, separator or _separator(text, lines))
    rows = [cells for row in rows if any(cells := [" ".join(cell.split()) for cell in row])]
    width = max((i + 1 for row in rows for i, cell in enumerate(row) if cell), default=0)
    if len(rows) > MOST_ROWS or width > MOST_COLUMNS:
        raise Malformed(f"A table has at most {MOST_ROWS:,} rows and {MOST_COLUMNS} columns.")
    return [[*row, *[""] * width][:width] for row in rows]


def _separator(text: str, lines: list[str]) -> str:
    return "\t" if "\t" in text or not lines else max(",;", key=lines[0].count)


def _markdown(line: str) -> list[str]:
    inner = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
    return [cell.replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", inner)]


def _separated(text: str, separator: str) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True))
    except csv.Error:
        if separator != "\t":
            raise Malformed('A quote (") in the table is not closed, or is out of place.') from None
    # Some spreadsheets copy a cell's own quotes just as they are.
    return [line.split("\t") for line in text.splitlines()]


def read_span(text: str) -> Span | None:
    """Such as `7`, `11-15`, `12+` or `3 or less`. On a d100, `00` is 100."""
    text = text.strip().lower()
    if found := _BETWEEN.fullmatch(text):
        return Span(_number(found[1]), _number(found[2] or found[1]))
    if found := _AT_LEAST.fullmatch(text):
        return Span(_number(found[1]), None)
    if found := _AT_MOST.fullmatch(text):
        return Span(None, _number(found[1] or found[2]))
    return None


def _number(digits: str) -> int:
    return 100 if digits == "00" else int(digits.replace("\u2212", "-"))
