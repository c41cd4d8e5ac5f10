"""A grid's columns, which come from the structs, and the values that are typed in them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec import inspect as mi

from battles.engine.kit.enlisting import match
from battles.engine.schema.decoding import bare, required
from battles.engine.schema.errors import Malformed
from battles.engine.schema.types import Json
from battles.engine.schema.wording import capital, spoken
from campaign.editing.document import Path, inline, value_at
from campaign.files.cells import (
    entries,
    literals,
    member,
    members,
    plain_types,
    plain_value,
    whole_number,
)
from campaign.files.toml import read_toml
from campaign.setting_up.set_up_notes import SetUpNotes, Wording, wording_of

_EMPTY_TEXT = '""'
_FIELDS_OF: dict[str, tuple[str | None, ...]] = {
    "things": ("things",),
    "resources": ("things",),
    "seats": ("seats",),
    "armies": ("armies",),
    "places": ("places", "holdings"),
}


class GridColumn(Struct, frozen=True, kw_only=True):
    """A `list` is typed with commas, and `code` is edited in the text.

    `usual` is what a blank cell means. A column that is not `shown` can be asked for.
    """

    key: list[str]
    label: str
    help: str
    kind: Literal["text", "number", "list", "code", "roll"]
    choices: dict[str, str]
    usual: str
    shown: bool


class Cells:
    """One column's way of reading and showing values. `names` are the headings that mean it."""

    def __init__(self, key: list[str], label: str, kind: mi.Type, said: Wording, data: Json):
        self.key, self.label, self.names = key, label, [label, " ".join(key)]
        notes = required(kind)
        described = notes.extra_json_schema if isinstance(notes, mi.Metadata) else None
        self.help = said.help or (described or {}).get("description", "")
        self.usual: Any = None
        self.is_first = self.is_entry = self.is_asked_for = self.is_typed = False
        sorts, own = list(members(kind)), literals(kind)
        self.is_list = all(_is_list_of_text(each) for each in sorts)
        self.is_point = all(isinstance(each, mi.TupleType) for each in sorts)
        self.takes_list = any(isinstance(each, mi.ListType) for each in sorts)
        self.types = plain_types(kind)
        self.empty: Any = {} if isinstance(sorts[0], mi.DictType | mi.StructType) else []
        self.choices = {str(v): said.choices.get(str(v), capital(spoken(str(v)))) for v in own}
        # A cost that is a plain number is not among the things that a price is.
        if said.among and self.types != {int}:
            named = entries(data, said.among).items()
            self.choices = said.choices | {
                id: said.choices.get(id, id) if name == id else name for id, name in named
            }
        elif self.types == {bool}:
            self.choices = {"yes": "Yes", "no": "No"}

    def type_among(self, names: dict[str, str]) -> None:
        """For choices that may be hundreds, and so are typed. A name that two share is no use."""
        counts = Counter(names.values())
        self.choices = {
            id: name for id, name in names.items() if counts[name] == 1 and "," not in name
        }
        self.is_typed = True

    def column(self, *, is_used: bool) -> GridColumn:
        plain: Literal["number", "text"] = "number" if int in self.types else "text"
        return GridColumn(
            key=self.key,
            label=self.label,
            help=self.help,
            kind="list" if self.is_list or self.is_point else plain if self.types else "code",
            choices={} if self.is_list or self.is_typed else self.choices,
            usual=self.show(self.usual) if self.usual not in ("", [], {}) else "",
            shown=(is_used and not self.is_asked_for) or self.is_first,
        )

    def show(self, value: Any) -> str:
        if value is None:
            return ""
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, str):
            return (self.is_typed and self.choices.get(value)) or value or _EMPTY_TEXT
        if (self.is_list or self.is_point) and isinstance(value, list):
            return ", ".join(self.choices.get(str(each), str(each)) for each in value)
        return inline(value).as_string()

    def read(self, text: str) -> Any:
        """What does not fit is kept as text, so that the check names it and nothing is lost."""
        text = text.strip()
        if not text or (text in "-\u2013\u2014" and str not in self.types):
            return None
        if self.is_list:
            return [self._chosen(each.strip()) for each in text.split(",") if each.strip()]
        if self.is_point:
            numbers = [whole_number(each) for each in text.split(",")]
            return text if None in numbers else numbers
        if self.takes_list and text.startswith("["):
            with suppress(Malformed):
                return read_toml(f"list = {text}")["list"]
        if (value := plain_value(text, self.types, self.key[-1])) != text:
            return value
        return "" if text == _EMPTY_TEXT else self._chosen(text)

    def _chosen(self, text: str) -> str:
        own = text.lower() if self.is_typed else text
        return text if text in self.choices else match(text, self.choices) or own


def _is_list_of_text(kind: mi.Type) -> bool:
    return isinstance(kind, mi.ListType) and isinstance(bare(kind.item_type), mi.StrType)


def _can_start_with(field: Any, table: str) -> bool:
    """Whether the entries of one of a file's tables can have their own values of a field."""
    whose = _FIELDS_OF.get(table, (None, "all", "units", "leaders"))
    return value_at(field, ("of",)) in whose and not value_at(field, ("formula",))


def columns_of(
    struct: mi.StructType, at: Path, notes: SetUpNotes, data: Json, rows: list[Any]
) -> Iterator[Cells]:
    """A price has a column for each thing that it can be paid in, and so on for any such table."""
    needed = [field.encode_name for field in struct.fields if field.required]
    usual = notes.grids.get(".".join(map(str, at))) or notes.grids.get(str(at[0]) if at else "", [])
    first = ["name", *needed, *usual]
    for field in sorted(struct.fields, key=lambda f: [*first, f.encode_name].index(f.encode_name)):
        name = field.encode_name
        said = wording_of(notes, [*map(str, at), name])
        label = said.label or capital(spoken(name))
        table, inner = member(field.type, mi.DictType), member(field.type, mi.StructType)
        if table and said.among:
            # Hundreds of things can be a price, so only those that are get a column.
            used = {
                id for row in rows if isinstance(own := value_at(row, (name,)), dict) for id in own
            }
            others = {id: n for id, n in entries(data, said.among).items() if id in used}
            for i, (id, title) in enumerate((entries(data, said.among[:1]) | others).items()):
                head = capital(title) if said.among == [name] else f"{label}: {title}"
                cells = Cells([name, id], head, table.value_type, Wording(), data)
                if said.among == ["fields"]:
                    field = value_at(data, ("fields", id))
                    if id not in used and not _can_start_with(field, str(at[-1])):
                        continue
                    cells.is_list = isinstance(value_at(field, ("start",)), list)
                cells.is_entry, cells.is_first = True, not i and name in first
                cells.names += [title] + [label, name] * (not i) + ["price"] * cells.is_first
                yield cells
        elif inner:
            for cells in columns_of(
                inner, (*at, name), notes, data, [value_at(r, (name,)) for r in rows]
            ):
                cells.key, cells.label = [name, *cells.key], f"{label}: {cells.label.lower()}"
                cells.names, cells.is_first = [cells.label, " ".join(cells.key)], False
                if field.default is None and all(value_at(row, (name,)) is None for row in rows):
                    cells.usual = None
                yield cells
        elif not said.hidden:
            cells = Cells([name], label, field.type, said, data)
            cells.is_first = name in first
            if field.default is not msgspec.NODEFAULT:
                cells.usual = msgspec.to_builtins(field.default)
            yield cells
