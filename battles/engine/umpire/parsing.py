"""Reading an input of any type, and giving it the one form that a log keeps."""

from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from battles.engine.log.inputs import ANSWERS, Input, type_of
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.schema.decoding import read, write
from battles.engine.schema.errors import Malformed, Refused, suggestion
from battles.engine.schema.lengths import Unit
from battles.engine.schema.types import Json
from battles.engine.umpire.inputs import INPUTS, Amend, Power, Settlement

H = TypeVar("H", bound=Input | Settlement)

COMMON = {type_of(kind): kind for kind in ANSWERS + INPUTS}


class Parsed(NamedTuple):
    order: Input
    plain: Json


def common_inputs(ruleset: AnyRuleset | None) -> dict[str, type[Input]]:
    """A plug-in keeps the name of its own input, though the engine has since taken that too."""
    own = ruleset.input_types if ruleset else {}
    return {name: kind for name, kind in COMMON.items() if name not in own}


def takes(ruleset: AnyRuleset, kind: type[Input]) -> bool:
    """Whether its games have this very input, and not just another of the same name."""
    found = ruleset.input_types.get(type_of(kind)) or COMMON.get(type_of(kind))
    return found is not None and issubclass(found, kind)


def input_type(ruleset: AnyRuleset | None, name: object) -> type[Input]:
    own = ruleset.input_types if ruleset else {}
    if not isinstance(name, str):
        raise Malformed('An input needs a type, as in {"type": "note", "text": "..."}.')
    if kind := own.get(name) or COMMON.get(name):
        return kind
    raise Malformed(f"There is no input {name[:80]!r}.{suggestion(name, [*own, *COMMON])}")


def parse(ruleset: AnyRuleset | None, input: Input | Json, unit: Unit) -> Parsed:
    plain = write(input, unit) if isinstance(input, Input) else _nested(input)
    kind = input_type(ruleset, plain.get("type"))
    if isinstance(input, Power) and kind is not type(input):
        raise Refused(f"This game's rules have their own {type_of(kind)}, so it lacks hongo's.")
    try:
        order = _with_parsed_parts(ruleset, read(kind, plain, unit), unit)
        return Parsed(order, write(order, unit))
    except Malformed as error:
        raise Malformed(f"In {type_of(kind)}, {error.message}") from None


def _nested(input: Json) -> Json:
    """A form may name one entry of a table as a field of its own, as in `picks.hero`."""
    whole = {name: value for name, value in input.items() if "." not in name}
    for name, value in input.items():
        table, is_entry, key = name.partition(".")
        if is_entry:
            others = whole.get(table, {})
            whole |= {table: {**others, key: value}} if isinstance(others, dict) else {name: value}
    return whole


def _with_parsed_parts(ruleset: AnyRuleset | None, holder: H, unit: Unit) -> H:
    changes: dict[str, object] = {}
    if isinstance(holder, (*INPUTS, Settlement)):
        if (inner := getattr(holder, "input", None)) is not None:
            changes["input"] = parse(ruleset, inner, unit).plain
        if before := getattr(holder, "before", None):
            changes["before"] = [parse(ruleset, each, unit).plain for each in before]
    if isinstance(holder, Amend):
        changes["settle"] = [_with_parsed_parts(ruleset, each, unit) for each in holder.settle]
    return replace(holder, **changes) if changes else holder
