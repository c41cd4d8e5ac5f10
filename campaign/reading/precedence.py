"""What a reader is shown first. The page and the terminal both follow this."""

from msgspec.structs import replace

from battles.engine.log.prompts import Prompt
from battles.engine.log.state import State
from battles.engine.play.forms import Form
from battles.engine.schema.types import UMPIRE

# Somebody is held up until one of these is sent, though the game is not.
_ANSWERS = {"accept", "confirm", "admit-seat", "my-side", "close", "tick-off"}
# A result is asked for in the order in which people tell it. Any other field goes between.
_FIRST = ("battle", "rival", "sides", "kind", "points", "winner", "winners")
_LAST = ("holds", "without", "played_on", "note")


def _is_free(state: State) -> bool:
    return bool(state.scenario.get("options", {}).get("pace") == "free")


def is_urgent(prompt: Prompt, state: State, reader: str) -> bool:
    """At a free pace the umpire always owes the round's end, and nobody is waiting for it."""
    if prompt.owed:
        return not (_is_free(state) and "close-round" in prompt.types)
    return prompt.seat == reader and not _ANSWERS.isdisjoint(prompt.types)


def usual_inputs(state: State, reader: str) -> list[str]:
    """The types of input to keep at hand in a campaign at a free pace. Other games have none."""
    if not _is_free(state):
        return []
    if reader != UMPIRE:
        return ["back", "played", "challenge"]
    return ["add-seat"] * (len(state.seats) < 2) + ["pair", "played", "close-round"]


def as_told(form: Form) -> Form:
    """A result starts with who played and how it went."""
    if form.type not in ("played", "report"):
        return form
    places = {name: i - len(_FIRST) for i, name in enumerate(_FIRST)}
    places |= {name: i for i, name in enumerate(_LAST, 1)}
    return replace(form, fields=sorted(form.fields, key=lambda field: places.get(field.name, 0)))
