"""What a game calls its resources, marks and columns, and the order in which it shows them."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from battles.engine.schema.wording import spoken

T = TypeVar("T")

Labels = Mapping[str, str]


def called(labels: Labels, id: str) -> str:
    """For the middle of a sentence."""
    return labels.get(id) or spoken(id)


def in_order(table: Mapping[str, T], first: Iterable[str]) -> dict[str, T]:
    """A table with some of its keys put first."""
    return {id: table[id] for id in first if id in table} | dict(table)
