"""A full disk, a locked database, and one that restarts: a clear error, and work goes on."""

import itertools
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from campaign.store import database
from campaign.store.locations import Url
from tests.driving import HONGO, ROOT, Driver, caller, linux_only, server, streamed
from tests.sampling import POSTGRES_IF_THOROUGH


def note(client, game, after, text="Tea"):
    body = {"input": {"type": "note", "text": text}, "after": after}
    headers = {"Idempotency-Key": str(after)}
    return client.post(f"/api/games/{game.id}/inputs", json=body, headers=headers)


@pytest.fixture
def hunt(service):
    return Driver.start(service, "tusk/the-hunt")


@pytest.fixture
def no_bytecode(monkeypatch):
    """Python would keep what it could write of a file, and fail on it in every later test."""
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")


@linux_only
@pytest.mark.usefixtures("no_bytecode")
def test_a_server_outlasts_a_full_disk(db, hunt):
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

    with server(db) as running, caller(running.url) as admin:
        prlimit(running.pid, RLIMIT_FSIZE, (400_000, RLIM_INFINITY))
        for seq in range(200):
            if (answer := note(admin, hunt, seq, "Tea " * 900)).is_error:
                break
        assert (answer.status_code, answer.headers["retry-after"]) == (503, "2")
        assert "disk may be full" in answer.json()["detail"]
        assert db.name not in answer.text
        assert admin.get(f"/api/games/{hunt.id}").json()["seq"] == seq > 0
        prlimit(running.pid, RLIMIT_FSIZE, (RLIM_INFINITY, RLIM_INFINITY))
        assert note(admin, hunt, seq, "Tea " * 900).json() == {"seq": seq + 1}
    assert hunt.verifies()


@linux_only
@pytest.mark.usefixtures("no_bytecode")
@pytest.mark.parametrize("command", ["new tusk/the-hunt", "backup {}/b.db", "tables"])
def test_a_command_on_a_full_disk_says_so_and_leaves_nothing_half_done(
    db, hunt, hongo, tmp_path, command
):
    for n in range(10):
        hunt.send("umpire", "note", text=f"{n} tea " * 600)
    words = command.format(tmp_path).split()
    full = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (40_000, 40_000)); "
    capped = [*HONGO[:-1], full + HONGO[-1], *words]
    ran = subprocess.run(capped, cwd=ROOT, capture_output=True, text=True)
    assert (ran.returncode, len(ran.stderr.splitlines())) == (1, 1)
    assert "disk may be full" in ran.stderr
    assert hunt.service.store.ids() == [hunt.id]
    assert not [file for file in tmp_path.iterdir() if not file.name.startswith("hongo")]
    hongo(*words)
    assert hongo("verify", "--all", "--json").json["tables_rebuilt"] == []


@contextmanager
def locked(db):
    if isinstance(db, Path):
        with closing(sqlite3.connect(db)) as other:
            yield other.execute("BEGIN IMMEDIATE")
        return
    import psycopg

    with psycopg.connect(db.whole) as other:
        yield other.execute("LOCK TABLE hongo_events IN EXCLUSIVE MODE")


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.3)


@pytest.mark.on("sqlite", "postgres")
def test_a_locked_database_can_be_read_and_takes_inputs_afterwards(
    impatient, db, hunt, http, hongo
):
    with locked(db):
        answer = note(http(), hunt, 0)
        assert answer.status_code == 503
        assert "another program has it locked" in answer.json()["detail"]
        assert "has it locked" in hongo("act", hunt.id, "note", "text=Tea", code=1).err
        assert hongo("show", hunt.id, "--json").json["seq"] == 0
    assert note(http(), hunt, 0).json() == {"seq": 1}


def test_writers_that_wait_for_a_lock_hold_up_no_reader(db, service, hunt):
    games = [hunt, *(Driver.start(service, "tusk/the-hunt") for _ in range(3))]
    with ThreadPoolExecutor() as pool, locked(db):
        notes = [pool.submit(game.send, "umpire", "note", text="Tea") for game in games]
        assert {service.game(hunt.id).seq for _ in range(500)} == {0}
        assert not any(sent.done() for sent in notes)
    assert [sent.result() for sent in notes] == [1] * 4


@pytest.mark.on("postgres")
def test_a_server_and_its_streams_outlast_a_crash_of_postgres(cluster, http, hunt):
    admin = http()

    def write(seqs):
        return next((seq, got) for seq in seqs if (got := note(admin, hunt, seq)).is_error)

    with streamed(http(), hunt.id) as entries, ThreadPoolExecutor() as pool:
        writer = pool.submit(write, itertools.count())
        assert [next(entries)["seq"] for _ in range(20)] == list(range(20))
        cluster.crash()
        try:
            seq, answer = writer.result()
            assert answer.status_code == 503
            assert str(cluster.port) not in answer.text
            assert http(None).get("/health").status_code == 503
        finally:
            cluster.start()
        assert note(admin, hunt, seq).json() == {"seq": seq + 1}
        assert note(admin, hunt, seq + 1).json() == {"seq": seq + 2}
        assert [next(entries)["seq"] for _ in range(20, seq + 3)] == list(range(20, seq + 3))
    assert hunt.verifies()


@pytest.mark.on("sqlite", POSTGRES_IF_THOROUGH)
def test_several_servers_and_workers_share_one_game_live(db, hunt):
    with (
        server(db, "--workers", "2") as one,
        server(db) as other,
        caller(one.url) as near,
        caller(other.url) as far,
        streamed(near, hunt.id, after=0) as heard_near,
        streamed(far, hunt.id, after=0) as heard_far,
    ):
        for seq in range(6):
            # A new connection each time, which either worker may take.
            with caller((one, other)[seq % 3 == 0].url) as admin:
                assert note(admin, hunt, seq).json() == {"seq": seq + 1}
            assert next(heard_near)["hash"] == next(heard_far)["hash"] == hunt.game.head


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda url: url.replace("@", "x@"), "password authentication failed"),
        (lambda url: url + "x", "does not exist"),
        (lambda url: url + "?sslmod=require", "cannot be read"),
        (lambda url: url.replace("@", "@x@"), "%40"),
        (lambda url: url.replace("postgresql", "mysql"), "starts with postgresql://"),
    ],
)
def test_a_wrong_url_is_explained_without_its_password(cluster, hongo, mistake, cause):
    error = hongo("games", "--db", mistake(cluster.url), code=1).err
    assert cause in error and cluster.password not in error


def test_a_url_prints_without_its_password():
    assert f"{Url('postgres://ann:secret@db/club?password=secret')}" == "postgres://ann:***@db/club"
