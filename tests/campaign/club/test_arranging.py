"""Challenges, pairings, and battles that are not played."""

import pytest

from tests.campaign.club.league import League


@pytest.fixture
def league(service):
    return League.of(service)


@pytest.mark.rule("club.challenges", "club.stakes")
def test_a_challenge_is_fought_for_its_stake_and_its_wager(league):
    league.umpire("set-holding", holding="mill", owner="bees")
    terms = {"stake": "mill", "wager": {"gold": 4}, "day": "2026-03-01"}
    league.send("ants", "challenge", rival="bees", **terms)
    [proposal] = league.sheet("proposals")
    assert proposal["terms"] == "Ants challenges Bees, for The Mill and 4 Gold, on 2026-03-01."
    league.send("bees", "accept")
    assert (league.battle("battle-1")["day"], league.sheet("proposals")) == ("2026-03-01", [])
    with league.refuses("The Mill is at stake"):
        league.send("bees", "give", to="cats", holdings=["mill"])
    league.umpire("report", winner="ants")
    assert (league.owners()["mill"], league.gold("ants", "bees")) == ("ants", [14, 6])
    assert league.verifies()


@pytest.mark.rule("club.stakes")
def test_after_a_draw_nothing_changes_hands(league):
    league.arrange("ants", "bees", stake="mill", wager={"gold": 4})
    league.umpire("report")
    assert (league.owners()["mill"], league.gold("ants", "bees")) == (None, [10, 10])


@pytest.mark.rule("club.stakes")
def test_a_stake_that_has_changed_hands_is_refused(league):
    league.umpire("set-holding", holding="mill", owner="bees")
    league.send("ants", "challenge", rival="bees", stake="mill")
    league.send("bees", "give", to="cats", holdings=["mill"])
    with league.refuses("The Mill has changed hands"):
        league.send("bees", "accept")
    with league.refuses("belongs to Cats, who is not in this battle"):
        league.send("dogs", "challenge", rival="bees", stake="mill")


@pytest.mark.rule("club.proposals")
def test_a_proposal_is_answered_once_and_only_by_those_asked(league):
    league.send("ants", "challenge", rival="bees", others=["cats"])
    for seat in ("ants", "dogs"):
        with league.refuses("is not waiting for"):
            league.send(seat, "accept", proposal="challenge-1")
    league.send("bees", "accept")
    assert league.sheet("battles") == []
    league.send("cats", "accept")
    assert league.pairs() == [["ants", "bees", "cats"]]
    with league.refuses("answered or withdrawn already"):
        league.send("cats", "turn-down", proposal="challenge-1")


@pytest.mark.rule("club.proposals")
@pytest.mark.parametrize(("seat", "answer"), [("bees", "turn-down"), ("ants", "withdraw")])
def test_a_challenge_can_come_to_nothing(league, seat, answer):
    league.send("ants", "challenge", rival="bees")
    with league.refuses("yet to answer your challenge"):
        league.send("ants", "challenge", rival="bees")
    league.send(seat, answer)
    assert (league.sheet("proposals"), league.sheet("battles")) == ([], [])


@pytest.mark.rule("club.challenges")
def test_a_friendly_costs_and_counts_nothing(league):
    league.arrange("ants", "bees", friendly=True)
    league.umpire("report", winner="ants", losses={"bees-foot": 3})
    assert (league.values["bees-foot.figures"], league.values.get("ants.wins")) == (10, None)
    assert league.battle("battle-1")["winners"] == ["ants"]


@pytest.mark.rule("club.unplayed")
def test_an_unplayed_battle_holds_up_nobody_and_is_no_draw(league):
    never = league.arrange("ants", "bees")
    league.umpire("close-round")
    league.umpire("played", sides=["ants", "cats"], winner="ants")
    assert (league.battle(never)["status"], league.battle(never)["winner"]) == (
        "to be played",
        None,
    )
    assert league.state.round == 2


@pytest.mark.rule("club.unplayed")
@pytest.mark.parametrize(
    ("order", "status"),
    [({"type": "postpone"}, "postponed"), ({"type": "cancel", "reason": "Snow"}, "called off")],
)
def test_a_player_needs_his_rivals_consent_to_put_a_battle_off(league, order, status):
    battle = league.arrange("ants", "bees")
    with league.refuses("Cats is not in"):
        league.service.act(league.id, "cats", {**order, "battle": battle})
    league.service.act(league.id, "ants", order)
    assert league.battle(battle)["status"] == "to be played"
    league.send("bees", "accept")
    assert league.battle(battle)["status"] == status


@pytest.mark.rule("club.unplayed")
def test_a_forfeit_gives_the_other_side_the_battle_and_its_stake(league):
    battle = league.arrange("ants", "bees", stake="ford")
    league.send("ants", "forfeit")
    assert (league.battle(battle)["status"], league.battle(battle)["winner"]) == (
        "forfeited",
        "bees",
    )
    assert (league.owners()["ford"], league.values["bees.wins"]) == ("bees", 1)
    with league.refuses("already has its result"):
        league.umpire("report", battle=battle, winner="ants")


