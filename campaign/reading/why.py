"""Why a value is what it is: the records and the rules that made it."""

from collections.abc import Collection, Iterator
from typing import Any

from msgspec import Struct

from battles.engine.log import events as e
from battles.engine.log.pieces import GAME
from battles.engine.log.records import Record
from battles.engine.log.state import State
from battles.engine.schema.errors import NotFound
from battles.engine.schema.wording import capital, spoken
from battles.engine.story.agreement import agreeing
from battles.engine.story.headings import heading
from battles.engine.story.labels import Labels
from battles.engine.story.narrator import narrate
from battles.engine.story.values import (
    IN_PLAY,
    POINTS,
    Path,
    label,
    locate,
    mark_in_words,
    shown,
    values,
)
from battles.engine.story.workings import Working
from campaign.kit.marks import REPORTED, WINNER, WINNERS
from campaign.reading.sight import Sight

_RESULT = {REPORTED.name, WINNER.name, WINNERS.name, POINTS}
_MOST_HISTORIES = 10


class Cause(Struct, frozen=True, kw_only=True):
    """`lapsed` marks a modifier whose turn or phase has passed.

    For a figure in the standings, `battle` is a battle's id, and `amount` is what it gave.
    """

    seq: int
    turn: int
    rule: str
    text: str
    heading: str
    reason: str
    lapsed: bool
    battle: str | None = None
    amount: int | None = None


class Why(Struct, frozen=True):
    name: str
    label: str
    value: Any
    text: str
    causes: list[Cause]


def why(sight: Sight, name: str) -> Why:
    """`name` is a value, such as `food` or `ali.fate`, or a piece, for its whole history."""
    now = sight.state
    whole = name != GAME and (name in now.pieces or name in now.removed)
    workings = (
        sight.ruleset.extras.workings(sight.ruleset.board(now, sight.lens)) if sight.ruleset else {}
    )
    path = Path(name, IN_PLAY) if whole else _located(now, name, workings)
    if not whole and path in workings:
        return _worked_out(sight, path, workings[path]())
    value = values(now).get(path)
    piece = now.pieces.get(path.owner) or now.removed.get(path.owner)
    text = shown(now, value, sight.labels)
    if piece and (modifiers := piece.modifiers(path.name)):
        value = piece.total(path.name)
        parts = "".join(f", {n:+} {spoken(reason)}" for reason, n in modifiers.items())
        text = f"{value} ({piece.number(path.name)}{parts})"
    return Why(str(path), label(now, path, sight.labels), value, text, _history(sight, path, whole))


def _located(now: State, name: str, worked_out: Collection[Path]) -> Path:
    """A name with no owner means a stored value, if just one has that name."""
    try:
        return locate(now, name, existing=True)
    except NotFound:
        return locate(now, name, existing=True, also=worked_out)


def _history(sight: Sight, path: Path, whole: bool = False) -> list[Cause]:
    state = State()
    return [c for record in sight.standing for c in _causes(record, state, sight, path, whole)]


def _worked_out(sight: Sight, path: Path, working: Working) -> Why:
    """Each battle leads to the record that last changed its result."""
    now, turn = sight.state, 0
    results: dict[str, tuple[Record, int, str]] = {}
    for record in sight.standing:
        for event in record.events:
            turn = event.round if isinstance(event, e.Began) else turn
            owner, names = _names(event)
            if owner not in results or not _RESULT.isdisjoint(names):
                results[owner] = record, turn, event.rule
    causes = []
    for part in working.parts:
        record, turn, rule = results[part.battle]
        causes.append(
            Cause(
                seq=record.seq,
                turn=turn,
                rule=rule,
                text=part.text,
                heading=heading(record, now, sight.deeds),
                reason=str(record.input.get("reason", "")),
                lapsed=False,
                battle=part.battle,
                amount=part.amount,
            )
        )
    # Each history is a reading of the whole log, and a formula may read many.
    for stored in list(dict.fromkeys(working.stored))[:_MOST_HISTORIES]:
        causes += _history(sight, stored)
    value = "blank" if working.value is None else str(working.value)
    text = f"{value}, {working.how}" if working.how else value
    return Why(str(path), label(now, path, sight.labels), working.value, text, causes)


def _causes(record: Record, state: State, sight: Sight, path: Path, whole: bool) -> Iterator[Cause]:
    turn, now, labels = state.round, sight.state, sight.labels
    said = {line.event: line.text for line in narrate(record, state, labels)}
    rolls: list[int] = []
    for i, event in enumerate(record.events):
        if isinstance(event, e.Began):
            turn, rolls = event.round, []
        if isinstance(event, e.Settled):
            rolls.append(i)
        if not _touches(event, path, whole):
            continue
        # The dice that the same rule rolled just before are part of the reason.
        dice = [j for j in rolls if record.events[j].rule == event.rule][-1:]
        rolls = [j for j in rolls if j not in dice]
        told = said.get(i) or _plainly(event, path, state, labels)
        text = " ".join([*(said[j] for j in dice), told])
        lapsed = isinstance(event, e.Marked) and event.lasts is not None
        yield Cause(
            seq=record.seq,
            turn=turn,
            rule=event.rule,
            text=text,
            heading=heading(record, state, sight.deeds),
            reason=str(record.input.get("reason", "")),
            lapsed=lapsed and (turn != now.round or _key(event) not in now.lapsing),
        )


def _key(event: Any) -> str:
    return f"{event.piece}.{event.mark}"


def _names(event: e.AnyEvent) -> tuple[str, list[str]]:
    """Whose values an event sets, and which."""
    match event:
        case e.Placed(piece=piece) | e.Revealed(piece=piece) if piece:
            return piece.id, [IN_PLAY, "name", "kind", "side", "holder", "at", *piece.marks]
        case e.Marked():
            return event.piece, [event.mark]
        case e.Counted():
            return event.holder, [event.resource] if event.change else []
        case e.Moved():
            return event.piece, ["at", "facing"]
        case e.Handed():
            return event.piece, ["holder"]
        case e.Removed():
            return event.piece, [IN_PLAY]
        case e.Scored():
            return event.side, [POINTS]
        case e.Began():
            return GAME, ["turn", "phase"]
        case e.Ended():
            return GAME, ["winners"]
    return "", []


def _touches(event: e.AnyEvent, path: Path, whole: bool) -> bool:
    owner, names = _names(event)
    if owner != path.owner:
        return False
    if whole:
        return any(not name.startswith("_") for name in names)
    return any(name == path.name or name.startswith(f"{path.name}.") for name in names)


def _plainly(event: e.AnyEvent, path: Path, state: State, labels: Labels) -> str:
    """Words for an event that the story passes over."""
    who = capital(state.name(path.owner))
    if isinstance(event, e.Marked):
        name = label(state, Path(path.owner, event.mark), labels)
        return f"{name} is {shown(state, event.value, labels)}."
    if isinstance(event, e.Placed):
        marks = event.piece.marks.items()
        start = [
            f"{mark_in_words(mark, labels)} {shown(state, value, labels)}"
            for mark, value in marks
            if mark.partition(".")[0] == path.name
        ]
        return f"{who} starts with {', '.join(start)}." if start else f"{who} comes into play."
    did = "leaves play" if isinstance(event, e.Removed) else "is moved"
    return f"{who} {agreeing(state.piece_ever(path.owner), did)}."
