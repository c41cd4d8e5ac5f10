import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.campaign.rosters.making import noted, read, refusal, rows, unzipped, workbook, zipped

CLEAN = 'name,figures,cost,gear\nGünther,1,92.5,"Sword, Dagger"\nFerrymen,3,105,Spear\n'
SEMICOLONS = "name;figures;cost;gear\nGünther;1;92,5;Sword, Dagger\nFerrymen;3;105;Spear\n"
CELLS = [
    ["name", "figures", "cost", "gear"],
    ["Günther", 1, 92.5, "Sword, Dagger"],
    ["Ferrymen", 3, 105, "Spear"],
]
PRICES = [["Item", "Range", "Price"], ["Axe", "close", 5]]
MARKDOWN = """# My warband

| Name | Qty | Cost | Gear |
|:--|--:|--:|---|
| **Günther** | 1 | 92.5 | Sword<br>Dagger |
| Ferrymen | 3 | 105 | Spear |
"""


def rewritten(*changes):
    parts = unzipped(workbook(Roster=CELLS))
    for old, new in changes:
        assert any(old in part for part in parts.values())
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    return zipped(parts)


SAVED = {
    "Markdown": MARKDOWN,
    "Markdown, and a table of rules": MARKDOWN + "\n| D6 | Result |\n|-|-|\n| 1 | Lost |\n",
    "Markdown, and a table of anything": MARKDOWN + "\n| Day | Host |\n|-|-|\n| 1 | Wat |\n",
    "Markdown from a terminal": MARKDOWN.replace("| Name", "\x1b[1m| Name"),
    "a price list below": CLEAN + ",,,\nitem,range,price\naxe,close,5\n",
    "a price list above": "item,range,price\naxe,close,5\n\n" + CLEAN,
    "a price list beside": workbook(
        A=[[*unit, None, *ware] for unit, ware in zip(CELLS, [*PRICES, []], strict=True)]
    ),
    "a price list on the first sheet": workbook(Armoury=PRICES, Roster=CELLS),
    "an empty column": workbook(A=[[*row[:2], None, *row[2:]] for row in CELLS]),
    "a title with a cost": "My warband (500 gc)\n" + CLEAN,
    "a Strict workbook": rewritten(
        (b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"),
        (b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument"),
        (b"<workbook ", b'<workbook conformance="strict" '),
    ),
    "a line's end in a workbook's cell": rewritten((b"Ferrymen", b"Ferrymen_x000D_")),
    "clean": CLEAN,
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "UTF-16 with no BOM": CLEAN.encode("utf-16-le"),
    "Windows-1252": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "decimal commas": SEMICOLONS,
    "Excel's separator line": "sep=;\n" + SEMICOLONS,
    "other headings": CLEAN.replace("name,figures,cost,gear", " UNIT ,Qty,Points (gc),Equipment"),
    "a title": "My warband, spring\n\n" + SEMICOLONS,
    "empty rows": SEMICOLONS.replace("\n", "\n;;;\n\n"),
    "a total": CLEAN + "Total,4,197.5,\n",
    "a total with no label": CLEAN + ",,197.5,\n",
    "money": CLEAN.replace("105", "105 gc").replace(",3,", ",x3,"),
    "exponents": CLEAN.replace(",1,92.5", ",1.00E+00,9.25E+01").replace(",3,", ",3.00E+00,"),
    "counts with a word": CLEAN.replace(",1,", ",1 model,").replace(",3,", ",3 models,"),
    "wide digits": CLEAN.replace("92.5", "\uff19\uff12\uff0e\uff15"),
    "pasted from a chat": f"```csv\n{CLEAN}```\n",
    "cost each": CLEAN.replace("cost", "cost each").replace("105", "35"),
    "cost each, shown by the total": CLEAN.replace("105", "35") + "Total,,197.5,\n",
    "sections": CLEAN.replace("Gü", "Heroes,,,\nGü").replace("Fe", "Henchmen,,,\nFe"),
    "two tables": CLEAN.replace("Ferrymen,3,105", "name,cost,figures,gear\nFerrymen,105,3"),
    "a count in the name": 'name,cost,gear\nGünther,92.5,"Sword, Dagger"\n3 x Ferrymen,105,Spear',
    "gear without quotes": CLEAN.replace('"', ""),
    "gear on a row of its own": CLEAN.replace('"Sword, Dagger"', "Sword\n,,,Dagger"),
    "workbook": workbook(Roster=CELLS),
    "workbook with a cover": workbook(Cover=[["Hello"]], Roster=[["Title"], [], *CELLS]),
    "workbook with a margin": workbook(Roster=[[None, *map(str, row)] for row in CELLS]),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_sheet_as_people_save_it_reads_as_a_clean_one(way):
    roster = read(SAVED[way])
    assert rows(roster) == [("Günther", 1, 92.5), ("Ferrymen", 3, 105)]
    assert [unit.gear for unit in roster.units] == [["Sword", "Dagger"], ["Spear"]]
    assert (roster.name, roster.figures, roster.cost) == ("army", 4, 197.5)


@pytest.mark.parametrize(("yes", "no"), [("x", ""), ("TRUE", "FALSE"), ("1", "0")])
def test_a_column_that_marks_heroes_gives_neither_names_nor_counts(yes, no):
    roster = read(f"type,cost,hero\nCaptain,60,{yes}\nWarrior,25,{no}\n")
    assert rows(roster) == [("Captain", 1, 60), ("Warrior", 1, 25)]


def test_a_german_warband_is_read_beside_its_labels_and_above_its_armoury():
    sheet = [
        [None, None, "Bande", "Gold/Einheit", "Anzahl", "Summe"],
        [None, "Helden", "Vogt", 60, 1, 60],
        [None, None, "Fischer", 20, 3, 60],
        [None, None, "Gesamt", None, 4, 120],
        [None, None, "Ausrüstung", "Typ", "Gold/Stück"],
        [None, None, "Haken", "Nahkampf", 3],
    ]
    roster = read(workbook(Bande=sheet))
    assert (rows(roster), roster.stated) == ([("Vogt", 1, 60), ("Fischer", 3, 60)], 120)


def test_what_is_under_a_heading_decides_whether_it_is_names_or_counts():
    assert rows(read("Warriors,Cost\nBrun,35\n")) == [("Brun", 1, 35)]
    assert rows(read("Unit,Warriors,Cost\nPikes,12,35\n")) == [("Pikes", 12, 35)]
    assert read("No,Name\n1,Brun\n2,Claus\n3,Dieter\n").figures == 3


@pytest.mark.parametrize(
    ("data", "note"),
    [
        (CLEAN, "for its whole row"),
        (CLEAN + "Total,5,200,\n", "Line 4 gives a cost of 200, but the rows add up to 197.5"),
        (CLEAN + "Total,5,200,\n", "Line 4 gives figures as 5, but the rows add up to 4"),
        (CLEAN + "Ghosts,0,0,\n", "Line 4: Ghosts has no figures"),
        (CLEAN + "Dog,,5,\n", "No number of figures is given for Dog"),
        (CLEAN + "Dog,1,,\n", "Dog has no cost"),
        (CLEAN + "Dog,1,n/a,\n", "Dog has no cost"),
        ("name,figures\nDog,1\n", "No costs are given"),
        (CLEAN + "Re-rolls,2,100,\n", "Re-rolls has no figures. Its 100"),
        (CLEAN + "\nitem,range,price\naxe,close,5\n", "seems to head a price list"),
        (CLEAN + ",2,30,\n", "Line 4 has no name"),
        (CLEAN + "Giant,1,1.200,\n", "1.200 is read as 1200"),
        (CLEAN + "Notes: paint the dog\n", "Line 4 is not taken for a unit"),
        ("Dog,1,5\n" + CLEAN, "Line 1 is above the headings"),
        ("name,cost,colour\nDog,5,brown\n", "may not use them: colour"),
        (workbook(Mine=CELLS, Yours=CELLS), "'Yours' is not read"),
    ],
    ids=lambda value: "",
)
def test_whatever_is_guessed_or_passed_over_is_reported(data, note):
    assert note in noted(read(data))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "empty"),
        ("Dog,1,5\n", "No row of headings"),
        ("name,figures,cost\n", "no units"),
        (CLEAN + "Dog,some,5\n", "Line 4: 'some' under 'figures' is not a number"),
        (CLEAN + "Dog,1.5,5\n", "Line 4: Dog needs a whole number"),
        ("name,figures,cost\nDog,1,5,5\n", "Line 2 has 4 cells under 3 headings"),
        ('name,figures,cost\n"Dog,1,5\nCat,1,5\n', "Line 2 opens a quote"),
        ('name,figures,cost\n"Dog,1,5\nCat,1,5\nRat",1,5\n', "Line 2 opens a quote"),
        (workbook(A=[*CELLS, ["Dog", 1, "=2*3"]]), "Row 4: '=2*3' under 'cost' is not a number"),
    ],
    ids=lambda value: "",
)
def test_a_sheet_that_cannot_be_read_names_the_cause_and_the_place(data, cause):
    assert cause in refusal(data)


