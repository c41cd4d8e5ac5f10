"""Changing a scenario by key: options as a game starts, and house rules after."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from battles.engine.log.events import Noted, Ruled
from battles.engine.log.fold import with_value
from battles.engine.log.screen import Screen, both
from battles.engine.play.board import Board
from battles.engine.play.catalogue import validated
from battles.engine.play.keys import (
    KeyNote,
    Needed,
    Partial,
    Settled,
    Unread,
    differences,
    differences_in,
)
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.play.scenario import declared_screen
from battles.engine.play.table import Table
from battles.engine.schema.decoding import mistake, read, write
from battles.engine.schema.errors import Malformed, suggestion
from battles.engine.schema.types import UMPIRE, Json
from battles.engine.umpire.kept import Kept

_FIXED_KEYS = ("id", "ruleset", "unit")
_ALWAYS_READ = ("name", "about", "real_dice")


def with_options(scenario: Json, changes: Json) -> Json:
    """A scenario with some values set, each named as an option or by its dotted key."""
    for name, value in changes.items():
        scenario = _with(scenario, key_of(scenario, name), value, name)
    return scenario


def key_of(scenario: Json, name: str) -> list[str]:
    key = [part for part in re.split(r"[.\[\]]+", name) if part] or [name]
    options = scenario.get("options", {})
    if key[0] in options:
        return ["options", *key]
    # This names the scenario's own key, where an option has the same name.
    if key[0] == "scenario" and key[1:] and key[0] not in scenario:
        key = key[1:]
    if key[0] in _FIXED_KEYS:
        raise Malformed(f"There is no option {name!r}. Only a scenario file can give it.")
    if key[0] not in scenario:
        known = [*options, *(key for key in scenario if key not in (*_FIXED_KEYS, "options"))]
        raise Malformed(f"There is no option {name!r}.{suggestion(key[0], known)}")
    return key


def _with(data: Any, key: list[str], value: Any, name: str) -> Any:
    if not key:
        return value
    first, *rest = key
    if isinstance(data, list):
        if not (first.isdecimal() and len(first) < 6 and int(first) < len(data)):
            raise mistake(name, f"that list has no item {first}; it has {len(data)}, from 0")
        at = int(first)
        item = _with(data[at], rest, value, name)
        return [*data[:at], *([] if item is None else [item]), *data[at + 1 :]]
    table = dict(data) if isinstance(data, dict) else {}
    table[first] = _with(table.get(first), rest, value, name)
    return {k: v for k, v in table.items() if v is not None or k != first}


def key_notes(ruleset: AnyRuleset, board: Board[Any]) -> list[KeyNote]:
    """A ruleset's notes, after those that hold in any game."""
    common: list[KeyNote] = []
    if board.state.over:
        keys = (key for key in board.scenario.__struct_encode_fields__ if key not in _ALWAYS_READ)
        common.append(Settled("The game is over. Rewind or amend it instead.", *keys))
    return [*common, *ruleset.keys(board)]


def unread_keys(
    ruleset: AnyRuleset, board: Board[Any], base: Json, given: Json
) -> Iterator[Malformed]:
    """A warning for each key that was given a value of its own, and that this game never reads."""
    for note in ruleset.keys(board):
        for each in differences_in(note, base, given) if isinstance(note, Unread) else ():
            if each.is_given:
                key = re.sub(r"\.(\d+)\b", r"[\1]", each.key)
                yield mistake(key, f"this has no effect. {note.text}")


def house_rule(t: Table[Any], ruleset: AnyRuleset, changes: Json) -> None:
    # A game that began before a key was added has that key's default, and can change it.
    before = write(t.scenario, t.scenario.unit)
    after = _ruled(t, ruleset, before, changes)
    board = Board(read(ruleset.scenario, after, t.scenario.unit), t.state)
    _check_fits(t, board)
    remarks = list(_remarks(t, key_notes(ruleset, board), before, after))
    for name in changes:
        key = key_of(before, name)
        if not any(differences(key, before, after)):
            remarks.append((key, f"The house rule leaves {name} as it was."))
    is_screened = bool(declared_screen(t.scenario) or declared_screen(board.scenario))
    if is_screened:
        _log_behind_screen(t, declared_screen(board.scenario), before, after)
    else:
        _log_changes(t, [], t.state.scenario, before, after)
    for path, text in remarks:
        t.run.emit(Noted(rule=t.rule, seen_by=[] if is_screened else _seen_by(path), text=text))


