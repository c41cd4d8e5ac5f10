"""A short league, with two players on phones."""

from playwright.sync_api import expect

from tests.api.pages.test_desk import opened, unfold
from tests.campaign.club.league import FILE, League
from tests.campaign.mishaps import table


def player(visit, league, seat):
    return visit(league.service.link(league.id, seat), phone=True)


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
    page.go_forward()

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


def test_a_short_league(visit, service):
    league = League.of(service, seats=4)
    umpire = visit(league.tokens["umpire"])
    ants, bees = (player(visit, league, seat) for seat in ("ants", "bees"))

    ants.do("Enter a game that you played")
    ants.field("Bees", "Rival").check()
    ants.field("Ants", "Victory points").fill("100")
    ants.field("Bees", "Victory points").fill("34")
    ants.field("Lost: Foot").fill("2")
    ants.field("Experience: Chief").fill("3")
    ants.check_access()
    ants.send()
    ants.sees("waits for your rival")
    expect(umpire.page.locator(".news")).to_contain_text("waits for Bees")
    expect(umpire.page.locator(".submission")).to_have_count(0)
    expect(bees.page.get_by_role("button", name="Confirm", exact=True)).to_be_in_viewport()
    bees.do("Confirm, and add my side")
    expect(bees.field("Ants", "Victory points")).to_have_value("100")
    bees.field("Lost: Foot").fill("5")
    bees.send()
    ants.reads("Standings", "Ants", "Score", "3")
    told = ("ants-foot.figures", "bees-foot.figures", "ants-chief.xp")
    assert [league.values[name] for name in told] == [8, 5, 3]

    bees.do("Challenge a rival")
    bees.field("Ants", "Rival").check()
    bees.send()
    ants.sees("Over to you", "Bees challenges Ants.")
    ants.press("Accept")
    ants.do("Enter the result")
    ants.field("Ants", "Winner").check()
    ants.send()
    bees.do("Dispute")
    bees.field("Reason").fill("We ran out of time")
    bees.send()
    umpire.sees("We ran out of time")
    umpire.do("Decline")
    umpire.field("Reason").fill("Talk it over")
    umpire.send()
    # What was disputed and declined is the start of the next try.
    ants.do("Enter the result")
    expect(ants.field("Ants", "Winner")).to_be_checked()
    bees.do("Enter the result")
    bees.field("A draw", "Winner").check()
    bees.send()
    ants.page.get_by_role("button", name="Confirm", exact=True).click()
    umpire.reads("Standings", "Ants", "Score", "4")

    umpire.do("Pair the round")
    umpire.sees("Cats v Dogs is arranged")
    umpire.send()
    umpire.do("Close the round")
    umpire.send()
    ants.sees("Round 2")
    unfold(ants, "More")
    ants.sees("Offer a trade")
    ants.check_access()


def test_an_umpire_of_forty_sees_only_a_disagreement(visit, service):
    league = League.of(service, seats=4)
    for n in range(36):
        league.umpire("add-seat", name=f"Company {n}")
    league.umpire("pair", system="swiss")
    league.umpire("add-seat", name="Newts", waiting=True)
    league.send("cats", "played", rival="dogs", winner="cats")
    league.send("ants", "played", rival="bees", points={"ants": 9, "bees": 4})
    league.send("bees", "played", rival="ants", points={"ants": 4, "bees": 9})
    umpire = visit(league.tokens["umpire"], phone=True)
    words = umpire.page.locator(".submission tr", has_text="Winner").locator("td")
    expect(words).to_have_text(["Ants", "Bees"])
    umpire.press("Admit")
    umpire.do("Enter a game")
    for side in ("Company 0", "Company 1"):
        umpire.field("Add to Sides").select_option(label=side)
    expect(umpire.page.get_by_role("group", name="Victory points").locator("input")).to_have_count(
        2
    )
    umpire.field("Company 1", "Victory points").fill("7")
    umpire.check_access()
    umpire.send()
    assert league.sheet("standings")[0]["name"] == "Company 1"
    assert league.sheet("seats")[-1]["status"] == "playing"
    unfold(umpire, "Act for a player")
    umpire.field("The player").select_option("dogs")
    umpire.page.get_by_role("button", name="Confirm", exact=True).click()
    umpire.reads("Standings", "Cats", "Score", "3")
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


def test_a_trade_between_two_phones(visit, service):
    league = League.of(service, seats=4)
    league.umpire("add-holding", name="The Ferry", owner="bees")
    league.umpire("add-holding", name="The Tower", owner="cats")
    ours, theirs = league.gold("ants", "bees")
    ants, bees = (player(visit, league, seat) for seat in ("ants", "bees"))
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
