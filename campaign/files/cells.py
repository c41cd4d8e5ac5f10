"""What a key's cell can hold. A long table and the editor's grids both go by this."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import inspect as mi

from battles.engine.schema.decoding import bare
from battles.engine.schema.types import Json

_PLAIN: dict[type, type] = {mi.BoolType: bool, mi.IntType: int, mi.StrType: str}
_FLAGS = dict.fromkeys(("yes", "y", "true", "x", "1"), True)
_FLAGS |= dict.fromkeys(("no", "n", "false", "0"), False)
_WHOLE = re.compile(r"([-+]?(?:\d{1,12}|\d{1,3}(?:[, ]\d{3}){1,3}))(?:[.,]00?)?")


def members(kind: mi.Type) -> Iterator[mi.Type]:
    """A type's alternatives, other than None."""
    kind = bare(kind)
    if isinstance(kind, mi.UnionType):
        yield from (one for each in kind.types for one in members(each))
    elif not isinstance(kind, mi.NoneType):
        yield kind


def member(kind: mi.Type | None, sort: type) -> Any:
    """The alternative of a type that is of one sort, if it has one."""
    return next((each for each in members(kind) if isinstance(each, sort)), None) if kind else None


def literals(kind: mi.Type) -> list[Any]:
    return [v for each in members(kind) if isinstance(each, mi.LiteralType) for v in each.values]


def plain_types(kind: mi.Type) -> set[type]:
    """Which of a flag, a number and text it can be."""
    found = {_PLAIN[type(each)] for each in members(kind) if type(each) in _PLAIN}
    return found | {type(value) for value in literals(kind)}


def whole_number(cell: str) -> int | None:
    """As a spreadsheet may write it, such as 1,200 or 5.00."""
    whole = _WHOLE.fullmatch(cell.replace("\u2212", "-").strip())
    return int(re.sub("[, ]", "", whole[1])) if whole else None


def plain_value(cell: str, types: set[type], key: str) -> bool | int | str:
    """What does not fit stays text. A price may say what it is paid in, which is its `key`."""
    unit = f"[$£€]|(?<=[\\d ]){re.escape(key)}s?$"
    if int in types and (number := whole_number(re.sub(unit, "", cell.lower()))) is not None:
        return number
    return _FLAGS.get(cell.lower(), cell) if bool in types else cell


def entries(data: Json, tables: list[str]) -> dict[str, str]:
    """The names of what some of a file's tables or lists hold, by id.

    A table's name may have dots in it, and a star for each item of a list.
    """
    return {
        id: str((isinstance(one, dict) and one.get("name")) or id)
        for name in tables
        for id, one in _held(data, name.split("."))
    }


def _held(value: Any, steps: list[str]) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        yield from _held(value.get(steps[0]), steps[1:]) if steps else value.items()
    for each in value if isinstance(value, list) else ():
        if steps[:1] == ["*"]:
            yield from _held(each, steps[1:])
        elif not steps and isinstance(each, dict) and isinstance(each.get("id"), str):
            yield each["id"], each
