import threading
import zlib
from itertools import product
from pathlib import Path

import pytest

from battles.engine.log.history import MemoryLog
from battles.engine.schema.errors import Damaged, NotFound, Refused, Stale
from campaign.logfiles.verify import sections_of, verify
from campaign.reading.views import list_games
from campaign.service import Service
from campaign.store.database import StoreDown
from tests.driving import Driver, sql
from tests.sampling import POSTGRES_IF_THOROUGH

pytestmark = pytest.mark.on("sqlite", "postgres")

NOTE = {"type": "note", "text": "Tea"}


@pytest.fixture
def long_game(shells):
    """Over 250 records, with a rewind that crosses a snapshot."""
    shells.send("hider", "hide", shell=2)
    for n in range(250):
        if n == 130:
            shells.power("rewind", to=90)
        shells.power("correct", set={"coins": n})
    return shells


def test_snapshots_give_the_same_states_as_folding_from_the_start(db, long_game):
    assert len(sql(db, "SELECT * FROM stored_snapshots")) == 2 * 4
    whole = MemoryLog("", long_game.game.records())
    for seat, at in product(("umpire", "seeker"), (0, 99, 100, 131, 132, 133, 200, 252)):
        with Service(db) as fresh:
            assert fresh.game(long_game.id).state(at, seat) == whole.state(at, seat)


@pytest.mark.on("sqlite", POSTGRES_IF_THOROUGH)
def test_a_game_opens_from_its_snapshot_without_its_early_records(db, long_game):
    sql(db, "UPDATE stored_events SET state='x' WHERE originator_version=5 AND topic='hongo.entry'")
    with Service(db) as fresh:
        assert fresh.game(long_game.id).state().counts["seeker"]["coins"] == 249


SNAPSHOTS = "SELECT * FROM stored_snapshots WHERE originator_id LIKE ? ORDER BY 1, 2"


@pytest.mark.on("sqlite", POSTGRES_IF_THOROUGH)
def test_a_damaged_snapshot_is_rebuilt_when_it_is_met(db, long_game):
    sound = sql(db, SNAPSHOTS, "%:umpire")
    sql(db, "UPDATE stored_snapshots SET state=substr(state, 1, 90) WHERE originator_version=200")
    with Service(db) as fresh:
        assert fresh.game(long_game.id).state() == long_game.state
    assert sql(db, SNAPSHOTS, "%:umpire") == sound


@pytest.mark.on("sqlite", POSTGRES_IF_THOROUGH)
def test_verify_all_rebuilds_a_snapshot_that_lies_and_one_that_is_gone(db, long_game, hongo):
    sound = sql(db, SNAPSHOTS, "%")
    assert hongo("verify", "--all", "--json").json["snapshots_rebuilt"] == 0
    log, _, _, packed = sql(db, SNAPSHOTS, "%:umpire")[1]
    lie = zlib.compress(zlib.decompress(packed).replace(b'"round":1', b'"round":7'))
    place = "originator_id=? AND originator_version=200"
    sql(db, f"UPDATE stored_snapshots SET state=? WHERE {place}", lie, log)
    sql(db, f"DELETE FROM stored_snapshots WHERE {place}", log.replace("umpire", "seeker"))
    assert hongo("show", long_game.id, "--json").json["turn"] == 7
    assert "Rebuilt 2 snapshots" in hongo("verify", "--all").out
    assert hongo("show", long_game.id, "--json").json["turn"] == 1
    assert sql(db, SNAPSHOTS, "%") == sound


def test_verify_all_rebuilds_a_read_table_that_lies(shells, hongo):
    sql(Path(hongo("tables", "--json").json["path"]), "UPDATE ledger SET balance = 99")
    assert hongo("verify", "--all", "--json").json["tables_rebuilt"] == ["ledger"]
    assert hongo("query", "select balance from ledger", "--json").json == [{"balance": 3}]


@pytest.mark.parametrize(
    ("log", "harm", "seq"),
    [
        ("game", lambda data: data.replace(b"Tea", b"Gin"), 1),
        ("game", lambda data: data[:40], 1),
        ("game", lambda data: b"", 1),
        ("game", lambda data: b"\xff" + data, 1),
        ("cover", lambda data: data[:9], None),
    ],
)
def test_verify_all_names_the_damage_and_goes_on(db, service, shells, hongo, log, harm, seq):
    shells.send("umpire", "note", text="Tea")
    shells.find_pea()
    other = Driver.start(service, "shells/game")
    place, id = "WHERE originator_id=? AND originator_version=1", f"{log}:{shells.id}"
    [(data,)] = sql(db, f"SELECT state FROM stored_events {place}", id)
    sql(db, f"UPDATE stored_events SET state=? {place}", harm(data), id)
    ran = hongo("verify", "--all", "--json", code=1)
    found = ran.json
    assert (found["chain"], found["damaged"], found["seq"]) == ("failed", [shells.id], seq)
    assert shells.id in ran.err and other.id not in ran.err
    assert [row["id"] for row in hongo("games", "--json").json] == [shells.id, other.id]
    assert len(hongo("query", "select id from games", "--json").json) == 2
    assert hongo("act", other.id, "note", "text=Tea", "--json").json["seq"] == 1


