"""The mistakes in effects and tables that their types cannot catch."""

from collections.abc import Collection, Iterator

from msgspec import Struct

from battles import notation
from battles.effects import MOST_DRAWS, Effect, RollTable
from battles.engine import Malformed, listed, mistake, suggestion
from battles.engine.story.values import PIECE_FIELDS
from battles.notation.expression import span

_VERBS = ("gain", "lose", "mark", "roll", "draw", "fight", "task")


class Names(Struct, frozen=True, kw_only=True):
    """What a scenario's effects may name. `battles` is None where any name will do."""

    resources: Collection[str]
    numbers: Collection[str]
    targets: Collection[str]
    tables: Collection[str]
    decks: Collection[str]
    battles: Collection[str] | None


def effect_mistakes(key: str, effect: Effect, names: Names) -> Iterator[Malformed]:
    if sum(getattr(effect, verb) is not None for verb in _VERBS) != 1:
        yield mistake(key, f"give exactly one of {listed(list(_VERBS), 'or')}")
    counted = names.numbers if effect.on else names.resources
    known = {
        "gain": counted,
        "lose": counted,
        "unless": names.resources,
        "on": names.targets,
        "roll": names.tables,
        "draw": names.decks,
        "fight": names.battles,
    }
    for field, among in known.items():
        if (name := getattr(effect, field)) and among is not None and name not in among:
            hint = suggestion(name, among)
            if field in ("gain", "lose") and name in names.numbers:
                hint = ' It is a number on the roster, so say whose, as in on = "units".'
            yield mistake(f"{key}.{field}", f"there is no {name!r}.{hint}")
    if isinstance(effect.amount, str):
        yield from dice_mistakes(f"{key}.amount", effect.amount)
    if effect.mark in PIECE_FIELDS:
        yield mistake(f"{key}.mark", f"a mark cannot be called {effect.mark!r}")
    if "." in (effect.mark or "") and type(effect.value) is not int:
        yield mistake(f"{key}.value", "a modifier is a whole number")
    yield from _idle_keys(key, effect)


def _idle_keys(key: str, effect: Effect) -> Iterator[Malformed]:
    """A key that would do nothing is a slip."""
    counts, marks = effect.gain or effect.lose, effect.mark
    idle = {
        "amount": (effect.amount != 1 and not (counts or effect.draw), "gain, lose or draw"),
        "value": (effect.value is not True and not marks, "mark"),
        "lasts": (effect.lasts and not marks, "mark"),
        "on": (effect.on and not (counts or marks), "gain, lose or mark"),
        "one": (effect.one and not effect.on, "on"),
    }
    for field, (is_idle, goes_with) in idle.items():
        if is_idle:
            yield mistake(f"{key}.{field}", f"this goes only with {goes_with}")


def dice_mistakes(key: str, text: str) -> Iterator[Malformed]:
    try:
        notation.parse(text)
    except Malformed as error:
        yield mistake(key, error.message)


def row_mistakes(key: str, table: RollTable) -> Iterator[Malformed]:
    yield from dice_mistakes(f"{key}.dice", table.dice)
    for i, row in enumerate(table.rows):
        if i and row.upto <= table.rows[i - 1].upto:
            yield mistake(f"{key}.rows[{i}].upto", "it must be above the row before")


def effect_slips(key: str, effect: Effect) -> Iterator[Malformed]:
    """What an effect with no mistake in it could still never do."""
    least, most = span(notation.parse(str(effect.amount)).root)
    if most < 1:
        yield mistake(f"{key}.amount", "it is never above 0. Give more, or leave the effect out")
    elif effect.draw and least > MOST_DRAWS:
        yield mistake(f"{key}.amount", f"at most {MOST_DRAWS} cards are drawn at once")
    if effect.value is False and effect.lasts:
        yield mistake(f"{key}.lasts", "a mark that is cleared stays so. Leave this out")
    if effect.lose and effect.lose == effect.unless and not effect.on:
        yield mistake(f"{key}.unless", "whoever had any to lose would be spared. Leave this out")


def unreachable_rows(key: str, table: RollTable) -> Iterator[Malformed]:
    """For a table whose roll nothing modifies."""
    least, most = span(notation.parse(table.dice).root)
    problem = f"{table.dice} gives {least} to {most}, so this row never comes up"
    for i, row in enumerate(table.rows):
        is_last = i == len(table.rows) - 1
        if (row.upto < least and not is_last) or (i and table.rows[i - 1].upto >= most):
            yield mistake(f"{key}.rows[{i}].upto", f"{problem}. Change it, or the table's `dice`")
