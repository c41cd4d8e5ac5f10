"""The exact odds of an expression, by icepool."""

from fractions import Fraction
from math import comb, gcd
from typing import TYPE_CHECKING

from battles.engine.log.dice import faces_of
from battles.engine.schema.errors import Malformed
from battles.engine.schema.steps import count_steps
from battles.notation.expression import (
    COMPARISONS,
    DEPTH,
    OPERATORS,
    TIMES,
    Brackets,
    Expression,
    Group,
    Node,
)
from battles.notation.parser import parse, reading_of

if TYPE_CHECKING:
    from icepool import Die  # type: ignore[import-untyped]

# A step is one pairing of two results. The limit is a second or two of work.
MOST_STEPS = 3_000_000
MOST_TOTALS = 20_000
MOST_DIGITS = 1_000
# To keep some dice, icepool recurses once for each score of a die.
MOST_SCORES = 500
_LARGEST_DENOMINATOR = 10**MOST_DIGITS
# What it costs, in steps, to copy one result into a new die.
_REBUILDING = 25


def odds(expression: Expression | str) -> dict[int, Fraction]:
    """The chance of each total that can come up, lowest first. Too large a sum is `Malformed`."""
    parsed = parse(expression) if isinstance(expression, str) else expression
    reckoning = _Reckoning(parsed)
    die = reckoning.node(parsed.root)
    reckoning.hold(len(die))
    whole = die.denominator()
    return {int(total): Fraction(ways, whole) for total, ways in die.items() if ways}


def readings(expression: Expression) -> list[str]:
    """A sentence for each part that could have meant something else."""
    lines = []
    for text, question in dict.fromkeys(reading_of(expression.text).notes):
        chance = odds(question).get(1, Fraction()) if question else None
        lines.append(f"{text}." if chance is None else f"{text}, whose chance is {chance}.")
    return lines


class _Reckoning:
    """Counts the cost of each sum before doing it, so that a refusal is quick."""

    def __init__(self, expression: Expression) -> None:
        # It is slow to load, and only odds need it.
        from icepool import Die

        self.new = Die
        self.expression = expression
        self.steps = 0

    def node(self, node: Node) -> "Die":
        if isinstance(node, int):
            return self.new([node])
        if isinstance(node, Group):
            return self.group(node)
        if isinstance(node, Brackets):
            return -self.node(node.inner) if node.negated else self.node(node.inner)
        left, right = self.node(node.left), self.node(node.right)
        self.afford(len(left) * len(right), left.denominator() * right.denominator())
        if node.sign == TIMES:
            self.hold(len({a * b for a in left for b in right}))
        result: Die = OPERATORS[node.sign](left, right)
        self.hold(len(result))
        return result.map(int, star=False) if node.sign in COMPARISONS else result

    def group(self, group: Group) -> "Die":
        kept = group.keep.dice if group.keep else group.count
        if not kept:
            return self.new([0])
        die = self.one_die(group)
        denominator = die.denominator() ** group.count
        if not group.keep or kept == group.count:
            die = die.map(group.worth) if group.compounds or not group.explode else die
            self.afford((group.count - 1) * len(die) * _sums(die, group.count) // 2, denominator)
            if group.rolled is None:
                return group.count @ die
            count = self.node(group.rolled)
            steps = _REBUILDING * len(count) * _sums(die, group.count)
            self.afford(steps, count.denominator() * denominator)
            return count @ die
        self.afford(len(die) * group.count * kept * _sums(die, kept) // 2, denominator)
        if len(die) > MOST_SCORES:
            raise self.too_much(f"pick among dice of more than {MOST_SCORES} different scores")
        pool = die.pool(group.count)
        best = pool.highest(kept) if group.keep.highest else pool.lowest(kept)
        if success := group.success:
            return best.keep_outcomes([score for score in die if success.holds(score)]).size()
        return best.sum()

    def one_die(self, group: Group) -> "Die":
        """Its score, or with explosions that are dice of their own, what they are all worth."""
        die: Die = self.new(list(faces_of(group.die)))
        # Rerolling every face changes nothing, and icepool cannot do it.
        if (reroll := group.reroll_once) and not all(map(reroll.holds, die)):
            die = die.reroll([face for face in die if reroll.holds(face)], depth=1)
        if not (explode := group.explode):
            return die
        worth = int if group.compounds else group.worth
        exploding = sum(map(explode.holds, die))
        chain = die.map(worth, star=False)
        for _ in range(DEPTH):
            steps = _REBUILDING * (exploding + 1) * len(chain)
            self.afford(steps, die.denominator() * chain.denominator())
            results = [chain + worth(face) if explode.holds(face) else worth(face) for face in die]
            chain = self.new(results, times=die.quantities())
            self.hold(len(chain))
        return chain

    def afford(self, steps: int, denominator: int) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise self.too_much(f"take more than {MOST_STEPS:,} steps to work out")
        if denominator >= _LARGEST_DENOMINATOR:
            raise self.too_much(f"are fractions of more than {MOST_DIGITS:,} digits")
        count_steps(steps)

    def hold(self, totals: int) -> None:
        if totals > MOST_TOTALS:
            raise self.too_much(f"have more than {MOST_TOTALS:,} different totals")

    def too_much(self, why: str) -> Malformed:
        text = self.expression.text
        return Malformed(f"The odds of {text!r} {why}, which is the limit. It can still be rolled.")


def _sums(die: "Die", count: int) -> int:
    """At most how many totals some dice have."""
    faces = die.outcomes()
    apart = gcd(*(face - faces[0] for face in faces)) or 1
    return min((faces[-1] - faces[0]) // apart * count + 1, comb(len(faces) + count - 1, count))
