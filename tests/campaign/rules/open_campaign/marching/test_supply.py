"""Supply and convoys, on the places a to g in a row. Each figure is worked out by hand."""

import re
from random import Random

import pytest

from battles.engine.schema.errors import Malformed, Refused
from campaign import conformance
from campaign.bots.autoplay import play_to_the_end
from campaign.reading.sight import Sight
from tests.campaign.rules.open_campaign.marching.valley import War, road, seat, war
from tests.conformance.test_every_value import walk
from tests.conformance.test_form_words import faults
from tests.conformance.walking import Moment
from tests.sampling import sampled

pytestmark = pytest.mark.rule("map.supply")
CONVOYS = {"convoys": {"speed": 1, "load": 8}}
CONVOY = "red-the-convoy-from-a"


def depot(stock, owner="red", **more):
    return {"owner": owner, "stock": stock, **more}


def at(place, supply, **more):
    return {"place": place, "supply": supply, **more}


def held(game, reader="umpire"):
    """What each army, convoy and depot has."""
    armies = {row["id"]: row["supply"] for row in game.sheet("armies", reader)}
    stocks = {row["id"]: row["stock"] for row in game.sheet("places", reader)}
    return {id: n for id, n in (armies | stocks).items() if n is not None}


def alerts(game, id):
    return game.ruleset.own_alerts(game.ruleset.board(game.game.state(seat=id)), id)


def test_an_army_eats_what_it_carries_is_warned_and_then_loses_a_tenth_a_turn():
    game = war(seat("red", figures=21, van="a"), supply={"carried": 2}).turn()
    assert "Van eats 1 supply, and has 1 left." in game.heard("red")
    assert alerts(game, "red") == []
    game.turn()
    assert alerts(game, "red") == ["Van will go hungry this turn, unless it draws on a depot."]
    assert game.army("van")["strength"] == 21
    assert (game.turn(2).army("van")["strength"], game.army("van")["hungry"]) == (21 - 3 - 2, 2)


def test_attrition_is_the_files_effects_and_effects_read_and_change_supply():
    attrition = [{"lose": "figures", "on": "it.units", "amount": "2 * it.hungry"}]
    forage = [{"gain": "supply", "on": "me.armies", "amount": 3}, {"lose": "stock", "on": "places"}]
    file = {"actions": {"forage": {"name": "Forage", "effects": forage}}}
    keys = {"supply": {"attrition": attrition}, "places": {"g": depot(5)}, "file": file}
    game = war(seat("red", van=at("a", 0)), **keys).turn(2)
    assert game.army("van")["strength"] == 10 - 2 - 4
    game.send("red", "do", action="forage")
    assert held(game.turn()) == {"van": 2, "g": 4}
    assert game.army("van")["hungry"] == 0


def test_an_army_draws_on_the_nearest_depot_and_then_the_next():
    places = {"a": depot(9, makes=2), "d": depot(1), "g": depot(9)}
    game = war(seat("red", van=at("c", 0)), supply={"reach": 2}, places=places).turn()
    assert held(game) == {"van": 3, "a": 9 + 2 - 3, "d": 0, "g": 9}
    assert "Van draws 1 supply from D and 3 supply from A." in game.heard("red")


@pytest.mark.parametrize(
    ("keys", "march", "why"),
    [
        ({"reach": 0}, {}, "no friendly depot is in reach"),
        ({"needs_halt": True}, {"van": "a"}, "it marched"),
        ({"needs_no_contact": True}, {"foe": "b"}, "it was in contact with the enemy"),
        ({"needs_garrison": True}, {}, "A has no garrison"),
        ({"when": "it.figures > 10"}, {}, "it does not meet the campaign's condition for that"),
    ],
)
def test_the_report_says_why_an_army_drew_nothing(keys, march, why):
    seats = seat("red", van="b"), seat("blue", foe="c")
    game = war(*seats, supply=keys, places={"a": depot(9)}).turn(**march)
    assert f"Van draws no supply, since {why}." in game.heard("red")
    assert held(game, "red") == {"van": 2, "a": 9}


@pytest.mark.parametrize(
    ("foe", "cut", "guard", "is_cut"),
    [("b", 0, "g", True), ("x", 0, "g", False), ("x", 1, "g", True), ("x", 1, "b", False)],
)
def test_an_enemy_cuts_a_line_unless_a_friend_keeps_it_open(foe, cut, guard, is_cut):
    seats = seat("red", van="d", guard=guard), seat("blue", foe=foe)
    keys = {"links": [["b", "x"]], "places": {"a": depot(9)}, "sight": 0}
    game = war(*seats, supply={"reach": 3, "cut": cut}, **keys).turn()
    assert held(game)["van"] == (2 if is_cut else 3)
    assert ("Van draws no supply, since its line to A is cut." in game.heard("red")) == is_cut


