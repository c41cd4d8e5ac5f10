"""A roster: a force as its player listed it elsewhere, in no ruleset's words yet."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.schema.types import Json

# A fraction of a point is only ever shown. It does not reach a log as a number.
Cost = int | float

MOST_HEADINGS = 100
COST = "cost"


class Model(Struct, frozen=True, kw_only=True):
    """So many figures that are alike. `kind` is the list's word for them, whatever their name.

    `profile` has their characteristics and any other columns as text, by lower-case heading.
    `gear` is what each of them carries. If they are not `counted`, the file gave no number.
    """

    name: str
    kind: str
    figures: int
    counted: bool = True
    profile: dict[str, str] = {}
    gear: list[str] = []
    rules: list[str] = []


class RosterUnit(Struct, frozen=True, kw_only=True):
    """`cost` is for all of its figures and their gear."""

    name: str
    figures: int
    cost: Cost
    kind: str
    models: list[Model]

    @property
    def strength(self) -> int | None:
        """Its figures, unless the file left them to be guessed."""
        return self.figures if any(model.counted for model in self.models) else None

    @property
    def profile(self) -> dict[str, str]:
        """That of its rank and file."""
        return max(self.models, key=lambda model: model.figures).profile

    @property
    def gear(self) -> list[str]:
        return list(dict.fromkeys(item for model in self.models for item in model.gear))

    @property
    def rules(self) -> list[str]:
        return list(dict.fromkeys(rule for model in self.models for rule in model.rules))


class Roster(Struct, frozen=True, kw_only=True):
    """`notes` says what was guessed or not understood. `stated` is the list's own total."""

    name: str
    units: list[RosterUnit]
    figures: int
    cost: Cost
    notes: list[str] = []
    stated: Cost | None = None

    @property
    def models(self) -> list[Model]:
        return [model for unit in self.units for model in unit.models]


def with_costs(roster: Roster) -> Roster:
    """Each unit's cost is in its profile, for a force that keeps profiles and has no prices."""
    if not any(unit.cost for unit in roster.units):
        return roster

    def costed(unit: RosterUnit) -> RosterUnit:
        cost = {COST: str(unit.cost)}
        return replace(unit, models=[replace(m, profile=m.profile | cost) for m in unit.models])

    return replace(roster, units=[costed(unit) for unit in roster.units])


def profile_headings(roster: Roster) -> list[str]:
    """They are in the file's order."""
    written = (heading[:120] for unit in roster.units for heading in unit.profile)
    return list(dict.fromkeys(filter(None, written)))[:MOST_HEADINGS]


class Enlisted(NamedTuple):
    """The keys of a scenario that a roster replaces whole, and how each unit was taken."""

    keys: Json
    notes: list[str]
