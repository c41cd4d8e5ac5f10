"""Finds rulesets, and through them scenarios and rules."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from msgspec import Struct

from battles.engine.log.screen import NO_SCREEN, Screen
from battles.engine.log.state import State
from battles.engine.play.catalogue import (
    Rulebook,
    RuleText,
    gather,
    rulebook,
    scenario_ids,
    validated,
)
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.play.scenario import declared_screen
from battles.engine.schema.decoding import mistake
from battles.engine.schema.errors import Malformed, NotFound, suggestion
from battles.engine.schema.types import SPECTATOR, UMPIRE, Json
from battles.engine.umpire.house_rules import with_options
from campaign import plugins

_HOMES = ("battles.rulesets", "campaign.rules")
_registered: dict[str, AnyRuleset] = {}


def register(ruleset: AnyRuleset) -> None:
    """Add a ruleset for this process. A package does it for good with an entry point."""
    _registered[ruleset.name] = ruleset


@cache
def _shipped() -> dict[str, str]:
    """Each is a folder, imported only when wanted, so that a command pays for one alone."""
    return {
        folder.name.replace("_", "-"): f"{home}.{folder.name}"
        for home in _HOMES
        for folder in iter_modules(import_module(home).__path__)
    }


def find(name: str) -> AnyRuleset | None:
    if name in _registered:
        return _registered[name]
    if name in _shipped():
        ruleset: AnyRuleset = import_module(_shipped()[name]).RULESET
        return ruleset
    return plugins.load(name)


def screen_of(state: State) -> Screen:
    """A game whose ruleset is missing, or cannot read its scenario, has its records' filter."""
    ruleset = ruleset_of(state)
    try:
        return declared_screen(ruleset.scenario_of(state)) if ruleset else NO_SCREEN
    except Malformed:
        return NO_SCREEN


def lens_of(state: State, seat: str) -> str:
    """Whose secrets a seat is shown. An umpire who also plays is shown none."""
    is_blind = seat == UMPIRE and screen_of(state).blinds_the_umpire(state)
    return SPECTATOR if is_blind else seat


def ruleset_of(state: State) -> AnyRuleset | None:
    return find(str(state.scenario.get("ruleset")))


def rulesets() -> list[AnyRuleset]:
    for name in sorted(_shipped().keys() & plugins.installed()):
        plugins.pass_over(name, "one of hongo's own rulesets has that name")
    names = sorted({*_shipped(), *plugins.installed(), *_registered})
    return [ruleset for name in names if (ruleset := find(name))]


def all_scenario_ids() -> list[str]:
    return [id for ruleset in rulesets() for id in scenario_ids(ruleset)]


def _owner(id: str) -> AnyRuleset | None:
    def candidates() -> Iterator[AnyRuleset | None]:
        """The likely ones first, so that no plug-in is loaded for another ruleset's game."""
        shelf = id.partition("/")[0]
        yield from (find(name) for name in _shipped() if name.startswith(shelf))
        yield find(shelf)
        yield from rulesets()

    return next((each for each in candidates() if each and id in scenario_ids(each)), None)


def ruleset_for(source: Json) -> AnyRuleset:
    """The ruleset that a file's keys name, or that has the scenario which they extend."""
    if (parent := source.get("extends")) is not None:
        if (ruleset := _owner(str(parent))) is None:
            hint = suggestion(str(parent), all_scenario_ids())
            raise NotFound(f"There is no scenario {parent!r}.{hint}")
    elif (name := source.get("ruleset")) is None:
        raise Malformed('A scenario needs a key such as extends = "tusk/the-hunt", or `ruleset`.')
    elif (ruleset := find(str(name))) is None:
        hint = suggestion(str(name), [ruleset.name for ruleset in rulesets()])
        raise mistake("ruleset", f"there is no ruleset {name!r}.{hint}")
    if source.get("ruleset", ruleset.name) != ruleset.name:
        raise mistake("ruleset", f"it must be {ruleset.name!r}, as the scenario extends {parent}.")
    return ruleset


def scenario(source: str | Json, options: Json | None = None) -> tuple[AnyRuleset, Json]:
    """A whole, checked scenario, from an id or from a file's keys."""
    source = {"extends": source} if isinstance(source, str) else source
    ruleset = ruleset_for(source)
    whole = validated(ruleset, gather(ruleset, source))
    return ruleset, validated(ruleset, with_options(whole, options)) if options else whole


def rulebooks() -> dict[str, Rulebook]:
    books = {ruleset.name: rulebook(ruleset.package) for ruleset in rulesets()}
    return {**books, "club": rulebook("campaign.kit"), "game": rulebook("battles.engine")}


def rules(id: str | None = None) -> list[RuleText]:
    """All rules, those of one game, or one by its id."""
    books = rulebooks()
    every = [rule for book in books.values() for rule in book.rules]
    if id is None:
        return every
    found = (
        books[id].rules if id in books else [r for r in every if id in (r.id, r.id.split(".")[0])]
    )
    if not found:
        raise NotFound(
            f"There is no rule {id!r}.{suggestion(id, [*books, *(r.id for r in every)])}"
        )
    return found


class Listing(Struct, frozen=True):
    id: str
    kind: str
    name: str
    about: str
    options: Json


def listings() -> list[Listing]:
    """Every scenario that can be started, with its options' defaults."""
    found = ((id, *scenario(id)) for id in all_scenario_ids())
    return [
        Listing(id, ruleset.kind, whole["name"], whole["about"], whole.get("options", {}))
        for id, ruleset, whole in found
    ]
