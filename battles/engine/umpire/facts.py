"""The facts of a record, which replay compares: all of it but its wording and its forms.

Stored data is decoded first, so that a key which has since gained a default changes nothing.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from battles.engine.log import events as e
from battles.engine.log.fold import apply
from battles.engine.log.pieces import Piece
from battles.engine.log.records import Paused, Record
from battles.engine.log.secrecy import OPEN_PART, seen_events
from battles.engine.log.state import State
from battles.engine.play.reports import Muster
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.schema.decoding import read
from battles.engine.schema.errors import HongoError
from battles.engine.schema.types import Json
from battles.engine.umpire.parsing import parse

_WORDING = frozenset(("text", "name", "what", "outcome", "why", "how", "deck", "question"))
_SCENARIO_WORDING = ("name", "about", "briefing")


def difference(ruleset: AnyRuleset, before: State, stored: Record, again: Record) -> str:
    """What differs between a stored record and the one that the rules give now, if anything."""
    if stored == replace(again, format=stored.format, revision=stored.revision):
        return ""
    facts = _Facts(ruleset, before, stored)
    parts: dict[str, Callable[[Record], object]] = {
        "sender": lambda r: (r.seat, r.on_behalf_of, r.seen_by, r.redoes),
        "place in its amendment": lambda r: r.inserted and stored.format > 1,
        "input": lambda r: facts.input(r.input),
        "events": facts.events,
        "house rules": facts.house_rules,
        "pauses": lambda r: sorted(map(facts.pause, r.pauses), key=lambda pause: pause[0]),
    }
    for name, part in parts.items():
        if part(stored) != part(again):
            return name
    if stored.void:
        return "" if (stored.prompts, stored.pauses) == (again.prompts, again.pauses) else "prompts"
    if stored.format > 1:
        return "" if _waiting(stored) == _waiting(again) else "prompts"
    # Format 1 had no lanes, and also stored the prompts that nobody waits for.
    was, now = ({(p.seat, p.rule) for p in record.prompts} for record in (stored, again))
    return "" if now <= was else "prompts"


def _waiting(record: Record) -> object:
    asked = {(p.seat, p.rule, p.lane, p.about, p.owed) for p in record.prompts}
    return asked, {paused.lane: paused.question.key for paused in record.pauses}


class _Facts:
    def __init__(self, ruleset: AnyRuleset, before: State, stored: Record) -> None:
        self.ruleset = ruleset
        self.before = before
        # In format 1, a roll of some notation, such as `6d6 4+`, kept its target only in words.
        seen = (event for paused in stored.pauses for event in paused.seen)
        self.may_gain_a_target = {
            (event.round, event.by, event.nth)
            for event in ((*stored.events, *seen) if stored.format == 1 else ())
            if isinstance(event, e.Rolled) and (event.need, event.at_most) == (None, None)
        }

    def input(self, input: Json) -> object:
        if input.get("type") == "start":
            # The replay starts from the stored scenario, once that is decoded.
            return {**input, "scenario": None, OPEN_PART: None}
        with suppress(HongoError):
            return parse(self.ruleset, input, self.before.unit).plain
        return input

    def events(self, record: Record) -> list[object]:
        return [
            self.event(event)
            for event in record.events
            if (event.overruled if isinstance(event, e.Noted) else not isinstance(event, e.Ruled))
        ]

    def house_rules(self, record: Record) -> dict[str, object]:
        """The scenario that each seat is left with, if the record changes it."""
        ruled: list[e.AnyEvent] = [event for event in record.events if isinstance(event, e.Ruled)]
        if not ruled:
            return {}
        was, changed = self.scenario(self.before.scenario), {}
        for seat in self.before.all_seats:
            state = self.before.copy()
            for event in seen_events(ruled, seat):
                apply(state, event)
            if (now := self.scenario(state.scenario)) != was:
                changed[seat] = now
        return changed

    def scenario(self, plain: Json) -> object:
        with suppress(HongoError):
            return read(self.ruleset.scenario, plain, self.before.unit, stored=True)
        return plain

    def event(self, event: e.Event) -> object:
        facts = {key: getattr(event, key) for key in event.__struct_fields__ if key not in _WORDING}
        match event:
            case e.Rolled():
                facts["modifiers"] = sorted(amount for _, amount in event.modifiers)
                if (event.round, event.by, event.nth) in self.may_gain_a_target:
                    del facts["need"], facts["at_most"]
            case e.Placed(piece=piece) | e.Revealed(piece=Piece() as piece):
                marks = {name: self.mark(name, value) for name, value in piece.marks.items()}
                facts["piece"] = replace(piece, name="", marks=marks)
            case e.Marked():
                facts["value"] = self.mark(event.mark, event.value)
            case e.Voided():
                # Format 1 listed none. What they do shows in the records that follow.
                del facts["ids"]
            case e.Mustered():
                facts["scenario"] = _unworded({**event.scenario, "muster": _muster(event.scenario)})
        return type(event), facts

    def mark(self, name: str, value: object) -> object:
        if value is None:
            return None
        declared = next((mark for mark in self.ruleset.declared if mark.covers(name)), None)
        if name == "name" or (declared and declared.wording):
            return ""
        if declared:
            with suppress(msgspec.ValidationError):
                return declared.read({declared.name: value})
        return value

    def pause(self, paused: Paused) -> tuple[Any, ...]:
        asked = paused.question
        return (
            asked.key,
            (asked.kind, asked.seat, asked.dice, asked.seen_by),
            [option.value for option in asked.options],
            (paused.seat, paused.overruled, paused.input and self.input(paused.input)),
            [self.event(event) for event in paused.seen],
        )


def _muster(scenario: Json) -> object:
    with suppress(msgspec.ValidationError):
        return msgspec.to_builtins(msgspec.convert(scenario.get("muster"), Muster))
    return scenario.get("muster")


def _unworded(value: object) -> object:
    if isinstance(value, dict):
        return {k: _unworded(v) for k, v in value.items() if k not in _SCENARIO_WORDING}
    return [_unworded(item) for item in value] if isinstance(value, list) else value
