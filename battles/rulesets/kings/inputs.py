"""What a player sends."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from battles.engine import Id, Input, Point
from battles.rulesets.kings.profiles import Action, Strength

MOST_ORDERS = 60

Path = Annotated[
    list[Point], Meta(max_length=12, description="Any turning points, then where it ends.")
]
Under = Annotated[
    Id | None, Meta(title="Under whose command", extra={"blank": "The best leader in range"})
]
Objects = Annotated[Strength | None, Meta(description="Leave it blank for as many as can be.")]


class PlaceArea(Input, frozen=True):
    """Lay down a new area of terrain. With nothing filled in, it goes near the middle."""

    at: Annotated[Point | None, Meta(description="Its centre.")] = None


class Hide(Input, frozen=True):
    """Choose where your units lie in wait. Those that you leave out are placed by lot."""

    secret: ClassVar[bool] = True
    places: Annotated[dict[Id, Id], Meta(max_length=60, description="A place for a unit.")] = {}


class Placing(Struct, frozen=True):
    unit: Id
    at: Annotated[Point, Meta(description="Where its centre goes.")]


class Deploy(Input, frozen=True):
    """Set out your force. Whatever you leave out forms a line, with the baggage behind it."""

    places: Annotated[list[Placing], Meta(max_length=200)] = []
    joins: Annotated[
        dict[Id, Id], Meta(max_length=200, description="The unit that each leader starts with.")
    ] = {}
    aboard: Annotated[list[Id] | None, Meta(description="The units that start on the gunboat.")] = (
        None
    )


class Order(Struct, frozen=True, omit_defaults=True):
    unit: Id
    action: Action
    target: Annotated[Id | None, Meta(description="For an action that has one.")] = None
    path: Path = []
    leader: Under = None
    objects: Objects = None


class Orders(Input, frozen=True):
    """Give several units their actions. An order that no longer fits when it comes up lapses."""

    orders: Annotated[
        list[Order],
        Meta(min_length=1, max_length=MOST_ORDERS, description="Carried out in this order."),
    ]


class Move(Input, frozen=True):
    """Move a unit up to its speed. Difficult ground counts twice."""

    unit: Id
    path: Path
    leader: Under = None


class Double(Input, frozen=True):
    """Move a unit its speed and 1d6 more, or as much of the path as that comes to."""

    unit: Id
    path: Path
    leader: Under = None


class Fire(Input, frozen=True):
    """Have a unit shoot."""

    unit: Id
    target: Id
    leader: Under = None


class Skirmish(Input, frozen=True):
    """Make half a move, and shoot with half the dice."""

    unit: Id
    target: Id
    path: Path = []
    leader: Under = None


class Attack(Input, frozen=True):
    """Rush an enemy, at speed and 1d6 more, and fight if that reaches it."""

    unit: Id
    target: Id
    leader: Under = None


class StandTo(Input, frozen=True):
    """Hold still. A unit beside a building may set it alight as it does."""

    unit: Id
    target: Annotated[Id | None, Meta(title="Set fire to", extra={"blank": "Nothing"})] = None


class Rally(Input, frozen=True):
    """Try to clear a unit's pins."""

    unit: Id
    leader: Under = None


class Join(Input, frozen=True):
    """Move a leader to a unit, which then does nothing more this turn."""

    unit: Annotated[Id, Meta(title="Leader")]
    target: Annotated[Id, Meta(title="Joins")]


class Merge(Input, frozen=True):
    """Fold a unit into another of its kind that it touches."""

    unit: Id
    target: Annotated[Id, Meta(title="Into")]


class PickUp(Input, frozen=True):
    """Take up objects. A figure that carries one can neither shoot nor fight."""

    unit: Id
    target: Annotated[Id, Meta(title="From")]
    objects: Objects = None


class PutDown(Input, frozen=True):
    """Drop objects that a unit has picked up. It can still act."""

    unit: Id
    objects: Objects = None


class Draft(Input, frozen=True):
    """Turn four of a unit's figures into porters."""

    unit: Id


class FixBayonets(Input, frozen=True):
    """Make regular infantry fierce for this battle. It can still act."""

    unit: Id


class Land(Input, frozen=True):
    """Put a unit ashore from the gunboat."""

    unit: Id
    path: Path
    leader: Under = None


class Embark(Input, frozen=True):
    """Take a unit that touches the gunboat aboard."""

    unit: Id
    leader: Under = None


class EndTurn(Input, frozen=True):
    """Leave the rest of your units as they are. Pinned ones still try to rally."""


class Withdraw(Input, frozen=True):
    """Give up the battle and the table, and keep what is left of your force."""


# Each of these is an order on its own, whose type is its action.
SINGLE_ORDERS: tuple[type[Input], ...] = (
    Move, Double, Fire, Skirmish, Attack, StandTo, Rally, Join, Merge, PickUp, PutDown, Draft,
    FixBayonets, Land, Embark,
)  # fmt: skip
