"""A seat's news, what it owes, and how far it has read."""

import re
from datetime import date

import pytest

from campaign.reading import news as reading
from campaign.reading.home import home
from campaign.reading.news import news, unread_news
from campaign.reading.sight import Sight
from campaign.service import Service
from campaign.store.copying import backup, transfer
from tests.campaign.club.league import League
from tests.campaign.mishaps import table
from tests.campaign.rules.warband.desert import BRUN, standing, stored

TODAY = date(2030, 3, 10)


def told(game, seat, after=0):
    found = news(Sight(game.game, seat), after)
    return [(each.kind, each.text) for each in (*found.items, *found.club)]


def home_of(game, seat):
    return home(Sight(game.game, seat), TODAY)


@pytest.fixture
def league(service):
    return League.of(service, seats=4)


def a_bad_week(league):
    """Ants lose a battle, their chief and the mill, while the others play and keep their books."""
    league.umpire("set-holding", holding="mill", owner="ants")
    away = league.game.seq
    battle = league.arrange("ants", "bees", stake="mill")
    result = {"points": {"ants": 2, "bees": 7}, "fates": {"ants-chief": "dead"}}
    league.umpire("report", battle=battle, **result, losses={"ants-foot": 3, "bees-foot": 1})
    league.umpire("played", sides=["cats", "dogs"], points={"cats": 4, "dogs": 4})
    league.umpire("close-round")
    for n in range(6):
        league.send("cats", "change-warrior", piece="cats-chief", gain=[f"Hat {n}"], reason="Shop")
    return away


def test_the_weightiest_comes_first_and_rivals_shopping_never(league):
    away = a_bad_week(league)
    league.send("cats", "give", to="ants", goods={"gold": 4})
    league.send("dogs", "challenge", rival="ants")
    league.power("correct", "Miscounted", set={"ants.gold": 11})
    found = told(league, "ants", away)
    assert sorted(found[:2]) == [
        ("death", "Chief is dead."),
        ("result", "You lost to Bees, 2 to 7."),
    ]
    assert found[2:] == [
        ("correction", "The umpire took away 3 Gold."),
        ("holding", "You lost The Mill to Bees."),
        ("challenge", "Dogs challenges Ants."),
        ("gift", "You got 4 Gold (from Cats)."),
        ("wound", "Foot loses 3 figures, and has 7."),
        ("round", "Round 2 has begun."),
        ("club-result", "Cats drew with Dogs, 4 to 4."),
    ]
    assert told(league, "spectator", away) == [
        ("round", "Round 2 has begun."),
        ("club-result", "Cats drew with Dogs, 4 to 4."),
        ("club-result", "Bees beat Ants, 7 to 2."),
    ]
    league.send("ants", "turn-down")
    assert "challenge" not in dict(told(league, "ants", away))
    assert dict(told(league, "dogs", away))["challenge"] == "Your challenge is turned down by Ants."


def test_a_unit_that_is_wiped_out_is_told_of_once(league):
    away = league.game.seq
    league.umpire("played", sides=["ants", "bees"], winner="bees", losses={"ants-foot": 10})
    of_foot = [each for each in told(league, "ants", away) if "Foot" in each[1]]
    assert of_foot == [("death", "Foot is wiped out.")]


def test_a_battle_in_which_nobody_scored_is_told_with_no_score(league):
    league.umpire("played", sides=["ants", "bees"], winner="bees", points={"ants": 0, "bees": 0})
    assert "You lost to Bees." in [text for _, text in told(league, "ants")]


def test_loot_is_news_and_a_win_is_not_counted_as_loot(league):
    away = league.game.seq
    league.umpire("played", sides=["ants", "bees"], winner="ants", loot={"ants-gold": 5})
    gifts = [text for kind, text in told(league, "ants", away) if kind == "gift"]
    assert gifts == ["You got 5 Gold (Ants v Bees)."]


def test_a_mended_result_is_told_in_words_and_heads_only_its_own_sides_news(league):
    played = {"type": "played", "sides": ["ants", "bees"], "points": {"ants": 9, "bees": 8}}
    seq = league.umpire("played", sides=played["sides"], points=played["points"])
    league.power("amend", seq=seq, input=played | {"points": {"ants": 7, "bees": 8}})
    mended = "The umpire mended a result. Now: {}. Before: {}."
    assert told(league, "ants", seq) == [
        ("amendment", mended.format("You lost to Bees, 7 to 8", "You beat Bees, 9 to 8"))
    ]
    assert told(league, "cats", seq) == [
        ("other", mended.format("Bees beat Ants, 8 to 7", "Ants beat Bees, 9 to 8"))
    ]


def test_a_long_absence_reads_few_records_and_loses_nothing_weighty(league, monkeypatch):
    away = a_bad_week(league)
    monkeypatch.setattr(reading, "MOST_RECORDS", 3)
    sight, read = Sight(league.game, "ants"), []
    records = sight.records
    monkeypatch.setattr(
        sight, "records", lambda *span: read.extend(found := records(*span)) or found
    )
    found = news(sight, away)
    assert len(read) == 3
    assert {each.text for each in found.items} == {
        "You lost to Bees, 2 to 7.",
        "Chief is dead.",
        "You lost The Mill to Bees.",
        "Round 2 has begun.",
    }


def test_much_news_is_cut_short_and_counted(league):
    away = league.game.seq
    league.umpire("played", sides=["ants", "bees"], winner="ants")
    for n in range(30):
        league.send(("bees", "cats", "dogs")[n % 3], "give", to="ants", goods={"gold": 1})
        league.send("ants", "give", to=("bees", "cats", "dogs")[n % 3], goods={"gold": 1})
    found = news(Sight(league.game, "ants"), away)
    assert (found.items[0].text, len(found.items), found.left_out) == ("You beat Bees.", 24, 7)


