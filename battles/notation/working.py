"""Working an expression out from the faces that fall, and showing how."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from battles.engine.log.dice import Dice
from battles.notation.expression import (
    DEPTH,
    OPERATORS,
    Brackets,
    Expression,
    Group,
    Node,
    with_unit,
)


class Throw(NamedTuple):
    """Dice that leave the hand together. `again` says why, for any but a group's first."""

    dice: Dice
    group: Group
    again: str = ""


Thrower = Callable[[Throw], Sequence[int]]


class Worked(NamedTuple):
    total: int
    working: str


def work_out(expression: Expression, throw: Thrower) -> Worked:
    """The working reads `[6, 5, 4, (1)] + 2 = 17`, with dice that do not count in brackets."""
    total, working = _node(expression.root, throw)
    if expression.is_question:
        return Worked(total, f"{working}: {'yes' if total else 'no'}")
    result = with_unit(expression, total)
    return Worked(total, result if working == str(total) else f"{working} = {result}")


def _node(node: Node, throw: Thrower) -> Worked:
    if isinstance(node, int):
        return Worked(node, str(node))
    if isinstance(node, Group) and node.rolled is not None:
        count = _node(node.rolled, throw)
        total, working = _group(replace(node, count=count.total), throw)
        return Worked(total, f"{count.working} dice {working}")
    if isinstance(node, Group):
        return _group(node, throw)
    if isinstance(node, Brackets):
        total, working = _node(node.inner, throw)
        if not isinstance(node.inner, Group):
            working = f"({working})"
        return Worked(-total, f"-{working}") if node.negated else Worked(total, working)
    left, right = _node(node.left, throw), _node(node.right, throw)
    total = int(OPERATORS[node.sign](left.total, right.total))
    return Worked(total, f"{left.working} {node.sign} {right.working}")


def _group(group: Group, throw: Thrower) -> Worked:
    chains = _chains(group, throw)
    if group.compounds:
        dice = [Worked(sum(d.total for d in c), "".join(d.working for d in c)) for c in chains]
    else:
        dice = [die for chain in chains for die in chain]
    counted = list(range(len(dice)))
    if keep := group.keep:
        counted = sorted(counted, key=lambda i: dice[i].total, reverse=keep.highest)[: keep.dice]
    if success := group.success:
        counted = [i for i in counted if success.holds(dice[i].total)]
    shown = (die.working if i in counted else f"({die.working})" for i, die in enumerate(dice))
    return Worked(sum(group.worth(dice[i].total) for i in counted), f"[{', '.join(shown)}]")


def _chains(group: Group, throw: Thrower) -> list[list[Worked]]:
    """Each die, followed by those that it exploded into."""
    live = chains = [[die] for die in _handful(group, group.count, throw)]
    for _ in range(DEPTH):
        live = [chain for chain in live if group.explode and group.explode.holds(chain[-1].total)]
        for chain, die in zip(live, _handful(group, len(live), throw, "exploding"), strict=True):
            chain[-1:] = Worked(chain[-1].total, f"{chain[-1].working}!"), die
    return chains


def _handful(group: Group, count: int, throw: Thrower, again: str = "") -> list[Worked]:
    faces = throw(Throw(Dice(group.die, count), group, again)) if count else ()
    dice, reroll = [Worked(face, str(face)) for face in faces], group.reroll_once
    if poor := [i for i, face in enumerate(faces) if reroll and reroll.holds(face)]:
        fresh = throw(Throw(Dice(group.die, len(poor)), group, "rerolling"))
        for i, face in zip(poor, fresh, strict=True):
            dice[i] = Worked(face, f"{faces[i]}→{face}")
    return dice
