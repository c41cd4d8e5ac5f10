"""Slips of the pen, caught as a scenario or an input comes in.

The rules have no clock, and must go on taking whatever old games hold. So these checks are made
here, once, and never by a replay, a fork or the later inputs of an amendment.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import Any
from unicodedata import category

from msgspec import inspect as mi

from battles.engine.log.history import Log
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.schema.decoding import bare, mistake, part_type, read, type_info, write
from battles.engine.schema.errors import AgainstTheRules, HongoError, Malformed
from battles.engine.schema.types import Json
from battles.engine.umpire.house_rules import with_options
from battles.engine.umpire.parsing import common_inputs, input_type

# Unicode counts these among the letters and signs, though they leave no ink.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"
# Nowhere is the day further ahead of UTC than this.
_FURTHEST_EAST = timedelta(hours=14)
_FIRST_YEAR = 1000


def in_scenario(ruleset: AnyRuleset, scenario: Json) -> Iterator[Malformed]:
    """Those of a scenario that has passed its own checks."""
    yield from blank_names(scenario, type_info(ruleset.scenario))
    yield from read(ruleset.scenario, scenario, scenario["unit"], stored=True).harmless_slips()


def idle_in(ruleset: AnyRuleset, scenario: Json) -> Iterator[Malformed]:
    yield from read(ruleset.scenario, scenario, scenario["unit"], stored=True).idle_entries()


def check_input(ruleset: AnyRuleset | None, log: Log, input: Json) -> None:
    """For an input as the rules took it. What an amendment leaves as it was may stay."""
    if ruleset is None:
        return
    if input["type"] != "amend":
        for slip in _in_input(ruleset, log, input, log.seq):
            raise slip
        return
    for change in (input, *input.get("settle", ())):
        if not 0 < (seq := change["seq"]) <= log.seq:
            continue
        old = {slip.message for slip in _in_input(ruleset, log, log.record(seq).meant, seq - 1)}
        new = [(each, False) for each in change.get("before", ())]
        new += [(change["input"], change.get("overrule", False))] if change.get("input") else []
        for each, overruled in new:
            for slip in _in_input(ruleset, log, each, seq - 1, overruled=overruled):
                if slip.message not in old:
                    raise slip


def _in_input(
    ruleset: AnyRuleset, log: Log, input: Json, after: int, *, overruled: bool = False
) -> Iterator[HongoError]:
    name, common = input["type"], common_inputs(ruleset)
    if name in common and isinstance(inner := input.get("input"), dict):
        yield from _in_input(ruleset, log, inner, after, overruled=overruled or name == "overrule")
        return
    if name not in common and name not in ruleset.input_types:
        return
    for blank in blank_names(input, type_info(input_type(ruleset, name))):
        yield Malformed(f"In {name}, {blank.message}")
    if name == "house-rule":
        yield from _brought_in(ruleset, log, input["set"], after)
    for day in () if overruled else _days_played(input):
        # A correction's value is only text here, and one that is no date is the engine's to refuse.
        with suppress(TypeError, ValueError):
            yield from _unlikely_day(date.fromisoformat(day))


def _days_played(input: Json) -> list[Any]:
    match input:
        case {"type": "report" | "played", "played_on": day}:
            return [day]
        case {"type": "mark-piece", "mark": "played_on", "value": day}:
            return [day]
        case {"type": "correct", "set": values}:
            return [day for name, day in values.items() if name.endswith(".played_on")]
    return []


def _brought_in(ruleset: AnyRuleset, log: Log, changes: Json, after: int) -> Iterator[Malformed]:
    """A house rule answers only for the slips that it adds."""
    state = log.state(after)
    # One that does not fit at all is the engine's to refuse.
    with suppress(HongoError):
        before = write(ruleset.scenario_of(state), state.unit)
        changed = with_options(before, changes)
        read(ruleset.scenario, changed, state.unit).check()
        for find in (in_scenario, idle_in):
            old = {slip.message for slip in find(ruleset, before)}
            yield from (slip for slip in find(ruleset, changed) if slip.message not in old)


def _unlikely_day(played: date) -> Iterator[AgainstTheRules]:
    now = datetime.now(UTC)
    if played > (now + _FURTHEST_EAST).date():
        problem = f"{played} has not come yet, since today is {now.date()}."
        cure = "If hongo's clock is wrong, the umpire can overrule this."
    elif played.year < _FIRST_YEAR:
        problem, cure = f"{played} is in the year {played.year}.", "Give all four of its digits."
    else:
        return
    yield AgainstTheRules(f"The day {problem} {cure}", rule="game.play")


def blank_names(value: Any, kind: mi.Type | None = None, key: str = "") -> Iterator[Malformed]:
    """A name is any text that may not be empty, or that is called a name where no type says."""
    if isinstance(value, dict):
        for name, part in value.items():
            # The power to mark a piece gives the mark's name beside its value.
            step = "name" if name == "value" and value.get("mark") == "name" else name
            inner = kind and part_type(kind, name)
            yield from blank_names(part, inner, f"{key}.{step}" if key else step)
    elif isinstance(value, list):
        for i, part in enumerate(value):
            yield from blank_names(part, kind and part_type(kind, i), f"{key}[{i}]")
    elif isinstance(value, str) and value and _is_blank(value):
        text = kind and bare(kind)
        if (isinstance(text, mi.StrType) and text.min_length) or key.rpartition(".")[2] == "name":
            yield mistake(key, "this is blank. Give it a letter or a number")


def _is_blank(text: str) -> bool:
    return all(category(char)[0] in "ZCM" or char in _FILLERS for char in text)
