"""A warband campaign's file, and the mistakes in it that its types cannot catch."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from battles.engine import (
    BATTLE,
    Count,
    ForceCost,
    Id,
    Json,
    Limit,
    Malformed,
    Name,
    among,
    capital,
    mistake,
    suggestion,
)
from battles.engine.kit.validation import check_seats, near_miss
from battles.engine.schema.decoding import raise_first
from battles.engine.schema.types import MOST_SEATS
from battles.warriors import Profile, check_profile
from campaign.kit.effects.vocabulary import Vocabulary
from campaign.kit.seats import RESERVED_IDS
from campaign.rules.warband.marks import Pick
from campaign.rules.warband.prices import (
    Gold,
    PriceList,
    Recruit,
    Words,
    cost,
    goods,
    plain_warband,
    why_not_mustered,
    why_unknown,
)
from campaign.rules.warband.tables import Tables, check_tables
from campaign.rules.warband.vocabulary import effect_mistakes, idle_effects, vocabulary_of

# A warrior's id is made of a seat's and a kind's.
_LONGEST_ID = 24
# Any other trait is only shown.
_TRAITS_READ = ("animal", "large", "never-runs", "no-experience", "old-wound", "one-armed")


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
    owed: Annotated[
        list[Pick],
        Meta(max_length=20, description="Advances that are rolled, and still to be picked."),
    ] = []


class Sheet(Struct, frozen=True):
    """With `gold` it is an opening position, taken as it stands. With none it is paid for."""

    warriors: Annotated[list[Veteran], Meta(max_length=40)] = []
    gold: Annotated[
        Gold | None, Meta(description="What it has now. Left out, it pays for its warriors anew.")
    ] = None
    shards: Count = 0
    water: Annotated[Count | None, Meta(description="Left out, it is all that they carry.")] = None
    water_price: Annotated[Count, Meta(description="As rolled after its last battle.")] = 0
    stash: dict[Id, Count] = {}
    sold: Annotated[bool, Meta(description="It has had its sale since its last battle.")] = False


class Warband(Struct, frozen=True):
    seat: Id
    name: Name
    won: Count = 0
    drawn: Count = 0
    lost: Count = 0


class Campaign(PriceList, frozen=True, kw_only=True, dict=True):
    first_round: Annotated[int, Meta(ge=1, le=200)] = 1
    warbands: Annotated[list[Warband], Meta(max_length=MOST_SEATS)] = []
    private: Annotated[dict[Id, Sheet], Meta(title="Private sheets")] = {}
    maximum: Profile
    tables: Tables
    # Keys laid over the scenario of each battle that the engine plays.
    battle: Json = {}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_of(self, self.tables)

    def check(self) -> None:
        _check_lists(self)
        check_tables(self.tables)
        _check_warbands(self)
        raise_first(effect_mistakes(self.vocabulary, self.tables))

    def idle_entries(self) -> Iterator[Malformed]:
        return idle_effects(self.vocabulary, self.tables)

    def opening_mistakes(self) -> Iterator[Malformed]:
        for warband in self.warbands[: self.options.players]:
            key, sheet = f"private.{warband.seat}", self.private.get(warband.seat, Sheet())
            yield from _sheet_mistakes(self, sheet, key)

    def force_costs(self) -> Iterator[ForceCost]:
        for warband in self.warbands[: self.options.players]:
            sheet = self.private.get(warband.seat, Sheet())
            if sheet.gold is None:
                total = sum(cost(self, each) for each in sheet.warriors if each.kind in self.kinds)
                key = f"private.{warband.seat}"
                yield ForceCost(key, warband.name, total, self.options.gold, "gold")

    def newcomers_sheet(self, seat: str) -> Sheet:
        """The file's own for that seat, if it has one that can be raised, or else a plain one."""
        sheet = self.private.get(seat)
        if sheet and not any(_sheet_mistakes(self, sheet, seat)):
            return sheet
        return Sheet([Veteran(**asdict(recruit)) for recruit in plain_warband(self)])

    def harmless_slips(self) -> Iterator[Malformed]:
        for id, kind in self.kinds.items():
            yield from trait_slips(f"kinds.{id}", kind.traits)
        for warband in self.warbands[: self.options.players]:
            yield from _sheet_slips(self, warband)

    def opening_form(self) -> dict[str, Limit]:
        gear = among({id: item.name for id, item in self.gear.items()})
        kinds = among({id: kind.name for id, kind in self.kinds.items()})
        sheet = {"stash": gear, "warriors": Limit(fields={"kind": kinds, "gear": gear})}
        seats = {warband.seat: capital(warband.name) for warband in self.warbands}
        private = among(seats, value=Limit(fields=sheet))
        return {"first_round": Limit(), "warbands": Limit(), "private": private}


