import sqlite3
from contextlib import closing

import pytest

from battles.engine.schema.errors import Malformed, Refused
from campaign.bots.autoplay import play_to_the_end
from campaign.store.database import StoreDown
from campaign.tables import keeping, querying
from tests.campaign.club.league import League
from tests.driving import Driver


@pytest.fixture
def ask(service):
    return lambda sql: [tuple(row.values()) for row in querying.query(service.store, sql).rows]


@pytest.fixture
def played(shells):
    """A walk of 3 across and 4 up, a right guess, and a typed 2 and 3 that misses 7."""
    shells.send("hider", "hide", shell=1)
    shells.send("seeker", "walk", to=[13, 14])
    shells.send("seeker", "guess", shell=1)
    shells.send("seeker", "roll", faces=[2, 3])
    return shells


def harm(service, statement):
    with closing(sqlite3.connect(keeping.catch_up(service.store))) as db, db:
        db.execute(statement)


def test_rows_say_what_was_played(played, ask):
    assert ask("select id, scenario, status, turn, seq from games") == [
        (played.id, "shells/game", "open", 2, 4)
    ]
    assert ask("select side, die, faces, total, need, passed, source from rolls") == [
        ("seeker", "d6", "[2,3]", 5, 7, 0, "typed")
    ]
    assert ask("select name, from_x, from_y, to_x, to_y, distance, unit from moves") == [
        ("Walker", 10, 10, 13, 14, 5, "cm")
    ]
    assert ask("select seq, change, balance from ledger where resource = 'coins'") == [
        (0, 3, 3),
        (3, -1, 2),
    ]
    assert ask("select id, side from roster") == [("walker", "seeker")]
    assert ask("select json_extract(input, '$.shell') from entries where type = 'hide'") == [(1,)]


def test_they_follow_a_rewind_its_undoing_and_an_amendment(played, ask):
    counts = "select (select count(*) from rolls), (select count(*) from moves)"
    assert ask(counts) == [(1, 1)]
    played.power("rewind", to=1)
    assert ask(counts) == [(0, 0)]
    assert ask("select seq from entries where voided_by = 5") == [(2,), (3,), (4,)]
    played.power("rewind", to=4)
    assert ask(counts) == [(1, 1)]
    played.power("amend", seq=2, input={"type": "walk", "to": [10, 12]})
    assert ask("select distance from moves") == [(2,)]
    assert ask("select faces, source from rolls") == [("[2,3]", "kept")]
    assert keeping.check(played.service.store) == []


@pytest.mark.thorough
def test_catching_up_in_steps_gives_the_same_rows_as_a_rebuild(service, ask):
    from campaign.bots.autoplay import autoplay

    id = service.new("expedition/wilkinson", "steps").id
    for n, _ in enumerate(autoplay(service, id)):
        if n % 5 == 0:
            keeping.catch_up(service.store)
    assert keeping.check(service.store) == []
    for name in ("roster", "leaders", "battles"):
        sheet = [(row["id"],) for row in Driver(service, id).sheet(name)]
        assert sheet and ask(f"select id from {name} where game = '{id}' order by n") == sheet


@pytest.mark.parametrize(
    "statement",
    ["drop table rolls", "alter table rolls drop column total", "pragma user_version = 0"],
)
def test_a_broken_table_is_rebuilt_by_the_next_query(played, ask, statement):
    harm(played.service, statement)
    assert ask("select total from rolls") == [(5,)]


@pytest.mark.parametrize("start", [0, 4096, 3 * 4096])
def test_a_broken_file_is_rebuilt(played, ask, start):
    path = keeping.catch_up(played.service.store)
    data = path.read_bytes()
    path.write_bytes(data[:start] + b"\xff" * (len(data) - start))
    assert ask("select total from rolls") == [(5,)]


def test_a_check_finds_and_mends_a_changed_row(played, ask):
    harm(played.service, "update rolls set total = 12")
    assert keeping.check(played.service.store) == ["rolls"]
    assert ask("select total from rolls") == [(5,)]


def test_somebody_elses_file_is_left_alone(service):
    path = service.store.database.tables_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as db:
        db.execute("create table games (name)")
    before = path.read_bytes()
    with pytest.raises(StoreDown, match="left untouched"):
        keeping.catch_up(service.store, rebuild=True)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "sql",
    [
        "delete from games",
        "drop table rolls",
        "with x as (select 1) update games set name = 'x'",
        "create temp table t (a)",
        "attach '{other}' as other",
        "vacuum into '{other}'",
        "pragma user_version = 9",
        "update sqlite_master set sql = ''",
        "select 1; delete from games",
        "select load_extension('{other}')",
        "",
        "select '\0'",
    ],
)
def test_a_query_can_only_read(played, ask, tmp_path, sql):
    with pytest.raises((Refused, Malformed)):
        ask(sql.format(other=tmp_path / "other"))
    assert not (tmp_path / "other").exists()
    assert keeping.check(played.service.store) == []


def test_a_query_is_limited_in_time_and_size(service, ask):
    endless = "with recursive n(i) as (select 1 union all select i + 1 from n) select {} from n"
    with pytest.raises(Refused, match=r"stopped after 0\.05 seconds"):
        querying.query(service.store, endless.format("max(i)"), 0.05)
    with pytest.raises(Refused, match="over 128 MB"):
        ask(endless.format("hex(zeroblob(4000000))"))
    with pytest.raises(Malformed, match="too big"):
        ask("select zeroblob(1000000000)")


def test_the_command_prints_every_column(hongo, service):
    id = play_to_the_end(service, service.new("shells/game").id).id
    assert hongo("query", "select id, status id, x'ff' b from games", "--json").json == [
        {"id": id, "id_2": "closed", "b": "ff"}
    ]
    assert hongo("query", "select value from json_each('[1]')", "--csv").out.split() == [
        "value",
        "1",
    ]
    assert "The tables are games" in hongo("query", "select * from game", code=1).err
    assert hongo("tables", "--rebuild", "--json").json["path"].endswith("tables.db")


def test_a_clubs_tables_follow_an_amendment_and_a_rewind(service, ask):
    league = League.of(service, seats=2)
    battle, xp = league.arrange("ants", "bees", stake="mill"), {"field": "xp", "amount": 2}
    result = {"battle": battle, "winner": "ants", "earned": [{"piece": "ants-chief", **xp}]}
    seq = league.umpire("report", **result, losses={"bees-foot": 3})

    def stands():
        fields = "field in ('xp', 'figures', 'side') order by field"
        return (
            ask("select side from standings where rank = 1"),
            ask("select side from holdings where id = 'mill'"),
            ask(f"select piece, field, new, change from changes where {fields}"),
        )

    changes = [("bees-foot", "figures", 7, -3), ("mill", "side", "ants", None)]
    assert stands() == ([("ants",)], [("ants",)], [*changes, ("ants-chief", "xp", 2, 2)])
    league.power("amend", seq=seq, input={"type": "report", "battle": battle, "winner": "bees"})
    amended = ([("bees",)], [("bees",)], [("mill", "side", "bees", None)])
    assert stands() == amended
    harm(service, "DROP TABLE changes")
    harm(service, "PRAGMA user_version = 3")
    assert stands() == amended
    league.power("rewind", to=1)
    assert stands() == ([("ants",)], [(None,)], [])
    assert ask("select side, name, status from seats") == [("ants", "Ants", "playing")]


def test_a_battle_has_seats_too(played, ask):
    assert ask("select side from seats") == [("hider",), ("seeker",)]
