"""Each step of a ladder, in `open/ladder`. The values are worked out by hand from its file."""

import pytest

from tests.campaign.rules.open_campaign.examples import uncorrected

FIRST, SECOND, THIRD = (f"coast-{n}-section" for n in ("first", "second", "third"))
STEADY = 34


@pytest.fixture
def game():
    with uncorrected("open/ladder", "coast", "hills") as game:
        game.roll("coast", 1, 2, 3)
        game.roll("hills", 4, 5, 6)
        yield game


def fight(game, winner="coast", *rolls, outlook=STEADY, **result):
    """The rolls are the Coast's, for its fallen leaders."""
    game.enter("coast", "hills", winner=winner, **result)
    game.roll("coast", *rolls, outlook)
    game.roll("hills", STEADY)


def both(game, field):
    return tuple(game.cells("seats", seat, field)[0] for seat in ("coast", "hills"))


def men(game, section):
    return game.cells("roster", section, "figures", "wounded")


def second_pair(game):
    for name in ("North", "South"):
        game.send("umpire", "add-seat", name=name)


def test_01_a_platoon_has_sections_and_named_leaders(game):
    second_pair(game)
    for seat, names in {"coast": "Avery Brandt Coyle", "north": "Garrow Hale Ives"}.items():
        assert [row["figures"] for row in game.sheet("roster") if row["side"] == seat] == [10] * 3
        assert [r["name"] for r in game.sheet("leaders") if r["side"] == seat] == names.split()


def test_02_the_leaders_backgrounds_are_rolled(game):
    backgrounds = [row["background"] for row in game.sheet("leaders")]
    assert backgrounds == ["Salt raker", "Salt raker", "Muleteer", "Muleteer", "Smuggler", "Cadet"]
    assert (both(game, "men"), both(game, "colonel")) == ((0, 1), (0, 1))


def test_03_a_win_moves_the_pair_up_or_down(game):
    rungs = []
    for winner in ("coast", "nobody", "hills", "hills"):
        fight(game, winner)
        rungs.append(both(game, "rung"))
    assert rungs == [(4, 4), (4, 4), (3, 3), (2, 2)]


def test_04_the_rung_says_which_of_six_battles_is_played(game):
    game.refuses("rung 6", "coast", "challenge", rival="hills", kind="fort")
    for winner in ["hills"] * 2 + ["coast"] * 6:
        fight(game, winner)
    kinds = [battle.kind for battle in game.ruleset.board(game.state).pieces("battle")]
    assert kinds == ["wells", "pans", "landing", "pans", "wells", "bridge", "pass", "fort"]


def test_05_the_side_with_the_initiative_attacks(game):
    assert both(game, "attacks") == (True, False)
    fight(game, "hills")
    fight(game, "nobody")
    assert both(game, "attacks") == (False, True)


