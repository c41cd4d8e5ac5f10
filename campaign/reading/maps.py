"""A campaign's map as one seat knows it: now, and at the start of each turn."""

from collections.abc import Iterable, Iterator
from typing import get_args

from msgspec import Struct
from msgspec.structs import astuple

from battles.engine.log.records import Record
from battles.engine.log.state import State
from battles.engine.play.atlas import Atlas, GroundPlan, Situation, Topic
from battles.engine.schema.errors import NotFound
from battles.engine.story.narrator import telling
from campaign.reading.sight import Sight


class Reported(Struct, frozen=True):
    topic: Topic
    rule: str
    text: str


class TurnReport(Struct, frozen=True):
    """Its `story` goes topic by topic. `marches` has the spots that each army went through."""

    turn: int
    story: list[Reported]
    marches: dict[str, list[str]]


class MapMoment(Struct, frozen=True, kw_only=True):
    """Its `reports` are that of the turn before, and whatever this turn has brought so far."""

    turn: int
    situation: Situation
    reports: list[TurnReport]


class MapView(MapMoment, frozen=True, kw_only=True):
    ground: GroundPlan


def has_map(sight: Sight) -> bool:
    return _atlas(sight, sight.state) is not None


def atlas_of(sight: Sight) -> Atlas:
    if atlas := _atlas(sight, sight.state):
        return atlas
    raise NotFound("This game has no campaign map.")


def map_view(sight: Sight) -> MapView:
    """It reads only the records of the last two turns."""
    atlas, turns = atlas_of(sight), sight.state.turns[-2:]
    first = next((seq for seq, turn in sight.turns_begun() if turn in turns), 0)
    state = sight.game.state(first - 1, sight.lens).copy() if first else State()
    reports: list[TurnReport] = []
    for _ in _turn_starts(sight, sight.standing_from(first), state, reports):
        pass
    return MapView(
        turn=sight.state.round,
        situation=atlas.situation(),
        reports=_latest(reports),
        ground=atlas.ground(),
    )


def map_turns(sight: Sight) -> list[MapMoment]:
    """The start of each turn, from one reading of the log."""
    atlas_of(sight)
    state, moments = State(), []
    reports: list[TurnReport] = []
    for turn in _turn_starts(sight, sight.standing, state, reports):
        # A house rule may have brought the map in.
        atlas = _atlas(sight, state.copy())
        situation = atlas.situation() if atlas else Situation(armies=[], places=[], battles=[])
        moments.append(MapMoment(turn=turn, situation=situation, reports=_latest(reports)))
    return moments


def _atlas(sight: Sight, state: State) -> Atlas | None:
    ruleset = sight.ruleset
    return ruleset.extras.atlas(ruleset.board(state, sight.lens)) if ruleset else None


def _turn_starts(
    sight: Sight, records: Iterable[Record], state: State, reports: list[TurnReport]
) -> Iterator[int]:
    """Folds the records into `state` and adds to `reports`, and stops as each turn begins."""
    atlas = atlas_of(sight)
    for record in records:
        for line in telling(record, state, sight.labels):
            if state.turns and state.round != (reports[-1].turn if reports else None):
                reports.append(TurnReport(state.round, [], {}))
                yield state.round
            event = record.events[line.event]
            if line.text and reports and (topic := atlas.topic_of(event)):
                reports[-1].story.append(Reported(topic, line.rule, line.text))
                reports[-1].marches.update(atlas.marched(event, state))


def _latest(reports: list[TurnReport]) -> list[TurnReport]:
    """The turn in hand is left out until it has something to tell.

    The umpire reads what every seat is told, and so would read some lines twice.
    """
    latest = [*reports[-2:-1], *(report for report in reports[-1:] if report.story)]
    return [
        TurnReport(turn, sorted(dict.fromkeys(story), key=_rank), dict(marches))
        for turn, story, marches in map(astuple, latest)
    ]


def _rank(line: Reported) -> int:
    return get_args(Topic).index(line.topic)
