"""What follows a result. It is an agenda of short steps, since each may wait for a real die."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from battles.engine import Agenda, Piece, Table

T = TypeVar("T")


def take_step(
    t: Table[Any],
    agenda: Agenda[T],
    piece: Piece,
    rules: Mapping[type[T], Callable[[Table[Any], Any], Iterable[T] | None]],
    *,
    only: Callable[[T], bool] = lambda step: True,
) -> None:
    """Give the next step of a piece's agenda to the rule for its type.

    The step is crossed off, and any steps that its rule returns come before the rest. Lanes can
    share an agenda if each takes `only` its own steps.
    """
    later = list(t.now(piece)[agenda])
    step = next(filter(only, later))
    later.remove(step)
    t.set(piece, agenda, later or None)
    if more := list(rules[type(step)](t, step) or ()):
        agenda.put_first(t, piece, *more)
