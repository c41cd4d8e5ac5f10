"""Lists in the shapes that army builders write, and texts that are not lists at all."""

import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from battles.engine.schema.errors import Malformed
from tests.campaign.rosters.making import fixture, noted, read, refusal, rows

APP = """Fen Watch (310 points)

Marsh Guard
Strike Force (2,000 points)

CHARACTERS

Reeve (75 points)
  • Warlord
  • 1x Sabre

OTHER DATASHEETS

Eel Catchers (140 points)
  • 1x Elder
     ◦ 1x Gaff
  • 6x Catcher
     ◦ 6x Gaff

Punt Gun (95 points)
  • 2x Swivel

Exported with App Version: v1 (1), Data Version: v2
"""
SHAPES = {
    "an app": APP,
    "an app, through a chat": "\n".join(line.strip() for line in APP.splitlines() if line),
    "an app, with one bullet for each list": APP.replace("   ◦", "  •").replace("• 1x S", "  1x S"),
    "an app, with units attached": APP.replace(
        "  • 1x Elder", "• Attached as: Guard\n  • 1x Elder"
    ),
    "an app, with a game's size of its own": APP.replace("Strike Force (2,000", "Brawl (500"),
    "BattleScribe": """++ Patrol (Marsh Guard) [12 PL, 310pts] ++
        + Configuration +
        Battle Size: 1. Skirmish (500 Point limit)
        + HQ +
        Reeve [3 PL, -1CP, 75pts]: Sabre
        . Fen Pony: Barding
        + Troops [235pts] +
        Eel Catchers [5 PL, 140pts]
        . Categories: Infantry
        . Elder: Gaff
        . With gaffs
        . . 6x Catcher: 6x Gaff
        Punt Gun [4 PL, 95pts]: 2x Swivel
        ++ Total: [12 PL, 310pts] ++""",
    "BattleScribe, on one line": """Reeve [75pts]
        Eel Catchers [140pts]: Drummer, 7x Eel Catcher, Gaff
        Punt Gun [95pts]
        ++ Total: [310pts] ++""".replace("  ", ""),
    "a tournament's": """+++++++++++
        + FACTION KEYWORD: Marsh Guard
        + TOTAL ARMY POINTS: 310pts
        + ENHANCEMENT: Lamp (on Char1: Reeve)
        +++++++++++

        Char1: 1x Reeve (75 pts): Sabre
        Enhancement: Lamp (+15 pts)
        7x Eel Catchers (140 pts): 7 with Gaff
        1x Punt Gun (95 pts): 2x Swivel""".replace("  ", ""),
    "counts first": """===\nFen Watch [310 pts]\nMarsh Guard\n===\n\n++ Characters [75 pts] ++

Reeve [75 pts]\n- Hand weapon\n\n++ Core Units [235 pts] ++\n\n7 Eel Catchers [140 pts]\n- Gaff
- 2x Lamp\n\nPunt Gun [95 pts]\n\n---\nCreated with "A Builder\"""",
    "sizes in brackets": """++ Fen Watch (v1.0) [GF 310pts] [3 Units] ++

Reeve [1] Q3+ D4+ | 75pts | Hero, Tough(3)\nSabre (A3, AP(1))\n| Joined to:
Eel Catchers [7] Q5+ D5+ | 140pts | Strider\n7x Gaff (A1)

Punt Gun [1] Q4+ D3+ | 95pts | Slow\n2x Swivel (24", A2)""",
    "warbands": """| Total Points: 310 | Total Units: 9 | Break Point: 4.5 |\n------
Warband 1 (215 points)\nReeve *LEADER* (75 points)\n- Pony\n7x Eel Catchers (140 points)\n- Gaff
------\nWarband 2 (95 points)\nPunt Gun (95 points)""",
    "regiments": """Fen Watch 310/500 pts\n-----\nDrops: 2\nGeneral's Regiment\nReeve (75)
• General\n7 x Eel Catchers (140)\n---\nRegiment 1\nPunt Gun (95)*""",
    "costs first": "Marsh Guard\n75 - Reeve, Sabre\n140 - 7 Eel Catchers, Hand weapon\n"
    "95 - Punt Gun\nTotal: 310",
    "profiles": """Reeve\nUnit Size Sp Me Ra De At Ne Pts\n(1) 5 3+ - 5+ 4 12/14 60\n- Lamp 15
Eel Catchers\nUnit Size Sp Me Ra De At Ne Pts\nTroop(7) 5 4+ - 3+ 8 9/11 140
Punt Gun\nUnit Size Sp Me Ra De At Ne Pts\n(1) 4 - 5+ 4+ 1 9/11 95\nTotal: 310""",
    "Markdown bullets": "# Fen Watch (310 pts)\n* **Reeve** - 75 pts\n  * Sabre\n"
    "* **Eel Catchers x7** - 140 pts\n* **Punt Gun** - 95 pts",
    "by hand": "Heroes\n1. Reeve, 75 gc\nHenchmen\n2. 7 Eel Catchers 20gc each\n3. Punt Gun: 95gc\n"
    "Treasury: 12 gc\nTotal 310 gc",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_builders_list_gives_the_same_units(shape):
    roster = read(SHAPES[shape])
    assert rows(roster) == [("Reeve", 1, 75), ("Eel Catchers", 7, 140), ("Punt Gun", 1, 95)]
    assert (roster.figures, roster.cost, roster.stated) == (9, 310, 310)


def test_a_list_gives_its_name_and_each_figures_gear():
    roster = read(APP)
    assert (roster.name, roster.notes) == ("Fen Watch", [])
    assert [(model.name, model.figures, model.gear) for model in roster.models] == [
        ("Reeve", 1, ["Warlord", "Sabre"]),
        ("Elder", 1, ["Gaff"]),
        ("Catcher", 6, ["Gaff"]),
        ("Punt Gun", 1, ["Swivel", "Swivel"]),
    ]


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("2x Waders [3] Q5+ D5+ | 50pts | Fast", [("Waders", 3, 50)] * 2),
        (
            "Captain (100 pts)\n4 Lads (60 pts)\n2 Dogs (40 pts)",
            [("Captain", 1, 100), ("Lads", 4, 60), ("Dogs", 2, 40)],
        ),
        (
            "Fen Watch\n\nCaptain\n4x Archers\n2x Dogs",
            [("Captain", 1, 0), ("Archers", 4, 0), ("Dogs", 2, 0)],
        ),
        (
            "### Captain (80 pts)\n- Sword\n### 4 Lads (60 pts)",
            [("Captain", 1, 80), ("Lads", 4, 60)],
        ),
    ],
)
def test_a_line_is_a_unit_however_plain_the_list(text, units):
    assert rows(read(text)) == units


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (APP.replace("(310", "(320"), "total is 320, but it adds up to 310"),
        ("Regiment 1\nPikemen (120)\n• 1x Corporal", "No number of figures is given"),
        ("4 Lads (60 pts)\n2 Dogs (9 pts)\nMaud (45)", "line 3 (Maud (45))"),
        ("4 Lads (60 pts)\n3 Archers\n", "line 2 (3 Archers)"),
        ("4 Lads (60 pts)\n2x Team Re-rolls (100 pts)", "Team Re-rolls has no figures. Its 100"),
    ],
    ids=lambda value: "",
)
def test_what_is_guessed_or_passed_over_is_reported(text, note):
    assert note in noted(read(text))


