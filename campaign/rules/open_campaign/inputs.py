"""What the players and the umpire send."""

from typing import Annotated, get_args

from msgspec import Meta

from battles.effects import Word
from battles.engine import Amount, Count, Fate, Id, Input, Name, Positive
from battles.engine.play.reports import Earned
from battles.engine.schema.types import Which
from campaign.kit import battles
from campaign.kit.battles import ClubReport
from campaign.kit.club.inputs import Kind
from campaign.rules.open_campaign.file.amounts import Ids

Thing = Annotated[Id, Meta(title="What")]
Who = Annotated[Id, Meta(title="Who")]
Picked = Annotated[Amount | Name, Meta(extra={"words": True})]
# Each is one of the five fates, or a status that the file lets a result give.
_FATES = {"anyOf": [{"enum": sorted(get_args(Fate))}, {"type": "string"}]}
FatesTold = Annotated[
    dict[Id, Annotated[Id, Meta(extra_json_schema=_FATES)]], Meta(title="Leaders' fates")
]
HowMany = Annotated[Positive, Meta(title="How many")]


class Buy(Input, frozen=True):
    """Buy something for the baggage."""

    thing: Thing
    count: HowMany = 1


class Sell(Input, frozen=True):
    """Sell something from the baggage."""

    thing: Thing
    count: HowMany = 1


class Drop(Input, frozen=True):
    """Leave something behind."""

    thing: Thing
    count: HowMany = 1


class Equip(Input, frozen=True):
    """Give a thing from the baggage to a unit or a leader, who takes it to battle."""

    piece: Who
    thing: Thing


class Stow(Input, frozen=True):
    """Put a unit's or a leader's gear back in the baggage."""

    piece: Who
    thing: Thing


class Hire(Input, frozen=True):
    """Hire a new unit or leader."""

    kind: Id
    name: Name | None = None


class Reinforce(Input, frozen=True):
    """Replace a unit's lost figures."""

    unit: Id
    figures: Positive = 1


class Dismiss(Input, frozen=True):
    """Send a unit or a leader away for good, with their gear."""

    piece: Who


class Do(Input, frozen=True):
    """Take one of the campaign's actions."""

    action: Id
    picks: Annotated[dict[Word, Picked], Meta(max_length=8, extra={"fixed": True})] = {}


class PlayCard(Input, frozen=True):
    """Play a card from your hand. Everybody sees it, and its effects follow."""

    card: Id
    deck: Id | None = None


class Done(Input, frozen=True):
    """End your orders for this turn."""


class NotDone(Input, frozen=True):
    """Go back to your orders, while another seat is still giving its own."""


class Play(battles.Play, frozen=True):
    """Play a battle on hongo's own table. Its result comes back when it is closed."""

    battle: Which = None
    without: Annotated[Ids, Meta(title="Who stays behind")] = []
    scenario: Annotated[
        Name | None, Meta(title="Under which rules", extra={"blank": "The open table"})
    ] = None
    kinds: Annotated[
        dict[Id, Id],
        Meta(
            max_length=200,
            title="Who goes as something else",
            description="Give the other game's word for each.",
            extra={"rare": True},
        ),
    ] = {}


Earnings = Annotated[list[Earned], Meta(max_length=1000, description="Experience, and the like.")]
Loot = Annotated[dict[Id, Amount], Meta(description="What each side gained or spent.")]


class Report(ClubReport, frozen=True, kw_only=True, tag="report"):
    """Enter the battle's result. All its consequences follow."""

    fates: FatesTold = {}  # type: ignore[assignment]
    earned: Earnings = []
    loot: Loot = {}
    without: Annotated[Ids, Meta(title="Who stayed behind")] = []


class Played(Report, frozen=True, kw_only=True, tag="played"):
    """Say what was played, and how it went."""

    sides: Annotated[list[Id], Meta(max_length=12, extra={"which": True})] = []
    rival: Which = None
    kind: Kind = None


class MySide(Input, frozen=True, kw_only=True):
    """Add your own side to a result that your rival or a table has entered."""

    battle: Which = None
    losses: Annotated[dict[Id, Count], Meta(description="Figures lost, by unit.")] = {}
    fates: FatesTold = {}
    tallies: Annotated[dict[Id, Count], Meta(description="What the scenario counts.")] = {}
    earned: Earnings = []
    loot: Loot = {}
