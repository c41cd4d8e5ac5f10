"""The `[map]` table of a campaign's file, and the armies that a seat starts with."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from battles.effects import Effects, FormulaText, SeenBy
from battles.engine import Count, Id, Name, Positive, Text
from battles.engine.play.atlas import GroundPlan
from campaign.kit.maps import Ground, GroundKeys, Place, Terrain, plan_of
from campaign.kit.maps.keys import MOST_PLACES
from campaign.rules.open_campaign.file.amounts import MOST_PIECES, FieldValues, Ids, Stock, Stocks

# An army's group and a convoy's, and the kind of holding that a place is.
ARMY, CONVOY, PLACE = "army", "convoy", "place"
# The measure of victory that adds up what a side's places are worth.
PLACES = "places"

FARTHEST = 30
Links = Annotated[int, Meta(ge=0, le=FARTHEST)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Outcome = Literal["battle", "withdraw", "stand-off"]


class MapPlace(Place, frozen=True, kw_only=True):
    """It is a holding too. With a `stock`, even of 0, it is a depot."""

    about: Text = ""
    owner: Id | None = None
    fields: FieldValues = {}
    each_turn: Effects = []
    income: Stocks = {}
    worth: Count = 1
    sight: Links = 0
    battle: Id | None = None
    stock: Stock | None = None
    makes: Stock = 0


class MapTerrain(Terrain, frozen=True, kw_only=True):
    battle: Id | None = None


class Stance(Struct, frozen=True, kw_only=True):
    """`meets` says what an army in this stance does about an enemy in each stance."""

    name: Name
    about: Text = ""
    moves: bool = True
    joins: bool = False
    meets: dict[Id, Outcome] = {}


class Losses(Struct, frozen=True, kw_only=True):
    """The share of each unit, in hundredths, that a settled battle costs."""

    won: Percent = 10
    drawn: Percent = 10
    lost: Percent = 25


class After(Struct, frozen=True, kw_only=True):
    """Without `cut_off`, an army that cannot retreat is lost."""

    retreat: Links = 1
    cut_off: Effects | None = None
    settle: FormulaText = "it.figures"
    losses: Losses = Losses()


class Convoys(Struct, frozen=True, kw_only=True):
    speed: Positive = 1
    load: Positive | None = None


class Supply(Struct, frozen=True, kw_only=True):
    """`carried` is in turns. Without `attrition`, hunger costs each unit a tenth of its figures."""

    carried: Annotated[int, Meta(ge=0, le=1000)] = 3
    eats: Count | FormulaText = 1
    reach: Links = 1
    cut: Annotated[int, Meta(ge=0, le=5)] = 0
    needs_halt: bool = False
    needs_no_contact: bool = False
    needs_garrison: bool = False
    when: FormulaText | None = None
    attrition: Effects | None = None
    convoys: Convoys | None = None


class Army(Struct, frozen=True, kw_only=True):
    """With no `units`, it has all of its seat's units and leaders that no other army lists."""

    id: Id | None = None
    name: Name
    place: Id
    units: Ids | None = None
    stance: Id | None = None
    garrison: bool = False
    supply: Stock | None = None
    fields: FieldValues = {}


Armies = Annotated[list[Army], Meta(max_length=MOST_PIECES)]

_ONLY_STANCE = {"move": Stance(name="Move", joins=True)}


class MapKeys(GroundKeys, frozen=True, kw_only=True, dict=True):
    places: Annotated[Mapping[Id, MapPlace], Meta(max_length=MOST_PLACES)] = {}
    terrain: Annotated[Mapping[Id, MapTerrain], Meta(max_length=60)] = {}
    speed: Count | FormulaText = 1
    sight: Links | FormulaText | None = None
    contact: Annotated[int, Meta(ge=0, le=5)] = 0
    join: Links = 0
    courier: Positive | None = None
    stances: Annotated[dict[Id, Stance], Meta(max_length=20)] = {}
    stance: Id | None = None
    battle: Id | None = None
    wait: bool = False
    umpire_plays: bool = False
    after: After = After()
    supply: Supply | None = None

    @cached_property
    def ground(self) -> Ground:
        return Ground(self)

    @cached_property
    def plan(self) -> GroundPlan:
        return plan_of(self.ground)

    @cached_property
    def depots(self) -> dict[str, MapPlace]:
        return {id: it for id, it in self.places.items() if self.supply and it.stock is not None}

    @property
    def convoys(self) -> Convoys | None:
        return self.supply.convoys if self.supply else None

    @property
    def has_fog(self) -> bool:
        return self.sight is not None

    @property
    def orders_seen_by(self) -> SeenBy:
        """Allies who need couriers share nothing at once."""
        return "owner" if self.courier else "team"

    @property
    def armies_seen_by(self) -> SeenBy:
        """It holds for places too, and for all that would betray either."""
        return self.orders_seen_by if self.has_fog else "all"

    @property
    def all_stances(self) -> Mapping[str, Stance]:
        return self.stances or _ONLY_STANCE

    @property
    def usual_stance(self) -> str:
        return self.stance or next(iter(self.all_stances))
