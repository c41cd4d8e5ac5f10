"""One thing's own part of the story: a warrior's career, or all that was said of a battle."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from msgspec import Struct

from battles.engine.kit.musters import BATTLE, PRESENT, REPORTED
from battles.engine.log import events as e
from battles.engine.log.fold import fold
from battles.engine.log.pieces import Piece
from battles.engine.log.records import Record
from battles.engine.log.state import State
from battles.engine.schema.errors import NotFound
from battles.engine.story.narrator import Sentence, narrate
from battles.engine.umpire.redo import gives_dice
from campaign.kit.marks import BYE, FATE, FORFEITED
from campaign.reading.sight import Sight
from campaign.reading.story import reason_for


class Line(Struct, frozen=True, omit_defaults=True):
    text: str
    rule: str
    roll: e.Rolled | None = None


class Chapter(Struct, frozen=True, kw_only=True):
    """What one record says of a thing. `battles` are those of a warrior's that it settles.

    `is_result` marks the record that entered a battle's own result.
    """

    seq: int
    at: str
    turn: int
    reason: str
    battles: list[str]
    lines: list[Line]
    is_result: bool


def career(sight: Sight, id: str, sides: dict[str, list[str]]) -> list[Chapter]:
    """Earliest first. `sides` has the seats of each battle."""
    if id not in sight.state.pieces and id not in sight.state.removed:
        raise NotFound("There is no such warrior or battle now. An amendment may have undone it.")
    state, chapters = State(), []
    for record in sight.standing:
        turn, settled = state.round, list(_settled(record))
        fought = [b for b in settled if _was_there(state, id, b, sides.get(b, []))]
        own = [i for i, event in enumerate(record.events) if id in _concerns(event, state)]
        own = sorted([*own, *_rolled_for(record, state.pieces.get(id))])
        if not own and not fought:
            fold(state, record)
            continue
        if id in settled:
            own = _with_its_aftermath(record, own)
        elif not fought:
            earlier = record.events[: own[0]]
            turn = next((x.round for x in reversed(earlier) if isinstance(x, e.Began)), turn)
        told = [each for each in narrate(record, state, sight.labels) if each.event in own]
        lines = [_line(record, each, [state.name(b) for b in (id, *fought)]) for each in told]
        if lines or fought:
            at = sight.game.entry(record.seq).at
            chapters.append(
                Chapter(
                    seq=record.seq,
                    at=at,
                    turn=turn,
                    reason=reason_for(record),
                    battles=fought,
                    lines=lines,
                    is_result=id in settled and not gives_dice(record),
                )
            )
    return chapters


def _line(record: Record, sentence: Sentence, understood: list[str]) -> Line:
    """Under a battle's own heading, a line need not give that battle as its cause."""
    event, text = record.events[sentence.event], sentence.text
    for name in understood:
        text = text.replace(f" ({name})", "")
    return Line(text, sentence.rule, event if isinstance(event, e.Rolled) else None)


def _rolled_for(record: Record, warrior: Piece | None) -> Iterator[int]:
    """A seat rolls on a table for its warrior, and the row's words follow the roll.

    Only the roll's words say whom it is for. With more than plain dice, those follow in brackets.
    """
    if warrior is None:
        return
    for i, event in enumerate(record.events):
        if not (isinstance(event, e.Rolled) and event.by == warrior.side):
            continue
        if re.search(rf" for {re.escape(warrior.name)}( \([^()]*\))?$", event.what):
            yield i
            after = enumerate(record.events[i + 1 : i + 2], i + 1)
            yield from (j for j, row in after if isinstance(row, e.Noted))


def _settled(record: Record) -> Iterator[str]:
    """The battles that a record gives a result, having been fought."""
    marked = [each for each in record.events if isinstance(each, e.Marked) and each.value]
    unfought = {each.piece for each in marked if each.mark in (BYE.name, FORFEITED.name)}
    return (m.piece for m in marked if m.mark == REPORTED.name and m.piece not in unfought)


def _was_there(before: State, id: str, battle: str, seats: list[str]) -> bool:
    """Where nobody listed who went, all who were fit and on the roster count."""
    warrior, ready = before.pieces.get(id), before.pieces.get(battle)
    if ready and PRESENT in ready:
        return id in ready[PRESENT]
    if not warrior or warrior.group == BATTLE:
        return False
    return warrior.side in seats and warrior[FATE] in ("survived", "escaped")


def _concerns(event: e.AnyEvent, state: State) -> Iterable[str]:
    """The things that an event is about. What a thing holds is about it too."""
    match event:
        case e.Placed(piece=Piece() as piece) | e.Revealed(piece=Piece() as piece):
            return piece.id, piece.holder
        case e.Marked() | e.Removed() | e.Moved() | e.Mustered():
            held = state.pieces.get(event.piece)
            return event.piece, held.holder if held else ""
        case e.Handed():
            return event.piece, event.to
        case e.Rolled():
            return event.by, event.target
        case e.Drew() | e.Chose():
            return (event.by,)
        case e.Counted():
            return (event.holder,)
    return ()


def _with_its_aftermath(record: Record, own: list[int]) -> list[int]:
    """All that a battle's result brings about in its record, up to the next turn or battle."""

    def goes_on(i: int) -> bool:
        event = record.events[i]
        opens = isinstance(event, e.Placed) and event.piece.group == BATTLE and i not in own
        return not (opens or isinstance(event, e.Began))

    def is_news(i: int) -> bool:
        """The score and the losses are told already, and these only book them."""
        event = record.events[i]
        is_booked = isinstance(event, e.Counted) and event.resource in ("figures", "wins")
        return not (is_booked or isinstance(event, e.Scored))

    return [*own, *filter(is_news, takewhile(goes_on, range(len(record.events))))]
