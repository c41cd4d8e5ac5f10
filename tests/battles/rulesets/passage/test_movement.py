import pytest

from tests.battles.rulesets.passage.scenes import group, land, patch, refused


def drawn(card, *groups, **more):
    scene = land(*groups, **more)
    scene.order("draw", [card], group="reds")
    return scene


def walk(scene, *path, **more):
    scene.order("move", moves=[{"figure": "reds-1", "path": list(path), **more}])


@pytest.mark.rule("passage.sequence")
def test_the_phases_of_a_turn_follow_the_roll_for_who_is_active():
    scene = land(group("reds", rounds=1), group("blues", at=[15, 18], rounds=1), dice=[3, 3, 2, 5])
    seen = []
    for dice in ([], [], [], [4, 1]):
        seen.append(scene.asked)
        scene.order("pass", dice)
    assert seen == [("blue", "movement"), ("red", "movement"), ("blue", "fire"), ("red", "fire")]
    assert (scene.state.round, scene.asked) == (2, ("red", "movement"))


@pytest.mark.rule("passage.move")
def test_close_order_draws_one_card_and_every_figure_has_all_its_points():
    scene = drawn("7-of-hearts", group("reds", figures=2, formation="close"))
    scene.order("move", to=[30, 18])
    assert [scene.at("reds-1"), scene.at("reds-2")] == [(17, 17.5), (17, 18.5)]


@pytest.mark.rule("passage.move")
def test_skirmish_order_draws_a_card_for_each_figure():
    scene = land(group("reds", figures=2, formation="close"))
    scene.order("draw", ["4-of-clubs", "9-of-clubs"], group="reds", formation="skirmish")
    scene.order("move", to=[30, 18])
    assert [scene.at("reds-1"), scene.at("reds-2")] == [(14, 17.5), (19, 18.5)]


@pytest.mark.rule("passage.move")
def test_close_order_must_be_base_to_base_before_and_after():
    with refused("passage.move", "not base to base"):
        land(group("reds", figures=2)).order("draw", group="reds", formation="close")
    scene = drawn("7-of-hearts", group("reds", figures=2, formation="close"))
    with refused("passage.move", "must end in it"):
        walk(scene, [14, 17.5])


@pytest.mark.rule("passage.move")
def test_skirmishers_can_form_up_into_close_order():
    scene = land(group("reds", figures=2))
    scene.order("draw", ["8-of-clubs", "9-of-clubs"], group="reds")
    scene.order("move", to=[14, 18], form_up=True)
    assert sorted([scene.at("reds-1"), scene.at("reds-2")]) == [(14, 17.5), (14, 18.5)]


WOODS = [patch("woods", 13, 18, 2, 6)]


@pytest.mark.rule("passage.move")
@pytest.mark.parametrize(
    ("cost", "path", "more", "terrain", "foe"),
    [
        (5, [[15, 18]], {}, [], None),
        (6, [[10, 23]], {}, [], None),
        (6, [[15, 18]], {"face": [15, 0]}, [], None),
        (6, [[13, 18], [13, 20]], {}, [], None),
        (6, [[7, 18]], {"keep_facing": True}, [], None),
        (6, [[10, 21]], {"keep_facing": True}, [], None),
        (7, [[15, 18]], {}, WOODS, None),
        # The third step enters the zone, and the fourth leaves it.
        (9, [[15, 18]], {}, [], [13, 19.9]),
        # Those two are also in the wood, and pay only the higher price.
        (9, [[15, 18]], {}, WOODS, [13, 19.9]),
    ],
)
def test_what_a_move_costs(cost, path, more, terrain, foe):
    blues = group("blues", at=foe)
    with refused("passage.move", f"that move costs {cost}"):
        walk(drawn(f"{cost - 1}-of-clubs", blues, terrain=terrain), *path, **more)
    scene = drawn(f"{cost}-of-clubs", blues, terrain=terrain)
    walk(scene, *path, **more)
    assert scene.at("reds-1") == tuple(path[-1])


@pytest.mark.rule("passage.move")
@pytest.mark.parametrize(
    ("to", "words"),
    [([13, 18], "only by a declared charge"), ([10, 12], "cannot cross the wall")],
)
def test_what_bars_a_move(to, words):
    scene = drawn("10-of-clubs", group("blues", at=[14, 18]), terrain=[patch("wall", 10, 15, 6, 1)])
    with refused("passage.move", words):
        walk(scene, to)


@pytest.mark.rule("passage.move")
def test_the_umpire_can_allow_a_move_that_is_too_long():
    scene = drawn("4-of-clubs")
    moves = [{"figure": "reds-1", "path": [[20, 18]]}]
    scene.power("overrule", input={"type": "move", "moves": moves})
    assert scene.at("reds-1") == (20, 18)


@pytest.mark.rule("passage.move")
def test_a_group_moves_once_a_turn():
    scene = drawn("4-of-clubs")
    scene.order("pass")
    with refused("passage.move", "already had its move"):
        scene.order("draw", group="reds")


@pytest.mark.rule("passage.move")
def test_climbing_takes_a_whole_turn_for_each_level():
    scene = land(terrain=[patch("cliff", 11.5, 18, 0.2, 10)])
    scene.order("climb", over="cliff-1", figures=["reds-1"])
    assert scene.at("reds-1") == (10, 18)
    with refused("passage.move", "free to move"):
        scene.order("draw", group="reds")
    scene.order("pass")
    scene.order("pass", [6, 1])
    scene.order("climb", over="cliff-1", figures=["reds-1"])
    assert scene.at("reds-1")[0] > 11.6


