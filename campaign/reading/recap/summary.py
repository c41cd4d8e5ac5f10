"""A battle in brief: who won and why, what it cost, and the moments that mattered."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.geometry.shapes import gap
from battles.engine.kit.musters import REPORTED
from battles.engine.log.events import Ended, Scored
from battles.engine.log.pieces import Piece
from battles.engine.schema.types import SPECTATOR, UMPIRE
from battles.engine.schema.wording import capital, listed, plural, some_of
from battles.engine.story.agreement import in_plural
from battles.engine.story.ground import Ground
from battles.engine.story.labels import called
from battles.engine.story.narrator import score_in_words
from campaign.battle_games import campaign_of, piece_for
from campaign.reading.fortunes import Fortunes, fortunes
from campaign.reading.recap.brief import Abridger
from campaign.reading.recap.course import Course
from campaign.reading.recap.moments import KeyMoment, is_decisive, key_moments
from campaign.reading.recap.passages import in_words, reasons
from campaign.reading.recap.tallies import (
    Harm,
    SideTally,
    TroopTally,
    TurnTally,
    harm_done,
    side_tallies,
    turn_tallies,
)
from campaign.reading.sight import Sight

_MOST_HARMFUL = 3


class Summary(Struct, frozen=True, kw_only=True):
    """`text` is all of it, for a terminal. The other words are its parts, as whole sentences.

    A battle that was only `reported` has no moments, turns or luck. A `campaign` has only its
    battles' results, in `why`. `notes` say what the reader should bear in mind.
    """

    id: str
    name: str
    seq: int
    status: Literal["over", "unfinished", "reported", "campaign"]
    text: str = ""
    result: str
    why: list[str] = []
    notes: list[str] = []
    forces: list[str] = []
    bill: list[str] = []
    winners: list[str] = []
    sides: list[SideTally] = []
    harm: list[Harm] = []
    moments: list[KeyMoment] = []
    turns: list[TurnTally] = []
    luck: Fortunes = Fortunes([], None, None)


def battle_summary(sight: Sight) -> Summary:
    course = Course(sight)
    story, sides, state = Abridger(course), side_tallies(course), course.last
    harm = harm_done(course)
    summary = Summary(
        id=sight.game.id,
        name=str(state.scenario.get("name", "")),
        seq=state.seq,
        status="over" if state.over else "unfinished",
        result=_result(course),
        why=[*_why(story), *(_tie_break(course) or _what_was_left(sides)), *_points(course)],
        notes=list(_notes(course)),
        forces=[force_of(side) for side in sides if side.troops],
        bill=[*(bill_of(side) for side in sides if side.troops), *_most_harm(harm)],
        winners=state.winners or [],
        sides=sides,
        harm=harm[:_MOST_HARMFUL],
        moments=key_moments(story),
        turns=turn_tallies(course, sides),
        luck=fortunes(sight),
    )
    return with_text(summary)


def with_text(summary: Summary) -> Summary:
    luck = summary.luck.sides
    strokes = {
        "The luckiest roll": [side.best for side in luck if side.best],
        "The unluckiest roll": [side.worst for side in luck if side.worst],
    }
    parts = {
        "The forces": summary.forces,
        "The butcher's bill": summary.bill,
        "Moments that mattered": [f"Turn {m.turn}: {m.text} [{m.at}]" for m in summary.moments],
        "The dice": [
            *summary.luck.sentences,
            *(f"{head}: {min(s, key=lambda s: s.chance).text}" for head, s in strokes.items() if s),
        ],
    }
    lines = [summary.name, "", summary.result, *summary.why, *summary.notes]
    for head, part in parts.items():
        lines += ["", head, *(f"  {line}" for line in part)] if part else []
    return replace(summary, text="\n".join(lines))


def _result(course: Course) -> str:
    state, turn = course.last, called(course.sight.labels, "turn")
    score = f" {score}." if (score := score_in_words(state, state.ending)) else ""
    if not state.over:
        when = f"It is in {turn} {state.round}" if state.round else "It is being set up"
        return f"The battle is not over. {when}.{score}"
    winners = listed([state.name(side) for side in state.winners or ()])
    won = f"Victory goes to {winners}" if winners else "Nobody wins"
    return f"{won}, in {turn} {state.round}.{score}" if state.round else f"{won}.{score}"


def _why(story: Abridger) -> Iterator[str]:
    course = story.course
    endings = [step.event for step in course.steps if isinstance(step.event, Ended)]
    if not (endings and course.last.over):
        return
    ending = endings[-1]
    decisive = [in_words(each, course) for each in story.passages if is_decisive(each, course)]
    how = f"{capital(ending.text.rstrip('.'))}." if ending.text else ""
    by_umpire = "The umpire ended the game." * ending.rule.startswith("umpire.")
    if told := " ".join(filter(None, (by_umpire, *decisive, how))):
        yield told
    if measure := course.hints.won.get(ending.rule):
        yield measure


def _tie_break(course: Course) -> list[str]:
    state = course.last
    side = state.scenario.get(course.hints.ties_go_to)
    is_level = len({state.scores.get(seat, 0) for seat in state.seats}) == 1
    # An ending that does not speak of points, such as a withdrawal, was not decided by them.
    if not (side and state.winners == [side] and is_level and "points" in state.ending):
        return []
    return [f"The points are level, and in this scenario a tie goes to {state.name(side)}."]


def _what_was_left(sides: list[SideTally]) -> Iterator[str]:
    """Where the points do not explain a win, the figures may."""
    winners, losers = ([side.score for side in sides if side.won is won] for won in (True, False))
    if winners and losers and max(winners) <= max(losers):
        each = [f"{s.name} {s.started - s.lost} of {s.started}" for s in sides if s.started]
        yield from [f"Figures left in the end: {listed(each)}."] if each else []


def _points(course: Course) -> Iterator[str]:
    """What each side's points were for, and who stood on any ground that earned them."""
    state = course.last
    scored = [step.event for step in course.steps if isinstance(step.event, Scored)]
    for side in sorted(state.scores, key=lambda side: -state.scores[side]):
        own = [each for each in scored if each.side == side]
        if why := reasons(own, course):
            total = plural(state.scores[side], "point")
            yield f"{capital(total)} to {state.name(side)}, for {why}."
        for feature in state.pieces.values():
            if feature.at and any(each.why == f"holding {feature.name}" for each in own):
                yield from _garrison(course, feature, side)


