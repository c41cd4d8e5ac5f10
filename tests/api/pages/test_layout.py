"""Every page fits a phone, whatever its font and however long a name is."""

import pytest
from playwright.sync_api import expect

from tests.api.pages.test_desk import choose
from tests.driving import Driver

LONG = "Donaudampfschifffahrtsgesellschaftskapitaensmuetze"


@pytest.mark.parametrize(
    "scenario",
    [
        "warband/desert",
        pytest.param("expedition/wilkinson", marks=pytest.mark.thorough),
        "tusk/the-hunt",
    ],
)
def test_a_game_with_long_names_fits_a_phone(visit, service, scenario):
    game = Driver.start(service, {"extends": scenario, "name": LONG})
    piece = next(piece for piece in game.state.pieces.values() if piece.side)
    game.send("umpire", "correct", set={f"{piece.id}.name": LONG}, reason=LONG)
    game.send("umpire", "note", text=LONG)
    umpire = visit(game.tokens["umpire"], phone=True)
    page = umpire.page
    expect(page.locator(".prompt").first).to_be_visible()
    for tab in page.locator("#tabs a").all():
        tab.click()
        expect(
            page.locator("main > :not([hidden]) :is(.sheet, .entry, .card):visible").first
        ).to_be_visible()
        umpire.check_width()
    page.goto(f"/games/{game.id}/roster")
    umpire.check_width()
    page.goto("/")
    umpire.sees(LONG)
    umpire.check_width()
    admin = visit(phone=True)
    admin.check_width()
    choose(admin, scenario).check_width()
