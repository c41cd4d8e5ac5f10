"""The map as it is read: on the road a to g, with each position counted by hand."""

from datetime import date
from pathlib import Path

import pytest

from battles.engine.schema.errors import NotFound, NotYours, Refused
from campaign.reading.maps import atlas_of, map_turns, map_view
from campaign.reading.owing import owed
from campaign.reading.sight import Sight
from tests.campaign.rules.open_campaign.marching.valley import VALLEY, War, road, seat, war


def seen(game, seat, **when):
    return map_view(Sight(game.game, seat, **when))


def places(moment):
    return {army.id: army.place for army in moment.situation.armies}


def told(moment):
    return {report.turn: [line.text for line in report.story] for report in moment.reports}


@pytest.fixture
def scouted():
    """Red's van goes from b to c, where it sees the guard at d. Then it goes back to a."""
    game = war(seat("red", van="b"), seat("blue", guard="d", horse="g"), sight=1)
    return game.turn(van="c").turn(2, van="a")


def test_a_seat_has_its_own_armies_its_sightings_and_what_is_in_sight(scouted):
    scouted.march("van", "c")
    situation = seen(scouted, "red").situation
    van, guard = situation.armies
    assert (van.way, van.seen) == (["b", "c"], None)
    assert van.text == "At A, 10 strong. Marching to C: 2 turns."
    assert (guard.place, guard.seen, guard.age, guard.way, guard.units) == ("d", 2, 2, [], [])
    assert guard.text == "Blue, about 10 strong. Seen 2 turns ago at D."
    assert situation.in_sight == ["a", "b", "c"]
    owners = {place.id: place.owner for place in situation.places}
    assert [owners[id] for id in "cdg"] == ["red", "blue", None]
    assert seen(scouted, "umpire").situation.in_sight is None
    assert places(seen(scouted, "spectator")) == {}


def test_an_army_says_how_long_its_supply_will_last():
    game, said = war(seat("red", van="a"), supply={"carried": 2}), []
    for _ in range(4):
        said += [army.text for army in seen(game, "red").situation.armies]
        game.turn()
    assert [text.partition("Supply: ")[2] for text in said] == [
        "2 of 2, enough for 2 turns.",
        "1 of 2, enough for 1 turn.",
        "0 of 2.",
        "0 of 2. Hungry for 1 turn.",
    ]


def test_each_turn_is_as_that_side_knew_it_and_has_the_last_ones_report(scouted):
    moments = map_turns(Sight(scouted.game, "red"))
    assert [(each.turn, places(each)) for each in moments] == [
        (1, {"van": "b"}),
        (2, {"van": "c", "guard": "d"}),
        (3, {"van": "b", "guard": "d"}),
        (4, {"van": "a", "guard": "d"}),
    ]
    assert "Guard (Blue) is sighted at D, about 10 strong." in told(moments[1])[1]
    assert list(told(moments[3])) == [3]
    assert "Van marches to A." in told(moments[3])[3]
    for moment in moments:
        alone = seen(scouted, "red", turn=moment.turn)
        assert (alone.situation, alone.reports) == (moment.situation, moment.reports)
    assert seen(scouted, "red").reports == moments[-1].reports


def test_the_report_leaves_out_what_a_rewind_has_struck_out():
    game = war(seat("red", van="a")).turn(van="b")
    before = game.game.seq
    game.turn(van="c").power("rewind", to=before)
    game.turn(van="a")
    assert told(seen(game, "red")) == {2: ["Van marches to A."]}


def test_other_sides_maps_open_when_the_campaign_is_closed(scouted):
    with pytest.raises(NotYours):
        seen(scouted, "red", side="blue")
    scouted.power("end-game")
    scouted.send("umpire", "close")
    assert places(seen(scouted, "red")) == {"van": "a", "guard": "d", "horse": "g"}
    assert places(seen(scouted, "red", side="blue", turn=1)) == {"guard": "d", "horse": "g"}


def test_a_battle_is_on_everybodys_map():
    game = war(seat("red", van="a"), seat("blue", guard="b"), sight=1).turn(van="b")
    [battle] = seen(game, "spectator").situation.battles
    assert (battle.place, battle.is_over) == ("b", False)