def _log_behind_screen(t: Table[Any], screen: Screen, before: Json, after: Json) -> None:
    """Everybody is told of the open part, and then the umpire of the rest."""
    old, new = declared_screen(t.scenario).open_part(before), screen.open_part(after)
    # A list is logged whole, so one that has not changed is left as each seat has it.
    same = {
        key: old[key] for key in old if isinstance(old[key], list) and before[key] == after[key]
    }
    count = len(t.run.events)
    _log_changes(t, [], t.state.scenario, old, new | same)
    now = before
    for event in t.run.events[count:]:
        now = with_value(now, event.key, event.value) if isinstance(event, Ruled) else now
    with t.run.shown_to([]):
        _log_changes(t, [], t.state.scenario, now, after)
    t.run.screen = screen
    for event in screen.retell(t.state, t.rule):
        t.run.emit(event)


def _ruled(t: Table[Any], ruleset: AnyRuleset, before: Json, changes: Json) -> Json:
    """The scenario with the changes, if it is sound and has all that the pieces need."""
    asked, notes = with_options(before, changes), list(ruleset.keys(t))
    for note in notes:
        for each in differences_in(note, before, asked) if isinstance(note, Needed) else ():
            if each.new is None:
                t.refuse(f"a house rule cannot take away {each.key}. {note.text}")
    try:
        return validated(ruleset, asked, under_way=True)
    except Malformed:
        # It would be no help to mend a mistake in a key that cannot be changed anyway.
        list(_remarks(t, [note for note in notes if isinstance(note, Settled)], before, asked))
        raise


def _check_fits(t: Table[Any], after: Board[Any]) -> None:
    for seat in after.scenario.real_dice:
        t.must_be_known("seat", seat, [UMPIRE, *t.seats, *t.scenario.real_dice])
    for piece in t.pieces() if after.scenario.table != t.scenario.table else ():
        if piece.at and t.on_table(piece.at) and not after.on_table(piece.at):
            t.refuse(f"that would leave {piece.name} off the table. Move or remove it first.")


def _remarks(
    t: Table[Any], notes: list[KeyNote], before: Json, after: Json
) -> Iterator[tuple[Sequence[str], str]]:
    """What must be said of each change that will not wholly hold. It refuses those that it can."""
    # An amendment sends an old house rule again as it was, though it never did anything.
    is_old = isinstance(t.run.chance, Kept) and t.run.chance.repeating
    for note in notes:
        found = list(differences_in(note, before, after))
        if isinstance(note, Partial) and (own := [each for each in found if not each.incidental]):
            yield own[0].path, note.text
        for each in found if isinstance(note, Settled | Unread) else ():
            # What nothing reads can always be taken out, and a new entry can have its defaults.
            if each.is_given or (isinstance(note, Settled) and not each.incidental):
                if not (is_old or each.incidental):
                    t.refuse(f"a house rule on {each.key} would not take effect. {note.text}")
                yield each.path, f"The change to {each.key} has no effect. {note.text}"


def _seen_by(key: Sequence[str]) -> list[str] | None:
    return list(key[1:2]) if key[0] == "private" else None


def _log_changes(t: Table[Any], key: list[str], stored: Any, old: Any, new: Any) -> None:
    if old == new:
        return
    if all(isinstance(table, dict) for table in (stored, old, new)):
        for name in sorted({*old, *new}):
            _log_changes(t, [*key, name], stored.get(name), old.get(name), new.get(name))
    else:
        t.run.emit(
            Ruled(rule=t.rule, seen_by=both(t.run.audience, _seen_by(key)), key=key, value=new)
        )
