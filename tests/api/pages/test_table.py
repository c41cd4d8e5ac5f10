"""A battle's table: tapping a piece, reading a roll, and what the map draws."""

import pytest
from playwright.sync_api import expect

from battles.engine import INCH
from campaign.bots.autoplay import autoplay
from tests.battles.rulesets.kings.scenes import unit
from tests.driving import Driver


def until_offered(service, game, kind):
    """Plays on until a seat may send this, and gives the seat."""
    playing = autoplay(service, game.id)
    while not any(o.type == kind and not o.barred for o in game.prompts[0].offers):
        next(playing)
    return game.prompts[0].seat


@pytest.mark.thorough
def test_a_shot_is_ordered_from_its_target_and_read_above_the_next_prompt(visit, service):
    rifles = [unit("sikhs", 2, 20, "regular-infantry"), unit("guard", 2, 30, "regular-infantry")]
    game = Driver.start(service, {"extends": "kings/the-slave-caravan", "expedition": rifles})
    while (seat := until_offered(service, game, "move")) != "wilkinson":
        game.send(seat, "end-turn")
    enemy = next(p for p in game.state.pieces.values() if p.side == "slavers" and p.at)
    for piece, to in (("sikhs", [20, 33]), ("guard", [2, 2]), (enemy.id, [28, 33])):
        game.power("move-piece", piece=piece, to=to)
    player = visit(game.tokens["wilkinson"], phone=True)
    page = player.page
    player.sees("Over to you")
    card = page.get_by_role("region", name="The piece")

    player.tap((20 * INCH, 33 * INCH))
    can = card.get_by_role("group", name="What it can do")
    expect(can.get_by_role("button", name="Move", pressed=True)).to_be_visible()
    player.press("What it cannot do")
    can.get_by_role("button", name="Rally").click()
    expect(card.get_by_role("alert")).to_contain_text("not pinned")

    player.tap((28 * INCH, 33 * INCH))
    expect(card.get_by_role("heading", level=2)).to_contain_text(enemy.name)
    player.check_access()
    against = card.get_by_role("group", name="What can be done to it")
    against.get_by_role("button", name="Fire Sikhs").click()
    player.send("Fire")
    record = game.game.record(game.game.seq)
    assert record.input.items() >= {"type": "fire", "unit": "sikhs", "target": enemy.id}.items()

    # Regulars fire with no roll to obey, and with a die for each figure.
    own = page.get_by_role("group", name="After your last move")
    dice = own.locator("li", has_text="fire at").get_by_role("img")
    expect(dice).to_have_count(game.state.pieces["sikhs"].marks["figures"])
    expect(dice.last).to_be_in_viewport(ratio=1)
    above, prompt = page.locator(".latest").bounding_box(), page.locator(".now").bounding_box()
    assert 0 <= prompt["y"] - above["y"] - above["height"] < 16

    # Nothing moves under the finger, from one's own turn into the past and back.
    player.do("Move")
    player.field("Which story").select_option(label="Every line")
    pressed = page.locator(".controls button").filter(visible=True).all()
    for width in (360, 1280):
        page.set_viewport_size({"width": width, "height": 740})
        page.evaluate("scrollTo(0, 0)")
        boxes = [each.bounding_box() for each in pressed]
        for name in ("Step back", "Back a turn", "Play", "Pause", "Step on", *["On a turn"] * 3):
            page.locator(".controls").get_by_role("button", name=name).click()
            assert [each.bounding_box() for each in pressed] == boxes, (width, name)
        sentence = page.locator(".reel li").nth(-3)
        sentence.scroll_into_view_if_needed()
        top = sentence.bounding_box()["y"]
        sentence.click(position={"x": 8, "y": 8})
        assert abs(page.locator(".reel [aria-current]").bounding_box()["y"] - top) <= 1
        player.press("Back to the present")


def test_counters_have_numbers_and_look_unlike_warriors(visit, service):
    game = Driver.start(service, "mordheim/sandstorm")
    seat = until_offered(service, game, "move")
    warrior = next(p for p in game.state.pieces.values() if p.side == seat and "m" in p.marks)
    game.send(seat, "reveal", counters=[warrior.id])
    page = visit(game.tokens[seat], phone=True).page
    expect(page.locator(f'[data-piece="{warrior.id}"] circle.body')).to_be_visible()
    counters = [p for p in game.state.pieces.values() if p.kind == "counter"]
    expect(page.locator('.base[data-look="face-down"]:not(.side-none) rect')).to_have_count(
        len(counters)
    )
    written = page.locator(".table :is(.label, .tag)").all_text_contents()
    numbers = [piece.marks["label"] for piece in (warrior, *counters)]
    assert sorted(text for text in written if text.isdigit()) == sorted(numbers)


def test_a_crew_is_drawn_and_can_be_tapped(visit, service):
    game = Driver.start(service, "passage/chase")
    seat = until_offered(service, game, "draw")
    player = visit(game.tokens[seat], phone=True)
    pieces = game.state.pieces.values()
    expect(player.page.locator(".table .base")).to_have_count(
        sum(bool(piece.at) and piece.group != "terrain" for piece in pieces)
    )
    ship = next(piece for piece in pieces if piece.kind == "ship" and piece.side == seat)
    hand = next(p for p in pieces if p.side == seat and p.group == "unit" and p.holder)
    title = player.page.get_by_role("region", name="The piece").get_by_role("heading", level=2)
    # The first tap on a ship goes close enough for the next to pick a man.
    player.tap(ship.at)
    expect(title).to_contain_text(ship.name, ignore_case=True)
    player.tap(hand.at)
    expect(title).to_contain_text(hand.name)

    # A form that asks for a group closes in by itself, and takes a tap on any of its men.
    player.page.evaluate("localStorage.clear(); sessionStorage.clear()")
    player.page.reload()
    player.do("Draw to move a group")
    player.tap(hand.at)
    player.send("Draw to move a group")
    assert game.game.record(game.game.seq).input["group"] == hand.holder


def test_a_hidden_piece_is_faint_for_its_owner(visit, service):
    game = Driver.start(service, "open/table")
    game.send("red", "hide", piece="red-captain")
    red = visit(game.tokens["red"])
    expect(red.page.locator(".base.secret")).to_have_text("Red captainRC")
    game.send("red", "reveal", piece="red-captain")
    expect(red.page.locator('.base[data-piece="red-captain"]')).to_be_visible()
    expect(red.page.locator(".base.secret")).to_have_count(0)
