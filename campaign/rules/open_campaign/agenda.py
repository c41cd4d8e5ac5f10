"""Steps that are still to come. Each runs by itself, once the effects of the last are over."""

from collections.abc import Iterable
from typing import Any

from campaign.rules.open_campaign.scenario import CampaignTable

AGENDA = "_agenda"

Step = list[Any]


def schedule(t: CampaignTable, steps: Iterable[Step]) -> None:
    t.mark(t.game, AGENDA, [*t.game.items(AGENDA), *steps] or None)
