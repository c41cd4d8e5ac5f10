"""Holdings, captives, gifts and trades."""

import pytest

from tests.campaign.club.league import League

pytestmark = pytest.mark.rule("club.trades")


@pytest.fixture
def league(service):
    league = League.of(service, 3)
    league.umpire("set-holding", holding="mill", owner="bees")
    return league


def test_one_record_books_both_sides_of_a_trade(league):
    offered = league.send("ants", "trade", to="bees", goods={"gold": 7}, for_holdings=["mill"])
    assert league.gold("ants", "bees") == [10, 10]
    assert league.send("bees", "accept") == offered + 1
    assert (league.gold("ants", "bees"), league.owners()["mill"]) == ([3, 17], "ants")
    assert league.verifies()


@pytest.mark.parametrize(
    ("gift", "problem"),
    [
        ({"goods": {"gold": 11}}, "Ants has 10 Gold, not 11"),
        ({"holdings": ["mill"]}, "Ants does not hold The Mill"),
        ({"captives": ["cats-chief"]}, "does not hold Chief captive"),
        ({"goods": {"figures": 1}}, "no resource or thing 'figures'"),
        ({"goods": {"gold": 0}}, "Say what is to change hands"),
        ({"to": "ants", "goods": {"gold": 1}}, "another seat"),
    ],
)
def test_a_gift_that_is_not_held_is_refused(league, gift, problem):
    with league.refuses(problem):
        league.send("ants", "give", **{"to": "bees", **gift})


def test_a_trade_is_checked_again_when_it_is_accepted(league):
    league.send("ants", "trade", to="bees", goods={"gold": 7}, for_holdings=["mill"])
    league.send("ants", "give", to="cats", goods={"gold": 5})
    with league.refuses("Ants no longer has 7 Gold"):
        league.send("bees", "accept")


def test_nothing_is_lost_over_a_limit(league):
    league.power("correct", set={"bees.gold": 25})
    with league.refuses("Bees has no room for 6 Gold"):
        league.send("ants", "give", to="bees", goods={"gold": 6})


def test_a_campaign_may_have_no_trades(service):
    league = League.of(service, 2, trades=False)
    assert "give" not in league.offered("ants")
    with league.refuses("no gifts or trades"):
        league.send("ants", "give", to="bees", goods={"gold": 1})


@pytest.mark.rule("club.holdings")
def test_a_captive_is_passed_on_and_ransomed(league):
    league.umpire("played", sides=["ants", "bees"], winner="bees", fates={"ants-chief": "captured"})
    league.send("bees", "give", to="cats", captives=["ants-chief"])
    assert league.owners()["ants-chief"] == "cats"
    league.send("ants", "trade", to="cats", goods={"gold": 5}, for_captives=["ants-chief"])
    league.send("cats", "accept")
    assert (league.values["ants-chief.fate"], league.values["ants.figures"]) == ("survived", 11)
    assert "ants-chief" not in league.owners()


@pytest.mark.rule("club.holdings")
def test_holdings_are_dealt_evenly_or_not_at_all(league):
    with league.refuses("1 holding to deal"):
        league.umpire("deal-holdings")
    for name in ("The Keep", "The Mine", "The Well"):
        league.umpire("add-holding", name=name)
    league.umpire("deal-holdings")
    owners = [owner for id, owner in league.owners().items() if id != "mill"]
    assert sorted(owners, key=str) == [None, "ants", "bees", "cats"]
    assert league.verifies()


def test_a_captive_cannot_be_dismissed_from_under_his_captor(service):
    league = League.of(service, 2, books="closed")
    league.umpire("played", sides=["ants", "bees"], winner="ants", fates={"bees-chief": "captured"})
    assert league.offered("bees")["dismiss"].values("piece") == ["bees-foot"]
    with league.refuses("Ants holds Chief captive"):
        league.send("bees", "dismiss", piece="bees-chief")
