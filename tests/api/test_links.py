"""Replacing a lost link stops every other link of that seat, in a campaign and its battles."""

import pytest

from tests.campaign.starter import RAID_IS_READY, at_the_raid, play
from tests.driving import Driver, streamed


@pytest.fixture
def games(service):
    """A campaign, a void battle of its, and an open one."""
    void = play(war := at_the_raid(service))
    war.power("rewind", to=RAID_IS_READY)
    return war, void, play(war)


def links(games, seat):
    return [game.service.link(game.id, seat, replace=False) for game in games]


def opens(http, token, game):
    return http(token).get(f"/api/games/{game.id}").status_code


@pytest.mark.parametrize("seat", ["red", "spectator", "umpire"])
@pytest.mark.parametrize("where", [0, 2], ids=["campaign", "battle"])
def test_every_link_of_that_seat_stops_and_no_other(http, games, where, seat):
    war, lost, blues = games[0], links(games, seat), links(games, "blue")
    browsers = [http(None) for _ in lost]
    for browser, token in zip(browsers, lost, strict=True):
        assert browser.get(f"/join/{token}", follow_redirects=True).status_code == 200
    new = http(war.tokens["umpire"]).post(f"/api/games/{games[where].id}/links/{seat}").json()
    for game, token, browser, blue in zip(games, lost, browsers, blues, strict=True):
        assert (opens(http, token, game), opens(http, war.tokens[seat], game)) == (401, 401)
        assert browser.get(f"/api/games/{game.id}").status_code == 401
        assert opens(http, blue, game) == 200
    assert opens(http, new["token"], games[where]) == 200
    assert opens(http, new["campaign_token"] if where else new["token"], war) == 200
    assert opens(http, new["token"], war) == (403 if where else 200)


@pytest.mark.parametrize("other", ["blue", "umpire"])
def test_its_open_page_does_not_go_on_as_another_seat_of_that_browser(http, service, other):
    game, browser = Driver.start(service, "open/table"), http(None)
    for seat in ("red", other):
        browser.get(f"/join/{game.tokens[seat]}")
    service.link(game.id, "red")
    page = {"params": {"seat": "red"}, "headers": {"X-Hongo-Page": "1"}}
    body = {"input": {"type": "finish"}, "after": 0}
    assert browser.post(f"/api/games/{game.id}/inputs", json=body, **page).status_code == 401
    assert browser.get(f"/api/games/{game.id}", **page).status_code == 401
    assert browser.get(f"/games/{game.id}?seat=red").status_code == 200


@pytest.mark.parametrize(("held", "replaced"), [(0, 2), (2, 0), (1, 2)])
def test_its_open_streams_end(http, service, games, held, replaced):
    game = games[held]
    with streamed(http(links(games, "red")[held]), game.id, after=game.game.seq) as entries:
        service.link(games[replaced].id, "red")
        game.send("umpire", "note", text="Not for the finder")
        assert list(entries) == []


@pytest.mark.parametrize("route", ["/api/games/{}/links/{}", "/page/{}/links/{}"])
def test_a_battles_own_umpire_gets_no_campaign_link_nor_shuts_its_umpire_out(http, games, route):
    war, _, raid = games
    deputy = http(raid.service.link(raid.id, "umpire", replace=False))
    for seat in ("red", "umpire"):
        answer = deputy.post(route.format(raid.id, seat), params={"replace": True})
        assert f"{raid.id}." in answer.text
        assert f"{war.id}." not in answer.text
    assert deputy.get(f"/api/games/{raid.id}").status_code == 401
    assert [opens(http, war.tokens[seat], war) for seat in ("red", "umpire")] == [401, 200]


def test_the_command_gives_both_new_links(hongo, http, games):
    war, _, raid = games
    words = hongo("link", raid.id, "red").out.split()
    [token] = [word for word in words if word.startswith(f"{war.id}.")]
    assert [opens(http, each, war) for each in (war.tokens["red"], token)] == [401, 200]
