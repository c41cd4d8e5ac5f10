"""A whole scenario as a form, for starting a game and for house rules."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.log.prompts import Limit
from battles.engine.log.state import State
from battles.engine.play.catalogue import gather, validated
from battles.engine.play.chance import Seeded
from battles.engine.play.forms import Field, field_for
from battles.engine.play.keys import ANY_ENTRY, Key, KeyNote, Partial, Settled, Unread
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.play.scenario import ForceCost
from battles.engine.schema.decoding import type_info, write
from battles.engine.schema.errors import Malformed, Refused
from battles.engine.schema.types import UMPIRE, Json
from battles.engine.schema.validation import proofread
from battles.engine.schema.wording import capital
from battles.engine.umpire.house_rules import key_notes
from battles.engine.umpire.referee import start
from campaign import registry, slips
from campaign.setting_up.key_fields import for_people
from campaign.setting_up.set_up_notes import notes_of

_NOT_ASKED = ("id", "ruleset", "real_dice", "muster")


class ScenarioForm(Struct, frozen=True, kw_only=True):
    """`asks` has the dotted keys of the first questions. `forces` names the fields that hold the
    forces, and `under_way` those that take up a campaign which has already begun."""

    scenario: Json
    seats: dict[str, str]
    fields: list[Field]
    asks: list[str]
    forces: list[str]
    under_way: list[str]


class Review(Struct, frozen=True):
    """A draft's mistakes, each after its key. One that has none has a form."""

    form: ScenarioForm | None
    mistakes: list[tuple[str, str]]
    costs: list[ForceCost]


def review(source: Json) -> Review:
    ruleset = registry.ruleset_for(source)
    gathered = gather(ruleset, source)
    readable, mistakes = proofread(ruleset.scenario, gathered)
    form, costs = None, []
    # A price list that has a mistake in it may give no costs.
    with suppress(LookupError, ArithmeticError, TypeError):
        costs = list(readable.force_costs())
    try:
        if not mistakes:
            whole = validated(ruleset, gathered)
            mistakes = list(slips.in_scenario(ruleset, whole))
            form = None if mistakes else scenario_form(ruleset, whole)
    except Malformed as error:
        mistakes = [error]
    except Refused as error:
        mistakes = [Malformed(error.message)]
    return Review(form, [(e.key, e.message.removeprefix(f"{e.key}: ")) for e in mistakes], costs)


def scenario_form(ruleset: AnyRuleset, scenario: Json) -> ScenarioForm:
    """For a game that is about to start."""
    state = start(ruleset, scenario, Seeded("form")).state
    unread = [note for note in ruleset.keys(ruleset.board(state)) if isinstance(note, Unread)]
    return _form(ruleset, state, scenario, unread, left_out=[])


def house_rule_form(ruleset: AnyRuleset, state: State) -> ScenarioForm:
    """Only the keys that a house rule can still change."""
    board = ruleset.board(state)
    notes = key_notes(ruleset, board)
    partial = [note for note in notes if isinstance(note, Partial)]
    idle = [key for note in notes if isinstance(note, Settled | Unread) for key in note.keys]
    scenario = write(board.scenario, state.unit)
    return _form(ruleset, state, scenario, partial, left_out=[("unit",), *idle])


def _form(
    ruleset: AnyRuleset, state: State, scenario: Json, notes: Sequence[KeyNote], left_out: list[Key]
) -> ScenarioForm:
    opening, own = ruleset.scenario_of(state).opening_form(), notes_of(ruleset)
    whole = field_for("scenario", ruleset.scenario, Limit(fields=opening))
    whole = for_people(whole, type_info(ruleset.scenario), own)
    fields = [
        field
        for field in whole.fields
        if field.name not in _NOT_ASKED
        and (field.name != "table" or scenario.get("table"))
        and (field.name != "unit" or field.choices)
    ]
    helps = {key: note.text.replace("`", "") for note in notes for key in note.keys}
    asks = own.billing(scenario["id"]).asks
    return ScenarioForm(
        scenario=scenario,
        seats={seat: capital(state.name(seat)) for seat in (*state.seats, UMPIRE)},
        fields=_narrowed(replace(whole, fields=fields), (), [scenario], helps, left_out).fields,
        asks=["name", *(own.asks if asks is None else asks)],
        forces=own.forces,
        under_way=list(opening),
    )


def _narrowed(
    field: Field, key: Key, given: list[Any], helps: dict[Key, str], left_out: list[Key]
) -> Field:
    """A field with the help for its key. It is `fixed` if it is left out, or all its parts are."""
    given = [value for value in given if value is not None]
    parts = field.fields
    if field.kind == "each":
        entries = [entry for table in given for entry in table.values()]
        parts = [_narrowed(parts[0], (*key, ANY_ENTRY), entries, helps, left_out)]
    elif field.kind in ("group", "rows"):
        rows = [row for each in given for row in each] if field.kind == "rows" else given
        above = (*key, ANY_ENTRY) if field.kind == "rows" else key
        parts = [
            _narrowed(part, (*above, part.name), [r.get(part.name) for r in rows], helps, left_out)
            for part in parts
        ]
    fixed = [part for part in parts if part.kind == "fixed"]
    if key and (key in left_out or (parts and fixed == parts)):
        # A new entry must have a value even here, and any that the others have will do.
        default = given[0] if given and field.required else field.default
        return Field(name=field.name, label=field.label, kind="fixed", default=default)
    return replace(
        field,
        help=f"{field.help} {helps.get(key, '')}".strip(),
        # A new row would be a change to all its keys.
        most=0 if fixed and field.kind == "rows" else field.most,
        fields=parts if key else [part for part in parts if part not in fixed],
    )
