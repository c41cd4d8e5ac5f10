"""Correcting values on the page, and what the map counts as lost."""

from playwright.sync_api import expect

from tests.api.pages.test_desk import unfold
from tests.campaign.rules.expedition.club import CLUB
from tests.driving import Driver


def test_a_sign_changes_a_count_and_sets_a_mark(visit, service):
    game = Driver.start(service, CLUB)
    game.power("correct", set={"food": 4})
    umpire = visit(game.tokens["umpire"])
    umpire.tab("Umpire")
    umpire.press("Correct values…")
    unfold(umpire, "Expedition", "Sikh Company")
    expect(umpire.page.get_by_role("textbox", name="Hongo")).to_have_count(0)
    umpire.field("Food").fill("lots")
    expect(umpire.field("Food")).to_have_accessible_description("Give a whole number.")
    umpire.field("Food").fill("+5")
    umpire.page.get_by_role("textbox", name="Discipline", exact=True).fill("-1")
    umpire.sees("food: 4 → 9")
    umpire.field("Reason").fill("A gift")
    umpire.send("Correct values")
    assert game.game.record(2).input["set"] == {"expedition.food": "+5", "sikhs.discipline": -1}
    assert (game.values["expedition.food"], game.values["sikhs.discipline"]) == (9, -1)


def test_a_piece_that_is_revealed_is_not_gone_and_one_that_is_lost_is(visit, service):
    game = Driver.start(service, "open/table")
    game.send("red", "next-phase")
    game.send("red", "hide", piece="red-foot")
    game.send("red", "reveal", piece="red-foot")
    red = visit(game.tokens["red"])
    red.sees("is revealed")
    expect(red.page.get_by_text("1 gone")).to_have_count(0)
    game.send("red", "remove", piece="red-foot")
    expect(red.page.get_by_text("1 gone")).to_have_count(1)
