"""A club's evening: an umpire at a laptop, and three players on phones that let them down."""

import pytest
from playwright.sync_api import expect

from tests.campaign.club.league import League


def news_of(player):
    return player.page.get_by_role("region", name="News")


@pytest.mark.thorough
def test_an_evening_with_three_phones(visit, service):
    league = League.of(service, seats=4)
    links = {seat: service.link(league.id, seat) for seat in ("ants", "bees", "cats")}
    umpire = visit(league.tokens["umpire"])
    ants, bees, cats = (visit(link, phone=True) for link in links.values())
    umpire.sees("Nothing needs you")

    # A result needs only its two sides, and a reload loses no draft.
    ants.do("Enter a game that you played")
    ants.field("Bees", "Rival").check()
    ants.field("Ants", "Victory points").fill("100")
    ants.field("Bees", "Victory points").fill("34")
    ants.field("Lost: Foot").fill("2")
    ants.field("Experience: Chief").fill("3")
    ants.page.reload()
    expect(ants.field("Ants", "Victory points")).to_have_value("100")
    ants.check_access()
    ants.send()
    ants.sees("waits for your rival")
    umpire.sees("Confirm or dispute the result of Ants v Bees.", "Nothing needs you")
    expect(bees.page.get_by_role("button", name="Confirm", exact=True)).to_be_in_viewport()
    bees.do("Confirm, and add my side")
    bees.field("Lost: Foot").fill("5")
    bees.send()
    expect(ants.cell("Standings", "Ants", "Score")).to_have_text("3")
    expect(ants.page.get_by_role("link", name="1st of 4")).to_be_in_viewport()
    told = ("ants-foot.figures", "bees-foot.figures", "ants-chief.xp")
    assert [league.values[name] for name in told] == [8, 5, 3]

    # News outlasts a reload, and what was read outlasts all that the browser held.
    bees.page.reload()
    defeat = news_of(bees).get_by_role("link", name="You lost to Ants, 34 to 100.")
    expect(defeat).to_be_in_viewport()
    bees.sees("Foot loses 5 figures")
    bees.press("Mark as read")
    bees.sees("No news")
    bees.page.evaluate("localStorage.clear()")
    bees.page.context.clear_cookies()
    bees.page.goto(f"/join/{links['bees']}")
    bees.sees("No news")
    expect(defeat).to_have_count(0)

    # A phone that is cut off keeps its screen, says so, and catches up.
    cats.sees("Ants beat Bees, 100 to 34.")
    cats.page.context.set_offline(True)
    cats.press("Mark as read")
    cats.sees("The server cannot be reached", "Ants beat Bees, 100 to 34.")
    bees.do("Challenge a rival")
    bees.field("Cats", "Rival").check()
    bees.send()
    cats.sees("Out of touch")
    cats.page.context.set_offline(False)
    cats.sees("Over to you", "Bees challenges Cats.")
    cats.page.get_by_role("link", name="hongo").click()
    cats.sees("Your move", "Bees challenges Cats.", "3 unread")
    cats.check_access()
    cats.page.get_by_role("link", name="Your move").click()
    cats.press("Accept")

    # Only a dispute comes to the umpire.
    cats.do("Enter the result")
    cats.field("Cats", "Winner").check()
    cats.send()
    bees.do("Dispute")
    bees.field("Reason").fill("We ran out of time")
    bees.send()
    umpire.sees("We ran out of time")
    umpire.do("Decline")
    umpire.field("Reason").fill("Talk it over")
    umpire.send()
    cats.do("Enter the result")
    expect(cats.field("Cats", "Winner")).to_be_checked()
    bees.do("Enter the result")
    bees.field("A draw", "Winner").check()
    bees.send()
    cats.page.get_by_role("button", name="Confirm", exact=True).click()
    bees.sees("You drew with Cats.")

    # A battle that is left over from the round is late, for its players and for the umpire.
    league.arrange("ants", "dogs")
    umpire.sees("Ants v Dogs")
    umpire.do("Close the round")
    umpire.send()
    ants.sees("Round 2 has begun.")
    expect(ants.page.locator(".prompt", has_text="Ants v Dogs")).to_contain_text("Late Round 1")
    umpire.sees("Who is late", "Ants v Dogs is to be played.")
    ants.check_access()
    for each, expected in ((cats, "ERR_INTERNET_DISCONNECTED"), (bees, "401")):
        each.errors[:] = [error for error in each.errors if expected not in error]
