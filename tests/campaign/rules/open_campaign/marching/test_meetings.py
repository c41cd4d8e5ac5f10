"""Meetings, their battles, and what comes back to the map."""

import pytest

from battles.engine.schema.errors import Refused
from campaign.access import seat_in
from campaign.reading.changed import changed_since
from campaign.reading.sight import Sight
from campaign.reading.views import view
from tests.campaign.rules.open_campaign.marching.valley import STANCES, seat, war

pytestmark = pytest.mark.rule("map.meetings", "map.retreat")


def attack(*more, at="d", **keys):
    """Red's van comes from the west on Blue's army, and Red's rear stays far off."""
    start = chr(ord(at) - 1)
    return war(seat("red", van=start, rear="a"), seat("blue", foe=at), *more, **keys).turn(van=at)


def forces(table):
    muster = table.state.scenario["muster"]["forces"]
    return {force["seat"]: [troop["of"] for troop in force["troops"]] for force in muster}


@pytest.mark.parametrize(
    ("reds", "blues", "places", "is_a_battle"),
    [
        ("attack", "attack", "dd", True),
        ("attack", "hold", "dd", True),
        ("attack", "move", "de", False),
        ("move", "attack", "cd", False),
        ("move", "move", "dd", False),
    ],
)
def test_the_stances_decide(reds, blues, places, is_a_battle):
    blue = seat("blue", foe={"place": "d", "stance": blues})
    game = war(seat("red", van="c"), blue, stances=STANCES)
    game.march("van", "d", stance=reds)
    assert "".join(game.turn().places().values()) == places
    assert bool(game.battles) == is_a_battle


def test_an_army_that_cannot_withdraw_fights():
    blue = seat("blue", foe={"place": "g", "stance": "move"})
    game = war(seat("red", van="f"), blue, stances=STANCES).turn(van="g")
    assert game.battles == [("g", ["blue", "red"])]


def test_only_the_armies_that_met_go_to_the_table_and_its_result_comes_back():
    game = attack(sight=1)
    with pytest.raises(Refused, match="Men of rear was not at the battle at D"):
        game.report(winner="red", losses={"rear-men": 1})
    table = game.table()
    assert forces(table) == {"blue": ["foe-men"], "red": ["van-men"]}
    table.power("correct", set={"foe-men.figures": 6})
    table.power("end-game", winners=["red"])
    table.send("umpire", "close")
    assert game.places() == {"van": "d", "rear": "a", "foe": "e"}
    assert (game["foe-men.figures"], game.owners()["d"]) == (6, "red")
    assert game.verifies()


def test_friends_near_by_join_if_their_stance_says_so():
    green = seat("green", "Sun", near="b", shy={"place": "c", "stance": "hold"}, far="a")
    red, blue = seat("red", "Sun", van="c"), seat("blue", foe="d")
    game = war(red, blue, green, seat("grey", odd="e"), stances=STANCES, join=2).turn(van="d")
    assert game.battles == [("d", ["blue", "green", "red"])]
    assert game["battle-1._met"] == ["foe-men", "near-men", "van-men"]
    game.report(winner="blue")
    assert (game.places()["van"], game.places()["near"]) == ("c", "b")


def test_the_place_chooses_the_battle_and_allies_are_one_side_of_it():
    troops = {"unit": {"as": "regular"}}
    file = {
        "battles": {"ambush": {"name": "Ambush", "scenario": "passage/ambush", "troops": troops}}
    }
    seats = seat("red", "Sun", van="c"), seat("green", "Sun", ally="e"), seat("blue", foe="d")
    game = war(*seats, places={"d": {"battle": "ambush"}}, file=file).turn(van="d", ally="d")
    assert game.row("battles", "battle-1")["name"] == "Ambush at D"
    table = game.table()
    assert forces(table) == {"blue": ["foe-men"], "green": ["ally-men", "van-men"]}
    assert seat_in(table.game, "red") == "green"
    table.power("end-game", winners=["green"])
    table.send("umpire", "close")
    assert game.row("battles", "battle-1")["winners"] == ["green", "red"]
    assert "foe" not in game.places()


def test_two_meetings_are_two_battles_in_the_order_of_the_ground():
    game = war(seat("red", a1="f", z1="a"), seat("blue", a2="g", z2="b")).turn(a1="g", z1="b")
    assert [place for place, _ in game.battles] == ["b", "g"]
    game.report(battle="battle-2", winner="blue")
    assert game.places() == {"a1": "f", "z1": "b", "a2": "g", "z2": "b"}


