import json
import os
import subprocess

import httpx
import pytest

from tests.driving import ADMIN_KEY, HONGO, lines, served


@pytest.fixture
def hunt(hongo):
    return hongo("new", "tusk/the-hunt", "--seed", "bakambo", "--json").json["id"]


@pytest.mark.rule("game.start")
def test_a_battle_sent_over_http_to_another_process_gives_the_same_hashes(hongo, hunt, tmp_path):
    hongo("autoplay", hunt)
    _, *entries = lines(hongo("export", hunt).out)
    with served(tmp_path / "other.db") as url, httpx.Client(base_url=url, trust_env=False) as http:

        def post(path, token, **body):
            response = http.post(path, json=body, headers={"Authorization": f"Bearer {token}"})
            return response.raise_for_status().json()

        scenario = entries[0]["record"]["input"]["scenario"]
        new = post("/api/games", ADMIN_KEY, scenario=scenario, seed="bakambo")
        for record in (entry["record"] for entry in entries[1:]):
            token = new["tokens"][record["seat"]]
            post(
                f"/api/games/{new['id']}/inputs",
                token,
                input=record["input"],
                after=record["seq"] - 1,
            )
    again = lines(hongo("export", new["id"], "--db", tmp_path / "other.db").out)[1:]
    assert [entry["hash"] for entry in again] == [entry["hash"] for entry in entries]


def test_show_says_who_is_to_act_and_what_to_type(hongo, hunt):
    out = hongo("show", hunt[:5]).out
    assert "Waiting for the hunting party" in out
    assert "--as hunters INPUT" in out
    assert "enter [at=X,Y]" in out
    assert "Spear 1 enters at (30, 59)" in hongo("act", hunt, "--as", "hunters", "enter").out
    out = hongo("act", hunt, "move", "moves=spear-1:30,55").out
    assert "Spear 1 moves 4 cm to (30, 55)" in out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["new", "tusk/the-hnt"], "Did you mean 'tusk/the-hunt'?"),
        (["new", "tusk/the-hunt", "-o", "marsh_hold=no"], "Did you mean 'marsh_holds'?"),
        (["new", "missing.toml"], "Cannot read missing.toml"),
        (["rules", "tusk.heros"], "Did you mean 'tusk.hero'?"),
        (["show", "zzz"], "There is no game 'zzz'"),
        (["show", "ID", "--as", "hunter"], "Did you mean 'hunters'?"),
        (["show", "ID", "--at", "99"], "There is no record 99"),
        (["act", "ID", "mvoe"], "Did you mean 'move'?"),
        (["act", "ID", "move", "mooves=spear-1:1,1"], "mooves: unknown key"),
        (["act", "ID", "move", "moves=spear-9:30,55"], "There is no unit 'spear-9'"),
        (["act", "ID", "move", "moves=spear-1:30,5"], "[tusk.move]"),
        (["act", "ID", "pass", "--after", "0"], "now at record 1"),
        (["act", "ID", "{"], "not valid JSON"),
        (["rewind", "ID", "--to", "0", "--reason", "x", "--as", "hunters"], "Only the umpire"),
        (["sheet", "ID", "leger"], "Did you mean 'ledger'?"),
        (["why", "ID", "mamoth-1"], "Nothing in this game is called"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(hongo, hunt, words, message):
    hongo("act", hunt, "enter")
    before = hongo("games", "--json").json
    ran = hongo(*[hunt if word == "ID" else word for word in words], code=1)
    assert message in ran.err
    assert (ran.out, hongo("games", "--json").json) == ("", before)


def test_wrong_usage_is_status_two(hongo):
    assert "Missing" in hongo("rewind", "x", code=2).err


def test_autoplay_stops_where_it_is_told_and_plays_the_same_either_way(hongo, hunt):
    twin = hongo("new", "tusk/the-hunt", "--seed", "bakambo", "--json").json["id"]
    assert hongo("autoplay", hunt, "--inputs", 2, "--json").json["seq"] == 2
    assert hongo("autoplay", hunt, "--json").json["over"]
    hongo("autoplay", twin)
    assert len({hongo("show", id, "--json").json["head"] for id in (hunt, twin)}) == 1


def test_simulate_counts_every_game_and_stores_nothing(hongo, db):
    result = hongo("simulate", "tusk/the-hunt", "--games", 6, "--seed", "s", "--json").json
    assert sum(result["wins"].values()) == result["games"] == 6
    assert not db.exists()


def test_a_name_stays_text_in_a_terminal(hongo, hunt):
    hongo("act", hunt, json.dumps({"type": "rename", "id": "og-1", "name": "[red]\x1b[2JOg"}))
    assert "[red]?[2JOg" in hongo("log", hunt).out


@pytest.mark.rule("umpire.fork", "umpire.correct", "umpire.house-rule", "umpire.end")
def test_each_power_has_a_command(hongo, hunt):
    why = ("--reason", "agreed")
    hongo("correct", hunt, "mammoth-1.at=20,30", *why)
    assert "marsh holds: no" in hongo("house-rule", hunt, "marsh_holds=no", *why).out
    hongo("note", hunt, "Tea")
    fork = hongo("fork", hunt, "--json").json["id"]
    assert hongo("why", fork, "mammoth-1.at", "--json").json["value"] == [2000, 3000]
    hongo("end", hunt, "--winner", "hunters", *why)
    hongo("close", hunt)
    assert hongo("link", hunt, "hunters", "--json").json["token"].startswith(hunt)
    hongo("archive", hunt)
    assert [game["id"] for game in hongo("games", "--json").json] == [fork]


def test_it_runs_in_a_locale_that_is_not_utf_8(hongo, hunt, db):
    hongo("note", hunt, "Café → 茶")
    env = {**os.environ, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    for words in (["log", hunt], ["rules", "expedition"], ["sheet", hunt, "roster"]):
        assert subprocess.check_output([*HONGO, *words], env=env).isascii()


def test_a_terminal_without_unicode_gets_plain_letters(hongo):
    id = hongo("new", "expedition/wilkinson", "--name", "Café ☕", "--json").json["id"]
    env = {**os.environ, "PYTHONIOENCODING": "ascii"}
    assert b"Cafe ?" in subprocess.check_output([*HONGO, "games"], env=env)
    preview = [*HONGO, "correct", id, "food=0", "--reason", "Rats", "--preview"]
    assert b"food: 3 -> 0" in subprocess.check_output(preview, env=env)


def test_a_csv_with_no_rows_has_its_header(hongo, hunt):
    assert hongo("sheet", hunt, "ledger", "--csv").out.startswith("seq,turn,holder")
    assert hongo("query", "select id, seq from games where 0", "--csv").out.strip() == "id,seq"


def test_odds_as_csv(hongo):
    assert hongo("odds", "d2", "--csv").out.split() == [
        "total,chance,exactly",
        "1,0.5,1/2",
        "2,0.5,1/2",
    ]


def test_an_empty_file_neither_verifies_nor_restores(hongo, tmp_path):
    (file := tmp_path / "empty").touch()
    assert hongo("verify", file, "--json", code=1).json["chain"] == "failed"
    assert "no backup" in hongo("restore", file, code=1).err