@pytest.mark.rule("passage.face-card")
@pytest.mark.parametrize(("card", "chits"), [("queen-of-hearts", 1), ("10-of-hearts", 0)])
def test_a_face_card_is_ten_points_and_a_chit(card, chits):
    scene = drawn(card)
    assert (scene["reds-1"].number("move_points"), scene.has("reds", "chits")) == (10, chits)


@pytest.mark.rule("passage.black-spot")
def test_the_ace_of_spades_ends_the_whole_sides_move():
    scene = land(group("reds", figures=3))
    scene.order("draw", ["9-of-clubs", "ace-of-spades"], group="reds")
    assert scene.asked == ("blue", "movement")


@pytest.mark.rule("passage.minimum-move")
@pytest.mark.parametrize(("kind", "ce", "points"), [("militia", 4, 4), ("pirate", None, 1)])
def test_a_group_has_at_least_its_ce(kind, ce, points):
    scene = drawn("ace-of-hearts", group("reds", kind, ce=ce))
    assert scene["reds-1"].number("move_points") == points


@pytest.mark.rule("passage.minimum-move")
@pytest.mark.parametrize(("option", "x"), [("10", 20), ("2ce", 16)])
def test_a_personality_moves_with_no_card(option, x):
    scene = land(group("red-hero", "officer", personality=True), personality_move=option)
    scene.order("move", group="red-hero", to=[35, 18])
    assert scene.at("red-hero") == (x, 18)


def charge(scene, dice):
    scene.order("charge", dice, charges=[{"group": "reds", "target": "blues"}])


@pytest.mark.rule("passage.move")
@pytest.mark.parametrize(("card", "x"), [("7-of-clubs", 15), ("6-of-clubs", 14)])
def test_a_charge_finds_its_own_contact_and_pays_to_enter_the_zone(card, x):
    scene = land(group("blues", at=[16, 18]))
    charge(scene, [card])
    assert scene.at("reds-1") == (x, 18)


@pytest.mark.rule("passage.sequence")
def test_charges_come_before_any_other_move():
    scene = land(group("blues", at=[16, 18]))
    scene.order("draw", ["5-of-clubs"], group="red-reserve")
    scene.order("pass")
    with refused("passage.sequence", "before anything moves"):
        charge(scene, [])


@pytest.mark.rule("passage.sequence")
def test_the_other_side_may_turn_to_face_when_the_moves_are_over():
    scene = land(group("blues", at=[16, 18], facing="east"))
    charge(scene, ["9-of-clubs"])
    scene.order("pass")
    assert scene.asked == ("blue", "facing")
    scene.order("face", figures=["blues-1"])
    assert scene["blues-1"].facing == 270


@pytest.mark.rule("passage.charge-reaction")
@pytest.mark.parametrize(("kind", "runners"), [("militia", 3), ("regular", 1)])
def test_each_one_runs_less_ce_for_regulars(kind, runners):
    scene = land(group("blues", kind, 4, at=[16, 18], ce=2), charge_reaction=True)
    charge(scene, [1, 1, 5, 1, 4, "3-of-clubs"])
    running = [f for f in scene.board.pieces(holder="blues") if f.has("running")]
    assert len(running) == runners
    assert all(45 < f.facing < 135 and scene.at(f.id)[0] > 19 for f in running)
    assert scene.at("reds-1")[0] > 12.5


@pytest.mark.rule("passage.charge-reaction")
def test_a_runner_runs_on_each_turn_until_it_is_off_the_table():
    scene = land(group("blues", at=[42, 18]))
    scene.mark("blues-1", running=True)
    scene.put("red-reserve-1", 1, 18)
    scene.order("pass", [4])
    assert scene.at("blues-1") == (46, 18)
    with refused("passage.move", "free to move"):
        scene.order("draw", group="blues")
    scene.order("pass", [1, 1, 1, 1, 6, 3])
    assert scene.gone == ["blues-1"]


@pytest.mark.rule("passage.rally")
def test_each_six_rallies_a_runner_within_a_handspan():
    scene = land(group("reds", figures=4, ce=4))
    for id, y in (("reds-1", 10), ("reds-2", 12), ("reds-3", 19), ("reds-4", 20)):
        scene.put(id, 10, y)
        scene.mark(id, running=id != "reds-1" or None)
    scene.skip_to("reloading", [6, 6, 6, 5])
    assert [scene[f"reds-{n}"].has("running") for n in (2, 3, 4)] == [False, False, True]


@pytest.mark.rule("passage.mounted")
def test_the_umpire_moves_a_rider():
    scene = land()
    scene.power("mark-piece", piece="reds-1", mark="mounted")
    scene.power("move-piece", piece="reds-1", to=[30, 18])
    assert (scene.at("reds-1"), scene["reds-1"].has("mounted")) == ((30, 18), True)


@pytest.mark.rule("passage.observation")
def test_the_umpire_rolls_for_who_is_noticed_and_grants_surprise():
    scene = land()
    scene.order("free-roll", label="spotting the ambush", faces=[1])
    assert "spotting the ambush: 1" in scene.story[0]
    scene.power("mark-piece", piece="blues", mark="surprise")
    assert scene["blues"].has("surprise")
