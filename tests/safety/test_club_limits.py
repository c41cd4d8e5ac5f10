"""Past each limit on a club's routes comes a clear refusal, under a cap on memory and time."""

import json

import pytest

from campaign import invitations
from campaign.posting import add_post
from campaign.reading.sight import Sight
from campaign.store.albums import ALBUMS, posts_of
from tests.campaign.club.league import League
from tests.campaign.mishaps import table
from tests.driving import linux_only
from tests.pictures import flag, saved
from tests.safety.conftest import capped_on_both
from tests.safety.test_limits import nested

pytestmark = [linux_only, capped_on_both, pytest.mark.xdist_group("club limits")]

GAME, LEAGUE = "/api/games/{id}", 'extends = "open/league"\n'


@pytest.fixture
def league(capped):
    return League.of(capped[1].service, 2)


def refusal(capped, method, path, body, **headers):
    """Its status and its words. Nothing is written."""
    admin, store = capped[0], capped[1].service.store
    before = store.database.last_change(), store.pictures.keys()
    content = json.dumps(body) if isinstance(body, dict) else body
    answer = admin.request(method, path, content=content, headers=headers)
    assert (store.database.last_change(), store.pictures.keys()) == before
    problem = answer.json().get("problem") or answer.json()
    return problem["status"], problem["detail"]


def pasted(text):
    edit = {"do": "paste", "grid": ["resources"], "columns": [["name"]], "text": text}
    return {"text": LEAGUE, "edit": edit}


def test_a_request_past_a_limit(capped, league):
    post = add_post(league.service, Sight(league.game, "umpire"), "game", "A good day.").id
    long_file, deep = {"text": LEAGUE + "#" * 200_000}, {"scenario": json.loads(nested(25))}
    deep["scenario"]["extends"] = "open/league"
    for request, body, status, words in [
        (f"POST {GAME}/reports", {"text": "x" * 20_001}, 400, "20,000 characters"),
        (f"PUT {GAME}/posts/{post}", {"text": "x" * 20_001}, 400, "20,000 characters"),
        (f"POST {GAME}/photographs?caption={'x' * 501}", saved(flag()), 400, "500 characters"),
        (f"POST {GAME}/invitation", {"cap": 101}, 400, "<= 100"),
        (f"POST {GAME}/invitation", {"cap": 0}, 400, ">= 1"),
        (f"PUT {GAME}/deadline", {"at": "9999-01-01 20:00", "zone": "UTC"}, 422, "a year away"),
        (f"POST {GAME}/reports", bytes(2**20 + 1), 413, "at most 1 MB"),
        (f"PUT {GAME}/deadline", bytes(2**20 + 1), 413, "at most 1 MB"),
        ("POST /page/editor/proof", bytes(2**20 + 1), 413, "at most 1 MB"),
        (f"POST {GAME}/roster", (bytes(2**20) for _ in range(11)), 413, "a roster 10 MB"),
        (f"POST {GAME}/pictures", (bytes(2**20) for _ in range(31)), 413, "a picture 30 MB"),
        ("POST /api/pictures", (bytes(2**20) for _ in range(31)), 413, "a picture 30 MB"),
        (f"POST {GAME}/reports", nested(100_000), 400, ""),
        ("POST /page/start", deep, 400, "nested more than 24 deep"),
        ("POST /page/editor/proof", long_file, 400, "200,000 characters"),
        ("POST /page/editor/trial", long_file, 400, "200,000 characters"),
        ("POST /page/editor/start", long_file, 400, "200,000 characters"),
        ("POST /page/{id}/proof", long_file, 400, "200,000 characters"),
        ("POST /page/editor/proof", pasted("Mill\n" * 1002), 400, "1,000 rows"),
        ("POST /page/editor/proof", pasted("Mill\t" * 61), 400, "60 columns"),
    ]:
        found = refusal(capped, *request.format(id=league.id).split(), body)
        assert found[0] == status and words in found[1], (request, found)


def test_a_deadline_cannot_be_extended_past_a_year(capped, league):
    path = f"/api/games/{league.id}/deadline"
    soon = f"{league.service.today().year + 1}-01-01 23:59"
    capped[0].put(path, json={"at": soon, "zone": "Etc/GMT+12"})
    status, words = refusal(capped, "PATCH", path, {"extend": "366 days"})
    assert status == 422 and "a year away" in words


def test_joining_stops_at_a_long_name_the_cap_the_last_seat_and_too_many_tries(capped):
    service, seats = capped[1].service, [{"id": f"s{n}", "name": f"Seat {n}"} for n in range(99)]
    league = League.start(service, {"extends": "open/league", "seats": seats})
    token = invitations.invite(service, league.id, cap=1).token
    invitations.join(service, token, "Otters")

    def join(name, path="/api/invitation/seats"):
        return refusal(capped, "POST", path, {"name": name}, Authorization=f"Bearer {token}")

    assert join("x" * 121)[0] == 400
    for path in ("/api/invitation/seats", "/page/seats"):
        assert join("Voles", path)[0] == 422 and "it was for 1 seat" in join("Voles", path)[1]
    invitations.invite(service, league.id, cap=100)
    assert join("Voles")[0] == 422 and "100 seats" in join("Voles")[1]
    statuses = [join("")[0] for _ in range(60)]
    assert statuses[:23] == [400] * 23 and 429 in statuses


def test_an_album_is_full_at_five_megabytes(capped, league):
    add_post(league.service, Sight(league.game, "ants"), "game", "x" * 20_000)
    [post] = posts_of(league.game).values()
    # With 261 of these there is room for less than one more.
    league.service.store.database.insert([ALBUMS.row(league.id, n, post) for n in range(1, 261)])
    status, words = refusal(capped, "POST", f"/api/games/{league.id}/reports", {"text": post.text})
    assert status == 422 and "5 MB" in words


@pytest.mark.thorough
def test_a_campaign_and_its_battles_are_full_at_200_megabytes_of_pictures(capped, league):
    league.umpire("play", battle=league.arrange("ants", "bees"))
    for n in range(20):
        league.service.store.pictures.put(league.id, f"{n:064}", bytes(10 * 2**20))
    battle = table(league, 1).id
    for path in (f"{league.id}/photographs", f"{league.id}/pictures", f"{battle}/photographs"):
        status, words = refusal(capped, "POST", f"/api/games/{path}", saved(flag()))
        assert status == 422 and "200 MB" in words
