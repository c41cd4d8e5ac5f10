"""A league's battles on hongo's own tables, and a large league in the store."""

import pytest

from battles.engine.play.catalogue import scenario_ids
from battles.engine.schema.errors import HongoError, NotYours
from campaign import registry
from campaign.logfiles.verify_all import verify_database
from campaign.service import Service
from campaign.store import snapshots
from tests.campaign.club.league import League
from tests.campaign.mishaps import table
from tests.campaign.starter import close

SHIPPED = [id for name in registry._shipped() for id in scenario_ids(registry.find(name))]


def test_a_player_takes_his_battle_to_the_open_table(service):
    league = League.of(service, 3)
    battle = league.arrange("ants", "bees")
    with pytest.raises(HongoError, match="cannot send 'play'"):
        league.send("cats", "play", battle=battle)
    league.send("ants", "play")
    table(league, 1).send("bees", "lose", piece="bees-foot", figures=4)
    close(table(league, 1), "ants")
    assert (league.battle(battle)["winner"], league.values["bees-foot.figures"]) == ("ants", 6)
    assert league.verifies()


def test_a_battle_goes_to_any_ruleset_in_that_games_words(service):
    league = League.of(service, 2)
    battle = league.arrange("ants", "bees")
    order = {"scenario": "tusk/the-hunt", "without": ["ants-chief", "bees-chief"]}
    with pytest.raises(HongoError, match="no kind of base 'sling'"):
        league.umpire("play", **order, kinds={"bees-foot": "sling"})
    league.umpire("play", **order, kinds={"bees-foot": "bow"})
    hunt = table(league, 1)
    assert [hunt.state.pieces[f"{seat}-foot"].kind for seat in ("ants", "bees")] == ["spear", "bow"]
    close(hunt, "bees")
    assert league.battle(battle)["winner"] == "bees"
    assert league.verifies()


@pytest.mark.parametrize("id", SHIPPED)
def test_every_scenario_is_played_from_a_league_or_is_not_offered_and_is_refused(service, id):
    league, (ruleset, scenario) = League.of(service, 2), registry.scenario(id)
    battle = league.arrange("ants", "bees")
    offered = {c.value: c.label for c in league.offered("ants")["play"].fields["scenario"].choices}
    if ruleset.kind == "campaign" or ruleset.name == "kings":
        why = "sides are fixed" if ruleset.name == "kings" else "is a campaign, and not a battle"
        with league.refuses(why, HongoError):
            league.send("ants", "play", scenario=id)
        assert id not in offered
        return
    assert id == "open/table" or offered[id].endswith(scenario["name"])
    league.send("ants", "play", scenario=id)
    played = table(league, 1)
    assert {"ants", "bees"} <= {*played.state.seats}
    for seat in ("ants", "bees"):
        played.send(seat, "end-game", winners=["bees"], reason="The hall is closing")
    assert (league.battle(battle)["winner"], league.values["ants-foot.figures"]) == ("bees", 10)


def on_the_table(service, **options):
    league = League.of(service, 3, **options)
    league.umpire("play", battle=league.arrange("ants", "bees"))
    return league, League(service, table(league, 1).id)


def test_each_side_adds_its_earnings_and_loot_to_a_tables_result_once(service):
    league, battle = on_the_table(service)
    assert "my-side" not in league.offered("ants")
    close(battle, "ants")
    assert ["my-side" in league.offered(s) for s in ("ants", "bees", "cats")] == [True, True, False]
    assert league.offered("ants")["my-side"].values("losses") == []
    with league.refuses("only earnings and loot"):
        league.send("ants", "my-side", losses={"ants-foot": 1})
    earned = [{"piece": "ants-chief", "field": "xp", "amount": 2}]
    league.send("ants", "my-side", earned=earned, loot={"ants-gold": 5})
    assert (league.values["ants-chief.xp"], league.gold("ants", "bees")) == (2, [15, 10])
    assert ["my-side" in league.offered(s) for s in ("ants", "bees")] == [False, True]
    league.umpire("played", sides=["bees", "cats"], winner="cats")
    assert "my-side" not in league.offered("bees")
    assert league.verifies()


def test_a_tables_result_is_no_way_round_the_umpires_approval(service):
    league, battle = on_the_table(service, books="approved")
    close(battle, "ants")
    with league.refuses("approves the books"):
        league.send("ants", "my-side", earned=[{"piece": "ants-chief", "field": "xp"}])
    league.send("ants", "my-side", loot={"ants-gold": 5})
    assert league.gold("ants") == [10]
    league.umpire("accept")
    assert league.gold("ants") == [15]


def test_only_a_leaders_fate_has_to_be_chosen_on_the_open_table(service):
    _, battle = on_the_table(service)
    pieces = battle.offered("ants")["remove"].fields["piece"].choices
    asked = {each.value for each in pieces if "fate" in each.fields and each.fields["fate"].least}
    assert "ants-chief" in asked
    assert "ants-foot" not in asked


