"""Amending on the page, and what the players are then told."""

import pytest
from playwright.sync_api import expect

from campaign import registry
from campaign.battle_games import battles_in_play
from tests.amendments import SIX_LOST, levies_who_fled, levies_who_fled_a_table
from tests.campaign.rules.expedition.club import CLUB
from tests.campaign.rules.warband.desert import stored
from tests.driving import Driver
from tests.fair import FAIR

STEP = "Put in a missing step before it"


def amending(visit, game, seq, token=None, **device):
    umpire = visit(None, **device)
    umpire.page.request.get(f"/join/{token or game.tokens['umpire']}", max_redirects=0)
    umpire.page.goto(f"/games/{game.id}?seat=umpire#tab=chronicle")
    umpire.page.get_by_role("button", name=f"Amend: record {seq}", exact=True).click()
    return umpire


def misfit(umpire, seq):
    return umpire.page.get_by_role("group", name=f"ecord {seq} no longer fits")


def put_in(within, label, whose=""):
    steps = within.get_by_label(STEP).first
    group = steps.locator(f'optgroup[label^="{whose}"]' if whose else "optgroup")
    steps.select_option(group.locator("option", has_text=label).first.get_attribute("value"))


def commit(umpire, reason="A slip"):
    umpire.sees("What changes today")
    umpire.field("Reason for the amendment").fill(reason)
    umpire.send("Commit the amendment")


def standing(game):
    return [(r.actor, r.meant["type"]) for r in game.game.standing() if not r.void]


@pytest.mark.rule("umpire.amend")
def test_levies_who_stay_are_paid_by_a_step_that_is_put_in(visit, service):
    game, first, second = levies_who_fled(service)
    wilkinson = visit(game.tokens["wilkinson"], phone=True)
    wilkinson.stores(Hongo=7)
    wilkinson.page.goto("/")
    umpire = amending(visit, game, first, phone=True)
    umpire.field("Levies 1", "losses").fill("6")
    put_in(box := misfit(umpire, second), "March")
    box.get_by_role("checkbox", name="Brass Wire").check()
    umpire.sees("Settled.", "wire: 1 → 0", "The Wasimba Village has its report changed.")
    umpire.check_access()
    commit(umpire, "Three were only hiding")
    # Sixteen less six, paid with wire that is worth three hongo. Turn 2's battle stands.
    wanted = {"levies-1.figures": 10, "expedition.hongo": 4, "sikhs.figures": 11, "game.turn": 3}
    assert game.values.items() >= wanted.items()
    assert game.verifies()

    wilkinson.page.goto(f"/games/{game.id}")
    notice = wilkinson.page.get_by_role("region", name="News").locator(".news-amendment")
    expect(notice).to_contain_text(f"The umpire amended record {first}")
    wilkinson.page.reload()
    for said in ("Three were only hiding", "a step for you: march", "figures: 7 → 10", "7 → 4"):
        expect(notice).to_contain_text(said)
    wilkinson.check_access()
    wilkinson.press("Mark as read")
    wilkinson.sees("No news")
    wilkinson.tab("Chronicle")
    expect(wilkinson.page.locator(".entry .changed")).to_contain_text("figures: 7 → 10")
    expect(notice).to_have_count(0)


@pytest.mark.thorough
def test_a_settlement_is_changed_and_undone(visit, service):
    game, first, second = levies_who_fled(service)
    umpire = amending(visit, game, first)
    umpire.field("Levies 1", "losses").fill("6")
    box = misfit(umpire, second)
    box.get_by_role("radio", name="Drop it").check()
    umpire.sees("Mission loses its result", "The game will wait for Wilkinson: March")
    box.get_by_role("radio", name="Keep it").check()
    put_in(box, "March")
    umpire.sees("Settled.")
    umpire.field("Levies 1", "losses").fill("10")
    umpire.sees("Step 1 of those put before it is refused")
    umpire.press("Take this step out")
    expect(box).to_have_count(0)
    commit(umpire)
    assert (game.values["levies-1.figures"], game.values["sikhs.figures"]) == (6, 11)


