"""Results that need no umpire, and those that do."""

import pytest

from campaign.reading.sight import Sight
from campaign.reading.views import view
from tests.campaign.club.league import League

pytestmark = pytest.mark.rule("club.results")

WON = {"points": {"ants": 9, "bees": 4}}


def send_in(league, seat, **result):
    return league.send(seat, "submit", input={"type": "report", **result})


def umpire_is_needed(league):
    return any("approve" in prompt.types for prompt in league.state.prompts)


def figures(league):
    return [league.values[f"{seat}-foot.figures"] for seat in ("ants", "bees")]


@pytest.fixture
def claimed(service):
    league = League.of(service, 3)
    league.send("ants", "played", sides=["bees"], losses={"ants-foot": 2}, **WON)
    return league


def test_a_result_waits_for_the_rival_and_not_for_the_umpire(claimed):
    assert (claimed.battle("battle-1")["status"], figures(claimed)) == ("to be confirmed", [10, 10])
    assert not umpire_is_needed(claimed)
    for seat in ("ants", "cats"):
        with claimed.refuses("waits for|is not in"):
            claimed.send(seat, "confirm", battle="battle-1")
    claimed.send("bees", "confirm")
    assert (claimed.battle("battle-1")["winner"], figures(claimed)) == ("ants", [8, 10])
    assert claimed.verifies()


def test_each_side_tells_its_own_losses(claimed):
    send_in(claimed, "bees", winner="ants", losses={"bees-foot": 5}, note="Well fought")
    row = claimed.battle("battle-1")
    assert (row["points"], row["note"], figures(claimed)) == (WON["points"], "Well fought", [8, 5])


def test_the_rivals_form_has_the_outcome_and_only_his_own_side(claimed):
    [form] = view(Sight(claimed.game, "bees")).results
    fields = {field.name: field for field in form.fields}
    assert (fields["winner"].default, fields["points"].default) == ("ants", WON["points"])
    assert [choice.value for choice in fields["losses"].choices] == ["bees-foot"]
    assert view(Sight(claimed.game, "cats")).results == []


def test_two_players_who_both_say_what_they_played_mean_one_battle(claimed):
    claimed.send("bees", "played", sides=["bees", "ants"], **WON)
    assert [row["status"] for row in claimed.sheet("battles")] == ["played"]


@pytest.mark.parametrize(
    "theirs",
    [
        {"winner": "bees"},
        {"winner": "nobody", **WON},
        {"points": {"ants": 9, "bees": 5}},
        {**WON, "losses": {"ants-foot": 3}},
    ],
    ids=["winner", "draw", "points", "losses"],
)
def test_only_a_disagreement_needs_the_umpire(claimed, theirs):
    send_in(claimed, "bees", **theirs)
    assert (claimed.battle("battle-1")["status"], figures(claimed)) == ("with the umpire", [10, 10])
    assert umpire_is_needed(claimed)
    claimed.umpire("approve", submission="result-1")
    assert (claimed.battle("battle-1")["winner"], umpire_is_needed(claimed)) == ("ants", False)


def test_the_players_can_settle_a_disagreement_themselves(claimed):
    send_in(claimed, "bees", winner="bees")
    send_in(claimed, "bees", **WON)
    assert claimed.battle("battle-1")["winner"] == "ants"


def test_a_battle_that_was_never_played_is_disputed_and_called_off(claimed):
    claimed.send("bees", "dispute", reason="We have not played")
    assert umpire_is_needed(claimed)
    claimed.umpire("cancel", reason="It was not played")
    assert (claimed.battle("battle-1")["status"], umpire_is_needed(claimed)) == (
        "called off",
        False,
    )


def test_a_strangers_word_counts_for_nothing(service):
    league = League.of(service, 3, results="first")
    battle = league.arrange("ants", "bees")
    send_in(league, "cats", battle=battle, winner="ants")
    assert league.battle(battle)["status"] == "with the umpire"


