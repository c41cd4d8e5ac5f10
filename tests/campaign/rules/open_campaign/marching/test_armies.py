"""Making and changing armies: by orders, by effects and by the umpire. And a file's mistakes."""

import pytest

from battles.engine.play.catalogue import merged
from battles.engine.schema.errors import HongoError, Malformed, Refused
from campaign.reading.sheets import sheet_names
from campaign.reading.sight import Sight
from tests.campaign.rules.open_campaign.marching.valley import STANCES, War, road, seat, war

pytestmark = pytest.mark.rule("map.armies")

RED = {
    "id": "red",
    "name": "Red",
    "units": [
        {"id": "foot", "name": "Foot", "figures": 10},
        {"id": "horse", "name": "Horse", "figures": 4},
        {"id": "levy", "name": "Levy", "figures": 6},
    ],
    "armies": [{"id": "van", "name": "Van", "place": "b", "units": ["foot", "horse"]}],
}
BLUE = seat("blue", foe="g")


def units(game):
    return {row["id"]: row["units"] for row in game.sheet("armies") if row["side"] == "red"}


def test_an_army_splits_and_its_parts_merge_only_in_one_place():
    game = war(RED, BLUE)
    game.send("red", "split", army="van", units=["horse"], name="Scouts")
    assert units(game) == {"van": ["foot"], "red-scouts": ["horse"]}
    game.turn(**{"red-scouts": "c"})
    with pytest.raises(Refused, match="not in the same place"):
        game.send("red", "merge", army="red-scouts", into="van")
    game.turn(van="c").send("red", "merge", army="red-scouts", into="van")
    assert units(game) == {"van": ["foot", "horse"]}
    # Its id counts nothing, so a rival who sights it learns of no earlier army.
    game.send("red", "split", army="van", units=["foot"], name="Scouts")
    assert units(game) == {"van": ["horse"], "red-scouts": ["foot"]}
    assert game.verifies()


def test_a_garrison_stays_behind_and_fights():
    game = war(RED, seat("blue", foe="a"), stances={**STANCES, "hold": STANCES["move"]})
    game.send("red", "halt", army="van", stance="move")
    game.send("red", "garrison", army="van", units=["foot"])
    game.send("red", "halt", army="red-the-garrison-of-b", stance="move")
    game.turn(van="c", foe="b")
    assert game.places() == {"red-the-garrison-of-b": "b", "van": "c", "foe": "b"}
    assert game.battles == [("b", ["blue", "red"])]


def test_units_at_home_join_an_army_or_are_raised_at_a_place_that_is_held():
    game = war(RED, BLUE, places={"a": {"owner": "red"}})
    with pytest.raises(Refused, match="Red does not hold C"):
        game.send("red", "raise-army", name="Rear", place="c", units=["levy"])
    game.send("red", "raise-army", name="Rear", place="a", units=["levy"])
    with pytest.raises(Refused, match="Levy is neither at home nor"):
        game.send("red", "transfer", army="van", units=["levy"])
    game.turn(van="a").send("red", "transfer", army="van", units=["levy"])
    assert units(game) == {"van": ["foot", "horse", "levy"]}


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ({"units": ["foot", "horse"]}, "leave Van with nobody"),
        ({"units": ["levy"]}, "Levy is not with Van"),
        ({"units": ["foe-men"]}, "'foe-men' is not on the roster of Red"),
        ({"units": ["foot", "foot"]}, "listed twice"),
        ({"name": "van"}, "an army called van already"),
        ({"army": "foe"}, "Red has no army 'foe'"),
    ],
)
def test_a_split_that_makes_no_sense_is_refused(order, words):
    with pytest.raises(Refused, match=words):
        war(RED, BLUE).send(
            "red", "split", **{"army": "van", "units": ["foot"], "name": "X"} | order
        )


def test_an_army_in_battle_keeps_its_units():
    game = war(RED, seat("blue", foe="c")).turn(van="c")
    with pytest.raises(Refused, match="until the battle at C has its result"):
        game.send("red", "split", army="van", units=["horse"], name="Scouts")
    with pytest.raises(Refused, match="Give its result"):
        game.power("correct", set={"van.place": "a"})


