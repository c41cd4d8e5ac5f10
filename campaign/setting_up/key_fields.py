"""Fields for a scenario's keys, such that nobody has to type an id."""

from typing import Any

from msgspec import inspect as mi
from msgspec.structs import asdict, replace

from battles.effects import Effect
from battles.engine.log.prompts import Choice
from battles.engine.play.forms import Field
from battles.engine.schema.decoding import bare, part_type
from battles.engine.schema.wording import capital, spoken
from campaign.setting_up.set_up_notes import SetUpNotes, Wording, common_notes, wording_of

_OWN_IDS = ("id", "seat")


class KeyField(Field, frozen=True, omit_defaults=True, kw_only=True):
    """Beside its `choices`, it offers the entries of the scenario's keys that it is `among`.

    The page reads those from the draft, so an entry can be chosen as soon as it is added. An id is
    `made` from its row's name, or else from the words that are typed. A row that has `ways` is in
    one of them, which is known by the keys that it requires.
    """

    among: list[str] = []
    made: bool = False
    ways: list[Field] = []


def for_people(
    field: Field, kind: mi.Type | None, notes: SetUpNotes, key: tuple[str, ...] = ()
) -> KeyField:
    """A field of this type, and all its parts. A key leaves out a table's entries and rows."""
    said, plain = wording_of(notes, key), kind and bare(kind)
    found = replace(
        KeyField(**asdict(field)),
        label=said.label or field.label,
        help=said.help or field.help,
        blank=said.blank or field.blank,
    )
    if field.kind in ("group", "rows"):
        found = _with_parts(found, _item(plain) if field.kind == "rows" else plain, notes, key)
    elif field.kind == "each":
        value = field.fields[0]
        inner = key if value.kind == "group" else (*key, value.name)
        part = for_people(value, plain and part_type(plain, ""), notes, inner)
        found = _choosing(replace(found, fields=[part], choices=_fixed_keys(field, plain)), said)
    elif field.kind in ("many", "list") and not said.commas:
        # A list may name the same thing twice, and its order may matter.
        text = Field(name="value", label=found.label, kind="text", choices=field.choices)
        item = for_people(next(iter(field.fields), text), _item(plain), notes, key)
        found = replace(found, kind="list", choices=None, fields=[replace(item, help="")])
    elif field.kind in ("text", "one"):
        found = _choosing(found, said)
        if found.among or found.choices is not None:
            found = replace(found, kind="one", takes_id=False)
        else:
            found = replace(found, takes_id=is_id(plain))
    return replace(found, choices=[], among=[]) if said.hidden else found


def is_id(kind: mi.Type | None) -> bool:
    plain = kind and bare(kind)
    return isinstance(plain, mi.StrType) and (plain.pattern or "").startswith("^[a-z")


def _item(kind: mi.Type | None) -> mi.Type | None:
    item = kind and part_type(kind, 0)
    return item and bare(item)


def _fixed_keys(field: Field, table: mi.Type | None) -> list[Choice] | None:
    keys = bare(table.key_type) if isinstance(table, mi.DictType) else None
    if field.choices is not None or not isinstance(keys, mi.LiteralType):
        return field.choices
    names = map(str, keys.values)
    return [Choice(key, key.upper() if len(key) < 3 else capital(spoken(key))) for key in names]


def _choosing(field: KeyField, said: Wording) -> KeyField:
    own = [Choice(value, label) for value, label in said.choices.items()]
    if said.among:
        return replace(field, among=said.among, choices=own)
    if field.choices is None:
        return replace(field, choices=own or None)
    # The type has its choices already, and these only word and order them.
    allowed = {choice.value: choice for choice in field.choices}
    worded = [choice for choice in own if allowed.pop(choice.value, None)]
    return replace(field, choices=[*worded, *allowed.values()])


def _with_parts(
    field: KeyField, struct: mi.Type | None, notes: SetUpNotes, key: tuple[str, ...]
) -> KeyField:
    if isinstance(struct, mi.StructType) and struct.cls is Effect:
        return replace(field, ways=_ways(field, struct, notes))
    # A part that this scenario gives no choices for is not asked.
    parts = [
        for_people(part, struct and part_type(struct, part.name), notes, (*key, part.name))
        for part in field.fields
        if part.choices != []
    ]
    if key and any(part.name == "name" for part in parts):
        parts = [replace(p, made=True) if p.takes_id and p.name in _OWN_IDS else p for p in parts]
    return replace(field, fields=[*sorted(parts, key=lambda part: part.name != "name")])


def _ways(effects: Field, struct: mi.Type, notes: SetUpNotes) -> list[Field]:
    parts = {part.name: part for part in effects.fields}

    def asked(name: str, role: str, **changes: Any) -> Field:
        part = replace(parts[name], **changes)
        return for_people(part, part_type(struct, name), notes, ("effect", role))

    return [
        Field(
            name=name,
            label=way.label,
            kind="group",
            fields=[
                *(asked(key, role, required=True) for key, role in way.needs.items()),
                *(asked(key, key) for key in way.may),
            ],
        )
        for name, way in common_notes().ways.items()
    ]
