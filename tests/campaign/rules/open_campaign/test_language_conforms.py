"""A file that uses the whole language holds to all that a shipped scenario must."""

from functools import cache

import pytest

from battles.engine.play.catalogue import merged
from campaign import conformance
from campaign.bots.autoplay import play_to_the_end
from campaign.service import Service
from tests.campaign.rules.open_campaign.small import FILE, Campaign
from tests.campaign.rules.open_campaign.test_language import (
    DOCTOR,
    FIELDS,
    HOLDINGS,
    THINGS,
    WOUNDS,
)
from tests.conformance.test_every_value import walk
from tests.conformance.walking import Moment

DEAL = [{"pick": "turf", "from": "spares", "by": "chance"}, {"give": "turf", "to": "me"}]
RICH = merged(
    FILE,
    {
        "options": {"turns": 2, "battles_a_turn": 1},
        "fields": FIELDS | {"luck": {"name": "Luck", "of": "seats", "roll": "d6"}},
        "things": THINGS,
        "holdings": HOLDINGS,
        "tables": {"wounds": WOUNDS},
        "each_turn": [*DEAL, {"gain": "doom", "amount": "me.luck"}, {"fight": "raid"}],
        "after": {"always": [{"roll": "wounds", "on": "battle.casualties"}, DOCTOR]},
    },
)


@cache
def played():
    service = Service(None)
    return conformance.Played(RICH, play_to_the_end(service, service.new(RICH, "language").id))


@pytest.mark.parametrize("check", conformance.CHECKS, ids=lambda check: check.__name__)
@pytest.mark.xdist_group("the language conforms")
def test_it_conforms(check):
    check(played())


def test_each_field_can_be_corrected_or_says_what_to_do_instead():
    game = Campaign.start(Service(None), RICH).raid()
    pieces = [game.state.pieces[id] for id in ("game", "red", "ford", "battle-1", "foot")]
    assert list(walk(Moment(game.game, game.state.seq), pieces, set(), 1)) == []
