"""How a battle and its campaign stand to each other, where going back has put them out of step.

A game must open whatever has become of the others, so one that cannot be read is passed over.
"""

from contextlib import suppress

from battles.engine.kit.musters import REPORTED
from battles.engine.schema.errors import Damaged, NotFound, Refused
from battles.engine.umpire.inputs import Amend
from campaign.battle_games import (
    awaited_games,
    battles_in_play,
    campaign_of,
    is_archived,
    piece_for,
)
from campaign.battle_reports import report_due
from campaign.disclosure import is_foreseeable, withheld_for
from campaign.store.games import Game

_UNREADABLE = (Damaged, NotFound)
_DAMAGED_BATTLE = "One of its battles is damaged. The umpire can find it with `hongo verify`."


def is_void(battle: Game) -> bool:
    """Whether its campaign has gone back, and no longer has this battle."""
    with suppress(*_UNREADABLE):
        return (campaign := campaign_of(battle)) is not None and not piece_for(campaign, battle)
    return False


def id_in_campaign(battle: Game) -> str:
    """The id of its piece, if it has a campaign that still has it."""
    with suppress(*_UNREADABLE):
        if (campaign := campaign_of(battle)) and (piece := piece_for(campaign, battle)):
            return piece.id
    return ""


def is_awaited_again(battle: Game) -> bool:
    """Whether a closed battle has a result that its campaign lacks."""
    with suppress(*_UNREADABLE):
        if battle.state().closed and (campaign := campaign_of(battle)):
            awaited = [each.id for each in battles_in_play(campaign)]
            return battle.id in awaited or _has_untold_mending(battle)
    return False


def _has_untold_mending(battle: Game) -> bool:
    """Finding out reads the whole campaign, so it is done only for a mended battle."""
    state = battle.state()
    if not (state.closed and (state.voids or battle.record(battle.seq).type != "close")):
        return False
    with suppress(Refused):
        due = report_due(battle, state)
        return due is not None and isinstance(due.input, Amend)
    return False


def warnings(game: Game) -> list[str]:
    if is_archived(game) and not game.metadata.archived:
        return ["Its campaign is archived, so it takes nothing until that is brought back."]
    return [*_out_of_step(game), *_about_seeds(game)]


def _about_seeds(game: Game) -> list[str]:
    if is_foreseeable(game):
        return ["Its dice can be worked out from its campaign's seed, so it takes real dice only."]
    return [
        f"{battle.state().scenario['name']} (game {battle.id}) is still open. This campaign's seed "
        "and secrets stay private until the umpire has ended and closed it."
        for battle in withheld_for(game)
    ]


def _out_of_step(game: Game) -> list[str]:
    with suppress(*_UNREADABLE):
        state, campaign = game.state(), campaign_of(game)
        piece = piece_for(campaign, game) if campaign else None
        if campaign and piece is None:
            return ["Its campaign has gone back, and no longer counts this battle."]
        if piece and piece[REPORTED] and not state.closed:
            then = "until it is closed again" if state.seed_shown else "whatever happens here"
            return [f"Its campaign has a result for this battle, and keeps it {then}."]
        if _has_untold_mending(game):
            return ["Its campaign keeps the unmended result, until it is closed again."]
        battles = [battle.state() for battle in battles_in_play(game)]
        names = [battle.scenario["name"] for battle in battles if battle.closed]
        said = [f"{name} was played. Its result comes once it is closed again." for name in names]
        return said + [_DAMAGED_BATTLE] * (len(battles) < len(awaited_games(game)))
    return []
