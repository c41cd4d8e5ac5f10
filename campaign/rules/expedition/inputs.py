"""What the players and the umpire send."""

from typing import Annotated

from msgspec import Meta

from battles.engine import BattleReport, Count, Id, Input, Positive
from campaign.kit import battles

Objects = Annotated[dict[Id, Count], Meta(max_length=60)]
Units = Annotated[list[Id], Meta(max_length=100)]
Payment = Annotated[
    Units,
    Meta(
        title="Pay with",
        description="Tick none, and the objects that overpay least are handed over.",
    ),
]


class PickStores(Input, frozen=True):
    """Load the baggage from the base camp's depot."""

    objects: Objects


class StrikeCamp(Input, frozen=True):
    """Halt to recruit, barter, forage or reorganise. In the full turn, no card is drawn."""


class HireLevies(Input, frozen=True):
    """Hire levies from a friendly village. Their price covers the next battle."""

    units: Positive = 1
    pay: Payment = []


class HirePorters(Input, frozen=True):
    """Hire porters from a friendly village, for the rest of the campaign."""

    units: Positive = 1
    pay: Payment = []


class Barter(Input, frozen=True):
    """Buy food from a friendly village."""

    food: Annotated[Positive, Meta(title="Sacks of food")] = 1
    pay: Payment = []


class Buy(Input, frozen=True):
    """Buy several things with one payment, since no change is given."""

    levies: Count = 0
    porters: Count = 0
    food: Count = 0
    pay: Payment = []


class Forage(Input, frozen=True):
    """Search for animal forage, once a turn. Grazing that is already found takes no roll."""


class DraftPorters(Input, frozen=True):
    """Make four of a unit's figures a unit of porters."""

    unit: Id


class ReturnPorters(Input, frozen=True):
    """Send drafted porters back to their own unit."""

    porters: Id


class Merge(Input, frozen=True):
    """Move figures into another unit of the same kind, up to its full size."""

    unit: Id
    into: Id


class Leave(Input, frozen=True):
    """Leave objects behind."""

    objects: Objects


class Resupply(Input, frozen=True):
    """Take free supplies. All of it must fit in the baggage."""

    ammunition: Count = 0
    food: Count = 0
    forage: Count = 0


class Draw(Input, frozen=True):
    """March on, and draw from the campaign deck."""


class EndTurn(Input, frozen=True):
    """Break camp. The turn's food and forage are used up, and the next turn begins."""


class PlayCard(Input, frozen=True):
    """Play a card from your hand."""

    card: Id


class KeepCards(Input, frozen=True):
    """Play no more cards for now."""


class Join(Input, frozen=True):
    """Say which unit each leader or character goes with."""

    leaders: Annotated[dict[Id, Id], Meta(min_length=1, max_length=60, title="Who goes with whom")]


class Embark(Input, frozen=True):
    """Put units aboard the boat. Away from a jetty, they and the boat must risk the shallows."""

    units: Annotated[list[Id], Meta(min_length=1, max_length=100)]


class Land(Input, frozen=True):
    """Put units ashore. Away from a jetty, they and the boat must risk the shallows."""

    units: Annotated[list[Id], Meta(min_length=1, max_length=100)]


class March(Input, frozen=True):
    """Say who goes to the battle. Levies are paid as far as the hongo goes."""

    unpaid: Annotated[Units, Meta(title="Levies to send home")] = []
    pay: Payment = []
    guard: Annotated[Units, Meta(title="Units that guard the camp")] = []
    on_foot: Annotated[Units, Meta(title="Mounted infantry that go on foot")] = []


class Play(battles.Play, frozen=True):
    """Play this battle on hongo's own table. Its result comes back when it is closed."""


class Report(BattleReport, frozen=True, kw_only=True, tag="report"):
    """Enter the battle's result. All its consequences follow."""

    held: Annotated[
        dict[Id, Count],
        Meta(
            title="Places filled in each lost baggage unit",
            description="A heavy object fills more than one. If it is blank, Wilkinson is asked.",
        ),
    ] = {}
    rode: Annotated[Units, Meta(title="Mounted units that rode in")] = []
    merged: Annotated[dict[Id, Id], Meta(title="Units merged in the battle")] = {}
    drafted: Annotated[dict[Id, Count], Meta(title="Figures drafted as porters")] = {}
    recovered: Annotated[
        dict[Id, Count],
        Meta(title="Casualties who came back", description="Count them among the losses too."),
    ] = {}
