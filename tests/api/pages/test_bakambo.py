"""The author's first three battles, on real dice and cards, through the page alone."""

import pytest
from playwright.sync_api import expect

from tests.api.pages.club_night import start
from tests.campaign.rules.expedition.as_reported import FIGURES, FILE, LEDGER, WADING, lines
from tests.driving import Driver


def do(visitor, offer):
    visitor.do(offer)
    visitor.send()


def draw(wilkinson, *cards):
    do(wilkinson, "Draw a card")
    for card in cards:
        wilkinson.name_card(card)


def roll(visitor, *faces):
    for face in faces:
        visitor.roll(face)


def win(umpire, points, **groups):
    """Fill in a victory for Wilkinson, and leave the form open."""
    umpire.field("Wilkinson", "Winner").check()
    umpire.field("Wilkinson", "Who holds the table").check()
    groups["points"] = dict(zip(("Wilkinson", "The slaver band"), points, strict=True))
    for group, numbers in groups.items():
        for label, number in numbers.items():
            umpire.field(label, group.replace("_", " ")).fill(str(number))


def swampland_outpost(umpire, wilkinson):
    wilkinson.stores(Hongo=5, Food=3, Ammunition=3)
    wilkinson.reads("Baggage", "Tents", "Places", "2")
    draw(wilkinson, "An optional scenario", "Swampland Outpost")
    wilkinson.do("Join leaders")
    wilkinson.field("Miss Jenkins").select_option(label="3rd Askari Company")
    wilkinson.send()
    do(wilkinson, "March")
    roll(wilkinson, 5, 6, 3, 4)
    win(
        umpire,
        (4, 1),
        losses={"3rd Askari": 3, "Wasimba Warband": 4},
        came_back={"3rd Askari": 1},
        tallies={"left lying": 1},
    )
    umpire.send()
    wilkinson.name_card("Bolt of Cloth")
    wilkinson.do("Hire levies")
    wilkinson.field("Bead Necklace").check()
    wilkinson.send()
    do(wilkinson, "End the turn")


def the_mission(umpire, wilkinson, slavers):
    draw(wilkinson, "A gorilla card")
    slavers.name_card("Bad Omens")
    expect(slavers.page.locator(".held-cards li", has_text="Bad Omens")).to_contain_text(
        "any battle"
    )
    expect(wilkinson.page.locator(".held-cards li", has_text="A gorilla card")).to_contain_text(
        "Held by"
    )
    assert "omens" not in wilkinson.page.content().lower()
    draw(wilkinson, "Reverend Jenkins' Mission")
    do(wilkinson, "March")
    roll(slavers, 4, 2)
    slavers.field("Bad Omens").check()
    slavers.check_access()
    slavers.send()
    wilkinson.reads("Roster", "1st Naval Party", "Why", "-1 omens")

    tallies = {"baggage units captured": 1}
    win(umpire, (6, 2), losses={"Sikh Company": 2, "Levies 1": 9}, tallies=tallies)
    umpire.field("Yes", "reached the jetty").check()
    umpire.check_access()
    umpire.field("Sefu", "fates").select_option("escaped")
    umpire.send()
    roll(wilkinson, 1)
    wilkinson.name_card("Ivory Tusk")
    wilkinson.name_card("Sack of Food")
    wilkinson.sees("the baggage has room for 5")
    wilkinson.field("Ammunition").fill("3")
    wilkinson.field("Food").fill("2")
    wilkinson.send()
    wilkinson.do("Land at the jetty")
    wilkinson.field("1st Naval Party").check()
    wilkinson.check_access()
    wilkinson.send()
    do(wilkinson, "End the turn")


def the_village(umpire, wilkinson, slavers):
    for card in ("Torrential Rain", "Dense Vegetation", "A gorilla card"):
        draw(wilkinson, card)
    slavers.name_card("Thieves")
    draw(wilkinson, "The Wasimba Village")
    do(wilkinson, "March")
    roll(slavers, 2, 5)
    slavers.send("Keep your cards")

    losses = {"1st Askari": 2, "1st Naval Party": 1, "Porters 2": 4}
    win(umpire, (5, 3), losses=losses, lost_baggage={"Porters 2": 3})
    umpire.field("Ali", "fates").select_option("dead")
    umpire.send()
    wilkinson.name_card("Tents")
    wilkinson.name_card("Sack of Food")
    wilkinson.do("Barter")
    wilkinson.field("Sacks of food").fill("2")
    wilkinson.sees("Barter for food (1 hongo a sack)")
    wilkinson.field("Brass Wire").check()
    wilkinson.send()
    wilkinson.do("Land in the shallows")
    wilkinson.field("2nd Naval Party").check()
    wilkinson.send()
    roll(wilkinson, 4)
    wilkinson.roll(*WADING)
    do(wilkinson, "End the turn")


@pytest.mark.rule("expedition.full-turn", "expedition.hands", "expedition.mayfly")
@pytest.mark.thorough
def test_the_authors_first_three_battles(visit, service):
    umpire, wilkinson, slavers = start(visit, FILE)
    swampland_outpost(umpire, wilkinson)
    the_mission(umpire, wilkinson, slavers)
    the_village(umpire, wilkinson, slavers)
    wilkinson.sees("Waiting for the slaver band")
    assert "thieves" not in wilkinson.page.content().lower()
    slavers.field("Thieves").check()
    slavers.send()
    wilkinson.stores(Hongo=7, Food=4, Ammunition=2)

    [id] = service.store.ids()
    game = Driver(service, id)
    assert lines(game.sheet("ledger")) == LEDGER
    assert {row["id"]: row["figures"] for row in game.sheet("roster")} == FIGURES
    reports = [r.input for r in game.game.records() if r.type == "report"]
    assert reports[1]["tallies"] == {"baggage-captured": 1, "jetty": 1}
    assert game.values["battle-3.conditions"] == ["torrential-rain", "dense-vegetation"]
    assert {r.type for r in game.game.records() if r.seat == "umpire"} == {"start", "report"}
    assert game.verifies()


def test_a_player_can_save_the_campaigns_replay(visit, service):
    player = visit(Driver.start(service, "expedition/bakambo").tokens["slavers"])
    player.tab("Force")
    player.go_to("All forces")
    link = player.page.get_by_role("link", name="Save the replay").get_attribute("href")
    assert "Up the Bakambo" in player.page.request.get(link).text()