def test_a_battle_on_a_link_has_both_ends_and_a_whole_turn_before_it_is_late():
    game = war(seat("red", van="a"), seat("blue", foe="b")).turn(van="b", foe="a")
    [battle] = seen(game, "red").situation.battles
    assert {battle.place, battle.other_end} == {"a", "b"}

    def is_late():
        due = owed(Sight(game.game, "umpire"), date(2026, 1, 1))
        return [each.is_late for each in due if each.kind == "battle"]

    assert is_late() == [False]
    game.turn()
    assert is_late() == [True]


def test_a_report_goes_by_topic_and_tells_a_result_with_only_ones_own_losses():
    game = war(seat("red", van="a", rear="a"), seat("blue", foe="c"), sight=1).turn(van="c")
    game.turn()
    game.report(winner="red", losses={"van-men": 1, "foe-men": 2})
    game.send("blue", "message", to="red", text="Well fought")
    game.turn(rear="b")
    [report] = seen(game, "red").reports
    topics = [line.topic for line in report.story]
    assert list(dict.fromkeys(topics)) == ["messages", "battles", "sightings", "marches"]
    assert [line.text for line in report.story if line.topic == "battles"] == [
        "The battle at C is won by Red.",
        "Men of van loses 1 figure, and has 9.",
    ]


def test_what_hunger_costs_is_told_once_and_apart_from_the_routine_of_supply():
    game = war(seat("red", van={"place": "a", "supply": 0}), supply={}).turn()
    story = seen(game, "red").reports[0].story
    assert [(line.topic, line.text) for line in story if "figure" in line.text] == [
        ("hunger", "Men of van loses 1 figure, and has 9.")
    ]


def test_a_report_has_the_spots_that_only_ones_own_armies_marched_through():
    game = war(seat("red", van="a"), seat("blue", foe="g"), sight=3, speed=2)
    game.turn(van="d", foe="f")
    assert seen(game, "red").reports[0].marches == {"van": ["b", "c"]}
    assert seen(game, "umpire").reports[0].marches == {"van": ["b", "c"], "foe": ["f"]}


def test_a_way_betrays_no_enemy_and_is_only_for_ones_own_army():
    def atlas(**blue):
        game = war(seat("red", van="a"), seat("blue", **blue), sight=1, speed=2)
        return atlas_of(Sight(game.game, "red"))

    blocked, clear = atlas(guard="d"), atlas(horse="g")
    way = blocked.way("van", "e", [])
    assert (way.spots, way.text) == (["b", "c", "d", "e"], "To E by B, C and D: 2 turns.")
    assert way == clear.way("van", "e", [])
    assert blocked.way("van", "a", ["b"]).spots == ["b", "a"]
    for each in (blocked, clear):
        with pytest.raises(Refused, match=r"^Red has no army 'guard'\. Choose from: van\.$"):
            each.way("guard", "a", [])


def test_a_campaign_with_no_map_says_so(service):
    with pytest.raises(NotFound, match="no campaign map"):
        seen(War.start(service, "open/campaign"), "umpire")


def test_the_routes_give_the_map_and_a_way(service, http):
    game = War.start(service, VALLEY)
    client, path = http(game.tokens["red"]), f"/api/games/{game.id}/map"
    assert client.get(path).json()["ground"]["links"] == [["ford", "mill", 1], ["mill", "fort", 2]]
    assert client.get(f"{path}/way?army=van&to=fort").json()["turns"] == 3
    refusal = client.get(f"{path}/way?army=van&to=frot")
    assert (refusal.status_code, "'fort'?" in refusal.json()["detail"]) == (422, True)


def test_the_command_draws_a_small_grid(hongo):
    id = hongo("new", Path(__file__).with_name("river.toml"), "--json").json["id"]
    assert "    a b c d\n  1 @ f ~ ?\n  2 . . # .\n" in hongo("map", id, "--as", "red").out
    way = hongo("map", id, "--as", "red", "--army", "van", "--to", "D1", "--json").json
    assert (way["spots"], way["turns"]) == (["a2", "b2", "c2", "d2", "d1"], 5)


def test_an_umpire_who_plays_prints_no_sides_map(service, http):
    game = War.start(service, road(seat("red", van="a"), sight=1, umpire_plays=True))
    sheets = http(game.tokens["umpire"]).get(f"/games/{game.id}/map-sheets").raise_for_status()
    assert "Van" not in sheets.text
    assert "Van" in http(game.tokens["red"]).get(f"/games/{game.id}/map-sheets").text
