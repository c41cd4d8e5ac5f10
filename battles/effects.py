"""What a card or a table's row does, as data. Effects wait in a queue, and run one to a step."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from battles import notation
from battles.engine import (
    Amount,
    Count,
    Id,
    Name,
    Piece,
    Table,
    Text,
    listed,
    mistake,
    suggestion,
)
from battles.engine.decoding import raise_first
from battles.engine.errors import Malformed
from battles.engine.values import PIECE_FIELDS
from battles.engine.words import spoken

QUEUE = "_effects"
_VERBS = ("gain", "lose", "mark", "roll", "draw", "fight")
_RUN = "_effects_run"
# A table or a card can lead back to itself, and the game must still go on.
_LONGEST_RUN = 1000
_MOST_DRAWS = 60

MarkName = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9_.-]*$", max_length=60)]
DiceText = Annotated[str, Meta(min_length=1, max_length=60)]


class Effect(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Exactly one of `gain`, `lose`, `mark`, `roll` (a table), `draw` (a deck) and `fight`.

    With `on`, a gain or a loss is to a number on those pieces, or on `one` of them at random.
    Holding any of `unless` wards the effect off.
    """

    gain: Id | None = None
    lose: Id | None = None
    mark: MarkName | None = None
    roll: Id | None = None
    draw: Id | None = None
    fight: Name | None = None
    amount: Count | DiceText = 1
    value: bool | Amount | Name = True
    on: Id | None = None
    one: bool = False
    lasts: Literal["turn"] | None = None
    unless: Id | None = None


Effects = Annotated[list[Effect], Meta(max_length=20)]


class Row(Struct, frozen=True, kw_only=True):
    """It takes each total above the row before, up to `upto`. The last row takes the rest."""

    upto: Amount
    text: Name
    effects: Effects = []


class RollTable(Struct, frozen=True, kw_only=True):
    name: Name
    dice: DiceText = "1d6"
    rows: Annotated[list[Row], Meta(min_length=1, max_length=100)]


class Card(Struct, frozen=True, kw_only=True):
    name: Name
    text: Text = ""
    copies: Annotated[int, Meta(ge=0, le=60)] = 1
    effects: Effects = []


class Waiting(Struct, frozen=True):
    effect: Effect
    seat: str
    source: str
    rule: str


class Host(ABC):
    """What effects mean in one campaign, for the seat that they befall."""

    def __init__(self, t: Table[Any], tables: Mapping[str, RollTable]) -> None:
        self.t = t
        self.tables = tables

    @abstractmethod
    def held(self, seat: str, resource: str) -> int: ...

    @abstractmethod
    def book(self, seat: str, resource: str, change: int, why: str) -> None: ...

    @abstractmethod
    def targets(self, seat: str, on: str) -> list[Piece]: ...

    @abstractmethod
    def draw(self, seat: str, deck: str) -> None: ...

    @abstractmethod
    def fight(self, seat: str, battle: str) -> None: ...

    def change(self, piece: Piece, mark: str, by: int, why: str) -> None:
        now = max(0, piece.number(mark) + by)
        text = f"has {spoken(mark)} {now - piece.number(mark):+} ({why}), now {now}"
        self.t.mark(piece, mark, now, text)

    def mark(self, piece: Piece, effect: Effect, why: str) -> None:
        text = _marked(self.t, piece, effect)
        self.t.mark(piece, effect.mark or "", effect.value, text, lasts=effect.lasts)


def queue_effects(t: Table[Any], effects: Sequence[Effect], seat: str, source: str) -> None:
    """They go to the front, so that a row's effects come before the rest of its card's."""
    later = t.game.items(QUEUE)
    if effects and len(later) + t.game.number(_RUN) > _LONGEST_RUN:
        t.note(f"{source} leads to too many effects, so these are passed over.")
    elif effects:
        t.mark(t.game, QUEUE, [*(Waiting(e, seat, source, t.rule) for e in effects), *later])


def next_effect(host: Host) -> None:
    t = host.t
    waiting = msgspec.convert(t.take_first(t.game, QUEUE), Waiting)
    with t.citing(waiting.rule):
        _apply(host, waiting.effect, waiting.seat, waiting.source)
    t.mark(t.game, _RUN, t.game.number(_RUN) + 1 if t.game.has(QUEUE) else None)


def _apply(host: Host, effect: Effect, seat: str, source: str) -> None:
    t = host.t
    if effect.unless and host.held(seat, effect.unless):
        t.note(f"{source} does no harm, thanks to the {spoken(effect.unless)}.")
    elif effect.roll:
        if table := host.tables.get(effect.roll):
            roll_on(t, table, seat)
    elif effect.draw:
        for _ in range(min(_amount(t, effect, seat, source), _MOST_DRAWS)):
            host.draw(seat, effect.draw)
    elif effect.fight:
        host.fight(seat, effect.fight)
    elif effect.mark:
        for piece in _targets(host, effect, seat) if effect.on else [t.game]:
            host.mark(piece, effect, source)
    elif effect.on:
        for piece in _targets(host, effect, seat):
            n = _amount(t, effect, seat, source)
            host.change(piece, effect.gain or effect.lose or "", n if effect.gain else -n, source)
    else:
        resource, n = effect.gain or effect.lose or "", _amount(t, effect, seat, source)
        host.book(seat, resource, n if effect.gain else -min(n, host.held(seat, resource)), source)


def _marked(t: Table[Any], piece: Piece, effect: Effect) -> str:
    name, _, reason = spoken(effect.mark or "").partition(".")
    what = name if effect.value is True else f"{name} {effect.value}"
    if reason and isinstance(effect.value, int):
        what = f"{effect.value:+} {name} ({reason})"
    has = "The campaign has" if piece == t.game else "has"
    if effect.value is False:
        has, what = has.replace("has", "no longer has"), name
    return f"{has} {what}{' for this turn' if effect.lasts else ''}"


def _targets(host: Host, effect: Effect, seat: str) -> list[Piece]:
    pieces = host.targets(seat, effect.on or "")
    if effect.one and len(pieces) > 1:
        return [host.t.piece(host.t.draw("the roster", pieces, seat))]
    return pieces


def _amount(t: Table[Any], effect: Effect, seat: str, source: str) -> int:
    if isinstance(effect.amount, int):
        return effect.amount
    return max(0, notation.roll(t, effect.amount, seat, f"rolls for {source}"))


def read_row(t: Table[Any], table: RollTable, seat: str, modifier: int = 0) -> Row:
    dice = f"({table.dice}){modifier:+}" if modifier else table.dice
    total = notation.roll(t, dice, seat, f"rolls on {table.name}")
    row = next((row for row in table.rows if total <= row.upto), table.rows[-1])
    t.note(row.text)
    return row


def roll_on(t: Table[Any], table: RollTable, seat: str) -> None:
    queue_effects(t, read_row(t, table, seat).effects, seat, table.name)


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


def check_effects(key: str, effects: Sequence[Effect], names: Names) -> None:
    for i, effect in enumerate(effects):
        raise_first(effect_mistakes(f"{key}[{i}]", effect, names))


def check_tables(tables: Mapping[str, RollTable], names: Names) -> None:
    for id, table in tables.items():
        raise_first(row_mistakes(f"tables.{id}", table))
        for i, row in enumerate(table.rows):
            check_effects(f"tables.{id}.rows[{i}].effects", row.effects, names)