def trait_slips(key: str, traits: Words) -> Iterator[Malformed]:
    for i, trait in enumerate(traits):
        if meant := near_miss(trait, _TRAITS_READ):
            yield mistake(f"{key}.traits[{i}]", f"no rule reads {trait!r}. Did you mean {meant!r}?")


def _sheet_slips(scenario: Campaign, warband: Warband) -> Iterator[Malformed]:
    key, sheet = f"private.{warband.seat}", scenario.private.get(warband.seat, Sheet())
    for i, warrior in enumerate(sheet.warriors):
        yield from trait_slips(f"{key}.warriors[{i}]", warrior.traits)
        is_hero = scenario.kinds[warrior.kind].hero if warrior.hero is None else warrior.hero
        if warrior.leader and not is_hero:
            yield mistake(f"{key}.warriors[{i}].leader", "only a hero leads. Give hero = true too")


def _check_warbands(scenario: Campaign) -> None:
    if scenario.muster:
        raise mistake("muster", "a campaign takes its warbands from `private`")
    if scenario.first_round > scenario.options.rounds:
        raise mistake("options.rounds", f"the campaign starts in round {scenario.first_round}")
    seats = [warband.seat for warband in scenario.warbands]
    if len(seats) < scenario.options.players:
        problem = f"the scenario has only {len(seats)} warbands. Start it, and use `add-seat`"
        raise mistake("options.players", problem)
    check_seats("warbands", seats, [*RESERVED_IDS, BATTLE])
    for i, seat in enumerate(seats):
        if len(seat) > _LONGEST_ID:
            raise mistake(f"warbands[{i}].seat", f"it has {_LONGEST_ID} characters at most")


def _check_lists(scenario: Campaign) -> None:
    for id, kind in scenario.kinds.items():
        check_profile(f"kinds.{id}.profile", kind.profile)
    check_profile("maximum", scenario.maximum)
    for id in scenario.kinds:
        if len(id) > _LONGEST_ID:
            raise mistake(f"kinds.{id}", f"an id has {_LONGEST_ID} characters at most")
    for id in ("gold", "shards", "water", "points"):
        if id in scenario.gear:
            raise mistake(f"gear.{id}", "the ledger has that name already")
    for id in scenario.options.catch_up:
        if id not in (known := goods(scenario)):
            problem = f"give gold, shards or gear, and not {id!r}.{suggestion(id, known)}"
            raise mistake("options.catch_up", problem)
    if (free := scenario.limits.free) not in scenario.gear:
        raise mistake("limits.free", f"there is no {free!r}.{suggestion(free, scenario.gear)}")


def _sheet_mistakes(scenario: Campaign, sheet: Sheet, key: str) -> Iterator[Malformed]:
    for i, warrior in enumerate(sheet.warriors):
        if why := why_unknown(scenario, warrior):
            yield mistake(f"{key}.warriors[{i}]", why)
        if warrior.hero and warrior.number > 1:
            yield mistake(f"{key}.warriors[{i}].number", "each hero has a line of his own")
    for item in sheet.stash:
        if item not in scenario.gear:
            yield mistake(f"{key}.stash", f"there is no {item!r}.{suggestion(item, scenario.gear)}")
    known = not any(why_unknown(scenario, warrior) for warrior in sheet.warriors)
    is_paid_for = sheet.warriors and sheet.gold is None
    if known and is_paid_for and (why := why_not_mustered(scenario, sheet.warriors)):
        yield mistake(key, f"{why} To take the warband as it stands, give its `gold`.")