@pytest.mark.rule("game.agreed-end")
def test_both_players_close_their_battle_and_the_umpire_does_nothing(service):
    league, battle = on_the_table(service)
    with battle.refuses("not over"):
        battle.send("ants", "close")
    lost = battle.send("bees", "lose", piece="bees-foot", figures=4)
    battle.send("ants", "finish", winner="ants")
    battle.send("ants", "close")
    assert (battle.state.closed, league.battle("battle-1")["winner"]) == (False, None)
    assert ("close" in battle.offered("ants"), "close" in battle.offered("bees")) == (False, True)
    with battle.refuses("waits for Bees"):
        battle.send("ants", "close")
    assert battle.preview("close", seat="bees").campaign is None
    battle.send("bees", "close")
    assert (league.battle("battle-1")["winner"], league.values["bees-foot.figures"]) == ("ants", 6)
    with battle.refuses("Only the umpire", NotYours):
        battle.send("bees", "end-game", winners=["bees"], reason="On second thoughts")
    with battle.refuses("cannot be taken back"):
        battle.send("bees", "take-back")
    battle.power("amend", seq=lost, input={"type": "lose", "piece": "bees-foot", "figures": 1})
    assert (battle.state.closed, league.values["bees-foot.figures"]) == (True, 9)
    assert battle.verifies() and league.verifies()


@pytest.mark.rule("game.agreed-end")
def test_an_early_end_needs_the_same_word_from_all_in_one_phase(service):
    league, battle = on_the_table(service, results="first")
    battle.send("ants", "end-game", reason="Time")
    battle.send("ants", "next-phase")
    battle.send("bees", "end-game", reason="Time")
    battle.send("ants", "end-game", winners=["ants"], reason="Time")
    assert not battle.state.over
    battle.send("ants", "take-back")
    battle.send("ants", "end-game", reason="Time")
    assert league.battle("battle-1")["winner"] == "nobody"
    assert battle.verifies()


def test_who_closes_a_battle_follows_whose_word_a_result_needs(service):
    league, battle = on_the_table(service, results="first")
    battle.send("bees", "finish", winner="bees")
    battle.send("bees", "close")
    assert league.battle("battle-1")["winner"] == "bees"
    _, battle = on_the_table(service, results="umpire")
    battle.send("bees", "finish", winner="bees")
    with battle.refuses("Only the umpire", NotYours):
        battle.send("bees", "close")


def test_a_large_club_snapshots_a_seat_only_when_it_looks(db):
    def taken(seat):
        log = snapshots.log_of(league.id, seat)
        return [seq for seq, _ in service.store.database.select(log, snapshots=True)]

    with Service(db) as service:
        seats = [{"id": f"s{n}", "name": f"Seat {n}"} for n in range(13)]
        league = League.start(service, {"extends": "open/league", "seats": seats})
        for n in range(101):
            league.umpire("note", text=f"Note {n}")
        assert (taken("umpire"), taken("s1")) == ([100], [])
        assert league.game.state(seat="s1").seq == 101
        assert (taken("s1"), taken("s2")) == ([100], [])
        assert verify_database(service.store).snapshots_rebuilt == 0


def test_a_game_cannot_have_been_played_in_the_future(service):
    league = League.of(service, 2)
    with league.refuses("has not come yet"):
        league.umpire("played", sides=["ants", "bees"], played_on="2999-01-01")


@pytest.mark.rule("game.agreed-end")
def test_the_players_words_stand_when_the_umpire_mends_their_battle(service):
    league, battle = on_the_table(service)
    lost = battle.send("bees", "lose", piece="bees-foot", figures=4)
    for seat in ("ants", "bees"):
        battle.send(seat, "end-game", winners=["ants"], reason="Time")
    battle.power("amend", seq=lost, input={"type": "lose", "piece": "bees-foot", "figures": 1})
    assert (battle.state.closed, league.values["bees-foot.figures"]) == (True, 9)
    last = battle.game.record(battle.game.seq)
    battle.power("amend", seq=last.seq, input=last.input)
    assert (battle.state.closed, league.battle("battle-1")["winner"]) == (True, "ants")
    assert battle.verifies() and league.verifies()


@pytest.mark.rule("game.agreed-end")
def test_a_players_preview_says_if_the_campaign_cannot_take_the_report_yet(service):
    league, battle = on_the_table(service)
    battle.send("ants", "end-game", reason="Time")
    league.umpire("set-dice", seat="umpire", real=True)
    league.umpire("add-holding", name="The Well")
    league.umpire("deal-holdings")
    with battle.refuses("waiting for the umpire"):
        battle.send("bees", "end-game", reason="Time")
    with battle.refuses("waiting for the umpire"):
        battle.preview("end-game", seat="bees", reason="Time")
