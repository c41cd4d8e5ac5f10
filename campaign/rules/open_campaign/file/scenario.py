"""An open campaign's file. All of it is data."""

from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import force_setattr, replace

from battles.effects import (
    Card,
    DiceText,
    Effects,
    FormulaText,
    MarkName,
    Price,
    RollTable,
    SeenBy,
    Word,
)
from battles.engine import (
    GAME,
    Amount,
    Board,
    Count,
    Fate,
    Id,
    Name,
    Positive,
    Table,
    Text,
)
from battles.engine.kit.enlisting import slug
from battles.engine.play.rosters import MOST_HEADINGS
from battles.engine.play.scenario import ScreenedScenario
from battles.engine.play.settable import MOST_HELD
from battles.engine.schema.types import MOST_SEATS
from battles.engine.story.labels import in_order
from campaign.kit.audiences import narrowest
from campaign.kit.club.inputs import SeatId
from campaign.kit.club.options import ClubOptions
from campaign.kit.formulas.columns import StandingsTable
from campaign.rules.open_campaign.file.amounts import (
    MOST_PIECES,
    FieldValues,
    Ids,
    Items,
    Stock,
    Stocks,
    Value,
)
from campaign.rules.open_campaign.file.entries import (
    Award,
    Barred,
    Bars,
    Pick,
    Stage,
    Status,
    Trigger,
)
from campaign.rules.open_campaign.file.map_keys import ARMY, PLACE, Armies, MapKeys

# The ledger counts these for every seat, beside its figures and the file's resources and things.
WINS = "wins"
ENEMY = "enemy"
FieldNews = Literal["advance", "wound", "none"]
Headings = Annotated[list[Name], Meta(max_length=MOST_HEADINGS)]


class Thing(Struct, frozen=True, kw_only=True):
    """With a `cost` it can be bought, and with `sells`, sold. It can add room, or take it up."""

    name: Name
    about: Text = ""
    start: Stock = 0
    limit: Stock | None = None
    cost: Price | None = None
    sells: Price | None = None
    weight: Count = 0
    carries: Count = 0
    fields: FieldValues = {}
    seen_by: Annotated[SeenBy, Meta(description="Who sees how much a seat has.")] = "all"


class Resource(Thing, frozen=True, kw_only=True):
    income: Stock | FormulaText = 0
    upkeep: Stock | FormulaText = 0
    per: Literal["seat", "unit", "figure"] = "seat"
    shortage: Effects = []


class Column(Struct, frozen=True, kw_only=True):
    """A field. Its `start` says whether it is a number, a flag, text or a list of texts.

    One with a `formula` is worked out whenever it is read, and never stored.
    """

    name: Name
    of: Literal[
        "all",
        "units",
        "leaders",
        "seats",
        "holdings",
        "battles",
        "things",
        "campaign",
        "armies",
        "places",
    ] = "all"
    start: Value | Items = 0
    roll: DiceText | None = None
    least: Amount = 0
    limit: Stock | None = None
    aftermath: bool = False
    formula: FormulaText | None = None
    seen_by: Annotated[SeenBy, Meta(description="Who sees its value.")] = "all"
    news: Annotated[FieldNews | None, Meta(description="What a gain in it is, as news.")] = None

    @property
    def is_number(self) -> bool:
        return type(self.start) is int and not self.formula

    @property
    def is_on_rosters(self) -> bool:
        return self.of in ("all", "units", "leaders")

    @property
    def groups(self) -> tuple[str, ...]:
        """Those of the pieces that have it."""
        several = {"all": ("unit", "leader"), "campaign": (GAME,)}
        several |= {"armies": (ARMY,), "places": ("holding",)}
        return several.get(self.of, (self.of[:-1],))

    def is_on(self, group: str, kind: str) -> bool:
        """Whether a piece has it. Of holdings, only a map's places have the fields of places."""
        return group in self.groups and (self.of != "places" or kind == PLACE)

    def is_for(self, group: str, kind: str = "") -> bool:
        """Whether such a piece stores it."""
        return self.is_on(group, kind) and not self.formula

    def within_limits(self, number: int) -> int:
        return max(self.least, min(number, MOST_HELD if self.limit is None else self.limit))