@pytest.mark.rule("club.pairings")
def test_a_swiss_round_pairs_winners_and_keeps_its_pairs_when_amended(service):
    league = League.of(service, 5)
    league.umpire("pair")
    assert league.pairs() == [["ants", "bees"], ["cats", "dogs"], ["eels"]]
    first = league.umpire("played", sides=["ants", "bees"], points={"ants": 1, "bees": 9})
    league.umpire("played", sides=["dogs", "cats"], points={"dogs": 5, "cats": 2})
    league.umpire("close-round")
    league.umpire("pair")
    # Bees, Dogs and Eels have 3 points each, and Ants lost by more than Cats did.
    second = [["bees", "dogs"], ["eels", "cats"], ["ants"]]
    assert league.pairs() == second
    won = {"type": "played", "sides": ["ants", "bees"], "winner": "ants"}
    league.power("amend", seq=first, input=won)
    assert league.pairs() == second
    assert league.verifies()


@pytest.mark.rule("club.pairings")
def test_pairings_pass_over_the_absent_and_can_be_altered(service):
    league = League.of(service, 6)
    league.send("bees", "away")
    league.umpire("pair")
    assert league.pairs() == [["ants", "cats"], ["dogs", "eels"], ["foxes"]]
    league.umpire("swap", one="cats", other="foxes")
    assert league.pairs() == [["dogs", "eels"], ["ants", "foxes"], ["cats"]]
    with league.refuses("change no pairing"):
        league.umpire("swap", one="dogs", other="eels")
    with league.refuses("not two seats left"):
        league.umpire("pair")


@pytest.mark.rule("club.pairings")
def test_a_newcomer_is_swapped_in_but_nobody_who_has_played_or_is_away(league):
    league.umpire("pair", day="2026-03-01")
    league.umpire("played", sides=["ants", "bees"], winner="ants")
    league.umpire("add-seat", name="Eels")
    with league.refuses("Ants has no pairing in this round that can still be altered"):
        league.umpire("swap", one="ants", other="cats")
    league.umpire("swap", one="eels", other="cats")
    assert league.pairs() == [["ants", "bees"], ["eels", "dogs"]]
    assert league.sheet("battles")[-1]["day"] == "2026-03-01"
    league.send("cats", "away")
    with league.refuses("Cats has no pairing"):
        league.umpire("swap", one="dogs", other="cats")


@pytest.mark.rule("club.pairings")
def test_the_last_in_the_table_has_no_second_bye_while_another_has_had_none(league):
    league.umpire("bye", seat="cats")
    for winner in ("ants", "ants", "ants", "bees", "bees"):
        league.umpire("played", sides=[winner, "dogs"], winner=winner)
    league.send("dogs", "away")
    league.umpire("close-round")
    league.umpire("pair", system="swiss")
    assert league.pairs() == [["ants", "cats"], ["bees"]]


@pytest.mark.rule("club.pairings")
def test_only_winners_go_on_in_a_knock_out(service):
    league = League.of(service, 3)
    league.umpire("pair", system="knock-out")
    assert league.pairs() == [["ants"], ["bees", "cats"]]
    league.umpire("close-round")
    with league.refuses("has no winner"):
        league.umpire("pair", system="knock-out")
    league.umpire("played", sides=["bees", "cats"], winner="cats")
    league.umpire("pair", system="knock-out")
    assert [sorted(pair) for pair in league.pairs()] == [["ants", "cats"]]


@pytest.mark.rule("club.pairings")
def test_a_seat_whose_rival_retires_stays_in_the_knock_out(service):
    league = League.of(service, 4)
    league.umpire("pair", system="knock-out")
    league.umpire("played", sides=["ants", "dogs"], winner="ants")
    league.send("cats", "retire-seat", reason="Moved away")
    league.umpire("close-round")
    league.umpire("pair", system="knock-out")
    assert league.pairs() == [["ants", "bees"]]


@pytest.mark.rule("club.pairings")
def test_a_knock_out_does_not_drop_a_winner_who_has_another_game(service):
    league = League.of(service, 8)
    league.umpire("pair", system="knock-out")
    for pair in league.pairs():
        league.umpire("played", sides=pair, winner=pair[0])
    league.umpire("close-round")
    league.umpire("played", sides=["ants", "hens"], winner="ants")
    with league.refuses("cannot go on without Ants"):
        league.umpire("pair", system="knock-out")
    league.umpire("close-round")
    league.umpire("pair", system="knock-out")
    assert league.pairs() == [["ants", "dogs"], ["bees", "cats"]]


@pytest.mark.rule("club.pairings")
def test_a_silent_player_is_paired_until_he_is_away_and_stops_nobody(service):
    league = League.of(service, 4)
    for _ in range(4):
        league.umpire("pair")
        [playing] = [pair for pair in league.pairs() if "dogs" not in pair]
        league.umpire("played", sides=playing, winner=playing[0])
        league.umpire("close-round")
    unplayed = [row for row in league.sheet("battles") if row["status"] == "to be played"]
    assert ["dogs" in row["sides"] for row in unplayed] == [True] * 4
    league.umpire("away", seat="dogs")
    league.umpire("forfeit", battle=unplayed[0]["id"], seat="dogs")
    assert league.battle(unplayed[0]["id"])["winner"] == "cats"
    league.umpire("pair")
    assert sorted(seat for pair in league.pairs() for seat in pair) == ["ants", "bees", "cats"]
