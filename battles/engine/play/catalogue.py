"""A ruleset's data files: its scenarios, the text of its rules, and the words for its inputs."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec

from battles.engine.log.state import State
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.schema.decoding import raise_first, read, write
from battles.engine.schema.errors import Malformed, NotFound, suggestion
from battles.engine.schema.types import Json
from battles.engine.story.headings import Deeds
from battles.engine.story.hints import StoryHints


class RuleText(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`standing` says how far the rule can be trusted; a ruling is this project's own."""

    id: str
    title: str
    text: str
    standing: Literal["published", "checked", "assumed", "adjudicated", "ours"] = "published"
    rulings: list[str] = []


class Rulebook(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    credit: str
    rules: list[RuleText]


@cache
def rulebook(package: str) -> Rulebook:
    return msgspec.toml.decode((files(package) / "rules.toml").read_bytes(), type=Rulebook)


def scenario_ids(ruleset: AnyRuleset) -> list[str]:
    names = sorted(file.name for file in (files(ruleset.package) / "scenarios").iterdir())
    shelf = ruleset.shelf or ruleset.name
    return [f"{shelf}/{n.removesuffix('.toml')}" for n in names if n.endswith(".toml")]


@cache
def _data(package: str, *path: str) -> Json:
    file = files(package).joinpath("/".join(path))
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}


@cache
def deeds_of(ruleset: AnyRuleset | None) -> Deeds:
    """From each `deeds.toml` that lies beside its inputs, and then from its own."""
    if ruleset is None:
        return {}
    beside = (kind.__module__.rpartition(".")[0] for kind in ruleset.inputs)
    packages = [*(each for each in beside if each), ruleset.package]
    given = {kind: deed for each in packages for kind, deed in _data(each, "deeds.toml").items()}
    # Its own input may have the name of a power, and is not to be told as that.
    return dict.fromkeys(ruleset.input_types.keys() - {"report"}, "") | given


@cache
def hints_of(ruleset: AnyRuleset | None) -> StoryHints:
    """A plug-in may have a `story.toml` for its own ends, with no hint in it."""
    data = _data(ruleset.package, "story.toml") if ruleset else {}
    if data.keys().isdisjoint(StoryHints.__struct_fields__):
        return StoryHints()
    try:
        return msgspec.convert(data, StoryHints)
    except msgspec.ValidationError as error:
        raise Malformed(f"The story.toml of this game's rules cannot be read: {error}.") from None


def merged(base: Json, changes: Json) -> Json:
    """Tables merge key by key. Anything else, a list too, is replaced whole."""
    result = dict(base)
    for key, value in changes.items():
        old = result.get(key)
        if isinstance(old, dict) and isinstance(value, dict):
            # Tables of different types, such as two shapes, have no keys in common.
            alike = "type" not in value or value["type"] == old.get("type")
            value = merged(old, value) if alike else value
        result[key] = value
    return result


def gather(ruleset: AnyRuleset, source: Json) -> Json:
    """Lay a scenario over the one that it `extends`, or else over the ruleset's common data."""
    own = {key: value for key, value in source.items() if key != "extends"}
    if (parent := source.get("extends")) is None:
        base = {
            "id": f"{ruleset.shelf or ruleset.name}/own",
            **_data(ruleset.package, "common.toml"),
        }
        return merged({**base, "ruleset": ruleset.name}, own)
    if parent not in (known := scenario_ids(ruleset)):
        raise NotFound(f"There is no scenario {parent!r}.{suggestion(str(parent), known)}")
    shipped = _data(ruleset.package, "scenarios", f"{parent.partition('/')[2]}.toml")
    return merged(gather(ruleset, {**shipped, "id": parent}), own)


def validated(
    ruleset: AnyRuleset, scenario: Json, *, stored: bool = False, under_way: bool = False
) -> Json:
    """A whole scenario in the form that a log keeps, with every default written out."""
    if not (stored or under_way):
        scenario = ruleset.extras.with_written_order(scenario)
    typed = read(ruleset.scenario, scenario, State(scenario=scenario).unit, stored=stored)
    typed.check()
    if not under_way:
        raise_first(typed.opening_mistakes())
    return write(typed, typed.unit)
