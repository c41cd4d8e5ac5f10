from fractions import Fraction

import pytest

from battles.rulesets.tusk.ground import Ground
from battles.rulesets.tusk.reactions import roll_reaction
from tests.battles.rulesets.tusk.scenes import GRAZES_NORTH, NORTH, Scene

BEASTS = ("mammoth", "brontosaurus", "tyrannosaurus")
TABLES = {
    "fire": ("W W F F PF PF", "W F F F F PF", "W W W F F F"),
    "fought": ("A A A W F PF", "A A W W F PF", "A A A A W W"),
    "dogs": ("G G A A W W", "G G A W W F", "G G A A A A"),
    "shot_at": ("A A W F F PF", "A W W F F PF", "A A A W W F"),
    "humans": ("G G G W W F", "G G G G W W", "G G A A W A"),
    "otherwise": ("G G G G W W", "G G G G G W", "G G G G G A"),
}


def reaction(t):
    return roll_reaction(t, Ground(t), t.pieces("creature")[0])


def row(scene):
    return " ".join(scene.run(reaction, [face]) for face in range(1, 7))


@pytest.mark.rule("tusk.reaction")
@pytest.mark.parametrize("kind", BEASTS)
@pytest.mark.parametrize("first", TABLES)
def test_a_beast_reads_the_first_row_that_applies(kind, first):
    applying = list(TABLES)[list(TABLES).index(first) :]
    # Each is just near enough if its row applies, and otherwise exactly at the limit.
    fire, dogs, humans = (0.01 * (name in applying) for name in ("fire", "dogs", "humans"))
    pieces = {f"{kind}-1": (30, 30), "dogs-1": (35 - dogs, 30), "spear-1": (30, 45 - humans)}
    scene = Scene(pieces, fires=[(30, 19.75 + fire)])
    for mark in {"fought", "shot_at"} & set(applying):
        scene.mark(f"{kind}-1", mark)
    assert row(scene) == TABLES[first][BEASTS.index(kind)]


@pytest.mark.rule("tusk.reaction", "tusk.party")
@pytest.mark.parametrize(("base", "first"), [("artillery-1", "humans"), ("dogs-1", "otherwise")])
def test_artillery_is_human_and_dogs_are_not(base, first):
    assert row(Scene({"mammoth-1": (30, 30), base: (30, 38)})) == TABLES[first][0]


@pytest.mark.rule("tusk.gun")
@pytest.mark.parametrize(
    ("kind", "reads", "panics"),
    [
        ("mammoth", "F F PF PF PF PF", "2/3"),
        ("brontosaurus", "F F F PF PF PF", "1/2"),
        ("tyrannosaurus", "W F F F F F", "0"),
    ],
)
def test_gunfire_reads_the_fire_row_at_plus_two(kind, reads, panics):
    scene = Scene({f"{kind}-1": (30, 30), "stalwarts-1": (30, 40)}).play("shooting")
    scene.attack("stalwarts-1", target=f"{kind}-1", dice=[4, 5])
    assert row(scene) == reads
    results = []
    odds = scene.odds(lambda t: results.append(reaction(t)), lambda t: results[-1])
    assert odds["PF"] == Fraction(panics)


@pytest.mark.rule("tusk.gun")
@pytest.mark.parametrize(("face", "end"), [(3, (30, 22)), (2, (38, 30))])
def test_panic_is_from_the_closest_gun_that_fired_and_flight_from_the_threat(face, end):
    party = {"stalwarts-1": (17, 27), "stalwarts-2": (30, 40), "stalwarts-3": (23, 30)}
    scene = Scene({"mammoth-1": (30, 30), **party}).play("shooting")
    assert scene.attack("stalwarts-1", "stalwarts-2", dice=[1, 1, 1, 1, face]).at() == end


@pytest.mark.rule("tusk.gun")
def test_a_gunner_who_has_died_is_still_run_from():
    scene = Scene({"mammoth-1": (30, 30), "stalwarts-1": (30, 34), "spear-1": (20, 30)})
    scene.play("shooting").attack("stalwarts-1", dice=[1, 1, 6, 6, 6])
    assert (scene.fate("stalwarts-1"), scene.at()) == ("killed", (30, 22))


@pytest.mark.rule("tusk.reaction")
def test_each_beast_reacts_once_in_set_up_order():
    scene = Scene({"mammoth-2": (10, 10), "mammoth-1": (30, 30), "spear-1": (55, 55)})
    scene.play("reactions", GRAZES_NORTH * 2)
    assert [roll.by for roll in scene.rolls("tusk.reaction")] == ["mammoth-2", "mammoth-1"]
    assert (scene.board.round, scene.asked[1]) == (2, "tusk.wind")


@pytest.mark.rule("tusk.reaction")
@pytest.mark.parametrize(
    ("pieces", "fires", "face", "end"),
    [
        ({"spear-1": (30, 50), "dogs-1": (11, 30)}, [], 5, (34, 30)),
        ({"spear-1": (30, 50)}, [(15, 30)], 5, (34, 30)),
        ({"spear-1": (30, 50), "spear-2": (10, 30)}, [], 5, (30, 26)),
        ({"spear-1": (30, 50)}, [(9.75, 30)], 5, (30, 26)),
        ({}, [(30, 30)], 1, (30, 26)),
        ({}, [], 5, (30, 30)),
    ],
)
def test_the_threat_is_the_closest_human_dog_or_fire(pieces, fires, face, end):
    assert Scene({"mammoth-1": (30, 30), **pieces}, fires=fires).react(face).at() == end


SLOTH = {
    "name": "Giant sloth",
    "move": 3,
    "reactions": {
        **dict.fromkeys(("fire", "fought", "dogs", "missiles", "humans"), "G G G G G G"),
        "otherwise": "W F A G G PF",
    },
}


@pytest.mark.rule("tusk.custom-beast")
@pytest.mark.parametrize(("dice", "y"), [([1], 29), ([2], 27), ([3], 33), ([4, NORTH], 29)])
def test_a_beast_of_the_umpires_own_has_its_move_and_table(dice, y):
    scene = Scene({"sloth-1": (30, 30), "spear-1": (30, 55)}, beasts={"sloth": SLOTH})
    assert scene.react(*dice, beast="sloth-1").at("sloth-1") == (30, y)
