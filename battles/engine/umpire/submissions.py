"""Results that players send in. Each waits as a piece until its battle is reported."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.kit.claims import (
    Topic,
    claims_of,
    in_words,
    left_out,
    owner_of,
    settle,
    with_claim,
)
from battles.engine.kit.musters import SUBMISSION, WITH_RIVALS, battle_of
from battles.engine.log.pieces import Piece
from battles.engine.log.prompts import Limit, Offer, Prompt, among, offer
from battles.engine.log.state import State
from battles.engine.play.board import Board
from battles.engine.play.menus import menu
from battles.engine.play.reports import BattleReport
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.play.scenario import declared_screen
from battles.engine.play.table import Table, rule
from battles.engine.schema.decoding import as_stored, write
from battles.engine.schema.errors import Refused
from battles.engine.schema.types import UMPIRE, Json
from battles.engine.schema.wording import capital, listed, mid_sentence
from battles.engine.story.results import RESULT
from battles.engine.umpire.inputs import ActFor, Approve, Decline, Overrule
from battles.engine.umpire.parsing import Parsed, parse

RULE = "umpire.submit"
# Every record keeps this prompt, so it must not grow with the club.
_MOST_NAMED = 4
# Whoever gives these speaks for everybody, since leaving them out claims nothing.
_ANYBODYS = (Topic("played_on"), Topic("note"))


class Submission(Struct, frozen=True):
    """A result that waits, and what approving it would enter: `input`, with the other seats' parts.

    `covers` lists the battle's other results. `says`, `adds` and `leaves_out` are in words.
    """

    id: str
    name: str
    input: Json
    covers: list[str]
    says: list[str]
    adds: list[str]
    leaves_out: list[str]


@rule(RULE)
def submit(t: Table[Any], report: BattleReport, plain: Json) -> None:
    battle = battle_of(t, report)
    for earlier in t.pieces(SUBMISSION, side=t.seat, holder=battle.id):
        t.remove(earlier, "is replaced")
    submission = Piece(
        id=f"result-{t.next_number('result')}",
        name=f"the result of {mid_sentence(battle.name)} from {t.name(t.seat)}",
        group=SUBMISSION,
        side=t.seat,
        holder=battle.id,
    )
    submission = t.place(submission, "is sent in")
    with t.secretly(t.seat) if declared_screen(t.scenario).hides(type(report)) else nullcontext():
        t.mark(submission, RESULT, {**plain, "battle": battle.id})


def _for_the_umpire(board: Board[Any]) -> list[Piece]:
    return [each for each in board.pieces(SUBMISSION) if not each[WITH_RIVALS]]


def approval_prompts(board: Board[Any]) -> list[Prompt]:
    if not (waiting := [each.name for each in _for_the_umpire(board)]):
        return []
    more = [f"{len(waiting) - _MOST_NAMED} more"] if len(waiting) > _MOST_NAMED else []
    text = f"Approve or decline {listed([*waiting[:_MOST_NAMED], *more])}."
    return [approvals.prompt(UMPIRE, text, RULE)]


@menu(Approve, Decline)
def approvals(board: Board[Any], seat: str) -> list[Offer]:
    return [offer(kind, submission=among(_for_the_umpire(board))) for kind in (Approve, Decline)]


@rule(RULE)
def settle_all(t: Table[Any], report: BattleReport) -> None:
    """The umpire has taken account of every result, so the rules must find none to add from."""
    for submission in t.pieces(SUBMISSION, holder=battle_of(t, report).id):
        settle(t, submission, report)


def submissions(ruleset: AnyRuleset, state: State) -> list[Submission]:
    """Every result that waits for the umpire, from the umpire's state."""
    board, found = ruleset.board(state), []
    for sent in _for_the_umpire(board):
        own, others = sent.marks[RESULT], _others(board, sent)
        kind = ruleset.input_types.get(own["type"], BattleReport)
        result = _joined(ruleset, board, sent)
        found.append(
            Submission(
                id=sent.id,
                name=sent.name,
                input=result,
                covers=[other.id for other in others],
                says=in_words(board, kind, claims_of(own)),
                adds=in_words(board, kind, left_out(result, own)),
                leaves_out=[
                    f"{capital(board.name(other.side))} says: {words}"
                    for other in others
                    for words in in_words(board, kind, left_out(other.marks[RESULT], result))
                ],
            )
        )
    return found