class Kind(Struct, frozen=True, kw_only=True):
    """`cost` hires a whole unit, and `replace` one figure."""

    name: Name
    leader: bool = False
    figures: Positive = 1
    cost: Price | None = None
    replace: Price | None = None
    limit: Count | None = None
    upkeep: Price = {}
    carries: Count = 0
    fields: FieldValues = {}


class Member(Struct, frozen=True, kw_only=True):
    """A unit or a leader. Its `profile` is only shown, and goes to an open table."""

    id: Id | None = None
    name: Name
    kind: Id | None = None
    figures: Positive | None = None
    fields: FieldValues = {}
    gear: Ids = []
    profile: dict[Id, Text] = {}
    size: Annotated[Positive | None, Meta(description="At full strength, if not its kind's.")] = (
        None
    )
    fate: Annotated[Fate | None, Meta(description="For a leader who is not fit to fight.")] = None
    marks: Annotated[dict[MarkName, Value], Meta(description="What effects have left on it.")] = {}


Members = Annotated[list[Member], Meta(max_length=MOST_PIECES)]


class Position(Struct, frozen=True, kw_only=True):
    """What a seat starts with."""

    start: Stocks = {}
    fields: FieldValues = {}
    units: Members = []
    leaders: Members = []
    armies: Armies = []


class Seat(Struct, frozen=True, kw_only=True):
    id: SeatId
    name: Name
    team: Name | None = None
    start: Stocks = {}
    fields: FieldValues = {}
    units: Members = []
    leaders: Members = []
    armies: Armies = []


class Holding(Struct, frozen=True, kw_only=True):
    """A territory, a relic or a title. A `spare` one is out of play until an effect gives it."""

    name: Name
    about: Text = ""
    owner: Id | None = None
    spare: bool = False
    fields: FieldValues = {}
    each_turn: Effects = []


class Action(Struct, frozen=True, kw_only=True):
    """A log sorts a table's keys, so `order` keeps the order in which its picks were written."""

    name: Name
    about: Text = ""
    pick: Annotated[dict[Word, Pick], Meta(max_length=8)] = {}
    order: Annotated[list[Word], Meta(max_length=8)] = []
    cost: Price = {}
    times: Positive | FormulaText = 1
    barred: Bars = []
    effects: Effects = []
    seen_by: Annotated[SeenBy, Meta(description="Who sees the order, and what follows.")] = "all"

    @property
    def picks(self) -> dict[str, Pick]:
        return in_order(self.pick, self.order)


class Deck(Struct, frozen=True, kw_only=True):
    cards: Annotated[dict[Id, Card], Meta(min_length=1, max_length=200)]
    seen_by: Annotated[SeenBy, Meta(description="Who sees a card that is drawn or held.")] = "all"


class Outcomes(Struct, frozen=True, kw_only=True):
    """What befalls each seat that fought. `held` is for the one that holds the table."""

    always: Effects = []
    won: Effects = []
    lost: Effects = []
    drawn: Effects = []
    held: Effects = []


class Fates(Struct, frozen=True, kw_only=True):
    escaped: Effects = []
    captured: Effects = []
    dead: Effects = []
    unknown: Effects = []


class Tally(Struct, frozen=True, kw_only=True):
    """A number that the aftermath form asks of each seat. Its effects come once for each."""

    name: Name
    limit: Annotated[int, Meta(ge=1, le=99)] = 20
    battles: Ids = []
    effects: Effects = []


class Fielded(Struct, frozen=True, kw_only=True):
    """One kind in a battle's own words. `fields` gives each of its marks a roster field."""

    as_: Id | None = field(default=None, name="as")
    split: Positive | None = None
    marks: dict[str, Any] = {}
    fields: dict[str, Id] = {}


class Foe(Struct, frozen=True, kw_only=True):
    name: Name
    kind: Id = "unit"
    figures: Positive = 1
    leader: bool = False
    marks: dict[str, Any] = {}


class Battle(Outcomes, frozen=True, kw_only=True):
    """With no `scenario`, it is played on a bare open table."""

    name: Name
    briefing: Text = ""
    sides: Literal["alone", "rival", "all"] = "rival"
    enemy: Name = "the enemy"
    enemies: Annotated[list[Foe], Meta(max_length=MOST_PIECES)] = []
    scenario: Name | None = None
    setup: dict[str, Any] = {}
    troops: dict[Id, Fielded] = {}
    most_units: Positive | None = None
    barred: Bars = []

    @property
    def is_open(self) -> bool:
        return self.scenario in (None, "open/table")


