"""What a formula may read: each name, its type, and how to find its value."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from battles.effects import SeenBy


@dataclass(frozen=True, eq=False)
class Kind:
    """A type of value. A formula can read a value's declared fields, and nothing else of it.

    A log names a kind by its `many`. One that `is_thing` is an id, or else None for `nobody`.
    """

    one: str
    many: str
    fields: dict[str, "Field"] = field(default_factory=dict, repr=False)
    is_thing: bool = False


@dataclass(frozen=True)
class ListOf:
    item: "Type"

    @property
    def one(self) -> str:
        return f"a list of {self.item.many}"

    @property
    def many(self) -> str:
        return f"lists of {self.item.many}"


Type = Kind | ListOf

NUMBER = Kind("a number", "numbers")
# As in Python, true counts as 1 and false as 0.
FLAG = Kind("true or false", "conditions")
TEXT = Kind("text", "texts")
NOBODY = Kind("nobody", "nobodies", is_thing=True)
# These two are only ever asked for. An empty list, empty text, 0 and nobody are false.
CONDITION = Kind("a condition", "tests")
ANYTHING = Kind("anything", "values")

Scope = Mapping[str, Type]


class Bound(NamedTuple):
    """What a name stands for. The value is plain data, which a log can keep."""

    type: Type
    value: Any


Names = Mapping[str, Bound]


def scope_of(names: Names) -> dict[str, Type]:
    return {name: bound.type for name, bound in names.items()}


def item_of(type: Type) -> Kind:
    """The kind of a list's items, or of a value that is no list."""
    return item_of(type.item) if isinstance(type, ListOf) else type


@dataclass(frozen=True, eq=False)
class Field:
    """`read` takes the world in which the formula is worked out, and the field's owner.

    It is known only where the name that it `needs` is. Text may be one `among` a few.
    """

    type: Type
    read: Callable[[Any, Any], Any]
    needs: str = field(default="", kw_only=True)
    among: Collection[str] = field(default=(), kw_only=True)
    seen_by: SeenBy = field(default="all", kw_only=True)


@dataclass(frozen=True, eq=False)
class Stored(Field):
    """A value that the log keeps under `id`, and so has a history of its own."""

    id: str


@dataclass(frozen=True, eq=False)
class Computed(Field):
    """A file's field that is a formula. Its type is `ANYTHING` until that has been read."""

    id: str


# In place of a built-in field that a campaign does not keep, so that reading it is a mistake.
ABSENT = Field(NOBODY, lambda *_: None)


class Environment(NamedTuple):
    """The names that a formula starts with. `own` holds fields that the file adds to a kind.

    Those win over the kind's own, so that a new built-in name never changes what a file means.
    """

    names: Mapping[str, Type]
    own: Mapping[Kind, Mapping[str, Field]] = {}
    # The few texts that some of its names can be.
    among: Mapping[str, Collection[str]] = {}

    def fields(self, kind: Type) -> dict[str, Field]:
        every = {**kind.fields, **self.own.get(kind, {})} if isinstance(kind, Kind) else {}
        return {name: field for name, field in every.items() if field is not ABSENT}


def name_of(id: str) -> str:
    """An id as a formula writes it, since a dash would be a minus sign."""
    return id.replace("-", "_")


class Failure(Exception):
    """A sound formula has no value here. The message completes "It ...", as in "divides by 0"."""
