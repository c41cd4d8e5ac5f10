"""The powers that act on the game as it stands."""

import re
from collections.abc import Callable
from contextlib import nullcontext
from itertools import product
from typing import Any

from msgspec.structs import replace

from battles.engine.geometry.shapes import Circle
from battles.engine.kit.musters import BATTLE, NUMBER, SUBMISSION, game_number
from battles.engine.log.dice import D6, Dice
from battles.engine.log.events import Closed, Ruled
from battles.engine.log.inputs import Input, RealDice, RollForMe
from battles.engine.log.marks import Mark
from battles.engine.log.pieces import GAME, Piece
from battles.engine.play.chance import Preview
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.play.table import Table, rule
from battles.engine.schema.errors import suggestion
from battles.engine.schema.lengths import CM
from battles.engine.schema.types import UMPIRE
from battles.engine.schema.wording import listed, plural
from battles.engine.story.labels import called
from battles.engine.story.values import IN_PLAY, sides
from battles.engine.umpire import inputs as u
from battles.engine.umpire.botting import set_bot
from battles.engine.umpire.corrections import Correction, correcting
from battles.engine.umpire.house_rules import house_rule

AnyTable = Table[Any]

# The whole notation is built on the engine, and so is out of its reach.
_PLAIN_DICE = re.compile(r"(?ai)(?P<count>\d*)d(?P<sides>\d+|%)(?P<plus>[+-]\d{1,6})?")
SET_GAME = "umpire.set-game"
MARKER = Piece(id="marker", name="Marker", group="marker", kind="marker", shape=Circle(2 * CM))
# On the game, for each round that has one. Its words stay in its input, so that views stay small.
EDITORIAL = Mark("_editorial.{}", bool, default=False)


@rule("umpire.correct")
def _correct(t: AnyTable, ruleset: AnyRuleset, order: u.Correct) -> None:
    with correcting(t, ruleset) as correction:
        correction.set_all(order.set)


@rule("umpire.house-rule")
def _house_rule(t: AnyTable, ruleset: AnyRuleset, order: u.HouseRule) -> None:
    house_rule(t, ruleset, order.set)


@rule("umpire.note")
def _note(t: AnyTable, ruleset: AnyRuleset, order: u.Note) -> None:
    t.note(order.text)


@rule("umpire.editorial")
def _editorial(t: AnyTable, ruleset: AnyRuleset, order: u.Editorial) -> None:
    if ruleset.kind != "campaign":
        t.refuse("a battle has no gazette. Add a note instead.")
    turn, text = t.round if order.turn is None else order.turn, order.text.strip()
    when, mark = f"{called(ruleset.labels(t), 'turn')} {turn}", EDITORIAL[str(turn)]
    if turn not in (*t.state.turns, t.round):
        t.refuse(f"this campaign has had no {when}.")
    if not (text or t.game[mark]):
        t.refuse(f"{when} has no editorial to withdraw.")
    said = f"is: {text}" if text else "is withdrawn"
    t.set(t.game, mark, bool(text) or None, f"The editorial for {when} {said}")


@rule("umpire.roll")
def _free_roll(t: AnyTable, ruleset: AnyRuleset, order: u.FreeRoll) -> None:
    for seat in order.seen_by or ():
        t.must_be_known("seat", seat, [UMPIRE, *t.seats])
    dice, plus = _dice_of(t, order)
    if t.state.seed_shown and not order.faces and isinstance(t.run.chance, Preview):
        t.refuse("the seed cannot roll this: give the dice's faces.")
    t.run.answer = RealDice(order.faces) if order.faces else RollForMe()
    with nullcontext() if order.seen_by is None else t.secretly(*order.seen_by):
        t.roll(dice, UMPIRE, f"rolls for {order.label}", plus={"modifier": plus} if plus else None)


