"""Rolling an expression on the Table, so that real dice can be typed and the log verifies."""

from collections.abc import Sequence
from typing import Any

from battles.engine import Dice, Piece, Roll, Table
from battles.engine.schema.steps import count_steps
from battles.notation.chances import readings
from battles.notation.expression import (
    COMPARISONS,
    Bounds,
    Brackets,
    Condition,
    Expression,
    Group,
    Node,
    Operation,
    groups,
    with_unit,
)
from battles.notation.parser import parse
from battles.notation.working import Throw, Worked, work_out


def roll(
    t: Table[Any],
    expression: Expression | str,
    by: Piece | str,
    what: str = "rolls",
    *,
    seat: str | None = None,
) -> int:
    """One roll for each group of dice, and one more each time that some are thrown again."""
    parsed = parse(expression) if isinstance(expression, str) else expression
    found = list(groups(parsed.root))
    if len(found) == 1 and found[0].count and (plus := _modifier(parsed.root)) is not None:
        dice = Dice(found[0].die, found[0].count)
        in_units = (lambda rolled: with_unit(parsed, rolled.total)) if parsed.unit else None
        return t.roll(dice, by, what, plus={"modifier": plus}, outcome=in_units, seat=seat).total
    fallen: list[Sequence[int]] = []

    # The last roll carries the working, which so is exactly as secret as the dice are.
    def outcome(last: Roll) -> str:
        result = _so_far(parsed, [*fallen, last.faces])
        return result.working if isinstance(result, Worked) else ""

    while isinstance(step := _so_far(parsed, fallen), Throw):
        doing = f"{what} ({', '.join(filter(None, (step.group.text, step.again)))})"
        each = not step.group.is_plain
        # Each throw works the whole expression out again.
        count_steps(5 * sum(map(len, fallen)))
        need, at_most = _target(step.group, parsed.root)
        rolled = t.roll(
            step.dice, by, doing, need=need, at_most=at_most, each=each, outcome=outcome, seat=seat
        )
        fallen.append(rolled.faces)
    return step.total


def roll_as_typed(t: Table[Any], dice: Expression, by: Piece | str, what: str = "rolls") -> int:
    """For dice that a player has just typed, who is first told how they were read."""
    for line in readings(dice):
        t.note(line)
    return roll(t, dice, by, what, seat=t.seat)


def _target(group: Group, whole: Node) -> Bounds:
    """What a throw needs: each die of `6d6 4+`, or the total of `(2d6)>=7`."""
    if group.success and not (group.keep or group.compounds):
        return group.success.bounds
    match whole:
        case Operation(sign, left, int(target)) if sign in COMPARISONS:
            if [*groups(left)] == [group] and (plus := _modifier(left)) is not None:
                return Condition(sign, target - plus).bounds
    return None, None


def _modifier(node: Node) -> int | None:
    """What is added to a sum of plain dice and numbers. None if it is anything more."""
    if isinstance(node, int):
        return node
    if isinstance(node, Group):
        return 0 if node.is_plain else None
    if isinstance(node, Brackets):
        return None if node.negated else _modifier(node.inner)
    left, right = _modifier(node.left), _modifier(node.right)
    if left is None or right is None:
        return None
    if node.sign == "+":
        return left + right
    return left - right if node.sign == "-" and isinstance(node.right, int) else None


class _Wanted(Exception):
    def __init__(self, throw: Throw) -> None:
        self.throw = throw


def _so_far(expression: Expression, fallen: list[Sequence[int]]) -> Worked | Throw:
    """The result, or else the throw that has to come next."""
    left = iter(fallen)

    def replay(throw: Throw) -> Sequence[int]:
        if (faces := next(left, None)) is None:
            raise _Wanted(throw)
        return faces

    try:
        return work_out(expression, replay)
    except _Wanted as wanted:
        return wanted.throw
