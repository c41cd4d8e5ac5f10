"""What a player sends."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from battles.engine import Id, Input, Point
from battles.warriors import Characteristic

MOST = 60

Spot = Annotated[Point | None, Meta(description="Leave it blank for a free spot.")]


class PlaceTerrain(Input, frozen=True):
    """Put one piece of terrain on the table."""

    kind: Id
    at: Spot = None


class PlaceMirage(Input, frozen=True):
    """Put one mirage token on the table."""

    at: Spot = None


class Placing(Struct, frozen=True, omit_defaults=True):
    warrior: Id
    at: Annotated[Point | None, Meta(description="Where the counter stands.")] = None
    number: Annotated[int, Meta(ge=1, le=MOST, description="The counter's number.")] | None = None


class Deploy(Input, frozen=True):
    """Set out your counters. Those that you leave out are shuffled, and form a line."""

    secret: ClassVar[bool] = True
    at: Annotated[Point | None, Meta(description="The line forms about this point.")] = None
    places: Annotated[
        list[Placing], Meta(max_length=MOST, description="Any that you number or place yourself.")
    ] = []


class Reveal(Input, frozen=True):
    """Turn over counters of your own. A warrior cannot charge in the turn that he is revealed."""

    counters: Annotated[list[Id], Meta(min_length=1, max_length=MOST)]


class Attack(Struct, frozen=True):
    warrior: Id
    target: Id


class Charge(Input, frozen=True):
    """Make this turn's charges, before any other move."""

    charges: Annotated[
        list[Attack], Meta(min_length=1, max_length=MOST, description="Made in this order.")
    ]


class Step(Struct, frozen=True):
    warrior: Id
    path: Annotated[
        list[Point],
        Meta(min_length=1, max_length=20, description="Any turning points, then where it ends."),
    ]


class Move(Input, frozen=True):
    """Make all of this turn's moves, or none. One that is longer than a walk is a run."""

    moves: Annotated[list[Step], Meta(max_length=MOST, description="Made in this order.")] = []


class Shoot(Input, frozen=True):
    """Take all of this turn's shots, or none. A counter that shoots is revealed first."""

    shots: Annotated[list[Attack], Meta(max_length=MOST, description="Rolled in this order.")] = []


class TakeTest(Input, frozen=True):
    """Take a test that the umpire has called for, as for climbing or fear."""

    warrior: Id
    characteristic: Characteristic


class Withdraw(Input, frozen=True):
    """Rout by choice. Your warriors keep the valuables that they carry."""
