"""Secret rolls and lost links, on the page."""

import pytest

from campaign import access
from tests.campaign.starter import at_the_raid, play
from tests.campaign.test_secret_amendments import OUT_OF_ACTION, REPORT, fought, rolls


def test_the_umpire_rolls_for_all_for_one_seat_or_for_nobody(visit, service):
    game = fought(service)
    umpire = visit(game.tokens["umpire"], phone=True)
    umpire.tab("Umpire")
    for shown_to in ("", "The Red Company", "The umpire"):
        umpire.do("Roll dice")
        umpire.field("What for").fill("the weather")
        if shown_to:
            umpire.field(shown_to, "Only shown to").check()
        umpire.send("Roll dice")
    assert [len(rolls(game, seat, "umpire.roll")) for seat in ("blue", "red", "umpire")] == [
        1,
        2,
        3,
    ]


def test_a_secret_roll_that_an_amendment_needs_is_made_in_secret(visit, service):
    game = fought(service)
    game.power("rewind", to=REPORT - 1)
    game.send("umpire", "set-dice", seat="red", real=True)
    game.service.act(game.id, "umpire", OUT_OF_ACTION)
    mistyped = game.send("red", "roll", faces=[4, 1])
    game.send("umpire", "note", text="Tea")
    umpire = visit(game.tokens["umpire"])
    umpire.tab("Chronicle")
    umpire.press(f"Amend: record {mistyped}")
    umpire.front.get_by_role("radio", name="Drop it").check()
    umpire.field("Reason").fill("They were cocked")
    umpire.sees("A new result is needed. Odo rolls d66")
    umpire.press("Have it rolled")
    umpire.sees("Take back the last result")
    assert [len(rolls(game, seat, "umpire.roll")) for seat in ("spectator", "red")] == [0, 1]


def test_replacing_a_link_from_a_battle_keeps_the_umpire_in_the_campaign(visit, service):
    raid = play(war := at_the_raid(service))
    umpire = visit(war.tokens["umpire"], phone=True)
    umpire.page.goto(f"/games/{raid.id}")
    umpire.tab("Umpire")
    umpire.press("The umpire")
    umpire.press("Replace a lost link")
    umpire.sees("no longer work, to the campaign or to any of its battles")
    with pytest.raises(access.UnknownToken):
        access.holder(service.store, war.tokens["umpire"])
    assert umpire.page.goto(f"/games/{war.id}").ok
