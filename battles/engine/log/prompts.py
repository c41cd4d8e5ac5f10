"""Prompts: whom the game is waiting for, and what they may send.

Limits guide forms and bots. They enforce nothing: a rule does that, so it can be cited.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct

from battles.engine.geometry.points import Point
from battles.engine.log.inputs import Input, type_of
from battles.engine.log.pieces import Piece


class Limit(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """What one field may hold.

    `least` and `most` bound a number, or how many items a list has. For a point or a path,
    `piece` is what would go there, `reach` how far it may, `ranges` how far it strikes, and `area`
    two opposite corners of where it may be. `fields` limits the parts of a row, or the `value`
    that goes with each key. `blank` says what choosing none of the choices means, and `label`
    takes the place of the field's own. A single choice with a `least` of 1 has to be made.
    """

    choices: "list[Choice] | None" = None
    least: int | None = None
    most: int | None = None
    default: Any = None
    piece: str = ""
    reach: list[int] = []
    ranges: list[int] = []
    area: tuple[Point, Point] | None = None
    fields: "dict[str, Limit]" = {}
    blank: str = ""
    label: str = ""


class Choice(Struct, frozen=True, omit_defaults=True):
    """`fields` narrows the fields beside this one, once it is chosen."""

    value: str
    label: str
    note: str = ""
    fields: dict[str, Limit] = {}


class Offer(Struct, frozen=True, omit_defaults=True):
    """One kind of input. A barred one is shown with the reason, and its rule will refuse it.

    A field named as in `picks.hero` asks for one entry of a table.
    """

    type: str
    label: str = ""
    barred: str = ""
    fields: dict[str, Limit] = {}

    def values(self, field: str) -> list[str]:
        return [choice.value for choice in self.fields[field].choices or ()]


class Prompt(Struct, frozen=True, omit_defaults=True):
    """All seats read `text`. Only its own seat, and the umpire, see the offers.

    As a record keeps it, each offer is only a type. One that asks for dice, a card or a choice
    names the `lane` that is paused. One that is not `owed` is never stored: nobody waits for it.
    """

    seat: str
    text: str
    rule: str
    offers: list[Offer] = []
    lane: str = ""
    owed: bool = True
    # What tells it from the seat's other prompts from the same menu, such as a battle's id.
    about: str = ""

    @property
    def types(self) -> list[str]:
        return [offer.type for offer in self.offers]

    def offer(self, kind: type[Input]) -> Offer | None:
        """The offer of this kind of input, unless it is barred."""
        wanted = type_of(kind)
        return next((o for o in self.offers if o.type == wanted and not o.barred), None)


def offer(kind: type[Input], label: str = "", /, *, barred: str = "", **fields: Limit) -> Offer:
    return Offer(type_of(kind), label, barred, fields)


def choice(piece: Piece, note: str = "", /, **fields: Limit) -> Choice:
    return Choice(piece.id, piece.name, note, fields)


def among(
    options: Iterable[Piece | Choice] | Mapping[str, str],
    /,
    *,
    default: Any = None,
    **fields: Limit,
) -> Limit:
    """One or more of some pieces, some choices, or some ids with their names."""
    if isinstance(options, Mapping):
        choices = [Choice(value, label) for value, label in options.items()]
    else:
        choices = [o if isinstance(o, Choice) else choice(o) for o in options]
    return Limit(choices=choices, default=default, fields=fields)


def between(least: int, most: int, default: int | None = None) -> Limit:
    return Limit(least=least, most=most, default=default)


def rows(most: int | None = None, /, **fields: Limit) -> Limit:
    return Limit(most=most, fields=fields)
