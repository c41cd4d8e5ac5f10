"""The language of formulas, in a small environment of its own."""

import pytest

from battles.engine import Malformed
from campaign.kit.formulas.evaluating import Evaluator
from campaign.kit.formulas.names import (
    FLAG,
    NUMBER,
    TEXT,
    Environment,
    Failure,
    Field,
    Kind,
    ListOf,
)
from campaign.kit.formulas.parsing import parse

SHIP = Kind("a ship", "ships")
SHIP.fields.update(
    name=Field(TEXT, lambda _, ship: ship),
    guns=Field(NUMBER, lambda fleet, ship: fleet[ship]),
    long_nines=Field(NUMBER, lambda _, ship: 2),
    rated=Field(FLAG, lambda fleet, ship: fleet[ship] >= 20),
    consorts=Field(ListOf(SHIP), lambda fleet, ship: [each for each in fleet if each != ship]),
)
FLEET = {"ajax": 74, "brisk": 18, "circe": 32}
NAMES = Environment({"me": SHIP, "fleet": ListOf(SHIP)})


def value(text, environment=NAMES):
    return Evaluator(parse(text, environment), FLEET).value({"me": "brisk", "fleet": list(FLEET)})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 + 2 * 3 - -4", 11),
        ("9\u00a0\u2013 2 \u2212 (me.name == \u2018brisk\u2019)", 6),
        ("7 // 2", 3),
        ("-7 // 2", -4),
        ("7 % 4", 3),
        ("divide_up(7, 2)", 4),
        ("divide_up(-7, 2)", -3),
        ("divide_nearest(7, 3)", 2),
        ("divide_nearest(5, 2)", 3),
        ("divide_nearest(-5, 2)", -3),
        ("divide_nearest(5, -3)", -2),
        ("me.rated", 0),
        ("5 if me.rated else 3 if 10 < me.guns < 20 else 0", 3),
        ("sum(s.guns for s in fleet)", 124),
        ("sum([s.rated for s in fleet])", 2),
        ("sum(s.guns\n    for s in fleet\n    if s != me)\n  + 1", 107),
        ("sum(c.guns for s in fleet for c in s.consorts)", 248),
        ("len(set(c for s in fleet for c in s.consorts))", 3),
        ("sum(sorted(s.guns for s in fleet)[-2:])", 106),
        ("sorted([s.guns for s in fleet], reverse=True)[1]", 32),
        ("max(s.guns for s in fleet) - min(3, me.guns, 9) + abs(-2)", 73),
        ("max((s.guns for s in fleet if s.guns > 99), default=-1)", -1),
        ("any(s.rated for s in fleet) + all(s.rated for s in fleet)", 1),
        ("me in fleet and me not in me.consorts and me.name in ('brisk', 'dart')", 1),
        ("1 if me.consorts and not me.rated else 0", 1),
        ("me.guns // (0 or 2)", 9),
        ("me.rated and 1 // 0", 0),
        # The second `for` reads the outer `me` each time, though the third takes its name.
        ("sum(me for s in fleet for c in me.consorts for me in [1])", 6),
    ],
)
def test_a_formula_is_worked_out_in_whole_numbers(text, expected):
    found = value(text)
    assert (found, type(found)) == (expected, int)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (" ", "empty"),
        ("sum(s.guns for s in fleet", "cannot be read"),
        ("1 if me.guns = 3 else 0", "cannot be read"),
        ("1 # one\n + 2", "no comments"),
        ("me.gnus", "a ship has no 'gnus'. Did you mean 'guns'"),
        ("guns", "Did you mean 'me.guns'"),
        ("true", "Did you mean 'True'"),
        ("me.long-nines", "Did you mean 'long_nines'. A dash"),
        ("fleet.guns", "Go through it"),
        ("sum(s.guns for s in fleet) + s.guns", "`s` is not known"),
        ("summ([1])", "Did you mean 'sum'"),
        ("me.guns / 2", "does not say how it rounds"),
        ("round(me.guns)", "divide_nearest"),
        ("me.guns * 0.5", "`0.5` is not a whole number"),
        ("2 ** 8", "operator that formulas lack"),
        ("len(me.name + me.name)", "`me.name` is text, where a number is needed"),
        ("len(fleet * 2)", "`fleet` is a list of ships, where a number"),
        ("me.name", "is text, where a number"),
        ("sum(fleet)", "where a list of numbers is needed"),
        ("sum(me.guns)", "where a list of numbers is needed"),
        ("len(me)", "is a ship, where a list is needed"),
        ("1 if me else 0", "where a condition is needed"),
        ("1 if me.rated else 'none'", "is text, but `1` is a number"),
        ("me == 'brisk'", "cannot compare a ship with text"),
        ("me < me", "cannot compare"),
        ("me is me", "compare with =="),
        ("len([s.consorts for s in fleet])", "list of lists"),
        ("sum(1 for a, b in fleet)", "should be one name"),
        ("abs(1, 2)", r"written like abs\(a\)"),
        ("max([1], defualt=0)", "Did you mean 'default'"),
        ("me.__class__", "has no '__class__'"),
        ("me.name.upper()", "is not a function"),
        ("len({1, 2})", "cannot be part of a formula"),
        ("9" * 16, "is beyond"),
        ("-" * 200 + "1", "nested too deeply"),
    ],
)
def test_a_mistake_is_found_before_play(text, problem):
    with pytest.raises(Malformed, match=problem):
        parse(text, NAMES)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("1 // (me.guns - 18)", "divides by 0"),
        ("divide_nearest(1, 0)", "divides by 0"),
        ("min(s.guns for s in fleet if s.guns > 99)", "min of an empty list"),
        ("fleet[3].guns", "does not have"),
        ("100000000 * 100000000 // 100000000", "beyond"),
        ("sum(1" + " for s in fleet" * 9 + ")", "too many items"),
    ],
)
def test_a_sound_formula_can_still_fail(text, problem):
    with pytest.raises(Failure, match=problem):
        value(text)


def test_a_files_own_name_wins_over_a_built_in_one():
    seven = Field(NUMBER, lambda *_: 7)
    own = NAMES._replace(own={SHIP: {"guns": seven, "consorts": seven}})
    assert value("me.guns + me.long_nines", own) == 9
    with pytest.raises(Malformed, match="own name hides the built-in one"):
        parse("len(me.consorts)", own)