def _garrison(course: Course, feature: Piece, side: str) -> Iterator[str]:
    state, counts = course.last, course.strength.counts
    near = Ground.around(feature, state).near
    own = [p for p in state.pieces.values() if p.id in counts and p.side == side]
    close = {p.id for p in own if p.at and gap(p, feature) <= near}
    there = [p for p in own if close & {p.id, p.text("with")}]
    leaders = [p.name for p in there if course.is_leader(p)]
    if units := [p.name for p in there if not course.is_leader(p)]:
        led = f", with {some_of(leaders)}" if leaders else ""
        yield f"At {feature.name} in the end: {some_of(units)}{led}."


def _notes(course: Course) -> Iterator[str]:
    sight, state = course.sight, course.last
    if any(record.void and record.void.rule != "game.take-back" for record in sight.standing):
        yield "The umpire has amended or rewound this battle. This is how it now stands."
    # It says so whether or not there are secrets, since that there are may itself be one.
    if sight.lens != UMPIRE:
        whose = "everybody" if sight.lens == SPECTATOR else state.name(sight.lens)
        yield f"This counts only what {whose} can see."
    campaign = None if state.over else campaign_of(sight.game)
    if campaign and (battle := piece_for(campaign, sight.game)) and battle[REPORTED]:
        yield "Its campaign has a result that was only reported, and that did not come from here."


def force_of(side: SideTally) -> str:
    """Those who share a name but for a number are counted together."""
    alike: dict[str, list[TroopTally]] = {}
    for troop in side.troops:
        name = troop.name.removeprefix(f"{side.name}'s ")
        alike.setdefault(name.rstrip("0123456789").rstrip() or name, []).append(troop)
    each = []
    for name, troops in alike.items():
        figures = sum(troop.started for troop in troops)
        number = f" \N{MULTIPLICATION SIGN} {len(troops)}" if troops[1:] else ""
        each.append(name + number + (f" ({figures})" if figures > len(troops) else ""))
    return f"{capital(side.name)}, with {plural(side.started, 'figure')}: {some_of(each, 12)}."


def bill_of(side: SideTally) -> str:
    """A side's figures and losses, those who got away, and what became of its leaders."""
    text = f"{capital(side.name)} lost {side.lost or 'none'} of {plural(side.started, 'figure')}."
    away: dict[str, list[str]] = {}
    for troop in side.troops:
        if troop.fate and (troop.is_leader or troop.lost < troop.started):
            away.setdefault(troop.fate, []).append(troop.name)
    for fate, names in away.items():
        text += f" {capital(some_of(names))} {in_plural(fate) if names[1:] else fate}."
    if standing := [troop.name for troop in side.troops if troop.is_leader and not troop.fate]:
        text += f" {'Leaders' if standing[1:] else 'Leader'} still standing: {some_of(standing)}."
    return text


def _most_harm(harm: list[Harm]) -> Iterator[str]:
    """Nobody is named before another who did as much."""
    unnamed = harm[_MOST_HARMFUL].figures if harm[_MOST_HARMFUL:] else 0
    if each := [f"{h.name} ({plural(h.figures, 'figure')})" for h in harm if h.figures > unnamed]:
        yield f"The most harm was done by {listed(each)}."
    elif harm:
        worst = some_of([h.name for h in harm if h.figures == unnamed])
        yield f"The most harm was done by {worst}, with {plural(unnamed, 'figure')} each."
