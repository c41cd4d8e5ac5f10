"""No slip of the finger commits or loses anything."""

import pytest
from playwright.sync_api import expect

from campaign import registry
from tests.campaign.rules.warband.desert import stored
from tests.driving import Driver
from tests.fair import FAIR


def centre(button):
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("phone", [True, False])
def test_a_double_tap_does_not_answer_the_next_prompt(service, visit, monkeypatch, phone):
    monkeypatch.setitem(registry._registered, "fair", FAIR)
    game = Driver.start(service, "fair/day", options={"real_dice": ["red"]})
    game.send("red", "roll", faces=[1])
    asked = game.send("red", "bet")
    player = visit(game.tokens["red"], phone=phone)
    page = player.page
    # With the clock stopped, the second tap is as quick as it would be on a fast server.
    page.evaluate("() => { performance.now = () => 0 }")
    roll = page.get_by_role("button", name="Roll for me")
    first = roll.element_handle()
    (roll.tap if phone else roll.click)()
    first.wait_for_element_state("hidden")
    expect(roll).to_be_visible()
    page.evaluate("() => document.addEventListener('click', () => { window.landed = true })")
    if phone:
        page.touchscreen.tap(*centre(roll))
    else:
        page.mouse.move(*centre(roll))
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
    assert not page.evaluate("window.landed")
    assert game.game.seq == asked + 1
    page.evaluate("() => { performance.now = () => 1000 }")
    with page.expect_response("**/inputs*"):
        (roll.tap if phone else roll.click)()
    assert game.game.seq == asked + 2


def test_typing_and_tapped_dice_outlast_a_rival_a_reload_and_a_tap_too_many(service, visit):
    game = Driver.start(service, "open/table", options={"real_dice": ["red"]})
    red = visit(game.tokens["red"], phone=True)
    red.do("Roll dice")
    red.field("Dice").fill("3d6")
    red.field("Dice").press("Enter")
    why = red.field("What for")
    expect(why).to_be_focused()
    red.page.keyboard.type("To it")
    red.page.keyboard.press("ArrowLeft")
    red.page.keyboard.press("ArrowLeft")
    old = why.element_handle()
    last = game.send("blue", "next-phase")
    old.wait_for_element_state("hidden")
    expect(why).to_be_focused()
    red.page.reload()
    expect(why).to_be_focused()
    red.page.keyboard.type("h")
    expect(why).to_have_value("To hit")
    assert game.game.seq == last
    red.send()

    red.field("Or type them").fill("1")
    for face in (2, 3, 4):
        red.press(f"Face {face}")
    expect(red.page.get_by_role("button", name="Roll for me")).to_have_count(0)
    red.sees("one too many")
    red.press("Die 2: 2")
    red.press("Face 6")
    red.press("Die 1: 1")
    red.press("Take it out")
    expect(red.field("Or type them")).to_have_value("6 3")
    red.page.locator("form button.primary").click()
    red.sees("Give all 3 dice.")
    red.check_access()
    red.roll(5)
    assert game.results()[-1] == [6, 3, 5]


def test_a_problem_stands_by_its_field_and_a_dialog_asks_before_it_loses_a_reason(service, visit):
    game = stored(service)
    last = game.send("umpire", "open-battle", sides=["red", "blue"])
    umpire = visit(game.tokens["umpire"])
    points = umpire.page.get_by_role("group", name="The forces").first.get_by_role("textbox")
    points.first.fill("two")
    umpire.page.locator("form button.primary").last.click()
    expect(points.first).to_be_focused()
    expect(points.first).to_have_attribute("aria-invalid", "true")
    expect(points.first).to_have_accessible_description("Give a whole number.")
    points.first.fill("1")
    expect(umpire.page.locator(".field-problem")).to_have_count(0)
    points.first.press("Enter")
    expect(points.nth(1)).to_be_focused()

    umpire.tab("Chronicle")
    umpire.press("Rewind to here: record 0")
    umpire.field("Reason").fill("Too soon")
    for _ in range(3):
        umpire.page.keyboard.press("Escape")
    umpire.press("Go on with it")
    expect(umpire.field("Reason")).to_have_value("Too soon")
    umpire.press("Close")
    umpire.press("Throw it away")
    expect(umpire.page.locator("dialog")).to_have_count(0)
    assert game.game.seq == last
