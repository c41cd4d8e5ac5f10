"""Real processes that write at once, or die as they write."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from campaign.store.locations import spelled
from tests.driving import HONGO, ROOT, Driver, caller, server
from tests.safety.rounds import Club
from tests.sampling import POSTGRES_IF_THOROUGH, sampled

WRITER = """
import sys
from campaign.service import Service
from campaign.store.locations import locate

print("ready", flush=True)
input()
with Service(locate(sys.argv[1])) as service:
    print(service.new("tusk/the-hunt").id, flush=True)
    id = input()
    for n in range(30):
        print(service.act(id, "umpire", {"type": "note", "text": f"{sys.argv[2]} {n}"}))
"""


forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks its writers")


def counts_from(module, db, *words):
    command = [sys.executable, "-m", f"tests.safety.{module}", spelled(db), *map(str, words)]
    print(counts := json.loads(subprocess.check_output(command, cwd=ROOT)))
    return counts


@forks
@pytest.mark.parametrize("kills", sampled([30, 200], quick=[30]))
def test_kills_in_mid_write_lose_nothing_and_double_nothing(db, hongo, kills):
    seen = counts_from("killing", db, kills, "Expedition")
    # Kills fell on both sides of a commit, and on the inputs that write to two logs.
    assert seen["written"] + seen["not written"] == kills
    assert seen["play"] and seen["close"]
    assert hongo("verify", "--all", "--json").json["rules"] == "ok"
    closed = "select count(*) n from games where kind = 'battle' and status = 'closed'"
    told = "select count(*) n from entries where game = 'club' and type = 'report'"
    [battles], [reports] = (hongo("query", sql, "--json").json for sql in (closed, told))
    assert battles == reports and reports["n"] >= seen["acknowledged"] // 6 > 0


@forks
@pytest.mark.on("sqlite", POSTGRES_IF_THOROUGH)
def test_kills_among_a_clubs_writes_leave_nothing_half_written(db, hongo):
    """For a longer search, set HONGO_KILLS."""
    seen = counts_from("killing", db, os.environ.get("HONGO_KILLS", 25), "Club")
    assert seen.keys() >= {*Club.steps}
    assert hongo("verify", "--all", "--json").json["rules"] == "ok"


@forks
@pytest.mark.on("sqlite", POSTGRES_IF_THOROUGH)
def test_rivals_in_one_club_lose_nothing_and_pass_no_cap(db, hongo):
    """For a longer search, set HONGO_WRITERS and HONGO_TIMES."""
    writers, times = os.environ.get("HONGO_WRITERS", 3), os.environ.get("HONGO_TIMES", 3)
    seen = counts_from("rivalry", db, writers, times)
    assert seen["acknowledged"] and seen["refused"]
    assert hongo("verify", "--all", "--json").json["rules"] == "ok"


@pytest.mark.on("sqlite", POSTGRES_IF_THOROUGH)
def test_eight_writers_make_one_database_and_one_unbroken_log(db, request):
    def tell_all(line):
        for writer in writers:
            print(line, file=writer.stdin, flush=True)

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": ROOT}
    with ExitStack() as stack:
        commands = ([sys.executable, "-c", WRITER, spelled(db), str(n)] for n in range(8))
        writers = [stack.enter_context(subprocess.Popen(each, **pipes)) for each in commands]
        assert [writer.stdout.readline() for writer in writers] == ["ready\n"] * 8
        tell_all("go")
        ids = [writer.stdout.readline().strip() for writer in writers]
        tell_all(ids[0])
        answers = [writer.stdout.read().split() for writer in writers]
    game = Driver(request.getfixturevalue("service"), ids[0])
    assert sorted(game.service.store.ids()) == sorted(ids)
    sent = {int(seq): f"{w} {n}" for w, seqs in enumerate(answers) for n, seq in enumerate(seqs)}
    assert len(sent) == 8 * 30
    assert {record.seq: record.input["text"] for record in game.game.records(0)} == sent
    assert game.verifies()


@pytest.mark.thorough
def test_the_cli_beside_the_server_gives_one_unbroken_log(db, service):
    game = Driver.start(service, "tusk/the-hunt")
    path, sent = f"/api/games/{game.id}", {}

    def by_command():
        for n in range(4):
            command = [*HONGO, "act", game.id, "note", f"text=cli {n}", "--json", "--db", db]
            sent[json.loads(subprocess.check_output(command, cwd=ROOT))["seq"]] = f"cli {n}"

    with server(db) as running, caller(running.url) as admin, ThreadPoolExecutor() as pool:
        commands = pool.submit(by_command)
        while not commands.done():
            after = admin.get(path).json()["seq"]
            note = {"type": "note", "text": f"api {after}"}
            answer = admin.post(f"{path}/inputs", json={"input": note, "after": after})
            if answer.status_code != 409:
                sent[answer.json()["seq"]] = note["text"]
        commands.result()
        assert admin.get(path).json()["head"] == game.game.head
    assert len(sent) > 4
    assert {record.seq: record.input["text"] for record in game.game.records(0)} == sent
    assert game.verifies()
