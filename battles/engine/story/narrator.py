"""Turns any ruleset's events into sentences."""

import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

from msgspec import Struct, json

from battles.engine.geometry.points import path_length
from battles.engine.log import events as e
from battles.engine.log.dice import Roll
from battles.engine.log.fold import apply
from battles.engine.log.pieces import GAME
from battles.engine.log.records import Record
from battles.engine.log.state import State
from battles.engine.schema.lengths import show_length, show_point
from battles.engine.schema.wording import capital, listed, spoken
from battles.engine.story.agreement import agreeing
from battles.engine.story.ground import Ground, mentions
from battles.engine.story.labels import NO_LABELS, Labels, called
from battles.engine.story.results import (
    IS_WITH_RIVALS,
    RESULT,
    SUBMISSION,
    is_confirming,
    not_taken_in_words,
    result_in_words,
)
from battles.engine.story.values import shown

_LONG_LIST = 300


class Sentence(Struct, frozen=True):
    """A sentence of the story, and which of its record's events it tells."""

    event: int
    rule: str
    text: str


def narrate(record: Record, state: State, labels: Labels = NO_LABELS) -> list[Sentence]:
    """A record's story, with names as they were then. It folds the record into `state`."""
    return [line for line in telling(record, state, labels) if line.text]


def telling(
    record: Record, state: State, labels: Labels = NO_LABELS, *, by_ground: bool = False
) -> Iterator[Sentence]:
    """A line for each event, empty if it says nothing, with `state` folded just as far as each.

    `by_ground` tells places by what is near them, and not by their coordinates.
    """
    if record.seq == 0:
        state.scenario = record.input["scenario"]
    state.seq = record.seq
    for i, event in enumerate(record.events):
        arrives = isinstance(event, e.Placed | e.Revealed)
        if arrives:
            apply(state, event)
        text = sentence(event, state, labels)
        if isinstance(event, e.Placed) and is_confirming(event.piece, record, state):
            side, battle = state.name(event.piece.side), state.name(event.piece.holder)
            text = capital(f"{side} confirms the result of {battle}.")
        if not arrives:
            apply(state, event)
        yield Sentence(i, event.rule, _by_ground(text, event, state) if by_ground else text)


def subject_of(event: e.AnyEvent) -> str:
    """The id of whatever an event's sentence starts with."""
    for field in ("piece", "by", "holder", "side"):
        if found := getattr(event, field, None):
            return found if isinstance(found, str) else str(found.id)
    return ""


def _by_ground(text: str, event: e.AnyEvent, state: State) -> str:
    """Puts words in place of the coordinates at which a sentence leaves its piece."""
    piece = state.piece_ever(subject_of(event)) if text.endswith(").") else None
    if not (piece and piece.at and state.scenario.get("table")):
        return text
    point = show_point(piece.at, state.unit)
    before = text.removesuffix(f" at {point}.").removesuffix(f" to {point}.")
    if before == text:
        return text
    ground = Ground.around(piece, state)
    start = event.path[0] if isinstance(event, e.Moved) and event.path else piece.at
    # A charge or a boarding has named its target already.
    if isinstance(event, e.Moved) and any(mentions(event.how, foe) for foe in ground.enemies):
        return f"{before}."
    return f"{before} {ground.whither(start, piece.at, piece.radius)}."


def sentence(event: e.AnyEvent, state: State, labels: Labels = NO_LABELS) -> str:
    """What an event says, with names as they are in `state`. Bookkeeping says nothing."""
    say = _SAY_WITH_LABELS.get(type(event))
    text = capital(say(event, state, labels) if say else _SAY[type(event)](event, state))
    return text if not text or text.endswith((".", "!", "?")) else f"{text}."