@pytest.mark.parametrize(
    "harm", ["UPDATE stored_events SET state='x'", "DELETE FROM stored_events"]
)
def test_a_damaged_record_is_named_and_other_games_still_open(db, service, shells, harm):
    shells.find_pea()
    other = Driver.start(service, "shells/game")
    sql(db, f"{harm} WHERE originator_id=? AND originator_version=1", f"game:{shells.id}")
    with Service(db) as fresh:
        with pytest.raises(Damaged, match=f"Record 1 of game {shells.id}"):
            fresh.game(shells.id).state()
        assert [row.status for row in list_games(fresh.store)] == [
            "damaged",
            "open",
        ]
        assert verify(sections_of(fresh.game(shells.id))).seq == 1
        assert fresh.act(other.id, "umpire", NOTE) == 1


@pytest.mark.on("sqlite")
@pytest.mark.parametrize("value", ["NULL", "7", "CAST(x'ff' AS TEXT)"])
def test_a_row_that_no_longer_holds_bytes_is_damage_to_its_game_alone(db, shells, value):
    shells.find_pea()
    place = "originator_id=? AND originator_version=1"
    sql(db, f"UPDATE stored_events SET state={value} WHERE {place}", f"game:{shells.id}")
    with Service(db) as fresh, pytest.raises(Damaged, match=f"Record 1 of game {shells.id}"):
        fresh.game(shells.id).state()


def test_a_request_key_counts_once_even_after_a_restart(db, shells):
    assert shells.service.act(shells.id, "umpire", NOTE, after=0, key="k") == 1
    with Service(db) as fresh:
        assert fresh.act(shells.id, "umpire", NOTE, after=0, key="k") == 1
        assert fresh.act(shells.id, "hider", {"type": "hide", "shell": 1}, key="k") == 2
        with pytest.raises(Refused, match="another body"):
            fresh.act(shells.id, "umpire", {**NOTE, "text": "Coffee"}, after=0, key="k")
        with pytest.raises(Refused, match="another body"):
            fresh.act(shells.id, "umpire", NOTE, after=2, key="k")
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


def test_a_writer_sees_all_that_a_rival_did_since_its_own_last_input(db, service, shells):
    with Service(db) as other:
        rival = Driver(other, shells.id)
        shells.send("umpire", "note", text="Tea")
        rival.send("hider", "hide", shell=1)
        # The first is allowed only after the rival's input, and the second only before it.
        assert shells.send("seeker", "walk", to=[9, 9]) == 3
        rival.power("rewind", to=1)
        with pytest.raises(Refused, match="cannot send 'walk'"):
            shells.send("seeker", "walk", to=[8, 8])
        assert shells.send("umpire", "note", text="Tea") == 5
        other.archive(shells.id)
        with pytest.raises(Refused, match="archived"):
            shells.send("umpire", "note", text="Tea")
    assert shells.verifies()


def test_tokens_are_stored_only_as_hashes(db, shells):
    stored = b"".join(state for (state,) in sql(db, "SELECT state FROM stored_events"))
    assert not [t for t in shells.tokens.values() if t.partition(".")[2].encode() in stored]


@pytest.mark.on("sqlite")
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


@pytest.mark.on("sqlite")
def test_a_file_that_is_no_database_is_left_untouched(db):
    db.write_text("turn,food\n1,3\n" * 20)
    with pytest.raises(StoreDown, match="not a hongo database"):
        Service(db)
    assert db.read_text() == "turn,food\n1,3\n" * 20


def test_a_newer_format_is_refused_untouched(db, hongo, tmp_path):
    hongo("new", "shells/game")
    sql(db, "INSERT INTO stored_events VALUES ('hongo', 2, 'hongo.format', ?)", b"3")
    sql(db, "DROP TABLE stored_snapshots")

    def contents():
        if isinstance(db, Path):
            return {file.name: file.read_bytes() for file in tmp_path.iterdir()}
        tables = sql(db, "SELECT tablename FROM pg_tables ORDER BY 1")
        return tables, sql(db, "SELECT * FROM stored_events ORDER BY 5")

    before = contents()
    commands = ["games", "new shells/game", "verify --all", "tables", "tick", "serve --port 0"]
    for command in (*commands, f"backup {tmp_path / 'copy'}", f"transfer {tmp_path / 'copy'}"):
        assert "format 3, from a newer hongo" in hongo(*command.split(), code=1).err
    assert contents() == before


def test_a_server_stops_writing_once_a_newer_hongo_has_raised_the_format(db, service, shells):
    service.act(shells.id, "umpire", NOTE)
    sql(db, "INSERT INTO stored_events VALUES ('hongo', 2, 'hongo.format', ?)", b"3")
    store, last = service.store, service.store.database.last_change()
    for write in (
        lambda: service.act(shells.id, "umpire", NOTE),
        lambda: service.archive(shells.id),
        lambda: store.mark_read(shells.id, "umpire", 1),
        lambda: store.pictures.put(shells.id, "0" * 64, b"picture"),
        lambda: store.database.insert([], erased=[]),
    ):
        with pytest.raises(StoreDown, match="format 3, from a newer hongo") as refusal:
            write()
        assert str(db) not in refusal.value.public
    assert (store.database.last_change(), store.pictures.keys()) == (last, set())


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