@pytest.mark.thorough
def test_mending_a_closed_battle_puts_a_step_into_its_campaign(visit, service):
    game, battle, lost, second = levies_who_fled_a_table(service)
    umpire = amending(visit, battle, lost, game.tokens["umpire"])
    umpire.front.get_by_role("textbox", name="Levies 1: figures").fill("10")
    put_in(misfit(umpire, second), "March")
    umpire.sees("In the campaign", "Levies 1: now in play")
    commit(umpire, "Three were only hiding")
    assert (game.values["levies-1.figures"], game.values["sikhs.figures"]) == (10, 11)
    assert game.verifies()
    wilkinson = visit(game.tokens["wilkinson"])
    wilkinson.sees("The Wasimba Village was mended. Three were only hiding")


def test_several_seats_steps_each_have_the_forms_that_then_apply(visit, service, monkeypatch):
    monkeypatch.setitem(registry._registered, "fair", FAIR)
    game = Driver.start(service, "fair/day", options={"real_dice": ["red", "green", "blue"]})
    game.send("red", "roll", faces=[1])
    game.send("green", "roll", faces=[1])
    bought = game.send("red", "buy")
    umpire = amending(visit, game, bought)
    dialog = umpire.front
    put_in(dialog, "Go home", "Green")
    put_in(dialog, "Go back to the fair", "Green")
    put_in(dialog, "Buy", "Green")
    umpire.field("Buns", "Put in for Green: Buy").fill("2")
    commit(umpire)
    green = [("green", kind) for kind in ("go-home", "come-back", "buy")]
    assert standing(game)[3:] == [*green, ("red", "buy")]
    # Four coins and one in wages, with buns at two. Blue has owed its die all along.
    assert (game.values["green.coins"], game.values["red.coins"]) == (1, 3)
    assert [pause.lane for pause in game.state.pauses] == ["blue"]
    assert game.game.standing()[-1].seat == "red"


def test_a_history_that_stops_on_a_choice_is_given_one(visit, shells):
    shells.find_pea()
    rolled = shells.send("seeker", "roll", faces=[1, 1])
    hidden = shells.send("hider", "hide", shell=2)
    umpire = amending(visit, shells, rolled)
    umpire.field("Or type them").fill("6 6")
    umpire.field("Wire", "A new result is needed").check()
    umpire.press("Use this")
    put_in(box := misfit(umpire, hidden), "Choose")
    box.get_by_role("radio", name="Sell it").check()
    commit(umpire)
    # Three coins, less one for the guess, and one for the prize.
    assert (shells.values["seeker.coins"], shells.values["pea.shell"]) == (3, 2)


@pytest.mark.thorough
def test_a_move_is_mended_on_the_amended_table(visit, service):
    game = Driver.start(service, "tusk/the-hunt", options={"real_dice": ["hunters"]})
    first = game.power("move-piece", piece="mammoth-1", to=[10, 10])
    added = game.power("place-piece", kind="marker", name="Cairn", at=[50, 10])
    [cairn] = [piece.id for piece in game.state.pieces.values() if piece.name == "Cairn"]
    moved = game.power("move-piece", piece=cairn, to=[50, 20])
    hunter = visit(game.tokens["hunters"])
    hunter.sees("Cairn")
    umpire = amending(visit, game, added)
    umpire.front.get_by_role("radio", name="Drop it").check()
    box = misfit(umpire, moved)
    box.get_by_role("radio", name="Change it").check()
    expect(box.locator(".table")).to_be_visible()
    expect(box.locator(".table")).not_to_contain_text("Cairn")
    umpire.tap(game.game.state(first).pieces["mammoth-1"].at, box)
    umpire.tap((4000, 2500), box)
    umpire.sees("Settled.")
    umpire.check_access()
    commit(umpire, "There was no cairn")
    x, y = game.state.pieces["mammoth-1"].at
    assert abs(x - 4000) + abs(y - 2500) < 60
    hunter.sees("What has changed for you", "There was no cairn", "Cairn: no longer in play")
    hunter.page.reload()
    hunter.sees("What has changed for you")
    expect(hunter.page.get_by_role("button", name="since your last visit")).to_have_count(0)


def test_a_players_own_move_is_changed_by_tapping(visit, service):
    game = Driver.start(service, "open/table")
    moved = game.send("red", "move", piece="red-scouts", path=[[80, 66]])
    umpire = amending(visit, game, moved)
    expect(umpire.front.locator(".table")).to_be_visible()
    umpire.tap((7600, 6600), umpire.front)
    umpire.sees("Red scouts: at:")
    commit(umpire)
    x, y = game.state.pieces["red-scouts"].at
    assert abs(x - 7600) + abs(y - 6600) < 100
    visit(game.tokens["red"]).sees("Your record 1 (moved Red scouts) was changed.")


