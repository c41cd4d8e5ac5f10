"""A result that a player has sent in, in words."""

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
