"""What a player sends to keep his own books. A warrior is a unit or a leader."""

from typing import Annotated

from msgspec import Meta, Struct

from battles.effects import DiceText
from battles.engine import Amount, Fate, Id, Input, Name, Positive, Text
from battles.engine.schema.types import Reason
from campaign.kit.club.inputs import Whose
from campaign.rules.open_campaign.file.amounts import MOST_PIECES
from campaign.rules.open_campaign.file.scenario import Headings

Warrior = Annotated[Id, Meta(title="Warrior")]
Words = Annotated[str, Meta(pattern=r"\S", max_length=120)]
Items = Annotated[list[Words], Meta(max_length=MOST_PIECES)]
Line = Annotated[str, Meta(max_length=1000)]


class Entry(Input, frozen=True, kw_only=True):
    """Any change to a force's books."""

    resources: Annotated[
        dict[Id, Amount], Meta(title="Gained or spent", description="What is spent has a minus.")
    ] = {}
    seat: Whose = None
    reason: Reason


class AddWarrior(Entry, frozen=True):
    """Add a unit or a leader to your roster."""

    name: Words
    kind: Id | None = None
    leader: Annotated[bool, Meta(title="A leader, who is one figure with a fate")] = False
    figures: Positive | None = None
    gear: Annotated[Items, Meta(description="Put commas between items.")] = []


class ChangeWarrior(Entry, frozen=True):
    """Change a unit or a leader. Whatever you leave alone stays as it is."""

    piece: Warrior
    add: Annotated[dict[Id, Amount], Meta(title="Add or take away")] = {}
    text: Annotated[dict[Id, Line], Meta(title="Written down")] = {}
    clear: Annotated[list[Id], Meta(title="Rub out", max_length=40)] = []
    flags: Annotated[dict[Id, bool], Meta(title="Tick what is so")] = {}
    gain: Annotated[Items, Meta(title="Gear gained", description="Put commas between items.")] = []
    lose: Annotated[Items, Meta(title="Gear lost")] = []
    figures: Positive | None = None
    fate: Fate | None = None
    name: Words | None = None


class RetireWarrior(Entry, frozen=True):
    """Take a unit or a leader off your roster. The history stays."""

    piece: Warrior


class ChangeResources(Entry, frozen=True):
    """Book what your force has gained or spent."""


class Listed(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """A unit in a roster file's own words. It has no `figures` if the file gave no number."""

    name: Words
    kind: Name | None = None
    figures: Positive | None = None
    gear: Items = []
    rules: list[Text] = []
    profile: dict[str, Text] = {}


class BringRoster(Entry, frozen=True):
    """Make your roster match a list. Experience and injuries are kept."""

    units: Annotated[list[Listed], Meta(min_length=1, max_length=2 * MOST_PIECES)]
    # The log sorts a profile's keys, so their order is kept here.
    headings: Annotated[Headings, Meta(extra={"rare": True})] = []


class RollForWarrior(Input, frozen=True):
    """Roll dice for a unit or a leader, where all can see them."""

    piece: Warrior
    dice: Annotated[DiceText, Meta(description="Such as 2d6, d66 or 4d6kh3.")]
    reason: Reason


BOOKKEEPING = (
    ChangeWarrior,
    AddWarrior,
    RetireWarrior,
    ChangeResources,
    BringRoster,
    RollForWarrior,
)
