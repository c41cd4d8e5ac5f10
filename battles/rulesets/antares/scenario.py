"""All the data of a game of Antares. Its figures are in common.toml and scenarios/."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from battles.engine import Count, Feature, Id, Length, Scenario

CREATURES = "creatures"
GULPER = "gulper"
NEST = "nest"
NESTS = 3
MOST_UNITS = 20
MOST_MODELS = 20

Reach = Annotated[Length, Meta(ge=0, le=50_000)]
Size = Annotated[Length, Meta(ge=50, le=2_000)]
Stat = Annotated[int, Meta(ge=1, le=30)]
Few = Annotated[int, Meta(ge=1, le=6)]
Figures = Annotated[int, Meta(ge=0, le=MOST_MODELS)]
Modifier = Annotated[int, Meta(ge=-10, le=10)]
Turn = Annotated[int, Meta(ge=1, le=100)]
Kinds = Annotated[list[Id], Meta(min_length=1, max_length=MOST_UNITS)]


class Options(Struct, frozen=True, kw_only=True):
    """`red` and `blue` are the two seats' factions. The forces are raised once, at the start."""

    red: Id
    blue: Id
    points: Count
    hatchling: Id
    end_on_break: bool
    six_turns: bool
    turn_limit: Turn


class Mode(Struct, frozen=True, kw_only=True):
    """One way to fire a weapon. Each range is where that band ends."""

    effective: Reach
    long: Reach
    extreme: Reach | None = None
    strike: Count
    shots: Few = 1
    rapid_fire: bool = False

    @property
    def ranges(self) -> list[int]:
        return [self.effective, self.long, *([self.extreme] if self.extreme else [])]


Weapon = Annotated[dict[Id, Mode], Meta(min_length=1, max_length=6)]


class Profile(Struct, frozen=True, kw_only=True):
    """`across` is the footprint of the whole unit. `attacks` and `strike` are for assaults."""

    name: Annotated[str, Meta(min_length=1, max_length=60)]
    ag: Stat
    acc: Stat
    str: Stat
    res: Stat
    init: Stat
    co: Stat
    move: Reach
    across: Size
    attacks: Few = 1
    strike: Count = 0
    large: bool = False


class Squad(Profile, frozen=True, kw_only=True):
    faction: Id
    points: Annotated[int, Meta(ge=1, le=999)]
    figures: Annotated[int, Meta(ge=1, le=MOST_MODELS)]
    weapon: Id | None = None
    suspensored: bool = False


class Creature(Profile, frozen=True, kw_only=True):
    wounds: Stat = 1


class Victory(Struct, frozen=True, kw_only=True):
    drone: Count
    egg: Count
    gulper: Count
    unit: Count


class Faction(Struct, frozen=True, kw_only=True):
    """Its default force is as many of its `squad` as the points buy."""

    name: Annotated[str, Meta(min_length=1, max_length=40)]
    squad: Id
    distorts: bool = False
    victory: Victory


class Ground(Struct, frozen=True, kw_only=True):
    going: Literal["open", "difficult", "obstacle"] = "open"
    sight: Literal["clear", "light", "dense"] = "clear"
    cover: bool = False


class Modifiers(Struct, frozen=True, kw_only=True):
    fire_order: Modifier
    pin: Modifier
    rapid_fire: Modifier
    long_range: Modifier
    extreme_range: Modifier
    light_terrain: Modifier
    dense_terrain: Modifier
    large_target: Modifier
    cover: Modifier
    charging: Modifier


class Distances(Struct, frozen=True, kw_only=True):
    """`model` is one model's base. Two measures within `slack` of each other count as equal."""

    model: Size
    slack: Reach
    behind_cover: Reach


class Nests(Struct, frozen=True, kw_only=True):
    across: Size
    apart: Reach
    clear_of_terrain: Reach
    tremor: Reach
    hatch_on: Annotated[int, Meta(ge=1, le=11)]


class ShortGame(Struct, frozen=True, kw_only=True):
    turns: Turn
    one_more_on: Annotated[int, Meta(ge=1, le=11)]


class Antares(Scenario, frozen=True, kw_only=True):
    options: Options
    # A seat's own list of squads, in place of its faction's default force.
    forces: dict[Literal["red", "blue"], Kinds] = {}
    # A kind that is not under `grounds` is only scenery.
    terrain: Annotated[list[Feature], Meta(max_length=60)] = []
    nests: Nests
    short_game: ShortGame
    distances: Distances
    modifiers: Modifiers
    grounds: Annotated[dict[Id, Ground], Meta(max_length=40)]
    weapons: Annotated[dict[Id, Weapon], Meta(max_length=40)]
    squads: Annotated[dict[Id, Squad], Meta(max_length=60)]
    factions: Annotated[dict[Id, Faction], Meta(max_length=20)]
    creatures: Annotated[dict[Id, Creature], Meta(max_length=20)]

    def faction(self, seat: str) -> Faction:
        """A mustered force is of its first troop's faction."""
        for force in self.mustered:
            if force.seat == seat:
                return self.factions[self.squads[force.troops[0].kind].faction]
        return self.factions[self.options.red if seat == "red" else self.options.blue]

    def force(self, seat: Literal["red", "blue"]) -> list[str]:
        squad = self.faction(seat).squad
        return self.forces.get(seat) or [squad] * (self.options.points // self.squads[squad].points)

    def check(self) -> None:
        # The checks are written against this class, so they can only be imported after it.
        from battles.rulesets.antares.checks import check

        check(self)
