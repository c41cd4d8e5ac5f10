"""What closing makes public, and when.

A battle's seed follows from its campaign's, so a closed campaign shows nothing until those battles
are closed too. A battle that it opens after it was closed has a seed of its own.
"""

from bisect import bisect_left
from contextlib import suppress

from battles.engine.log.events import Closed
from battles.engine.log.records import Record
from battles.engine.log.secrecy import seen
from battles.engine.log.seeds import battle_seed
from battles.engine.schema.errors import Damaged, NotFound
from battles.engine.schema.types import SPECTATOR
from campaign.battle_games import battles_of, campaign_of
from campaign.store.games import Game


def is_public(game: Game) -> bool:
    """Whether every seat may read its seed and all of its secrets."""
    state = game.state()
    if not state.seed_shown:
        return False
    unclosed = _never_closed(game)
    if state.closed and not unclosed:
        return True
    if _withheld_for(game, unclosed):
        return False
    # It has been played on since it was closed. What is new is as secret as in any open game.
    return not any(map(_holds_a_secret, game.records(_first_closing(game).seq)))


def withheld_for(campaign: Game) -> list[Game]:
    """The open battles, void ones too, that keep a closed campaign's seed private."""
    return _withheld_for(campaign, _never_closed(campaign)) if campaign.state().seed_shown else []


def is_foreseeable(battle: Game) -> bool:
    """Whether it is open, and its seed follows from one that players have been shown.

    Only the first release left a battle so, since it showed a campaign's seed at once.
    """
    with suppress(Damaged, NotFound):
        campaign = campaign_of(battle)
        if campaign and campaign.state().seed_shown and not battle.state().seed_shown:
            return _follows(battle, campaign) and _was_shown_at_once(campaign)
    return False


def _withheld_for(campaign: Game, unclosed: list[Game]) -> list[Game]:
    following = [battle for battle in unclosed if _follows(battle, campaign)]
    return [] if following and _was_shown_at_once(campaign) else following


def _follows(battle: Game, campaign: Game) -> bool:
    return battle.seed == battle_seed(campaign.seed, battle.metadata.number)


def _was_shown_at_once(campaign: Game) -> bool:
    # Finding its first closing takes several folds, which a newer campaign is spared.
    return campaign.record(0).format == 1 and _first_closing(campaign).format == 1


def _never_closed(campaign: Game) -> list[Game]:
    found = []
    for battle in battles_of(campaign):
        # One that cannot be read cannot be played, and must not keep its campaign from opening.
        with suppress(Damaged):
            # Most end with their closing, which spares folding them.
            last = battle.record(battle.seq).events
            if not (any(isinstance(event, Closed) for event in last) or battle.state().seed_shown):
                found.append(battle)
    return found


def _first_closing(game: Game) -> Record:
    return game.record(bisect_left(range(game.seq), True, key=lambda n: game.state(n).seed_shown))


def _holds_a_secret(record: Record) -> bool:
    shown = seen(record, SPECTATOR)
    return (shown.input, shown.events) != (record.input, record.events)
