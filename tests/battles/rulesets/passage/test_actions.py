from fractions import Fraction

import pytest

from battles.rulesets.passage.loading import chits_to_rounds, take_chits
from battles.rulesets.passage.melee import fight
from tests.battles.rulesets.passage.scenes import group, land, patch, refused


def chits(scene, id="reds"):
    scene.run(lambda t: take_chits(t, t.piece(id)))
    return scene.has(id, "chits")


def march(scene, *cards):
    scene.order("draw", cards, group="reds")
    scene.order("move", to=[13, 18])


@pytest.mark.rule("passage.reload")
def test_each_figure_that_loads_alone_takes_a_chit_and_stays_put():
    scene = land(group("reds", figures=3))
    scene.order("load", figures=["reds-1", "reds-2"])
    march(scene, "5-of-clubs")
    assert [scene.at(f"reds-{n}")[0] for n in (1, 2, 3)] == [10, 10, 13]
    assert chits(scene) == 2


@pytest.mark.rule("passage.reload")
def test_only_elites_and_personalities_load_on_the_move():
    scene = land(group("reds"), group("red-others", at=[5, 5]))
    march(scene, "5-of-clubs")
    with refused("passage.reload", "only elites and personalities"):
        scene.order("load", figures=["reds-1"])
    scene = land(group("reds", "ranger"), group("red-hero", "officer", at=[5, 5], personality=True))
    march(scene, "5-of-clubs")
    scene.order("move", group="red-hero", to=[8, 5])
    scene.order("load", figures=["reds-1", "red-hero"])
    assert (chits(scene), chits(scene, "red-hero")) == (1, 1)


@pytest.mark.rule("passage.reload")
@pytest.mark.parametrize(
    ("did", "taken"), [("stood", 8), ("moved", 4), ("charged", 0), ("fought", 0)]
)
def test_close_order_loads_by_its_ce(did, taken):
    scene = land(group("reds", figures=2, formation="close", ce=4), group("blues", at=[25, 18]))
    scene.order("load", groups=["reds"])
    if did == "moved":
        march(scene, "5-of-clubs")
    if did == "charged":
        scene.order("charge", ["5-of-clubs"], charges=[{"group": "reds", "target": "blues"}])
    if did == "fought":
        scene.put("blues-1", 11, 17.5)
        scene.run(lambda t: fight(t, [t.piece("reds-1")], [t.piece("blues-1")]), [4, 3])
    assert chits(scene) == taken


@pytest.mark.rule("passage.chits-to-ammo")
@pytest.mark.parametrize(("die", "left"), [(4, (0, 6)), (5, (4, 2))])
def test_chits_become_rounds_on_a_roll_no_higher(die, left):
    scene = land(group("reds", rounds=2))
    scene.count("reds", chits=4)
    scene.skip_to("reloading", [die])
    assert (scene.has("reds", "chits"), scene.has("reds", "rounds")) == left


@pytest.mark.rule("passage.chits-to-ammo")
def test_the_odds_that_four_chits_become_rounds():
    scene = land()
    scene.count("reds", chits=4)
    odds = scene.odds(
        lambda t: chits_to_rounds(t, t.piece("reds")), lambda t: t.balance("reds", "rounds")
    )
    assert odds == {4: Fraction(2, 3), 0: Fraction(1, 3)}


@pytest.mark.rule("passage.chance-action")
@pytest.mark.parametrize(
    ("dice", "modifier", "opens"),
    [
        (["6-of-clubs", 5], 0, True),
        (["6-of-clubs", 6], 0, False),
        (["6-of-clubs", 7], 2, True),
        (["king-of-clubs"], 0, True),
        (["king-of-clubs", 9], -1, False),
    ],
)
def test_a_door_opens_on_a_d10_below_the_card(dice, modifier, opens):
    scene = land(terrain=[patch("door", 11, 18, 0.2, 2)])
    scene.power("mark-piece", piece="reds-1", mark="chance_modifier", value=modifier)
    scene.order("attempt", dice, figure="reds-1", door="door-1")
    assert scene["door-1"].has("open") == opens
    with refused("passage.move", "free to move"):
        scene.order("draw", group="reds")


def roped():
    return land(group("blues", at=[16, 18]), terrain=[patch("rigging", 10, 17, 1, 1)])


@pytest.mark.rule("passage.rope-swing")
@pytest.mark.parametrize(
    ("dice", "lands"),
    [
        (["5-of-clubs", 4], (10, 26)),
        (["5-of-clubs", 5, 1], (10, 25)),
        (["5-of-clubs", 8, 3], (10, 23)),
        (["5-of-clubs", 8, 2], None),
    ],
)
def test_a_failed_swing_lands_short_or_hurts(dice, lands):
    scene = roped()
    scene.order("swing", dice, swings=[{"figure": "reds-1", "to": [10, 26]}])
    assert (None if scene.gone else scene.at("reds-1")) == lands


@pytest.mark.rule("passage.rope-swing")
@pytest.mark.parametrize(
    ("swing", "dice", "result"),
    [(["5-of-clubs", 4], [1, 6], "at 6 each"), (["5-of-clubs", 6, 1], [5, 3], "at 3 each")],
)
def test_swinging_into_an_enemy_doubles_the_score_or_halves_it(swing, dice, result):
    scene = roped()
    scene.order("swing", swing, swings=[{"figure": "reds-1", "target": "blues-1"}])
    scene.skip_to("melee", dice)
    assert any(result in line for line in scene.story)


@pytest.mark.rule("passage.rope-swing")
def test_a_swing_needs_a_rope_that_is_long_enough():
    with refused("passage.rope-swing", "no rope"):
        roped().order("swing", swings=[{"figure": "red-reserve-1", "to": [1, 6]}])
    with refused("passage.rope-swing", 'carries 10"'):
        roped().order("swing", swings=[{"figure": "reds-1", "to": [10, 29]}])
