"""A force's own books, kept by hand."""

import pytest

from tests.campaign.club.league import FILE, League

pytestmark = pytest.mark.rule("campaign.books")

BOOKS = FILE | {
    "fields": {"veteran": {"name": "Veteran", "start": False}},
    "things": {"rope": {"name": "Stout Rope"}},
}
# A campaign in turns starts with a seat.
SEATED = FILE | {"seats": [{"id": "owls", "name": "Owls"}]}


@pytest.fixture
def league(service):
    return League.of(service, 2, BOOKS)


@pytest.fixture
def strict(service):
    return League.of(service, 2, BOOKS, books="approved")


def row(league, id):
    return next(r for r in league.sheet("roster") + league.sheet("leaders") if r["id"] == id)


def change(league, piece="ants-foot", by="ants", **fields):
    return league.send(by, "change-warrior", piece=piece, reason="round 1", **fields)


def test_a_warrior_is_hired_changed_and_retired(league):
    gear = ["Two-handed Épée", "stout rope", "Dagger", "Dagger"]
    hire = {"name": "Greta", "leader": True, "gear": gear, "resources": {"gold": -4}}
    league.send("ants", "add-warrior", reason="from the tavern", **hire)
    assert row(league, "ants-greta")["gear"] == [
        "Stout Rope",
        "Two-handed Épée",
        "Dagger",
        "Dagger",
    ]
    assert league.state.counts["ants"] == {"gold": 6, "figures": 12}
    fields = {"add": {"xp": 3}, "text": {"injuries": "Leg wound"}, "flags": {"veteran": True}}
    change(league, "ants-greta", gain=["Axe"], lose=["dagger", "Stout Rope"], **fields)
    change(league, "ants-greta", add={"xp": -1}, name="Old Greta", fate="dead")
    greta = row(league, "ants-greta")
    assert [greta[key] for key in ("name", "xp", "injuries", "veteran", "fate", "gear")] == [
        *("Old Greta", 2, "Leg wound", True, "dead"),
        ["Two-handed Épée", "Dagger", "Axe"],
    ]
    change(league, "ants-greta", text={"injuries": "Leg wound"}, clear=["injuries"])
    assert row(league, "ants-greta")["injuries"] == ""
    change(league, figures=14)
    assert (row(league, "ants-foot")["size"], league.state.counts["ants"]["figures"]) == (14, 15)
    league.send("ants", "retire-warrior", piece="ants-foot", reason="disbanded")
    assert league.state.counts["ants"]["figures"] == 1
    assert "from the tavern" in str(league.story("bees"))
    assert league.verifies()


@pytest.mark.parametrize(
    ("type", "fields", "problem"),
    [
        ("change-warrior", {"piece": "bees-foot", "figures": 1}, "not on the roster of Ants"),
        ("retire-warrior", {"piece": "bees-foot"}, "not on the roster of Ants"),
        ("roll-for-warrior", {"piece": "bees-foot", "dice": "d6"}, "not on the roster of Ants"),
        ("change-resources", {"seat": "bees", "resources": {"gold": -1}}, "Only the umpire"),
        ("change-resources", {"resources": {"gold": -11}}, "has 10 Gold, not 11"),
        ("change-resources", {"resources": {"gold": 21}}, "allows 20 more"),
        ("change-resources", {"resources": {"wins": 1}}, "no resource or thing 'wins'"),
        ("change-resources", {"resources": {"gold": 0}}, "change nothing"),
        ("change-warrior", {"piece": "ants-foot", "figures": 10, "name": "Foot"}, "change nothing"),
        ("change-warrior", {"piece": "ants-foot", "add": {"xp": -1}}, "change nothing"),
        ("change-warrior", {"piece": "ants-foot", "add": {"injuries": 1}}, "no number 'injuries'"),
        ("change-warrior", {"piece": "ants-foot", "text": {"side": "bees"}}, "no text field"),
        ("change-warrior", {"piece": "ants-foot", "lose": ["Axe"]}, "has no 'Axe'"),
        ("change-warrior", {"piece": "ants-foot", "fate": "dead"}, "is a unit"),
        ("change-warrior", {"piece": "ants-chief", "figures": 2}, "one figure"),
        ("change-warrior", {"piece": "ants-foot", "name": "chief"}, "on the roster already"),
        ("add-warrior", {"name": " FOOT"}, "on the roster already"),
        ("add-warrior", {"name": "Ogre", "kind": "ogre"}, "no kind 'ogre'"),
        ("roll-for-warrior", {"piece": "ants-foot", "dice": " "}, "Give some dice"),
    ],
)
@pytest.mark.parametrize("books", ["open", "approved"])
def test_what_is_refused(service, books, type, fields, problem):
    league = League.of(service, 2, BOOKS, books=books)
    with league.refuses(problem):
        league.send("ants", type, reason="why not", **fields)


