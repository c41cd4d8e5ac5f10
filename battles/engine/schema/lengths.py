"""Lengths: whole tenths of a millimetre in the rules, and the game's own unit for people."""

import re
from typing import Annotated, Literal

from msgspec import Meta

MM = 10
CM = 100
INCH = 254
LONGEST = 10_000 * CM

Unit = Literal["cm", "in"]
Length = Annotated[
    int,
    Meta(
        extra={"length": True},
        extra_json_schema={
            "type": ["number", "string"],
            "x-length": True,
            "description": (
                "In an input or a scenario, a number in the game's unit or text such as 12.5cm. "
                "In an event or a view, tenths of a millimetre."
            ),
        },
    ),
]

_UNITS = {"mm": MM, "cm": CM, "in": INCH, '"': INCH}
# JSON Schema has this pattern too, and no flag for capitals.
WRITTEN = r'\s*(-?)(\d{1,9})(?:[.,](\d{1,30}))?\s*([mMcC][mM]|[iI][nN]|")\s*'
_WRITTEN = re.compile(WRITTEN, re.A)


def read_length(value: object, unit: Unit) -> int:
    """Read a number of the game's unit, or text such as `20mm`. Raises ValueError."""
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    text = f"{value:.6f}{unit}" if is_number else value
    found = _WRITTEN.fullmatch(text) if isinstance(text, str) else None
    if not found:
        raise ValueError(f"expected a length, such as 12.5 or '12.5{unit}'")
    sign, whole, decimals, name = found.groups("")
    scale: int = 10 ** len(decimals)
    length = (2 * int(whole + decimals) * _UNITS[name.lower()] + scale) // (2 * scale)
    if length > LONGEST:
        raise ValueError(f"a length is at most {show_length(LONGEST, unit)}")
    return -length if sign else length


def in_units(length: int, unit: Unit, places: int = 2) -> str:
    scale: int = 10**places
    size = _UNITS[unit]
    whole, part = divmod((2 * abs(length) * scale + size) // (2 * size), scale)
    digits = f"{whole}.{part:0{places}}".rstrip("0").rstrip(".")
    return f"-{digits}" if length < 0 and digits != "0" else digits


def write_length(length: int, unit: Unit) -> str:
    """The form that a log keeps. Three places read back to the very same length."""
    return in_units(length, unit, 3) + unit


def show_length(length: int, unit: Unit) -> str:
    return in_units(length, unit) + (" cm" if unit == "cm" else '"')


def show_point(point: tuple[int, int], unit: Unit) -> str:
    return f"({in_units(point[0], unit)}, {in_units(point[1], unit)})"
