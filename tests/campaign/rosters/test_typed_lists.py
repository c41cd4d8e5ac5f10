"""Lists as people type them for a forum, and Army Builder's tables."""

import pytest

from campaign.rosters import read_roster
from tests.campaign.rosters.making import refusal

TABLE = """500 Pt. Fen Watch
Unit Name ## M WS BS S T W I A Ld Save Cost
Reeve 1 4" 4 4 3 3 1 4 1/2 8 - 75
Leader: Those who are near him may use his Ld.; Sabre; Lantern
Warhorse 1 8" 3 - 3 3 1 3 1 5 - [12]
Punt 2 6 4" 3 3 3 3 1 3 1 7 6+ 140
5 gc upkeep.; Gaff
Elder 1 4" 4 3 3 3 1 3 2 7 6+ [20]
Option Footnotes:
  Gaff 1 Attack, at +1 S.
Total Army Cost: 215
"""
COSTS_BELOW = """FEN WATCH
1 Reeve (60) with sabre (10) and
lantern (5)
75 Points
Subtotal: 75 Points
REGIMENTS
7 Spearmen (126) with gaffs (14)
140 Points
Punt Gun
95 Points
TOTAL: 310 Points
"""


def pasted(text):
    return read_roster(text.encode(), "Pasted list")


def units(roster):
    return [(unit.name, unit.figures, unit.cost, unit.gear) for unit in roster.units]


@pytest.mark.parametrize("space", [" ", "   ", "\t"])
def test_army_builders_table_has_champions_and_mounts_within_their_units(space):
    lines = [x if ";" in x or ":" in x else x.replace(" ", space) for x in TABLE.splitlines()]
    roster = pasted("\n".join(lines).replace(f"Unit{space}Name", "Unit Name"))
    assert units(roster) == [
        ("Reeve", 1, 75, ["Sabre", "Lantern", "Warhorse"]),
        ("Punt 2", 7, 140, ["Gaff"]),
    ]
    assert (roster.stated, roster.notes, roster.units[0].rules) == (215, [], ["Leader"])
    assert roster.units[1].profile["save"] == "6+"


def test_a_row_of_the_table_that_is_not_read_is_named():
    notes = pasted(TABLE.replace("6+ 140", "6+ ?")).notes
    assert notes[0].startswith("Line 6 is not taken for a unit: Punt 2")
    assert notes[1] == "The list's total is 215, but it adds up to 75."


@pytest.mark.parametrize(
    ("text", "expected", "stated"),
    [
        (
            COSTS_BELOW,
            [
                ("Reeve", 1, 75, ["sabre", "lantern"]),
                ("Spearmen", 7, 140, ["gaffs"]),
                ("Punt Gun", 1, 95, []),
            ],
            310,
        ),
        (
            "Captain (1#, 65 pts)\nSpearmen (12 , 90 pts)",
            [("Captain", 1, 65, []), ("Spearmen", 12, 90, [])],
            None,
        ),
        (
            "One unit of knights (6 figures) @ 7 points\n"
            "Two units of archers (12 figures) @ 2x4 = 8 points",
            [("knights", 6, 7, []), ("archers", 12, 4, []), ("archers", 12, 4, [])],
            None,
        ),
        (
            "75 - Captain, Sabre\n140 - 7 Spearmen, Gaff\n215",
            [("Captain", 1, 75, ["Sabre"]), ("Spearmen", 7, 140, ["Gaff"])],
            215,
        ),
        (
            "LEADERS\nReeve (75)\n- Artefacts of Power: Eel Crown\n- Prayers: Mist\nARTILLERY\n"
            "Punt Gun (95)\nCORE BATTALIONS\n - Vanguard",
            [("Reeve", 1, 75, ["Eel Crown", "Mist"]), ("Punt Gun", 1, 95, [])],
            None,
        ),
    ],
    ids=["costs below", "size beside cost", "units of", "a bare total", "labels and sections"],
)
def test_a_typed_list_is_read(text, expected, stated):
    roster = pasted(text)
    assert (units(roster), roster.stated) == (expected, stated)


def test_a_list_that_has_lost_its_line_breaks_is_refused():
    text = "Army 215 pts -- •Captain - 75 pts •Spearmen x7 - 140 pts"
    assert "Line 1 seems to hold a whole list" in refusal(text)


PATROL = """Captain Whiskers (80 points)
- Sword, pistol
10 Spearmen (120 points)
5x Archers - 75 pts
Troll [200pts]
"""


@pytest.mark.parametrize(
    ("first", "total", "name", "doubt"),
    [
        ("River Patrol (500 points)", 475, "River Patrol", None),
        ("River Patrol (450 points)", 475, "River Patrol", None),
        ("River Patrol (500 points)", None, "River Patrol", "the list's name"),
        ("Otters (500 points)", 475, "Otters", "the list's name"),
        ("Otters (500 points)\n", None, "Otters", "the list's name"),
        ("Dragon (475 points)", None, "Dragon", "the list's name"),
        ("Dragon (500 points)", None, None, "a unit"),
        ("Dragon (500 points)\n", 975, None, None),
        ("Dragon (500 points)\n- Fiery breath", None, None, None),
        ("1 Dragon (475 points)\n", None, None, None),
    ],
)
def test_a_first_line_with_the_limit_is_the_name_and_a_guess_is_told(first, total, name, doubt):
    roster = pasted(f"{first}\n{PATROL}" + f"Total: {total} points" * bool(total))
    assert (roster.name, len(roster.units)) == ((name, 4) if name else ("Pasted list", 5))
    *doubts, figures = roster.notes
    assert [note.split(".")[0].partition(" is taken for ")[2] for note in doubts] == (
        [doubt] if doubt else []
    )
    assert "Captain Whiskers and Troll, so each counts as one" in figures


def test_a_costly_first_unit_among_headings_is_no_title():
    roster = pasted("### Dragon (320 points)\n### 10 Spearmen (120 points)")
    assert [unit.name for unit in roster.units] == ["Dragon", "Spearmen"]
