"""What a roll of some notation needed, in a record of format 1, which kept that only in words."""

import re
from contextlib import suppress

from msgspec.structs import replace

from battles.engine.log.events import Rolled
from battles.engine.schema.errors import Malformed
from battles.notation.expression import Condition, Group
from battles.notation.parser import parse

_GROUP = re.compile(r".* \((.+?)(?:, rerolling|, exploding)?\)")
_QUESTION = re.compile(r"\[[-\d, ]+\]((?: [+-] \d+)*) ([<>]=?|=) (-?\d+): (?:yes|no)")


def with_its_target(event: Rolled) -> Rolled:
    """As it would be with its `need` and `at_most`, if it was such as `6d6 4+` or `(2d6)>=7`."""
    if (event.need, event.at_most) != (None, None) or not (target := _target(event)):
        return event
    need, at_most = target.bounds
    return replace(event, need=need, at_most=at_most)


def _target(event: Rolled) -> Condition | None:
    if not (written := _GROUP.fullmatch(event.what)):
        return None
    if not event.each:
        asked = _QUESTION.fullmatch(event.outcome)
        plus = sum(map(int, re.findall(r"[+-]\d+", asked[1].replace(" ", "")))) if asked else 0
        return Condition(asked[2], int(asked[3]) - plus) if asked else None
    with suppress(Malformed):
        group = parse(written[1]).root
        if isinstance(group, Group) and not (group.keep or group.compounds):
            return group.success
    return None
