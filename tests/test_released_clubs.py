"""What format 2 keeps beside a game opens whole, and carries on where it stopped.

The values are those that `tests/recorded_clubs.py` gave.
"""

import json
from datetime import UTC, datetime

import pytest
from standardwebhooks import Webhook

from campaign import invitations
from campaign.between.notices.destinations import statuses
from campaign.logfiles.importing import import_log
from campaign.reading.album import album
from campaign.reading.bot_seats import bots_in
from campaign.reading.deadlines import deadlines
from campaign.reading.news import unread_news
from campaign.reading.pictures import picture
from campaign.reading.sight import Sight
from campaign.service import Service
from tests.campaign.club.league import League
from tests.clock import Clock
from tests.pictures import BLUE, RED, is_near, opened
from tests.recorded_clubs import redirected
from tests.recording import RELEASED

FOLDER = RELEASED / "format-2"


@pytest.fixture
def then():
    return json.loads((FOLDER / "between-meetings.json").read_bytes())


@pytest.fixture
def club(db, hongo, then, tmp_path):
    """The league, by way of a restore, so that it reaches either kind of database."""
    (backup := tmp_path / "backup.db").write_bytes(
        (FOLDER / "between-meetings.sqlite").read_bytes()
    )
    hongo("restore", backup)
    with Service(db) as service:
        yield League(service, then["league"])


def is_the_flag(data, size):
    image = opened(data)
    ends = image.getpixel((0, 0)), image.getpixel((size[0] - 1, 0))
    return image.size == size and all(map(is_near, ends, (RED, BLUE)))


def has_its_album(game):
    def posts(seat):
        return {(it.by, it.text, it.edited) for it in album(Sight(game, seat)) if not it.removed}

    public = {("Ants", "The last charge", False), ("Bees", "We *nearly* won.", True)}
    assert posts("dogs") == public
    assert posts("bees") == {*public, ("Bees", "Next time, the left.", False)}
    [hash] = [post.picture for post in album(Sight(game, "dogs")) if post.picture]
    return is_the_flag(picture(Sight(game, "dogs"), hash), (80, 40))


@pytest.mark.on("sqlite", "postgres")
def test_its_pictures_posts_news_and_invitation_are_there(club, then):
    assert has_its_album(club.game)
    war = Sight(club.service.game(then["war"]), "varro")
    assert is_the_flag(picture(war, war.state.scenario["map"]["picture"]), (300, 220))
    # Four seats were added, the Otters joined, and the Ants read as far as their result.
    assert [unread_news(Sight(club.game, seat)).after for seat in ("ants", "bees")] == [6, 0]
    assert invitations.join(club.service, then["invitation"], "Voles").seat == "voles"
    terms = invitations.invitation_of(club.game)
    assert (terms.taken, terms.cap) == (2, 8)


def test_a_whole_export_brings_its_album(service):
    assert has_its_album(
        service.game(import_log(service, (FOLDER / "album.jsonl").read_bytes()).id)
    )


@pytest.mark.on("sqlite", "postgres")
def test_the_kept_notice_is_sent_the_bot_moves_and_the_deadline_passes(club, then):
    clock, war = Clock(club.service), club.service.game(then["war"])
    clock.now = datetime(2027, 3, 5, 12, tzinfo=UTC)
    found = [(each.seat, each.status) for each in statuses(club.service, club.id)]
    assert found == [("spectator", "working"), ("cats", "failing")]
    timetable = deadlines(club.game)
    assert (timetable.next.due, timetable.next.turn) == (datetime(2027, 3, 11, 20, tzinfo=UTC), 2)
    assert (timetable.next.every, timetable.zone) == ("1 week", "Europe/London")
    assert "passed" in timetable.last.text
    assert list(bots_in(war).seats) == ["maud"]
    with redirected() as sink:
        clock.tick(hours=1)
        [kept] = sink.received
        assert Webhook(then["secret"]).verify(kept.body, kept.headers)
        assert {key: kept.json["data"][key] for key in then["refused"]} == then["refused"]
        assert {it.seat for it in club.service.game(war.id).records(war.seq)} == {"maud"}
        clock.tick("2027-03-11T20:00:00Z")
    assert club.state.round == 3
    assert deadlines(club.game).next.due == datetime(2027, 3, 18, 20, tzinfo=UTC)