@pytest.mark.parametrize("order", [1, -1])
def test_a_short_depot_feeds_all_before_any_fills_up_whoever_is_first(order):
    seats = [seat("red", "Sun", van=at("a", 0)), seat("green", "Sun", 12, ally=at("b", 1))]
    game = war(*seats[::order], supply={}, places={"a": depot(4)})
    for each in seats[::order]:
        game.send(each["id"], "done")
    # The van's meal takes 1. Each then lacks 3, and the stronger has the odd one of the other 3.
    assert held(game) == {"van": 1, "ally": 2, "a": 0}


def test_supply_goes_with_units_by_what_they_eat():
    red = seat("red", figures=3, van="a", rear=at("a", 1))
    red["units"][1]["figures"] = 1
    game = war(red, supply={"eats": "it.figures"})
    game.send("red", "merge", army="rear", into="van")
    assert held(game) == {"van": 10}
    game.send("red", "split", army="van", units=["rear-men"], name="Scouts")
    assert held(game) == {"van": 8, "red-scouts": 2}
    game.send("red", "transfer", army="red-scouts", units=["van-men"])
    assert held(game) == {"red-scouts": 10}


def test_a_depot_is_taken_with_its_stock_and_an_army_is_lost_with_its_supply():
    seats = seat("red", van="a"), seat("blue", foe="b")
    game = war(*seats, supply={}, places={"a": depot(9)}, sight=1).turn(foe="a")
    # The van stood in the depot itself, and so needed no line.
    game.report(winner="blue")
    assert "3 supply is lost with Van." in game.heard("red")
    assert (held(game, "blue"), held(game, "red")) == ({"foe": 2, "a": 8}, {})


def convoy(foe="g", **keys):
    places = {"a": depot(9), "d": depot(0)}
    seats = seat("red", van="e"), seat("blue", foe=foe)
    game = war(*seats, supply=CONVOYS, places=places, links=[["b", "x"]], **keys)
    game.send("red", "send-convoy", depot="a", to="d", load=6)
    return game


@pytest.mark.rule("map.convoys")
def test_a_convoy_unloads_before_armies_draw():
    game = convoy().turn(2)
    assert (game.places()[CONVOY], held(game, "red")) == (
        "c",
        {"van": 1, CONVOY: 6, "a": 3, "d": 0},
    )
    assert held(game, "blue") == {"foe": 1}
    assert held(game.turn(), "red") == {"van": 3, "a": 3, "d": 3}


def test_a_convoy_is_stopped_and_can_be_turned_back():
    game = convoy("c").turn(2)
    assert "The convoy from A is stopped at B, since the enemy bars its way." in game.heard("red")
    game.send("red", "divert", convoy=CONVOY, to="a")
    assert held(game.turn(), "red") == {"van": 0, "a": 9, "d": 0}


def test_a_convoy_is_taken():
    game = convoy("x", sight=1).turn().turn(foe="b")
    assert "The convoy from A is taken at B, with 6 supply." in game.heard("red")
    assert "Foe takes 1 convoy with 6 supply, keeps 1 and burns 5." in game.heard("blue")
    assert held(game) == {"van": 1, "foe": 2, "a": 3, "d": 0}


@pytest.mark.parametrize(
    ("sender", "order", "why"),
    [
        ("red", {"load": 4}, "A has only 3 in stock"),
        ("red", {"to": "b"}, "B is not a depot"),
        ("red", {"to": "a"}, "at A already"),
        ("blue", {}, "Blue does not hold A"),
    ],
)
def test_a_bad_convoy_is_refused(sender, order, why):
    with pytest.raises(Refused, match=why):
        convoy().send(sender, "send-convoy", **{"depot": "a", "to": "d", "load": 1, **order})


def test_an_unseen_enemy_on_the_line_changes_nothing_before_the_turn_is_resolved():
    def known(game):
        sheets = [game.sheet(name, "red") for name in ("armies", "places")]
        return sheets, game.heard("red"), Sight(game.game, "red").prompts(), alerts(game, "red")

    assert known(convoy("b", sight=0)) == known(convoy("g", sight=0))


