"""Setting up a warband campaign on the desk."""

import re

from playwright.sync_api import expect

from tests.api.pages.test_desk import choose, unfold
from tests.api.pages.test_setting_up import part


def test_the_players_give_the_seats_and_a_warband_shows_its_cost(visit):
    desk = choose(visit(), "warband/desert")
    desk.field("Players").fill("4")
    unfold(desk, "Real dice")
    seats = desk.page.get_by_role("group", name="Who rolls real dice").get_by_role("checkbox")
    # Four warbands, and the umpire.
    expect(seats).to_have_count(5)
    unfold(desk, "More options")
    desk.sees("Every player sees every warband")

    unfold(desk, "Seats and forces", "Each warband's sheet")
    costs = desk.page.locator(".part .cost")
    expect(costs).to_have_count(4)
    before = int(re.search(r"(\d+) of 500 gold", costs.first.inner_text())[1])
    for key in ("private red", "private red warriors", "private red warriors 4"):
        part(desk, key).locator("> summary").click()
    desk.field("Number").fill("5")
    # One more warrior is 25 gold, and his mace is 3.
    running = desk.page.locator(".starting .cost")
    expect(running).to_contain_text(f"The Red Company{before + 28} of 500 gold")
    desk.field("Gold for each warband").fill(str(before))
    expect(running).to_contain_text("28 too many")
    desk.check_access()
