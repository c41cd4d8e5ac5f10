import pytest

from battles.engine.testing import play_out
from battles.rulesets.passage import RULESET
from battles.rulesets.passage.figures import leave
from tests.battles.rulesets.passage.scenes import RED_FIRST, Scene


def ambush(**options):
    """The British have 13 figures and the French 15."""
    rolls = [3, 1, 3, 1, 1, 3, 1, 3, 1, 1, 3, 3, 1]
    options = {"signals": False, **options}
    return Scene(RULESET, "passage/ambush", dice=[*rolls, *RED_FIRST], options=options)


def chase():
    """Each side has 14 figures."""
    scene = Scene(RULESET, "passage/chase", dice=[1, 3, 3, 1, 3, 1])
    scene.order("pick-speed", seat="pirates", ship="magpie", band="E")
    scene.order("pick-speed", RED_FIRST, "traders", ship="prudence", band="C")
    return scene


def kill(scene, *ids):
    scene.run(lambda t: [leave(t, t.piece(id), "killed", "falls") for id in ids])
    scene.advance()


def numbered(stem, count):
    return [f"{stem}-{n}" for n in range(1, count + 1)]


@pytest.mark.rule("passage.victory")
def test_the_column_wins_when_half_of_it_reaches_the_ford():
    scene = ambush()
    for id in numbered("company", 7):
        assert not scene.state.over
        scene.put(id, 44, 18)
        scene.advance()
    assert scene.state.winners == ["british"]
    assert RULESET.report(scene.board).losses == {}


@pytest.mark.rule("passage.victory")
def test_a_side_that_has_lost_two_in_three_is_broken():
    scene = ambush()
    kill(scene, *numbered("militia", 7), *numbered("woodsmen", 2))
    assert not scene.state.over
    kill(scene, "marin")
    assert (scene.state.winners, scene.board.points("british")) == (["british"], 10)
    report = RULESET.report(scene.board)
    assert report.losses == {"militia": 7, "woodsmen": 2}
    assert report.fates == {"ashby": "survived", "marin": "dead"}


@pytest.mark.rule("passage.victory")
def test_night_falls_for_the_side_that_the_scenario_names():
    scene = ambush(turn_limit=1)
    kill(scene, "marin")
    scene.skip_to("reloading")
    assert (scene.state.winners, scene.state.ending) == (["french"], "Night falls after turn 1")


@pytest.mark.rule("passage.victory")
def test_the_merchantman_wins_under_the_guns_of_the_fort():
    scene = chase()
    scene.put("prudence", 470, 75)
    scene.advance()
    assert scene.state.winners == ["traders"]


@pytest.mark.rule("passage.victory")
def test_a_broken_crew_gives_in_only_once_it_is_boarded():
    scene = chase()
    kill(scene, *numbered("hands", 9), "marines-1")
    assert not scene.state.over
    scene.mark("magpie", grappled="prudence")
    scene.put("teague", *scene.at("prudence"))
    scene.advance()
    assert scene.state.winners == ["pirates"]
    assert RULESET.report(scene.board).fates == {"teague": "survived", "pym": "captured"}


@pytest.mark.rule("passage.victory")
@pytest.mark.parametrize(("ship", "winners"), [("prudence", []), ("magpie", ["traders"])])
def test_a_sunken_prize_is_nobodys(ship, winners):
    scene = chase()
    scene.count(ship, damage=60)
    scene.advance()
    assert (scene.state.over, scene.state.winners) == (True, winners)
    assert RULESET.report(scene.board).tallies == {"ships-lost": 1}


@pytest.mark.parametrize("scenario", ["passage/ambush", "passage/chase"])
def test_bots_finish_with_every_option_turned_over(scenario):
    options = {
        "personality_move": "2ce",
        "personality_d10": True,
        "charge_reaction": True,
        "fire_order": "ce",
        "steady_aim": True,
        "crowded_target": True,
        "melee_order": "active",
        "split_batteries": True,
    }
    assert play_out(RULESET, scenario, "options", options=options).state().ending