@pytest.mark.thorough
def test_a_step_may_belong_before_a_record_that_still_fits(visit, service):
    game = stored(service)
    sold = game.power("correct", set={"red.gold": 100})
    noted = game.send("umpire", "note", text="Market day")
    game.power("correct", set={"red.water": 9})
    bought = game.send("red", "equip", warrior="red-champion-1", add=["helmet"])
    umpire = amending(visit, game, sold)
    umpire.front.get_by_role("textbox", name="gold").fill("0")
    umpire.press("Change an earlier record too")
    umpire.press(f"Change an earlier record too: {noted}")
    box = umpire.page.get_by_role("group", name=f"Record {noted} came before")
    put_in(box, "Correct")
    step = box.get_by_role("group", name="Put in for the umpire")
    step.get_by_label("Add to set").select_option("red.gold")
    step.get_by_role("textbox", name="gold").fill("25")
    step.get_by_label("Reason").fill("A gift")
    expect(misfit(umpire, bought)).to_have_count(0)
    commit(umpire)
    assert game.values["red.gold"] == 25 - 10


@pytest.mark.thorough
def test_a_table_that_was_laid_for_other_sides_is_set_aside_by_overruling(visit, service):
    game = Driver.start(service, "warband/desert", options={"players": 3})
    opened = game.send("umpire", "open-battle", sides=["red", "blue"])
    umpire = amending(visit, game, opened, phone=True)
    umpire.field("Blue", "Sides").uncheck()
    umpire.field("Green", "Sides").check()
    umpire.sees("To set that game aside")
    expect(umpire.front.get_by_role("radio", name="Overrule")).to_have_count(0)
    umpire.field("Overrule: let it stand").check()
    umpire.sees("It touches 1 battle")
    umpire.check_access()
    commit(umpire)
    [table] = battles_in_play(game.game)
    assert set(table.state().seats) == {"red", "green"}


def test_an_input_that_no_longer_fits_is_dropped(visit, service):
    game = Driver.start(service, CLUB, options={"stores.cloth": 0, "stores.wire": 0})
    game.send("wilkinson", "strike-camp")
    game.send("wilkinson", "hire-levies")
    umpire = amending(visit, game, 1, phone=True)
    umpire.field("What was sent").select_option(label="Barter for food (1 hongo a sack)")
    misfit(umpire, 2).get_by_role("radio", name="Drop it").check()
    umpire.sees("Settled.", "food: 1 → 2")
    commit(umpire)
    assert "levies-1" not in game.state.pieces
    assert game.verifies()
    visit(game.tokens["wilkinson"]).sees("Your record 2 (hired levies) was dropped.")


@pytest.mark.thorough
def test_a_new_result_goes_only_to_the_question_that_it_was_given_for(visit, service):
    game = Driver.start(service, CLUB)
    game.send("wilkinson", "strike-camp")
    game.send("wilkinson", "hire-levies")
    umpire = amending(visit, game, 2)
    put_in(umpire.front, "Forage")
    umpire.sees("A new result is needed")
    umpire.press("Face 5")
    umpire.press("Use this")
    umpire.sees("forage: 0 → 2")
    put_in(umpire.front, "Barter")
    umpire.sees("food: 1 → 2", "forage: 0 → 2")
    umpire.front.get_by_role("button", name="Take this step out").first.click()
    expect(umpire.front.get_by_text("Take back the last result")).to_have_count(0)
    commit(umpire)
    assert (game.results(), game.values["expedition.food"]) == ([], 2)


@pytest.mark.thorough
def test_an_amendment_is_amended_and_a_rewind_names_its_battles(visit, service):
    game, first, _ = levies_who_fled(service)
    seq = game.game.seq + 1
    game.power("amend", seq=first, input={**SIX_LOST, "losses": {"levies-1": 10}})
    umpire = amending(visit, game, seq)
    expect(umpire.field("Levies 1", "losses")).to_have_value("10")
    umpire.front.get_by_role("radio", name="Undo the amendment").check()
    commit(umpire)
    assert game.values["levies-1.figures"] == 7
    umpire.page.get_by_role("button", name="Rewind to here: record 1", exact=True).click()
    touched = umpire.page.get_by_role("group", name="It touches 2 battles")
    expect(touched).to_contain_text("Reverend Jenkins' Mission")
