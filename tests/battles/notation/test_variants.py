"""Dice as rulebooks and dice bots write them."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from battles.engine.log.events import Rolled
from battles.engine.schema.errors import Malformed
from battles.notation import odds, parse
from battles.notation.chances import readings
from battles.notation.targets import with_its_target
from battles.notation.working import work_out
from campaign.files.scenarios import check_file
from campaign.kit.formulas import parsing
from campaign.kit.formulas.names import NUMBER
from campaign.reading.fortunes import fortunes
from campaign.reading.sight import Sight
from tests.driving import Driver


def counted(sides, total):
    """The odds, from every way that dice of these sides can fall."""
    ways = Counter(total(*faces) for faces in product(*(range(1, n + 1) for n in sides)))
    return {n: Fraction(count, ways.total()) for n, count in ways.items()}


@pytest.mark.parametrize(
    ("spellings", "sides", "total"),
    [
        (
            "2W6; 2T6; K6+k6; 2 dés 6; /r 2d6 # morale; [[2d6]]; 2d6[fire]; 2d6 km",
            [6, 6],
            lambda a, b: a + b,
        ),
        ('3D6"; 3d6 cm; D6\u201d + 2D6"; 3D6 rounds', [6] * 3, lambda *d: sum(d)),
        ("25+2D6 gc; 2W6 GK + 25", [6, 6], lambda a, b: 25 + a + b),
        ("D6x10,000; D6 x 10 000 credits", [6], lambda a: a * 10_000),
        ("DAv", [6], lambda a: (2, 3, 3, 4, 4, 5)[a - 1]),
        ("D3D6; K3K6; (1d3)d6", [3, 6, 6, 6], lambda n, *d: sum(d[:n])),
        ("(1d4)d6", [4, 6, 6, 6, 6], lambda n, *d: sum(d[:n])),
        ("(d3-1)d6 5+ hits", [3, 6, 6], lambda n, *d: sum(face > 4 for face in d[: n - 1])),
        (
            "4d6d1 + 5; 4k6k3+5; 4d6pl1+5; 4D6 keep best 3 + 5",
            [6] * 4,
            lambda *d: sum(d) - min(d) + 5,
        ),
        ("3D6 drop lowest; 3D6, discarding the lowest die", [6] * 3, lambda *d: sum(d) - min(d)),
        ("3D6 drop the two highest; 3d6 pick lowest", [6] * 3, min),
        ("d20 adv; 2D20 and pick the highest", [20, 20], max),
        ("d20 with disadvantage", [20, 20], min),
        ("3d6 t4; 3d6cs>=4; 3T6 t4", [6] * 3, lambda *d: sum(face > 3 for face in d)),
        (
            "2d6>=3ro1; 2D6 3+ re-rolling 1s; 2d6 reroll ones t3",
            [6] * 4,
            lambda a, b, c, d: ((c if a == 1 else a) > 2) + ((d if b == 1 else b) > 2),
        ),
        ("d6ir2; d6rr<=2", [4], lambda a: a + 2),
    ],
)
def test_the_odds_are_those_of_every_way_to_fall(spellings, sides, total):
    expected = counted(sides, total)
    for text in spellings.split(";"):
        assert odds(text) == expected, text


def test_explosions_have_other_spellings():
    assert odds("d6e6") == odds("d6 exploding") == odds("d6!")
    assert odds("d6ie5") == odds("d6!>=5")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("2d6<=6", "(2d6)<=6, whose chance is 5/12."),
        ("2d6 6+", "13/18"),
        ("2d10>=10", "16/25"),
        ("200d1000>=999", "write (200d1000)>=999."),
        ("D36", "D3x10+D6"),
        ("10d6d3", "drops the lowest 3"),
        ("2d6d6", "rolls 2d6 for the number of dice"),
        ("9d6>4", "leaves out 4"),
        ("d6r1", "until"),
        ("d6x6", "multiplies"),
    ],
)
def test_a_doubtful_reading_is_told(text, note):
    [line] = readings(parse(text))
    assert note in line


@pytest.mark.parametrize("text", ["10d6 4+", "3d6 4+", "(2d6)>=7", "3d6 t4", "4d6d1", "D6x10"])
def test_a_sure_reading_has_no_note(text):
    assert readings(parse(text)) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4d6 hk", "'hk' is no known unit"),
        ("3d6 drop lowset", "expected 'highest' or 'lowest'"),
        ("1d20+5 advantage", "straight after its dice"),
        ("3D6 (discard the highest)", "with no brackets"),
        ("2d6 d6", "put + before it"),
        ('d6" + 2 cm', "one unit"),
        ("d6x10.000", "Write thousands"),
        ("(d6-2)d6", "could be -1"),
        ("(d1000)d6", "could be 1000"),
        ("(d4)d6kh2", "must be fixed"),
        ("5d10 t8 f1", "cannot be rolled here"),
    ],
)
def test_a_slip_is_refused(text, message):
    with pytest.raises(Malformed, match=re.escape(message)):
        parse(text)


def test_the_working_shows_the_number_of_dice_and_the_unit():
    throws = iter([[2], [6, 5]])
    assert work_out(parse('D3D6"'), lambda _: next(throws)) == (11, '[2] dice [6, 5] = 11"')


def test_the_commands_give_the_unit_and_the_note(hongo):
    assert hongo("odds", "25+2D6 gc").out.startswith("25+2D6 gc: 27 to 37 gc, mean 32 gc")
    assert hongo("roll", "2W6 cm", "--json").json["unit"] == "cm"
    assert "5/12" in hongo("roll", "2d6<=6").err
    assert "5/12" in hongo("odds", "2d6<=6", "--json").json["notes"][0]


def test_a_bare_first_word_may_have_fields_after_it(hongo):
    id = hongo("new", "open/table", "--json").json["id"]
    hongo("act", id, "--as", "red", "draw", "fortune", "hidden=yes")
    red, blue = (hongo("log", id, "--as", seat).out for seat in ("red", "blue"))
    assert "goes into the hand of Red" in red
    assert "goes into the hand of Red" not in blue


class Names:
    names = dict.fromkeys(("w6", "t4", "d3d6"), NUMBER)

    def fields(self, type):
        return {}


@pytest.mark.parametrize(
    ("text", "dice"),
    [("w6 + 1", []), ("d3d6 * 2", []), ("2w6 + t4", ["2w6"]), ("K6 gc", ["K6 gc"])],
)
def test_a_formula_s_own_names_come_first(text, dice):
    assert list(parsing.parse(text, Names(), rolls=True).dice.values()) == dice


def test_a_slip_among_names_is_no_die():
    with pytest.raises(Malformed):
        parsing.parse("d3d6 x 2", Names(), rolls=True)
    with pytest.raises(Malformed, match="`t3` is not known"):
        parsing.parse("t3 + 1", Names(), rolls=True)


def test_a_long_table_may_be_headed_by_a_german_die():
    file = 'extends = "open/table"\n[tables.luck]\nname = "Luck"\nrows = "2W6,Text\\n2-6,A\\n7+,B"'
    assert check_file(file.encode()).scenario["tables"]["luck"]["dice"] == "2d6"


def test_the_open_table_tells_its_readings_and_has_luck(service):
    game = Driver.start(service, {"extends": "open/table", "real_dice": ["red"]})
    for dice, faces in [("6d6 4+", [4, 5, 6, 1, 4, 4]), ("2d6+1>=8", [3, 3]), ("D36 cm", [20])]:
        service.act(game.id, "red", {"type": "roll-dice", "dice": dice})
        service.act(game.id, "red", {"type": "roll", "faces": faces})
    assert "D3x10+D6" in str(game.story("blue"))
    assert "20 cm" in str(game.story("blue"))
    [red] = fortunes(Sight(game.game, "blue")).sides
    assert (red.tries, red.got, red.expected) == (7, 5, round(3 + 21 / 36, 2))
    rolls = [e for record in game.game.records() for e in record.events if isinstance(e, Rolled)]
    assert [roll.need for roll in rolls] == [4, 7, None]
    as_in_format_1 = [replace(roll, need=None) for roll in rolls]
    assert [with_its_target(roll) for roll in as_in_format_1] == rolls
