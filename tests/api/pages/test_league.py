"""A league's desk, its umpire's home, and its battles."""

import pytest
from playwright.sync_api import expect

from tests.api.pages.test_desk import opened, unfold
from tests.campaign.club.league import FILE, League
from tests.campaign.mishaps import table
from tests.campaign.starter import close


def test_a_league_starts_once_from_three_answers_and_shows_its_link(visit, service):
    umpire = visit(phone=True)
    page = umpire.page
    page.locator(".poster").first.click()
    umpire.field("Name").fill("Winter")
    umpire.field("What to count").fill("Gold, Glory")
    umpire.field("The umpire approves it").check()
    # The name, what to count, and the three ways to confirm a result.
    expect(page.locator("#setting-up input").filter(visible=True)).to_have_count(5)
    umpire.check_access()
    page.go_back()
    expect(page.locator(".poster").first).to_be_visible()
    page.go_forward()
    umpire.sees("Your earlier answers are kept")

    page.route("**/page/start", lambda route: (route.fetch(), route.abort()), times=1)
    umpire.press("Start the game")
    umpire.sees("cannot be reached")
    assert "ERR_FAILED" in umpire.errors.pop()
    page.reload()
    page.get_by_role("button", name="Start the game").dblclick()
    game = opened(service, umpire)
    expect(page.get_by_role("img", name="QR code").first).to_be_visible()
    file = game.state.scenario
    assert (file["name"], sorted(file["resources"])) == ("Winter", ["glory", "gold"])
    assert (file["options"]["results"], service.store.ids()) == ("umpire", [game.id])
    page.go_back()
    umpire.sees("These answers have started")
    expect(umpire.field("Name")).to_have_value("Winter")


@pytest.mark.thorough
def test_an_umpire_of_forty_sees_only_what_needs_the_umpire(visit, service):
    dig = {"name": "Dig", "effects": [{"task": "say what is under the mill"}]}
    league = League.of(service, seats=4, file=FILE | {"actions": {"dig": dig}})
    for n in range(36):
        league.umpire("add-seat", name=f"Company {n}")
    league.umpire("pair", system="swiss")
    league.umpire("close-round")
    league.umpire("add-seat", name="Newts", waiting=True)
    league.send("cats", "do", action="dig")
    league.send("cats", "played", rival="dogs", winner="cats")
    league.send("ants", "played", rival="bees", points={"ants": 9, "bees": 4})
    league.send("bees", "played", rival="ants", points={"ants": 4, "bees": 9})
    umpire = visit(league.tokens["umpire"], phone=True)
    words = umpire.page.locator(".submission tr", has_text="Winner").locator("td")
    expect(words).to_have_text(["Ants", "Bees"])
    # Two of the round's twenty battles have been heard of.
    late = umpire.page.locator("section", has_text="Who is late")
    expect(late.locator("li")).to_have_count(5)
    expect(late.locator("summary")).to_have_text("13 more")
    umpire.check_access()
    umpire.do("Approve")
    umpire.field("Bees", "Whose word").check()
    umpire.send()
    umpire.press("Tick off: Cats, Dig: say what is under the mill.")
    umpire.field("How it was settled").fill("Rats")
    umpire.send()
    assert [row["note"] for row in league.sheet("tasks")] == ["Rats"]
    umpire.press("Admit")
    umpire.sees("18 battles are late")
    umpire.do("Enter a game")
    for side in ("Company 0", "Company 1"):
        umpire.field("Add to Sides").select_option(label=side)
    expect(umpire.page.get_by_role("group", name="Victory points").locator("input")).to_have_count(
        2
    )
    umpire.field("Company 1", "Victory points").fill("7")
    umpire.send()
    assert league.sheet("standings")[0]["name"] == "Company 1"
    assert league.sheet("seats")[-1]["status"] == "playing"
    unfold(umpire, "Act for a player")
    umpire.field("The player").select_option("dogs")
    umpire.page.get_by_role("button", name="Confirm", exact=True).click()
    expect(umpire.page.get_by_text("Confirm or dispute the result")).to_have_count(0)
    winners = [row["winner"] for row in league.sheet("battles") if row["winner"]]
    assert winners == ["bees", "cats", "company-1"]
    assert league.game.records()[-1].on_behalf_of == "dogs"


def test_an_arranged_battles_sheets_have_the_forces_as_they_are_now(service, http):
    kinds = {"archers": {"name": "Archers", "figures": 6, "cost": {"gold": 1}}}
    league = League.of(service, seats=3, file=FILE | {"kinds": kinds})
    battle = league.arrange("ants", "bees")
    league.umpire("played", sides=["ants", "cats"], fates={"ants-chief": "dead"})
    league.send("ants", "hire", kind="archers")
    path = f"/games/{league.id}/battle-sheets?battle={battle}"
    own = http(service.link(league.id, "ants")).get(path).text
    assert [name for name in ("Foot", "Archers", "Chief") if name in own] == ["Foot", "Archers"]
    assert "Cats" not in http(league.tokens["umpire"]).get(path).text


def test_two_players_finish_and_close_their_own_battle(visit, service):
    league = League.of(service, seats=2)
    league.arrange("ants", "bees")
    league.send("ants", "play")
    battle = table(league, 1)
    bees = visit(service.link(battle.id, "bees"), phone=True)
    battle.send("ants", "finish", winner="ants")
    battle.send("ants", "close")
    bees.sees("Ants would close the battle as a win for Ants")
    bees.do("Close the battle")
    bees.send()
    assert league.battle("battle-1")["winner"] == "ants"


