"""The demo's games. Each is played in memory and then imported, so it arrives whole, and once."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from battles.engine.schema.types import UMPIRE
from campaign.battle_games import battles_of, note_any_bot
from campaign.bots import demo_league, demo_map
from campaign.bots.autoplay import autoplay
from campaign.logfiles.importing import check_file, store_file
from campaign.logfiles.jsonl import export
from campaign.service import Service, Started
from campaign.store.games import Game

SCENARIO = {"extends": "expedition/wilkinson", "name": "Up the Bakambo (demo)"}
# Chosen for a short march that has the hunt in it, and gets to the tembe.
SEED = "bakambo-19"
ID = "demo"


class Tour(NamedTuple):
    """A visitor's tokens: as the expedition's umpire, and as a player in each of the others."""

    expedition: str
    league: str
    map: str


def make_demo(
    service: Service,
    progress: Callable[[int], None] = lambda inputs: None,
    on_archived: Callable[[str], None] = lambda id: None,
) -> Started:
    """The expedition, played to its end."""
    scratch = Service(None)
    for _ in autoplay(scratch, scratch.new(SCENARIO, SEED, id=ID).id):
        progress(1)
    return _keep(service, scratch.game(ID), on_archived)


def make_tour(
    service: Service, expedition: str, on_archived: Callable[[str], None] = lambda id: None
) -> Tour:
    """Add the two games that are under way, in which the bot plays every seat but the visitor's."""
    league = _keep(service, demo_league.play_league(Service(None)), on_archived)
    war = _keep(service, demo_map.play_map(Service(None)), on_archived)
    return Tour(
        service.link(expedition, UMPIRE, replace=False),
        league.tokens[demo_league.VISITOR],
        war.tokens[demo_map.VISITOR],
    )


def _keep(service: Service, played: Game, on_archived: Callable[[str], None]) -> Started:
    """A fresh copy takes the place of the last one, which is archived, so that a desk lists one."""
    checked = check_file(b"".join(export(played)))
    own, (id, earlier) = checked.sections[0], _place_for(service, played)
    own.header = replace(own.header, id=id)
    started = store_file(service, checked)
    # The bot would otherwise hold off, as it does after any import.
    service.write(lambda batch: note_any_bot(batch, id, checked.state))
    if earlier and not earlier.metadata.archived:
        service.archive(earlier.id)
        on_archived(earlier.id)
    return started


def _place_for(service: Service, played: Game) -> tuple[str, Game | None]:
    """The first id that is free or has an untouched copy, and any copy that a new one replaces."""
    id, number, earlier = played.id, 1, None
    while here := service.store.find(id):
        if not here.metadata.archived and _heads(here) == _heads(played):
            return id, None
        # An umpire's own game may have the demo's id, but it has another seed.
        if here.seed == played.seed:
            earlier = here
        number += 1
        id = f"{played.id}-{number}"
    return id, earlier


def _heads(campaign: Game) -> list[str]:
    return [game.head for game in (campaign, *battles_of(campaign))]
