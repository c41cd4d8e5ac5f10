"""The part of a scenario that every ruleset shares."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from battles.engine.geometry.points import Point
from battles.engine.geometry.zones import Zone
from battles.engine.log.prompts import Limit
from battles.engine.log.screen import NO_SCREEN, Screen
from battles.engine.play.reports import Force, Muster
from battles.engine.schema.decoding import raise_first
from battles.engine.schema.errors import Malformed
from battles.engine.schema.lengths import Unit
from battles.engine.schema.types import Id, Name, Text


class ForceCost(Struct, frozen=True):
    """What the force at a `key` costs, and the `most` that it may, in some `coin`."""

    key: str
    name: str
    cost: int
    most: int
    coin: str = "points"


class Scenario(Struct, frozen=True, kw_only=True):
    """All the data of one game, kept whole in its first record.

    A ruleset's subclass adds its own keys, `options` among them. Tables come in order of key, so
    whatever has an order of its own must be a list. A table named `private` is keyed by seat, and
    each seat sees only its own part.
    """

    id: Annotated[str, Meta(pattern="^[a-z0-9_-]+/[a-z0-9_-]+$", max_length=120)]
    ruleset: Id
    name: Name
    about: Text = ""
    unit: Unit = "cm"
    table: Point | None = None
    real_dice: list[Id] = []
    muster: Muster | None = None

    @property
    def whole_table(self) -> Zone:
        if self.table is None:
            raise ValueError(f"{self.name} has no table")
        return Zone(Point(0, 0), self.table)

    @property
    def corner(self) -> Point:
        """The table's south-east corner."""
        return self.whole_table.south_east

    @property
    def mustered(self) -> list[Force]:
        """The forces that a campaign has sent, if any."""
        return self.muster.forces if self.muster else []

    def check(self) -> None:
        """Raise `mistake(key, problem)` for whatever the types alone cannot catch."""
        raise_first(self.mistakes())

    def mistakes(self) -> Iterator[Malformed]:
        """Yield them here instead, and `hongo check` names all of them at once.

        Its values may then be empty stand-ins for those that could not be read.
        """
        return iter(())

    def opening_mistakes(self) -> Iterator[Malformed]:
        """Yield those that matter only at the start, such as a force that costs too much.

        They stop no house rule, and no fork.
        """
        return iter(())

    def idle_entries(self) -> Iterator[Malformed]:
        """Yield what is well formed and can never do anything, such as a row beyond its dice.

        `hongo check` and `hongo new` warn of these, and a house rule that adds one is refused.
        """
        return iter(())

    def harmless_slips(self) -> Iterator[Malformed]:
        """Yield what does no harm but cannot be meant, such as a misspelt trait.

        They stop a new game, and a house rule that adds one. A stored game may hold any.
        """
        return iter(())

    def force_costs(self) -> Iterator[ForceCost]:
        """Yield each force that has a budget. It is asked of a draft, which may hold mistakes."""
        return iter(())

    def opening_form(self) -> dict[str, Limit]:
        """The keys, in order and with their choices, that take up a campaign already under way."""
        return {}


class ScreenedScenario(Scenario, frozen=True, kw_only=True):
    """One whose own keys may declare secrets. This is for hongo's own use, and is not public."""

    @property
    def secrecy_screen(self) -> Screen:
        return NO_SCREEN


def declared_screen(scenario: Scenario) -> Screen:
    return scenario.secrecy_screen if isinstance(scenario, ScreenedScenario) else NO_SCREEN