@pytest.mark.parametrize("pace", ["free", "turns"])
def test_closed_books_are_the_umpires_alone(service, pace):
    league = League.of(service, 2, SEATED, books="closed", pace=pace)
    assert "add-warrior" not in league.offered("ants")
    with league.refuses("The umpire keeps"):
        change(league, figures=3)
    change(league, by="umpire", figures=3)
    league.umpire("change-resources", seat="bees", resources={"gold": 2}, reason="a prize")
    assert (row(league, "ants-foot")["figures"], league.gold("ants", "bees")) == (3, [10, 12])


def test_in_turns_a_seat_that_is_done_still_keeps_its_books(service):
    league = League.of(service, 2, SEATED, pace="turns")
    league.send("ants", "done")
    change(league, add={"xp": 2})
    assert row(league, "ants-foot")["xp"] == 2


def test_a_captive_is_not_his_own_seats_to_free(league):
    league.umpire("played", sides=["ants", "bees"], winner="bees", fates={"ants-chief": "captured"})
    with league.refuses("Bees holds Chief captive"):
        change(league, "ants-chief", fate="escaped")
    with league.refuses("Bees holds Chief captive"):
        league.send("ants", "retire-warrior", piece="ants-chief", reason="spite")
    league.send("ants", "bring-roster", units=[{"name": "Horse"}], reason="spite")
    assert row(league, "ants-chief")["fate"] == "captured"


def test_a_new_warrior_keeps_his_id_in_an_amendment(league):
    seq = league.send("ants", "add-warrior", name="Greta", reason="hired")
    change(league, "ants-greta", add={"xp": 2}, name="Greta", figures=1)
    mended = {"type": "add-warrior", "name": "Gerda", "figures": 5, "reason": "hired"}
    league.power("amend", seq=seq, input=mended)
    assert [row(league, "ants-greta")[key] for key in ("name", "figures", "xp")] == ["Gerda", 5, 2]
    assert league.verifies()


@pytest.mark.rule("campaign.own-dice")
@pytest.mark.parametrize("pace", ["free", "turns"])
def test_real_dice_for_a_warrior_hold_nobody_else_up(service, pace):
    league = League.of(service, 2, SEATED, books="approved", pace=pace)
    league.umpire("set-dice", seat="ants", real=True)
    league.send("ants", "roll-for-warrior", piece="ants-chief", dice="2d6+1", reason="an advance")
    league.send("bees", "roll-for-warrior", piece="bees-chief", dice="d66", reason="an injury")
    league.send("ants", "roll", faces=[3, 5])
    story = str(league.story("bees"))
    assert "Ants rolls 2d6+1 for Chief: an advance" in story
    assert "3 + 5, +1 modifier = 9" in story
    assert league.verifies()


@pytest.mark.rule("campaign.approval")
def test_an_approved_change_waits_and_undoes_nothing_that_came_between(strict):
    change(strict, add={"xp": 2}, gain=["Pikes"], figures=10, resources={"gold": -3})
    [waiting] = strict.sheet("proposals")
    for words in ("round 1", "Experience +2", "Foot gains Pikes", "Gold -3"):
        assert words in waiting["terms"]
    assert (row(strict, "ants-foot")["xp"], strict.gold("ants")) == (0, [10])
    for seat in ("ants", "bees"):
        with strict.refuses("not waiting for"):
            strict.send(seat, "accept", proposal=waiting["id"])
    strict.umpire("played", sides=["ants", "bees"], winner="bees", losses={"ants-foot": 4})
    strict.umpire("accept")
    foot = row(strict, "ants-foot")
    assert (foot["xp"], foot["gear"], foot["figures"], strict.gold("ants")) == (
        2,
        ["Pikes"],
        6,
        [7],
    )
    assert strict.verifies()


@pytest.mark.rule("campaign.approval")
def test_a_change_is_checked_again_when_it_is_accepted(strict):
    strict.send("ants", "add-warrior", name="Ogre", resources={"gold": -8}, reason="hired")
    strict.send("ants", "give", to="bees", goods={"gold": 5})
    with strict.refuses("has 5 Gold, not 8"):
        strict.umpire("accept")
    with strict.refuses("Send retire-warrior"):
        strict.send("ants", "dismiss", piece="ants-foot")


@pytest.mark.rule("campaign.approval")
def test_loot_that_both_players_agree_on_still_goes_to_the_umpire(strict):
    strict.send("ants", "played", rival="bees", winner="ants", loot={"ants-gold": 9})
    strict.send("bees", "confirm")
    assert (strict.sheet("battles")[0]["status"], strict.gold("ants")) == ("with the umpire", [10])
    strict.preview("approve", submission="result-1")
    strict.umpire("approve", submission="result-1")
    assert strict.gold("ants") == [19]


@pytest.mark.rule("campaign.approval")
def test_loot_that_is_added_to_a_result_waits_as_a_change(service):
    league = League.of(service, 2, books="approved", results="first")
    league.send("ants", "played", rival="bees", winner="ants")
    with league.refuses("no loot of your own 'ants-gold'"):
        league.send("bees", "my-side", loot={"ants-gold": -5})
    league.send("bees", "my-side", losses={"bees-foot": 1}, loot={"bees-gold": 5})
    assert (row(league, "bees-foot")["figures"], league.gold("bees")) == (9, [10])
    league.umpire("accept")
    assert league.gold("bees") == [15]
