import pytest

from battles.engine.schema.errors import Refused
from campaign.battle_games import battles_in_play
from campaign.bots.autoplay import play_to_the_end
from campaign.reading.sight import Sight
from campaign.reading.views import view
from tests.campaign.rules.warband.desert import (
    BRUN,
    CAPTAIN,
    CHAMPION,
    GROUP,
    SPEARMEN,
    desert,
    refused,
    standing,
    stored,
)
from tests.driving import Driver
from tests.sampling import sampled


def row(game, id):
    return next((row for row in game.sheet("roster") if row["id"] == id), None)


@pytest.mark.rule("warband.rounds")
def test_several_battles_are_open_at_once_and_the_round_waits_for_them_all():
    camp = desert(players=8)
    camp.open("red", "blue")
    camp.open("green", "yellow", "black")
    with refused("warband.rounds", "no result yet"):
        camp.open("red", "white")
    with pytest.raises(Refused, match="cannot send 'hire' now"):
        camp.order("hire", kind="warrior")
    camp.order("hire", seat="white", kind="warrior")
    with refused("warband.report", "which battle"):
        camp.report()
    camp.report(battle="battle-2", winner="black")
    camp.settle()
    with refused("warband.rounds", "has fought in this round"):
        camp.open("green", "white")
    with refused("warband.rounds", "no result yet"):
        camp.order("end-round", seat="umpire")
    camp.report(battle="battle-1")
    camp.settle()
    assert [(r["winner"], r["round"]) for r in camp.sheet("battles")] == [
        ("nobody", 1),
        ("black", 1),
    ]
    camp.order("end-round", seat="umpire")
    assert camp.state.round == 2


@pytest.mark.rule("warband.report")
@pytest.mark.parametrize(
    ("result", "rule", "words"),
    [
        ({"winner": "green"}, "warband.report", "no side 'green'"),
        ({"losses": {"green-captain-1": 1}}, "warband.report", "did not go"),
        ({"losses": {GROUP: 4}}, "warband.report", "has 3 figures, so cannot lose 4"),
        ({"kills": {GROUP: 1}}, "sandstorm.experience", "not a hero"),
        ({"points": {"red": 1}}, "warband.report", "no points"),
    ],
)
def test_results_that_are_refused(result, rule, words):
    with refused(rule, words):
        desert(players=3).fight(**result)


@pytest.mark.rule("warband.standings")
@pytest.mark.parametrize(
    ("winner", "blue_xp", "winners"),
    [("red", 30, ["red"]), (None, 30, ["blue"]), (None, 20, ["red", "blue"])],
)
def test_most_wins_and_then_the_rating_takes_the_campaign(winner, blue_xp, winners):
    camp = desert(standing(CAPTAIN), standing({**CAPTAIN, "xp": blue_xp}), rounds=1)
    camp.fight(winner=winner)
    camp.settle()
    assert camp.state.winners == winners
    won, drawn = (1, 0) if winner else (0, 1)
    records = [(r["side"], r["won"], r["drawn"], r["lost"]) for r in camp.sheet("standings")]
    assert records == [("red", won, drawn, 0), ("blue", 0, drawn, won)]


@pytest.mark.rule("warband.report")
def test_each_player_sends_in_his_own_part_and_one_approval_takes_both(service):
    game = stored(service, players=3)
    game.send("umpire", "open-battle", sides=["red", "blue"])
    forms = {seat: view(Sight(game.game, seat)).results for seat in ("red", "green")}
    assert (len(forms["red"]), forms["green"]) == (1, [])
    assert BRUN in str(forms["red"])
    assert "blue-champion-1" not in str(forms["red"])

    claims = {"valuables": {"red": 1}, "kills": {BRUN: 2}}
    game.send("red", "submit", input={"type": "report", "winner": "red", **claims})
    waiting = "No result of Battle 1 has come in from the Blue Company."
    assert waiting in view(Sight(game.game, "umpire")).alerts
    # What blue says of the winner and of red's warriors counts for nothing.
    fates = {"blue-champion-1": "dead", BRUN: "dead"}
    game.send("blue", "submit", input={"type": "report", "winner": "blue", "fates": fates})
    game.send("umpire", "approve", submission="result-1")
    assert (row(game, BRUN)["xp"], row(game, "blue-champion-1")) == (12, None)
    assert game.sheet("battles")[0]["winner"] == "red"
    assert game.verifies()


@pytest.mark.rule("warband.report")
def test_a_battle_that_the_engine_plays_has_the_same_effect_as_its_result_typed_in(service):
    played, typed = stored(service, battles="engine"), stored(service)
    for game in (played, typed):
        game.send("umpire", "open-battle", sides=["red", "blue"])
    [battle] = battles_in_play(played.game)
    play_to_the_end(service, battle.id)
    result = played.game.records()[-1].input
    assert result["losses"]
    service.act(typed.id, "umpire", result)
    for sheet in ("ledger", "roster", "leaders", "baggage", "standings"):
        assert played.sheet(sheet) == typed.sheet(sheet)


