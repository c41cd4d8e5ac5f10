"""A battle that is fought at the club: its sheets, and the result that a player sends in."""

import pytest
from playwright.sync_api import expect

from tests.campaign.rules.open_campaign.small import Campaign
from tests.campaign.rules.warband.desert import BRUN, CAPTAIN, CHAMPION, standing, stored
from tests.driving import Driver


@pytest.fixture
def desert(service):
    game = Driver.start(service, "warband/desert")
    [brun] = (piece.id for piece in game.state.pieces.values() if piece.name == "Brun")
    game.power("correct", set={f"{brun}.misses": 1})
    for seat in ("red", "blue"):
        game.send(seat, "break-camp")
    game.send("umpire", "open-battle", sides=["red", "blue"], played="table")
    return game


def test_a_sheet_has_those_who_fight_and_the_blanks_of_the_form(desert, http):
    sheet = http(desert.tokens["red"]).get(f"/games/{desert.id}/battle-sheets?battle=battle-1").text
    wanted = ["<td>Claus", "Mirages tested", "Valuables carried off"]
    unwanted = ["<td>Brun", "Who holds the table", "Victory points"]
    assert [text for text in wanted + unwanted if text in sheet] == wanted


def test_the_umpire_reads_what_was_sent_in(desert, visit):
    umpire, player = visit(desert.tokens["umpire"]), visit(desert.tokens["red"], phone=True)
    player.do("Enter the result")
    player.field("The Red Company", "Winner").check()
    player.field("Out of action: Claus").fill("1")
    player.send()
    expect(player.page.get_by_role("heading", name="Waiting for")).to_be_in_viewport()
    sent = umpire.page.locator(".submission")
    expect(sent.locator("dd")).to_have_text(["The Red Company", "Claus: 1"])
    expect(umpire.page.get_by_role("button", name="Approve")).to_be_in_viewport()
    umpire.tab("Standings")
    umpire.go_to("The Red Company")
    umpire.page.locator(".tile:visible", has_text="Gold").click()
    expect(umpire.front).to_contain_text("gold -50 (Claus)")


def mending(umpire, label, group="The forces"):
    form = umpire.page.get_by_role("form", name="Mend")
    return form.get_by_role("group", name=group).get_by_role("textbox", name=label)


def approved(game):
    return next(r.meant for r in game.game.records() if r.input["type"] == "approve")


@pytest.mark.thorough
def test_a_corrected_result_reaches_the_form_that_is_mending_it(desert, visit):
    umpire, player = visit(desert.tokens["umpire"]), visit(desert.tokens["red"], phone=True)
    [claus] = (piece.id for piece in desert.state.pieces.values() if piece.name == "Claus")
    player.do("Enter the result")
    player.field("The Red Company", "Winner").check()
    player.field("Enemies put out of action, by hero: Claus").fill("1")
    player.field("The Red Company", "Valuables").fill("1")
    player.send()
    umpire.do("Mend")
    expect(umpire.page.locator("form")).to_have_count(1)
    mending(umpire, "Mirages tested: Claus").fill("1")
    mending(umpire, "The Red Company", "Valuables").fill("2")

    # The player's form starts with what he sent, so he types only what was wrong.
    player.do("Enter the result")
    player.field("Enemies put out of action, by hero: Claus").fill("2")
    player.field("The Red Company", "Valuables").fill("3")
    player.send()
    news = [
        "Enemies put out of action, by hero, Claus: 1 → 2.",
        "Valuables carried off, the Red Company: 1 → 3. You had put 2.",
    ]
    for _ in ("live", "after a reload"):
        expect(umpire.page.get_by_role("status").locator("li")).to_have_text(news)
        expect(mending(umpire, "out of action, by hero: Claus")).to_have_value("2")
        umpire.page.reload()
    umpire.sees("It was sent again")
    umpire.check_access()
    umpire.send("Approve as mended")
    assert approved(desert) == {
        "type": "report",
        "battle": "battle-1",
        "winner": "red",
        "kills": {claus: 2},
        "mirages": {claus: 1},
        "valuables": {"red": 3},
    }


def test_mending_starts_with_both_warbands_parts(service, visit):
    game = stored(service, blue=standing({**CAPTAIN, "name": "Otto"}, {**CHAMPION, "name": "Uwe"}))
    game.send("umpire", "open-battle", sides=["red", "blue"])
    game.send("red", "submit", input={"type": "report", "winner": "red", "kills": {BRUN: 2}})
    umpire = visit(game.tokens["umpire"], phone=True)
    umpire.do("Mend")
    mending(umpire, "out of action, by hero: Uwe").fill("1")
    blues = {"mirages": {"blue-champion-1": 1}, "valuables": {"blue": 2}, "oasis": True}
    game.send("blue", "submit", input={"type": "report", "winner": "blue", **blues})
    expect(mending(umpire, "Mirages tested: Uwe")).to_have_value("1")
    expect(mending(umpire, "out of action, by hero: Uwe")).to_be_focused()
    reds = umpire.page.get_by_role("group", name="Battle 1 from the Red Company")
    expect(reds).to_contain_text("leaves outThe Blue Company says: Winner: the Blue Company")
    expect(reds).to_contain_text("The Blue Company says: An oasis was found: yes")
    # What the umpire takes out of the rival's part stays out.
    mending(umpire, "The Blue Company", "Valuables").fill("")
    umpire.check_access()
    umpire.send("Approve as mended")
    assert approved(game) == {
        "type": "report",
        "battle": "battle-1",
        "winner": "red",
        "kills": {BRUN: 2, "blue-champion-1": 1},
        "mirages": {"blue-champion-1": 1},
    }
    # He had 9, and earns one each for surviving, for the kill and for the mirage.
    assert game.values["blue-champion-1.xp"] == 12


def test_a_declined_result_is_sent_again_from_what_it_said(desert, visit):
    desert.send("red", "submit", input={"type": "report", "valuables": {"red": 9}})
    desert.power("decline", submission="result-1")
    player = visit(desert.tokens["red"])
    player.do("Enter the result")
    expect(player.field("The Red Company", "Valuables")).to_have_value("9")


def test_a_wide_result_fits_a_phone_and_is_sent_again_from_its_battles_page(service, visit):
    names = ["Experience", "Kills", "Objectives", "Rescues", "Glory"]
    fields = {name.lower(): {"name": name, "aftermath": True} for name in names}
    game = Campaign.of(service, fields=fields, options={"pace": "free", "results": "rival"})
    game.send("umpire", "arrange", sides=["red", "blue"])
    player = visit(game.tokens["red"], phone=True)
    player.page.set_viewport_size({"width": 360, "height": 740})
    player.do("Enter the result")
    player.field("Glory: Foot").fill("2")
    grid = player.page.locator(".sideways:has(.force)")
    assert grid.evaluate("box => box.scrollWidth <= box.clientWidth")
    player.check_width()
    player.field("Fate: Ash").select_option("dead")
    player.field("Red", "points").fill("1,000")
    player.send()
    assert game.game.record(2).input["input"]["points"] == {"red": 1000}
    player.tab("Battles")
    player.go_to("Blue")
    player.page.locator(".actions").get_by_role("button", name="Enter the result").click()
    expect(player.field("Fate: Ash")).to_have_value("dead")
