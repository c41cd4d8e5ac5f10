"""Declared marks: the names and types of what rules keep on pieces."""

from collections.abc import Mapping
from copy import copy
from functools import lru_cache
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, Literal, Self, TypeVar, cast

import msgspec
from msgspec import inspect as mi

from battles.engine.schema.decoding import bare, type_info

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")

Lasts = Literal["phase", "turn"]


class Mark(Generic[T]):
    """As in `PINS = Mark("pins", Count, default=0, badge="P")`, which is read as `unit[PINS]`.

    A piece without the mark has its `default`. A `badge` is the letter or two that a map shows
    for it. One that `lasts` a phase or a turn then lapses. Replay does not compare the value of
    one that is only `wording`, such as a briefing.

    A name with `{}` in it declares a family: `RATING["red"]` is the mark `_rating-red` of
    `Mark("_rating-{}", Count, default=0)`.
    """

    def __init__(
        self,
        name: str,
        kind: "TypeForm[T]",
        *,
        default: T,
        badge: str = "",
        lasts: Lasts | None = None,
        wording: bool = False,
    ) -> None:
        self.name = name
        self.kind: Any = kind
        self.default = default
        self.badge = badge
        self.lasts = lasts
        self.wording = wording
        self._is_plain = _is_plain(kind)

    def __repr__(self) -> str:
        return f"Mark({self.name!r})"

    def __getitem__(self, member: str) -> Self:
        return cast(Self, renamed(self, self.name.format(member)))

    def covers(self, name: str) -> bool:
        """Whether a name is this mark's, or that of one of its family."""
        start, is_family, end = self.name.partition("{}")
        return name.startswith(start) and name.endswith(end) if is_family else name == start

    def read(self, marks: Mapping[str, Any]) -> T:
        """Its value among a piece's or a troop's marks. The caller must not change it."""
        value: T | None = marks.get(self.name)
        if value is None:
            return self.default
        return value if self._is_plain else msgspec.convert(value, self.kind)

    def of(self, value: T | None) -> dict[str, Any]:
        """For a new piece, as in `marks=FIGURES.of(12) | PINS.of(0)`."""
        return {self.name: value if self._is_plain else msgspec.to_builtins(value)}


@lru_cache(maxsize=4096)
def renamed(mark: Mark[Any], name: str) -> Mark[Any]:
    """Rules ask for the same few at every step, and copying is slow."""
    own = copy(mark)
    own.name = name
    return own


def marks_in(*modules: ModuleType) -> list[Mark[Any]]:
    """Every mark that some modules declare, for a ruleset's `declared`."""
    found = (each for module in modules for each in vars(module).values())
    return list(dict.fromkeys(each for each in found if isinstance(each, Mark)))


def _is_plain(kind: Any) -> bool:
    """Whether a value of this type is just as the log keeps it, and so needs no decoding."""

    def is_plain(typed: mi.Type) -> bool:
        typed = bare(typed)
        if isinstance(typed, mi.ListType):
            return is_plain(typed.item_type)
        if isinstance(typed, mi.DictType):
            return is_plain(typed.value_type)
        if isinstance(typed, mi.UnionType):
            return all(map(is_plain, typed.types))
        return isinstance(typed, _SCALARS)

    return is_plain(type_info(kind))


_SCALARS = (mi.IntType, mi.StrType, mi.BoolType, mi.LiteralType, mi.NoneType, mi.AnyType)


# On the game, for each seat. Seats with the same team are allies, and share their secrets.
TEAM = Mark("_team.{}", str, default="")
