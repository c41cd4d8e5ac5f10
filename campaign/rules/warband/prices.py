"""Who can be hired, what things cost, and what a warband may hold."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from battles.engine import Count, Id, Name, Scenario, suggestion
from battles.engine.schema.types import MOST_SEATS
from battles.warriors import Profile
from campaign.kit.club.options import ClubOptions

MOST_WORDS = 40
Words = Annotated[list[Name], Meta(max_length=MOST_WORDS)]
MOST_ITEMS = 20
Items = Annotated[list[Id], Meta(max_length=MOST_ITEMS)]
Gold = Annotated[int, Meta(ge=0, le=100_000)]
MOST_FIGURES = 40
Figures = Annotated[int, Meta(ge=1, le=MOST_FIGURES)]
Played = Literal["engine", "table"]
Matter = Literal["injuries", "captives", "thirst", "exploration"]


class Options(ClubOptions, frozen=True, kw_only=True):
    results: Annotated[
        Literal["umpire", "rival"],
        Meta(
            title="Whose word a result needs",
            description="The umpire's approval, or the rival's confirmation. The first word will "
            "not do, since it cannot tell the rival's casualties.",
        ),
    ] = "umpire"
    challenges: Annotated[bool, Meta(description="Players arrange their own battles.")] = True
    trades: Annotated[bool, Meta(description="Players may give and trade.")] = True
    players: Annotated[
        int, Meta(ge=2, le=MOST_SEATS, description="How many start. More can join at any time.")
    ] = 2
    rounds: Annotated[int, Meta(ge=1, le=200)] = 4
    gold: Gold = 500
    battles: Annotated[
        Played,
        Meta(
            description="Whether battles are played here by the engine, or at a real table with "
            "the result typed in. The umpire can say otherwise for each."
        ),
    ] = "engine"
    # The first release kept none, and its games must replay. `common.toml` lists them all.
    tasks: Annotated[
        list[Matter],
        Meta(max_length=4, description="What stays on the umpire's home until it is ticked off."),
    ] = []
    open_sheets: Annotated[
        bool,
        Meta(
            description="Every player sees every warband's warriors, gold and gear. "
            "A sheet that has been opened stays open."
        ),
    ] = False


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


class Limits(Struct, frozen=True):
    least: Figures
    most: Figures
    heroes: Figures
    group: Figures
    free: Id
    gold_per_xp: Count


class PriceList(Scenario, frozen=True, kw_only=True):
    """The part of the campaign's file that says what can be bought."""

    options: Options = Options()
    kinds: dict[Id, Kind]
    gear: dict[Id, Item]
    limits: Limits


class Line(NamedTuple):
    """A hero or a henchman group, as the limits count it."""

    kind: str
    hero: bool
    figures: int


def line_of(scenario: PriceList, recruit: Recruit) -> Line:
    return Line(recruit.kind, scenario.kinds[recruit.kind].hero, recruit.number)


def price(scenario: PriceList, item: str) -> int:
    return scenario.gear[item].gold if item in scenario.gear else 0


def with_free_dagger(scenario: PriceList, gear: Sequence[str]) -> list[str]:
    free = scenario.limits.free
    return list(gear) if free in gear else [*gear, free]


def kit_cost(scenario: PriceList, gear: Sequence[str]) -> int:
    whole = sum(price(scenario, item) for item in with_free_dagger(scenario, gear))
    return whole - price(scenario, scenario.limits.free)


def cost(scenario: PriceList, recruit: Recruit) -> int:
    return recruit.number * (scenario.kinds[recruit.kind].gold + kit_cost(scenario, recruit.gear))


def why_no_item(scenario: PriceList, items: Sequence[str]) -> str:
    unknown = next((item for item in items if item not in scenario.gear), None)
    return f"there is no {unknown!r}.{suggestion(unknown, scenario.gear)}" if unknown else ""


def why_unknown(scenario: PriceList, recruit: Recruit) -> str:
    if recruit.kind not in scenario.kinds:
        return f"there is no kind {recruit.kind!r}.{suggestion(recruit.kind, scenario.kinds)}"
    if scenario.kinds[recruit.kind].hero and recruit.number > 1:
        return "each hero has a line of his own."
    return why_no_item(scenario, recruit.gear)


def why_too_many(scenario: PriceList, lines: Sequence[Line]) -> str:
    limits = scenario.limits
    if sum(line.figures for line in lines) > limits.most:
        return f"a warband has {limits.most} warriors at most."
    if sum(line.hero for line in lines) > limits.heroes:
        return f"a warband has {limits.heroes} heroes at most."
    if any(line.figures > limits.group for line in lines):
        return f"a group has {limits.group} henchmen at most."
    for id, kind in scenario.kinds.items():
        if kind.most is not None and sum(n for k, _, n in lines if k == id) > kind.most:
            return f"a warband has no more than {kind.most} of the kind {kind.name.lower()}."
    return ""


def plain_warband(scenario: PriceList) -> list[Recruit]:
    """A small warband that any player could muster, or none if the price list allows no such."""
    kinds = ("captain", "champion", "youngblood", "warrior")
    band = [
        Recruit(kind=kind, number=4 if kind == "warrior" else 1, gear=["axe"]) for kind in kinds
    ]
    known = not any(why_unknown(scenario, recruit) for recruit in band)
    return band if known and not why_not_mustered(scenario, band) else []


def goods(scenario: PriceList) -> dict[str, str]:
    """What can change hands. Water cannot, since how much a warband can carry is its secret."""
    gear = {id: item.name for id, item in scenario.gear.items()}
    return {"gold": "Gold", "shards": "Shards", **gear}


def why_not_mustered(scenario: PriceList, recruits: Sequence[Recruit]) -> str:
    if sum(scenario.kinds[recruit.kind].leader for recruit in recruits) != 1:
        return "a warband starts with one leader."
    if sum(recruit.number for recruit in recruits) < scenario.limits.least:
        return f"a warband starts with {scenario.limits.least} warriors or more."
    if why := why_too_many(scenario, [line_of(scenario, recruit) for recruit in recruits]):
        return why
    total, gold = sum(cost(scenario, recruit) for recruit in recruits), scenario.options.gold
    return f"that warband costs {total} gold, and there is {gold}." if total > gold else ""