def _dice_of(t: AnyTable, order: u.FreeRoll) -> tuple[Dice, int]:
    """The dice, and what is added. A label is never read as dice, since old logs may have any."""
    numbered = Dice(order.sides, order.count)
    if not order.dice:
        return numbered, 0
    if numbered != D6:
        t.refuse("give the dice, or else their number and sides, but not both.")
    if not (typed := _PLAIN_DICE.fullmatch("".join(order.dice.split()))):
        t.refuse(f"a free roll takes plain dice, such as 2d6, D3+1 or D66, and not {order.dice!r}.")
    count, sides = int(typed["count"] or 1), int(typed["sides"].replace("%", "100"))
    if not (1 <= count <= 200 and 1 <= sides <= 10_000):
        t.refuse("a free roll has from 1 to 200 dice, of 1 to 10,000 sides.")
    if sides not in (66, 666):
        return Dice(sides, count), int(typed["plus"] or 0)
    digits = product("123456", repeat=len(str(sides)))
    return Dice(tuple(int("".join(each)) for each in digits), count), int(typed["plus"] or 0)


@rule("umpire.pieces")
def _place(t: AnyTable, ruleset: AnyRuleset, order: u.PlacePiece) -> None:
    if (order.at or order.shape) and not t.scenario.table:
        t.refuse("this game has no table. Leave out `at` and `shape`.")
    t.must_be_on_table(*filter(None, [order.at]))
    with correcting(t, ruleset) as correction:
        if gone := t.state.removed.get(order.kind):
            _bring_back(t, correction, gone, order)
        else:
            _add(t, correction, order)


def _bring_back(t: AnyTable, correction: Correction, gone: Piece, order: u.PlacePiece) -> None:
    if order.shape not in (None, gone.shape):
        t.refuse(f"{gone.name} comes back in the shape that it had. Add a new piece for another.")
    correction.set(gone, IN_PLAY, True)
    for name, value in (("side", order.side), ("at", order.at), ("name", order.name)):
        if value not in (None, getattr(gone, name)):
            correction.mark(gone, name, value)


def _add(t: AnyTable, correction: Correction, order: u.PlacePiece) -> None:
    ruleset = correction.ruleset
    spares = {piece.id: piece for piece in (*ruleset.spares(t), MARKER)}
    if order.kind not in spares:
        hint = suggestion(order.kind, [*spares, *(p.id for p in t.removed() if p.side)])
        t.refuse(f"this game has no kind of piece, and no removed piece, {order.kind!r}.{hint}")
    spare = spares[order.kind]
    if spare.shape and t.scenario.table and not order.at:
        t.refuse("say where it goes, with `at`.")
    side, allowed = order.side or spare.side, correction.known.sides_for(spare)
    if side not in allowed:
        named = [each for each in allowed if each]
        hint = f"Its `side` is {listed(named, 'or')}." if named else "Leave out `side`."
        t.refuse(f"{spare.name} cannot be added for {repr(side) if side else 'no side'}. {hint}")
    number = t.next_number(spare.id)
    piece = replace(
        spare,
        id=f"{spare.id}-{number}",
        name=order.name or f"{spare.name} {number}",
        side=side,
        at=order.at,
        shape=order.shape or spare.shape,
    )
    seen_by = ruleset.corrections.seen_by(t, piece) if ruleset.corrections else None
    with nullcontext() if seen_by is None else t.secretly(*seen_by):
        t.place(piece, "is added")


@rule("umpire.pieces")
def _move(t: AnyTable, ruleset: AnyRuleset, order: u.MovePiece) -> None:
    piece = _piece(t, ruleset, order.piece)
    with correcting(t, ruleset) as correction:
        correction.set(piece, "at", order.to)
        if order.facing not in (None, piece.facing):
            correction.set(piece, "facing", order.facing)


@rule("umpire.pieces")
def _mark(t: AnyTable, ruleset: AnyRuleset, order: u.MarkPiece) -> None:
    with correcting(t, ruleset) as correction:
        is_open = order.piece == GAME and ruleset.corrections and correction.known.is_open(t.game)
        piece = t.game if is_open else _piece(t, ruleset, order.piece)
        correction.mark(
            t.piece(order.piece) if order.mark == "name" else piece, order.mark, order.value
        )