class Scoring(Struct, frozen=True, kw_only=True):
    """What each battle is worth in the standings."""

    win: Amount = 3
    draw: Amount = 1
    loss: Amount = 0
    bye: Amount = 3


class Options(ClubOptions, frozen=True, kw_only=True):
    pace: Annotated[
        Literal["turns", "free"],
        Meta(description="At a free pace nobody waits, and the umpire closes each round."),
    ] = "turns"
    books: Annotated[
        Literal["closed", "open", "approved"],
        Meta(description="Whether players may change their own forces, or may ask to."),
    ] = "closed"
    count: Annotated[
        list[Name], Meta(max_length=20, description="What each force counts, such as Gold.")
    ] = []
    rosters: Annotated[
        Literal["all", "team", "owner"], Meta(description="Who sees a seat's units and leaders.")
    ] = "all"
    scoring: Scoring | None = None
    most_points_win: Annotated[bool, Meta(description="If a result names no winner.")] = False
    losses: Annotated[
        Literal["taken", "noted"],
        Meta(description="If they are only noted, the effects after a battle decide who is lost."),
    ] = "taken"
    turns: Positive = 6
    ends: Annotated[
        FormulaText | None, Meta(description="It ends after a turn that leaves this true.")
    ] = None
    victory: Id = WINS
    target: Stock | None = None
    carry: Stock = 0
    battles_a_turn: Annotated[int, Meta(ge=1, le=20)] = 3
    headline: Ids = []


class Opening(Struct, frozen=True, kw_only=True):
    """Where a campaign that is already under way stands. Its `seats` give the stores and forces."""

    turn: Positive
    upkeep_paid: Annotated[bool, Meta(description="This turn's income and upkeep are done.")] = (
        False
    )
    wins: dict[Id, Count] = {}
    points: dict[Id, Amount] = {}
    drawn: Annotated[
        dict[Id, Annotated[list[Id], Meta(max_length=1000)]],
        Meta(description="The cards that are out of each deck, until it is reshuffled."),
    ] = {}
    marks: Annotated[
        dict[Id, Value], Meta(description="What effects have left on the campaign.")
    ] = {}


class Shown(Struct, frozen=True, kw_only=True):
    """The order in which each table's entries are shown. It starts as they were written."""

    resources: Annotated[list[Id], Meta(max_length=50)] = []
    things: Annotated[list[Id], Meta(max_length=500)] = []
    fields: Annotated[list[Id], Meta(max_length=100)] = []
    profile: Annotated[Headings, Meta(description="A profile's headings, as written.")] = []
    triggers: Annotated[list[Id], Meta(max_length=100)] = []
    awards: Annotated[list[Id], Meta(max_length=50)] = []


