"""Tables and price lists from a CSV file, or pasted as text."""

import pytest

from battles.engine import Malformed
from campaign.files.scenarios import check_file
from cli.authoring import scenario_in
from tests.driving import Driver

COIN = '[resources.coin]\nname = "Coin"\n'
RARITY = '[fields.rarity]\nname = "Rarity"\nof = "things"\n'


def table(rows, dice=""):
    dice = dice and f'dice = "{dice}"'
    return f'extends = "open/league"\n{COIN}[tables.luck]\nname = "Luck"\n{dice}\nrows = {rows}\n'


def pasted(text):
    return f"'''\n{text}\n'''"


@pytest.fixture
def checked(tmp_path):
    def check(toml, csv=""):
        (tmp_path / "list.csv").write_bytes(csv.encode() if isinstance(csv, str) else csv)
        return check_file(toml.encode(), tmp_path)

    return check


def test_fields_written_as_a_list_beside_a_long_table_are_a_mistake_and_no_crash(checked):
    file = 'extends = "open/league"\nthings = "list.csv"\n[[fields]]\nid = "rarity"\n'
    assert [mistake.key for mistake in checked(file, "Name\nAxe").mistakes] == ["fields"]


def rows_of(scenario):
    return [(row["upto"], row["text"]) for row in scenario["tables"]["luck"]["rows"]]


@pytest.mark.parametrize(
    "text",
    [
        "2d6,Result\n2-4,Café\n5\u20138,Rain\n9+,Sun",
        "Weather\n\n2D6;Event;#Page\n9 to 12;Sun;3\n4 or less;Café;3\n05-08;Rain;4\n;;",
        "Roll 2d6\tText\n'2-4\tCafé\n# A wet year\n5 - 8\tRain\n9-12\tSun",
        "## Weather\n| 2d6 | Result |\n|:-:|---|\n| 2-4 | Café |\n| 5-8 | Rain |\n| 9-12 | Sun |",
    ],
)
def test_a_table_is_the_same_pasted_or_in_a_file_however_it_is_laid_out(checked, text):
    saved = text.replace("\n", "\r\n").encode("utf-16")
    for scenario, mistakes, _ in (
        checked(table(pasted(text))),
        checked(table('"list.csv"'), saved),
    ):
        assert mistakes == []
        assert scenario["tables"]["luck"]["dice"] == "2d6"
        assert [text for _, text in rows_of(scenario)] == ["Café", "Rain", "Sun"]
        assert [top for top, _ in rows_of(scenario)][:2] == [4, 8]


@pytest.mark.parametrize(
    ("dice", "text", "tops"),
    [
        ("d100", "01-05\tA, b, c\n06-99\tB\n00\tC", [5, 99, 100]),
        ("d66", "11-16,A\n21-36,B\n41-66,C", [16, 36, 66]),
    ],
)
def test_rolls_and_words_need_no_headings(checked, dice, text, tops):
    assert [top for top, _ in rows_of(checked(table(pasted(text), dice)).scenario)] == tops


def test_a_column_of_effects_is_toml(checked):
    text = """| d6 | Result | Effects |
| 1-2 | A purse | gain = "coin", amount = "d6" |
| 3-4 | A swap | { lose = "coin" }, { say = "Hm." } |
| 5-6 | Nothing | - |"""
    rows = checked(table(pasted(text))).scenario["tables"]["luck"]["rows"]
    assert [row["effects"] for row in rows] == [
        [{"gain": "coin", "amount": "d6"}],
        [{"lose": "coin"}, {"say": "Hm."}],
        [],
    ]


