"""Results that players send in: what approving one takes from the others, and what it tells."""

import pytest

from battles.engine.schema.errors import Refused, Stale
from battles.engine.umpire.accepting import accept
from campaign.reading.sight import Sight
from campaign.reading.views import view
from campaign.rules.open_campaign import RULESET
from tests.campaign.rules.expedition.club import CLUB
from tests.campaign.rules.open_campaign.small import FILE, GREEN, Campaign
from tests.campaign.rules.warband.desert import BRUN, stored
from tests.driving import Driver

RIVAL = "blue-champion-1"
BLUES = {"mirages": {RIVAL: 1}, "fates": {"blue-captain-1": "dead"}, "valuables": {"blue": 2}}


def send_in(game, seat, **result):
    game.send(seat, "submit", input={"type": "report", **result})


def approve(game, submission="result-1", covers=None, **mended):
    input = {"type": "report", **mended} if mended else None
    return game.send("umpire", "approve", submission=submission, input=input, covers=covers)


def entered(game, seq):
    return game.game.record(seq).meant


def told(game, seat="umpire"):
    lines = (line.text for entry in game.story(seat) for line in entry.story)
    return [text for text in lines if text.startswith("This part of")]


@pytest.fixture
def desert(service):
    game = stored(service)
    game.send("umpire", "open-battle", sides=["red", "blue"])
    send_in(game, "red", winner="red", kills={BRUN: 2})
    send_in(game, "blue", winner="red", **BLUES)
    return game


@pytest.fixture
def raid(service):
    return Campaign.of(service, aftermath={"loot": {"name": "Loot", "limit": 4}}).raid()


def test_a_kill_added_for_the_rival_keeps_the_rest_of_his_part(desert):
    approve(desert, winner="red", kills={BRUN: 2, RIVAL: 1})
    # He had 9, and earns one each for surviving, for the kill and for the mirage.
    assert desert.values[f"{RIVAL}.xp"] == 12
    assert "blue-captain-1" not in desert.state.pieces
    assert told(desert) == []
    assert desert.verifies()


def test_a_result_that_covers_the_others_is_entered_as_it_stands(desert):
    approve(desert, covers=["result-2"], winner="red")
    assert (desert.values[f"{BRUN}.xp"], desert.values[f"{RIVAL}.xp"]) == (10, 10)
    assert "blue-captain-1" in desert.state.pieces
    [reds], [blues] = told(desert, "red"), told(desert, "blue")
    assert reds.endswith('does not count: "Enemies put out of action, by hero: Brun 2".')
    assert "Leaders' fates: Adelbert dead" in blues
    assert told(desert, "spectator") == []
    assert desert.verifies()


def test_a_seat_is_not_told_how_its_guess_at_a_secret_part_fared(desert):
    send_in(desert, "blue", winner="red", kills={BRUN: 1})
    approve(desert)
    assert (len(told(desert)), told(desert, "blue")) == (1, [])
    assert view(Sight(desert.game, "blue")).submissions == []


def test_the_umpires_own_result_says_what_it_did_not_take(desert):
    desert.send("umpire", "report", winner="red", kills={RIVAL: 1})
    [note] = told(desert)
    assert "Valuables carried off: the Blue Company 2" in note


@pytest.mark.parametrize("mended", [{}, {"winner": "red"}])
def test_a_result_that_was_sent_again_cannot_be_approved(desert, mended):
    seen = desert.game.seq
    send_in(desert, "red", winner="blue")
    order = {"type": "approve", "submission": "result-1"}
    order |= {"input": {"type": "report", **mended}} if mended else {}
    for input in (order, {"type": "overrule", "input": order, "reason": "I say so"}):
        for send in (desert.service.act, desert.service.preview):
            with pytest.raises(Refused, match="has been sent again, as result-3"):
                send(desert.id, "umpire", input)
    with pytest.raises(Stale):
        desert.service.act(desert.id, "umpire", order, after=seen)
    assert desert.game.seq == seen + 1


