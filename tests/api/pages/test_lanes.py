"""Several seats owe dice at once, and a seat may act while nobody waits for it."""

import pytest
from playwright.sync_api import expect

from campaign import registry
from tests.driving import Driver
from tests.fair import FAIR

SEATS = ["red", "green", "blue"]


@pytest.fixture
def fair(service, monkeypatch):
    monkeypatch.setitem(registry._registered, "fair", FAIR)
    game = Driver.start(service, "fair/day", options={"real_dice": SEATS})
    for seat in SEATS:
        game.send(seat, "roll", faces=[1])
    return game


def test_two_pauses_keep_their_own_drafts_and_answers(fair, visit):
    for seat in SEATS:
        fair.send(seat, "bet")
    page = visit(fair.tokens["umpire"]).page
    red, green, blue = (page.locator(".prompt", has_text=f"{n}:") for n in ("Red", "Green", "Blue"))
    red.get_by_role("button", name="Face 6").click()
    green.get_by_role("button", name="Face 2").click()
    page.reload()
    expect(red.get_by_label("Or type them")).to_have_value("6")
    expect(green.get_by_label("Or type them")).to_have_value("2")
    expect(page.locator("form", has_text="Lane")).to_have_count(0)
    for prompt, button, sent in (
        (green, "button.primary", {"type": "roll", "faces": [2], "lane": "green"}),
        (blue, "text=Roll for me", {"type": "roll-for-me", "lane": "blue"}),
    ):
        with page.expect_response(lambda response: "/inputs" in response.url) as answer:
            prompt.locator(button).click()
        assert answer.value.ok, answer.value.text()
        assert answer.value.request.post_data_json["input"]["input"] == sent
    expect(red.get_by_label("Or type them")).to_have_value("6")


def test_nobody_waits_for_what_a_seat_merely_may_do(fair, visit):
    fair.send("red", "go-home")
    red = visit(fair.tokens["red"])
    expect(red.page.locator(".now h2")).to_have_text("Waiting for Green and Blue")
    expect(red.page.locator(".prompt").last).to_contain_text("You have gone home")
    assert "●" not in red.page.title()
    red.do("Go back to the fair")
    red.send()
    red.sees("Over to you")
    assert "●" in red.page.title()


@pytest.mark.thorough
def test_one_warband_shops_while_another_owes_a_die(service, visit):
    options = {"players": 4, "battles": "table", "real_dice": ["red"]}
    game = Driver.start(service, "warband/desert", options=options)
    game.send("umpire", "open-battle", sides=["red", "blue"])
    game.send("umpire", "report", losses={"red-champion-1": 1})
    red, green = visit(game.tokens["red"]), visit(game.tokens["green"])
    red.sees("Brun rolls d66 for his injuries")
    red.press("Face 2")
    gold = game.values["green.gold"]
    green.do("Equip")
    green.field("Jost", "Warrior").check()
    green.field("Helmet", "Add").check()
    green.send()
    green.sees("Jost now carries axe, dagger, helmet")
    assert game.values["green.gold"] == gold - 10
    expect(green.page.locator("body")).not_to_contain_text("Brun")
    red.roll(2)
    red.sees("Brun drops to M 3")
