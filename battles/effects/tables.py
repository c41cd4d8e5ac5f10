"""Rolling on a table, and the mistakes in one."""

import re
from collections.abc import Iterator
from typing import Any

from battles import notation
from battles.effects import RollTable, Row
from battles.engine import Malformed, Table, mistake
from battles.notation.expression import plus, span


def _ends(row: Row) -> tuple[int | None, int]:
    """Only a `range` says where a row starts."""
    if row.range is None:
        return None, row.upto or 0
    ends = re.findall(r"(?:^|-)(-?[0-9]+)", row.range)
    return int(ends[0]), int(ends[-1])


def top_of(row: Row) -> int:
    return _ends(row)[1]


def roll_row(t: Table[Any], table: RollTable, seat: str, modifier: int = 0, whom: str = "") -> int:
    """The place of the row that comes up."""
    dice = plus(notation.parse(table.dice), modifier)
    total = notation.roll(t, dice, seat, f"rolls on {table.name}{whom and f' for {whom}'}")
    fitting = (i for i, row in enumerate(table.rows) if total <= top_of(row))
    return next(fitting, len(table.rows) - 1)


def task_of(table: RollTable, row: Row) -> str:
    """What a row leaves to be settled by hand, if anything."""
    return row.task or (row.text if table.tasks and not row.effects else "")


def dice_mistakes(key: str, text: str) -> Iterator[Malformed]:
    try:
        notation.parse(text)
    except Malformed as error:
        yield mistake(key, error.message)


def _key_of_top(key: str, table: RollTable, i: int) -> str:
    return f"{key}.rows[{i}].{'range' if table.rows[i].range else 'upto'}"


def row_mistakes(key: str, table: RollTable) -> Iterator[Malformed]:
    yield from dice_mistakes(f"{key}.dice", table.dice)
    for i, row in enumerate(table.rows):
        (first, top), at = _ends(row), _key_of_top(key, table, i)
        if (row.upto is None) == (row.range is None):
            yield mistake(at, 'give either its top, as in upto = 15, or range = "11-15"')
        elif first is not None and first > top:
            yield mistake(at, "write its lower end first")
        elif i and (top if first is None else first) <= top_of(table.rows[i - 1]):
            yield mistake(at, "it must be above the row before")


def unreachable_rows(key: str, table: RollTable) -> Iterator[Malformed]:
    """For a table whose roll nothing modifies."""
    least, most = span(notation.parse(table.dice).root)
    problem = f"{table.dice} gives {least} to {most}, so this row never comes up"
    for i, row in enumerate(table.rows):
        is_last = i == len(table.rows) - 1
        if (top_of(row) < least and not is_last) or (i and top_of(table.rows[i - 1]) >= most):
            cure = "Change it, or the table's `dice`"
            yield mistake(_key_of_top(key, table, i), f"{problem}. {cure}")
