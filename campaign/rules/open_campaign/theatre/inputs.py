"""What seats send in a map campaign."""

from typing import Annotated, ClassVar

from msgspec import Meta

from battles.engine import Id, Input, Name, Positive
from battles.engine.schema.types import Reason, Which
from campaign.rules.open_campaign.file.amounts import MOST_PIECES

Spot = Annotated[str, Meta(min_length=1, max_length=120)]
Via = Annotated[list[Spot], Meta(max_length=8, title="By way of", extra={"rare": True})]
NewStance = Annotated[Id | None, Meta(extra={"blank": "As it is"})]
Who = Annotated[list[Id], Meta(min_length=1, max_length=MOST_PIECES, title="Who")]


class Sealed(Input, frozen=True):
    """Other seats cannot tell one of these from another."""

    type_told_to_others: ClassVar[str] = "march"


class March(Sealed, frozen=True):
    """Send an army somewhere. The order stands until it gets there."""

    army: Id
    to: Annotated[Spot, Meta(title="Where to")]
    stance: NewStance = None
    via: Via = []


class Halt(Sealed, frozen=True):
    """Have an army stay where it is."""

    army: Id
    stance: NewStance = None


class Split(Sealed, frozen=True):
    """Make a new army of some of an army's units."""

    army: Id
    units: Who
    name: Name


class Garrison(Sealed, frozen=True):
    """Leave some of an army's units where it stands."""

    army: Id
    units: Who


class Merge(Sealed, frozen=True):
    """Put a whole army into another in the same place."""

    army: Id
    into: Id


class Transfer(Sealed, frozen=True):
    """Add units to an army, from home or from another army in the same place."""

    army: Id
    units: Who


class RaiseArmy(Sealed, frozen=True, kw_only=True):
    """Make an army of units that are at home."""

    seat: Which = None
    name: Name
    place: Annotated[Spot, Meta(title="Where")]
    units: Who


class SendConvoy(Sealed, frozen=True):
    """Send some of a depot's stock to another depot."""

    depot: Annotated[Spot, Meta(title="From")]
    to: Annotated[Spot, Meta(title="Where to")]
    load: Annotated[Positive, Meta(title="How much")]
    via: Via = []


class Divert(Sealed, frozen=True):
    """Send a convoy to another depot, or by another way."""

    convoy: Id
    to: Annotated[Spot, Meta(title="Where to")]
    via: Via = []


class Message(Sealed, frozen=True):
    """Send words to another seat, which nobody else can read."""

    to: Id
    text: Annotated[str, Meta(pattern=r"\S", max_length=2000, title="Your words")]


class Settle(Input, frozen=True):
    """Decide a battle by the armies' might, without playing it."""

    battle: Which = None


class LiftFog(Input, frozen=True):
    """See the whole map until this turn is over, or open one battle's game. Every seat is told."""

    reason: Reason
    battle: Annotated[Id | None, Meta(extra={"blank": "The whole map"})] = None
