"""What an input would do, worked out without rolling, revealing or writing anything."""

from typing import Any

from msgspec import Struct

from battles.engine.log.fold import fold
from battles.engine.log.history import Log
from battles.engine.log.inputs import Input
from battles.engine.log.pieces import GAME
from battles.engine.log.questions import Question
from battles.engine.log.secrecy import seen
from battles.engine.log.state import State
from battles.engine.play import chance
from battles.engine.play.ruleset import AnyRuleset, labels_of
from battles.engine.schema.types import UMPIRE, Json
from battles.engine.schema.wording import capital
from battles.engine.story.labels import NO_LABELS, Labels, called
from battles.engine.story.narrator import Sentence, narrate, sentence
from battles.engine.story.values import IN_PLAY, Path, label, mark_in_words, shown, values
from battles.engine.umpire.accepting import accept, installed, read_for
from battles.engine.umpire.amend import work_out
from battles.engine.umpire.amendment import Misfit
from battles.engine.umpire.cautions import cautions
from battles.engine.umpire.inputs import Amend, Rewind, TakeBack
from battles.engine.umpire.parsing import Parsed
from battles.engine.umpire.referee import decide
from battles.engine.umpire.touched import Touched, touched

# A briefing is long, and only repeats other values.
_UNTOLD = ("_", "briefing.")


class Change(Struct, frozen=True):
    """One that is `passing` is a flag that lapses by itself, such as that a unit has acted."""

    value: str
    label: str
    was: Any
    now: Any
    text: str
    passing: bool = False


class Preview(Struct, kw_only=True):
    """`stops_at` says why an ordinary input's story ends early. The rest is an amendment's.

    `needs_for` says where in the history the roll that it `needs` comes.
    `waiting` is what the game would then wait for, if that is not what it waits for now.
    `campaign` is what mending a closed battle would do to its campaign.
    `cautions` are what any input would lose or leave owing.
    """

    after: int
    story: list[Sentence] = []
    changes: list[Change] = []
    stops_at: str = ""
    odds: str = ""
    misfits: list[Misfit] = []
    needs: Question | None = None
    needs_for: str = ""
    unused: list[str] = []
    battles: list[Touched] = []
    waiting: list[str] = []
    campaign: "Preview | None" = None
    ready: bool = True
    cautions: list[str] = []


def preview(
    ruleset: AnyRuleset | None,
    log: Log,
    seat: str,
    input: Input | Json | Parsed,
    *,
    sees_the_map: bool = False,
) -> tuple[Preview, State | None]:
    """Also gives the whole state that would follow, if nothing stands in the way of knowing it."""
    state, known = log.state(), log.state(seat=seat)
    labels = labels_of(ruleset, known)
    parsed = read_for(ruleset, state, seat, input)
    if isinstance(parsed.order, Rewind | TakeBack):
        [record], after = accept(ruleset, log, seat, parsed)
        then = log.state(after.voids[-1][0], seat)
        story = narrate(seen(record, seat), then.copy(), labels)
        result = Preview(after=log.seq, story=story, changes=changes(known, then, labels))
        result.battles = touched(log, after, [record])
        result.waiting = _waiting(known, then)
        return result, after
    if isinstance(parsed.order, Amend):
        amendment = work_out(installed(ruleset, state), log, parsed.order, parsed.plain)
        ready = not (amendment.misfits or amendment.needs)
        reached_today = ready or not (amendment.needs or amendment.state.pauses)
        result = Preview(
            after=log.seq,
            changes=changes(state, amendment.state, labels) if reached_today else [],
            misfits=amendment.misfits,
            needs=amendment.needs,
            needs_for=amendment.needs_for,
            unused=[sentence(event, state, labels) for _, event in amendment.unused],
            ready=ready,
        )
        if reached_today:
            result.battles = touched(log, amendment.state, amendment.records)
            result.waiting = _waiting(state, amendment.state)
        return result, amendment.state if ready else None
    umpires = chance.MapUmpiresPreview if sees_the_map else chance.UmpiresPreview
    no_dice = umpires() if seat == UMPIRE else chance.Preview()
    step = decide(installed(ruleset, state), state, seat, parsed, no_dice)
    record, then = seen(step.record, seat), known.copy()
    story = narrate(record, known.copy(), labels)
    fold(then, record)
    result = Preview(after=log.seq, story=story, changes=changes(known, then, labels))
    result.cautions = cautions(installed(ruleset, state), known, seat, parsed.order)
    if step.record.prompts or step.state.over:
        return result, step.state
    question = step.question
    if question and (question.seen_by is None or seat in (UMPIRE, *question.seen_by)):
        result.stops_at, result.odds = question.text, question.odds
    else:
        result.stops_at = "What follows depends on a secret."
    return result, None


def _waiting(now: State, then: State) -> list[str]:
    def asked(state: State) -> list[tuple[str, str, object]]:
        # The prompts for secret rolls all read alike.
        questions = {paused.lane: paused.question for paused in state.pauses}
        found = ((prompt, questions.get(prompt.lane)) for prompt in state.prompts)
        return [(p.seat, (q or p).text, q.key if q else p.rule) for p, q in found]

    before = asked(now)
    new = (each for each in asked(then) if each not in before)
    return [f"The game will wait for {then.name(seat)}: {text}" for seat, text, _ in new]


def changes(before: State, after: State, labels: Labels = NO_LABELS) -> list[Change]:
    """Each value that differs. A piece that only one of the two has counts as one change."""
    old, new = values(before), values(after)
    found = []
    for path in {**old, **new}:
        was, now = old.get(path), new.get(path)
        presence = Path(path.owner, IN_PLAY)
        only_one_has_it = (presence in old) != (presence in new)
        if (was or None) == (now or None) or path.name.startswith(_UNTOLD):
            continue
        if only_one_has_it and path != presence:
            continue
        # A missing count or modifier is 0, but a missing mark has no value.
        is_mark = "." not in path.name and path.name in _marks(before, after, path.owner)
        if isinstance(was or now, bool) or (isinstance(was or now, int) and not is_mark):
            was, now = (type(was or now)() if value is None else value for value in (was, now))
        state = after if path in new else before
        name, is_flag = label(state, path, labels), isinstance(was, bool) and isinstance(now, bool)
        lasts = is_flag and (after.lapsing.get(str(path)) or before.lapsing.get(str(path)))
        if is_flag:
            text = _flag_in_words(state, path, labels, is_set=bool(now), lasts=lasts or "")
        else:
            text = f"{name}: {shown(before, was, labels)} → {shown(after, now, labels)}"
        found.append(Change(str(path), name, was, now, text, bool(lasts) and path.owner != GAME))
    return found


def _flag_in_words(state: State, path: Path, labels: Labels, *, is_set: bool, lasts: str) -> str:
    flag, change = mark_in_words(path.name, labels), "now" if is_set else "no longer"
    if path.owner == GAME:
        return capital(f"{change}: {flag}")
    if lasts:
        flag = f"marked as {flag} for the {called(labels, lasts)}"
    return capital(f"{state.name(path.owner)}: {change} {flag}")


def _marks(before: State, after: State, id: str) -> set[str]:
    pieces = (state.pieces.get(id) for state in (before, after))
    return {mark for piece in pieces if piece for mark in piece.marks}
