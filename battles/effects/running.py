"""Carrying effects out. They wait in their lane's queue, and run one to a step."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from battles import notation
from battles.effects import MOST_DRAWS, Effect, RollTable, Row
from battles.effects.host import Host, affected, is_warded_off, why_idle
from battles.engine import Agenda, Mark, Piece, Table
from battles.engine.play.agenda import in_lane

# A table or a card can lead back to itself, and the game must still go on.
_LONGEST_RUN = 1000


class Waiting(Struct, frozen=True):
    effect: Effect
    seat: str
    source: str
    rule: str


QUEUE = Agenda("_effects", Waiting)
# How many effects have run since the queue was last empty.
RUN = Mark("_effects_run", int, default=0)
MARKS: list[Mark[Any]] = [QUEUE, RUN]


def queue_effects(t: Table[Any], effects: Sequence[Effect], seat: str, source: str) -> None:
    """They go to the front, so that a row's effects come before the rest of its card's."""
    queue, run = in_lane(QUEUE, t.lane), in_lane(RUN, t.lane)
    if effects and len(t.game[queue]) + t.game[run] > _LONGEST_RUN:
        t.note(f"{source} leads to too many effects, so these are passed over.")
    elif effects:
        queue.put_first(t, t.game, *(Waiting(e, seat, source, t.rule) for e in effects))


def next_effect(t: Table[Any], host: Host[Any]) -> None:
    queue, run = in_lane(QUEUE, t.lane), in_lane(RUN, t.lane)
    waiting = queue.take(t, t.game)
    with t.citing(waiting.rule):
        _apply(t, host, waiting)
    t.set(t.game, run, t.game[run] + 1 if queue in t.game else None)


def _apply(t: Table[Any], host: Host[Any], waiting: Waiting) -> None:
    effect, seat, source = waiting.effect, waiting.seat, waiting.source
    if is_warded_off(host, effect, seat) and not effect.gain:
        t.note(f"{source} does no harm, thanks to the {host.name(effect.unless or '')}.")
    elif why := why_idle(host, effect, seat):
        _say_nothing_came(t, source, why)
    elif effect.roll:
        table = host.tables[effect.roll]
        queue_effects(t, read_row(t, table, seat, about=host.about(seat)).effects, seat, table.name)
    elif effect.draw:
        if (cards := _amount(t, waiting)) > MOST_DRAWS:
            t.note(f"Only {MOST_DRAWS} cards are drawn at once, and not {cards}.")
        for _ in range(min(cards, MOST_DRAWS)):
            host.draw(t, seat, effect.draw)
    elif effect.fight:
        host.fight(t, seat, effect.fight)
    elif effect.task:
        host.leave_task(t, seat, f"{t.name(seat)}, {source}: {effect.task}")
    elif effect.mark:
        for piece in _picked(t, host, effect, seat):
            host.mark(t, piece, effect, source)
    else:
        _gain_or_lose(t, host, waiting)


def _gain_or_lose(t: Table[Any], host: Host[Any], waiting: Waiting) -> None:
    effect, seat, source = waiting.effect, waiting.seat, waiting.source
    what, sign = effect.gain or effect.lose or "", 1 if effect.gain else -1
    if effect.on:
        for piece in _picked(t, host, effect, seat):
            if n := _amount(t, waiting, piece):
                host.change(t, piece, what, sign * n, source)
    elif n := _amount(t, waiting):
        host.book(t, seat, what, sign * n, source)


def _say_nothing_came(t: Table[Any], source: str, why: str) -> None:
    t.note(f"An effect of {source} comes to nothing: {why}.")


def _picked(t: Table[Any], host: Host[Any], effect: Effect, seat: str) -> list[Piece]:
    pieces = affected(host, effect, seat)
    if effect.one and len(pieces) > 1:
        return [t.piece(t.draw("the roster", pieces, seat))]
    return pieces


def _amount(t: Table[Any], waiting: Waiting, about: Piece | None = None) -> int:
    if isinstance(amount := waiting.effect.amount, str):
        what = f"rolls for {waiting.source}" + (f", for {about.name}" if about else "")
        amount = max(0, notation.roll(t, amount, waiting.seat, what))
    if not amount:
        _say_nothing_came(t, waiting.source, "its amount is 0")
    return amount


def read_row(
    t: Table[Any], table: RollTable, seat: str, modifier: int = 0, about: Piece | None = None
) -> Row:
    dice = f"({table.dice}){modifier:+}" if modifier else table.dice
    whose = f" for {about.name}" if about else ""
    total = notation.roll(t, dice, seat, f"rolls on {table.name}{whose}")
    row = next((row for row in table.rows if total <= row.upto), table.rows[-1])
    t.note(row.text)
    return row