def written_out(ruleset: AnyRuleset, state: State, parsed: Parsed, *, new: bool = False) -> Parsed:
    """An approval is logged with its whole result, so that it can be amended.

    Only one that is `new` has its mended result checked and added to. A stored one is whole.
    """
    order = parsed.order
    if isinstance(order, Overrule | ActFor):
        inner = written_out(ruleset, state, parse(ruleset, order.input, state.unit), new=new)
        order = replace(order, input=inner.plain)
    elif isinstance(order, Approve) and (new or order.input is None):
        order = replace(order, input=_approved(ruleset, ruleset.board(state), order))
    elif (order := ruleset.spell_out(ruleset.board(state), order)) is parsed.order:
        return parsed
    return Parsed(order, write(order, state.unit))


def as_new(ruleset: AnyRuleset | None, state: State, parsed: Parsed) -> Parsed:
    """What to accept for an input that has just been sent. Only an approval is changed."""
    if ruleset is None or not isinstance(parsed.order, Approve | Overrule | ActFor):
        return parsed
    # What has been added to it is put into the form that a log keeps.
    return parse(ruleset, written_out(ruleset, state, parsed, new=True).plain, state.unit)


def _approved(ruleset: AnyRuleset, board: Board[Any], order: Approve) -> Json:
    sent = _still_waiting(board, order.submission)
    if order.covers is not None:
        covered = [_still_waiting(board, id) for id in order.covers]
        if unread := [each for each in _others(board, sent) if each not in covered]:
            problem = f"{capital(unread[0].name)} has come in too, as {unread[0].id}."
            raise Refused(f"{problem} Read it first.", rule=RULE)
    if order.input is None:
        return _joined(ruleset, board, sent)
    if not isinstance(parse(ruleset, order.input, board.state.unit).order, BattleReport):
        return order.input
    mended = {"battle": sent.holder, **order.input}
    if mended["battle"] != sent.holder:
        problem = f"{sent.id} is {sent.name}, and cannot be entered for {mended['battle']}."
        raise Refused(problem, rule=RULE)
    return _joined(ruleset, board, sent, mended) if order.covers is None else mended


def _still_waiting(board: Board[Any], id: str) -> Piece:
    old = board.state.removed.get(id)
    if old and old.group == SUBMISSION:
        for new in board.pieces(SUBMISSION, side=old.side, holder=old.holder):
            problem = f"{capital(old.name)} has been sent again, as {new.id}."
            raise Refused(f"{problem} Read that one first.", rule=RULE)
    return board.piece(id, SUBMISSION)


def _others(board: Board[Any], sent: Piece) -> list[Piece]:
    return [each for each in board.pieces(SUBMISSION, holder=sent.holder) if each.id != sent.id]


def _joined(
    ruleset: AnyRuleset, board: Board[Any], sent: Piece, mended: Json | None = None
) -> Json:
    """A result, with each other seat's word on its own part wherever the result is silent."""
    result: Json = mended or sent.marks[RESULT]
    if not (others := _others(board, sent)):
        return result
    limits = _limits(ruleset, board, sent.holder)
    offered = set(_choices(limits))
    # What a player left as the form had it, such as that a rival's leader survived, is no claim.
    start = {
        name: limit.default for name, limit in limits.items() if isinstance(limit.default, dict)
    }
    unsaid = {} if mended else claims_of(start)
    for other in others:
        theirs, said = other.marks[RESULT], claims_of(result)
        for topic in claims_of(theirs):
            is_own = owner_of(board, topic) == other.side and offered.issuperset(topic.ids)
            is_silent = topic not in said or said[topic] == unsaid.get(topic)
            if is_silent and (is_own or topic in _ANYBODYS):
                result = with_claim(result, topic, theirs)
    return as_stored(result)


def _limits(ruleset: AnyRuleset, board: Board[Any], battle: str) -> dict[str, Limit]:
    """Those of the form for a battle's result."""
    forms = (form.fields for form in ruleset.results(board))
    return next((f for f in forms if f.get("battle", Limit()).default in (battle, None)), {})


def _choices(limits: dict[str, Limit]) -> Iterator[str]:
    for limit in limits.values():
        yield from (choice.value for choice in limit.choices or ())
        yield from _choices(limit.fields)
