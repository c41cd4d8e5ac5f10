"""Orders, movement and contact. Each position is worked out by hand."""

import pytest

from battles.engine.schema.errors import Refused
from campaign.reading.sight import Sight
from campaign.reading.views import view
from tests.campaign.rules.open_campaign.marching.valley import STANCES, VALLEY, War, seat, war

pytestmark = pytest.mark.rule("map.orders", "map.marching")


def refusal(game, who, type, **fields):
    with pytest.raises(Refused) as refused:
        game.send(who, type, **fields)
    return refused.value.message


def test_the_valley_plays_to_its_end():
    game = War.on(VALLEY)
    game.march("van", "fort")
    assert game.heard("red") == ["The Van is to march to Fort, which will take 3 turns."]
    assert [game.turn().places("red")["van"] for _ in range(4)] == ["mill", "mill", "fort", "fort"]
    assert game.owners("red") == {"ford": "red", "mill": "red", "fort": "red"}
    assert game.turn(2).state.winners == ["red"]
    assert game.verifies()


def test_the_valley_with_a_second_seat_has_a_battle():
    game = War.on(VALLEY | {"seats": [*VALLEY["seats"], seat("blue", guard="fort")]})
    assert game.places("red") == {"van": "ford"}
    assert game.turn(van="fort").places("red") == {"van": "mill", "guard": "fort"}
    assert game.turn(2).battles == [("fort", ["blue", "red"])]
    game.report(winner="blue", losses={"foot": 3})
    assert game.places() == {"van": "mill", "guard": "fort"}
    assert game.army("van", "red")["strength"] == 7
    assert game.verifies()


def test_points_carry_over_and_the_cheapest_way_is_taken():
    # By b and c it costs 3, and straight it costs 4. Two points a turn reach c, and then d.
    game = war(seat("red", van="a"), spots="abcd", links=[["a", "d", 4], ["d", "x", 4]], speed=2)
    game.march("van", "x")
    assert (game.army("van")["to"], game.army("van")["turns"]) == ("x", 4)
    assert [game.turn().places()["van"] for _ in range(4)] == ["c", "d", "d", "x"]
    assert game.army("van")["status"] == "halted"


def test_a_way_may_be_given_by_its_places_and_their_names():
    game = war(seat("red", van="a"), spots="abc", links=[["a", "c"]])
    game.march("van", "C", via=["b"])
    assert game.turn().places() == {"van": "b"}


@pytest.mark.parametrize(("orders", "place"), [(["a", "fort"], "fort"), (["fort", "a"], "a")])
def test_only_the_last_order_counts_even_after_done(orders, place):
    game = war(seat("red", van="b"), seat("blue", guard="g"), links=[["b", "fort", 2]])
    game.turn(van="fort").send("red", "done")
    for to in orders:
        game.march("van", to)
    assert game.turn().places()["van"] == place


def test_a_turn_at_a_halt_loses_what_was_paid():
    game = War.on(VALLEY).turn(2, van="fort")
    game.send("red", "halt", army="van")
    assert game.turn().turn(van="fort").places() == {"van": "mill"}


def test_speed_may_be_a_formula_of_the_stance():
    speed = "3 if it.stance == 'move' else 1"
    game = war(seat("red", van="a", rear="a"), stances=STANCES, speed=speed)
    game.march("van", "g", stance="move")
    assert game.turn(rear="g").places() == {"van": "d", "rear": "b"}


def test_a_grid_is_marched_by_its_roads():
    # Three points a turn: a step by road costs 1, in the open 2, and into forest 3.
    grid = {"shape": "square", "rows": "......\n......\n.ff...", "roads": [["a1", "f1"]]}
    terrain = {"open": {"cost": 2}, "forest": {"cost": 3}}
    red = seat("red", van="a1", rear="a3")
    game = war(red, spots="", grid=grid, terrain=terrain, speed=3).turn(van="f1", rear="C3")
    assert game.places() == {"van": "d1", "rear": "b3"}


def test_orders_that_cannot_be_carried_out_are_refused():
    grid = {"shape": "square", "rows": ".w.\n.w."}
    red, blue = (
        seat("red", van="a1", fort={"place": "a2", "garrison": True}),
        seat("blue", foe="c1"),
    )
    game = war(red, blue, spots="", grid=grid, stances=STANCES, sight=0)
    assert refusal(game, "red", "march", army="van", to="c2") == "There is no way from A1 to C2."
    assert "no place or cell 'z9'" in refusal(game, "red", "march", army="van", to="z9")
    assert "no stance 'run'" in refusal(game, "red", "march", army="van", to="a2", stance="run")
    assert "cannot march" in refusal(game, "red", "march", army="van", to="a2", stance="hold")
    assert "is a garrison" in refusal(game, "red", "march", army="fort", to="a1")
    theirs, nobodys = (refusal(game, "red", "march", army=id, to="a2") for id in ("foe", "fox"))
    assert theirs.startswith("Red has no army 'foe'.")
    assert nobodys.startswith("Red has no army 'fox'.")
    assert "foe" not in nobodys


