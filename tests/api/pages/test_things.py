"""The pages of forces, warriors, battles and standings."""

import pytest
from playwright.sync_api import expect

from tests.campaign.club.league import FILE, League
from tests.driving import Driver


@pytest.fixture
def league(service):
    """The Ants beat the Bees, lose their chief to the Cats, and have the Dogs still to play."""
    league = League.of(service)
    xp = [{"piece": "ants-chief", "field": "xp", "amount": 2}]
    league.umpire("played", sides=["ants", "bees"], points={"ants": 7, "bees": 3}, earned=xp)
    league.umpire("played", sides=["cats", "dogs"], winner="dogs")
    league.arrange("ants", "dogs")
    league.umpire("close-round")
    league.send("ants", "change-resources", resources={"gold": -4}, reason="Ale")
    league.umpire("played", sides=["ants", "cats"], winner="cats", fates={"ants-chief": "dead"})
    league.umpire("played", sides=["ants", "bees"])
    return league


@pytest.fixture
def ask(league, http, service):
    client = http(service.link(league.id, "ants", replace=False))
    return lambda path, **query: client.get(f"/page/{league.id}/{path}", params=query)


def test_a_career_has_the_battles_that_he_lived_to_see(ask):
    career = ask("career", of="ants-chief").json()
    chapters = [each for each in career["chapters"] if each["battles"]]
    assert [(c["turn"], c["battles"]) for c in chapters] == [(1, ["battle-1"]), (2, ["battle-4"])]
    won, died = ([line["text"] for line in each["lines"]] for each in chapters)
    assert len(won) == 1 and "Experience" in won[0] and "Ants v Bees" not in won[0]
    assert died == ["Chief is dead."]
    assert [row["fate"] for row in career["rows"]] == ["dead"]


def test_a_career_follows_an_amendment(ask, league):
    league.power("amend", seq=league.game.seq - 1, drop=True)
    chapters = ask("career", of="ants-chief").json()["chapters"]
    assert [id for each in chapters for id in each["battles"]] == ["battle-1", "battle-5"]
    assert ask("career", of="battle-4").status_code == 404


def test_a_battles_story_has_its_aftermath_and_no_other_battle(ask):
    told = ask("career", of="battle-4").text
    assert "Chief is dead." in told and "Bees" not in told


def test_battles_to_be_played_come_first_and_then_the_latest(ask):
    own = ask("battles", whose="ants", most=3).json()
    assert [row["id"] for row in own["rows"]] == ["battle-3", "battle-5", "battle-4"]
    assert own["earlier"] == 1
    assert len(ask("battles", most=9).json()["rows"]) == 5


def test_a_force_has_only_its_own_rows_and_its_stores_by_round(ask):
    force = ask("force", whose="ants").json()
    assert {row["side"] for rows in force["sheets"].values() for row in rows} == {"ants"}
    assert force["balances"] == {"gold": [0, 10, 6]}
    assert ask("force", whose="nobody").status_code == 404


def test_stores_that_are_no_seats_are_the_first_seats(service, http):
    game = Driver.start(service, "expedition/wilkinson")
    client = http(game.tokens["umpire"])
    own, rival = (client.get(f"/page/{game.id}/force?whose={s}").json() for s in game.state.seats)
    assert "food" in own["balances"] and "baggage" in own["sheets"]
    assert "food" not in rival["balances"] and "baggage" not in rival["sheets"]


def test_a_rival_warbands_page_keeps_its_secrets(service, http):
    game = Driver.start(service, "warband/desert")
    red = http(game.tokens["red"])
    own, rival = (red.get(f"/page/{game.id}/force?whose={s}").json() for s in ("red", "blue"))
    assert own["sheets"]["roster"] and own["balances"]
    assert "roster" not in rival["sheets"] and rival["balances"] == {}
    captain = next(piece.id for piece in game.state.pieces.values() if piece.side == "blue")
    assert red.get(f"/page/{game.id}/career?of={captain}").status_code == 404


def test_a_player_goes_from_the_table_to_a_rival_and_challenges_him(league, visit, service):
    ants = visit(service.link(league.id, "ants", replace=False), phone=True)
    ants.tab("Standings")
    # A win and a draw are worth 3 and 1.
    score = ants.cell("Standings", "Ants", "Score")
    expect(score).to_have_text("4")
    ants.check_access()
    score.get_by_role("button").click()
    expect(ants.page.locator(".causes li").first).to_contain_text("Ants v Bees")
    ants.press("Close")
    ants.go_to("Cats")
    expect(ants.page.get_by_role("heading", name="Cats")).to_be_visible()
    ants.do("Challenge a rival")
    ants.check_access()
    ants.send("Challenge a rival")
    assert [(row["side"], row["waits_for"]) for row in league.sheet("proposals")] == [
        ("ants", ["cats"])
    ]
    ants.go_to("v Ants")
    ants.sees("Won by Cats.", "Chief is dead.")
    ants.check_access()
    ants.tab("Force")
    ants.sees("Fallen or gone")
    ants.go_to("Chief")
    ants.sees("With the force for 2 battles: 1 won, 1 lost.")
    ants.check_access()
    ants.field("As it stood").select_option("2")
    ants.sees("With the force for 1 battle: 1 won.")


@pytest.mark.parametrize("dice", ["d6", "2d6kh1"])
def test_a_career_has_what_was_rolled_for_him_and_for_no_other(service, http, dice):
    row = {"upto": 6, "text": "{it} limps."}
    rules = {
        "tables": {"hurt": {"name": "Hurts", "dice": dice, "rows": [row]}},
        "after": {"always": [{"roll": "hurt", "on": "fought"}]},
    }
    league = League.of(service, 2, FILE | rules)
    league.umpire("played", sides=["ants", "bees"])
    career = http().get(f"/page/{league.id}/career?of=ants-chief").json()
    roll, words = career["chapters"][-1]["lines"]
    assert (roll["roll"]["by"], words["text"]) == ("ants", "Chief limps.")
