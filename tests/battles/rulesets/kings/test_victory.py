import pytest

from tests.battles.rulesets.kings.scenes import (
    PASS,
    UNHURT,
    Scene,
    hits,
    leader,
    patch,
    person,
    unit,
)

pytestmark = pytest.mark.rule("kings.victory")

MEN, FOE = unit("men", 10, 10), unit("foe", 18, 10)
ONE_TURN = {"turn_limit": 1}


def aim(side, what, points, feature="building"):
    return {"side": side, "aim": what, "feature": feature, "points": points}


def test_the_higher_score_wins_after_the_last_turn_and_a_tie_goes_to_the_slavers():
    def scene():
        return Scene([MEN], [FOE, leader("ali", "foe")], options=ONE_TURN)

    game = scene().order("fire", "men", "foe", [*hits(12), 1, 1]).next_turn()
    assert (game.points, game.state.winners) == ((2, 0), ["wilkinson"])
    assert (game.report.holds, game.report.fates) == ("wilkinson", {"ali": "dead"})
    assert scene().next_turn().state.winners == ["slavers"]


def test_a_side_that_withdraws_loses_whatever_the_score():
    game = Scene([MEN], [FOE]).order("fire", "men", "foe", hits(12)).do("withdraw")
    assert (game.points, game.state.winners) == ((1, 0), ["slavers"])


def test_slavers_with_no_fighting_unit_lose_at_once_and_their_baggage_with_it():
    theirs = [FOE, leader("ali", "foe"), unit("captives", 50, 10, "porters")]
    game = Scene([MEN], slavers=theirs).order("fire", "men", "foe", [*hits(12), *UNHURT])
    assert (game.state.winners, game.report.tallies) == (["wilkinson"], {"baggage-captured": 1})


@pytest.mark.parametrize(
    ("x", "theirs", "pins", "points"),
    [
        (10, [], 0, (3, 0)),
        (9.9, [], 0, (0, 2)),
        (10, [], 1, (0, 2)),
        (10, [unit("foe", 22, 10)], 0, (0, 2)),
        (10, [unit("foe", 22, 10, "porters")], 0, (3, 0)),
    ],
)
def test_a_feature_is_held_by_the_only_side_with_steady_men_within_3(x, theirs, pins, points):
    aims = [aim("wilkinson", "hold", 3), aim("slavers", "deny", 2)]
    game = Scene([unit("men", x, 10)], theirs, patch("building", 16.5, 10), objectives=aims)
    assert game.mark("men", pins=pins).do("withdraw").points == points


@pytest.mark.parametrize(("damage", "points"), [(4, (1, 0)), (5, (0, 3))])
def test_a_building_is_saved_unless_it_has_fallen(damage, points):
    aims = [aim("wilkinson", "save", 1), aim("slavers", "burn", 3)]
    hut = patch("building", 30, 30, structure=5, burning=True)
    assert (
        Scene([], [], hut, objectives=aims, options=ONE_TURN).next_turn([damage]).points == points
    )


def test_the_slavers_score_for_baggage_that_gets_away():
    theirs, points = [unit("captives", 50, 10, "porters")], {"baggage_escaped": 3}
    game = Scene([], theirs, patch("road", 58, 10), way_out="road", points=points).end_turn()
    game.move("captives", 54, 10, PASS).do("withdraw")
    assert (game.fate("captives"), game.points, game.report.tallies) == ("escaped", (0, 3), {})


def test_a_rescue_needs_the_character_with_a_unit():
    def scene():
        jenkins = person("jenkins", "holy-man", (15, 10))
        return Scene([MEN], characters=[jenkins], points={"rescued": 4, "not_rescued": 2})

    assert scene().move("men", 12, 10).do("withdraw").points == (4, 0)
    assert scene().do("withdraw").points == (0, 2)


@pytest.mark.rule("expedition.unit-strength")
@pytest.mark.parametrize(("figures", "points"), [(6, 0), (5, 1)])
def test_half_strength_is_judged_by_full_size_even_for_a_unit_that_started_short(figures, points):
    game = Scene([], [{**FOE, "figures": figures}], points={"unit_below_half": 1})
    assert game.do("withdraw").points == (points, 0)
