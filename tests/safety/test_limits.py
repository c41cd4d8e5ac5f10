"""Past each limit in docs/limits.md comes a clear refusal, under a cap on memory and time."""

import gzip
import json
import subprocess
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from api import connections
from battles.engine import D6, Dice, Piece, chance_of, copies
from battles.engine.geometry.zones import grid_of
from battles.engine.schema import steps
from battles.engine.schema.errors import Damaged, Refused
from campaign import limits, registry
from campaign.logfiles.importing import import_log
from campaign.logfiles.verify import sections_of, verify
from campaign.service import Service
from tests.driving import HONGO, ROOT, linux_only, streamed
from tests.safety.conftest import MEMORY, SECONDS
from tests.shells import SHELLS, Hide

pytestmark = pytest.mark.xdist_group("limits")


def sending(type, **fields):
    return json.dumps({"input": {"type": type, **fields}, "after": 0})


def nested(depth):
    return '{"a":' * depth + "1" + "}" * depth


def marking(value):
    return sending("mark-piece", piece="game", mark="x", reason="r", value="@").replace(
        '"@"', value
    )


@linux_only
@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (lambda: b" " * (2**20 + 1), 413, "at most 1 MB"),
        (lambda: (b" " * 2**16 for _ in range(200)), 413, "at most 1 MB"),
        (lambda: marking(nested(25)), 400, "nested more than 24 deep"),
        (lambda: marking(nested(100_000)), 400, "not valid JSON"),
        (lambda: marking("9" * 11), 400, "at most 1,000,000,000"),
        (lambda: marking("9" * 500_000), 400, "range"),
        (lambda: marking("1e999"), 400, "range"),
        (lambda: sending("rename", id="game", name="x" * 121), 400, "length <= 120"),
        (lambda: sending("note", text="x" * 4001), 400, "length <= 4000"),
        (lambda: sending("rewind", to=0, reason="x" * 1001), 400, "length <= 1000"),
        (lambda: sending("free-roll", label="x", count=201), 400, "<= 200"),
        (lambda: sending("free-roll", label="x", sides=10_001), 400, "<= 10000"),
        (lambda: sending("roll", faces=[1] * 200_000), 400, "length <= 200"),
        (lambda: sending("x" * 900_000), 400, "There is no input"),
        (lambda: sending("note", text="x", **{"x" * 900_000: 1}), 400, "unknown key"),
    ],
)
def test_an_input_past_a_limit(capped, body, status, words):
    admin, game = capped
    answer = admin.post(f"/api/games/{game.id}/inputs", content=body())
    assert (answer.status_code, game.game.seq) == (status, 0)
    assert words in answer.json()["detail"] and len(answer.content) < 5000


@linux_only
def test_an_upload_or_a_head_past_its_limit(capped):
    admin, _ = capped
    with closing(HTTPConnection(admin.base_url.host, admin.base_url.port)) as line:
        # Its length alone is enough, so none of it is sent.
        line.request("POST", "/api/import", headers={**admin.headers, "content-length": 2**30 + 1})
        answer = line.getresponse()
        assert answer.status == 413 and b"a log file 1,024 MB" in answer.read()
    answer = admin.post("/api/import", content=gzip.compress(b" " * 2**20) * 1025)
    assert answer.status_code == 422 and "at most 1,024 MB" in answer.text
    assert admin.get("/health", headers={"Cookie": "x" * 60_000}).status_code == 200
    answer = admin.get("/health", headers={"Cookie": "x" * 70_000})
    assert answer.status_code == 431 and "64 KB" in answer.json()["detail"]
    with closing(HTTPConnection(admin.base_url.host, admin.base_url.port)) as line:
        line.send(b"GET /health HTTP/1.1\r\nCookie: " + b"x" * 40_000)
        # By the time that it answers another, the server has read the first piece.
        admin.get("/health")
        line.send(b"x" * 30_000 + b"\r\n\r\n")
        assert line.sock.recv(20).startswith(b"HTTP/1.1 431")


@linux_only
@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        ("import {}", "at most 1,024 MB"),
        ("new {}", "at most 1 MB"),
        ("roster {}", "10 MB"),
        ("roll 999999d999999", "200"),
        ("odds 200d1000kh100", "3,000,000 steps"),
    ],
)
def test_a_command_past_a_limit(db, tmp_path, words, refusal):
    with (huge := tmp_path / "huge.toml").open("wb") as sparse:
        sparse.truncate(2**32)
    caps = (
        f"import resource as r; r.setrlimit(r.RLIMIT_DATA, ({MEMORY},) * 2); "
        f"r.setrlimit(r.RLIMIT_CPU, ({SECONDS},) * 2); "
    )
    command = [*HONGO[:-1], caps + HONGO[-1], "--db", db, *words.format(huge).split()]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 1 and refusal in ran.stderr


@pytest.fixture
def hiding(shells, monkeypatch):
    """Sends an input whose rule is the function given."""

    def hide(rule):
        changed = replace(SHELLS, inputs={Hide: lambda t, order: rule(t)})
        with monkeypatch.context() as patch:
            patch.setitem(registry._registered, "shells", changed)
            shells.send("hider", "hide", shell=1)

    return hide


