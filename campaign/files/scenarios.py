"""Checking a scenario file: all of its mistakes, each with its key and line."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct

from battles.engine.play.board import Board
from battles.engine.play.catalogue import gather, validated
from battles.engine.play.chance import Seeded
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.schema.decoding import mistake
from battles.engine.schema.errors import HongoError, Malformed
from battles.engine.schema.types import Json
from battles.engine.schema.validation import all_mistakes, proofread
from battles.engine.umpire.house_rules import unread_keys
from battles.engine.umpire.referee import start
from campaign import registry
from campaign.files.long_tables import LongTables, Origin
from campaign.files.pictures import with_picture_beside
from campaign.files.text import scenario_text
from campaign.files.toml import Lines, read_toml, slips
from campaign.slips import idle_in, in_scenario

# Finding a line takes several readings of the file, so a flood of mistakes goes without.
_MOST_LINES = 100


class Mistake(Struct, frozen=True):
    line: int | None
    key: str
    problem: str

    def __str__(self) -> str:
        place = ", ".join(filter(None, (f"line {self.line}" if self.line else "", self.key)))
        return f"{place}: {self.problem}" if place else self.problem


class Checked(NamedTuple):
    """The whole scenario, if there is no mistake. A warning is for a key that has no effect."""

    scenario: Json | None
    mistakes: list[Mistake]
    warnings: Sequence[Mistake] = ()


class _Findings(NamedTuple):
    scenario: Json | None
    errors: list[Malformed]
    warnings: Sequence[Malformed] = ()


def check_file(data: bytes, folder: Path | None = None, *, under_way: bool = False) -> Checked:
    """It may name tables in its `folder`. `under_way` lets be what matters only at the start."""
    text = scenario_text(data)
    try:
        source = read_toml(text)
    except Malformed:
        return Checked(None, [Mistake(line, "", problem) for line, problem in slips(text)])
    lines = Lines(text)
    try:
        tables = LongTables(source, folder)
    except HongoError as error:
        problem = error if isinstance(error, Malformed) else mistake("", error.message)
        return Checked(None, _placed([(problem, None)], lines))
    if tables.mistakes:
        return Checked(None, _placed(tables.mistakes, lines))
    try:
        source, _ = with_picture_beside(tables.source, folder)
    except HongoError as error:
        return Checked(None, _placed([(mistake("map.picture", error.message), None)], lines))
    whole, errors, warnings = _check(source, under_way)
    placed = ([(each, tables.origin_of(each.key)) for each in it] for it in (errors, warnings))
    return Checked(whole, *(_placed(each, lines) for each in placed))


def _placed(errors: Sequence[tuple[Malformed, Origin | None]], lines: Lines) -> list[Mistake]:
    found: list[Mistake] = []
    for error, origin in {(error.message, at): (error, at) for error, at in errors}.values():
        problem = error.message.removeprefix(f"{error.key}: ")
        line = lines.of(origin.key if origin else error.key) if len(found) < _MOST_LINES else None
        if origin and line and lines.opens_a_text(line):
            line += origin.line
        elif origin:
            problem = f"{origin}, {problem}"
        found.append(Mistake(line, error.key, problem))
    return sorted(found, key=lambda each: (each.line is None, each.line))


def _check(source: Json, under_way: bool = False) -> _Findings:
    try:
        ruleset = registry.ruleset_for(source)
        gathered = gather(ruleset, source)
        if under_way:
            return _check_under_way(ruleset, gathered)
        if errors := _mistakes_in(ruleset, gathered):
            return _Findings(None, errors)
        whole = validated(ruleset, gathered)
        if errors := list(in_scenario(ruleset, whole)):
            return _Findings(None, errors)
        board = _started(ruleset, whole)
    except Malformed as error:
        return _Findings(None, [error])
    except HongoError as error:
        return _Findings(None, [mistake("", error.message)])
    base = gather(ruleset, {"extends": source.get("extends")})
    warnings = [*unread_keys(ruleset, board, base, gathered), *idle_in(ruleset, whole)]
    # A battle that its own rules turn away is better found now than on the night.
    for key, battle in ruleset.rehearsals(board):
        found = _check(battle)
        errors += [
            mistake(key, f"it cannot be laid out: {_in_words(error, battle)}")
            for error in found.errors
        ]
        warnings += [mistake(key, f"at its table, {each.message}") for each in found.warnings]
    return _Findings(None if errors else whole, errors, warnings)


def _mistakes_in(ruleset: AnyRuleset, gathered: Json) -> list[Malformed]:
    """Reading sorts the keys, so it also finds some that are none in the order as written."""
    errors = all_mistakes(ruleset.scenario, gathered)
    in_order = ruleset.extras.with_written_order(gathered) if errors else gathered
    if in_order == gathered:
        return errors
    keys = {error.key for error in all_mistakes(ruleset.scenario, in_order)}
    return [error for error in errors if error.key in keys]


def _check_under_way(ruleset: AnyRuleset, gathered: Json) -> _Findings:
    if errors := _mistakes_in(ruleset, gathered):
        past = {
            each.message for each in proofread(ruleset.scenario, gathered)[0].opening_mistakes()
        }
        if errors := [error for error in errors if error.message not in past]:
            return _Findings(None, errors)
    whole = validated(ruleset, ruleset.extras.with_written_order(gathered), under_way=True)
    return _Findings(whole, [], list(idle_in(ruleset, whole)))


def unread_options(ruleset: AnyRuleset, without: Json, whole: Json) -> list[str]:
    """A warning for each starting option that has no effect in the `whole` scenario."""
    found = unread_keys(ruleset, _started(ruleset, whole), without, whole)
    return [warning.message for warning in found]


def _started(ruleset: AnyRuleset, scenario: Json) -> Board[Any]:
    return ruleset.board(start(ruleset, scenario, Seeded("check")).state)


def _in_words(error: Malformed, source: Json) -> str:
    """A muster is in no file, so its troops are named."""
    if not (found := re.match(r"muster\.forces\[(\d+)\](?:\.troops\[(\d+)\])?", error.key)):
        return error.message
    force = source["muster"]["forces"][int(found[1])]
    who = force["troops"][int(found[2])] if found[2] else force
    return f"for {who['name']}, {error.message.removeprefix(f'{error.key}: ')}"