NOT_ROSTERS = {
    "We met at the ford, and my captain was lost.\nHis unit cost 80 points.": "no list of units",
    "# Tool\n\n## Options\n\n- fast (2)\n- slow (3)\n\nRun it.": "shows that these lines are",
    "| Name | Type | Default |\n|-|-|-|\n| port | int | 80 |": "a list of something else",
    "| D6 | Result | Effect |\n|-|-|-|\n| 1 | Lame | He drops his weapons, armour |": "rules",
    "Dagger - 2 gc\nSword - 10 gc\nLight armour - 20 gc": "a price list",
    "Weapon,Type,Cost\nGaff,close,2\n": "a price list",
    "Hold the objective (3 points)\nFirst blood (1 point)": "rules or prose",
    "Maud - 12 points\nWat - 9 points": "shows that these lines are",
    "date,winner,result\n2031-01-02,Maud,won\n": "a log",
    "2031-01-02 10:00:01 INFO unit started (200)\n2031-01-02 10:00:02 INFO done": "roster",
    "[unit]\nturn_limit = 6\nsight = 3\n": "not a roster",
    "| To | Use |\n|-|-|\n| Move a unit | Options |": "not a roster",
    "| Rule | Weapons |\n|-|-|\n| Reach | It is the length of a warrior's arm. |": "not a roster",
    "2 cups flour\n3 eggs\n": "no list of units",
    '{"name": "tool", "units": ["cm"]}': "not a BattleScribe",
    '// Mine\n{"gang": {"gangers": []}}': "JSON is damaged",
    "[1, 2, 3]": "no list of units",
    "Lad (5 pts)\n" * 5001: "5,000 lines",
    "Lads " * 50_000: "200,000 letters",
    "name,cost,," * 11 + "\n" + "Lad,5,," * 11: "10 tables side by side",
    "999x Lads [3] (5 pts)\n" * 3: "2,000 units",
}