def test_a_new_unit_joins_the_only_army_and_an_empty_army_is_gone():
    game = war(RED, BLUE, file={"kinds": {"guns": {"name": "Guns", "cost": {}}}})
    game.send("red", "hire", kind="guns")
    *old, new = units(game)["van"]
    assert (old, game[f"{new}.kind"]) == (["foot", "horse"], "guns")
    for id in (*old, new):
        game.send("red", "dismiss", piece=id)
    assert units(game) == {}


def test_an_empty_army_does_not_march_though_its_seat_still_owes_a_die():
    plague = {"name": "Plague", "effects": [{"remove": "units"}, {"gain": "gold", "amount": "d6"}]}
    file = {
        "options": {"pace": "free"},
        "real_dice": ["red"],
        "resources": {"gold": {"name": "gold"}},
        "actions": {"plague": plague},
    }
    game = war(RED, BLUE, file=file)
    game.march("van", "c")
    game.send("red", "do", action="plague")
    game.send("umpire", "close-round")
    game.send("red", "roll", faces=[1])
    assert (game.state.round, units(game), game.owners().get("c")) == (2, {}, None)


@pytest.mark.parametrize("fate", ["captured", "unknown"])
def test_a_unit_that_is_captured_or_missing_is_not_with_its_army(fate):
    stray = {"set": "fate", "on": "units", "where": "it.id == 'horse'", "to": f"'{fate}'"}
    game = war(RED, BLUE, file={"actions": {"stray": {"name": "Stray", "effects": [stray]}}})
    game.send("red", "do", action="stray")
    assert (units(game), game.army("van")["strength"]) == ({"van": ["foot"]}, 10)


def test_a_late_seat_has_the_newcomers_armies_or_the_umpires():
    late = {"units": [{"name": "Foot"}], "armies": [{"name": "Host", "place": "c"}]}
    game = war(RED, sight=1, file={"newcomer": late})
    game.send("umpire", "add-seat", name="Grey")
    assert game.places("red") == {"van": "b", "grey-host": "c"}
    game.send("umpire", "raise-army", seat="red", name="Rear", place="d", units=["levy"])
    assert game.places("grey") == {"grey-host": "c", "red-rear": "d", "van": "b"}
    game.power("retire-seat", seat="grey")
    assert game.army("grey-host", "red")["status"] == "lost"


def test_the_umpire_corrects_an_army_and_a_place_and_each_seat_sees_what_follows():
    game = war(RED, BLUE, sight=1)
    game.march("van", "a")
    game.power("correct", set={"van.place": "f", "levy.army": "van"})
    game.send("umpire", "set-holding", holding="g", owner="blue")
    assert (game.army("van")["to"], game.army("van")["strength"]) == (None, 20)
    assert (game.places("blue")["van"], game.owners("red")) == ("f", {"g": "blue"})
    for wrong in ({"van.place": "moon"}, {"levy.army": "foe"}, {"van.stance": "run"}):
        with pytest.raises(HongoError):
            game.power("correct", set=wrong)


def test_fields_formulas_picks_and_effects_reach_armies_and_places():
    pick = {"army": {"from": "me.armies"}, "goal": {"from": "army.place.neighbours"}}
    effects = [
        {"set": "place", "on": "army", "to": "goal"},
        {"gain": "fatigue", "on": "army", "amount": "goal.walls + 1"},
    ]
    file = {
        "fields": {
            "fatigue": {"name": "Fatigue", "of": "armies"},
            "walls": {"name": "Walls", "of": "places"},
            "count": {"name": "Count", "of": "armies", "formula": "len(it.units)"},
        },
        "holdings": {"crown": {"name": "Crown"}},
        "actions": {"force": {"name": "Forced march", "pick": pick, "effects": effects}},
    }
    places = {"c": {"fields": {"walls": 2}}}
    game = war(RED, BLUE, sight=1, speed="4 - it.fatigue", places=places, file=file)
    game.send("red", "do", action="force", picks={"army": "van", "goal": "c"})
    row = game.turn(van="g").army("van", "red")
    assert (row["place"], row["fatigue"], row["count"]) == ("d", 3, 2)
    assert (game.row("places", "c")["walls"], "walls" in game.row("holdings", "crown")) == (
        2,
        False,
    )
    assert not any("Forced" in line.text for told in game.story("blue") for line in told.story)


