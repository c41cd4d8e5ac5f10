"""What bots share: whims that repeat, and finding a way."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from battles.engine.geometry import Point, distance, toward
from battles.engine.lengths import MM
from battles.engine.lines import Area, as_far_as, move_cost
from battles.engine.seeds import derive

T = TypeVar("T")

_VEERS = (0, 20, -20, 40, -40, 65, -65, 90, -90)
# Kept in hand for rounding, where the ground is slow.
_SLACK = MM // 2


class Whim:
    """A bot's own randomness. The same seed and record give the same whims."""

    def __init__(self, seed: str, seq: int) -> None:
        self._key = (seed, "bot", seq)
        self._taken = 0

    def between(self, least: int, most: int) -> int:
        self._taken += 1
        return least + int.from_bytes(derive(*self._key, self._taken)) % (most - least + 1)

    def pick(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def chance(self, percent: int) -> bool:
        return self.between(1, 100) <= percent


def ways_toward(start: Point, goal: Point, move: int, slow: Sequence[Area] = ()) -> Iterator[Point]:
    """Where a straight move at a goal could end: dead ahead first, then further to each side."""
    length = min(move, distance(start, goal))
    for veer in _VEERS:
        end = toward(start, goal, length, veer)
        if move_cost(slow, [start, end]) > move:
            end = as_far_as(slow, start, end, max(0, move - _SLACK))
        if 0 < move_cost(slow, [start, end]) <= move:
            yield end
