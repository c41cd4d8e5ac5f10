"""The closed vocabulary of things that can happen, shared by every ruleset."""

from typing import Any, Literal

from msgspec import Struct

from battles.engine.geometry.points import Point
from battles.engine.log.dice import Die, Roll
from battles.engine.log.marks import Lasts
from battles.engine.log.pieces import Piece
from battles.engine.schema.types import Json

Source = Literal["seed", "typed", "kept"]


class Event(Struct, frozen=True, kw_only=True, omit_defaults=True, tag=str.lower):
    """Each event cites its rule. A secret one lists the seats that see it, beside the umpire.

    An open change with a secret cause has its `text` or its `why` only `words_for` some seats.
    """

    rule: str
    seen_by: list[str] | None = None
    words_for: list[str] | None = None


class Seated(Event, frozen=True, kw_only=True):
    seat: str
    name: str


class Began(Event, frozen=True, kw_only=True):
    """A phase began. `side` is whose it is, if it is anybody's."""

    round: int
    phase: str
    side: str = ""


class Rolled(Event, frozen=True, kw_only=True):
    """With `each`, every die passes or fails on its own. Otherwise the total does."""

    round: int
    by: str
    nth: int
    die: Die
    faces: list[int]
    source: Source
    what: str = "rolls"
    target: str = ""
    modifiers: list[tuple[str, int]] = []
    need: int | None = None
    at_most: int | None = None
    each: bool = False
    outcome: str = ""

    @property
    def roll(self) -> Roll:
        return Roll(self.faces, sum(n for _, n in self.modifiers), self.need, self.at_most)


class Drew(Event, frozen=True, kw_only=True):
    """`face` is the card's place, from 1, among the `left` that could be drawn, in order of id."""

    round: int
    by: str
    nth: int
    deck: str
    left: int
    face: int
    card: str
    name: str
    source: Source


class Chose(Event, frozen=True, kw_only=True):
    by: str
    question: str
    option: str
    name: str


class Placed(Event, frozen=True, kw_only=True):
    piece: Piece
    text: str = ""


class Moved(Event, frozen=True, kw_only=True):
    """`path` starts where the piece stood, if it was on the table. An empty one takes it off."""

    piece: str
    path: list[Point]
    facing: int | None = None
    how: str = "moves"


class Marked(Event, frozen=True, kw_only=True):
    """A value of None rubs the mark out. The marks `name`, `kind` and `side` are the piece's."""

    piece: str
    mark: str
    value: Any
    lasts: Lasts | None = None
    text: str = ""


class Counted(Event, frozen=True, kw_only=True):
    holder: str
    resource: str
    change: int
    balance: int
    why: str = ""


class Handed(Event, frozen=True, kw_only=True):
    piece: str
    to: str
    text: str = ""


class Revealed(Event, frozen=True, kw_only=True):
    """`piece` holds what all now know. With none, a secret was consulted and nothing shown."""

    piece: Piece | None = None
    text: str = ""


class Shown(Event, frozen=True, kw_only=True):
    """From now on a `mark`, a `count` or else a whole piece is seen by the seats `to`, or by all.

    Nothing has changed but that. Any other seat gets this with no `value` and no `piece`.
    """

    owner: str
    to: list[str] | None
    mark: str = ""
    count: str = ""
    value: Any = None
    lasts: Lasts | None = None
    piece: Piece | None = None


class Removed(Event, frozen=True, kw_only=True):
    piece: str
    text: str = ""


class Scored(Event, frozen=True, kw_only=True):
    side: str
    points: int
    why: str = ""


class Noted(Event, frozen=True, kw_only=True):
    text: str
    overruled: bool = False


class Ruled(Event, frozen=True, kw_only=True):
    """The scenario has another value at `key` from now on."""

    key: list[str]
    value: Any


class Mustered(Event, frozen=True, kw_only=True):
    """A campaign sent the battle `piece` to a table, as the `number`th game that it opened."""

    piece: str
    number: int
    scenario: Json


class Voided(Event, frozen=True, kw_only=True):
    """The game stands as it did at record `after`, but for two facts that nothing undoes.

    An amendment also lists the `ids` that were given out since, so that no other thing gets them.
    """

    after: int
    reason: str
    battles_opened: int = 0
    seed_shown: bool = False
    ids: list[str] = []


class Ended(Event, frozen=True, kw_only=True):
    winners: list[str]
    text: str = ""


class Closed(Event, frozen=True, kw_only=True):
    pass


Settled = Rolled | Drew | Chose
AnyEvent = (
    Seated
    | Began
    | Rolled
    | Drew
    | Chose
    | Placed
    | Moved
    | Marked
    | Counted
    | Handed
    | Revealed
    | Shown
    | Removed
    | Scored
    | Noted
    | Ruled
    | Mustered
    | Voided
    | Ended
    | Closed
)