def test_a_result_that_breaks_a_rule_goes_to_the_umpire(service):
    league = League.of(service, 3, results="first")
    league.send("ants", "played", sides=["bees"], losses={"cats-foot": 1}, **WON)
    assert league.battle("battle-1")["status"] == "with the umpire"
    assert league.values["cats-foot.figures"] == 10


def test_a_result_that_broke_a_rule_counts_once_its_sender_has_mended_it(service):
    league = League.of(service, 3)
    league.send("ants", "played", sides=["bees"], losses={"cats-foot": 1}, **WON)
    league.send("bees", "confirm")
    league.send("ants", "played", sides=["bees"], losses={"cats-foot": 2}, **WON)
    assert league.battle("battle-1")["status"] == "with the umpire"
    league.send("ants", "played", sides=["bees"], losses={"ants-foot": 1}, **WON)
    assert (league.battle("battle-1")["winner"], figures(league)) == ("ants", [9, 10])


def test_on_the_first_word_the_rival_adds_his_own_side_once(service):
    league = League.of(service, 2, results="first")
    league.send("ants", "played", sides=["bees"], losses={"ants-foot": 2}, **WON)
    assert (league.battle("battle-1")["winner"], figures(league)) == ("ants", [8, 10])
    with league.refuses("already has its result"):
        send_in(league, "bees", battle="battle-1", winner="bees")
    with league.refuses("not on the roster of Bees"):
        league.send("bees", "my-side", losses={"ants-foot": 8})
    with league.refuses("has been entered already"):
        league.send("bees", "played", rival="ants", **WON)
    league.send("bees", "my-side", losses={"bees-foot": 5}, fates={"bees-chief": "captured"})
    assert (figures(league), league.owners()["bees-chief"]) == ([8, 5], "ants")
    assert "my-side" not in league.offered("bees")
    assert league.verifies()


@pytest.mark.parametrize(
    ("told", "words"),
    [
        ({"losses": {"bees-foot": 9}}, "Losses (Foot): 9"),
        ({"fates": {"bees-chief": "dead"}}, "Leaders' fates (Chief): dead"),
        ({"loot": {"bees-gold": -9}}, ": -9"),
    ],
)
def test_a_first_word_that_tells_of_the_rivals_side_waits_for_him(service, told, words):
    league = League.of(service, 2, results="first")
    league.send("ants", "played", rival="bees", **told, **WON)
    assert league.battle("battle-1")["status"] == "to be confirmed"
    [asked] = (p.text for p in league.prompts if "confirm" in p.types)
    assert asked.endswith(f"{words}.")
    league.send("bees", "dispute", reason="That is not what I lost")
    assert umpire_is_needed(league)
    assert (figures(league), league.gold("bees")) == ([10, 10], [10])


def test_what_the_rival_confirms_of_his_side_is_taken_once(service):
    league = League.of(service, 2, results="first")
    league.send("ants", "played", rival="bees", losses={"ants-foot": 1, "bees-foot": 9}, **WON)
    league.send("bees", "confirm")
    assert (figures(league), "my-side" in league.offered("bees")) == ([9, 1], False)


@pytest.mark.parametrize(
    ("result", "winners"),
    [
        ({"points": {"ants": 3, "bees": 3}}, []),
        ({"points": {"bees": 1}}, ["bees"]),
        ({**WON, "winner": "bees"}, ["bees"]),
        ({**WON, "winner": "nobody"}, []),
        ({"winners": ["bees", "ants"]}, ["bees", "ants"]),
    ],
)
def test_with_no_winner_most_points_win(service, result, winners):
    league = League.of(service, 3)
    sides = ["ants", "bees", "cats"] if "winners" in result else ["ants", "bees"]
    league.umpire("played", sides=sides, **result)
    assert league.battle("battle-1")["winners"] == winners


def test_a_confirmed_result_can_be_amended(claimed):
    sent = claimed.game.seq
    claimed.send("bees", "confirm")
    lost = {"type": "played", "sides": ["bees"], "points": {"ants": 4, "bees": 9}}
    claimed.power("amend", seq=sent, input=lost)
    assert (claimed.battle("battle-1")["winner"], figures(claimed)) == ("bees", [10, 10])
    assert claimed.verifies()
