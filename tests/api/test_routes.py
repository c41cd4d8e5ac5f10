import json

import pytest

from campaign.reading.story import Told
from tests.driving import ADMIN_KEY, Driver, lines

pytestmark = pytest.mark.on("sqlite", "postgres")

HIDE = {"type": "hide", "shell": 2}


@pytest.fixture
def inputs(shells):
    return f"/api/games/{shells.id}/inputs"


def problem(response):
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json().get("rule")


def test_the_admin_starts_a_game_and_each_token_is_a_seat(http):
    new = {"scenario": "shells/game", "seed": "s", "options": {"turns": 1}}
    started = http().post("/api/games", json=new).json()
    assert set(started["tokens"]) == {"umpire", "spectator", "hider", "seeker"}
    for seat, token in started["tokens"].items():
        seen = http(token).get(f"/api/games/{started['id']}").json()
        assert (seen["seat"], seen["seq"], seen["over"], seen["seed"]) == (seat, 0, False, None)
        assert bool(seen["prompts"][0]["offers"]) == (seat in ("umpire", "hider"))


def test_who_may_call(http, service, shells):
    game, other = f"/api/games/{shells.id}", Driver.start(service, "shells/game")
    assert problem(http(None).get(game))[0] == 401
    assert problem(http(f"{shells.id}.guess").get(game))[0] == 401
    assert problem(http(other.tokens["umpire"]).get(game))[0] == 403
    assert problem(http().get("/api/games/nothing"))[0] == 404
    assert problem(http().get(game, params={"at": 5}))[0] == 404
    assert problem(http(shells.tokens["umpire"]).get("/api/games"))[0] == 403
    assert problem(http(shells.tokens["umpire"]).post("/api/import", content=b"x"))[0] == 403
    assert problem(http(shells.tokens["umpire"]).post("/api/games", json={}))[0] == 403
    assert problem(http(shells.tokens["hider"]).post(f"{game}/links/umpire"))[0] == 403
    assert problem(http(shells.tokens["hider"]).post(f"{game}/forks"))[0] == 403
    assert problem(http().get("/api/nowhere"))[0] == 404


BAD_INPUTS = [
    ("seeker", {"input": {"type": "walk", "to": [30, 30]}, "after": 1}, (422, "shells.walk")),
    ("seeker", {"input": {"type": "guess", "shell": 1}, "after": 0}, (409, None)),
    ("seeker", {"input": {"type": "guess", "shell": "1"}, "after": 1}, (400, None)),
    ("seeker", {"input": {"type": "guess", "shell": 1}, "after": "1"}, (400, None)),
    ("seeker", {"input": {"type": "guess", "shell": 1, "x": 1}, "after": 1}, (400, None)),
    ("seeker", {"input": {"type": "guess", "shell": 1}}, (400, None)),
    ("seeker", {"input": {"type": "guess", "shell": 10**30}, "after": 1}, (400, None)),
    ("seeker", {"input": {"type": "note", "text": "x"}, "after": 1}, (403, "game.seats")),
    ("hider", {"input": HIDE, "after": 1}, (422, "shells.turn")),
    ("seeker", b"{", (400, None)),
    ("seeker", b"[" * 100_000, (400, None)),
    ("seeker", b" " * 2_000_000, (413, None)),
]


def test_a_bad_input_is_a_problem_and_writes_nothing(http, shells, inputs):
    shells.send("hider", "hide", shell=1)
    for seat, body, expected in BAD_INPUTS:
        content = body if isinstance(body, bytes) else json.dumps(body)
        answer = http(shells.tokens[seat]).post(inputs, content=content)
        assert (problem(answer), shells.game.seq) == (expected, 1), content[:80]


def test_a_repeated_key_gets_the_first_answer(http, shells, inputs):
    hider, key = http(shells.tokens["hider"]), {"Idempotency-Key": "one"}
    for _ in range(2):
        assert hider.post(inputs, json={"input": HIDE, "after": 0}, headers=key).json() == {
            "seq": 1
        }
    other = {"input": {**HIDE, "shell": 1}, "after": 0}
    assert problem(hider.post(inputs, json=other, headers=key))[0] == 422


def test_the_log_comes_in_pages(http, shells):
    shells.find_pea()
    seeker = http(shells.tokens["seeker"])
    first = seeker.get(f"/api/games/{shells.id}/log", params={"limit": 2})
    second = seeker.get(first.links["next"]["url"])
    assert [[entry["seq"] for entry in page.json()] for page in (first, second)] == [[0, 1], [2]]
    assert first.json()[1]["record"]["input"] == {"type": "hide"}
    assert set(first.json()[0]) == set(Told.__struct_fields__)
    assert not second.links


