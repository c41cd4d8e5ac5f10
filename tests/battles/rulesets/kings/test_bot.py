import re

import pytest

from battles.engine.log.state import State
from battles.engine.play.whim import Whim
from battles.engine.story.narrator import narrate
from battles.engine.testing import play_out
from battles.rulesets.kings import RULESET
from campaign import registry
from tests.battles.rulesets.kings.scenes import Scene, leader, patch, unit
from tests.sampling import SHORT_GAMES, sampled

MEN = unit("men", 10, 10)
SCENARIOS = [id for id in registry.all_scenario_ids() if id.startswith("kings/")]


def order_for(id, game):
    sent = RULESET.bot(game.board, game.prompts[0], Whim("seed", 1))
    return next(((o.action, o.target) for o in getattr(sent, "orders", ()) if o.unit == id), None)


def test_it_fires_at_whoever_it_would_hurt_most():
    theirs = [unit("dug-in", 18, 10), unit("exposed", 10, 20)]
    game = Scene([MEN], theirs, patch("rocks", 18, 10))
    assert order_for("men", game) == ("fire", "exposed")


def test_it_frees_captives():
    game = Scene([MEN], [unit("captives", 17, 10, "porters")])
    assert order_for("men", game) == ("attack", "captives")


def test_the_slavers_burn_what_they_score_for_burning():
    aims = [{"side": "slavers", "aim": "burn", "feature": "building", "points": 1}]
    game = Scene([], [MEN], patch("building", 14, 10, structure=5), objectives=aims).end_turn()
    assert order_for("men", game) == ("stand-to", "building")


@pytest.mark.parametrize(("points", "gives_ground"), [(0, False), (5, True)])
def test_it_gives_ground_only_when_it_is_ahead(points, gives_ground):
    guns = [unit(f"guns-{y}", 19, y, "regular-infantry") for y in (6, 10, 14)]
    game = Scene([unit("men", 10, 10, "tribal-infantry", figures=2, size=2)], guns)
    game.run(lambda t: t.score("wilkinson", points))
    sent = RULESET.bot(game.board, game.prompts[0], Whim("seed", 1))
    ends = [o.path[-1] for o in getattr(sent, "orders", ()) if o.unit == "men" and o.path]
    assert any(end.x < game.piece("men").place.x for end in ends) == gives_ground


def test_wilkinson_starts_with_his_unit():
    game = Scene([MEN, leader("wilkinson", "men")], deploy=False)
    game.send(RULESET.bot(game.board, game.prompts[0], Whim("seed", 1)))
    assert game.piece("wilkinson").text("with") == "men"


@pytest.mark.parametrize(("foe_at", "order"), [(50, None), (25, ("move", None))])
def test_wilkinson_leaves_his_unit_only_when_it_is_under_fire(foe_at, order):
    game = Scene([MEN, leader("wilkinson", "men")], [unit("foe", foe_at, 10)])
    assert order_for("wilkinson", game) == order


@pytest.mark.parametrize(("turns", "action"), [(8, "fire"), (2, "double")])
def test_it_gives_up_a_shot_to_reach_its_objective_in_time(turns, action):
    aims = [{"side": "wilkinson", "aim": "hold", "feature": "road", "points": 3}]
    ground, foe = patch("road", 30, 10), unit("foe", 10, 20)
    game = Scene([MEN], [foe], ground, objectives=aims, options={"turn_limit": turns})
    assert order_for("men", game)[0] == action


@pytest.mark.parametrize(("ground", "action"), [("road", "attack"), ("rocks", "fire")])
def test_the_slavers_do_not_leave_hard_cover_to_charge(ground, action):
    spears = unit("spears", 10, 10, "tribal-infantry")
    game = Scene([unit("men", 15, 10, figures=6)], [spears], patch(ground, 10, 10, 2, 2))
    assert order_for("spears", game.end_turn())[0] == action


def test_it_leaves_a_burning_building():
    game = Scene([MEN], [], patch("building", 10, 10, structure=5, burning=True))
    assert order_for("men", game) == ("move", None)


@pytest.mark.parametrize("scenario", sampled(SCENARIOS, quick=SHORT_GAMES))
def test_a_battles_story_is_in_sentences_and_shows_no_ids(scenario):
    log, state = play_out(RULESET, scenario, "story"), State()
    story = [line.text for record in log.standing() for line in narrate(record, state)]
    ids = [id for id in (*state.pieces, *state.removed) if "-" in id]
    raw = re.compile("|".join([*ids, r"[\[\]{}|_]", r"\bNone\b"]))
    assert [text for text in story if raw.search(text)] == []
    assert "Victory goes to" in story[-1]
