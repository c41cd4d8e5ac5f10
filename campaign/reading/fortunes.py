"""Each side's rolls against what they needed, and how often fair dice would do as well."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from battles.engine.log.dice import Dice, chance_of
from battles.engine.log.events import Rolled
from battles.engine.log.records import Record
from battles.engine.play.catalogue import hints_of
from battles.engine.schema.wording import capital, plural, some_of
from battles.engine.story.narrator import sentence
from battles.notation.targets import with_its_target
from campaign.reading.addresses import Addresses
from campaign.reading.sight import Sight

_NEGLIGIBLE = 1e-18
# How seldom fair dice stray so far, in either direction, for each verdict.
_VERDICTS = ((0.01, "remarkably "), (0.05, "very "), (0.2, ""))
# A roll that is likelier than this is not worth a mention.
_WORTH_A_MENTION = 0.2


class Stroke(Struct, frozen=True):
    """One roll. `chance` is that of a roll as good, or for bad luck, as bad."""

    seq: int
    at: str
    text: str
    chance: float


class Fortune(Struct, frozen=True, kw_only=True):
    """A try is a die that had to pass by itself, or a total that had to.

    `at_least` and `at_most` are the chances that fair dice give so many successes.
    """

    side: str
    name: str
    tries: int
    expected: float
    got: int
    at_least: float
    at_most: float
    verdict: str
    text: str
    best: Stroke | None
    worst: Stroke | None


class Fortunes(Struct, frozen=True):
    """The luckiest side is first. With only one side, none is `luckiest` or `unluckiest`.

    `note` names any side of a battle that has no verdict, when others have.
    """

    sides: list[Fortune]
    luckiest: str | None
    unluckiest: str | None
    note: str = ""

    @property
    def sentences(self) -> list[str]:
        return [*(side.text for side in self.sides), *filter(None, [self.note])]


class _Tried(NamedTuple):
    seq: int
    event: int
    roll: Rolled
    chances: list[float]
    got: int


def fortunes(sight: Sight) -> Fortunes:
    state, hints = sight.state, hints_of(sight.ruleset)
    by_side: dict[str, list[_Tried]] = defaultdict(list)
    for seq, (place, roll) in sight.gathered(_rolls_with_a_need):
        piece = state.piece_ever(roll.by)
        side = roll.by if roll.by in state.seats else piece.side if piece else ""
        chance, tries, got = _odds(roll)
        if any(words in roll.what for words in hints.bad_to_pass):
            chance, got = 1 - chance, tries - got
        if side and 0 < chance < 1 and not hints.is_no_test(roll):
            by_side[side].append(_Tried(seq, place, roll, [chance] * tries, got))
    addresses = Addresses(sight.game)
    sides = [_fortune(sight, addresses, side, tried) for side, tried in by_side.items()]
    sides.sort(key=lambda each: each.at_least - each.at_most)
    luckiest, unluckiest = (sides[0].side, sides[-1].side) if sides[1:] else (None, None)
    untried = some_of([state.name(seat) for seat in state.seats if seat not in by_side])
    is_worth_saying = sides and untried and state.scenario.get("table")
    note = f"No roll by {untried} could both pass and fail, so there is no luck to judge."
    return Fortunes(sides, luckiest, unluckiest, note if is_worth_saying else "")


def _rolls_with_a_need(record: Record) -> Iterator[tuple[int, Rolled]]:
    for place, event in enumerate(record.events):
        if isinstance(event, Rolled):
            roll = with_its_target(event) if record.format == 1 else event
            if (roll.need, roll.at_most) != (None, None):
                yield place, roll


def _odds(event: Rolled) -> tuple[float, int, int]:
    """The chance of each try, how many there were, and how many passed."""
    roll, count = event.roll, len(event.faces)
    dice = Dice(event.die, 1 if event.each else count)
    chance = float(chance_of(dice, plus=roll.plus, need=roll.need, at_most=roll.at_most))
    return (chance, count, roll.hits) if event.each else (chance, 1, int(roll.passed))


def tails(chances: Iterable[float], got: int) -> tuple[float, float]:
    """The chances of at least so many successes and of at most so many, from some tries."""
    ways, least = [1.0], 0
    for p in chances:
        ways = [
            (1 - p) * same + p * fewer for same, fewer in zip([*ways, 0], [0, *ways], strict=True)
        ]
        # Dropping what cannot matter keeps a long campaign's sum quick.
        if ways[0] < _NEGLIGIBLE:
            ways, least = ways[1:], least + 1
        if ways[-1] < _NEGLIGIBLE:
            ways.pop()
    at_least, at_most = ways[max(0, got - least) :], ways[: max(0, got - least + 1)]
    return min(1.0, sum(at_least)), min(1.0, sum(at_most))


def _fortune(sight: Sight, addresses: Addresses, side: str, tried: list[_Tried]) -> Fortune:
    chances, got = [p for each in tried for p in each.chances], sum(each.got for each in tried)
    at_least, at_most = tails(chances, got)
    verdict, how_often = _verdict(at_least, at_most)
    name, expected = sight.state.name(side), sum(chances)

    def stroke(tail: int) -> Stroke | None:
        chance, n = min((tails(t.chances, t.got)[tail], n) for n, t in enumerate(tried))
        if chance > _WORTH_A_MENTION:
            return None
        seq, event, roll, *_ = tried[n]
        at = addresses.in_record(sight.records(seq - 1, seq)[0])[event]
        text = f"{sentence(roll, sight.state).removesuffix('.')} ({_one_in(chance)})."
        return Stroke(seq, at, text, chance)

    passed = f"{got} of {plural(len(chances), 'roll')} went well, and {expected:.1f} would be usual"
    return Fortune(
        side=side,
        name=name,
        tries=len(chances),
        expected=round(expected, 2),
        got=got,
        at_least=at_least,
        at_most=at_most,
        verdict=verdict,
        text=f"{capital(name)}: {passed}. That is {verdict}{how_often}.",
        best=stroke(0),
        worst=stroke(1),
    )


def _verdict(at_least: float, at_most: float) -> tuple[str, str]:
    chance = min(at_least, at_most)
    luck, how = ("lucky", "well") if at_least < at_most else ("unlucky", "badly")
    for rarity, degree in _VERDICTS:
        if 2 * chance <= rarity:
            return degree + luck, f": fair dice do so {how} {_one_in(chance)}"
    return "ordinary luck", ""


def _one_in(chance: float) -> str:
    if chance < 1e-6:
        return "less than 1 time in a million"
    return f"1 time in {round(1 / chance):,}"
