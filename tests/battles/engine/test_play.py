from dataclasses import replace
from fractions import Fraction

import pytest

from battles.engine import D6, Dice
from battles.engine.log.events import Rolled
from battles.engine.schema.errors import Malformed, NotYours, Refused, RulesFault
from battles.engine.testing import Bench
from tests.shells import SHELLS, Guess, Hide, Walk


@pytest.fixture
def bench():
    bench = Bench(SHELLS, "shells/game")
    bench.send(Hide(2))
    return bench


def test_a_roll_is_told_with_its_working(bench):
    def attack(t):
        walker, pea = t.piece("walker"), t.piece("pea")
        t.roll(2 * D6, walker, "attacks", pea, plus={"marsh": 2}, need=10, outcome=("killed", ""))

    bench.run(attack, dice=[4, 5])
    assert bench.story == ["Walker attacks the pea: 4 + 5, +2 marsh = 11, needs 10: killed."]


def test_a_procedure_that_waits_logs_its_dice_and_changes_nothing_yet(bench):
    bench.send(Guess(2), dice=[3, 4])
    assert [roll.faces for roll in bench.happened(Rolled)] == [[3, 4]]
    assert bench.board.balance("seeker", "wins") == 0
    bench.send({"type": "card", "card": "Wire"}, dice=["keep"])
    assert bench.happened(Rolled) == []
    assert bench.board.balances("seeker") == {"coins": 2, "wins": 1, "wire": 1}


def test_a_waiting_procedure_starts_again_on_todays_state_with_its_faces(bench):
    bench.send(Guess(2), dice=[3, 4])
    bench.send({"type": "correct", "set": {"game.luck": -1}, "reason": "an omen"})
    assert "As things now stand, the seeker's roll comes to 6." in bench.story
    assert (bench.board.round, bench.board.balances("seeker")) == (2, {"coins": 2, "wins": 1})


@pytest.mark.parametrize(
    ("answer", "says"),
    [
        ({"type": "roll", "faces": [7, 1]}, "reads 1 to 6, so it cannot show 7"),
        ({"type": "roll", "faces": [4]}, "give 2, not 1"),
        ({"type": "card", "card": "wire"}, "Send roll or roll-for-me"),
    ],
)
def test_impossible_dice_are_refused_citing_the_rule(bench, answer, says):
    bench.send(Guess(2))
    with pytest.raises(Refused, match=says) as refusal:
        bench.send(answer)
    assert refusal.value.rule == "shells.prize"


@pytest.mark.rule("game.play")
def test_a_seat_out_of_turn_is_told_who_is_next(bench):
    with pytest.raises(Refused, match="waiting for the seeker"):
        bench.send(Hide(1), seat="hider")


@pytest.mark.rule("game.seats")
def test_a_spectator_sends_nothing(bench):
    with pytest.raises(NotYours):
        bench.send(Guess(1), seat="spectator")


@pytest.mark.parametrize(
    ("input", "says"),
    [
        ({"type": "gues"}, "Did you mean 'guess'"),
        ({"type": "guess", "shel": 1}, "shel: unknown key. Did you mean 'shell'"),
        ({"type": "guess", "shell": "1"}, "shell: expected a whole number, got text"),
        ({"type": "guess", "shell": 4}, "shell: expected a whole number <= 3"),
        ({"type": "guess"}, "missing `shell`"),
        ({"type": "walk", "to": [1, "far"]}, r"to\[1\]: expected a length"),
        ({"type": "correct", "set": {"coins": 1.5}, "reason": "x"}, "whole number"),
        ({"type": "correct", "set": {"é": 1}, "reason": "x"}, "ASCII"),
        ({"type": "correct", "set": {"coins": 1}, "reason": " "}, "reason: expected some words"),
        ({"type": "note", "text": "\ud800"}, "Unicode"),
        ({"shell": 1}, "needs a type"),
    ],
)
def test_a_malformed_input_is_named_by_its_key(bench, input, says):
    with pytest.raises(Malformed, match=says):
        bench.send(input)


def test_a_rule_may_not_refuse_once_it_has_rolled():
    def late(t, order):
        t.require(t.roll(D6, "hider").total > 6, "it was not a 7")

    bench = Bench(replace(SHELLS, inputs={Hide: late}), "shells/game")
    with pytest.raises(RulesFault, match="refused after a roll") as fault:
        bench.send(Hide(1), dice=[3])
    assert "7" not in fault.value.message


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda t: t.choose("seeker", "Which?", {}), "give no options"),
        (lambda t: t.draw("the hat", {}, "seeker"), "nothing to draw from the hat"),
        (lambda t: t.roll(Dice(0), "seeker"), "no faces"),
        (lambda t: t.roll(Dice(()), "seeker"), "no faces"),
    ],
)
def test_a_question_that_nobody_could_answer_is_a_fault(ask, words):
    bench = Bench(replace(SHELLS, inputs={Hide: lambda t, order: ask(t)}), "shells/game")
    before = bench.state.copy()
    with pytest.raises(RulesFault, match=words):
        bench.send(Hide(1))
    assert bench.state == before


def test_a_roll_of_no_dice_asks_nobody_and_comes_to_nothing():
    rolls = []
    inputs = {Hide: lambda t, order: rolls.append(t.roll(0 * D6, "seeker"))}
    bench = Bench(replace(SHELLS, inputs=inputs), "shells/game")
    bench.send(Hide(1))
    assert ([roll.total for roll in rolls], list(bench.state.pauses)) == ([0], [])


def test_rules_with_no_way_forward_are_a_fault():
    with pytest.raises(RulesFault, match="no way forward"):
        Bench(replace(SHELLS, advance=lambda t: None), "shells/game")


def test_marks_lapse_with_their_phase_or_turn(bench):
    def scene(t):
        t.mark(t.piece("walker"), "tired", lasts="turn")
        t.mark(t.piece("walker"), "busy", lasts="phase")
        t.begin("rest")
        after_phase = t.piece("walker").marks
        t.begin("rest", round=2)
        return after_phase, t.piece("walker").marks

    assert bench.run(scene) == ({"tired": True}, {})


def test_a_move_is_told_in_the_games_unit(bench):
    bench.send(Walk((1300, 1400)))
    assert bench.story == ["Walker moves 5 cm to (13, 14)."]


def test_odds_come_from_running_the_procedure(bench):
    def two_tries(t):
        if t.roll(D6, "seeker", need=6).passed or t.roll(D6, "seeker", need=6).passed:
            t.score("seeker", 1)

    assert bench.odds(two_tries, lambda t: t.points("seeker"))[1] == Fraction(11, 36)
