"""What each seat is told of an amendment or a rewind."""

import pytest

from campaign.reading.changed import changed_since
from campaign.reading.news import news
from campaign.reading.replay import replay
from campaign.reading.sight import Sight
from tests.amendments import SIX_LOST, levies_who_fled
from tests.campaign.rules.open_campaign.small import Campaign
from tests.driving import Driver
from tests.outlets import outlets


def told(game, seat, after=None):
    return changed_since(Sight(game.game, seat), after)


def values(changes):
    return [(change.value, change.was, change.now) for change in changes]


@pytest.fixture
def small(service):
    """Red has 10 gold and Blue has 3. Records 1 and 2 give them 20 and 7, and Red hires for 4."""
    game = Campaign.of(service)
    game.power("correct", set={"red.gold": 20})
    game.power("correct", set={"blue.gold": 7})
    game.send("red", "hire", kind="spears")
    return game


@pytest.mark.rule("umpire.amend")
def test_a_seat_is_told_its_own_changes_apart_from_its_rivals(small):
    both = {"type": "correct", "set": {"red.gold": 30, "guard.figures": 5}, "reason": "x"}
    small.power("amend", "Miscounted", seq=1, input=both)
    gold, guard = [("red.gold", 16, 26)], [("blue.figures", 6, 5), ("guard.figures", 6, 5)]
    for seat, own, others in (("red", gold, guard), ("blue", guard, gold)):
        [changed] = told(small, seat)
        assert (values(changed.changes), values(changed.others)) == (own, others)
        assert (changed.seq, changed.last, changed.reason, changed.moves) == (
            4,
            7,
            "Miscounted",
            [],
        )
        assert [entry.changed for entry in small.story(seat) if entry.changed] == [changed]
    assert sorted(values(told(small, "spectator")[0].changes)) == sorted(gold + guard)


def test_it_is_told_until_the_seat_acts_and_can_still_be_asked_for(small):
    small.power("amend", seq=2, drop=True)
    small.send("red", "done")
    assert told(small, "red") == told(small, "umpire") == told(small, "blue", after=4) == []
    assert values(told(small, "blue")[0].changes) == [("blue.gold", 7, 3)]
    assert values(told(small, "red", after=3)[0].others) == [("blue.gold", 7, 3)]


def test_an_amendment_is_told_though_an_earlier_one_has_voided_its_record(small):
    small.power("amend", "First", seq=2, drop=True)
    small.power("amend", "Second", seq=1, drop=True)
    small.send("red", "done")
    small.send("red", "take-back")
    small.power("rewind", "Third", to=3)
    assert [(each.reason, values(each.changes)) for each in told(small, "blue")] == [
        ("First", [("blue.gold", 7, 3)]),
        ("Second", []),
        ("Third", [("blue.gold", 3, 7)]),
    ]


def test_a_seat_is_told_which_of_its_own_moves_differ(service):
    game, first, second = levies_who_fled(service)
    settle = [{"seq": second, "before": [{"type": "march"}]}]
    seq = game.game.seq + 1
    game.power("amend", seq=first, input=SIX_LOST, settle=settle)
    assert told(game, "wilkinson")[0].moves == [
        "The umpire put in a step for you: marched to battle."
    ]
    assert told(game, "slavers")[0].moves == []
    game.power("amend", seq=1, input={"type": "hire-levies", "pay": ["wire"]})
    [later] = told(game, "wilkinson", after=seq)
    assert later.moves == ["Your record 1 (hired levies) was changed."]
    assert later.text == "The umpire amended record 1 (Wilkinson hired levies), in turn 1."


def test_an_amended_secret_is_told_to_its_owner_alone(service):
    games = [Driver.start(service, "shells/game") for _ in range(2)]
    for game, shell in zip(games, (1, 3), strict=True):
        game.send("hider", "hide", shell=1)
        game.send("seeker", "walk", to=[11, 11])
        game.power("amend", seq=1, input={"type": "hide", "shell": shell})
    assert values(told(games[1], "hider")[0].changes) == [("pea.shell", 1, 3)]
    for seat in ("seeker", "spectator"):
        assert told(games[0], seat) == told(games[1], seat) != []
        assert outlets(games[0], seat) == outlets(games[1], seat)


def test_a_record_that_is_sent_again_is_news_only_to_one_who_never_saw_it(small):
    small.power("amend", seq=2, input={"type": "note", "text": "Rain"})
    small.power("amend", seq=1, drop=True)
    small.send("blue", "done")
    sight = Sight(small.game, "blue")

    def notes(after):
        return [each.text for each in news(sight, after).items if "Rain" in each.text]

    assert (notes(1), notes(2)) == (["The umpire says: Rain."], [])
    assert {f.seq: f.redoes for f in replay(sight).frames if f.redoes} == {8: 2, 9: 3}
