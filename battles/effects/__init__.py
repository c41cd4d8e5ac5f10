"""What a card or a table's row does, as data."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from battles.engine import Amount, Count, Id, Name, Text

MarkName = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9_.-]*$", max_length=60)]
DiceText = Annotated[str, Meta(min_length=1, max_length=60)]

MOST_DRAWS = 60


class Effect(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Exactly one of `gain`, `lose`, `mark`, `roll` (a table), `draw` (a deck), `fight` and `task`.

    With `on`, a gain or a loss is to a number on those pieces, or on `one` of them at random,
    among those that it can change. Holding any of `unless` wards the effect off.
    """

    gain: Id | None = None
    lose: Id | None = None
    mark: MarkName | None = None
    roll: Id | None = None
    draw: Id | None = None
    fight: Name | None = None
    task: Annotated[Name | None, Meta(description="What the umpire is to settle.")] = None
    amount: Count | DiceText = 1
    value: bool | Amount | Name = True
    on: Id | None = None
    one: bool = False
    lasts: Literal["turn"] | None = None
    unless: Id | None = None


Effects = Annotated[list[Effect], Meta(max_length=20)]


class Row(Struct, frozen=True, kw_only=True):
    """It takes each total above the row before, up to `upto`. The last row takes the rest."""

    upto: Amount
    text: Name
    effects: Effects = []


class RollTable(Struct, frozen=True, kw_only=True):
    name: Name
    dice: DiceText = "1d6"
    rows: Annotated[list[Row], Meta(min_length=1, max_length=100)]


class Card(Struct, frozen=True, kw_only=True):
    name: Name
    text: Text = ""
    copies: Annotated[int, Meta(ge=0, le=60)] = 1
    effects: Effects = []
