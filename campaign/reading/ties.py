"""How a battle and its campaign stand to each other, where going back has put them out of step."""

from battles.engine.musters import REPORTED
from campaign.reporting import battles_in_play, campaign_of, piece_for
from campaign.store.games import Game


def is_void(battle: Game) -> bool:
    """Whether its campaign has gone back, and no longer has this battle."""
    campaign = campaign_of(battle)
    return campaign is not None and piece_for(campaign, battle) is None


def is_awaited_again(battle: Game) -> bool:
    campaign = campaign_of(battle) if battle.state().closed else None
    return campaign is not None and battle.id in [each.id for each in battles_in_play(campaign)]


def warnings(game: Game) -> list[str]:
    state, campaign = game.state(), campaign_of(game)
    found = [
        f"{battle.state().scenario['name']} was played and closed. Close it again for its result."
        for battle in battles_in_play(game)
        if battle.state().closed
    ]
    if campaign and (piece := piece_for(campaign, game)) is None:
        found.append("Its campaign has gone back, and no longer counts this battle.")
    elif campaign and piece and piece.has(REPORTED) and not state.closed:
        then = "until it is closed again" if state.seed_shown else "whatever happens here"
        found.append(f"Its campaign has a result for this battle, and keeps it {then}.")
    return found