@pytest.mark.rule("warband.ledger")
def test_a_warrior_goes_to_the_table_as_he_stands_and_a_skill_is_only_a_name(service):
    brun = {**CHAMPION, "profile": {"t": 4}, "traits": ["never-runs"], "skills": ["leader"]}
    absent = {**CHAMPION, "name": "Claus", "misses": 1}
    game = stored(service, standing(CAPTAIN, brun, absent, SPEARMEN, water=7), battles="engine")
    game.send("umpire", "open-battle", sides=["red", "blue"])
    [battle] = battles_in_play(game.game)
    sheet = battle.state().scenario["private"]["red"]
    assert [(w["name"], w["number"]) for w in sheet["warriors"]] == [
        ("Adelbert", 1),
        ("Brun", 1),
        ("Spearman", 3),
    ]
    hero = sheet["warriors"][1]
    assert (hero["profile"]["t"], hero["gear"], sheet["water"]) == (4, ["sword"], 7)
    assert hero["traits"] == ["hero", "never-runs", "skill: leader"]


@pytest.mark.rule("warband.rounds")
def test_a_warband_with_nobody_fit_to_fight_loses_and_the_campaign_goes_on(service):
    game = stored(service, standing({**CAPTAIN, "misses": 1}), battles="engine")
    game.send("umpire", "open-battle", sides=["red", "blue"])
    play_to_the_end(service, battles_in_play(game.game)[0].id)
    assert (game.sheet("battles")[0]["winner"], game.state.round) == ("blue", 2)


@pytest.mark.parametrize("players", sampled([3, 8], quick=[3]))
def test_bots_play_a_campaign_of_typed_results(service, players):
    options = {"players": players, "battles": "table", "rounds": 3}
    game = Driver.start(service, "warband/desert", options=options)
    play_to_the_end(service, game.id)
    assert len(game.sheet("battles")) == 3 * (players // 2)
    assert game.verifies()


def amend(game, **order):
    """Give a 1 for each new die that the amendment needs."""
    order = {"reason": "Brun lived", "dice": [], **order}
    while needs := game.preview("amend", **order).needs:
        order["dice"].append([1] * needs.dice.count)
    return order


@pytest.mark.rule("umpire.amend")
@pytest.mark.parametrize("second", ["table", "engine"])
def test_a_hero_marked_dead_by_mistake_comes_back_with_his_sword_and_his_experience(
    service, second
):
    claus = {**CHAMPION, "name": "Claus"}
    game = stored(service, standing(CAPTAIN, {**CHAMPION, "xp": 7}, claus, SPEARMEN))
    game.send("umpire", "open-battle", sides=["red", "blue"])
    game.send("umpire", "report", winner="blue")
    assert row(game, BRUN)["xp"] == 8
    game.power("remove-piece", piece=BRUN)
    mistake = game.game.seq
    game.send("red", "hire", kind="champion", name="Dieter")
    game.send("umpire", "open-battle", sides=["red", "blue"], played=second)
    game.send("umpire", "report", winner="blue")

    [misfit] = game.preview("amend", **amend(game, seq=mistake, drop=True)).misfits
    assert (misfit.seq, misfit.rule) == (mistake + 1, "warband.muster")
    with pytest.raises(Refused, match="no longer fits"):
        game.power("amend", seq=mistake, drop=True)
    assert row(game, BRUN) is None

    game.power(
        "amend", **amend(game, seq=mistake, drop=True, settle=[{"seq": misfit.seq, "drop": True}])
    )
    [back] = [r for r in game.sheet("roster", turn=2) if r["id"] == BRUN]
    assert (back["gear"], back["xp"]) == (["sword"], 8)
    # He was at the second battle after all, and Dieter was never paid for.
    assert (row(game, BRUN)["gear"], row(game, BRUN)["xp"]) == (["sword"], 9)
    assert game.values["red.gold"] == 100
    assert game.verifies()


@pytest.mark.rule("umpire.amend")
def test_a_death_that_was_typed_into_a_result_is_amended_too(service):
    game = stored(service, standing(CAPTAIN, {**CHAMPION, "xp": 8}, SPEARMEN))
    for fates in ({BRUN: "dead"}, {}):
        game.send("umpire", "open-battle", sides=["red", "blue"])
        game.send("umpire", "report", fates=fates)
    blue = [r for r in game.sheet("ledger") if r["holder"] == "blue"]
    game.power("amend", **amend(game, seq=2, input={"type": "report"}))
    # One more hero explores, so those were new rolls. Blue's dice, which follow, fall as before.
    assert (row(game, BRUN)["gear"], row(game, BRUN)["xp"]) == (["sword"], 8 + 2)
    after = [r for r in game.sheet("ledger") if r["holder"] == "blue"]
    assert [r["change"] for r in after] == [r["change"] for r in blue]
