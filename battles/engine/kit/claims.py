"""A result as separate claims, so that the results of one battle can be joined and compared."""

from typing import Any, NamedTuple

from battles.engine.log.inputs import Input
from battles.engine.log.pieces import Piece
from battles.engine.play.board import Board
from battles.engine.play.forms import form_of
from battles.engine.play.reports import BattleReport
from battles.engine.play.scenario import declared_screen
from battles.engine.play.table import Table
from battles.engine.schema.decoding import write
from battles.engine.schema.types import Json
from battles.engine.story.results import NOT_TAKEN, RESULT, topic_in_words
from battles.engine.story.values import shown


class Topic(NamedTuple):
    """A field of a result, and the ids that one of its entries is about."""

    field: str
    ids: tuple[str, ...] = ()


Claims = dict[Topic, Any]


def claims_of(result: Json) -> Claims:
    """A table's entry claims its value. A list's items claim themselves, grouped by their ids."""
    # A result with no winner claims a draw.
    claims: Claims = {Topic("winner"): None}
    for field, value in result.items():
        if isinstance(value, dict):
            claims |= {Topic(field, (id,)): entry for id, entry in value.items()}
        elif isinstance(value, list):
            for item in value:
                parts = item.values() if isinstance(item, dict) else [item]
                ids = tuple(part for part in parts if isinstance(part, str))
                claims.setdefault(Topic(field, ids), []).append(item)
        elif field not in ("type", "battle"):
            claims[Topic(field)] = value
    return claims


def with_claim(result: Json, topic: Topic, source: Json) -> Json:
    """A result with what another says on one topic."""
    field, claim = topic.field, claims_of(source)[topic]
    if isinstance(source[field], dict):
        claim = {**result.get(field, {}), topic.ids[0]: claim}
    elif isinstance(source[field], list):
        claim = [*result.get(field, []), *claim]
    return {**result, field: claim}


def owner_of(board: Board[Any], topic: Topic) -> str | None:
    """The seat whose own part it is: its pieces, itself, or a tally such as `red-loot`."""
    for id in topic.ids:
        if piece := board.find(id):
            return piece.side
    named = (s for s in board.seats for id in topic.ids if f"{id}-".startswith(f"{s}-"))
    return max(named, key=len, default=None)


def left_out(sent: Json, result: Json) -> Claims:
    """What one result claims and another does not. A fate that is unknown claims nothing."""
    taken = claims_of(result)
    return {
        topic: claim
        for topic, claim in claims_of(sent).items()
        if (claim or None) != (taken.get(topic) or None)
        and (topic.field, claim) != ("fates", "unknown")
    }


def in_words(board: Board[Any], kind: type[Input], claims: Claims) -> list[str]:
    labels = {field.name: field.label for field in form_of(kind).fields}

    def said(topic: Topic, claim: Any) -> str:
        pieces_first = sorted(topic.ids, key=lambda id: not board.state.has_had(id))
        about = " ".join(topic_in_words(board.state, id) for id in pieces_first)
        if isinstance(claim, list):
            rows = (item.values() for item in claim if isinstance(item, dict))
            claim = [part for row in rows for part in row if not isinstance(part, str)] or True
        value = "a draw" if claim is None else shown(board.state, claim)
        return f"{labels.get(topic.field, topic.field)}{about and f' ({about})'}: {value}"

    return [said(topic, claim) for topic, claim in claims.items()]


def settle(t: Table[Any], submission: Piece, report: BattleReport) -> None:
    """Put away a result that was sent in, and say what the battle's report did not take of it."""
    lost = left_out(submission.marks.get(RESULT, {}), write(report, t.scenario.unit))
    # A seat must not learn whether it guessed right about another's secret part.
    seat = submission.side
    own = {k: claim for k, claim in lost.items() if not k.ids or owner_of(t, k) == seat}
    guessed = {topic: claim for topic, claim in lost.items() if topic not in own}

    def tell(claims: Claims) -> None:
        if claims:
            words = "; ".join(in_words(t, type(report), claims))
            t.note(NOT_TAKEN.format(submission.name) + words)

    if declared_screen(t.scenario).hides(type(report)):
        with t.secretly(seat):
            tell(own)
        with t.secretly():
            tell(guessed)
    else:
        tell(lost)
    t.remove(submission, "is settled")
