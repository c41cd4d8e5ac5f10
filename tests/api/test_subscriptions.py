"""A seat's feed and calendar."""

from datetime import UTC, date, datetime

import pytest
from defusedxml.ElementTree import fromstring
from icalendar import Calendar

from campaign.between.timetables import set_deadline
from tests.campaign.club.league import League

ATOM = {"": "http://www.w3.org/2005/Atom"}


def addresses(http, league, seat):
    token = league.service.link(league.id, seat, replace=False)
    return http(token).get(f"/page/{league.id}/subscriptions").json()


def entries(answer):
    assert answer.headers["content-type"].startswith("application/atom+xml")
    found = (feed := fromstring(answer.content)).findall("entry", ATOM)
    for node, own in ((feed, "author/name"), *((each, "content") for each in found)):
        assert all(node.findtext(tag, None, ATOM) for tag in ("id", "title", "updated", own))
        assert "/games/" in node.find("link", ATOM).get("href")
    return {each.findtext("title", None, ATOM): each.findtext("id", None, ATOM) for each in found}


@pytest.mark.on("sqlite", "postgres")
def test_a_feed_and_a_calendar(service, http):
    league, anybody = League.of(service), http(None)
    league.umpire("add-seat", id="eels", name="<b>Eels</b>; & co")
    service.now = lambda: datetime(2091, 6, 1, tzinfo=UTC)
    set_deadline(service, league.id, "2091-07-06 20:00", "Europe/London")
    league.arrange("ants", "eels", day="2091-07-01")
    league.arrange("cats", "dogs", day="2091-07-02")
    league.umpire("cancel", battle=league.arrange("ants", "cats", day="2091-07-03"), reason="Rain")
    own, club = (addresses(http, league, seat) for seat in ("ants", "spectator"))
    assert addresses(http, league, "ants") == own

    first = entries(anybody.get(own["feed"]))
    assert "Ants v <b>Eels</b>; & co is to be played. It is set for 2091-07-01." in first
    league.umpire("played", sides=["ants", "bees"], winner="bees")
    league.send("dogs", "challenge", rival="ants")
    later = entries(anybody.get(own["feed"]))
    assert first.items() <= later.items()
    assert later.keys() - first.keys() == {"You lost to Bees.", "Dogs challenges Ants."}
    assert {"Bees beat Ants.", "Dogs challenges Ants."} <= {*entries(anybody.get(club["feed"]))}

    def dates(address):
        events = (book := Calendar.from_ical(anybody.get(address).content)).events
        assert {*book} == {"VERSION", "PRODID", "X-WR-CALNAME"}
        fields = {"UID", "DTSTAMP", "DTSTART", "URL", "SUMMARY", "TRANSP"}
        assert all({*event} == fields for event in events)
        return {str(event["summary"]).partition(": ")[2]: event.start for event in events}

    expected = {
        "the deadline for round 1": datetime(2091, 7, 6, 19, tzinfo=UTC),
        "Ants v <b>Eels</b>; & co": date(2091, 7, 1),
    }
    assert dates(own["calendar"]) == expected
    assert dates(club["calendar"]) == expected | {"Cats v Dogs": date(2091, 7, 2)}


def test_its_link_only_reads_and_ends_with_the_seats(service, http):
    league, anybody = League.of(service), http(None)
    ants, bees = (addresses(http, league, seat) for seat in ("ants", "bees"))
    token = ants["feed"].split("/")[-2]
    assert http(token).get(f"/api/games/{league.id}").status_code == 401
    assert anybody.get(f"/join/{token}").status_code == 401
    assert anybody.get(ants["feed"].replace(".ants.", ".bees.")).status_code == 401
    assert anybody.get(f"/feeds/{league.tokens['umpire']}/news.atom").status_code == 401

    def statuses(links):
        return {anybody.get(address).status_code for address in links.values()}

    assert statuses(ants) == statuses(bees) == {200}
    service.link(league.id, "ants")
    assert (statuses(ants), statuses(bees)) == ({401}, {200})
    assert statuses(addresses(http, league, "ants")) == {200}
    league.power("retire-seat", seat="bees")
    assert statuses(bees) == {401}
