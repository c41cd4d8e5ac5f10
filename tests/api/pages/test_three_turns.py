"""Three turns of a club's expedition, through the page alone: a laptop and two phones."""

import pytest
from playwright.sync_api import expect

from tests.api.pages.club_night import start
from tests.campaign.rules.expedition.club import FILE


def link_to(rule):
    return f"/rules/{rule}#{rule}"


def turn_one(umpire, wilkinson):
    wilkinson.stores(Hongo=8, Food=1, Forage=0, Ammunition=3)
    wilkinson.sees("There is no forage for next turn.")
    for offer in ("Strike camp", "Hire porters"):
        wilkinson.do(offer)
        wilkinson.send()
    wilkinson.stores(Hongo=6)
    wilkinson.press("Take back my last move")
    wilkinson.send()
    wilkinson.do("Hire levies")
    wilkinson.field("Bead Necklace").check()
    wilkinson.send()
    wilkinson.do("Barter")
    wilkinson.field("Cloth").check()
    wilkinson.sees("hongo -1 (overpaid for food)")
    wilkinson.check_access()
    wilkinson.send()
    wilkinson.do("Draw a card")
    wilkinson.send()

    umpire.name_card("The Wasimba Village")
    umpire.roll(4)
    umpire.roll(2)
    umpire.tab("Battles")
    umpire.go_to("The Wasimba Village")
    with umpire.page.expect_popup() as sheets:
        umpire.page.get_by_role("link", name="Print its sheets").click()
    # Each side has its own sheet, and the battlefield behind it.
    expect(sheets.value.locator("article")).to_have_count(4)
    sheets.value.close()
    umpire.tab("Home")

    umpire.field("Wilkinson", "Winner").check()
    umpire.field("Wilkinson", "Who holds the table").check()
    for unit, lost in {"Levies 1": 8, "Sikh Company": 2, "Porters 1": 4}.items():
        umpire.field(unit, "Losses").fill(str(lost))
    umpire.field("Ali", "fates").select_option("dead")
    umpire.page.reload()
    umpire.sees("if it was lost: 0 to 4")
    umpire.field("Porters 1", "lost baggage").fill("5")
    expect(umpire.page.get_by_role("alert")).to_contain_text("0 to 4")
    umpire.field("Porters 1", "lost baggage").fill("2")
    umpire.sees("What will happen")
    umpire.check_access()
    umpire.send()
    wilkinson.name_card("Case of Ammunition")
    wilkinson.name_card("Sack of Food")
    wilkinson.stores(Hongo=5, Food=1, Ammunition=1)
    wilkinson.reads("Roster", "Levies 1", "Figures", "8")


def turn_two(umpire, wilkinson, slavers):
    wilkinson.field("Or type them").fill("7")
    wilkinson.sees("cannot show 7")
    wilkinson.roll(3)
    wilkinson.reads("Roster", "Mounted Infantry", "Discipline", "0")
    wilkinson.do("Draw a card")
    wilkinson.send()
    umpire.name_card("McKenzie's Trading Post")
    wilkinson.sees("Levies to send home")
    wilkinson.send("March")
    wilkinson.stores(Hongo=3, Food=0)
    slavers.roll(1)
    slavers.roll(1)
    for player in (wilkinson, slavers):
        player.do("Enter the result")
        player.field("Played on").fill("2026-11-05")
        player.field("Wilkinson", "Winner").check()
        player.field("Mounted Infantry", "Losses").fill("1")
        player.field("Mounted Infantry", "rode in").check()
        player.send()
    umpire.sees("from the slavers")
    umpire.do("Approve")
    umpire.field("from Wilkinson").check()
    umpire.field("Why overrule it?").fill("They did ride in")
    umpire.send("Approve", overruled=True)
    umpire.reads("Roster", "Mounted Infantry", "Figures", "11")
    umpire.reads("Leaders", "Sefu", "Fate", "unknown")
    expect(umpire.page.get_by_role("button", name="Approve")).to_have_count(0)


def turn_three(umpire, wilkinson):
    wilkinson.roll(2)
    wilkinson.reads("Roster", "Sikh", "Why", "+1 elite, -1 hunger")
    wilkinson.do("Barter")
    cited = wilkinson.page.get_by_role("alert").get_by_role("link")
    expect(cited).to_have_attribute("href", link_to("expedition.territory"))

    umpire.tab("Chronicle")
    report = umpire.page.locator("article", has_text="The umpire entered").first
    report.get_by_role("button", name="Amend").click()
    expect(umpire.page.locator("dialog").get_by_label("Porters 1").first).to_have_value("4")
    umpire.field("Ali", "fates").select_option("escaped")
    umpire.field("Porters 1", "lost baggage").fill("1")
    umpire.sees("Ali: fate: dead → escaped", "Sikh Company: discipline from hunger: -1 → 0")
    umpire.field("Reason").fill("Ali got away")
    umpire.check_access()
    umpire.send()
    wilkinson.reads("Leaders", "Ali", "At the tembe", "yes")
    wilkinson.reads("Roster", "Sikh", "Why", "+1 elite")

    wilkinson.page.locator(".tile", has_text="Hongo").click()
    payment = wilkinson.page.locator(".causes li", has_text="overpaid for food")
    expect(payment.locator(".cite")).to_have_attribute("href", link_to("expedition.hongo"))
    payment.get_by_role("link", name="barter").click()
    expect(wilkinson.page.locator(".entry.found")).to_contain_text("overpaid for food")
    amended = wilkinson.page.locator(".entry.void", has_text="entered the result").first
    expect(amended).to_contain_text("Ali got away")
    wilkinson.check_access()
    wilkinson.tab("Force")
    wilkinson.field("As it stood").select_option("2")
    wilkinson.stores(Hongo=5, Food=2, Ammunition=1)


@pytest.mark.thorough
def test_three_turns(visit):
    umpire, wilkinson, slavers = start(visit, FILE)
    turn_one(umpire, wilkinson)
    turn_two(umpire, wilkinson, slavers)
    turn_three(umpire, wilkinson)
    slavers.tab("Dice")
    slavers.sees("The log verifies")
