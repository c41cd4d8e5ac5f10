"""A file's names and order, wherever a player reads them."""

import pytest

from campaign.reading.sight import Sight
from campaign.reading.views import view
from tests.campaign.club.league import League
from tests.driving import Driver

FILE = {
    "extends": "open/league",
    "resources": {"sup": {"name": "Supplies", "start": 3}, "gp": {"name": "Crowns", "start": 9}},
    "fields": {"rep": {"name": "Renown"}},
    "newcomer": {"units": [{"name": "Foot", "figures": 10}]},
}


@pytest.fixture
def league(service):
    return League.of(service, 2, FILE)


def test_a_view_has_the_files_names_in_the_files_order(league):
    seen = view(Sight(league.game, "ants"))
    assert list(seen.labels.items())[:6] == [
        *[("sup", "Supplies"), ("gp", "Crowns"), ("xp", "Experience")],
        *[("injuries", "Injuries"), ("skills", "Skills"), ("rep", "Renown")],
    ]
    assert seen.labels["turn"] == "Round"
    assert list(seen.counts["ants"])[:2] == ["sup", "gp"]
    assert [row["id"] for row in league.sheet("baggage")] == ["sup", "gp"] * 2
    fields = ["xp", "injuries", "skills", "rep"]
    assert [column for column in league.sheet("roster")[0] if column in fields] == fields


def test_a_house_rule_changes_the_order(league):
    league.power("house-rule", set={"shown.resources": ["gp"]})
    assert list(view(Sight(league.game, "ants")).counts["ants"])[:2] == ["gp", "sup"]


def test_only_the_turns_since_an_opening_can_be_asked_for(service):
    league = Driver.start(service, {**FILE, "opening": {"turn": 4}})
    league.send("umpire", "close-round")
    assert view(Sight(league.game, "umpire")).turns == [4, 5]
    assert view(Sight(league.game, "umpire", turn=4)).turns == [4, 5]
