"""A running game's scenario as a text, and the house rule that an edit of that text makes."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct, structs

from battles.engine.log.state import State
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.schema.decoding import write
from battles.engine.schema.outlines import Outline, outline_of
from battles.engine.schema.types import Json
from battles.engine.story.labels import in_order
from campaign.editing.document import Document, Path, inline, value_at
from campaign.editing.grids import key_text


class KeyChange(Struct, frozen=True):
    """`was` and `now` are TOML, or blank for nothing."""

    key: str
    was: str
    now: str


class Proposal(Struct, frozen=True):
    """`set` is the house rule's own."""

    set: Json
    changes: list[KeyChange]


def in_force(ruleset: AnyRuleset, state: State) -> Json:
    return write(ruleset.scenario_of(state), state.unit)


def as_text(ruleset: AnyRuleset, scenario: Json) -> str:
    """In the order of the structs, and with no key that has its usual value."""
    data = _without_defaults(scenario, outline_of(ruleset.scenario))
    del data["id"]
    # A file's own order says the same as these lists, and is easier to change.
    for key, ids in data.pop("shown", {}).items():
        data[key] = in_order(data.get(key, {}), ids)
    for action in data.get("actions", {}).values():
        if "pick" in action:
            action["pick"] = in_order(action["pick"], action.pop("order", []))
    # An option is written out if leaving it out would give it another value here.
    for key in ruleset.extras.with_written_order(data).get("options", ()):
        data["options"].setdefault(key, scenario["options"][key])
    document = Document()
    # The seats come last, since no house rule changes them.
    keys = sorted(data, key=lambda key: _is_named_list(data[key]))
    _write(document, (), {key: data[key] for key in keys})
    return str(document)


def _is_named(value: Any) -> bool:
    return isinstance(value, dict) and "name" in value


def _is_rows(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(each, dict) for each in value)


def _is_named_list(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(map(_is_named, value))


def _write(document: Document, path: Path, table: Json) -> None:
    """Whatever has a name gets a header, and so does each of the file's own tables."""

    def is_apart(value: Any) -> bool:
        if isinstance(value, dict) and value:
            is_entry = len(path) == 1 and all(isinstance(each, dict) for each in table.values())
            return not path or is_entry or _is_named(value) or any(map(_is_named, value.values()))
        return not path and _is_named_list(value)

    own = {key: value for key, value in table.items() if not is_apart(value)}
    if not path:
        for key, value in own.items():
            if value != {}:
                document.set((key,), value)
    elif own:
        document.add_table(path, own)
    for key, value in table.items():
        if key not in own:
            for steps, part in (
                [((key, i), each) for i, each in enumerate(value)]
                if isinstance(value, list)
                else [((key,), value)]
            ):
                _write(document, (*path, *steps), part)


def _same(one: Any, other: Any) -> bool:
    """To Python, false is 0."""
    return msgspec.json.encode(one, order="sorted") == msgspec.json.encode(other, order="sorted")


def _without_defaults(value: Any, outline: Outline) -> Any:
    if outline.is_union and isinstance(value, dict | list):
        outline = outline.member_for(value)
    if isinstance(value, list):
        first, rest = outline.items
        return [_without_defaults(v, (*first[i:], rest)[0]) for i, v in enumerate(value)]
    if not isinstance(value, dict):
        return value
    usual: Json = {}
    for field in structs.fields(outline.core) if outline.is_struct else ():
        made = field.default_factory
        default = field.default if made is msgspec.NODEFAULT else made()
        usual[field.encode_name] = None if field.required else default
    # What holds effects or rows is long, and reads best after the keys that govern it.
    keys = sorted(("id", "ruleset", "name", *usual, *value), key=lambda k: _is_rows(value.get(k)))
    return {
        key: _without_defaults(value[key], outline.fields.get(key, outline.values))
        for key in keys
        if value.get(key) is not None and not _same(value[key], usual.get(key))
    }


def proposal(ruleset: AnyRuleset, today: Json, begun: Json, wanted: Json) -> Proposal:
    """Only what was edited since the text was `begun`, so no later house rule is undone by it."""
    outline = outline_of(ruleset.scenario)
    before, after = (_without_defaults(each, outline) for each in (today, wanted))
    found = Proposal({}, [])
    for path in _differences((), begun, wanted, today):
        if _same(value_at(today, path), value := value_at(wanted, path)):
            continue
        # An entry that comes last, or goes, is no change of order.
        if path[0] == "shown" and value == [*in_order(wanted[str(path[1])], value_at(today, path))]:
            continue
        # A bare key that an option also has would mean the option.
        whole = ("scenario",) if path[0] in today.get("options", ()) else ()
        found.set[".".join(map(str, (*whole, *path)))] = value
        was, now = _shown(path, before, today), _shown(path, after, wanted)
        found.changes.append(KeyChange(key_text(path), was, now))
    return found


def _differences(path: Path, old: Any, new: Any, today: Any) -> Iterator[Path]:
    if _same(old, new):
        return
    steps: list[str | int] = []
    if all(isinstance(each, dict) for each in (old, new, today)):
        # A house rule could not name a key that has a dot in it.
        steps = [] if re.search(r"[.\[\]]", "".join([*old, *new])) else [*(new | old)]
    elif all(isinstance(each, list) for each in (old, new)) and _same(old, today):
        is_row_by_row = len(old) == len(new) and all(isinstance(each, dict) for each in new)
        steps = [*range(len(new))] if is_row_by_row else []
    if not steps:
        yield path
    for step in steps:
        yield from _differences((*path, step), *(value_at(x, (step,)) for x in (old, new, today)))


def _shown(path: Path, short: Json, whole: Json) -> str:
    value = value_at(short, path)
    value = value_at(whole, path) if value is None else value
    if value is None:
        return ""
    return inline(_without_defaults(value, outline_of(Any)), in_lines=_is_rows(value)).as_string()
