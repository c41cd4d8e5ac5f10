"""What is sent for a seat whose player is not there. It is worked out from that seat's view."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from battles.engine.log.history import Log
from battles.engine.log.inputs import Choose, Input, RollForMe
from battles.engine.log.pieces import GAME, Piece
from battles.engine.log.prompts import Prompt
from battles.engine.log.state import State
from battles.engine.play.reports import BattleReport
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.play.whim import Whim
from battles.engine.schema.types import UMPIRE, Json
from battles.engine.umpire.offers import own_prompts
from campaign.kit.club.inputs import Accept, Confirm
from campaign.store.games import Game
from campaign.timing import last_by


class Move(NamedTuple):
    seat: str
    input: Input | Json


def heard_since(game: Game, time: datetime) -> set[str]:
    """The seats whose own players have sent something. An amendment only repeats their inputs."""
    records = game.to_fold(max(0, last_by(game, time)), game.seq)
    return {record.seat for record in records if not record.sent_by and record.redoes is None}


def default_for(ruleset: AnyRuleset, log: Log, owed: Prompt) -> Input | None:
    """The least that answers a stored prompt. Of a plain choice, that is its first option."""
    seat, state = owed.seat, log.state()
    lane = None if owed.lane in ("", GAME) else owed.lane
    if owed.offer(RollForMe):
        return RollForMe(lane)
    view = log.state(seat=seat)
    prompt = own_prompts(ruleset, view, seat, lambda: state)[state.prompts_for(seat).index(owed)]
    if choose := prompt.offer(Choose):
        return Choose(choose.values("option")[0], lane)
    if owed.lane or seat == UMPIRE:
        return None
    answer = ruleset.default_order or ruleset.bot
    return unless_a_result(answer(ruleset.board(view), prompt, Whim(log.seed, log.seq)))


def unless_a_result(order: Input | None) -> Input | None:
    """A ruleset's bot makes results up, for simulations. No real game may get one."""
    return None if isinstance(order, BattleReport) else order


def to_answer(ruleset: AnyRuleset, state: State, seat: str) -> Iterator[Piece]:
    """Each proposal that is put to a seat, and each battle whose result it is to confirm."""
    for prompt in ruleset.may(ruleset.board(state), seat) if ruleset.may else ():
        if prompt.offer(Accept) or prompt.offer(Confirm):
            yield state.pieces[prompt.about]
