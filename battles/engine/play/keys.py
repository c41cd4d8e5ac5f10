"""The keys of a scenario that the rules do not simply read as they go.

A ruleset's `keys` yields these for the game as it stands. Any other key is taken to be read afresh
whenever it matters, so that a house rule on it takes effect at once.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from battles.engine.log.pieces import Piece
from battles.engine.schema.types import Json
from battles.engine.schema.wording import capital

ANY_ENTRY = "*"
Key = tuple[str, ...]

SEATS = "The seats were filled at the start. Use `rename` on one, or start a new game for others."
PIECES = (
    "These were laid out at the start. Use `place-piece`, `move-piece`, `remove-piece`, `rename` "
    "or `correct` on the pieces themselves."
)
MUSTERED = "The forces come from the muster instead."
NEW_PIECES = (
    "This is copied onto each new piece. Those in play keep what they have, so correct or replace "
    "them too."
)
NEW_BATTLES = "A battle that is already at its table keeps its own copy. Make a house rule in it."


class Difference(NamedTuple):
    """A key whose value differs. If it is `incidental`, its whole entry has come or gone."""

    path: Key
    old: Any
    new: Any
    incidental: bool = False

    @property
    def key(self) -> str:
        return ".".join(self.path)

    @property
    def is_given(self) -> bool:
        """False if the value has only gone, or if one blank has taken the place of another."""
        return self.new is not None and bool(self.old or self.new)


class KeyNote:
    """Some whole sentences about some dotted keys, in which `*` stands for any entry or item."""

    def __init__(self, text: str, *keys: str) -> None:
        self.text = text
        self.keys = [tuple(key.split(".")) for key in keys]


class Settled(KeyNote):
    """These have done their work, so a house rule is refused. The text gives the way instead."""


class Unread(KeyNote):
    """Nothing reads these in such a scenario. `hongo check` warns, and a house rule is refused."""


class Partial(KeyNote):
    """A house rule on these holds, but not for all that is in play. The text goes in the story."""


class Needed(KeyNote):
    """A house rule may change these, but may not take them away."""


def kinds_of(pieces: Iterable[Piece], *tables: str) -> Iterator[Needed]:
    """Each piece needs the entry for its kind, in whichever of the tables has it."""
    for piece in pieces:
        text = f"{capital(piece.name)} is of this kind."
        yield Needed(text, *(f"{table}.{piece.kind}" for table in tables))


def under(key: str, *names: str) -> list[str]:
    """Several keys of one table."""
    return [f"{key}.{name}" for name in names]


def differences_in(note: KeyNote, old: Json, new: Json) -> Iterator[Difference]:
    """Those of a note's keys that differ between two scenarios."""
    for key in note.keys:
        yield from differences(key, old, new)


def differences(key: Sequence[str], old: Json, new: Json) -> Iterator[Difference]:
    return _differences(key, Difference((), old, new))


def _differences(key: Sequence[str], whole: Difference) -> Iterator[Difference]:
    if whole.old == whole.new:
        return
    if not key:
        yield whole
        return
    old, new, is_any = _parts(whole.old), _parts(whole.new), key[0] == ANY_ENTRY
    has_entries = is_any and len(key) > 1 and isinstance(whole.old or whole.new, dict)
    for name in {**old, **new} if is_any else key[:1]:
        incidental = whole.incidental or (has_entries and not (name in old and name in new))
        part = Difference((*whole.path, name), old.get(name), new.get(name), incidental)
        yield from _differences(key[1:], part)


def _parts(value: Any) -> Json:
    if isinstance(value, list):
        return {str(i): item for i, item in enumerate(value)}
    return value if isinstance(value, dict) else {}