def test_a_mended_result_must_cover_what_now_waits(desert):
    with pytest.raises(Refused, match="has come in too, as result-2"):
        approve(desert, covers=[], winner="red")
    send_in(desert, "blue", winner="blue")
    with pytest.raises(Refused, match="has been sent again, as result-3"):
        approve(desert, covers=["result-2"], winner="red")
    with pytest.raises(Refused, match="cannot be entered for battle-2"):
        approve(desert, battle="battle-2")
    desert.power("decline", submission="result-1")
    with pytest.raises(Refused, match="no longer in play"):
        approve(desert, winner="red")


def test_an_open_campaign_takes_each_seats_own_part(raid):
    earned = [{"piece": "guard", "field": "xp", "amount": 2}]
    send_in(raid, "red", winner="red", losses={"foot": 1}, tallies={"red-loot": 1})
    blues = {"losses": {"guard": 2, "foot": 3, "mob": 1}, "tallies": {"blue-loot": 4}}
    send_in(raid, "blue", earned=earned, played_on="2020-05-01", **blues)
    reds, _ = view(Sight(raid.game, "umpire")).submissions
    assert reds.leaves_out == [
        "Blue says: Winner: a draw",
        "Blue says: Losses (Foot): 3",
        "Blue says: Losses (Mob): 1",
    ]
    result = entered(raid, approve(raid))
    assert result == reds.input
    assert result["tallies"] == {"red-loot": 1, "blue-loot": 4}
    assert [raid[f"{id}.figures"] for id in ("foot", "mob", "guard")] == [9, 4, 4]
    assert (raid["guard.xp"], raid["battle-1.played_on"]) == (2, "2020-05-01")
    assert told(raid, "blue") == [
        'This part of what Blue sent in does not count: "Winner: a draw. Losses: Foot 3, Mob 1".'
    ]
    assert raid.verifies()


def test_a_fate_left_as_the_form_had_it_gives_way_to_its_owners(raid):
    send_in(raid, "blue", fates={"ash": "survived"})
    send_in(raid, "red", fates={"ash": "captured"})
    assert entered(raid, approve(raid))["fates"] == {"ash": "captured"}


def test_a_seat_that_was_not_there_adds_nothing(service):
    game = Campaign.of(service, seats=[*FILE["seats"], GREEN])
    game.send("red", "do", action="raid")
    game.send("red", "choose", option="blue")
    game.end_orders()
    send_in(game, "red")
    send_in(game, "green", losses={"levy": 1})
    assert "losses" not in entered(game, approve(game))


def test_an_expedition_takes_each_seats_own_part(service):
    game = Driver.start(service, CLUB)
    game.send("wilkinson", "draw")
    game.send("umpire", "card", card="The Wasimba Village")
    while "report" not in (kinds := game.state.prompts[0].types):
        game.send("umpire", next(kind for kind in ("roll-for-me", "march") if kind in kinds))
    send_in(game, "wilkinson", winner="wilkinson", losses={"sikhs": 2}, fates={"ali": "unknown"})
    send_in(game, "slavers", winner="wilkinson", fates={"ali": "escaped"})
    approve(game)
    assert (game.values["sikhs.figures"], game.values["ali.fate"]) == (10, "escaped")
    assert told(game) == []


def test_a_stored_approval_is_replayed_with_nothing_added(raid):
    """The first release logged mended results that left out the rival's part."""
    send_in(raid, "red")
    send_in(raid, "blue", losses={"guard": 2})
    order = {"type": "approve", "submission": "result-1", "input": {"type": "report"}}
    assert accept(RULESET, raid.game, "umpire", order).state.pieces["guard"].number("figures") == 6


def test_a_terminal_shows_what_approving_would_do(raid, hongo):
    hongo("submit", raid.id, "--as", "red", "winner=red")
    hongo("submit", raid.id, "--as", "blue", "winner=blue", "losses=guard:2")
    shown = hongo("show", raid.id).out
    assert "Approving it adds: Losses (Guard): 2" in shown
    assert "Approving it leaves out: Blue says: Winner: Blue" in shown
    assert (
        'Blue sent in does not count: "Winner: Blue'
        in hongo("act", raid.id, "approve", "result-1").out
    )
    assert raid["guard.figures"] == 4