def army(**keys):
    return {"seats": [RED | {"armies": [RED["armies"][0] | keys]}]}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (army(place="z"), r"seats\[0\].armies\[0\].place: there is no place 'z'"),
        (army(units=["fot"]), r"armies\[0\].units\[0\].*Did you mean 'foot'"),
        (army(units=[]), "it would have nobody"),
        (army(units=["foot", "foot"]), "in an army already"),
        (army(id="foot"), "'foot' is taken"),
        (army(stance="run"), r"armies\[0\].stance"),
        ({"map": {"links": [["a", "z"]]}}, r"map.links\[0\]"),
        ({"map": {"places": {"z": {"name": "Z"}}}}, "map.places.z"),
        ({"map": {"places": {"a": {"owner": "rad"}}}}, "map.places.a.owner"),
        ({"map": {"places": {"a": {"income": {"coin": 1}}}}}, "map.places.a.income.coin"),
        ({"map": {"places": {"a": {"battle": "siege"}}}}, "map.places.a.battle"),
        ({"map": {"speed": "it.pace"}}, "map.speed"),
        ({"map": {"after": {"cut_off": [{"gain": "shame"}]}}}, r"map.after.cut_off\[0\]"),
        ({"map": {"stances": {"hold": STANCES["hold"]}}}, "none of them moves"),
        (
            {"map": {"stances": merged(STANCES, {"attack": {"meets": {"move": "battle"}}})}},
            "map.stances.attack.meets.move: this is 'battle', but .* is 'withdraw'",
        ),
        ({"fields": {"place": {"name": "Place"}}}, "means something on a map"),
        (
            {"fields": {"other_end": {"name": "Other end", "of": "battles"}}},
            "fields.other_end: 'other_end' means something on a map",
        ),
        (
            {"actions": {"spy": {"name": "Spy", "times": "len([p for p in places if p.owner])"}}},
            "actions.spy.times: it reads `owner`",
        ),
        ({"map": {"speed": "len(it.place.armies)"}}, "map.speed: it reads `armies`"),
    ],
)
def test_a_mistake_is_named_by_its_key(change, words):
    with pytest.raises(Malformed, match=words):
        War.on(merged(road(RED, sight=1), change))


def test_armies_need_a_map_and_no_id_may_be_a_cell():
    with pytest.raises(Malformed, match=r"armies\[0\]: there is no \[map\]"):
        War.on({"ruleset": "open-campaign", "name": "None", "seats": [RED]})
    with pytest.raises(Malformed, match="'a2' is a cell of the grid"):
        war(seat("red", a2="a1"), spots="", grid={"rows": 2, "columns": 2})


@pytest.mark.parametrize(
    "rule", [{"map.sight": None}, {"map.places.a.owner": "red"}, {"map": None}]
)
def test_a_house_rule_that_could_not_hold_is_refused(rule):
    with pytest.raises(Refused):
        war(RED, sight=1).power("house-rule", set=rule)


def test_troops_that_marched_have_marched_in_whatever_army_they_are_put():
    field = {"name": "Tired", "of": "armies", "formula": "it.marched", "seen_by": "team"}
    column = {"fields": {"tired": field}}
    game = war(seat("red", van="a", rear="b"), seat("blue", foe="d"), file=column).turn(van="b")

    def tired():
        return {row["id"] for row in game.sheet("armies") if row["tired"]}

    assert tired() == {"van"}
    game.send("red", "merge", army="van", into="rear")
    game.send("red", "split", army="rear", units=["van-men"], name="Wing")
    assert tired() == {"rear", "red-wing"}
    game.turn(2, rear="d")
    assert (tired(), game.battles) == ({"rear"}, [("d", ["blue", "red"])])
    game.turn()
    assert tired() == set()


@pytest.mark.parametrize("rows", ["..", "..w"])
def test_no_house_rule_takes_the_ground_from_under_an_army(rows):
    game = war(seat("red", van="a1"), spots="", grid={"rows": "..."}).turn(2, van="c1")
    with pytest.raises(Refused, match="Van could not stand at C1"):
        game.power("house-rule", set={"map.grid.rows": rows})
    game.turn(van="b1").power("house-rule", set={"map.grid.rows": rows})


def test_only_a_campaign_with_a_map_lists_its_sheets():
    games = war(seat("red", van="a")), War.on({"extends": "open/campaign"})
    listed = [{"armies", "places"} & {*sheet_names(Sight(it.game, "umpire"))} for it in games]
    assert listed == [{"armies", "places"}, set()]