def test_an_unfought_battle_holds_only_its_own_armies():
    game = attack().turn(2, van="a", foe="g", rear="c")
    assert (game.places(), game.state.round) == ({"van": "d", "foe": "d", "rear": "c"}, 4)
    assert "Rear is held up by Foe." in game.turn(rear="g").heard("red")
    assert (game.places()["rear"], len(game.battles)) == ("d", 1)
    game.send("umpire", "cancel", reason="No time")
    assert game.turn().places() == {"van": "c", "foe": "e", "rear": "e"}


@pytest.mark.parametrize("keys", [{"wait": True}, {"file": {"options": {"turns": 1}}}])
def test_a_turn_waits_if_the_map_says_so_or_if_it_is_the_last(keys):
    game = attack(**keys)
    assert (game.state.round, [p.types for p in game.state.prompts]) == (1, [["report"]])
    game.report(winner="red")
    assert game.owners()["d"] == "red"
    assert game.state.round == 2 or game.state.winners == ["red"]


def test_the_last_round_at_a_free_pace_waits_too():
    options = {"options": {"pace": "free", "turns": 1}}
    game = war(seat("red", van="a"), seat("blue", foe="b"), file=options)
    game.march("van", "b")
    game.send("umpire", "close-round")
    assert not game.state.over
    game.report(winner="red")
    assert game.state.winners == ["red"]


@pytest.mark.parametrize(("winner", "places"), [("red", "de"), ("blue", "cd"), (None, "dd")])
def test_the_loser_retreats(winner, places):
    game = attack()
    game.report(winner=winner)
    assert game.places()["van"] + game.places()["foe"] == places
    assert game.army("van")["status"] == "halted"


def test_the_retreat_waits_for_the_aftermaths_dice():
    after = {"lost": [{"lose": "figures", "on": "fought", "amount": "d6"}]}
    game = attack(file={"after": after, "real_dice": ["blue"]})
    game.report(winner="red")
    assert game.places()["foe"] == "d"
    game.send("blue", "roll", faces=[4])
    assert (game.army("foe")["place"], game.army("foe")["strength"]) == ("e", 6)


def test_a_forfeit_is_a_defeat_and_a_retreat_may_be_longer():
    game = attack(after={"retreat": 2})
    game.send("umpire", "forfeit", seat="blue")
    assert game.places()["foe"] == "f"


def test_the_loser_of_a_battle_on_a_link_stays_and_the_winner_marches_on():
    game = war(seat("red", van="a"), seat("blue", foe="b")).turn(van="c", foe="a")
    game.report(winner="red")
    assert game.places() == {"van": "a", "foe": "b"}
    assert (game.army("van")["to"], game.army("foe")["to"]) == ("c", None)


@pytest.mark.parametrize("winner", ["red", None])
def test_after_a_battle_on_a_link_an_army_can_march_away_from_one_as_fast(winner):
    game = war(seat("red", van="a"), seat("blue", foe="b")).turn(van="c", foe="a")
    game.report(winner=winner)
    game.turn(foe="c")
    assert (game.places(), game.battles) == ({"van": "b", "foe": "c"}, [])


def test_an_army_that_is_cut_off_is_lost():
    game = attack(seat("grey", odd="e"))
    game.report(winner="red")
    assert "Foe is cut off at D, and is lost." in game.heard("red")
    assert ("foe" in game.places(), game["blue.figures"]) == (False, 0)


def test_or_it_suffers_the_files_fate():
    game = attack(at="g", after={"cut_off": [{"lose": "figures", "on": "it.units", "amount": 4}]})
    game.report(winner="red")
    assert (game.army("foe")["place"], game.army("foe")["strength"]) == ("g", 6)


def test_amending_an_old_winner_redoes_the_later_marches():
    game = attack(sight=1)
    game.report(winner="red")
    seq = game.state.seq
    assert game.turn(van="a", foe="g").places() == {"van": "c", "rear": "a", "foe": "f"}
    game.power("amend", seq=seq, input={"type": "report", "winner": "blue"})
    assert game.places() == {"van": "b", "rear": "a", "foe": "e"}
    assert game.verifies()


