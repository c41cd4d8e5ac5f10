"""Which keys go with each verb of an effect."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from battles.effects import VERBS, Effect
from battles.engine import Malformed, listed, mistake
from campaign.kit.effects.places import keys_given

_ON = ("on", "one", "where")
# The keys that each verb takes, beside those that any does, and those that it must have.
TAKES: Mapping[str, Sequence[str]] = {
    "gain": ("amount", "value", "name", "as", *_ON),
    "lose": ("amount", "value", *_ON),
    "mark": ("value", "lasts", *_ON),
    "set": ("to", *_ON),
    "give": ("to", "amount", "on", "where"),
    "remove": ("one", "where"),
    "roll": ("modifier", *_ON),
    "draw": ("amount", "keep"),
    "discard": ("one", "where"),
    "do": ("for", "as", "where", "repeat"),
    "let": ("be",),
    "pick": ("from", "where", "ask", "by"),
    "choose": ("options", "by"),
}
ANY_VERB = ("if", "else", "unless", "seen_by")
_NEEDS = {"set": "to", "give": "to", "let": "be", "pick": "from", "choose": "options"}
# Each of these means nothing without one of some others.
_ONLY_WITH = {
    "one": ("on", "remove", "discard"),
    "where": ("on", "for", "from", "give", "remove", "discard"),
    "as": ("for", "gain"),
    "else": ("if",),
}


def wrong_keys(key: str, effect: Effect, known: Collection[str] = VERBS) -> Iterator[Malformed]:
    """A key that would do nothing is a slip."""
    given, verb = keys_given(effect), effect.verb
    verbs = [each for each in VERBS if each in known]
    if sum(each in given for each in VERBS) != 1 or verb not in verbs:
        yield mistake(key, f"give exactly one of {listed(verbs, 'or')}")
        return
    for part in given:
        if part not in (verb, *ANY_VERB, *TAKES.get(verb, ())):
            takers = [each for each in verbs if part in TAKES.get(each, ())]
            yield mistake(f"{key}.{part}", f"this goes only with {listed(takers, 'or')}")
        elif part in _ONLY_WITH and not any(each in given for each in _ONLY_WITH[part]):
            others = [each for each in _ONLY_WITH[part] if each in TAKES.get(verb, ANY_VERB)]
            needed = listed(others or list(_ONLY_WITH[part]), "or")
            yield mistake(f"{key}.{part}", f"this goes only with {needed}")
    if verb in _NEEDS and _NEEDS[verb] not in given:
        yield mistake(f"{key}.{verb}", f"this needs `{_NEEDS[verb]}` too")
    if effect.for_ and effect.repeat is not None:
        yield mistake(f"{key}.repeat", "give either `for` or `repeat`")
