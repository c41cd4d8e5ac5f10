"""Sandstorm's data: warbands, profiles, gear, ground and tables."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from battles.engine import Count, Id, Length, Name, Point, Scenario, Shape
from battles.warriors import Profile, Stat

Words = Annotated[list[Name], Meta(max_length=60)]
Face = Annotated[int, Meta(ge=1, le=7)]
Modifier = Annotated[int, Meta(ge=-6, le=6)]
Sight = Literal["spirit", "nothing", "valuable", "oasis"]

MOST_WARRIORS = 40


class Options(Struct, frozen=True):
    players: Annotated[int, Meta(ge=2, le=4)] = 2
    # Turns for each warband.
    turn_limit: Annotated[int, Meta(ge=1, le=200)] = 20
    terrain_each: Annotated[int, Meta(ge=0, le=10)] = 3
    open_sheets: bool = False


class Kind(Struct, frozen=True):
    name: Name
    profile: Profile
    traits: Words = []


class Warrior(Struct, frozen=True, kw_only=True):
    """A hero, or a group of `number` henchmen. `profile` and `traits` are laid over its kind's."""

    id: Id
    name: Name
    kind: Id
    number: Annotated[int, Meta(ge=1, le=MOST_WARRIORS)] = 1
    gear: Annotated[list[Id], Meta(max_length=60)] = []
    profile: Profile = {}
    traits: Words = []


class Sheet(Struct, frozen=True):
    """With no `water`, the warband carries all that it can. Its maximum is worked out if absent."""

    warriors: Annotated[list[Warrior], Meta(max_length=MOST_WARRIORS)] = []
    water: Count | None = None
    most_water: Count | None = None


class Warband(Struct, frozen=True):
    seat: Id
    name: Name


class Weapon(Struct, frozen=True):
    """With a `range` it shoots at its own `strength`; with none that is added to its bearer's."""

    name: Name
    range: Length = 0
    strength: Annotated[int, Meta(ge=-6, le=10)] = 0
    # How much harder it makes a save, beyond what its Strength does.
    pierces: Modifier = 0
    stuns_from: Face | None = None
    parries: bool = False
    strikes: Literal["first", "in-order", "last"] = "in-order"
    grip: Literal["one-hand", "no-second-weapon", "both-hands"] = "one-hand"
    move_or_fire: bool = False
    reloads: bool = False


class Armour(Struct, frozen=True):
    """`protects` is how many faces of the die it saves on."""

    name: Name
    worn: Literal["body", "arm", "head"]
    protects: Annotated[int, Meta(ge=0, le=5)] = 0
    parries: bool = False


class Terrain(Struct, frozen=True):
    name: Name
    shape: Shape
    difficult: bool = False
    cover: bool = False
    blocks_sight: bool = False


class Feature(Struct, frozen=True):
    kind: Id
    at: Point


class Distances(Struct, frozen=True):
    base: Length
    token: Length
    sight: Length
    no_running: Length
    leader: Length
    oasis: Length
    mirage_from_edge: Length
    mirages_apart: Length
    deploy_two: Length
    deploy_more: Length


class Critical(Struct, frozen=True):
    wounds: Annotated[int, Meta(ge=1, le=6)]
    save: bool
    injury: Modifier = 0


class Tables(Struct, frozen=True):
    phantom_move: Stat
    # By the 2d6's total, from 2.
    mirage: Annotated[list[Sight], Meta(min_length=11, max_length=11)]
    # By Strength less Toughness, from -4 or worse to +2 or better. A 7 never wounds.
    wound: Annotated[list[Face], Meta(min_length=7, max_length=7)]
    critical: Annotated[list[Critical], Meta(min_length=6, max_length=6)]
    shooting: dict[Literal["cover", "long range", "moved", "large target"], Modifier]
    hit_weaker: Face
    hit_equal: Face
    hit_master: Face
    stunned_from: Face
    out_from: Face
    helmet: Face
    rout_percent: Annotated[int, Meta(ge=1, le=100)]


class Sandstorm(Scenario, frozen=True, kw_only=True):
    options: Options = Options()
    warbands: Annotated[list[Warband], Meta(max_length=4)] = []
    private: dict[Id, Sheet] = {}
    laid: Annotated[list[Feature], Meta(max_length=100)] = []
    kinds: dict[Id, Kind]
    weapons: dict[Id, Weapon]
    armour: dict[Id, Armour]
    terrain: Annotated[dict[Id, Terrain], Meta(min_length=1)]
    distances: Distances
    tables: Tables

    def check(self) -> None:
        from battles.rulesets.mordheim.checks import check

        check(self)
