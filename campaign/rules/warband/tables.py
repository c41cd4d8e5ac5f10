"""The tables of injuries, advances, exploration and sales."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from battles.effects import Effects, RollTable
from battles.engine import Count, Id, Name, Positive, mistake
from battles.warriors import Characteristic
from campaign.rules.warband.prices import Gold


class Outcome(Struct, frozen=True, kw_only=True):
    """What a roll of `upto` or less does to a hero. He misses 1d`misses` battles.

    Its `effects` come after the rest.
    """

    upto: Positive
    name: Name
    fate: Literal["lives", "dead", "captured", "more-rolls"] = "lives"
    lowers: Characteristic | None = None
    trait: Name | None = None
    retires_if_twice: bool = False
    misses: Annotated[int, Meta(ge=0, le=6)] = 0
    robbed: bool = False
    xp: Count = 0
    adjudicated: bool = False
    effects: Effects = []


class Injury(Outcome, frozen=True, kw_only=True):
    then: list[Outcome] = []


class Advance(Struct, frozen=True):
    """Where it `raises` one of two, a die picks, or else the player does.

    Its `effects` come after that, or may be all that it gives.
    """

    upto: Positive
    gives: Literal["rise", "choice", "skill", "talent"] = "rise"
    raises: Annotated[list[Characteristic], Meta(max_length=2)] = []
    name: Name | None = None
    effects: Effects = []

    @property
    def is_only_effects(self) -> bool:
        return self.gives == "rise" and not self.raises


class Find(Struct, frozen=True, kw_only=True):
    """What a warband comes upon when so many of its exploring dice are `alike`.

    With no `face`, it takes any that has no row of its own. With no `effects`, it is a task.
    """

    alike: Annotated[int, Meta(ge=1, le=40, description="2 for doubles, and 1 for no match.")]
    face: Annotated[int, Meta(ge=1, le=6)] | None = None
    name: Name
    effects: Effects = []


class Ladder(Struct, frozen=True, dict=True):
    at: list[Positive]
    table: Annotated[list[Advance], Meta(min_length=1)]

    @cached_property
    def _rungs(self) -> list[int]:
        return sorted(self.at)

    def rung_after(self, xp: int) -> int | None:
        """This is asked of every warrior after every step, so it does not go through them all."""
        passed = bisect_right(self._rungs, xp)
        return self._rungs[passed] if passed < len(self._rungs) else None


class Tables(Struct, frozen=True):
    henchman_dies: Annotated[int, Meta(ge=0, le=6)]
    injuries: Annotated[list[Injury], Meta(min_length=1)]
    rating: Count
    rating_large: Count
    # The least gap in rating for each point of experience.
    underdog: list[Positive]
    heroes: Ladder
    henchmen: Ladder
    exploration_dice: Positive
    # The least total for each shard.
    shards: list[Positive]
    # The most warriors for each column of `sale` but the last. Its rows are by shards sold.
    sale_columns: list[Positive]
    sale: Annotated[list[list[Gold]], Meta(min_length=1)]
    finds: Annotated[list[Find], Meta(max_length=100)] = []
    own: Annotated[dict[Id, RollTable], Meta(description="More tables, for effects to roll.")] = {}

    def find_for(self, alike: int, face: int) -> Find | None:
        rows = {(row.alike, row.face): row for row in self.finds}
        return rows.get((alike, face)) or rows.get((alike, None))


Row = TypeVar("Row", bound=Outcome | Advance)


def look_up(table: Sequence[Row], roll: int) -> Row:
    return next(row for row in table if roll <= row.upto)


def _check_rising(key: str, rows: Sequence[Outcome | Advance], last: int) -> None:
    rolls = [row.upto for row in rows]
    if rolls != sorted(set(rolls)) or rolls[-1] != last:
        raise mistake(key, f"`upto` must rise from row to row, and end at {last}")


def check_tables(tables: Tables) -> None:
    _check_rising("tables.injuries", tables.injuries, 66)
    for i, injury in enumerate(tables.injuries):
        if injury.then:
            _check_rising(f"tables.injuries[{i}].then", injury.then, 6)
    if all(injury.fate != "lives" for injury in tables.injuries):
        raise mistake("tables.injuries", "a hero must be able to live through one of them")
    for name, ladder in (("heroes", tables.heroes), ("henchmen", tables.henchmen)):
        _check_rising(f"tables.{name}.table", ladder.table, 12)
        for i, advance in enumerate(ladder.table):
            if advance.upto < 2:
                raise mistake(f"tables.{name}.table[{i}].upto", "2d6 cannot roll that")
            is_given = advance.raises or (advance.is_only_effects and advance.effects)
            if advance.gives in ("rise", "choice") and not is_given:
                raise mistake(f"tables.{name}.table[{i}].raises", "say what it raises")
    for i, find in enumerate(tables.finds):
        if (find.alike, find.face) in ((each.alike, each.face) for each in tables.finds[:i]):
            raise mistake(f"tables.finds[{i}]", "an earlier row has the same `alike` and `face`")
    for i, row in enumerate(tables.sale):
        if len(row) != len(tables.sale_columns) + 1:
            raise mistake(f"tables.sale[{i}]", f"it needs {len(tables.sale_columns) + 1} prices")
