"""The rule for each of a map's inputs."""

from collections.abc import Callable
from functools import partial
from typing import Any

from battles.engine import Input
from campaign.kit.club.base import AnyClub
from campaign.rules.open_campaign.file.scenario import CampaignTable
from campaign.rules.open_campaign.marching import (
    convoys,
    corrections,
    couriers,
    forming,
    ordering,
    settling,
)
from campaign.rules.open_campaign.theatre import inputs as i


def map_inputs(club: AnyClub) -> dict[type[Input], Callable[[CampaignTable, Any], None]]:
    return {
        i.March: ordering.march,
        i.Halt: ordering.halt,
        i.Split: forming.split,
        i.Garrison: forming.garrison,
        i.Merge: forming.merge,
        i.Transfer: forming.transfer,
        i.RaiseArmy: forming.raise_army,
        i.SendConvoy: convoys.send,
        i.Divert: convoys.divert,
        i.Message: couriers.send,
        i.Settle: partial(settling.ask, club=club),
        i.LiftFog: corrections.lift_fog,
    }