def test_what_is_undone_is_no_news_and_the_undoing_is(league):
    away = league.game.seq
    league.umpire("played", sides=["ants", "bees"], winner="bees", fates={"ants-chief": "dead"})
    league.power("rewind", "Wrong table", to=away)
    [item] = news(Sight(league.game, "ants"), away).items
    assert (item.kind, item.reason) == ("amendment", "Wrong table")
    assert ("ants-chief.fate", "dead") in [(c.value, c.was) for c in item.changed.changes]


def test_a_newcomer_is_told_nothing_from_before_he_came(league):
    a_bad_week(league)
    league.umpire("add-seat", name="Newts")
    assert told(league, "newts") == []
    league.umpire("close-round", last=True)
    assert told(league, "newts") == [("ending", "The campaign is over. Victory goes to Bees.")]


def test_a_wound_on_a_secret_sheet_is_its_owners_news_alone(service):
    games = [stored(service) for _ in range(2)]
    for game, faces in zip(games, ([2, 2], [1, 1]), strict=True):
        game.send("umpire", "set-dice", seat="red", real=True)
        game.send("umpire", "open-battle", sides=["red", "blue"])
        game.send("umpire", "report", winner="blue", losses={BRUN: 1})
        game.send("red", "roll", faces=faces)
    assert re.fullmatch(r"Brun drops to M 3 \(.*leg.*\)\.", dict(told(games[0], "red"))["wound"])
    assert told(games[1], "red")[0] == ("death", "Brun is dead, and his gear is lost with him.")
    for seat in ("blue", "spectator"):
        assert told(games[0], seat) == told(games[1], seat) != []


def test_a_player_has_only_his_own_warnings(service):
    game = stored(service, standing(water=1), standing(water=2), open_sheets=True)
    warning = "The Blue Company has 2 water, and its next battle needs 5."
    assert [home_of(game, seat).alerts for seat in ("blue", "umpire")] == [[warning], []]


def test_a_battle_is_late_past_its_day_or_else_past_its_round(league):
    league.arrange("ants", "bees")
    league.arrange("ants", "cats", day="2030-03-10")
    league.umpire("close-round")
    league.arrange("ants", "dogs", day="2030-03-09")
    league.arrange("bees", "cats")
    league.send("dogs", "played", rival="cats", winner="dogs")

    def debts(seat):
        return [(d.seats, d.turn, d.by, d.is_late) for d in home_of(league, seat).owed]

    late = [(["ants", "bees"], 1, "", True), (["ants", "dogs"], 2, "2030-03-09", True)]
    assert debts("ants") == [*late, (["ants", "cats"], 1, "2030-03-10", False)]
    assert debts("umpire") == [*late, (["cats"], 2, "", False)]
    assert home_of(league, "umpire").owed[0].since == league.story()[5].at


def test_a_place_is_shown_with_the_rows_round_it(service):
    league = League.of(service, seats=6)
    seats = list(league.state.seats)
    for place, seat in enumerate(seats):
        for rival in seats[place + 1 :]:
            league.umpire("played", sides=[seat, rival], winner=seat)
    for seat, around in (("ants", seats[:3]), ("dogs", seats[2:5]), ("foxes", seats[3:])):
        assert [row["side"] for row in home_of(league, seat).standings] == around


def test_what_is_read_is_kept_for_the_seat_and_is_no_change_to_the_game(league, http):
    a_bad_week(league)
    store, last = league.service.store, league.game.seq
    phone, laptop, rival = (
        http(league.service.link(league.id, s, replace=False)) for s in ("ants", "ants", "bees")
    )
    cursor, path = store.database.last_change(), f"/page/{league.id}"
    assert phone.get(f"{path}/news").json() == laptop.get(f"{path}/news").json()
    for upto in (last, last, 2):
        assert phone.put(f"{path}/read", json={"upto": upto}).json() == {"upto": last}
    assert phone.put(f"{path}/read", json={"upto": last + 1}).status_code == 404
    assert laptop.get(f"{path}/news").json()["items"] == []
    assert rival.get(f"{path}/news").json()["items"] != []
    assert (store.all_changed_since(cursor), league.game.seq) == (set(), last)


@pytest.mark.on("sqlite", "postgres")
def test_what_is_read_is_copied_and_backed_up(db, tmp_path):
    with Service(db) as service:
        league = League.of(service, seats=4)
        a_bad_week(league)
        service.store.mark_read(league.id, "ants", league.game.seq)
        backup(service.store, tmp_path / "backup.db")
        with Service(tmp_path / "copy.db") as copy:
            transfer(service.store, copy.store)
    for name in ("backup.db", "copy.db"):
        with Service(tmp_path / name) as other:
            counts = [unread_news(Sight(other.game(league.id), s)).count for s in ("ants", "bees")]
            assert [bool(count) for count in counts] == [False, True]


def test_the_front_page_puts_first_the_game_where_it_is_my_move(service, http):
    quiet, busy = (League.of(service, seats=2) for _ in range(2))
    quiet.umpire("played", sides=["ants", "bees"], winner="ants")
    busy.arrange("ants", "bees")
    busy.send("ants", "play")
    battle = table(busy, 1)
    mover = battle.state.prompts[0].seat
    browser = http(None)
    for league in (quiet, busy):
        service.store.mark_read(league.id, mover, 2)
        browser.get(f"/join/{service.link(league.id, mover)}")
    page = browser.get("/").text
    assert re.findall(r'href="/games/(\w+)', page) == [busy.id, battle.id, quiet.id]
    assert page.count("Your move") == 1
    assert "1 unread" in page.partition(quiet.id)[2]
