"""A result that a player has sent in, in words."""

import re
from itertools import groupby

from battles.engine.log import events as e
from battles.engine.log.pieces import Piece
from battles.engine.log.records import Record
from battles.engine.log.state import State
from battles.engine.schema.types import NOBODY, Json
from battles.engine.schema.wording import capital
from battles.engine.story.labels import NO_LABELS, Labels, called, named
from battles.engine.story.values import shown

# The mark in which a result that was sent in keeps its input.
RESULT = "_result"
# Its group, and the mark that says whether it waits for the other sides.
SUBMISSION = "submission"
IS_WITH_RIVALS = "_with_rivals"

# How the log notes what a result claimed in vain. It is stored, so it is reworded as it is told.
NOT_TAKEN = "Not taken from {}: "
_CLAIM = re.compile(r"(?:([^():]+) \((.+)\): )?(.*)", re.DOTALL)

_FIRST = ("winner", "winners", "points", "holds")
_HEADS = {"winner": "won by", "winners": "won by", "holds": "table held by", "without": "not there"}


def result_in_words(state: State, result: Json, labels: Labels = NO_LABELS) -> str:
    """Such as "Won by Red. Points: Red 5, Blue 3. Losses: Foot 2."."""
    fields = dict.fromkeys([*_FIRST, *(field for field in result if field != "note"), "note"])
    parts = []
    for field in fields:
        if field in ("type", "battle") or not (value := result.get(field)):
            continue
        head = _HEADS.get(field) or called(labels, field)
        if (field, value) == ("winner", NOBODY):
            parts.append("a draw")
        elif value is True:
            parts.append(head)
        else:
            told = value if field == "note" else _entries(state, value, labels)
            parts.append(f"{head}{'' if head.endswith((' by', ' on')) else ':'} {told}")
    if not any(result.get(field) for field in ("winner", "winners", "points")):
        parts.insert(0, "no winner")
    return ". ".join(capital(part).rstrip(".") for part in parts)


def not_taken_in_words(state: State, note: str) -> str:
    """What a side had claimed that does not count. Any other note is left as it is."""
    if not note.startswith(NOT_TAKEN.partition("{")[0]):
        return note
    for sent in state.pieces.values():
        if sent.group == SUBMISSION and note.startswith(start := NOT_TAKEN.format(sent.name)):
            claims = _by_field(note.removeprefix(start).split("; "))
            return f'This part of what {state.name(sent.side)} sent in does not count: "{claims}"'
    return note


def _by_field(claims: list[str]) -> str:
    """From "Losses (Foot): 3" and "Losses (Mob): 1" comes "Losses: Foot 3, Mob 1"."""
    parts: list[str] = []
    matches = filter(None, map(_CLAIM.fullmatch, claims))
    for field, alike in groupby(matches, key=lambda claim: claim[1]):
        if field:
            entries = (f"{claim[2]} {claim[3]}".removesuffix(" yes") for claim in alike)
            parts.append(f"{field}: {', '.join(entries)}")
        else:
            parts.append("; ".join(claim[0] for claim in alike))
    return ". ".join(part.removesuffix(".") for part in parts)


def is_confirming(sent: Piece, record: Record, state: State) -> bool:
    """Whether a result agrees with a rival's that waited for it, in whichever form it came."""
    if sent.group != SUBMISSION:
        return False
    rivals = {
        each.id
        for each in state.pieces.values()
        if each.holder == sent.holder and each.side != sent.side and each.marks.get(IS_WITH_RIVALS)
    }

    def shows_agreement(event: e.AnyEvent) -> bool:
        # Results that agree are taken without a word, or else wait together for a third side.
        if isinstance(event, e.Marked):
            return (event.piece, event.mark, event.value) == (sent.id, IS_WITH_RIVALS, True)
        return isinstance(event, e.Removed) and event.piece in rivals and not event.text

    return bool(rivals) and (record.type == "confirm" or any(map(shows_agreement, record.events)))


def topic_in_words(state: State, id: str) -> str:
    """What an entry is about. A tally's id starts with its seat's, as in `red-loot`."""
    owners = [seat for seat in state.seats if id.startswith(f"{seat}-")]
    if id in state.seats or state.has_had(id) or not owners:
        return named(state, id)
    seat = max(owners, key=len)
    return f"{named(state, id.removeprefix(f'{seat}-'))} for {state.name(seat)}"


def _entries(state: State, value: object, labels: Labels) -> str:
    if isinstance(value, dict):
        pairs = value.items()
        return ", ".join(f"{topic_in_words(state, k)} {shown(state, v, labels)}" for k, v in pairs)
    if isinstance(value, list) and all(isinstance(row, dict) for row in value):
        # A log sorts a row's keys, and this puts its piece first and its numbers last.
        rows = (sorted(row.values(), key=lambda part: _place(state, part)) for row in value)
        return ", ".join(" ".join(shown(state, part, labels) for part in row) for row in rows)
    return shown(state, value, labels)


def _place(state: State, part: object) -> int:
    return (0 if state.has_had(part) else 1) if isinstance(part, str) else 2
