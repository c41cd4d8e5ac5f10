"""A deadline and the bot, on the page."""

from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from campaign.battle_games import battles_in_play
from campaign.between.timetables import set_deadline
from campaign.reading.deadlines import deadline_of
from tests.api.pages.test_desk import choose, opened
from tests.campaign.club.league import FILE, League
from tests.driving import Driver


def test_the_umpire_sets_a_deadline_and_a_player_sees_each_change(visit, service):
    game = Driver.start(service, "open/campaign")
    umpire, player = visit(game.tokens["umpire"]), visit(game.tokens["magpie"], phone=True)
    day = date.today() + timedelta(days=3)
    umpire.tab("Umpire")
    umpire.page.get_by_text("Set one", exact=True).click()
    umpire.field("Day and time").fill(f"{day}T20:00")
    umpire.field("time zone").select_option("Asia/Tokyo")
    umpire.press("Set the deadline")
    player.sees(f"{day.day} {day:%b %Y}, 20:00 JST")
    player.check_access()
    umpire.press("Extend by 1 hour")
    player.sees("21:00 JST")
    assert deadline_of(game.game).due.isoformat() == f"{day}T21:00:00+09:00"
    umpire.press("Pause")
    player.sees("The deadline is paused.")
    umpire.check_access()

    player.page.get_by_text("Cannot play?").click()
    player.press("Hand my seat to the bot")
    player.sees("The bot plays your seat.")
    expect(umpire.field("Magpie", "The bot plays")).to_be_checked()
    player.sees("Waiting for the Tithe crew")
    game.power("rewind", to=1)
    player.sees("the bot holds off")
    umpire.tab("Home")
    umpire.press("Resume the bot")
    player.sees("Waiting for the Tithe crew")
    player.press("Take my seat back")
    player.sees("Cannot play?")


def test_a_player_is_told_the_rival_and_the_deadline_once_and_offered_no_bye(visit, service):
    league = League.of(service, 3, FILE | {"battles": {"duel": {"name": "Might v Magic"}}})
    league.arrange("ants", "bees", kind="duel")
    league.umpire("bye", seat="cats")
    set_deadline(service, league.id, f"{date.today() + timedelta(days=3)} 20:00", "UTC")
    ants = visit(service.link(league.id, "ants"), phone=True)
    expect(ants.page.locator(".prompt .due small")).to_be_attached()
    ants.sees("Might v Magic is to be played against Bees.")
    expect(ants.page.get_by_text("20:00 UTC")).to_have_count(1)
    ants.tab("Chronicle")
    ants.tab("Album")
    ants.press("Add a photograph")
    subjects = ants.page.get_by_role("dialog").locator("option")
    expect(subjects.filter(has_text="Might v Magic")).to_have_count(1)
    expect(subjects.filter(has_text="bye")).to_have_count(0)


@pytest.mark.thorough
def test_a_lone_player_is_led_to_the_table_and_back_with_no_umpire(visit, service):
    player = choose(visit(), "expedition/wilkinson")
    player.field("Play against the bot").select_option(label="Yes, as Wilkinson")
    player.page.get_by_text("Tables and all the rest").click()
    player.field("A seed of your own").fill("a")
    player.press("Start the game")
    player.sees("The bot plays the slavers.")
    game = Driver(service, opened(service, player).id.partition("?")[0])
    player.do("Draw a card")
    player.send("Draw a card")
    player.sees("A battle is on the table")
    player.page.get_by_role("link", name="Go to the table").click()
    player.sees("The bot plays the slaver band.")
    [battle] = battles_in_play(game.game)
    service.act(battle.id, "wilkinson", {"type": "set-bot", "seat": "wilkinson", "on": True})
    player.page.get_by_role("link", name="Go on with the campaign").click()
    player.sees("Over to you")
    people = {r.seat for r in service.game(battle.id).records(0) if not r.sent_by}
    assert people == {"wilkinson"}
