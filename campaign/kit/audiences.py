"""Who sees what a campaign's file says is `seen_by` all, a team, its owner or the umpire."""

from collections.abc import Iterable
from typing import get_args

from battles.effects import SeenBy
from battles.engine import GAME
from battles.engine.log.marks import TEAM
from battles.engine.log.screen import Audience
from battles.engine.log.state import State

WIDEST_FIRST: tuple[SeenBy, ...] = get_args(SeenBy)


def narrowest(levels: Iterable[SeenBy | None]) -> SeenBy:
    return max(filter(None, levels), key=WIDEST_FIRST.index, default="all")


def audience(state: State, level: SeenBy | None, *owners: str) -> Audience:
    """What belongs to no seat is seen by the umpire alone, unless it is seen by all."""
    if level in (None, "all"):
        return None
    own = {seat for seat in owners if seat in state.seats and level != "umpire"}
    game = state.pieces[GAME]
    teams = {game[TEAM[seat]] for seat in own if level == "team"} - {""}
    return sorted((s for s in state.seats if s in own or game[TEAM[s]] in teams) if teams else own)