def crowd(t):
    for n in range(5000):
        t.place(Piece(id=f"pea-{n}", name="a pea", group="object"))


def endless(t):
    while True:
        with suppress(Exception):
            t.piece("pea")


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (crowd, "at most 5,000 pieces"),
        (lambda t: [t.add_seat(f"s{n}", "A seat") for n in range(99)], "at most 100 seats"),
        (lambda t: t.note("x" * 4 * 2**20), "at most 4 MB"),
        (endless, "over 100,000 steps, and was stopped"),
        (lambda t: t.roll(10**9 * D6, "hider"), "steps, and was stopped"),
        (lambda t: chance_of(Dice(1000, 200), need=7), "steps, and was stopped"),
        (lambda t: grid_of(range(10**6), range(10**6)), "steps, and was stopped"),
        (lambda t: copies([("pea", "A pea", 10**9)]), "steps, and was stopped"),
    ],
)
def test_rules_past_a_limit_write_nothing(shells, hiding, monkeypatch, rule, words):
    if rule is endless:
        monkeypatch.setattr(steps, "MOST_STEPS", 100_000)
    with pytest.raises(Refused, match=words):
        hiding(rule)
    assert shells.send("hider", "hide", shell=1) == 1


def test_work_on_a_whole_log_stops_between_records_once_its_time_is_up(shells, monkeypatch):
    for n in range(120):
        shells.send("umpire", "note", text=f"Tea {n}")
    data, elsewhere = shells.export(), Service(None)
    monkeypatch.setattr(limits, "seconds_for", lambda records: -1)
    with pytest.raises(Refused, match="was stopped"):
        shells.power("amend", seq=1, input={"type": "note", "text": "Coffee"})
    with pytest.raises(Damaged, match="was stopped"):
        import_log(elsewhere, data)
    assert "was stopped" in verify(sections_of(shells.game)).problems[0]
    assert (shells.game.seq, elsewhere.store.ids()) == (120, [])


@pytest.fixture
def strict(monkeypatch):
    monkeypatch.setenv("HONGO_RATE", "1")
    monkeypatch.setenv("HONGO_STREAMS", "4")


def behind_proxy(client, address):
    client.headers["X-Forwarded-For"] = address
    return client


def test_an_address_that_is_too_fast_is_told_to_wait_and_others_are_not(strict, http):
    path = "/health"
    hasty = behind_proxy(http(None), "2001:db8::1")
    answers = [hasty.get(path) for _ in range(60)]
    assert [answer.status_code for answer in answers[:15]] == [200] * 15
    refused = next(answer for answer in answers if answer.status_code == 429)
    assert refused.headers["retry-after"] == "1" and "Slow down" in refused.text
    assert 429 in [hasty.get("/").status_code for _ in range(10)]
    neighbour = behind_proxy(http(None), "2001:db8::2")
    assert 429 in [neighbour.get(path).status_code for _ in range(10)]
    assert behind_proxy(http(None), "192.0.2.7").get(path).status_code == 200


def test_streams_are_limited_for_an_address_and_in_all(strict, http, shells):
    path = f"/api/games/{shells.id}/stream"
    one, two, three = (behind_proxy(http(), f"192.0.2.{n}") for n in (1, 2, 3))
    with ExitStack() as held:
        for client, words in ((one, "may have 2 streams"), (two, "its limit of 4 streams")):
            for _ in range(2):
                held.enter_context(streamed(client, shells.id))
            refused = client.get(path)
            assert refused.status_code == 429 and words in refused.text
        assert three.get(path).status_code == 429
        assert three.get(f"/api/games/{shells.id}").status_code == 200
    # The server sees that they have closed a moment later.
    for _ in range(10):
        with three.stream("GET", path) as answer:
            if answer.status_code == 200:
                break
    assert answer.status_code == 200


@pytest.mark.thorough
def test_a_club_behind_one_address_is_well_within_the_limits(http, shells):
    """Forty tabs, and a minute of one player's typing sent all at once."""
    hider, body = http(shells.tokens["hider"]), {"input": {"type": "hide", "shell": 1}}
    with ExitStack() as tabs:
        for _ in range(40):
            tabs.enter_context(streamed(hider, shells.id))
        tries = (hider.post(f"/page/{shells.id}/try", json=body) for _ in range(300))
        assert {answer.status_code for answer in tries} == {200}


@pytest.mark.parametrize("earlier", [0, 1])
def test_a_connection_that_never_finishes_its_request_is_closed(url, monkeypatch, earlier):
    monkeypatch.setattr(connections, "HEAD_SECONDS", 1)
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=20)) as connection:
        connection.connect()
        for _ in range(earlier):
            connection.request("GET", "/health")
            assert json.load(connection.getresponse()) == {"status": "ok"}
        connection.sock.sendall(b"GET /health HTTP/1.1\r\nHost: ")
        assert connection.sock.recv(100) == b""


def test_a_bad_setting_is_named(hongo, monkeypatch):
    monkeypatch.setenv("HONGO_RATE", "fast")
    assert "HONGO_RATE must be a whole number" in hongo("serve", "--port", "0", code=1).err