def test_a_rival_is_not_shown_the_opening_stock():
    assert convoy().game.state(seat="blue").scenario["map"]["places"]["a"]["stock"] == 0


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ({"places": {"a": depot(1)}}, r"places.a.stock.*no \[map.supply\]"),
        ({"supply": {}, "places": {"a": {"makes": 1}}}, "only a depot makes"),
        ({"supply": CONVOYS}, "need two depots"),
        ({"supply": {"eats": "it.mouths"}}, "map.supply.eats"),
        ({"supply": {"eats": "len(it.place.armies)"}, "sight": 1}, "seen only by the umpire"),
        ({"supply": {"attrition": [{"lose": "hope"}]}}, "map.supply.attrition"),
        ({"supply": {}, "file": {"fields": {"stock": {"name": "Stock"}}}}, "another id"),
    ],
)
def test_mistakes_are_named(keys, problem):
    with pytest.raises(Malformed, match=problem):
        war(seat("red", van="a"), **keys)


def test_its_forms_are_in_plain_words_and_each_value_can_be_corrected():
    game = convoy(sight=1)
    assert list(faults(Sight(game.game, "red"))) == []
    pieces = [game.state.pieces[id] for id in ("van", "a", CONVOY)]
    assert list(walk(Moment(game.game, game.state.seq), pieces, set(), 1)) == []


# What each sentence of a report adds to all the supply that there is.
CHANGES = {r"gathers (\d+)": 1, r"eats (\d+)": -1, r"only (\d+) of": -1, r"burns (\d+)": -1}
CHANGES[r"^(\d+) supply is lost"] = -1


@pytest.mark.parametrize("seed", sampled(range(3), quick=[1]))
def test_no_supply_comes_or_goes_untold_and_the_game_conforms(seed):
    dice, teams = Random(seed), {"red": "Sun", "green": "Sun", "blue": None}
    homes = dict(zip(teams, "acg", strict=True))
    seats = [seat(id, teams[id], 4, **{f"{id}-{n}": homes[id] for n in "xy"}) for id in teams]
    keys = {"sight": [1, 0, None][seed], "courier": [None, 2, None][seed]}
    keys["places"] = {spot: depot(7, id, makes=1) for id, spot in homes.items()}
    supply = {"eats": "it.figures // 3", "carried": 2, "reach": 2, **CONVOYS}
    file = road(*seats, supply=supply, file={"options": {"turns": 6}}, **keys)
    game = War.on(file)
    opening = sum(held(game).values())
    for id in teams:
        game.send(id, "merge", army=f"{id}-y", into=f"{id}-x")
        game.send(id, "split", army=f"{id}-x", units=[f"{id}-y-men"], name="Wing")
        goal = dice.choice([spot for spot in "acg" if spot != homes[id]])
        game.send(id, "send-convoy", depot=homes[id], to=goal, load=dice.randint(1, 7))
    game.turn(2, **{f"{id}-wing": dice.choice("bdef") for id in teams})
    played = conformance.Played(file, play_to_the_end(game.service, game.id))
    found = ((re.search(words, line), by) for line in game.told for words, by in CHANGES.items())
    assert sum(held(game).values()) == opening + sum(int(it[1]) * by for it, by in found if it)
    for check in conformance.CHECKS:
        check(played)


@pytest.mark.rule("map.convoys", "map.fog")
def test_a_convoy_is_sighted_but_not_its_load():
    game = convoy("x", sight=1)
    assert CONVOY not in game.places("blue")
    assert "The convoy from A (Red) is sighted at B." in game.turn().heard("blue")
    row = game.army(CONVOY, "blue")
    assert [row[key] for key in ("status", "strength", "supply", "to")] == ["in sight", *[None] * 3]
    assert "The convoy from A (Red) is no longer at B." in game.turn().heard("blue")
    assert game.verifies()


@pytest.mark.rule("map.convoys", "map.fog")
def test_a_convoy_is_glimpsed_though_it_has_unloaded_by_the_end_of_the_turn():
    game = convoy("x", sight=1)
    game.power("house-rule", set={"map.supply.convoys.speed": 3})
    heard = game.turn().heard("blue")
    assert "The convoy from A (Red) was sighted at B, and is there no longer." in heard


def test_a_house_rule_adds_a_depot_but_does_not_stock_one_again():
    seats = seat("red", van=at("a", 0)), seat("blue", foe="g")
    game = war(*seats, supply={"carried": 2}, places={"b": {"owner": "red"}}, sight=0)
    game.power("house-rule", set={"map.places.b.stock": 77, "map.places.b.makes": 1})
    assert held(game, "red") == {"van": 0, "b": 77}
    assert game.game.state(seat="blue").scenario["map"]["places"]["b"]["stock"] == 0
    assert held(game.turn(), "red") == {"van": 2, "b": 77 + 1 - 3}
    for stock in (5, None):
        with pytest.raises(Refused, match="Correct its stock"):
            game.power("house-rule", set={"map.places.b.stock": stock, "map.places.b.makes": 0})
    assert game.verifies()
