"""Paper, the rules and the API's reference."""

import re

import pytest
from playwright.sync_api import expect

from campaign import registry
from tests.campaign.rules.expedition.club import CLUB
from tests.campaign.rules.warband.desert import CAPTAIN, CHAMPION, standing, stored
from tests.driving import Driver


def test_each_sheet_fits_one_page(visit, service):
    game = Driver.start(service, CLUB)
    game.send("wilkinson", "hire-levies", units=2)
    game.send("wilkinson", "draw")
    game.send("umpire", "card", card="The Wasimba Village")
    for face in (4, 2):
        game.send("umpire", "roll", faces=[face])
    umpire = visit(game.tokens["umpire"])
    for path, pages in (("roster", 1), ("battle-sheets?battle=battle-1", 2)):
        umpire.page.goto(f"/games/{game.id}/{path}")
        umpire.sees("Sikh Company", "+1 elite")
        # The battlefield takes as many pages as its rules need.
        umpire.page.locator(".battlefield").evaluate_all("all => all.forEach((a) => a.remove())")
        for size in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", umpire.page.pdf(format=size))) == pages, size
        umpire.check_access()
    umpire.sees("Ruga Ruga")


@pytest.mark.parametrize("dark", [False, pytest.param(True, marks=pytest.mark.thorough)])
def test_the_manual_needs_no_link_and_no_internet(visit, url, dark):
    reader = visit(None, phone=True, dark=dark)
    asked = []
    reader.page.on("request", lambda request: asked.append(request.url))
    hero = registry.rules("tusk.hero")[0]
    for path, text in {
        "/": "You need no account",
        "/rules": "How far a rule can be trusted",
        "/rules/tusk.hero": hero.text[:40],
    }.items():
        reader.page.goto(path)
        reader.sees(text)
        reader.check_access()
    reader.page.goto("/reference")
    reader.sees("POST /api/games/{id}/inputs")
    reader.check_width()
    assert all(each.startswith(url) for each in asked)


def test_sheets_wait_for_the_leaders_dice_and_leave_out_the_dead(visit, service, http):
    game = Driver.start(service, CLUB)
    game.power("correct", set={"tracker.fate": "dead"})
    game.send("wilkinson", "draw")
    game.send("umpire", "card", card="The Wasimba Village")
    umpire, path = visit(game.tokens["umpire"]), f"/games/{game.id}/battle-sheets"
    umpire.tab("Battles")
    umpire.go_to("The Wasimba Village")
    umpire.sees("What happened")
    link = umpire.page.get_by_role("link", name="Print its sheets")
    expect(link).to_have_count(0)
    client = http(game.tokens["umpire"])
    early = client.get(f"{path}?battle=battle-1")
    assert early.is_client_error and "Ali rolls for his leadership" in early.text
    for face in (4, 2):
        game.send("umpire", "roll", faces=[face])
    expect(link).to_be_visible()
    assert "Ali has fallen on a village" in client.get(f"{path}?battle=battle-1").text
    for query in ("", "?battle=battle-1"):
        sheets = client.get(path + query).text
        assert "<td>Wilkinson" in sheets and "tracker" not in sheets


def test_the_hunts_sheet_has_the_party_and_not_the_army(service, http):
    game = Driver.start(service, {"extends": "expedition/wilkinson", "real_dice": ["wilkinson"]})
    game.send("wilkinson", "draw")
    game.send("wilkinson", "card", card="Challenger's Specimens")
    sheet = http(game.tokens["umpire"]).get(f"/games/{game.id}/battle-sheets?battle=battle-1").text
    names = re.findall(r"<tr>\s*<td>([^<]*)", sheet)
    assert names == ["Rifle Party", "Left Beater", "Right Beater", "Lt. Harris"]
    assert sheet.count("<i></i>") == 6


def test_a_warband_at_hongos_table_prints_only_those_who_went(service, http):
    game = stored(service, standing(CAPTAIN, {**CHAMPION, "misses": 1}), battles="engine")
    game.send("umpire", "open-battle", sides=["red", "blue"])
    sheet = http(game.tokens["red"]).get(f"/games/{game.id}/battle-sheets?battle=battle-1").text
    assert "<td>Adelbert" in sheet and "<td>Brun" not in sheet