def working(event: e.Rolled) -> str:
    """The sum behind a roll: `4 + 5, +2 marsh = 11, needs 10: killed`."""
    roll: Roll = event.roll
    text = (", " if event.each else " + ").join(map(str, event.faces))
    # A part of the dice themselves, as in 1d6+2, has no reason to give.
    text += "".join(f", {n:+} {why}".removesuffix(" always") for why, n in event.modifiers)
    if not event.each and (len(event.faces) > 1 or event.modifiers):
        text += f" = {roll.total}"
    needs = "each needs" if event.each and len(event.faces) > 1 else "needs"
    if event.need is not None and event.at_most is not None:
        text += f", {needs} {event.need} to {event.at_most}"
    elif event.need is not None:
        text += f", {needs} {event.need}"
    elif event.at_most is not None:
        text += f", {needs} {event.at_most} or less"
    return f"{text}: {event.outcome}" if event.outcome else text


def _about(id: str, text: str, state: State) -> str:
    if not text:
        return ""
    return text if id == GAME else f"{state.name(id)} {_agreeing(id, text, state)}"


def _agreeing(id: str, text: str, state: State) -> str:
    # A campaign keeps some of these sentences in its log, so its wording must stay as it is.
    return agreeing(state.piece_ever(id), text) if state.scenario.get("table") else text


def _began(event: e.Began, state: State, labels: Labels) -> str:
    # A club's rounds have no phases to speak of.
    if event.round and "round" in (state.round_name, labels.get("turn")):
        return f"Round {event.round}"
    whose = f" ({state.name(event.side)})" if event.side else ""
    phase = spoken(event.phase) + whose
    return f"{called(labels, 'turn')} {event.round}: {phase}" if event.round else phase


def _rolled(event: e.Rolled, state: State) -> str:
    target = f" {state.name(event.target)}" if event.target else ""
    what = _agreeing(event.by, event.what, state)
    return f"{state.name(event.by)} {what}{target}: {working(event)}"


def _placed(event: e.Placed, state: State) -> str:
    piece = event.piece
    if not event.text:
        return ""
    if piece.group == SUBMISSION:
        return f"{state.name(piece.side)} sends in a result of {state.name(piece.holder)}"
    where = f" at {show_point(piece.at, state.unit)}" if piece.at else ""
    return _about(piece.id, event.text, state) + where


def _moved(event: e.Moved, state: State) -> str:
    if not event.how:
        return ""
    doing = _about(event.piece, event.how, state)
    if not event.path:
        return doing
    where = show_point(event.path[-1], state.unit)
    if length := path_length(event.path):
        return f"{doing} {show_length(length, state.unit)} to {where}"
    return f"{doing} at {where}"


def _marked(event: e.Marked, state: State, labels: Labels) -> str:
    if event.mark == RESULT and isinstance(event.value, dict):
        return f"It says: {result_in_words(state, event.value, labels)}"
    if event.mark == IS_WITH_RIVALS and event.text and (sent := state.pieces.get(event.piece)):
        return f"What {state.name(sent.side)} sent in {event.text}"
    return _about(event.piece, event.text, state)


def _removed(event: e.Removed, state: State) -> str:
    sent = state.pieces.get(event.piece)
    if sent and sent.group == SUBMISSION and event.text:
        return f"What {state.name(sent.side)} sent in for {state.name(sent.holder)} {event.text}"
    return _about(event.piece, event.text, state)


def _noted(event: e.Noted, state: State) -> str:
    if event.overruled:
        return f"Overruled ({event.rule}): {event.text}"
    return not_taken_in_words(state, event.text)


def _counted(event: e.Counted, state: State, labels: Labels) -> str:
    if not event.change:
        return ""
    why = f" ({event.why})" if event.why else ""
    change = f"{called(labels, event.resource)} {event.change:+}{why}"
    return f"{state.name(event.holder)}: {change}, now {event.balance}"


def _handed(event: e.Handed, state: State) -> str:
    plain = f"goes to {state.name(event.to)}" if event.to else "is put down"
    return _about(event.piece, event.text or plain, state)


def _scored(event: e.Scored, state: State) -> str:
    why = f" ({event.why})" if event.why else ""
    return f"{state.name(event.side)} scores {event.points}{why}"


