"""Where each effect stands in its file, so that a failure can name it and a house rule mend it."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from zlib import crc32

from msgspec import Struct, json, structs, to_builtins

from battles.effects import Effect
from battles.engine import Malformed
from battles.notation.parser import reading_of

PLAIN_KEYS = {
    *("gain", "lose", "mark", "roll", "draw", "fight", "task"),
    *("amount", "value", "on", "one", "lasts", "unless"),
}
_WORD = re.compile("[a-z0-9][a-z0-9_-]*")


class Place(Struct, frozen=True, array_like=True):
    """The key of a list of effects, and one of them. Its `digest` knows it wherever it moves."""

    within: str
    index: int
    among: int
    digest: str

    @property
    def key(self) -> str:
        return f"{self.within}[{self.index}]"

    @property
    def followed_by(self) -> int:
        return self.among - self.index - 1


class Placed(NamedTuple):
    place: Place
    effect: Effect


def keys_given(effect: Effect) -> list[str]:
    """As the file writes them."""
    return list(to_builtins(effect))


def is_notation(amount: int | str) -> bool:
    """Whether it is a number or dice, whatever names are in scope."""
    try:
        return isinstance(amount, int) or reading_of(amount).is_core
    except Malformed:
        return False


def is_plain(effect: Effect) -> bool:
    """Whether it has no formula that could fail, and gives no name."""
    has_braces = "{" in f"{effect.task}{effect.value}"
    is_on_a_word = effect.on is None or _WORD.fullmatch(effect.on)
    has_plain_keys = PLAIN_KEYS.issuperset(keys_given(effect))
    return bool(has_plain_keys and is_on_a_word and is_notation(effect.amount) and not has_braces)


def lists_in(value: Any, key: str = "") -> Iterator[tuple[str, list[Effect]]]:
    """Every list of effects in a scenario or a part of one, with its key."""
    if isinstance(value, list):
        if value and isinstance(value[0], Effect):
            yield key, value
        for i, item in enumerate(value):
            yield from lists_in(item, f"{key}[{i}]")
    elif isinstance(value, Struct):
        parts = zip(value.__struct_encode_fields__, structs.astuple(value), strict=True)
        yield from lists_in(dict(parts), key)
    elif isinstance(value, dict):
        for name, part in value.items():
            if part and isinstance(part, list | dict | Struct):
                yield from lists_in(part, f"{key}.{name}" if key else name)


def _digest(effect: Effect) -> str:
    return f"{crc32(json.encode(effect, order='sorted')):x}"


class Places:
    """All the effects of one scenario."""

    def __init__(self, scenario: Struct) -> None:
        self.scenario = scenario
        self.every = {
            place.key: Placed(place, effect)
            for key, effects in lists_in(scenario)
            for i, effect in enumerate(effects)
            for place in [Place(key, i, len(effects), _digest(effect))]
        }
        self._by_identity = {id(effect): place for place, effect in self.every.values()}
        # Whether any of them waits for a person's choice.
        self.asks = any(effect.pick or effect.choose for _, effect in self.every.values())

    def of(self, effect: Effect) -> Place | None:
        return self._by_identity.get(id(effect))

    def find(self, was: Place) -> Placed | None:
        """The effect as it is now. A house rule may have moved it, changed it or taken it out."""
        there = self.every.get(was.key)
        if there and there.place.digest == was.digest:
            return there
        entry = _entry(was.within)
        for moved in self.every.values():
            if moved.place.digest == was.digest and _entry(moved.place.within) == entry:
                return moved
        return there if there and there.place.among == was.among else None


def _entry(key: str) -> list[str]:
    """Such as `tables.injuries`."""
    return key.partition("[")[0].split(".")[:2]


_RECENT: dict[int, Places] = {}
_MOST_RECENT = 32


def places_in(scenario: Struct) -> Places:
    """A scenario cannot be hashed. Each of these keeps its own alive, so no id comes twice."""
    if (found := _RECENT.get(id(scenario))) is None:
        if len(_RECENT) >= _MOST_RECENT:
            _RECENT.clear()
        found = _RECENT[id(scenario)] = Places(scenario)
    return found
