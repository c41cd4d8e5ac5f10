"""What an input would lose or leave owing, for its preview. None of it stops the input."""

from collections.abc import Iterator
from typing import Any

from battles.engine.kit.musters import SUBMISSION, awaited
from battles.engine.log.inputs import Input
from battles.engine.log.state import State
from battles.engine.play.board import Board
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.schema.wording import some_of
from battles.engine.umpire.inputs import ActFor, Close, EndGame, Overrule, Submit
from battles.engine.umpire.parsing import parse


def cautions(ruleset: AnyRuleset, known: State, seat: str, order: Input) -> list[str]:
    """`known` is the game as the sender sees it, so that no warning gives a secret away."""
    if isinstance(order, ActFor | Overrule):
        inner = parse(ruleset, order.input, known.unit).order
        return cautions(ruleset, known, order.seat or seat, inner)
    if isinstance(order, Submit):
        order = parse(ruleset, order.input, known.unit).order
    board = ruleset.board(known)
    if isinstance(order, Close):
        return list(left_unsettled(board))
    if isinstance(order, EndGame):
        return [] if known.over else ["Play stops for everybody.", *left_unsettled(board)]
    return list(ruleset.cautions(board, seat, order))


def left_unsettled(board: Board[Any]) -> Iterator[str]:
    """The battles that would never count, if the campaign ended now."""
    sent_in = {each.holder for each in board.pieces(SUBMISSION)}
    if unplayed := [battle.name for battle in awaited(board) if battle.id not in sent_in]:
        yield f"There is no result for {some_of(unplayed)}."
    if waiting := [battle.name for battle in awaited(board) if battle.id in sent_in]:
        yield f"What was sent in for {some_of(waiting)} is not settled, and will not count."