class OpenCampaign(ScreenedScenario, frozen=True, kw_only=True, dict=True):
    options: Options = Options()
    seats: Annotated[list[Seat], Meta(max_length=MOST_SEATS)]
    newcomer: Position = Position()
    holdings: Annotated[dict[Id, Holding], Meta(max_length=500)] = {}
    map: MapKeys | None = None
    opening: Opening | None = None
    standings: StandingsTable | None = None
    each_turn: Effects = []
    resources: Annotated[dict[Id, Resource], Meta(max_length=50)] = {}
    things: Annotated[dict[Id, Thing], Meta(max_length=500)] = {}
    fields: Annotated[dict[Id, Column], Meta(max_length=100)] = {}
    kinds: dict[Id, Kind] = {}
    actions: dict[Id, Action] = {}
    decks: dict[Id, Deck] = {}
    tables: dict[Id, RollTable] = {}
    battles: dict[Id, Battle] = {}
    open_table: dict[str, Any] = {}
    aftermath: dict[Id, Tally] = {}
    after: Outcomes = Outcomes()
    fates: Fates = Fates()
    barred: Barred = Barred()
    statuses: Annotated[dict[Id, Status], Meta(max_length=50)] = {}
    triggers: Annotated[dict[Id, Trigger], Meta(max_length=100)] = {}
    stages: Annotated[list[Stage], Meta(max_length=50)] = []
    awards: Annotated[dict[Id, Award], Meta(max_length=50)] = {}
    shown: Shown = Shown()

    def __post_init__(self) -> None:
        """Each name in `options.count` is a resource, unless there is one of that name."""
        named = {thing.name.casefold() for thing in {**self.resources, **self.things}.values()}
        for n, name in enumerate(self.options.count, 1):
            id = slug(name)[:50].strip("-") or f"count-{n}"
            if name.casefold() not in named and id not in self.things:
                force_setattr(self, "resources", {id: Resource(name=name), **self.resources})
        if self.map and self.map.has_fog:
            self._keep_behind_the_fog(self.map.armies_seen_by)

    def _keep_behind_the_fog(self, level: SeenBy) -> None:
        """Rosters would betray the armies, and stores the places that pay them."""
        rosters = narrowest([self.options.rosters, level])
        force_setattr(self, "options", replace(self.options, rosters=rosters))
        for table in ("resources", "things"):
            goods = getattr(self, table).items()
            hidden = {id: replace(it, seen_by=narrowest([it.seen_by, level])) for id, it in goods}
            force_setattr(self, table, hidden)

    @cached_property
    def goods(self) -> dict[str, Thing]:
        return {**self.resources, **self.things}

    @cached_property
    def counted(self) -> list[str]:
        """The resources that `options.count` names, in its order."""
        named = {each.name: id for id, each in self.resources.items()}
        return [named[name] for name in self.options.count if name in named]

    @cached_property
    def shown_resources(self) -> dict[str, Resource]:
        """For people to read. Rules go through a table in order of id."""
        return in_order(self.resources, [*self.shown.resources, *self.counted])

    @cached_property
    def shown_goods(self) -> dict[str, Thing]:
        return {**self.shown_resources, **in_order(self.things, self.shown.things)}

    @cached_property
    def shown_fields(self) -> dict[str, Column]:
        return in_order(self.fields, self.shown.fields)

    @cached_property
    def shown_awards(self) -> dict[str, Award]:
        return in_order(self.awards, self.shown.awards)

    @cached_property
    def triggers_in_order(self) -> dict[str, Trigger]:
        return in_order(self.triggers, self.shown.triggers)

    @cached_property
    def labels(self) -> dict[str, str]:
        goods = {id: thing.name for id, thing in self.shown_goods.items()}
        own = goods | {id: column.name for id, column in self.shown_fields.items()}
        own |= {id: status.name for id, status in self.statuses.items()}
        options, more = self.options, {"holds": "table held by", "gear.other": "other gear"}
        if not (self.standings or options.scoring) and options.victory in goods:
            more["score"] = goods[options.victory]
        if options.pace == "free":
            more["turn"] = "round"
        if self.map:
            stances = {id: each.name for id, each in self.map.all_stances.items()}
            more = stances | {id: each.name for id, each in self.map.places.items()} | more
        return own | {id: name for id, name in more.items() if id not in own}

    @cached_property
    def roster_numbers(self) -> list[str]:
        """The fields that a modifier or a status can change."""
        return [id for id, it in self.fields.items() if it.is_number and it.is_on_rosters]

    @cached_property
    def kept_from_players(self) -> set[str]:
        """The ids of the fields, resources and things that only the umpire sees."""
        every: list[tuple[str, Thing | Column]] = [*self.goods.items(), *self.fields.items()]
        return {id for id, each in every if each.seen_by == "umpire"}

    @cached_property
    def players_goods(self) -> dict[str, Thing]:
        """Those that a seat can give, wager or write in its books."""
        return {id: each for id, each in self.shown_goods.items() if each.seen_by != "umpire"}

    def positions(self) -> list[tuple[str, Seat | Position]]:
        """What each seat and a newcomer start with, each after its key."""
        seats = ((f"seats[{n}]", seat) for n, seat in enumerate(self.seats))
        return [*seats, ("newcomer", self.newcomer)]

    def key_of(self, id: str) -> str:
        """That of a resource or a thing."""
        return f"{'things' if id in self.things else 'resources'}.{id}"


CampaignBoard = Board[OpenCampaign]
CampaignTable = Table[OpenCampaign]
