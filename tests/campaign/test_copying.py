"""Backups, restoring them, and moving between SQLite and PostgreSQL."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from campaign import access
from campaign.service import Service
from campaign.store import copying
from campaign.store.feed import feed
from tests.driving import Driver, sql
from tests.sampling import POSTGRES_IF_THOROUGH

pytestmark = pytest.mark.on("sqlite", "postgres")


@pytest.mark.on("sqlite", POSTGRES_IF_THOROUGH)
def test_a_backup_taken_while_the_server_writes_restores_to_one_moment(
    http, shells, hongo, tmp_path
):
    done, wrote, acknowledged = threading.Event(), threading.Semaphore(0), [0]

    def write():
        umpire = http(shells.tokens["umpire"])
        while not done.is_set():
            body = {"input": {"type": "note", "text": "Tea " * 500}, "after": acknowledged[-1]}
            sent = umpire.post(f"/api/games/{shells.id}/inputs", json=body)
            acknowledged.append(sent.json()["seq"])
            wrote.release()

    least = []
    with ThreadPoolExecutor() as pool:
        writer = pool.submit(write)
        try:
            for n in range(3):
                assert all(wrote.acquire(timeout=30) for _ in range(40))
                least.append(acknowledged[-1])
                assert hongo("backup", tmp_path / f"{n}.db", "--json").json["games"] == 1
        finally:
            done.set()
        writer.result()
    for n, seq in enumerate(least):
        backup, restored = tmp_path / f"{n}.db", tmp_path / f"restored-{n}.db"
        before = backup.read_bytes()
        hongo("restore", backup, "--db", restored)
        assert backup.read_bytes() == before
        with Service(restored) as service:
            game, _ = access.holder(service.store, shells.tokens["hider"])
            assert game.seq >= seq
            assert game.entries() == shells.game.entries(upto=game.seq)
        found = hongo("verify", "--all", "--json", "--db", restored).json
        assert (found["rules"], found["snapshots_rebuilt"]) == ("ok", 0)


def test_a_backup_is_one_private_file_and_overwrites_nothing_unasked(shells, hongo, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    hongo("backup", file := folder / "club é.db")
    assert list(folder.iterdir()) == [file]
    assert os.name == "nt" or file.stat().st_mode & 0o077 == 0
    shells.find_pea()
    assert "already there" in hongo("backup", file, code=1).err
    assert hongo("games", "--json", "--db", file).json[0]["seq"] == 0
    hongo("backup", file, "--replace")
    assert hongo("games", "--json", "--db", file).json[0]["seq"] == 2
    assert "is a folder" in hongo("backup", folder, code=1).err
    assert "Cannot write the backup" in hongo("backup", folder / "no" / "x.db", code=1).err


@pytest.mark.on("sqlite")
@pytest.mark.parametrize("ending", ["", "-wal", "-shm"])
def test_a_backup_never_replaces_the_database(db, shells, hongo, ending):
    assert "in use" in hongo("backup", f"{db}{ending}", "--replace", code=1).err
    assert shells.verifies()


@pytest.mark.on("sqlite")
def test_a_damaged_database_does_not_replace_a_good_backup(db, hongo, tmp_path):
    hongo("new", "shells/game")
    hongo("backup", file := tmp_path / "backup.db")
    good = file.read_bytes()
    [(page,)] = sql(db, "SELECT rootpage FROM sqlite_master WHERE name = 'stored_snapshots'")
    with db.open("r+b") as live:
        live.seek((page - 1) * 4096)
        live.write(b"\xff" * 64)
    assert "damaged" in hongo("backup", file, "--replace", code=1).err
    assert file.read_bytes() == good
    assert "damaged" in hongo("verify", "--all", code=1).err


def test_restoring_over_other_games_is_refused(service, shells, hongo, tmp_path):
    hongo("backup", file := tmp_path / "backup.db")
    shells.find_pea()
    assert "left untouched" in hongo("restore", file, code=1).err
    assert shells.game.seq == 2
    assert "no database at" in hongo("restore", tmp_path / "typo.db", code=1).err


@pytest.mark.on("sqlite")
def test_one_command_moves_every_game_link_key_and_cursor(service, shells, hongo, postgres_db):
    demo = hongo("demo", "--no-serve", "--json").json
    old, new = shells.tokens["hider"], service.link(shells.id, "hider")
    hide = {"type": "hide", "shell": 1}
    service.act(shells.id, "hider", hide, key="k")
    assert postgres_db.whole not in hongo("transfer", postgres_db.whole).out
    shells.send("umpire", "note", text="Written after the first run")
    assert hongo("transfer", postgres_db.whole, "--json").json["games"] == 2 + len(demo["battles"])
    with Service(postgres_db) as moved:
        for id in (shells.id, demo["campaign"]):
            assert Driver(moved, id).export() == Driver(service, id).export()
        assert access.holder(moved.store, new)[1] == "hider"
        with pytest.raises(access.UnknownToken):
            access.holder(moved.store, old)
        assert feed(moved.store, 40, 50) == feed(service.store, 40, 50)
        assert moved.act(shells.id, "hider", hide, key="k") == 1
        assert moved.act(shells.id, "seeker", {"type": "guess", "shell": 2}) == 3
    assert "left untouched" in hongo("transfer", postgres_db.whole, code=1).err


@pytest.mark.on("postgres")
def test_cursors_outlast_a_move_though_postgres_skipped_some(db, service, shells, hongo, tmp_path):
    sql(db, "SELECT nextval(pg_get_serial_sequence('stored_events', 'notification_id'))")
    shells.find_pea()
    hongo("transfer", file := tmp_path / "moved.db")
    with Service(file) as moved:
        assert feed(moved.store, 0, 50) == feed(service.store, 0, 50)


def test_read_marks_stop_no_copy_and_the_furthest_is_kept(service, shells, hongo, tmp_path):
    for n in range(3):
        shells.send("umpire", "note", text=f"Note {n}")
    service.store.mark_read(shells.id, "hider", 1)
    hongo("transfer", file := tmp_path / "copy.db")
    with Service(file) as copy:
        # Each way, the target has marks where the source has its next record.
        for source, target in [(service, copy), (copy, service)]:
            seq = source.game(shells.id).seq
            target.store.mark_read(shells.id, "hider", seq)
            target.store.mark_read(shells.id, "seeker", seq - 1)
            source.store.mark_read(shells.id, "seeker", seq)
            source.act(shells.id, "umpire", {"type": "note", "text": "More"})
            copying.transfer(source.store, target.store)
            read = [target.store.last_read(shells.id, seat) for seat in ("hider", "seeker")]
            assert (target.game(shells.id).seq, read) == (seq + 1, [seq, seq])
            assert feed(target.store, 0, 50) == feed(source.store, 0, 50)
    assert [item.seq for item in feed(service.store, 0, 50).entries] == [0, 1, 2, 3, 4, 5]
    service.store.mark_read(shells.id, "umpire", 5)
    assert [game["id"] for game in hongo("games", "--json").json] == [shells.id]
    assert hongo("query", "--json", "select count(*) n from entries").json == [{"n": 6}]
    assert hongo("verify", "--all", "--json").json["rules"] == "ok"