@given(
    st.lists(
        st.tuples(
            st.text("aZé,;|\"'<&", max_size=8).map("Band{}".format),
            st.integers(1, 999),
            st.integers(0, 5000),
        ),
        min_size=1,
        max_size=8,
    ),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_every_row_that_is_written_is_read(units, separator, encoding):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("name", "figures", "cost"), *units])
    assert rows(read(file.getvalue().encode(encoding))) == units


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("Raid - 500 points\nBudget: 500 gc\nname,figures\nPikes,8\nBows,4", [(8, 0), (4, 0)]),
        ("Raid (500 pts)\nRegiment,Points\nPikes,35 gc\nBows,120\nNotes: old", [(1, 35), (1, 120)]),
        ("Raid (500 pts)\nRegiment,Strength\nPikes,8\nBows,4\nTotal", [(8, 0), (4, 0)]),
        ("Raid (500 pts)\nname\nPikes x8\nBows", [(8, 0), (1, 0)]),
        ("Regiment,equipment\nPikes,helmet\nBows,sword", [(1, 0), (1, 0)]),
        ("name,figures\nPikes | left,8\nBows,4", [(8, 0), (4, 0)]),
    ],
)
def test_a_sheet_under_a_title_or_with_few_headings_is_not_taken_for_a_list(text, units):
    """The first release read each of these."""
    found = rows(read(text))
    assert [(name[:4], *rest) for name, *rest in found] == [
        ("Pike", *units[0]),
        ("Bows", *units[1]),
    ]