@pytest.mark.parametrize(
    ("text", "line", "problem"),
    [
        ("d6,Result\n1-2,A\n5-6,B", 3, "no row takes 3 to 4. Add one, or start this one at 3"),
        ("d66,Result\n11-16,A\n31-66,B", 3, "no row takes 21 to 26"),
        ("d6,Result\n1-3,A\n\n3-6,B", 4, "this row and that on line 2 both take 3"),
        ("d6,Result\n2-6,A", 2, "no row takes 1 on d6. Add one, or write 6 or less"),
        ("d6,Result\n1-3,A\n4-5,B", 3, "no row takes 6 on d6. Add one, or write 4+"),
        ("d6,Result\n6-1,A", 2, "as in 1-6"),
        ("d6,Result\nsix,A", 2, "'six' is not a roll"),
        *(
            (f"d6,Result\n{date},A\n4-6,B", 2, "is a date, which a spreadsheet has made")
            for date in ("03-Jan", "Nov-15", "1/3/2025", "2025-01-03", "01. Mär", "45660")
        ),
        ("d6,Result,Efects\n1-6,A,", 1, "Did you mean 'effects'?"),
        ("d6,Result\n1-6,Rain, and hail", 2, "'and hail' is in a column with no heading"),
        ("d6,Result,Effects\n1-6,A,gain coin", 2, "'gain coin' is not TOML"),
        ('d6,Result,Effects\n4-6,A,gain = "con"\n1-3,B,', 2, "Did you mean 'coin'?"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(checked, text, line, problem):
    [in_file] = checked(table('"list.csv"'), text).mistakes
    assert in_file.problem.startswith(f"on line {line} of list.csv, ")
    [in_text] = checked(table(pasted(text))).mistakes
    # The key `rows` is on line 7.
    assert (in_file.line, in_text.line) == (7, 7 + line)
    assert problem in in_file.problem and problem in in_text.problem


PRICES = f'extends = "open/league"\nthings = "list.csv"\n{COIN}{RARITY}'


def test_a_price_list_has_prices_and_fields_and_keeps_its_order(checked):
    text = (
        "Item,Price,Sells,Rarity,Description\n"
        'Rope,5 coins,-,,"Ten yards, tarred"\n'
        'Épée,"$1,200",it.cost.coin // 2,9,\n'
    )
    scenario = checked(PRICES, text.encode("utf-8-sig")).scenario
    keys = ("name", "cost", "sells", "fields", "about")
    assert {id: [thing[key] for key in keys] for id, thing in scenario["things"].items()} == {
        "rope": ["Rope", {"coin": 5}, None, {}, "Ten yards, tarred"],
        "epee": ["Épée", {"coin": 1200}, {"coin": "it.cost.coin // 2"}, {"rarity": 9}, ""],
    }
    assert scenario["shown"]["things"] == ["rope", "epee"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Name,Cost\nRope,5", "line 1 of list.csv, the column 'Cost' must say which it is: cost"),
        ("Name,Coin\nRope,1.200", "line 2 of list.csv, '1.200' is not a whole number"),
        ("Name,Coin\nRope,N/A", "line 2 of list.csv, 'N/A' is not a number"),
        ("Name,Coin\nRope,5 fame", "line 2 of list.csv, '5 fame' is not a whole number"),
        ("Name,Coin\nRope,5\nrope,6", "line 3 of list.csv, line 2 has the id 'rope' too"),
        ("Name,Coin\nRope,5\nTotal,5", "line 3 of list.csv, this is a row of totals"),
        ("Rope,5\nMule,6", "line 1 of list.csv, the table needs a line of headings"),
    ],
)
def test_the_mistakes_in_a_price_list(checked, text, problem):
    [found] = checked(f'{PRICES}[resources.fame]\nname = "Fame"', text).mistakes
    assert problem in found.problem


def test_a_warbands_lists_are_laid_over_those_that_it_extends(checked):
    gear = pasted("Name,Price,Adjudicated\nLucky charm,10,yes")
    toml = f'extends = "warband/desert"\ngear = {gear}\nkinds = "list.csv"'
    text = "Name,Cost,Hero,M,WS,BS,S,T,W,I,A,Ld,Traits\nOgre,80,no,6,3,2,4,4,3,3,2,7,large"
    scenario = checked(toml, text).scenario
    assert scenario["gear"]["lucky-charm"] == {
        "name": "Lucky charm",
        "gold": 10,
        "adjudicated": True,
    }
    ogre = scenario["kinds"]["ogre"]
    assert (ogre["gold"], ogre["profile"]["w"], ogre["traits"]) == (80, 3, ["large"])
    assert "sword" in scenario["gear"]


def test_only_the_command_line_reads_a_file_and_only_from_beside_or_below(tmp_path, service):
    club = tmp_path / "club"
    (club / "tables").mkdir(parents=True)
    for path in (club / "tables" / "luck.csv", tmp_path / "outside.csv"):
        path.write_text("1-6,Rain")
    (club / "link.csv").symlink_to(tmp_path / "outside.csv")

    def load(name):
        (club / "campaign.toml").write_text(table(f"'{name}'"))
        return scenario_in(club / "campaign.toml")

    assert rows_of(load("tables/luck.csv")) == [(6, "Rain")]
    [refusal] = check_file((club / "campaign.toml").read_bytes()).mistakes
    assert "Paste the table here instead" in refusal.problem
    for name in ("../outside.csv", tmp_path / "outside.csv", "link.csv"):
        with pytest.raises(Malformed, match="not in this file's folder"):
            load(name)
    for name, problem in (("lnk.csv", "Did you mean 'link.csv'"), ("luck.xlsx", "Save it as CSV")):
        with pytest.raises(Malformed, match=problem):
            load(name)

    def start(rows):
        keys = {"extends": "open/league", "tables": {"luck": {"name": "Luck", "rows": rows}}}
        return Driver.start(service, keys)

    with pytest.raises(Malformed, match="Paste the table here instead"):
        start(str(club / "tables" / "luck.csv"))
    with pytest.raises(Malformed, match="on line 2 of its table, no row takes 3"):
        start("1-2,Rain\n4-6,Sun")
    assert rows_of(start("1-2,Rain\n3-6,Sun").state.scenario) == [(2, "Rain"), (6, "Sun")]
