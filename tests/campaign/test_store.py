import sqlite3
import threading
from contextlib import closing

import pytest

from battles.engine.errors import Damaged, NotFound, Refused, Stale
from battles.engine.log import MemoryLog
from campaign.reading.views import list_games
from campaign.service import Service
from campaign.store.database import StoreDown
from campaign.verify import sections_of, verify
from tests.driving import Driver

NOTE = {"type": "note", "text": "Tea"}


def sql(db, statement, *values):
    with closing(sqlite3.connect(db)) as connection, connection:
        return connection.execute(statement, values).fetchall()


@pytest.fixture
def long_game(shells):
    """Over 250 records, with a rewind that crosses a snapshot."""
    shells.send("hider", "hide", shell=2)
    for n in range(250):
        if n == 130:
            shells.power("rewind", to=90)
        shells.power("correct", set={"coins": n})
    return shells


@pytest.mark.parametrize("seat", ["umpire", "seeker"])
def test_snapshots_give_the_same_states_as_folding_from_the_start(db, long_game, seat):
    assert len(sql(db, "SELECT * FROM stored_snapshots")) == 2 * 4
    whole = MemoryLog("", long_game.game.records())
    for at in (0, 99, 100, 131, 132, 133, 200, 252):
        with Service(db) as fresh:
            assert fresh.game(long_game.id).state(at, seat) == whole.state(at, seat)


def test_a_game_opens_from_its_snapshot_without_its_early_records(db, long_game):
    sql(db, "UPDATE stored_events SET state='x' WHERE originator_version=5 AND topic='hongo.entry'")
    with Service(db) as fresh:
        assert fresh.game(long_game.id).state().counts["seeker"]["coins"] == 249


def test_a_damaged_snapshot_is_passed_over(db, long_game):
    sql(db, "UPDATE stored_snapshots SET state=substr(state, 1, 90) WHERE originator_version=200")
    with Service(db) as fresh:
        assert fresh.game(long_game.id).state() == long_game.state


@pytest.mark.parametrize(
    "harm", ["UPDATE stored_events SET state=x'00'", "DELETE FROM stored_events"]
)
def test_a_damaged_record_is_named_and_other_games_still_open(db, service, shells, harm):
    shells.find_pea()
    other = Driver.start(service, "shells/game")
    sql(db, f"{harm} WHERE originator_id=? AND originator_version=1", f"game:{shells.id}")
    with Service(db) as fresh:
        with pytest.raises(Damaged, match=f"Record 1 of game {shells.id}"):
            fresh.game(shells.id).state()
        assert [row.status for row in list_games(fresh.store)] == ["damaged", "waiting for hider"]
        assert verify(sections_of(fresh.game(shells.id))).seq == 1
        assert fresh.act(other.id, "umpire", NOTE) == 1


def test_a_request_key_counts_once_even_after_a_restart(db, shells):
    assert shells.service.act(shells.id, "umpire", NOTE, after=0, key="k") == 1
    with Service(db) as fresh:
        assert fresh.act(shells.id, "umpire", NOTE, after=0, key="k") == 1
        assert fresh.act(shells.id, "hider", {"type": "hide", "shell": 1}, key="k") == 2
        with pytest.raises(Refused, match="another body"):
            fresh.act(shells.id, "umpire", {**NOTE, "text": "Coffee"}, after=0, key="k")
    assert shells.game.seq == 2


def test_an_input_is_stale_only_if_its_seat_acted_or_its_prompt_changed(shells):
    def walk(after):
        return shells.service.act(shells.id, "seeker", {"type": "walk", "to": [9, 9]}, after=after)

    shells.send("hider", "hide", shell=1)
    shells.send("umpire", "note", text="Tea")
    for stale in (0, 99):
        with pytest.raises(Stale):
            walk(after=stale)
    assert walk(after=1) == 3
    with pytest.raises(Stale, match="now at record 3, not 2"):
        walk(after=2)
    with pytest.raises(Stale):
        shells.service.act(shells.id, "umpire", NOTE, after=2)


def test_writers_with_their_own_connections_make_one_unbroken_log(db, shells):
    def write(n):
        with Service(db) as own:
            for i in range(15):
                own.act(shells.id, "umpire", {"type": "note", "text": f"{n} {i}"})

    threads = [threading.Thread(target=write, args=(n,)) for n in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len({record.input["text"] for record in shells.game.records(0)}) == 60
    assert shells.verifies()


def test_tokens_are_stored_only_as_hashes(db, shells):
    stored = b"".join(state for (state,) in sql(db, "SELECT state FROM stored_events"))
    assert not [t for t in shells.tokens.values() if t.partition(".")[2].encode() in stored]


@pytest.mark.parametrize(
    "statements",
    [
        ["CREATE TABLE recipes (name)"],
        ["CREATE TABLE stored_events (a, b, c, d)", "INSERT INTO stored_events VALUES (1,2,3,4)"],
    ],
)
def test_another_programs_database_is_left_untouched(db, statements):
    for statement in statements:
        sql(db, statement)
    before = db.read_bytes()
    with pytest.raises(StoreDown, match="not a hongo database"):
        Service(db)
    assert db.read_bytes() == before


def test_a_file_that_is_no_database_is_left_untouched(db):
    db.write_text("turn,food\n1,3\n" * 20)
    with pytest.raises(StoreDown, match="not a hongo database"):
        Service(db)
    assert db.read_text() == "turn,food\n1,3\n" * 20


def test_a_newer_format_is_refused(db, service):
    sql(db, "UPDATE stored_events SET state=CAST('2' AS BLOB) WHERE originator_id='hongo'")
    with pytest.raises(StoreDown, match="newer hongo"):
        Service(db)


def test_an_odd_file_name_is_only_a_name(tmp_path):
    path = tmp_path / "my games #1 é" / "mode=memory 50%.db"
    with Service(path) as service:
        id = service.new("shells/game").id
    with Service(path) as service:
        assert service.store.ids() == [id]


def test_a_game_is_named_by_a_unique_prefix(service):
    for id in ("abc1", "abc12", "abd"):
        service.new("shells/game", id=id)
    assert [service.store.resolve(start) for start in ("abc1", "abd")] == ["abc1", "abd"]
    with pytest.raises(NotFound, match="Several games"):
        service.store.resolve("abc")