def test_a_campaign_with_no_map_refuses_a_march(campaign):
    assert refusal(campaign(), "red", "march", army="van", to="a") == "This campaign has no map."


def test_at_a_free_pace_closing_the_round_resolves_it():
    game = war(seat("red", van="a"), file={"options": {"pace": "free"}})
    game.march("van", "c")
    game.send("umpire", "close-round")
    assert (game.places(), game.state.round) == ({"van": "b"}, 2)


def test_a_way_that_a_house_rule_breaks_ends_at_the_break():
    game = war(seat("red", van="a"), spots="abc", links=[["a", "c", 9]], speed=2)
    game.march("van", "c")
    game.power("house-rule", set={"map.links": [["a", "b"], ["a", "c", 9]]})
    assert "Van can find no way on from B, and halts." in game.turn().heard("red")
    assert (game.army("van")["place"], game.army("van")["status"]) == ("b", "halted")


@pytest.mark.rule("map.meetings")
class TestContact:
    def test_enemies_stop_where_they_meet(self):
        # Red hops at each third of the turn, and Blue at each half: b, e; then c; then both to d.
        red, blue = seat("red", figures=3, van="a"), seat("blue", figures=2, foe="f")
        game = war(red, blue, speed="it.figures").turn(van="g", foe="a")
        assert (game.places(), game.battles) == ({"van": "d", "foe": "d"}, [("d", ["blue", "red"])])

    def test_an_army_that_is_run_into_stops_too(self):
        # Blue would leave c at the turn's end, and Red is there at two thirds.
        red, blue = seat("red", figures=3, van="a"), seat("blue", figures=1, foe="c")
        game = war(red, blue, speed="it.figures").turn(van="g", foe="g")
        assert game.places() == {"van": "c", "foe": "c"}

    def test_a_chase_at_one_speed_never_ends(self):
        game = war(seat("red", van="a"), seat("blue", foe="b"), speed=2).turn(van="g", foe="g")
        assert (game.places(), game.battles) == ({"van": "c", "foe": "d"}, [])

    def test_two_who_would_swap_places_meet_on_the_link(self):
        game = war(seat("red", van="a"), seat("blue", foe="d"), speed=3).turn(van="g", foe="a")
        assert game.places() == {"van": "b", "foe": "c"}
        assert game.row("battles", "battle-1")["name"] == "The battle between B and C"

    def test_allies_pass_each_other(self):
        game = war(seat("red", "Sun", van="a"), seat("green", "Sun", ally="d"), speed=3)
        assert game.turn(van="g", ally="a").places() == {"van": "d", "ally": "a"}

    def test_contact_may_reach_a_link(self):
        game = war(seat("red", van="a"), seat("blue", foe="e"), speed=9, contact=1).turn(van="g")
        assert (game.places(), game.battles) == ({"van": "d", "foe": "e"}, [("e", ["blue", "red"])])

    def test_after_a_draw_either_may_march_away(self):
        game = war(seat("red", van="a"), seat("blue", foe="b")).turn(van="b")
        game.report()
        assert (game.turn(foe="c").places(), game.battles) == ({"van": "b", "foe": "c"}, [])


@pytest.mark.parametrize(
    ("keys", "key", "when"),
    [
        ({"speed": "1 // (1 - it.place.worth)"}, "map.speed", "as the armies march"),
        ({"sight": "1 // (1 - it.place.worth)"}, "map.sight", "as the armies march"),
        ({"speed": "10 // (it.figures - 5)"}, "map.speed", "for Red"),
        ({"sight": "10 // (it.figures - 5)"}, "map.sight", "for Red"),
    ],
)
def test_the_umpire_hears_of_a_formula_that_holds_up_the_march(keys, key, when):
    places = {id: {"worth": int(id == "b")} for id in "abcdefg"}
    game = war(seat("red", van="a"), seat("blue", foe="g"), places=places, **keys)
    game.march("van", "c")
    assert view(Sight(game.game, "umpire")).alerts == []
    if when == "for Red":
        game.power("correct", set={"van-men.figures": 5})
    game.send("red", "done")
    with pytest.raises(Refused, match=f"{key} divides by 0"):
        game.send("blue", "done")
    [alert] = view(Sight(game.game, "umpire")).alerts
    assert alert.startswith(f"The formula at {key} divides by 0. It fails {when}.")
    assert view(Sight(game.game, "blue")).alerts == []
    game.power("house-rule", set={key: 1})
    assert view(Sight(game.game, "umpire")).alerts == []
    game.send("blue", "done")
    assert game.places() == {"van": "b", "foe": "g"}
