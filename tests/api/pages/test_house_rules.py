"""The house rule's form offers only what works."""

from playwright.sync_api import expect

from tests.api.pages.test_desk import unfold
from tests.driving import Driver


def form(visit, game):
    umpire = visit(game.tokens["umpire"])
    umpire.tab("Umpire")
    umpire.press("Make a house rule…")
    return umpire


def test_the_seats_and_the_opening_stores_are_not_asked(visit, service):
    game = Driver.start(service, "open/campaign")
    umpire = form(visit, game)
    unfold(umpire, "Resources")
    expect(umpire.page.locator("summary").get_by_text("Seats", exact=True)).to_have_count(0)
    umpire.field("A new entry in Resources").fill("Oil")
    umpire.press("Add")
    oil = umpire.page.locator("details", has=umpire.page.locator("> summary", has_text="Oil"))
    expect(oil.get_by_label("Start", exact=True)).to_have_count(0)
    oil.get_by_role("textbox", name="Weight").fill("2")
    umpire.field("Reason").fill("Lamps")
    umpire.send("Make a house rule")
    assert game.state.scenario["resources"]["oil"]["weight"] == 2


def test_a_scenarios_own_events_are_not_taken_for_the_option(visit, service):
    game = Driver.start(service, "kings/the-arab-tembe")
    umpire = form(visit, game)
    unfold(umpire, "Events")
    umpire.press("Remove Events 1")
    umpire.field("Reason").fill("They came at noon")
    umpire.send("Make a house rule")
    assert game.state.scenario["events"] == []
