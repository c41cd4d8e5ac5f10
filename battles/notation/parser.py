"""Reading a whole expression: groups of dice and numbers, with arithmetic between them."""

from functools import lru_cache
from typing import NamedTuple

from battles.engine.schema.errors import Malformed
from battles.notation.expression import (
    TIMES,
    Brackets,
    Expression,
    Group,
    Node,
    Note,
    Operation,
    groups,
    span,
)
from battles.notation.groups import (
    MOST_DICE,
    read_counted_dice,
    read_group,
    sees_dice_to_count,
    sees_group,
)
from battles.notation.modifiers import COMPARISON, a_target, read_comparison, read_condition
from battles.notation.scanner import Scanner
from battles.notation.units import read_unit

LONGEST = 200
MOST_GROUPS = 20
MOST_BRACKETS = 20
LARGEST_TOTAL = 1_000_000_000


class Reading(NamedTuple):
    """Text that is not `is_core` has a spelling, such as `w6`, that could also be a formula."""

    expression: Expression
    notes: tuple[Note, ...]
    is_core: bool


def parse(text: str) -> Expression:
    """Raises `Malformed`, with the place of the mistake or the limit that was passed."""
    return reading_of(text).expression


@lru_cache(maxsize=256)
def reading_of(text: str) -> Reading:
    if len(text) > LONGEST:
        raise Malformed(f"A dice expression has at most {LONGEST} characters, not {len(text):,}.")
    s = Scanner(text)
    s.take_variant(r"[/!](?:roll|r)\b")
    is_inline = s.take_variant(r"\[\[")
    if s.is_done:
        raise Malformed("Give some dice to roll, such as 2d6+1.")
    root = _comparison(s, 0)
    if is_inline and not s.take(r"\]\]"):
        raise _stray(s, "']]'")
    s.take_variant("#.*")
    if not s.is_done:
        raise _stray(s, "+, -, x or nothing more")
    expression = Expression(" ".join(text.split()), root, s.unit)
    _check_size(expression)
    return Reading(expression, tuple(s.notes), s.is_core)


def _comparison(s: Scanner, depth: int) -> Node:
    left = _sum(s, depth)
    if s.sees(a_target(s)):
        sign, target = read_condition(s)
        return Operation(sign, left, target)
    return Operation(read_comparison(s), left, _sum(s, depth)) if s.sees(COMPARISON) else left


def _sum(s: Scanner, depth: int) -> Node:
    node = _product(s, depth)
    while sign := s.take("[+-]"):
        node = Operation(sign, node, _product(s, depth))
    return node


def _product(s: Scanner, depth: int) -> Node:
    node = _signed(s, depth)
    while s.take("x"):
        at, by = s.at - 1, _signed(s, depth)
        is_joined = s.text[at] == "x" and s.text[at - 1].isdigit()
        if is_joined and isinstance(node, Group) and by == node.die:
            s.note(at, "multiplies. In Foundry it would explode, which is `!` here")
        node = Operation(TIMES, node, by)
    return node


def _signed(s: Scanner, depth: int) -> Node:
    sign, node = s.take("[+-]"), _term(s, depth)
    read_unit(s)
    if sign != "-":
        return node
    if isinstance(node, int):
        return -node
    return Brackets(node.inner if isinstance(node, Brackets) else node, negated=True)


def _term(s: Scanner, depth: int) -> Node:
    if sees_group(s):
        return read_group(s)
    if not s.take(r"\("):
        return s.number("dice or a number", grouped=True)
    if depth == MOST_BRACKETS:
        raise s.mistake(f"brackets go at most {MOST_BRACKETS} deep.", s.at - 1)
    inner = _comparison(s, depth + 1)
    if not s.take(r"\)"):
        raise _stray(s, "')'")
    return read_counted_dice(s, Brackets(inner)) if sees_dice_to_count(s) else Brackets(inner)


def _stray(s: Scanner, expected: str) -> Malformed:
    if s.sees("[/÷]"):
        return s.mistake("there is no division, as games round differently. D6/2 is D3.", s.next)
    if s.sees(r"[.,]\d"):
        return s.mistake("numbers are whole. Write thousands as 10000 or 10,000.", s.next)
    # As a label these would be accepted, and do nothing.
    if s.sees(r"\(?\s*(?:with\s+)?(?:(?:dis)?adv|drop|discard|keep|pick|re-?roll|explod)"):
        cure = "as in d20 adv + 5 or 3D6 drop lowest"
        return s.mistake(f"this goes straight after its dice, with no brackets, {cure}.", s.next)
    if word := s.sees("[a-z]{2,}"):
        cure = f"If it is only a label, write [{word[0]}]"
        return s.mistake(f"expected {expected}, and {word[0]!r} is no known unit. {cure}.", s.next)
    return s.expected(expected)


def _check_size(expression: Expression) -> None:
    counts = [group.count for group in groups(expression.root)]
    if len(counts) > MOST_GROUPS:
        problem = f"has {len(counts)} groups of dice, and the limit is {MOST_GROUPS}"
    elif sum(counts) > MOST_DICE:
        problem = f"rolls {sum(counts):,} dice, and the limit is {MOST_DICE}"
    elif max(map(abs, span(expression.root))) > LARGEST_TOTAL:
        problem = f"could pass the limit for a total, which is {LARGEST_TOTAL:,}"
    else:
        return
    raise Malformed(f"{expression.text!r} {problem}.")