@pytest.mark.parametrize("text", NOT_ROSTERS, ids=lambda text: text[:20])
def test_what_is_not_a_roster_is_refused_with_a_reason(text):
    assert NOT_ROSTERS[text] in refusal(text)


@given(st.sampled_from(list(SHAPES.values())), st.data())
def test_a_mangled_list_is_read_or_refused_and_never_crashes(text, data):
    at, cut = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 200))
    try:
        roster = read(text[:at] + data.draw(st.text("0x9 \n([,:-•", max_size=4)) + text[at + cut :])
    except Malformed as error:
        assert error.message.startswith("army.dat: ")
    else:
        assert roster.figures == sum(model.figures for model in roster.models) > 0


def test_a_gang_keeps_experience_and_recovery_and_reports_its_dead():
    maud = {"name": "Maud", "type": "Boss", "cost": "110", "xp": "7", "skills": ["Wily"]}
    fighters = [
        maud | {"status": "Alive", "equipment": [{"name": "Gaff", "qty": "2"}]},
        {"name": "Wat", "cost": 45, "status": "Recovery", "injuries": ["Lame"]},
        {"name": "Hob", "cost": "30", "status": "Dead"},
    ]
    gang = {"gang_name": "Eels", "gang_rating": "155", "gangers": fighters}
    roster = read(json.dumps({"gang": gang}))
    assert (rows(roster), roster.stated) == ([("Maud", 1, 110), ("Wat", 1, 45)], 155)
    boss, runt = roster.models
    assert (boss.profile, boss.gear, boss.rules) == ({"xp": "7"}, ["Gaff", "Gaff"], ["Wily"])
    assert runt.profile == {"injuries": "Lame", "recovery": "yes"}
    assert "Hob is dead" in noted(roster)


def corrected(**changes):
    roster = msgspec.to_builtins(read(APP))
    roster["units"][1] |= changes
    return json.dumps(roster)


def test_a_roster_that_hongo_wrote_is_read_again_with_its_corrections():
    assert read(msgspec.json.encode(fixture("tollgate.ros"))).units == fixture("tollgate.ros").units
    roster = read(corrected(name="Waders", figures=4, cost=80))
    assert (rows(roster)[1], roster.cost, roster.stated) == (("Waders", 4, 80), 250, 310)
    assert [(m.name, m.figures) for m in roster.units[1].models] == [("Elder", 1), ("Catcher", 3)]
    renamed = read(corrected().replace('"name": "Reeve"', '"name": "Maud"', 1)).models[0]
    assert (renamed.name, renamed.kind) == ("Maud", "Reeve")


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"name": " "}, "Unit 2 needs a name"), ({"figures": 0}, "from 1"), ({"cost": "x"}, "cost")],
)
def test_a_bad_correction_names_its_cause(change, cause):
    assert cause in refusal(corrected(**change))
