"""The parts of a campaign's file that ask for choices, bar orders and keep time."""

from typing import Annotated

from msgspec import Meta, Struct, field

from battles.effects import Effects, FormulaText, Wording
from battles.engine import Amount, Id, Name, Positive, Text

Number = Amount | FormulaText


class Pick(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One of a list, one of some `options`, or a number from `least` to `most`."""

    from_: FormulaText | None = field(default=None, name="from")
    options: Annotated[list[Name], Meta(max_length=100)] = []
    least: Number | None = None
    most: Number | None = None
    where: FormulaText | None = None
    ask: Annotated[Name | None, Meta(description="What the form calls it.")] = None


class Bar(Struct, frozen=True, kw_only=True):
    """While its condition holds, the order is refused, and the player is told `why`."""

    if_: FormulaText = field(name="if")
    why: Wording


Bars = Annotated[list[Bar], Meta(max_length=20)]


class Barred(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What bars each of the built-in orders."""

    buy: Bars = []
    sell: Bars = []
    equip: Bars = []
    stow: Bars = []
    hire: Bars = []
    reinforce: Bars = []
    dismiss: Bars = []
    challenge: Bars = []
    played: Bars = []
    give: Bars = []
    trade: Bars = []


class Lasts(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The turn or the battle in which a status is gained does not count."""

    turns: Positive | FormulaText | None = None
    battles: Positive | FormulaText | None = None

    @property
    def unit(self) -> str:
        return "battles" if self.turns is None else "turns"

    @property
    def length(self) -> int | str:
        return self.turns or self.battles or 1


class Status(Struct, frozen=True, kw_only=True):
    """It stays on a unit or a leader until it runs out, or an effect takes it away."""

    name: Name
    fights: Annotated[bool, Meta(description="Whoever has it can still go to battle.")] = True
    fields: Annotated[dict[Id, Number], Meta(description="What it adds to each number.")] = {}
    lasts: Lasts | None = None
    reported: Annotated[bool, Meta(description="A result may give it as a fate.")] = False
    then: Effects = []


class Trigger(Struct, frozen=True, kw_only=True):
    """Effects that come `at` a moment, or `when` a condition becomes true."""

    name: Name | None = None
    at: Id | None = None
    when: FormulaText | None = None
    for_: FormulaText | None = field(default=None, name="for")
    if_: FormulaText | None = field(default=None, name="if")
    once: Annotated[bool, Meta(description="For the campaign, and not for each seat.")] = False
    effects: Effects = []


class Stage(Struct, frozen=True, kw_only=True):
    """It is over after so many `turns`, or after a turn that leaves `until` true."""

    id: Id
    name: Name
    turns: Positive | None = None
    until: FormulaText | None = None
    allows: Annotated[list[Id], Meta(max_length=200)] | None = None


class Award(Struct, frozen=True, kw_only=True):
    """It goes to the seats for which `most` is highest."""

    name: Name
    about: Text = ""
    most: FormulaText
