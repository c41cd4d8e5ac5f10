"""A file's own actions, statuses, stages and awards, on a player's phone."""

from playwright.sync_api import expect

from tests.api.pages.test_amending import amending, commit
from tests.campaign.rules.open_campaign.small import Campaign
from tests.campaign.rules.open_campaign.test_actions import FREE, TRAIN


def test_a_warrior_is_trained_from_his_page_and_laid_up_in_a_result(visit, service):
    game = Campaign.of(
        service,
        options=FREE | {"results": "first"},
        actions={"train": TRAIN},
        statuses={"hurt": {"name": "Laid up", "reported": True, "lasts": {"battles": 1}}},
        stages=[{"id": "grab", "name": "The grab"}],
        awards={"purse": {"name": "Fattest purse", "most": "me.gold"}},
    )
    red = visit(game.tokens["red"], phone=True)
    red.sees("The grab")
    red.do("Enter a game that you played")
    red.field("Lost: Mob").fill("1")
    red.field("Fate: Mob").select_option("hurt")
    red.send()
    red.tab("Force")
    red.sees("Laid up, for 1 battle")
    assert game["mob.figures"] == 3

    red.go_to("Foot")
    red.do("Train")
    red.sees("costs 5 gold")
    expect(red.field("Foot", "Unit")).to_be_checked()
    red.field("Aim", "Gift").check()
    red.check_access()
    red.send("Train")
    red.tab("Standings")
    red.sees("Fattest purse", "Red, with 5")
    red.check_access()
    assert (game["red.gold"], game["foot.xp"]) == (10 - 5, 2)

    umpire = amending(visit, game, game.game.seq)
    expect(umpire.field("Aim", "Gift")).to_be_checked()
    umpire.field("No", "Gift").check()
    commit(umpire)
    assert game["foot.xp"] == 1
