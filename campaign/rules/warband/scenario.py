"""A warband campaign's data: who can be hired, what things cost, and the tables."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from battles.engine import Count, Id, Json, Name, Positive, Scenario
from battles.warriors import Characteristic, Profile

Words = Annotated[list[Name], Meta(max_length=40)]
MOST_ITEMS = 20
Items = Annotated[list[Id], Meta(max_length=MOST_ITEMS)]
Gold = Annotated[int, Meta(ge=0, le=100_000)]
MOST_FIGURES = 40
Figures = Annotated[int, Meta(ge=1, le=MOST_FIGURES)]
Played = Literal["engine", "table"]
Owed = Annotated[list[Literal["skill", "choice"]], Meta(max_length=100)]


class Options(Struct, frozen=True):
    players: Annotated[int, Meta(ge=2, le=8)] = 2
    rounds: Annotated[int, Meta(ge=1, le=200)] = 4
    gold: Gold = 500
    # How a battle is played, unless the umpire says otherwise as it opens.
    battles: Played = "engine"
    open_sheets: bool = False


class Kind(Struct, frozen=True, kw_only=True):
    name: Name
    gold: Gold
    xp: Count = 0
    hero: bool = False
    leader: bool = False
    most: Count | None = None
    profile: Profile
    traits: Words = []


class Item(Struct, frozen=True):
    """A battle knows an `adjudicated` item only by name, and the umpire plays its effect."""

    name: Name
    gold: Gold
    adjudicated: bool = False


class Recruit(Struct, frozen=True, omit_defaults=True, kw_only=True):
    kind: Id
    name: Name | None = None
    number: Annotated[Figures, Meta(description="How many henchmen are in the group.")] = 1
    gear: Annotated[Items, Meta(description="For each of them. One dagger is free.")] = []


class Veteran(Recruit, frozen=True, kw_only=True):
    """A warrior of a campaign already under way. What is left out is as for his kind."""

    xp: Count | None = None
    profile: Profile = {}
    hero: bool | None = None
    leader: bool | None = None
    skills: Words = []
    traits: Words = []
    misses: Count = 0
    captured: bool = False


class Sheet(Struct, frozen=True):
    """With `gold` it is an opening position, taken as it stands. With none it is paid for."""

    warriors: Annotated[list[Veteran], Meta(max_length=40)] = []
    gold: Gold | None = None
    shards: Count = 0
    water: Count | None = None
    water_price: Count = 0
    stash: dict[Id, Count] = {}


class Warband(Struct, frozen=True):
    seat: Id
    name: Name
    won: Count = 0
    drawn: Count = 0
    lost: Count = 0


class Limits(Struct, frozen=True):
    least: Figures
    most: Figures
    heroes: Figures
    group: Figures
    free: Id
    gold_per_xp: Count


class Outcome(Struct, frozen=True, kw_only=True):
    """What a roll of `upto` or less does to a hero. He misses 1d`misses` battles."""

    upto: Positive
    name: Name
    fate: Literal["lives", "dead", "captured", "more-rolls"] = "lives"
    lowers: Characteristic | None = None
    trait: Name | None = None
    retires_if_twice: bool = False
    misses: Annotated[int, Meta(ge=0, le=6)] = 0
    robbed: bool = False
    xp: Count = 0
    adjudicated: bool = False


class Injury(Outcome, frozen=True, kw_only=True):
    then: list[Outcome] = []


class Advance(Struct, frozen=True):
    """Where it `raises` one of two, a die picks, or else the player does."""

    upto: Positive
    gives: Literal["rise", "choice", "skill", "talent"] = "rise"
    raises: Annotated[list[Characteristic], Meta(max_length=2)] = []


class Ladder(Struct, frozen=True):
    at: list[Positive]
    table: Annotated[list[Advance], Meta(min_length=1)]


class Tables(Struct, frozen=True):
    henchman_dies: Annotated[int, Meta(ge=0, le=6)]
    injuries: Annotated[list[Injury], Meta(min_length=1)]
    rating: Count
    rating_large: Count
    # The least gap in rating for each point of experience.
    underdog: list[Positive]
    heroes: Ladder
    henchmen: Ladder
    exploration_dice: Positive
    # The least total for each shard.
    shards: list[Positive]
    # The most warriors for each column of `sale` but the last. Its rows are by shards sold.
    sale_columns: list[Positive]
    sale: Annotated[list[list[Gold]], Meta(min_length=1)]


class Campaign(Scenario, frozen=True, kw_only=True):
    options: Options = Options()
    first_round: Annotated[int, Meta(ge=1, le=200)] = 1
    warbands: Annotated[list[Warband], Meta(max_length=8)] = []
    private: dict[Id, Sheet] = {}
    kinds: dict[Id, Kind]
    maximum: Profile
    gear: dict[Id, Item]
    limits: Limits
    tables: Tables
    # Keys laid over the scenario of each battle that the engine plays.
    battle: Json = {}

    def check(self) -> None:
        from campaign.rules.warband.checks import check

        check(self)
