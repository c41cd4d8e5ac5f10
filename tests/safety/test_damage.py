"""One damaged part of a club stops nothing else, and `hongo verify --all` names it."""

import pytest

from campaign import registry
from campaign.between.notices import destinations
from campaign.between.timetables import set_deadline
from campaign.posting import add_post
from campaign.reading.sight import Sight
from campaign.reading.ties import warnings
from campaign.service import Service
from campaign.store.metadata import battle_id
from tests.campaign.club.league import League
from tests.campaign.mishaps import table
from tests.clock import Clock
from tests.driving import sql
from tests.pictures import flag, saved
from tests.safety.rounds import ID, Club
from tests.sink import Sink

FIRST_ROW = "originator_id LIKE ? AND originator_version = 0"
SPOIL = f"UPDATE stored_events SET state = ? WHERE {FIRST_ROW}"


@pytest.mark.parametrize("spoilt", ["game", "cover", "ruleset"])
def test_a_battle_that_cannot_be_played_stops_nobody_else(db, service, http, monkeypatch, spoilt):
    Clock(service)
    league = League.of(service)
    league.umpire("play", battle=league.arrange("ants", "bees"))
    table(league, 1).power("end-game", winners=["ants"])
    set_deadline(service, league.id, "2027-03-04 20:00", "UTC", "week")
    with Sink() as sink, Service(db) as restarted:
        destinations.add(service, league.id, sink.webhook, "cats")
        if spoilt == "ruleset":
            find = registry.find
            monkeypatch.setattr(registry, "find", lambda n: None if n == "open-table" else find(n))
            assert registry.ruleset_of(table(league, 1).state) is None
        else:
            sql(db, SPOIL, b"{", f"{spoilt}:{battle_id(league.id, 1)}")
        assert "Round 2 has begun" in Clock(restarted).tick(days=4)[0]
        assert len(sink.take()) == 1
        assert ("is damaged" in str(warnings(restarted.game(league.id)))) == (spoilt != "ruleset")
    cats = http(service.link(league.id, "cats"))
    for path in ("/api/games/{}", "/api/games/{}/owed", "/page/{}/home", "/games/{}", "/"):
        assert cats.get(path.format(league.id)).status_code == 200


@pytest.mark.on("sqlite", "postgres")
def test_verifying_everything_names_each_damaged_side_log_and_picture(db, service, hongo):
    club = Club(service)
    for step, write in enumerate((club.report, club.photograph, club.set_deadline, club.extend)):
        write(service, step)
    club.add_destination(service, 0)
    service.act(ID, "umpire", {"type": "set-bot", "seat": "ants", "on": True})
    gone = add_post(service, Sight(service.game(ID), "ants"), "game", "", file=saved(flag((9, 9))))
    service.store.pictures.delete(gone.picture)
    assert f"Photograph {gone.id} of game club has lost its" in hongo("verify", "--all").out
    service.store.pictures.put(ID, "0" * 64, b"another")
    sql(db, f"DELETE FROM stored_events WHERE {FIRST_ROW}", "deadline:club")
    for log in ("album:club", "bots/club", "destinations/club", "delivery/club/%"):
        sql(db, SPOIL, b"{", log)
    problems = hongo("verify", "--all", "--json", code=1).json["problems"]
    assert [" ".join(each.split()[:2]) for each in problems] == [
        *(f"The {kind}" for kind in ("album", "deadline", "bots", "destinations", "delivery")),
        f"Picture {'0' * 64}",
    ]
