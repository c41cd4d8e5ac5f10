"""What passes between a campaign and a battle: a muster goes in, and a report comes out."""

from datetime import date
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from battles.engine.log.inputs import Input
from battles.engine.schema.types import Amount, Count, Id, Name, Positive, Text, Which

Fate = Literal["survived", "escaped", "captured", "dead", "unknown"]
Closes = Literal["alone", "together"]


class Troop(Struct, frozen=True, kw_only=True):
    """One thing that goes to the table, standing for `figures` of the campaign's piece `of`.

    `kind` is in the battle's own words. A leader comes back as a fate, and any other as losses.
    """

    id: Id
    name: Name
    kind: Id
    of: Id
    figures: Positive = 1
    leader: bool = False
    marks: dict[str, Any] = {}


class Force(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A campaign's token reaches the seat of the same id in the battle.

    One that `closes` needs no umpire to close the battle once it is over: it does so alone, or
    together with every other that does. To end it early, they must all agree.
    """

    seat: Id
    name: Name
    troops: Annotated[list[Troop], Meta(max_length=200)]
    team: Name | None = None
    closes: Closes | None = None


class Muster(Struct, frozen=True, kw_only=True):
    forces: Annotated[list[Force], Meta(min_length=1, max_length=12)]
    conditions: dict[str, Any] = {}


class Earned(Struct, frozen=True):
    """What a battle added to one of a piece's numbers, such as its experience."""

    piece: Id
    field: Id
    amount: Amount = 1


class BattleReport(Input, frozen=True, kw_only=True, tag="report"):
    """Enter a battle's result."""

    battle: Which = None
    played_on: date | None = None
    winner: Annotated[Id | None, Meta(extra={"blank": "A draw"})] = None
    holds: Annotated[Id | None, Meta(title="Who holds the table", extra={"blank": "Nobody"})] = None
    points: Annotated[dict[Id, Amount], Meta(title="Victory points")] = {}
    losses: Annotated[dict[Id, Count], Meta(description="Figures lost, by unit.")] = {}
    fates: Annotated[dict[Id, Fate], Meta(title="Leaders' fates")] = {}
    tallies: Annotated[dict[Id, Count], Meta(description="What the scenario counts.")] = {}
    note: Text = ""
