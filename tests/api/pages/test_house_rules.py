"""The house rule's form offers only what works."""

import re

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
    unfold(umpire, "What happens each turn", "Draw from a deck: Hazards")
    umpire.field("What it does").select_option(label="Gain something")
    umpire.page.locator('[data-key="each_turn 0 gain"]').select_option(label="Oil")
    umpire.field("How many").fill("0")
    never = re.compile("It is never above 0")
    expect(umpire.field("How many")).to_have_accessible_description(never)
    umpire.field("How many").fill("d3")
    umpire.field("Reason").fill("Lamps")
    umpire.send("Make a house rule")
    assert game.state.scenario["resources"]["oil"]["weight"] == 2
    assert game.state.scenario["each_turn"] == [{"gain": "oil", "amount": "d3"}]


def test_a_scenarios_own_events_are_not_taken_for_the_option(visit, service):
    game = Driver.start(service, "kings/the-arab-tembe")
    umpire = form(visit, game)
    unfold(umpire, "Events")
    umpire.press("Remove Events 1")
    umpire.field("Reason").fill("They came at noon")
    umpire.send("Make a house rule")
    assert game.state.scenario["events"] == []
