"""Playing at the table."""

import re
from itertools import islice, takewhile

import pytest
from playwright.sync_api import expect

from battles.engine.geometry.points import distance
from battles.engine.geometry.shapes import gap
from campaign import registry
from campaign.bots.autoplay import autoplay
from tests.campaign.rules.expedition.club import CLUB
from tests.driving import Driver
from tests.sampling import sampled


def test_a_tusk_turn_on_a_phone(visit, service):
    hunt = Driver.start(service, "tusk/the-hunt", options={"real_dice": ["hunters"]})
    hunter = visit(hunt.tokens["hunters"], phone=True)
    watcher = visit(hunt.tokens["spectator"])
    watcher.sees("Waiting for the hunting party")
    hunter.sees("Over to you")
    hunter.tap((3000, 5900))
    hunter.page.locator("form .primary").scroll_into_view_if_needed()
    expect(hunter.page.locator(".table")).to_be_in_viewport(ratio=0.99)
    hunter.send()
    hunt.power("move-piece", piece="mammoth-1", to=[30, 51])
    hunter.roll(6)
    hunter.sees("Move your bases")

    def piece(id):
        return hunt.state.pieces[id]

    start = piece("bow-1").at
    hunter.tap(piece("spear-1").at)
    expect(hunter.page.locator(".reach")).to_have_count(2)
    hunter.tap(piece("mammoth-1").at)
    hunter.tap(piece("bow-1").at)
    hunter.tap((4400, 5600))
    hunter.sees("Spear 1 moves", "Bow 1 moves")
    expect(hunter.page.locator(".foreseen")).to_have_count(2)
    hunter.check_access()
    drafted = hunt.game.seq
    assert piece("bow-1").at == start
    hunter.send()
    assert hunt.game.seq == drafted + 1
    # A spear strikes at 2 cm, and a base on foot goes 10 cm at most.
    assert 190 <= gap(piece("spear-1"), piece("mammoth-1")) <= 200
    assert 990 <= distance(start, piece("bow-1").at) <= 1000
    watcher.sees("Bow 1 moves")

    hunter.do("Do not shoot")
    hunter.send()
    hunter.sees("Choose who fights")
    hunter.tap(piece("spear-1").at)
    hunter.sees("% to kill")
    hunter.send("Fight")
    hunter.roll(6, 6)
    watcher.sees("Victory to the hunting party")
    watcher.page.locator(".reel").scroll_into_view_if_needed()
    watcher.page.locator(".reel .loss").first.get_by_role("button").click()
    blow = watcher.page.locator(".reel .rolled", has_text="Spear 1 attacks")
    expect(blow.get_by_role("img", name="6")).to_have_count(2)


ONE_OF_EACH = {(each.id.partition("/")[0], each.kind): each.id for each in registry.listings()}
QUICK = {ONE_OF_EACH["expedition", "campaign"], ONE_OF_EACH["mordheim", "battle"]}


@pytest.mark.parametrize("scenario", sampled(ONE_OF_EACH.values(), QUICK))
def test_every_ruleset_has_forms_with_no_page_code(visit, service, scenario):
    game = Driver.start(service, scenario)
    umpire = visit(game.tokens["umpire"], phone=True)
    playing = autoplay(service, game.id)
    for inputs in (0, 9):
        if list(islice(playing, inputs)):
            umpire.page.reload()
        offers = [offer for prompt in game.state.prompts for offer in prompt.offers]
        for n in range(len(game.state.prompts)):
            expect(umpire.page.locator(".prompt").nth(n)).to_be_attached()
        for folded in umpire.page.get_by_role("button", name="Not allowed now").all():
            folded.click()
        buttons = umpire.page.locator(".now .offers button").filter(visible=True)
        assert buttons.count() or umpire.page.locator("form").count() or not offers
        for folded in umpire.page.get_by_text("Act for them").all():
            folded.click()
        # A form that closes takes its own buttons with it.
        for i in takewhile(lambda i, buttons=buttons: i < buttons.count(), range(buttons.count())):
            if buttons.nth(i).get_attribute("aria-expanded") == "false":
                buttons.nth(i).click()
            expect(umpire.page.locator("form.sender").first).to_be_visible()
            umpire.check_width()
    umpire.check_access()


def test_a_dropped_connection_catches_up(visit, service):
    game = Driver.start(service, CLUB)
    player = visit(game.tokens["wilkinson"], phone=True)
    player.do("Hire levies")
    expect(player.page.locator("form.sender")).to_be_in_viewport()
    player.sees("What will happen")
    player.page.route("**/inputs*", lambda route: (route.fetch(), route.abort()), times=1)
    player.page.route("**/api/games/*", lambda route: route.abort())
    player.page.locator("form .primary").click()
    player.sees("cannot be reached")
    down = {"status": 503, "json": {"status": 503, "detail": "It may have been written."}}
    player.page.route("**/inputs*", lambda route: route.fulfill(**down), times=1)
    with player.page.expect_request("**/inputs*") as unsure:
        player.page.locator("form .primary").click()
    player.sees("may have been written")
    with player.page.expect_request("**/inputs*") as again:
        player.page.locator("form .primary").click()
    assert again.value.headers["idempotency-key"] == unsure.value.headers["idempotency-key"]
    player.sees("Out of touch")
    game.send("umpire", "note", text="While you were away")
    player.page.unroute("**/api/games/*")
    player.sees("While you were away")
    assert [record.type for record in game.game.records()] == ["start", "hire-levies", "note"]
    player.errors[:] = [error for error in player.errors if "Failed to load" not in error]


def test_both_sides_of_a_trade_are_booked(visit, service):
    game = Driver.start(service, CLUB, options={"stores.cloth": 1})
    player = visit(game.tokens["wilkinson"], phone=True)
    for offer, left in (("Hire porters", 4), ("Hire levies", 3), ("Barter", 0)):
        player.do(offer)
        player.send()
        player.stores(Hongo=left)
    player.do("Barter")
    expect(player.page.get_by_role("alert")).to_contain_text("hongo")
    assert game.game.seq == 3
    player.tab("Ledger")
    player.field("Show").select_option("hongo")
    changes = player.page.locator('[data-column="Change"]').filter(has_text="−")  # noqa: RUF001
    expect(changes).to_have_text([re.compile(f"^.{n}$") for n in (2, 1, 1, 2)])


def test_a_move_into_rough_going_stops_where_the_rules_stop_it(visit, service):
    wood = {"id": "wood", "name": "the wood", "kind": "woods", "at": [20, 18]}
    wood["shape"] = {"type": "box", "width": 40, "depth": 36}
    battle = Driver.start(
        service, {"extends": "kings/the-slave-caravan", "terrain": [wood], "way_out": "wood"}
    )
    playing = autoplay(service, battle.id)
    while not (moves := [o for o in battle.prompts[0].offers if o.type == "move"]):
        next(playing)
    unit = moves[0].values("unit")[0]
    battle.power("move-piece", piece=unit, to=[20, 18])
    player = visit(battle.tokens[battle.state.prompts[0].seat])
    player.sees("Over to you")
    player.tap((20 * 254, 18 * 254))
    player.tap((20 * 254, 30 * 254))
    # Six inches' move, and difficult ground counts twice.
    expect(player.page.locator(".draft text")).to_have_text(re.compile(r'^2\.9\d*"|^3"'))