class TestAmendingAWinnerTwoTurnsLater:
    """Red wins at d, and Blue retreats to e. Both then march away for two turns.

    Had Blue won, the van would have left from c, and the foe from d.
    """

    def go_on(self, game):
        assert game.turn(2, van="a", foe="g").places() == {"van": "b", "rear": "a", "foe": "g"}
        assert game.owners()["d"] == "red"

    def check(self, game, preview):
        assert preview.ready
        moved = {each.text for each in preview.changes if each.value.endswith((".place", ".side"))}
        assert {"Van: place: B → A", "Foe: place: G → F", "D: side: Red → Blue"} <= moved
        assert game.places() == {"van": "a", "rear": "a", "foe": "f"}
        assert (game.owners()["d"], game.army("foe")["to"]) == ("blue", "g")
        assert game.army("foe", "red")["place"] == "d"
        assert "Foe: place" not in str(changed_since(Sight(game.game, "red"), 0))
        assert game.verifies()

    def test_of_a_result_that_was_entered(self):
        game = attack(sight=1)
        game.report(winner="red")
        amend = {"seq": game.state.seq, "input": {"type": "report", "winner": "blue"}}
        self.go_on(game)
        preview = game.preview("amend", reason="Misheard", **amend)
        game.power("amend", **amend)
        self.check(game, preview)

    def test_of_a_battle_on_hongos_table(self):
        game = attack(sight=1)
        table = game.table()
        ending = table.power("end-game", winners=["red"])
        table.send("umpire", "close")
        self.go_on(game)
        amend = {"seq": ending, "input": {"type": "end-game", "winners": ["blue"], "reason": "x"}}
        preview = table.preview("amend", reason="Misheard", **amend)
        table.power("amend", **amend)
        self.check(game, preview.campaign)


def test_an_amendment_that_prevents_a_later_battle_names_its_result_as_a_misfit():
    game = attack(sight=1)
    seq = game.send("umpire", "report", winner="red")
    second = game.turn(foe="d").send("umpire", "report", winner="blue")
    # Had it won, the foe would have stood at d already, with the van at c.
    amend = {"seq": seq, "input": {"type": "report", "winner": "blue"}}
    assert [it.seq for it in game.preview("amend", reason="x", **amend).misfits] == [second]
    game.power("amend", **amend, settle=[{"seq": second, "drop": True}])
    assert (len(game.sheet("battles")), game.places()) == (1, {"van": "c", "rear": "a", "foe": "d"})


@pytest.mark.rule("map.settling")
class TestSettling:
    def test_the_umpire_settles_by_figures(self):
        game = war(seat("red", figures=20, van="c"), seat("blue", foe="d")).turn(van="d")
        game.send("umpire", "settle")
        # A tenth of 20, and a quarter of 10, rounded up from a half.
        assert (game["van-men.figures"], game["foe-men.figures"]) == (18, 7)
        assert game.places() == {"van": "d", "foe": "e"}

    def test_both_sides_may_agree_and_the_formula_may_roll(self):
        file = {"real_dice": ["umpire"]}
        game = attack(sight=1, after={"settle": "it.figures + d6"}, file=file)
        game.send("red", "settle")
        assert game.battles
        game.send("blue", "accept")
        game.send("umpire", "roll", faces=[5])
        game.send("umpire", "roll", faces=[4])
        assert "The battle at D is settled by might: Blue 15; Red 14." in game.heard("blue")
        assert game.places() == {"van": "c", "rear": "a", "foe": "d"}
        assert game.verifies()

    def test_it_waits_for_no_players_real_dice(self):
        game = attack(after={"settle": "d6"}, file={"real_dice": ["red", "blue"]})
        game.send("umpire", "settle")
        assert game.battles == []

    @pytest.mark.parametrize(("corrected", "might"), [(False, 10), (True, 20)])
    def test_an_order_that_is_given_meanwhile_changes_no_might(self, corrected, might):
        after = {"settle": "it.figures * (2 if it.stance == 'hold' else 1)"}
        kinds = {"levy": {"name": "Levy", "figures": 50, "cost": {}}}
        game = attack(stances=STANCES, after=after, file={"kinds": kinds})
        for stance in ("hold", "move") if corrected else ("move", "hold"):
            game.send("blue", "halt", army="foe", stance=stance)
        game.send("blue", "hire", kind="levy")
        if corrected:
            game.power("correct", set={"foe.stance": "hold"})
        game.send("umpire", "settle")
        assert f"The battle at D is settled by might: Blue {might}; Red 10." in game.heard("blue")
        foe = game.army("foe")
        assert (foe["stance"], foe["units"]) == ("hold", ["foe-men"])

    def test_nobody_in_it_is_reinforced_or_equipped_until_the_result_is_in(self):
        blue = seat("blue", foe="d")
        blue["units"][0] |= {"kind": "levy", "figures": 6}
        file = {
            "options": {"pace": "free"},
            "kinds": {"levy": {"name": "Levy", "figures": 10, "replace": {}}},
            "things": {"pikes": {"name": "Pikes", "cost": {}}},
        }
        game = war(seat("red", van="c"), blue, wait=True, file=file)
        game.send("blue", "buy", thing="pikes")
        game.march("van", "d")
        game.send("umpire", "close-round")
        orders = {
            "reinforce": {"unit": "foe-men", "figures": 2},
            "equip": {"piece": "foe-men", "thing": "pikes"},
        }

        def offered():
            prompts = view(Sight(game.game, "blue")).prompts
            return {form.type for each in prompts for form in each.offers} & {*orders}

        assert offered() == set()
        for type, fields in orders.items():
            with pytest.raises(Refused, match="Men of foe is in a battle"):
                game.send("blue", type, **fields)
        game.send("umpire", "settle")
        assert "The battle at D is settled by might: Blue 6; Red 10." in game.heard("blue")
        assert offered() == {*orders}
        for type, fields in orders.items():
            game.send("blue", type, **fields)


