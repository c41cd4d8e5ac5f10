"""How a value was worked out, for "why?" to tell of one that no record holds."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from battles.engine.story.values import Path


class Part(NamedTuple):
    """What one battle gave to a value, in a sentence and as a number."""

    battle: str
    text: str
    amount: int | None


class Working(NamedTuple):
    """`how` follows the value, as in "7, by ...". `stored` are the stored values that it read."""

    value: Any
    how: str = ""
    parts: Sequence[Part] = ()
    stored: Sequence[Path] = ()
