"""What a club's players and its umpire send."""

from datetime import date
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from battles.engine import Id, Input, Name, Positive, Text
from battles.engine.schema.types import Reason, Which
from campaign.kit.club.options import Goods

SeatId = Annotated[str, Meta(pattern="^[a-z0-9][a-z0-9_-]*$", max_length=24)]
Sides = Annotated[list[Id], Meta(min_length=2, max_length=12)]
Some = Annotated[list[Id], Meta(max_length=100)]
Who = Annotated[Id, Meta(title="Who")]
Whose = Annotated[Which, Meta(title="Who")]
Owner = Annotated[Id | None, Meta(extra={"blank": "Nobody"})]
Day = Annotated[date | None, Meta(title="To be played on")]
_FIRST = Meta(extra={"first": True})
Kind = Annotated[Id | None, Meta(title="Kind of battle")]


class AddSeat(Input, frozen=True, kw_only=True):
    """Seat a newcomer, with the campaign's opening position and any catch-up."""

    name: Name
    id: SeatId | None = None
    team: Name | None = None
    extra: Annotated[Goods, Meta(title="Anything more to start with")] = {}
    waiting: Annotated[bool, Meta(description="It cannot play until it is admitted.")] = False


class AdmitSeat(Input, frozen=True):
    """Let in a newcomer who is waiting."""

    seat: Who


class RetireSeat(Input, frozen=True, kw_only=True):
    """Leave the campaign. The history stays, and holdings and unplayed battles are given up."""

    seat: Whose = None
    reason: Reason


class Away(Input, frozen=True):
    """Sit out. Nobody waits for you, and your battles wait until you are back."""

    seat: Whose = None


class Back(Input, frozen=True):
    """Take part again."""

    seat: Whose = None


class SetTeam(Input, frozen=True):
    """Put a seat in a team, or in none. Allies share their victories and their secrets."""

    seat: Who
    team: Name | None = None


class Terms(Input, frozen=True, kw_only=True):
    kind: Kind = None
    day: Day = None
    stake: Annotated[
        Id | None, Meta(description="The winner takes it.", extra={"blank": "Nothing"})
    ] = None
    wager: Annotated[Goods, Meta(description="What each loser pays the winner.")] = {}
    friendly: Annotated[bool, Meta(description="It counts for nothing, and costs nothing.")] = False


class Challenge(Terms, frozen=True, kw_only=True):
    """Challenge a rival. The battle is arranged once it is accepted."""

    rival: Annotated[Id, _FIRST]
    others: Annotated[list[Id], Meta(max_length=10, title="Any other sides")] = []
    note: Text = ""


class Arrange(Terms, frozen=True, kw_only=True):
    """Arrange a battle."""

    sides: Annotated[Sides, _FIRST]


class Pair(Input, frozen=True, kw_only=True):
    """Arrange a battle for everybody who has none in this round. An odd one out has a bye."""

    system: Annotated[
        Literal["swiss", "all-play-all", "knock-out"], Meta(extra={"always_asked": True})
    ] = "swiss"
    kind: Kind = None
    day: Day = None
    pairs: Annotated[
        list[Annotated[list[Id], Meta(min_length=1, max_length=12)]],
        Meta(max_length=100, extra={"fixed": True}, description="Left out, they are worked out."),
    ] = []


class Swap(Input, frozen=True):
    """Alter this round's pairings, by having two seats change places."""

    one: Who
    other: Annotated[Id, Meta(title="Changes places with")]


class Bye(Input, frozen=True):
    """Give a seat a round with no opponent."""

    seat: Who


class CloseRound(Input, frozen=True):
    """Move the campaign on, without waiting for anybody. Unplayed battles can be played later."""

    last: Annotated[
        bool, Meta(title="End the campaign", description="The standings say who wins.")
    ] = False


class Postpone(Input, frozen=True):
    """Put a battle off. It holds up nobody, and can be played at any time."""

    battle: Which = None
    day: Day = None


class Forfeit(Input, frozen=True):
    """Give a battle up unplayed. The other side wins it, with any stake."""

    battle: Which = None
    seat: Annotated[Which, Meta(title="Who forfeits")] = None


class Cancel(Input, frozen=True, kw_only=True):
    """Call a battle off. It counts for nobody."""

    battle: Which = None
    reason: Reason


class Accept(Input, frozen=True):
    """Agree to what was proposed."""

    proposal: Which = None


class TurnDown(Input, frozen=True):
    """Say no to what was proposed."""

    proposal: Which = None
    reason: Text = ""


class Withdraw(Input, frozen=True):
    """Take back what you proposed."""

    proposal: Which = None


class Confirm(Input, frozen=True):
    """Agree to the result that your rival sent in, with nothing to add for your own side."""

    battle: Which = None


class Dispute(Input, frozen=True, kw_only=True):
    """Ask the umpire to settle a result that your rival sent in."""

    battle: Which = None
    reason: Reason


class AddHolding(Input, frozen=True):
    """Add a territory, a relic or a title."""

    name: Name
    about: Text = ""
    owner: Owner = None


class SetHolding(Input, frozen=True):
    """Give a holding to a seat, or to nobody."""

    holding: Id
    owner: Owner = None


class DealHoldings(Input, frozen=True):
    """Deal holdings that nobody owns, at random, to everybody who is playing."""

    each: Annotated[Positive, Meta(title="How many for each")] = 1


class Give(Input, frozen=True, kw_only=True):
    """Give something to another seat. A captive who is given to his own side goes free."""

    secret: ClassVar[bool] = True
    to: Id
    goods: Annotated[Goods, Meta(title="You give")] = {}
    holdings: Annotated[Some, Meta(title="Holdings that you give")] = []
    captives: Annotated[Some, Meta(title="Captives that you give")] = []


class Trade(Give, frozen=True, kw_only=True):
    """Offer a trade. Nothing changes hands until it is accepted."""

    for_goods: Annotated[Goods, Meta(title="You ask for")] = {}
    for_holdings: Annotated[Some, Meta(title="Holdings that you ask for")] = []
    for_captives: Annotated[Some, Meta(title="Captives that you ask for")] = []