def test_06_support_depends_on_the_rung_and_the_colonel(game):
    assert both(game, "support") == (8, 8 // 2 + 1)
    fight(game)
    game.send("coast", "challenge", rival="hills")
    game.send("hills", "accept")
    told = {prompt.seat: prompt.text for prompt in game.prompts if "to be played" in prompt.text}
    assert "against The Hill Guard. One span over a dry gorge. You attack" in told["coast"]
    assert "with support 11 and" in told["coast"]
    assert "You defend, with support 5 and" in told["hills"]


def test_07_the_mens_opinion_modifies_morale(game):
    fight(game)
    assert (both(game, "men"), both(game, "morale")) == ((2, 2), (8, 8))
    fight(game, "hills", losses={FIRST: 8, SECOND: 8, THIRD: 8})
    assert (both(game, "men"), both(game, "morale")) == ((2 + 1 - 12 // 2, 4), (7, 9))


def test_08_each_player_records_losses(game):
    game.send("coast", "played", rival="hills", winner="hills", losses={FIRST: 4})
    game.send("hills", "played", rival="coast", winner="hills", losses={"hills-third-section": 2})
    assert (game["coast.figures"], game["hills.figures"]) == (33 - 3, 33 - 1)


def test_09_half_are_dead_a_quarter_miss_a_game_and_a_quarter_return(game):
    fight(game, "hills", losses={FIRST: 8, SECOND: 4, THIRD: 1})
    assert [men(game, each) for each in (FIRST, SECOND, THIRD)] == [(4, 2), (7, 1), (10, 0)]


@pytest.mark.parametrize(("winner", "left"), [("coast", [10, 7]), ("hills", [9, 6])])
def test_10_the_winner_first_recovers_the_difference_in_morale(game, winner, left):
    tallies = {"coast-nerve": 7, "hills-nerve": 3}
    fight(game, winner, losses={FIRST: 2, SECOND: 6}, tallies=tallies)
    assert [men(game, each)[0] for each in (FIRST, SECOND)] == left


def test_11_the_wounded_rejoin_after_the_next_game(game):
    fight(game, losses={FIRST: 8})
    game.close_rounds()
    assert men(game, FIRST) == (4, 2)
    fight(game)
    assert men(game, FIRST) == (6, 0)


def test_12_fallen_leaders_roll_for_their_fate(game):
    leaders = ["coast-avery", "coast-brandt", "coast-coyle"]
    fight(game, "coast", 4, 1, 3, 1, losses=dict.fromkeys(leaders, 1))
    assert [game[f"{id}.fate"] == "dead" for id in leaders] == [False, True, False]
    assert [game[f"{id}.in-hospital"] for id in leaders] == [None, None, 1]


def test_13_a_wounded_leader_misses_games_and_a_man_is_promoted(game):
    promote = {"action": "promote", "picks": {"section": FIRST}}
    game.refuses("three fit leaders", "coast", "do", **promote)
    fight(game, "coast", 2, 2, losses={"coast-brandt": 1})
    game.send("coast", "do", **promote)
    game.send("coast", "card", card="moss")
    game.roll("coast", 3)
    (moss,) = [row for row in game.sheet("leaders") if row["name"] == "Moss"]
    assert (moss["background"], men(game, FIRST)) == ("Muleteer", (9, 0))
    fight(game, "hills")
    assert game["coast-brandt.in-hospital"] == 1
    fight(game)
    assert game["coast-brandt.in-hospital"] is None


def test_13_a_sergeant_takes_a_dead_lieutenants_place(game):
    fight(game, "coast", 1, losses={"coast-avery": 1})
    game.send("coast", "choose", option="coast-coyle")
    assert game.state.pieces["coast-coyle"].kind == "lieutenant"


def test_14_men_move_between_sections(game):
    fight(game, losses={FIRST: 8})
    picks = {"source": SECOND, "target": FIRST}
    game.refuses("from 1 to 4", "coast", "do", action="transfer", picks=picks | {"number": 5})
    game.send("coast", "do", action="transfer", picks=picks | {"number": 3})
    assert (men(game, FIRST), men(game, SECOND)) == ((7, 2), (7, 0))


def test_15_two_signed_opinions_move_with_results_and_losses(game):
    fight(game, "hills", losses={FIRST: 8, SECOND: 4})
    assert (both(game, "colonel"), both(game, "men")) == ((-1, 2), (1 - 6 // 2, 3))


@pytest.mark.parametrize(("winner", "roll", "outlook"), [("coast", 45, 1), ("nobody", 45, 0)])
def test_16_the_lieutenants_outlook_moves_by_a_modified_roll(game, winner, roll, outlook):
    """A win leaves the opinions at 1 and 2, which add 1. A draw leaves them at 0 and 1."""
    fight(game, winner, outlook=roll)
    assert both(game, "outlook") == (outlook, 0)


def test_17_replacements_are_limited_over_the_campaign(game):
    fight(game, losses={FIRST: 8, SECOND: 8, THIRD: 8})
    game.refuses("its wounded", "coast", "reinforce", unit=FIRST)
    fight(game, "hills")
    for section in (FIRST, SECOND):
        game.send("coast", "reinforce", unit=section, figures=4)
    game.close_rounds()
    game.refuses("replacements", "coast", "reinforce", unit=THIRD, figures=3)
    assert (game["coast.replacements"], men(game, FIRST)) == (2, (10, 0))


def test_18_each_pair_plays_at_its_own_pace(game):
    second_pair(game)
    game.refuses("another front", "coast", "challenge", rival="north")
    game.refuses("another front", "coast", "played", rival="north", winner="coast")
    # The first pair leaves its dice unrolled.
    game.enter("coast", "hills", winner="coast")
    for _ in range(2):
        game.enter("north", "south", winner="south")
    rungs = [game.cells("seats", seat, "front", "rung") for seat in ("coast", "north", "south")]
    assert rungs == [(1, 4), (2, 1), (2, 1)]


def test_19_each_ladder_ends_at_its_own_last_rung(game):
    second_pair(game)
    for _ in range(4):
        fight(game)
    game.refuses("ladder is over", "hills", "challenge", rival="coast")
    assert "The ladder is over for The Hill Guard, in defeat." in game.told
    game.close_rounds()
    for _ in range(3):
        game.enter("north", "south", winner="south")
    game.close_rounds()
    assert (game.state.over, game.state.round, game.state.winners) == (True, 2, ["coast"])
    assert game.verifies()
