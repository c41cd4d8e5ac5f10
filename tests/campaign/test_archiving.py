"""An archived campaign and its battles take nothing, by any way in."""

import pytest

from battles.engine.schema.errors import Refused
from campaign.logfiles.importing import import_log
from campaign.reading.sight import Sight
from campaign.reading.views import view
from campaign.service import Service
from tests.campaign.starter import RAID_IS_READY, at_the_raid, play
from tests.driving import Driver

A_FORAGE = {
    "type": "amend",
    "seq": 1,
    "reason": "It was left out",
    "before": [{"type": "do", "action": "forage"}],
}


def played_on_elsewhere(war, game):
    import_log(elsewhere := Service(None), war.export())
    copy = Driver(elsewhere, game.id)
    copy.send("umpire", "note", text="Tea")
    return copy


def import_more(war, of, through):
    copy = played_on_elsewhere(war, of)
    import_log(war.service, Driver(copy.service, through.id).export())


WAYS_IN = {
    "an input": lambda war, raid: war.send("umpire", "note", text="Tea"),
    "a battle's input": lambda war, raid: raid.send("umpire", "note", text="Tea"),
    "closing a battle": lambda war, raid: raid.send("umpire", "close"),
    "a preview": lambda war, raid: raid.preview("close"),
    "a longer log": lambda war, raid: import_more(war, war, war),
    "a battle's longer log": lambda war, raid: import_more(war, raid, raid),
    "a log with a longer battle": lambda war, raid: import_more(war, raid, war),
    "a roll": lambda war, raid: war.service.roll_for_amendment(war.id, A_FORAGE),
    "a link": lambda war, raid: war.service.link(war.id, "red"),
    "a battle's link": lambda war, raid: war.service.link(raid.id, "red", replace=False),
    "bringing a battle back": lambda war, raid: war.service.archive(raid.id, False),
}


@pytest.fixture
def games(service):
    raid = play(war := at_the_raid(service))
    raid.power("end-game", winners=["red"])
    return war, raid


@pytest.mark.parametrize("way", WAYS_IN)
def test_nothing_gets_in_until_it_is_brought_back(service, games, way):
    service.archive(games[0].id)
    before = service.store.database.last_change()
    with pytest.raises(Refused, match="is archived"):
        WAYS_IN[way](*games)
    assert service.store.database.last_change() == before
    service.archive(games[0].id, False)
    WAYS_IN[way](*games)


def test_a_battle_that_is_awaited_again_does_not_report(service, games):
    war, raid = games
    raid.send("umpire", "close")
    war.power("rewind", to=RAID_IS_READY + 1)
    service.archive(war.id)
    with pytest.raises(Refused, match=f"Its campaign, {war.id}, is archived"):
        raid.send("umpire", "close")


def test_it_can_still_be_read_and_forked_and_its_own_log_adds_no_links(service, games):
    war, raid = games
    service.archive(war.id)
    assert "campaign is archived" in view(Sight(raid.game, "red")).alerts[-1]
    assert [view(Sight(each.game, "red")).archived for each in games] == [True, True]
    before = service.store.database.last_change()
    for game in games:
        again = import_log(service, game.export())
        assert (again.outcome, again.tokens) == ("already-here", {})
    assert service.store.database.last_change() == before
    Driver(service, service.fork(war.id).id).send("umpire", "note", text="Tea")
