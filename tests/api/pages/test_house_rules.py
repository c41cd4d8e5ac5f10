"""The house rule's form offers only what works."""

from tests.api.pages.test_desk import unfold
from tests.driving import Driver


def form(visit, game):
    umpire = visit(game.tokens["umpire"])
    umpire.tab("Umpire")
    umpire.press("Make a house rule…")
    return umpire


def test_a_scenarios_own_events_are_not_taken_for_the_option(visit, service):
    game = Driver.start(service, "kings/the-arab-tembe")
    umpire = form(visit, game)
    unfold(umpire, "Events")
    umpire.press("Remove Events 1")
    umpire.field("Reason").fill("They came at noon")
    umpire.send("Make a house rule")
    assert game.state.scenario["events"] == []
