"""What a game calls its resources, marks and columns, and the order in which it shows them."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import TypeVar

from battles.engine.log.state import State
from battles.engine.schema.wording import spoken

T = TypeVar("T")

Labels = Mapping[str, str]
NO_LABELS: Labels = MappingProxyType({})


def called(labels: Labels, id: str) -> str:
    """For the middle of a sentence."""
    return labels.get(id) or spoken(id)


def named(state: State, id: str) -> str:
    """A seat, a piece, or an entry in one of the scenario's tables, such as a kind or a deck."""
    if id not in state.seats and not state.has_had(id):
        for table in state.scenario.values():
            entry = table.get(id) if isinstance(table, dict) else None
            if isinstance(entry, dict) and isinstance(name := entry.get("name"), str) and name:
                return name
    return state.name(id)


def in_order(table: Mapping[str, T], first: Iterable[str]) -> dict[str, T]:
    """A table with some of its keys put first."""
    return {id: table[id] for id in first if id in table} | dict(table)
