"""What each record's sender did, as a plain phrase.

A deed is one or more phrases with `|` between them, such as "hired {name} | hired somebody". The
first whose fields the input has is used, so the last must do for a secret input, which has none.
"""

import re
from collections.abc import Mapping

from battles.engine.log.records import Record
from battles.engine.log.state import State
from battles.engine.schema.types import UMPIRE, Json
from battles.engine.schema.wording import capital, listed, spoken
from battles.engine.story.labels import NO_LABELS, named

Deeds = Mapping[str, str]

_FIELD = re.compile(r"\{(\w+)\}")
# These fields hold a person's own words, and every other text is an id.
_TEXTS = ("name", "label", "team", "dice", "what")

COMMON_DEEDS: Deeds = {
    "start": "started the game",
    "roll": "rolled real dice",
    "card": "drew a real card",
    "roll-for-me": "left it to hongo's dice",
    "choose": "made a choice",
    "take-back": "took back the last move",
    "report": "entered the result of {battle} | entered a result",
    "submit": "sent in the result of {battle} | sent in a result",
    "approve": "approved {submission} | approved a result",
    "decline": "turned down {submission} | turned down a result",
    "act-for": "made a move",
    "overrule": "set a rule aside",
    "correct": "made a correction",
    "house-rule": "made a house rule",
    "rewind": "rewound the game to record {to} | rewound the game",
    "amend": "struck out record {seq}{drop} | amended record {seq} | made an amendment",
    "note": "added a note",
    "editorial": "wrote or withdrew an editorial",
    "free-roll": "rolled for {label} | rolled dice",
    "place-piece": "added {name} | added a piece",
    "move-piece": "moved {piece} | moved a piece",
    "mark-piece": "marked {piece} | marked a piece",
    "remove-piece": "removed {piece} | removed a piece",
    "rename": "gave the name {name} | changed a name",
    "set-dice": "changed the dice of {seat} | changed a seat's dice",
    "set-bot": (
        "could not go on{stuck} | handed {seat} to the bot{on} | took {seat} off the bot"
        " | said who plays a seat"
    ),
    "set-solo": (
        "could not go on{stuck} | left the chores to the bot{on} | took the chores off the bot"
    ),
    "set-game": "said which game is {battle} | said which game a battle has",
    "end-game": "ended the game",
    "close": "closed the game",
}


def heading(record: Record, state: State, deeds: Deeds = NO_LABELS) -> str:
    """Who did what. An input that has no deed is named by its type."""
    who, input = capital(state.name(record.seat)), record.input
    whose = f", for {state.name(record.on_behalf_of)}" if record.on_behalf_of else ""
    if record.sent_by:
        who = f"The {record.sent_by}"
        whose = f", for {state.name(record.actor)}" if record.actor != UMPIRE else ""
    did = what_was_done(input, state, deeds)
    if not _deed_of(_unwrapped(input), deeds):
        return f"{who}{whose}: {did}"
    return f"{who}{whose}{whose and ','} {did}"


def what_was_done(input: Json, state: State, deeds: Deeds = NO_LABELS) -> str:
    """In the past tense, with no subject."""
    kind, inner = input.get("type"), input.get("input")
    if kind in ("act-for", "overrule") and isinstance(inner, dict):
        aside = ", with a rule set aside" if kind == "overrule" else ""
        return what_was_done(inner, state, deeds) + aside
    fields = {**inner, **input} if kind == "submit" and isinstance(inner, dict) else input
    for phrase in _deed_of(input, deeds).split("|"):
        if phrase and all(_is_given(fields.get(name)) for name in _FIELD.findall(phrase)):
            return _FIELD.sub(lambda name: _said(name[1], fields[name[1]], state), phrase.strip())
    return spoken(str(kind))


def _unwrapped(input: Json) -> Json:
    inner = input.get("input")
    is_wrapped = input.get("type") in ("act-for", "overrule") and isinstance(inner, dict)
    return _unwrapped(input["input"]) if is_wrapped else input


def _deed_of(input: Json, deeds: Deeds) -> str:
    kind = str(input.get("type"))
    return deeds.get(kind, COMMON_DEEDS.get(kind, ""))


def _is_given(value: object) -> bool:
    return value is not False and value not in (None, "", [], {})


def _said(field: str, value: object, state: State) -> str:
    """A flag says nothing. It only picks its phrase."""
    if isinstance(value, list):
        return listed([_said(field, item, state) for item in value])
    if isinstance(value, str) and field not in _TEXTS:
        return named(state, value)
    return "" if value is True else str(value)