TITLES = ["", "Raid (500 pts)\n", "Raid - 500 points\nBudget: 500 gc\n", "- Maud\n- Fen\n- May\n"]
BARE_SHEETS = [
    "Heroes\n{}\n{}",
    "Warriors\n{}\n{}\nTotal",
    "name,notes\n{},bow (5 pts)\n{},",
    "name|equipment\n{}|sword\n{}|bow (5 pts)",
    "Regiment;equipment\n{};bow (5 pts)\n{};sword",
    "Date,Event\nname,type\n{},Scout\n{},Scout",
    "Fighter\tWins\tPlayed\n{}\t1\t2\n{}\t0\t2",
    "name,range,cost\n{},12,0\n{},24,0",
]


@pytest.mark.parametrize("sheet", BARE_SHEETS)
@pytest.mark.parametrize("title", TITLES)
def test_every_row_under_headings_is_a_unit_whatever_its_name_and_the_title(title, sheet):
    """The first release read these, though a list or another table may look much the same."""
    for name in ("Mule", "- Scouts", "Wolves (5)", "Bows [120 pts]", "St.john", "He who must win"):
        roster = read(title + sheet.format(name, "3 x Askari"))
        assert rows(roster) == [(name, 1, 0), ("Askari", 3, 0)]


def test_a_doubtful_table_is_read_with_a_note_and_only_if_there_is_no_better():
    doubtful = [["name", "range", "cost"], ["Gaff", 2, 5]]
    assert "seems to head a price list. It is read" in noted(read(workbook(A=doubtful)))
    assert read(workbook(A=doubtful, B=CELLS)).cost == 197.5
    armoury = [["name", "cost"], ["Dagger", 2], ["Sword", 10]]
    assert rows(read(workbook(A=armoury, B=doubtful))) == [("Gaff", 1, 5)]


@pytest.mark.parametrize(
    ("text", "units", "doubt"),
    [
        ("name,score\nBrun,3\nMaud,9", [("Brun", 1, 0), ("Maud", 1, 0)], "a log"),
        ("date,name,result\n2031-01-02,Maud,won", [("Maud", 1, 0)], "a log"),
        ("name,cost\nPike,40\nCrossbow,30", [("Pike", 1, 40), ("Crossbow", 1, 30)], "a price"),
        ("who,cost\nPike,40\nBow,30", [("Pike", 1, 40), ("Bow", 1, 30)], "a price"),
        ("|name|cost|\n|-|-|\n|Pike|40|\n|Bow|30|", [("Pike", 1, 40), ("Bow", 1, 30)], "a price"),
        ("name,cost\nDeath is near,35", [("Death is near", 1, 35)], "prose"),
        ("name\nbig_bob", [("big_bob", 1, 0)], "a list of something else"),
    ],
)
def test_a_sheet_that_the_first_release_read_is_read_with_any_doubt(text, units, doubt):
    roster = read(text)
    assert rows(roster) == units
    assert f"seems to head {doubt}" in noted(roster)


@pytest.mark.parametrize(
    "text",
    [
        "Heroes\nReeve (75)\nMage (60)",
        "Heroes\nReeve - 75 points\nSword\nShield\nMage - 60 points",
        "Reeve (75 pts)\nSword, Hand weapon\nMage (60 pts)\nStaff, Hand weapon",
    ],
)
def test_priced_lines_among_words_that_could_be_headings_are_a_list(text):
    assert rows(read(text)) == [("Reeve", 1, 75), ("Mage", 1, 60)]


def test_units_that_are_called_by_their_arms_are_no_price_list():
    assert read("name,cost\nPike,40\nCrossbow,30\nKnights,90").cost == 160
