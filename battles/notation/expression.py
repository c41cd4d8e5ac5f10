"""What a dice expression is made of, and the least and most that it can come to."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from battles.engine.log.dice import Die, faces_of

# How many times one die may explode. Rolls and odds stop at the same depth, so they agree.
DEPTH = 20

TIMES = "\N{MULTIPLICATION SIGN}"
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
OPERATORS = {"+": operator.add, "-": operator.sub, TIMES: operator.mul, **COMPARISONS}


# The least and the most that pass, as a roll's `need` and `at_most`.
Bounds = tuple[int | None, int | None]


class Condition(NamedTuple):
    sign: str
    target: int

    def holds(self, score: int) -> bool:
        return bool(COMPARISONS[self.sign](score, self.target))

    @property
    def bounds(self) -> Bounds:
        n = self.target
        need = {">=": n, ">": n + 1, "=": n}.get(self.sign)
        return need, {"<=": n, "<": n - 1, "=": n}.get(self.sign)


class Keep(NamedTuple):
    dice: int
    highest: bool


class Note(NamedTuple):
    """How some text was read. `question` is another reading, whose chance is worth giving."""

    text: str
    question: str = ""


@dataclass(frozen=True)
class Group:
    """Dice of one kind. They are rerolled, explode, are kept, and are counted, in that order.

    A die that `compounds` adds its explosions to its own score; otherwise each is another die.
    If their number is `rolled`, as in `D3D6`, `count` is the most that it can be.
    """

    text: str
    count: int
    die: Die
    reroll_once: Condition | None = None
    explode: Condition | None = None
    compounds: bool = False
    keep: Keep | None = None
    success: Condition | None = None
    rolled: "Node | None" = None

    @property
    def is_plain(self) -> bool:
        return not (self.reroll_once or self.explode or self.keep or self.success)

    def worth(self, score: int) -> int:
        return int(self.success.holds(score)) if self.success else score


@dataclass(frozen=True)
class Operation:
    sign: str
    left: "Node"
    right: "Node"


@dataclass(frozen=True)
class Brackets:
    inner: "Node"
    negated: bool = False


Node = int | Group | Operation | Brackets
Span = tuple[int, int]


@dataclass(frozen=True)
class Expression:
    text: str
    root: Node
    unit: str = ""

    def __str__(self) -> str:
        return self.text

    @property
    def least(self) -> int:
        return span(self.root)[0]

    @property
    def most(self) -> int | None:
        """None if only the depth of its explosions holds it down."""
        most = span(self.root)[1]
        return most if most == span(self.root, DEPTH + 1)[1] else None

    @property
    def explodes(self) -> bool:
        return any(group.explode for group in groups(self.root))

    @property
    def is_question(self) -> bool:
        """Whether it compares two totals, and so comes to 1 for yes or 0 for no."""
        return isinstance(self.root, Operation) and self.root.sign in COMPARISONS


def with_unit(expression: Expression, amount: object) -> str:
    unit = expression.unit
    return f"{amount}{' ' if unit[:1].isalpha() else ''}{unit}"


def plus(expression: Expression, modifier: int) -> Expression:
    if not modifier:
        return expression
    root = Operation("-" if modifier < 0 else "+", Brackets(expression.root), abs(modifier))
    return replace(expression, text=f"({expression.text}){modifier:+}", root=root)


def groups(node: Node) -> Iterator[Group]:
    if isinstance(node, Group):
        yield from groups(node.rolled or 0)
        yield node
    elif isinstance(node, Brackets):
        yield from groups(node.inner)
    elif isinstance(node, Operation):
        yield from groups(node.left)
        yield from groups(node.right)


def span(node: Node, depth: int = DEPTH) -> Span:
    """Bounds on a total. Only an `=` that falls in a gap between totals leaves them loose."""
    if isinstance(node, int):
        return node, node
    if isinstance(node, Brackets):
        least, most = span(node.inner, depth)
        return (-most, -least) if node.negated else (least, most)
    if isinstance(node, Operation):
        return _combined(node.sign, span(node.left, depth), span(node.right, depth))
    if node.compounds and node.success:
        target = node.success.target
        one = _combined(node.success.sign, score_span(node, depth), (target, target))
    else:
        one = _chain_span(node, node.worth, depth)
    if node.rolled is not None:
        return _combined(TIMES, span(node.rolled, depth), one)
    kept = node.keep.dice if node.keep else node.count
    return kept * one[0], kept * one[1]


def score_span(group: Group, depth: int = DEPTH) -> Span:
    """Bounds on the score of one die."""
    return _chain_span(group, int, depth if group.compounds else 0)


def _chain_span(group: Group, worth: Callable[[int], int], depth: int) -> Span:
    """Bounds on what one die is worth, together with all that it explodes into."""
    faces, explode = faces_of(group.die), group.explode
    least, most = _ends([worth(face) for face in faces])
    if explode:
        again = _ends([worth(face) for face in faces if explode.holds(face)])
        stop = _ends([worth(face) for face in faces if not explode.holds(face)])
        for _ in range(depth):
            least, most = min(stop[0], again[0] + least), max(stop[1], again[1] + most)
    return least, most


def _combined(sign: str, left: Span, right: Span) -> Span:
    corners = [int(OPERATORS[sign](a, b)) for a in left for b in right]
    if sign == "=" and left[0] <= right[1] and right[0] <= left[1]:
        corners.append(1)
    return _ends(corners)


def _ends(values: Sequence[int]) -> Span:
    return min(values), max(values)