def test_the_stream_catches_up_follows_another_writer_and_ends_with_its_link(http, shells):
    shells.send("hider", "hide", shell=1)
    stream = f"/api/games/{shells.id}/stream"
    with http(shells.tokens["seeker"]).stream("GET", stream, headers={"Last-Event-ID": "0"}) as got:
        entries = (json.loads(line[5:]) for line in got.iter_lines() if line.startswith("data:"))
        assert next(entries)["record"]["input"] == {"type": "hide"}
        shells.send("umpire", "note", text="Tea\n\ndata: forged")
        assert next(entries)["story"][0]["text"] == "Tea\n\ndata: forged."
        shells.service.link(shells.id, "seeker")
        assert list(entries) == []


def test_a_reissued_link_ends_the_old_one(http, shells):
    game = f"/api/games/{shells.id}"
    token = http(shells.tokens["umpire"]).post(f"{game}/links/hider").json()["token"]
    assert http(token).get(game).json()["seat"] == "hider"
    assert http(shells.tokens["hider"]).get(game).status_code == 401


def test_export_and_import(http, shells):
    def seed(token):
        return lines(http(token).get(f"/api/games/{shells.id}/export").content)[0]["seed"]

    assert (seed(ADMIN_KEY), seed(shells.tokens["umpire"])) == ("bakambo", None)
    copy = http().post("/api/import", params={"as_new": True}, content=shells.export()).json()
    assert http().get(f"/api/games/{copy['id']}/verify").json()["rules"] == "ok"
    assert problem(http().post("/api/import", content=shells.export()[:-9]))[0] == 400


def test_a_sheet_as_json_and_as_csv_with_text_that_stays_text(http, shells):
    shells.send("umpire", "rename", id="walker", name="=SUM(A1)")
    sheets, client = f"/api/campaigns/{shells.id}", http(shells.tokens["spectator"])
    assert client.get(f"{sheets}/ledger").json()[0]["balance"] == 3
    assert client.get(f"{sheets}/roster", params={"at": 0}).json()[0]["name"] == "Walker"
    csv = client.get(f"{sheets}/roster", headers={"Accept": "text/csv"})
    assert csv.text.splitlines()[1] == "walker,'=SUM(A1),,seeker"
    assert "Did you mean 'ledger'" in client.get(f"{sheets}/leger").json()["detail"]


def test_an_amendment_is_previewed_rolled_for_and_committed(http, shells, inputs):
    shells.send("hider", "hide", shell=1)
    shells.send("seeker", "guess", shell=2)
    shells.send("hider", "hide", shell=1)
    umpire, game = http(shells.tokens["umpire"]), f"/api/games/{shells.id}"
    amend = {"type": "amend", "seq": 2, "input": {"type": "guess", "shell": 1}, "reason": "Oops"}
    assert umpire.post(f"{game}/preview", json={"input": amend}).json()["needs"]["kind"] == "roll"
    rolled = umpire.post(f"{game}/amendment-roll", json={"input": amend}).json()["result"]
    assert shells.results() == [rolled]
    amend["dice"] = [[1, 1]]
    assert umpire.post(inputs, json={"input": amend, "after": 3}).status_code == 409
    assert umpire.post(inputs, json={"input": amend, "after": 4}).status_code == 200
    assert umpire.get(f"{game}/why", params={"value": "wins"}).json()["value"] == 1


def test_the_openapi_document_describes_every_rulesets_inputs(http):
    from campaign import registry

    response = http(None).get("/schema/openapi.json")
    schemas = response.json()["components"]["schemas"]
    for ruleset in registry.rulesets():
        refs = [
            each["$ref"]
            for each in schemas[ruleset.name.title().replace("-", "") + "Input"]["anyOf"]
        ]
        types = {schemas[ref.rpartition("/")[2]]["properties"]["type"]["enum"][0] for ref in refs}
        assert types == set(ruleset.input_types)
    named = {part.partition('"')[0] for part in response.text.split("#/components/schemas/")[1:]}
    assert named <= set(schemas)
    assert http(None).options("/api/games").headers["allow"] == "GET, OPTIONS, POST"
    assert http(None).options("/api/games/g/posts/p").headers["allow"] == "DELETE, OPTIONS, PUT"
    assert http(None).get("/health").json() == {"status": "ok"}
