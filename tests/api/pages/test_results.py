"""A battle that is fought at the club: its sheets, and the result that a player sends in."""

import pytest
from playwright.sync_api import expect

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
    player.field("Claus", "Out of action").fill("1")
    player.send()
    expect(player.page.get_by_role("heading", name="Waiting for")).to_be_in_viewport()
    sent = umpire.page.locator(".submission")
    expect(sent.locator("dd")).to_have_text(["The Red Company", "Claus: 1"])
    expect(umpire.page.get_by_role("button", name="Approve")).to_be_in_viewport()
    umpire.cell("Standings", "The Red Company", "Gold").get_by_role("button").click()
    expect(umpire.front).to_contain_text("gold -50 (Claus)")