def _ruled(event: e.Ruled, state: State, labels: Labels) -> str:
    if event.key == ["real_dice"]:
        seats = [state.name(seat) for seat in event.value]
        return f"Real dice are now used by {listed(seats) or 'nobody'}"
    table, *rest = event.key
    parts, value = [spoken(table), *(called(labels, part) for part in rest)], event.value
    if isinstance(value, dict) and isinstance(value.get("name"), str):
        # A new entry comes with every default written out.
        parts[-1] = value["name"]
        value = {key: each for key, each in value.items() if each and key != "name"} or "added"
    what = ", ".join(parts[1:] if table == "options" and rest else parts)
    words = shown(state, value, labels)
    old: Any = state.scenario
    for part in event.key:
        old = old.get(part) if isinstance(old, dict) else None
    if len(words) > _LONG_LIST and isinstance(old, list) and isinstance(value, list):
        # A list is logged whole, however little of it has changed.
        changes = "; ".join(_changes("", old, value, lambda each: shown(state, each, labels)))
        words = changes if 0 < len(changes) < len(words) else words
    return f"From now on, {what}: {words}"


def _changes(key: str, old: Any, new: Any, show: Callable[[Any], str]) -> Iterator[str]:
    """Each with its key within the list, as a house rule would name it."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for name in new | old:
            yield from _changes(f"{key}.{name}", old.get(name), new.get(name), show)
    elif isinstance(old, list) and isinstance(new, list):
        matcher = SequenceMatcher(None, [*map(_as_text, old)], [*map(_as_text, new)], False)
        for _, start, end, first, last in matcher.get_opcodes():
            for i, (was, now) in enumerate(zip_longest(old[start:end], new[first:last])):
                yield from _changes(
                    f"{key}[{(start if now is None else first) + i}]", was, now, show
                )
    elif new is None:
        yield f"{key} is taken out"
    else:
        yield f"{key} is {'added, as ' if old is None else ''}{show(new)}"


def _as_text(value: Any) -> bytes:
    return json.encode(value, order="sorted")


def _voided(event: e.Voided, state: State) -> str:
    return {
        "umpire.amend": "What happened next is put right, and the dice stay as they fell",
        "game.take-back": "The last move is taken back",
    }.get(event.rule, f"The game goes back to how it stood at record {event.after}")


def _ended(event: e.Ended, state: State) -> str:
    winners = listed([state.name(side) for side in event.winners])
    result = f"Victory goes to {winners}" if winners else "Nobody wins"
    score = score_in_words(state, event.text)
    return ". ".join(filter(None, (event.text.rstrip("."), score, result)))


def score_in_words(state: State, ending: str) -> str:
    """Empty if nobody has scored, or if the words of the game's `ending` give the score."""
    scores = dict.fromkeys(state.seats, 0) | state.scores
    if "points" in ending and {*map(str, scores.values())} <= {*re.findall(r"-?\d+", ending)}:
        return ""
    ranked = sorted(scores, key=lambda side: -scores[side])
    each = [f"{scores[side]} for {state.name(side)}" for side in ranked]
    return f"The score is {listed(each)}" if any(scores.values()) else ""


_SAY_WITH_LABELS: dict[type[e.Event], Callable[[Any, State, Labels], str]] = {
    e.Began: _began,
    e.Marked: _marked,
    e.Counted: _counted,
    e.Ruled: _ruled,
}
_SAY: dict[type[e.Event], Callable[[Any, State], str]] = {
    e.Seated: lambda event, state: f"There is a seat for {event.name}",
    e.Rolled: _rolled,
    e.Drew: lambda event, state: f"{state.name(event.by)} draws from {event.deck}: {event.name}",
    e.Chose: lambda event, state: f"{event.question} {capital(state.name(event.by))}: {event.name}",
    e.Placed: _placed,
    e.Moved: _moved,
    e.Handed: _handed,
    e.Shown: lambda event, state: "",
    e.Revealed: lambda event, state: (
        _about(event.piece.id, event.text or "is revealed", state) if event.piece else ""
    ),
    e.Removed: _removed,
    e.Scored: _scored,
    e.Noted: _noted,
    e.Mustered: lambda event, state: f"{state.name(event.piece)} goes to the table",
    e.Voided: _voided,
    e.Ended: _ended,
    e.Closed: lambda event, state: (
        "The campaign is closed, and all of it is public once its battles are closed too"
        if state.battles_opened
        else "The game is closed, and all of it is now public"
    ),
}
