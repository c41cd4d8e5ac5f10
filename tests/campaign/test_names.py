"""What a player reads: a file's names and order, what was done, and whose it was."""

import pytest

from battles.engine.schema.errors import Refused
from campaign.reading.luck import luck
from campaign.reading.sight import Sight
from campaign.reading.views import view
from campaign.reading.why import why
from tests.campaign.club.league import League
from tests.campaign.rules.warband.desert import BRUN, stored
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


def said(game, seat="umpire"):
    told = game.story(seat)[-1]
    return [told.heading, *(line.text for line in told.story)]


def test_the_story_a_preview_and_why_use_the_files_names(league):
    change = {"set": {"ants.gp": "+5", "ants-foot.rep": 2}, "reason": "a mistake"}
    assert [each.text for each in league.preview("correct", **change).changes] == [
        "Ants: Crowns: 9 → 14",
        "Foot: Renown: 0 → 2",
    ]
    league.send("umpire", "correct", **change)
    assert said(league, "ants") == [
        "The umpire made a correction",
        "Foot now has Renown: 2.",
        "Ants: Crowns +5 (corrected), now 14.",
    ]
    assert why(Sight(league.game, "ants"), "ants.gp").label == "Ants: Crowns"


def test_the_terminal_and_paper_use_names_and_csv_keeps_ids(league, hongo, http):
    assert "You have: Supplies 3, Crowns 9" in hongo("show", league.id, "--as", "ants").out
    head, _, first, *_ = hongo("sheet", league.id, "ledger").out.splitlines()
    assert head.split()[:2] == ["Record", "Round"]
    assert first.split()[2:4] == ["Ants", "Crowns"]
    assert ",ants,gp," in hongo("sheet", league.id, "ledger", "--csv").out
    paper = http().get(f"/games/{league.id}/roster").text
    assert all(words in paper for words in ("in round 1", "Supplies 3, Crowns 9"))


def test_a_result_that_is_sent_in_is_told(league):
    result = {"points": {"ants": 5, "bees": 2}, "winner": "ants", "losses": {"ants-foot": 3}}
    league.send("ants", "played", rival="bees", **result)
    story = said(league, "bees")
    assert story[0] == "Ants reported a game against Bees"
    assert "Ants sends in a result of Ants v Bees." in story
    assert "What Ants sent in waits for Bees." in story
    assert "It says: Won by Ants. Points: Ants 5, Bees 2. Losses: Foot 3." in story


@pytest.mark.parametrize(
    ("type", "fields", "told"),
    [
        ("confirm", {}, "confirms the"),
        ("played", {"rival": "ants", "winner": "ants"}, "confirms the"),
        ("played", {"rival": "ants", "winner": "bees"}, "sends in a"),
    ],
)
def test_a_rival_who_agrees_is_told_as_confirming(league, type, fields, told):
    league.send("ants", "played", rival="bees", winner="ants")
    league.send("bees", type, **fields)
    for seat in ("ants", "umpire"):
        assert f"Bees {told} result of Ants v Bees." in said(league, seat)


def test_a_secret_result_and_a_secret_deed_are_told_only_to_their_own_seat(service):
    game = stored(service)
    game.send("red", "hire", kind="youngblood", name="Otto")
    assert said(game, "red")[0].endswith(" hired Otto")
    assert said(game, "blue")[0].endswith(" hired warriors")
    game.send("umpire", "open-battle", sides=["red", "blue"])
    game.send("red", "submit", input={"type": "report", "winner": "red", "losses": {BRUN: 1}})
    assert any("Losses: Brun 1" in line for line in said(game, "red"))
    assert not any("Brun" in line for line in said(game, "blue"))


def test_a_refusal_tells_its_roller_what_a_secret_roll_is(service):
    game = stored(service)
    game.send("umpire", "set-dice", seat="red", real=True)
    game.send("umpire", "open-battle", sides=["red", "blue"])
    game.send("umpire", "report", losses={BRUN: 1})
    with pytest.raises(Refused, match="Brun rolls d66 for his injuries"):
        game.send("red", "buy-water", units=1)


def test_a_roll_on_a_leaders_fate_says_whose_it_is(service):
    file = {
        **FILE,
        "newcomer": {"leaders": [{"name": "Chief"}]},
        "tables": {"hurt": {"name": "the injury table", "rows": [{"upto": 6, "text": "A scar."}]}},
        "fates": {"dead": [{"roll": "hurt"}]},
    }
    league = League.of(service, 2, file)
    league.umpire("played", sides=["ants", "bees"], fates={"ants-chief": "dead"})
    assert any("Ants rolls on the injury table for Chief: " in line for line in said(league))


def test_only_the_umpire_is_told_to_close_a_game(shells):
    shells.power("end-game")
    asked = {seat: view(Sight(shells.game, seat)).prompts[0].text for seat in ("umpire", "hider")}
    assert asked == {
        "umpire": "The game is over. Close it.",
        "hider": "The game is over, and has yet to be closed.",
    }


def test_real_dice_that_an_amendment_keeps_are_still_real(shells):
    shells.send("umpire", "note", text="Tea")
    shells.send("umpire", "free-roll", label="omens", count=3)
    shells.find_pea()
    shells.send("seeker", "roll", faces=[1, 2])
    shells.power("amend", seq=1, drop=True)
    dice = {each.side: (each.dice, each.real) for each in luck(Sight(shells.game, "umpire"))}
    assert dice == {"The umpire": (3, 0), "The seeker": (2, 2)}


def test_an_umpire_with_an_old_admin_key_is_sent_to_the_new_one(league, http):
    browser = http(None)
    browser.cookies.set("hongo.admin", "the-key-before-the-restart")
    for answer in (
        browser.get(f"/api/games/{league.id}"),
        http("the-key-before-the-restart").get(f"/api/games/{league.id}"),
    ):
        assert answer.status_code == 401
        assert "`hongo serve` printed" in answer.json()["detail"]