def test_the_umpire_mends_a_score_that_the_players_agreed_and_both_sides_keep_their_parts(
    visit, service
):
    league = League.of(service, seats=2)
    score = {"ants": 12, "bees": 5}
    for seat, rival, lost, gold in (("ants", "bees", 1, 5), ("bees", "ants", 2, 3)):
        own = {"losses": {f"{seat}-foot": lost}, "loot": {f"{seat}-gold": gold}}
        league.send(seat, "played", rival=rival, points=score, **own)
    league.umpire("close-round")
    umpire = visit(league.tokens["umpire"])
    umpire.tab("Battles")
    umpire.go_to("Ants v Bees")
    for points, winner in ((15, "Bees"), (7, "Ants")):
        umpire.press("Mend the result")
        umpire.sees("Victory points")
        box = umpire.page.get_by_role("dialog")
        expect(box.get_by_role("heading").first).to_have_text("Mend the result")
        expect(box.locator("legend:visible, label:visible").first).to_have_text("Victory points")
        expect(box.get_by_role("radio", name="Drop it")).to_be_hidden()
        umpire.field("Bees", "Victory points").fill(str(points))
        umpire.field("Reason for the amendment").fill("Miscounted")
        umpire.send()
        umpire.sees(f"Won by {winner}.")
        assert league.battle("battle-1")["points"] == {"ants": 12, "bees": points}
        assert league.gold("ants", "bees") == [15, 13]
        assert [row["figures"] for row in league.sheet("roster")] == [9, 8]


def test_first_screens_say_what_is_counted_who_is_away_and_how_the_round_stands(visit, service):
    file = {"extends": "open/league", "holdings": {"mill": {"name": "The Mill"}}}
    league = League.of(service, seats=3, file=file, count=["Gold", "Glory"])
    league.umpire("set-holding", holding="mill", owner="bees")
    league.send("ants", "away")
    league.umpire("pair")
    ants = visit(service.link(league.id, "ants"), phone=True)
    tiles = ants.page.locator(".tile:visible")
    expect(tiles).to_have_text(["0 Gold", "0 Glory"])
    ants.sees("You are away", "You have no warriors yet")
    league.send("ants", "back")
    umpire = visit(league.tokens["umpire"])
    expect(umpire.page.locator("section", has_text="This round")).to_contain_text("Bees v Cats")
    expect(umpire.page.get_by_role("table", name="Standings")).to_be_visible()
    league.umpire("played", sides=["ants", "cats"], winner="ants")
    expect(tiles).to_have_text(["1st of 3", "0 Gold", "0 Glory"])
    ants.tab("Standings")
    ants.sees("Held by")
    ants.press("Challenge a rival")
    expect(ants.field("Bees", "Rival")).to_be_checked()
    expect(ants.field("The Mill", "Stake")).to_be_checked()


def test_a_trade_between_two_phones(visit, service):
    league = League.of(service, seats=4)
    league.umpire("add-holding", name="The Ferry", owner="bees")
    league.umpire("add-holding", name="The Tower", owner="cats")
    ours, theirs = league.gold("ants", "bees")
    ants, bees = (visit(service.link(league.id, seat), phone=True) for seat in ("ants", "bees"))
    unfold(ants, "More")
    ants.do("Offer a trade")
    ants.page.locator("form button.primary").click()
    expect(ants.field("Bees", "To")).to_be_focused()
    expect(ants.field("Bees", "To")).to_have_accessible_description("Choose one.")
    ants.field("Bees", "To").check()
    expect(ants.front.get_by_role("checkbox", name="The Tower")).to_have_count(0)
    ants.field("Gold", "You give").fill("3")
    ants.field("The Ferry", "Holdings that you ask for").check()
    ants.check_access()
    ants.send()
    assert league.gold("ants", "bees") == [ours, theirs]
    with bees.page.expect_response("**/inputs*"):
        bees.page.get_by_role("button", name="Accept").dblclick()
    expect(ants.page.get_by_role("button", name="Withdraw")).to_have_count(0)
    assert league.gold("ants", "bees") == [ours - 3, theirs + 3]
    assert (league.owners()["the-ferry"], league.owners()["the-tower"]) == ("ants", "cats")


@pytest.mark.thorough
def test_a_trade_is_begun_again_and_a_tables_battle_asks_for_a_fate_and_earnings(visit, service):
    league = League.of(service, seats=2, losses="noted")
    league.send("ants", "trade", to="bees", goods={"gold": 3})
    league.send("bees", "turn-down")
    league.arrange("ants", "bees")
    ants = visit(service.link(league.id, "ants"), phone=True)
    ants.do("Enter the result")
    ants.field("Went down: Chief").check()
    ants.check_width()
    unfold(ants, "More")
    ants.do("Start from your last trade")
    expect(ants.field("Gold", "You give")).to_have_value("3")

    league.send("ants", "play")
    battle = table(league, 1)
    home = ants.page.url
    ants.page.goto(home.replace(league.id, battle.id))
    ants.do("Remove")
    ants.page.locator("form").get_by_role("radio", name="Chief").first.check()
    ants.sees("Still to fill in: Fate.")
    ants.field("Captured").check()
    ants.send()
    close(battle, "bees")
    ants.page.goto(home)
    ants.do("Add your side")
    ants.field("Experience: Foot").fill("2")
    ants.send("Add your side")
    assert league.values["ants-foot.xp"] == 2
