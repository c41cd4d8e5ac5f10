"""Forms: an offer's limits joined to its input's type, so that any client can ask for it."""

import inspect
from functools import cache
from typing import Any, Literal, cast

from msgspec import NODEFAULT, Struct, to_builtins
from msgspec import inspect as mi
from msgspec.structs import replace

from battles.engine.geometry.points import Point
from battles.engine.log.inputs import Input, type_of
from battles.engine.log.prompts import Choice, Limit, Offer
from battles.engine.schema.decoding import bare, required, type_info
from battles.engine.schema.types import Id
from battles.engine.schema.wording import capital, spoken

Kind = Literal[
    "flag", "number", "length", "text", "date", "one", "many", "faces", "point", "path",
    "rows", "each", "group", "list", "either", "input", "any", "fixed",
]  # fmt: skip


class Field(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """`rows` is a list of groups, and `each` a table with one `value` for each key chosen.

    `list` is a list of any other `value`, and `either` one of some groups, named by its `type`.
    A `fixed` one is not asked for: send its `default`. A `signed` one takes text such as "+5".
    `blank` says what choosing nothing means. `column` heads it in a grid with a row for each piece,
    and one that is `rare` need not list what it could hold. Text that `takes_id` names something.
    """

    name: str
    label: str
    kind: Kind
    help: str = ""
    required: bool = False
    choices: list[Choice] | None = None
    least: int | None = None
    most: int | None = None
    default: Any = None
    piece: str = ""
    reach: list[int] = []
    ranges: list[int] = []
    area: tuple[Point, Point] | None = None
    fields: "list[Field]" = []
    signed: bool = False
    blank: str = ""
    column: str = ""
    rare: bool = False
    takes_id: bool = False


class Form(Struct, frozen=True, kw_only=True):
    type: str
    label: str
    help: str = ""
    barred: str = ""
    fields: list[Field] = []


def form_of(kind: type[Input], offer: Offer | None = None) -> Form:
    offer = offer or Offer(type_of(kind))
    help, fields, whichever = _blank_form(kind)
    entries = [_entry(name, limit) for name, limit in offer.fields.items() if "." in name]
    limited = _all_limited([*fields, *entries], offer.fields)
    return Form(
        type=offer.type,
        label=offer.label or capital(spoken(offer.type)),
        help=help,
        barred=offer.barred,
        fields=[_as_offered(field) if field.name in whichever else field for field in limited],
    )


def _entry(name: str, limit: Limit) -> Field:
    label = capital(spoken(name.partition(".")[2]))
    kind: Kind = "number" if limit.choices is None else "one"
    return Field(name=name, label=label, kind=kind, required=True)


def _as_offered(field: Field) -> Field:
    """A script may leave out which battle it means, if it has but one. A form lists them."""
    return replace(field, required=bool(field.choices) and field.default is None)


def field_for(name: str, kind: object, limit: Limit | None = None) -> Field:
    """A field for a value of any type, such as a mark's or a whole scenario's."""
    return _limited(_field(name, type_info(kind), needed=True), limit)


def _all_limited(fields: list[Field], limits: dict[str, Limit]) -> list[Field]:
    shown = (field for field in fields if field.kind != "fixed" or field.name in limits)
    return [_limited(field, limits.get(field.name)) for field in shown]


def _limited(field: Field, limit: Limit | None) -> Field:
    if limit is None:
        return field
    if limit.choices is not None:
        if field.kind == "text":
            field = replace(field, kind="one", most=None, takes_id=False)
        field = replace(field, choices=limit.choices)
    if field.kind == "one" and limit.least:
        field = replace(field, required=True, default=None)
    inner = {"value": Limit(choices=limit.choices)} if field.kind == "list" else limit.fields
    return replace(
        field,
        label=limit.label or field.label,
        least=field.least if limit.least is None else limit.least,
        most=field.most if limit.most is None else limit.most,
        default=field.default if limit.default is None else to_builtins(limit.default),
        piece=limit.piece,
        reach=limit.reach,
        ranges=limit.ranges,
        area=limit.area,
        blank=limit.blank or field.blank,
        fields=_all_limited(field.fields, inner),
    )


@cache
def _blank_form(kind: type[Input]) -> tuple[str, list[Field], frozenset[str]]:
    """An input's help and fields as its type alone gives them. Every view needs several."""
    struct = cast(mi.StructType, bare(type_info(kind)))
    first = {field.encode_name for field in struct.fields if _has_mark(field.type, "first")}
    which = frozenset(each.encode_name for each in struct.fields if _has_mark(each.type, "which"))
    fields = sorted(_fields(struct), key=lambda field: field.name not in first)
    return " ".join((inspect.getdoc(kind) or "").split()), fields, which


def _fields(struct: mi.Type) -> list[Field]:
    if not isinstance(struct, mi.StructType):
        return []
    return [
        _field(
            field.encode_name,
            field.type,
            needed=field.required,
            default=None if field.default is NODEFAULT else field.default,
        )
        for field in struct.fields
    ]


def _field(name: str, typed: mi.Type, *, needed: bool, default: Any = None) -> Field:
    notes, kind, plain = _notes(typed), _kind(typed), bare(typed)
    item = bare(plain.item_type) if isinstance(plain, mi.CollectionType) else plain
    choices = None
    if isinstance(item, mi.LiteralType):
        choices = [Choice(str(value), capital(spoken(str(value)))) for value in item.values]
    if isinstance(plain, mi.DictType):
        inner = [_field("value", plain.value_type, needed=True)]
    elif isinstance(plain, mi.CollectionType) and kind == "list":
        inner = [_field("value", plain.item_type, needed=True)]
    elif isinstance(plain, mi.UnionType) and kind == "either":
        inner = [_field(_tag(each), each, needed=True) for each in _members(plain)]
    else:
        # A type that holds itself is marked `any` there, or its form would have no end.
        inner = [] if kind == "any" else _fields(item)
    least, most = (plain.ge, plain.le) if isinstance(plain, mi.IntType) else (None, None)
    return Field(
        name=name,
        label=notes.get("title") or capital(spoken(name)),
        kind=kind,
        help="" if kind == "length" and "type" in notes else notes.get("description", ""),
        required=needed or _has_mark(typed, "always_asked"),
        choices=choices,
        least=least,
        most=plain.max_length if isinstance(plain, mi.StrType) else most,
        default=to_builtins(default),
        fields=inner if kind != "input" else [],
        signed=_has_mark(typed, "signed"),
        blank=_extra(typed).get("blank", ""),
        column=_extra(typed).get("column", ""),
        takes_id=kind == "text" and plain == bare(type_info(Id)),
        rare=_has_mark(typed, "rare"),
    )


def _members(union: mi.UnionType) -> list[mi.Type]:
    return [each for each in union.types if not isinstance(each, mi.NoneType)]


def _tag(kind: mi.Type) -> str:
    return str(getattr(bare(kind), "tag", None) or "")


def _notes(typed: mi.Type) -> dict[str, Any]:
    typed = required(typed)
    if not isinstance(typed, mi.Metadata):
        return {}
    return {**_notes(typed.type), **(typed.extra_json_schema or {})}


def _extra(typed: mi.Type) -> dict[str, Any]:
    typed = required(typed)
    return {**_extra(typed.type), **(typed.extra or {})} if isinstance(typed, mi.Metadata) else {}


def _has_mark(typed: mi.Type, word: str) -> bool:
    return word in _extra(typed)


_PLAIN: dict[type[mi.Type], Kind] = {
    mi.BoolType: "flag",
    mi.IntType: "number",
    mi.StrType: "text",
    mi.DateType: "date",
    mi.LiteralType: "one",
    mi.NamedTupleType: "point",
    mi.DictType: "each",
    mi.StructType: "group",
}
_LISTS: dict[Kind, Kind] = {"point": "path", "group": "rows", "text": "many", "one": "many"}


def _kind(typed: mi.Type) -> Kind:
    marks: tuple[Kind, ...] = ("length", "faces", "input", "fixed", "any")
    if marked := next((word for word in marks if _has_mark(typed, word)), None):
        return marked
    plain = bare(typed)
    if isinstance(plain, mi.CollectionType):
        return _LISTS.get(_kind(plain.item_type), "list")
    if isinstance(plain, mi.UnionType) and all(map(_tag, _members(plain))):
        return "either"
    if isinstance(plain, mi.LiteralType) and not isinstance(plain.values[0], str):
        return "number"
    return _PLAIN.get(type(plain), "any")
