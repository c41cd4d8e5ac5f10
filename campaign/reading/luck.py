"""Each side's dice, beside what fair dice would give."""

import math
from collections import Counter, defaultdict

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.log.dice import Die, faces_of
from battles.engine.log.events import Rolled, Source
from battles.engine.log.records import Record
from battles.engine.schema.types import UMPIRE
from battles.engine.schema.wording import capital
from campaign.reading.sight import Sight

_MOST_FACES = 20


class Face(Struct, frozen=True):
    """A fair die gives a count from `low` to `high` about 19 times in 20."""

    face: int
    count: int
    expected: float
    low: float
    high: float


class Luck(Struct, frozen=True):
    side: str
    die: str
    dice: int
    real: int
    mean: float
    expected_mean: float
    faces: list[Face]


def _rolls(record: Record) -> list[Rolled]:
    return [event for event in record.events if isinstance(event, Rolled)]


def luck(sight: Sight) -> list[Luck]:
    state = sight.state
    rolls: dict[tuple[str, Die], list[Rolled]] = defaultdict(list)
    for event in _as_they_first_fell(sight):
        if event.faces and len(faces_of(event.die)) <= _MOST_FACES:
            piece = state.pieces.get(event.by) or state.removed.get(event.by)
            side = event.by if event.by in state.seats else piece.side if piece else ""
            rolls[side or UMPIRE, event.die].append(event)
    found = [_luck(capital(state.name(side)), die, some) for (side, die), some in rolls.items()]
    return sorted(found, key=lambda each: -each.dice)


def _as_they_first_fell(sight: Sight) -> list[Rolled]:
    """The rolls that stand. One that an amendment kept has the source of the roll that it keeps."""
    rolls = [roll for _, roll in sight.gathered(_rolls)]
    if all(roll.source != "kept" for roll in rolls):
        return rolls
    sources: dict[object, Source] = {}
    for seq, roll in sight.game.store.gather(sight.game, sight.lens, _rolls):
        if seq <= sight.state.seq and roll.source != "kept":
            sources |= dict.fromkeys(_likenesses(roll), roll.source)

    def first_source(roll: Rolled) -> Source:
        return next((sources[key] for key in _likenesses(roll) if key in sources), "kept")

    return [replace(r, source=first_source(r)) if r.source == "kept" else r for r in rolls]


def _likenesses(roll: Rolled) -> list[object]:
    """The closest first. An amendment may have moved a roll within its turn, or to another."""
    same = (roll.rule, roll.by, *roll.faces)
    return [(same, roll.round, roll.nth), (same, roll.round), (same,)]


def _luck(side: str, die: Die, rolls: list[Rolled]) -> Luck:
    fell = Counter(face for roll in rolls for face in roll.faces)
    dice, sides = fell.total(), faces_of(die)
    faces = []
    for face, ways in sorted(Counter(sides).items()):
        chance = ways / len(sides)
        expected, margin = dice * chance, 1.96 * math.sqrt(dice * chance * (1 - chance))
        faces.append(Face(face, fell[face], expected, max(0, expected - margin), expected + margin))
    return Luck(
        side=side,
        die=f"d{die}" if isinstance(die, int) else f"die of {' '.join(map(str, die))}",
        dice=dice,
        real=sum(len(roll.faces) for roll in rolls if roll.source == "typed"),
        mean=round(sum(fell.elements()) / dice, 2),
        expected_mean=round(sum(sides) / len(sides), 2),
        faces=faces,
    )