@rule("umpire.pieces")
def _remove(t: AnyTable, ruleset: AnyRuleset, order: u.RemovePiece) -> None:
    with correcting(t, ruleset) as correction:
        correction.set(_piece(t, ruleset, order.piece), IN_PLAY, False)


def _piece(t: AnyTable, ruleset: AnyRuleset, id: str) -> Piece:
    if id == GAME:
        t.refuse("the game itself is not a piece. Correct its values instead.")
    return t.piece(ruleset.stand_in(t, t.piece(id)).id)


@rule("umpire.rename")
def _rename(t: AnyTable, ruleset: AnyRuleset, order: u.Rename) -> None:
    if order.id == GAME:
        t.run.emit(Ruled(rule=t.rule, key=["name"], value=order.name))
        return
    with correcting(t, ruleset) as correction:
        correction.rename(order.id, order.name)


@rule("umpire.dice")
def _set_dice(t: AnyTable, ruleset: AnyRuleset, order: u.SetDice) -> None:
    seats = [UMPIRE, *t.seats]
    if order.seat not in seats:
        t.refuse(f"there is no seat {order.seat!r}.{suggestion(order.seat, seats)}")
    real = [s for s in seats if (order.real if s == order.seat else s in t.scenario.real_dice)]
    t.run.emit(Ruled(rule=t.rule, key=["real_dice"], value=real))


def _set_bot(t: AnyTable, ruleset: AnyRuleset, order: u.SetBot | u.SetSolo) -> None:
    set_bot(t, order)


@rule("umpire.submit")
def _decline(t: AnyTable, ruleset: AnyRuleset, order: u.Decline) -> None:
    t.remove(t.piece(order.submission, SUBMISSION), "is turned down")


@rule(SET_GAME)
def _set_game(t: AnyTable, ruleset: AnyRuleset, order: u.SetGame) -> None:
    battle, opened = t.piece(order.battle, BATTLE), t.state.battles_opened
    if game_number(battle) == order.game:
        t.refuse(f"{battle.name} is like that already.")
    if order.game and order.game > opened:
        t.refuse(f"this campaign has opened {plural(opened, 'game')}.")
    for other in t.pieces(BATTLE):
        if order.game and game_number(other) == order.game:
            t.set(other, NUMBER, None, f"gives up game {order.game}")
    t.set(battle, NUMBER, order.game, f"has game {order.game}" if order.game else "has no game")


@rule("umpire.end")
def _end(t: AnyTable, ruleset: AnyRuleset, order: u.EndGame) -> None:
    for winner in order.winners:
        t.must_be_known("side", winner, sorted(sides(t.state)))
    t.end(dict.fromkeys(order.winners), order.reason)


@rule("umpire.close")
def _close(t: AnyTable, ruleset: AnyRuleset, order: u.Close) -> None:
    if not t.state.over:
        t.refuse("the game is not over. To stop it early, end it first.")
    if t.state.closed:
        t.refuse("the game is closed already.")
    t.run.emit(Closed(rule=t.rule))


POWERS: dict[type[Input], Callable[[AnyTable, AnyRuleset, Any], None]] = {
    u.Correct: _correct,
    u.HouseRule: _house_rule,
    u.Note: _note,
    u.Editorial: _editorial,
    u.FreeRoll: _free_roll,
    u.PlacePiece: _place,
    u.MovePiece: _move,
    u.MarkPiece: _mark,
    u.RemovePiece: _remove,
    u.Rename: _rename,
    u.SetDice: _set_dice,
    u.SetBot: _set_bot,
    u.SetSolo: _set_bot,
    u.Decline: _decline,
    u.SetGame: _set_game,
    u.EndGame: _end,
    u.Close: _close,
}