@pytest.mark.parametrize("pace", ["turns", "free"])
def test_a_loser_in_a_dead_end_fights_once_a_turn_until_it_is_lost(pace):
    file = {"options": {"pace": pace}}
    game = war(seat("red", van="b"), seat("blue", foe="d"), contact=1, wait=True, file=file)
    game.march("foe", "a")
    for turn, left in ((2, {"van": "a", "foe": "b"}), (3, {"foe": "a"})):
        game.turn() if pace == "turns" else game.send("umpire", "close-round")
        game.report(winner="blue")
        assert (game.state.round, game.battles, game.places()) == (turn, [], left)


@pytest.mark.rule("map.control")
class TestControl:
    def test_places_are_taken_in_passing_but_not_from_an_ally(self):
        places = {"b": {"owner": "blue"}, "c": {"owner": "green"}}
        seats = seat("red", "Sun", van="a"), seat("green", "Sun"), seat("blue", foe="e")
        game = war(*seats, places=places, speed=9).turn(van="g")
        assert game.owners() == {"a": "red", "b": "red", "c": "green", "d": "red"}

    def test_the_stronger_of_two_allies_takes_it(self):
        game = war(seat("red", "Sun", van="a"), seat("green", "Sun", figures=11, ally="c"))
        assert game.turn(van="b", ally="b").owners()["b"] == "green"

    def test_a_place_pays_its_holder_and_has_its_events(self):
        mine = {"income": {"coin": 2}, "each_turn": [{"gain": "coin", "amount": "it.worth"}]}
        file = {"resources": {"coin": {"name": "coin"}}}
        game = war(seat("red", van="a"), places={"b": mine | {"worth": 5}}, file=file, sight=0)
        assert game.turn(van="b").ledger("red", "coin") == [(5, "B"), (2, "B")]

    def test_allies_add_their_places_together_to_win(self):
        places = {"a": {"worth": 2}, "b": {"worth": 2}, "g": {"worth": 3}}
        seats = seat("red", "Sun", van="a"), seat("green", "Sun", ally="b"), seat("blue", foe="g")
        game = war(*seats, places=places, file={"options": {"turns": 1}}, sight=0)
        assert game.turn().state.winners == ["red", "green"]


@pytest.mark.rule("map.marching")
class TestRealDiceAtAFreePace:
    """The round in which a die is owed does not end before it is rolled."""

    LOSS = ({"lose": "figures", "on": "it.units", "amount": "d6"},)

    def closed(self, **keys):
        file = {"options": {"pace": "free"}, "real_dice": ["blue"]}
        game = war(seat("red", figures=20, van="f"), seat("blue", foe="g"), file=file, **keys)
        game.march("van", "g" if "wait" in keys else "e")
        game.send("umpire", "close-round")
        return game

    def test_hunger(self):
        supply = {"carried": 0, "eats": "1 if it.id == 'foe' else 0", "attrition": [*self.LOSS]}
        game = self.closed(supply=supply)
        assert game.state.round == 1
        game.send("blue", "roll", faces=[4])
        assert (game.state.round, game.army("foe")["strength"]) == (2, 10 - 4)

    def test_an_army_that_starves_is_gone_only_when_its_seats_dice_are_in(self):
        file = {"options": {"pace": "free"}, "real_dice": ["blue"]}
        supply = {"carried": 0, "attrition": [*self.LOSS]}
        game = war(seat("blue", figures=4, foe="g", rear="f"), file=file, supply=supply)
        game.send("umpire", "close-round")
        game.send("blue", "roll", faces=[4])
        assert game.places() == {"foe": "g", "rear": "f"}
        game.send("blue", "roll", faces=[1])
        assert (game.places(), game.state.round) == ({"rear": "f"}, 2)

    def test_a_settled_battle_and_the_army_that_it_cuts_off(self):
        after = {"settle": "99 if me.id == 'red' else 0", "cut_off": [*self.LOSS]}
        game = self.closed(wait=True, after=after)
        game.send("umpire", "settle")
        assert (game.state.round, game.army("foe")["strength"]) == (1, 10 - 3)
        game.send("blue", "roll", faces=[4])
        assert (game.state.round, game.army("foe")["strength"]) == (2, 10 - 3 - 4)
