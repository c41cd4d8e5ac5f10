"""One link for a whole club, which gives each newcomer a new seat and never another's."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from api.limits import Limits
from battles.engine.schema.errors import Stale
from campaign import access, invitations
from campaign.battle_games import battles_of
from campaign.logfiles.importing import import_log
from campaign.service import Service
from tests.api.test_callers import ANYBODY, PARTS, ROUTES, ways
from tests.campaign.club.league import League
from tests.campaign.test_formats import stamps
from tests.driving import ROOT
from tests.recording import contents

KEY, OTHER_KEY = "a-long-and-secret-key", "another-long-secret-key"


@pytest.fixture
def league(service):
    return League.of(service, seats=1)


@pytest.fixture
def invite(http, league):
    def invite(**terms):
        answer = http(league.tokens["umpire"]).post(
            f"/api/games/{league.id}/invitation", json=terms
        )
        assert answer.status_code == 201, answer.text
        return answer.json()["token"]

    return invite


@pytest.fixture
def join(http):
    def join(token, name, key=None):
        headers = {"Idempotency-Key": key} if key else {}
        return http(token).post("/api/invitation/seats", json={"name": name}, headers=headers)

    return join


@pytest.fixture
def refused(service, join):
    """Gives the reason. Nothing is written."""

    def refused(status, *request):
        before = service.store.database.last_change()
        answer = join(*request)
        assert (answer.status_code, service.store.database.last_change()) == (status, before)
        assert "can_overrule" not in answer.json()
        return answer.json()["detail"]

    return refused


@pytest.fixture
def opens(http, league):
    """The seat that a token opens, if any."""

    def opens(token, id=league.id):
        answer = http(token).get(f"/api/games/{id}")
        assert answer.status_code in (200, 401)
        return answer.json().get("seat")

    return opens


def test_a_newcomer_sees_who_is_in_it_and_gets_a_seat(http, league, invite, join, opens):
    token = invite()
    assert http(token).get("/api/invitation").json() == {
        "game": league.id,
        "name": "The club's league",
        "seats": ["Ants"],
        "approve": False,
        "full": False,
    }
    new = join(token, "  Sea   Otters ").json()
    assert (new["seat"], new["name"], new["waiting"]) == ("sea-otters", "Sea Otters", False)
    assert opens(new["token"]) == "sea-otters"
    assert league.gold("sea-otters") == [10]
    assert league.verifies()


def test_one_who_must_be_approved_waits(http, league, invite, join):
    new = join(token := invite(approve=True), "Otters").json()

    def challenge():
        order = {"input": {"type": "challenge", "rival": "ants"}, "after": league.game.seq}
        return http(new["token"]).post(f"/api/games/{league.id}/inputs", json=order)

    assert new["waiting"]
    assert challenge().status_code in (403, 422)
    assert http(token).get("/api/invitation").json()["seats"] == ["Ants"]
    league.umpire("admit-seat", seat="otters")
    assert challenge().status_code == 200


def test_a_name_that_is_taken_or_is_no_name_is_refused(invite, join, refused):
    token = invite()
    for name in ("Ants", " aNTS  "):
        assert "already" in refused(422, token, name, KEY)
    assert "cannot be called" in refused(422, token, "The  Umpire")
    for name in ("", "  ", "\x1b[2J", "x" * 121):
        refused(400, token, name)
    assert "20 or more" in refused(400, token, "Otters", "1")
    assert join(token, "Ants!").json()["seat"] == "ants2"


def test_a_retry_gets_the_same_seat_and_nobody_else_does(league, invite, join, refused):
    first = join(token := invite(cap=1), "Otters", KEY).json()
    assert join(token, "Otters", KEY).json() == first
    assert "as Otters" in refused(422, token, "Voles", KEY)
    invite(cap=5)
    for key in (OTHER_KEY, None):
        assert "already" in refused(422, token, "Otters", key)
    league.service.link(league.id, "otters")
    assert "already" in refused(422, token, "Otters", KEY)
    assert list(league.state.seats) == ["ants", "otters"]


@pytest.mark.on("sqlite", "postgres")
@pytest.mark.parametrize(
    ("requests", "answered", "seats"),
    [
        ([("Otters", KEY)] * 6, 6, 1),
        ([("Otters", f"{KEY}{n}") for n in range(6)], 1, 1),
        ([("Otters" + "!" * n, None) for n in range(6)], 4, 4),
    ],
    ids=["double clicks", "one name", "one id, and a cap"],
)
def test_many_at_once_through_separate_writers(db, league, requests, answered, seats):
    token = invitations.invite(league.service, league.id, cap=4).token

    def join(request):
        with Service(db) as service:
            return invitations.join(service, token, *request)

    with ThreadPoolExecutor(6) as pool:
        tries = [pool.submit(join, request) for request in requests]
    given = [each.result() for each in tries if not each.exception()]
    assert (len(given), len({new.token for new in given})) == (answered, seats)
    assert len(league.state.seats) == 1 + seats
    for new in given:
        assert league.state.name(access.holder(league.service.store, new.token)[1]) == new.name


def test_it_is_capped_replaced_and_closed(http, league, invite, join, refused, opens):
    umpire, path = http(league.tokens["umpire"]), f"/api/games/{league.id}/invitation"
    assert umpire.get(path).json() == {"open": False, "approve": False, "cap": 40, "taken": 0}
    otters = join(first := invite(cap=1), "Otters").json()["token"]
    league.umpire("retire-seat", seat="otters", reason="To make room")
    assert "full" in refused(422, first, "Voles")
    assert http(first).get("/api/invitation").json()["full"]
    second = invite(cap=2)
    assert join(first, "Voles").status_code == 201
    assert umpire.get(path).json() == {"open": True, "approve": False, "cap": 2, "taken": 2}
    third = invite(replace=True)
    for old in (first, second):
        assert "closed or replaced" in refused(401, old, "Wrens")
    assert join(third, "Wrens").status_code == 201
    assert not umpire.delete(path).json()["open"]
    invite()
    refused(401, third, "Yaks")
    page = http(None).get(f"/join/{third}")
    assert (page.status_code, "closed or replaced" in page.text) == (401, True)
    assert opens(otters) == "otters"
    assert [umpire.post(path, json={"cap": n}).status_code for n in (0, 101, "5")] == [400] * 3


def test_an_archived_or_ended_campaign_refuses(http, service, league, invite, refused, shells):
    token = invite()
    service.archive(league.id)
    assert "archived" in refused(422, token, "Otters")
    service.archive(league.id, False)
    league.power("end-game")
    assert "ended" in refused(422, token, "Otters")
    assert "Ants" not in http(None).get(f"/join/{token}").text
    for game, why in ((league, "ended"), (shells, "fixed")):
        assert why in http().post(f"/api/games/{game.id}/invitation").json()["detail"]


def test_an_address_may_try_only_so_often(monkeypatch, request, league):
    monkeypatch.setenv("HONGO_JOINS", "2")
    assert Limits.from_environment().joins == 2
    token = invitations.invite(league.service, league.id).token
    client = request.getfixturevalue("http")(token)
    paths = ("/api/invitation/seats", "/page/seats") * 2
    answers = [client.post(path, json={"name": f"Force {n}"}) for n, path in enumerate(paths)]
    assert [answer.status_code for answer in answers] == [201, 200, 429, 429]
    assert int(answers[-1].headers["Retry-After"]) <= 30
    assert client.get("/api/invitation").status_code == 200


def test_it_opens_nothing_else(http, league, invite):
    token, client = invite(), http(None)
    for name in (name for name, route in ROUTES.items() if route.least != ANYBODY):
        method, path = name.format(id=league.id, **PARTS).split()
        for headers, _ in ways(token):
            url = f"{path}?{ROUTES[name].query}"
            answer = client.request(method, url, json=ROUTES[name].body, headers=headers)
            assert answer.status_code in (401, 403), name
    assert not client.get(f"/join/{token}").cookies


def test_no_token_is_stored_exported_or_forked(db, service, league, invite, join):
    own = join(token := invite(), "Otters", KEY).json()["token"]
    stored = b"".join(file.read_bytes() for file in db.parent.glob(f"{db.name}*"))
    assert b"Otters" in stored
    for secret in (token, own, KEY):
        assert secret.rpartition(".")[2].encode() not in stored + league.export()
    [hash] = league.game.metadata.invitation_hashes
    assert hash.encode() not in league.export()
    assert not invitations.invitation_of(service.game(service.fork(league.id).id)).open


@pytest.mark.parametrize("by", ["invitation", "umpire"])
@pytest.mark.parametrize("power", ["rewind", "amend"])
def test_an_id_that_was_freed_does_not_bring_its_links(league, invite, join, opens, power, by):
    ants, before = league.service.link(league.id, "ants"), league.game.seq
    old = [join(token := invite(), "Otters", KEY).json()["token"]]
    old.append(league.service.link(league.id, "otters", replace=False))
    league.power(
        power, **{"to": before} if power == "rewind" else {"seq": before + 1, "drop": True}
    )
    assert [opens(each) for each in old] == [None, None]
    if by == "umpire":
        league.umpire("add-seat", id="otters", name="Otters")
        new = league.service.link(league.id, "otters", replace=False)
    else:
        new = join(token, "Otters", OTHER_KEY).json()["token"]
    assert [opens(each) for each in (*old, new, ants)] == [None, None, "otters", "ants"]
    assert join(token, "Otters", KEY).status_code == 422
    league.power("rewind", to=before + 1)
    assert [opens(each) for each in (*old, new, ants)] == ["otters", "otters", None, "ants"]


def test_links_outlast_other_amendments(league, invite, join, opens):
    note = league.umpire("note", text="Thursdays")
    otters, voles = (join(invite(), name).json()["token"] for name in ("Otters", "Otters!"))
    league.umpire("rename", id="otters2", name="Voles")
    league.power("amend", seq=note, input={"type": "note", "text": "Fridays"})
    assert (opens(otters), opens(voles)) == ("otters", "otters2")
    first = league.game.seq - 2
    league.power("amend", seq=first, input={"type": "add-seat", "id": "otters", "name": "Wrens"})
    assert (opens(otters), opens(voles)) == (None, "otters2")
    league.power("amend", seq=league.game.seq - 2, drop=True)
    assert (opens(otters), opens(voles)) == (None, "otters2")


def test_an_imports_tokens_do_not_open_a_later_seat(league):
    with Service(None) as other:
        copy = League(other, (started := import_log(other, league.export())).id)
        assert access.holder(other.store, started.tokens["ants"])[1] == "ants"
        copy.power("rewind", to=0)
        copy.umpire("add-seat", name="Ants")
        with pytest.raises(access.UnknownToken):
            access.holder(other.store, started.tokens["ants"])


def test_a_newcomer_only_watches_the_void_battle_of_one_who_had_its_id(league, invite, join, opens):
    before, ants = league.game.seq, league.service.link(league.id, "ants")
    old = join(token := invite(), "Otters").json()["token"]
    league.umpire("play", battle=league.arrange("ants", "otters"))
    [battle] = battles_of(league.game)
    seats = [opens(each, battle.id) for each in (ants, old)]
    assert seats == ["ants", "otters"]
    league.power("rewind", to=before)
    new = join(token, "Otters").json()["token"]
    assert [opens(each, battle.id) for each in (ants, old, new)] == ["ants", None, "spectator"]


def test_a_newcomer_joins_while_the_whole_campaign_waits_for_a_card(league, invite, join):
    league.umpire("set-dice", seat="umpire", real=True)
    league.umpire("deal-holdings")
    assert [paused.lane for paused in league.state.pauses] == ["game"]
    assert join(invite(approve=True), "Otters").json()["waiting"]
    league.umpire("admit-seat", seat="otters")
    league.send("otters", "challenge", rival="ants")
    for holding in ("ford", "mill"):
        league.umpire("card", card=holding)
    assert league.owners() == {"ford": "ants", "mill": "otters"}
    assert league.verifies()


def test_a_newcomer_joins_a_game_that_the_first_release_left_waiting(service):
    log = contents(ROOT / "fixtures/released/format-1-half-played/open.campaign.action.jsonl.gz")
    game = League(service, import_log(service, log).id)
    asked = [paused.question for paused in game.state.pauses]
    assert invitations.join(service, invitations.invite(service, game.id).token, "Otters").seat
    assert [paused.question for paused in game.state.pauses] == asked != []


def test_one_who_is_turned_away_frees_a_place_and_a_name(league, invite, join, refused):
    join(token := invite(approve=True, cap=1), "Otters")
    assert "full" in refused(422, token, "Voles")
    league.umpire("retire-seat", seat="otters", reason="Not a member")
    assert join(token, "Otters").json()["seat"] == "otters2"
    league.umpire("admit-seat", seat="otters2")
    assert [row["side"] for row in league.sheet("standings")] == ["ants", "otters2"]


def test_a_joining_makes_a_form_stale_only_if_it_would_now_do_something_else(league, invite, join):
    league.umpire("add-seat", name="Bees")
    token = invite()

    def send_late(newcomer, seat, type, **fields):
        after = league.game.seq
        join(token, newcomer)
        league.service.act(league.id, seat, {"type": type, **fields}, after=after)

    send_late("Cats", "umpire", "played", sides=["ants", "bees"], winner="ants")
    send_late("Dogs", "umpire", "note", text="Thursdays")
    send_late("Eels", "ants", "challenge", rival="bees")
    with pytest.raises(Stale):
        send_late("Foxes", "umpire", "pair")
    with pytest.raises(Stale):
        send_late("Goats", "umpire", "rewind", to=1, reason="Too soon")
    assert (league.battle("battle-1")["winner"], len(league.sheet("proposals"))) == ("ants", 1)


def test_a_first_format_database_says_that_it_is_newer_once_it_has_an_invitation(db):
    log = contents(ROOT / "fixtures/released/format-1-half-played/open.campaign.battle.jsonl.gz")
    with Service(db) as service:
        id = import_log(service, log).id
        invitations.close(service, id)
        assert stamps(db) == [1]
        token = invitations.invite(service, id).token
        assert stamps(db) == [1, 2]
        assert invitations.join(service, token, "Otters").seat == "otters"
