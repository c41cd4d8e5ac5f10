"""The editor's grids change the text and nothing else, and its house rules say what was edited."""

import tomllib

import pytest

from battles.engine.schema.errors import Malformed, Refused
from campaign import registry
from campaign.editing.drafts import LARGEST_TEXT, Draft, proofread, sound_scenario
from campaign.editing.grids import Edit
from campaign.editing.house_rules import as_text, in_force
from campaign.editing.shipped import BLANK, starter, whole_file
from campaign.editing.trial import try_out
from campaign.files.grids import read_grid, read_span
from tests.driving import Driver
from tests.sampling import SHORT_GAMES, sampled

STARTER, WRECK = starter(), whole_file("open/campaign")
OPEN = [
    id for id in registry.all_scenario_ids() if registry.scenario(id)[0].name == "open-campaign"
]


def edit(text, do, grid, row=None, columns="", typed=""):
    keys = [key.split(".") for key in columns.split()]
    change = Edit(do=do, grid=grid.split("."), row=row, columns=keys, text=typed)
    return proofread(Draft(text=text, edit=change, tab=change.grid[0]))


def data(proof):
    return tomllib.loads(proof.text)


@pytest.mark.parametrize(
    ("text", "grid", "row", "column", "typed", "old", "new"),
    [
        (STARTER, "resources", 1, "per", "Figure", 'per = "unit"  # or', 'per = "figure"  # or'),
        (STARTER, "resources", 0, "income", "1,200", 'income = "d6"', "income = 1200"),
        (STARTER, "resources", 0, "limit", "50", '"d6"\n\n', '"d6"\nlimit = 50\n\n'),
        (STARTER, "resources", 0, "name", 'Gold "#1"', 'name = "gold"', r'name = "Gold \"#1\""'),
        (STARTER, "things", 0, "sells.gold", "", "sells = { gold = 2 }\n", ""),
        (STARTER, "things", 0, "cost.food", "1", "{ gold = 4 }", "{ gold = 4, food = 1 }"),
        (STARTER, "options", 0, "turns", "9", "turns = 4\nv", "turns = 9\nv"),
        (
            STARTER,
            "options",
            0,
            "headline",
            "Food, gold",
            "mules\n",
            'mules\nheadline = ["food", "gold"]\n',
        ),
        (STARTER, "tables.foraging.rows", 1, "upto", "6-9", "upto = 10,", "upto = 9,"),
        (STARTER, "tables.foraging.rows", 1, "upto", "4\u201310", "upto = 5,", "upto = 3,"),
        (WRECK, "fields", 1, "aftermath", "no", "aftermath = true }", "aftermath = false }"),
        (
            WRECK,
            "kinds",
            3,
            "fields.savvy",
            "4",
            "8 }, limit = 1 }",
            "8 }, limit = 1, fields = { savvy = 4 } }",
        ),
        (WRECK, "kinds", 3, "limit", "", "8 }, limit = 1 }", "8 } }"),
        (
            WRECK,
            "things",
            4,
            "name",
            "Núria's Rope",
            "15 } }\n",
            '15 } }\nnurias-rope = { name = "Núria\'s Rope" }\n',
        ),
        (
            STARTER,
            "resources",
            2,
            "name",
            "Mule",
            "\n# Things to",
            '\n[resources.mule-2]\nname = "Mule"\n\n# Things to',
        ),
    ],
    ids=range(15),
)
def test_a_cell_changes_its_own_part_of_the_text_alone(text, grid, row, column, typed, old, new):
    assert text.count(old) == 1
    proof = edit(text, "type", grid, row, column, typed)
    assert proof.text == text.replace(old, new)
    assert proof.mistakes == []


def test_a_removed_row_takes_no_comment_about_others_with_it():
    proof = edit(edit(STARTER, "remove", "resources", 1).text, "remove", "resources", 0)
    assert "resources" not in data(proof)
    comments = [line for line in STARTER.splitlines() if line.startswith("#")]
    assert [line for line in proof.text.splitlines() if line.startswith("#")] == comments
    assert any("'gold'" in each.problem for each in proof.mistakes)


def test_what_does_not_fit_its_cell_is_kept_and_named_at_its_line():
    proof = edit(STARTER, "type", "resources", 1, "limit", "lots")
    [mistake] = proof.mistakes
    assert mistake.key == "resources.food.limit"
    assert proof.text.splitlines()[mistake.line - 1] == 'limit = "lots"'
    assert "lots" in proof.grids[0].rows[1].cells


def test_a_campaign_is_built_from_nothing_by_pasting():
    text = edit(BLANK, "paste", "resources", None, "name start", "Coin\t100\r\nRenown\t\r\n").text
    prices = 'Item\tPrice\tRarity\tNotes\nSword\t10\t3\t"Sharp, ""very"""\nShield\t5\t\t\n'
    proof = edit(text, "paste", "things", None, "name", prices)
    assert proof.said == "Took 2 rows into Things. Left out Rarity, which no column here takes."
    text = edit(proof.text, "paste", "things", 2, "name cost.coin", "shield\t6\nHelm\t7").text
    text = edit(text, "type", "tables", 0, "name", "Injuries").text
    text = edit(text, "type", "tables", 0, "dice", "d66").text
    rows = "| D66 | Result |\n|---|---|\n| 11-15 | Dead. |\n| 16\u201356 | Hurt. |\n| 61+ | Well. |"
    text = edit(text, "paste", "tables.injuries.rows", None, "upto text", rows).text
    proof = edit(text, "type", "tables.injuries.rows", 3, "text", "Lucky.")
    assert proof.mistakes == []
    assert data(proof)["resources"] == {
        "coin": {"name": "Coin", "start": 100},
        "renown": {"name": "Renown"},
    }
    assert data(proof)["things"] == {
        "sword": {"name": "Sword", "cost": {"coin": 10}, "about": 'Sharp, "very"'},
        "shield": {"name": "shield", "cost": {"coin": 6}},
        "helm": {"name": "Helm", "cost": {"coin": 7}},
    }
    assert [tuple(row.values()) for row in data(proof)["tables"]["injuries"]["rows"]] == [
        (15, "Dead."), (56, "Hurt."), (61, "Well."), (62, "Lucky."),
    ]  # fmt: skip


def test_pasted_rows_keep_their_effects_and_must_not_overlap():
    def paste(rows):
        return edit(STARTER, "paste", "tables.foraging.rows", 0, "upto text effects", rows)

    assert data(paste("2-7\tNothing.\n8-12\tThe foragers find a mule."))["tables"]["foraging"][
        "rows"
    ] == [
        {"upto": 7, "text": "Nothing."},
        {"upto": 12, "text": "The foragers find a mule.", "effects": [{"gain": "mule"}]},
    ]
    with pytest.raises(Malformed, match=r"line 2 .* both take 7"):
        paste("2-7\tNothing.\n7-12\tMore.")
    with pytest.raises(Malformed, match="no row takes 8"):
        paste("2-7\tNothing.\n9-12\tMore.")
    with pytest.raises(Malformed, match="'2-Jul' is a date"):
        paste("2-Jul\tNothing.\n8-12\tMore.")


def test_rows_pasted_below_a_table_that_has_since_shrunk_go_at_its_end():
    proof = edit(STARTER, "paste", "tables.foraging.rows", 40, "upto text", "13-14\tA cache.")
    assert data(proof)["tables"]["foraging"]["rows"][-1] == {"upto": 14, "text": "A cache."}


def test_rows_under_headers_of_their_own_are_edited_too():
    row = '\n[[tables.t.rows]]\nupto = {}\ntext = "{}"\n'.format
    head = f'{BLANK}\n[tables.t]\nname = "T"\n'
    text = edit(head + row(2, "a") + row(4, "b"), "type", "tables.t.rows", 2, "text", "c").text
    assert edit(text, "remove", "tables.t.rows", 0).text == head + row(4, "b") + row(5, "c")


def test_a_row_with_a_range_is_shown_and_edited_as_any_other():
    rows = '[{ range = "1-2", text = "a" }, { range = "3-6", text = "b" }]'
    text = f'{BLANK}[tables.t]\nname = "T"\nrows = {rows}'
    shown = proofread(Draft(text=text, tab="tables")).grids[1].rows
    assert [row.cells[0] for row in shown] == ["1 to 2", "3 to 6"]
    proof = edit(text, "type", "tables.t.rows", 1, "upto", "5-6")
    assert [row.cells[0] for row in proof.grids[1].rows] == ["up to 4", "5 to 6"]
    assert proof.mistakes == []


def test_a_fields_start_can_be_any_sort_of_value():
    for typed, value in {"[]": [], '""': "", "No": False, "0": 0, "[sic": "[sic"}.items():
        start = data(edit(STARTER, "type", "fields", 0, "start", typed))["fields"]["morale"][
            "start"
        ]
        assert (type(start), start) == (type(value), value)


def test_a_table_that_is_pasted_in_the_text_is_left_to_the_text():
    text = f"{BLANK}[tables.t]\nname = 'T'\nrows = '''\n1-3\tBad\n4-6\tGood\n'''\n"
    proof = edit(text, "open", "tables.t.rows")
    assert (proof.text, proof.mistakes, proof.grids[1].shape) == (text, [], "written")
    assert text.splitlines()[proof.line - 1].startswith("rows")


def test_effects_are_opened_at_their_line():
    proof = edit(STARTER, "open", "tables.wounds.rows", 0, "effects")
    line = '  { upto = 2, text = "The wound is mortal.", effects = [] },'
    assert proof.text.splitlines()[proof.line - 1] == line


def test_tables_are_read_however_they_were_copied():
    for text in ('a\t"b\nc"\t\n\n1\t2\t', "a | b c\n--|--\n1 | 2", 'a,"b c"\n1,2', "a;b c\n1;2"):
        assert read_grid(text) == [["a", "b c"], ["1", "2"]]
    assert read_grid('"Lucky" Jim\t6" range') == [['"Lucky" Jim', '6" range']]
    spans = {"7": (7, 7), "-2 to -1": (-2, -1), "96-00": (96, 100), "3 or less": (None, 3)}
    assert {text: read_span(text) for text in spans} == spans


def test_a_long_text_is_refused_and_a_named_file_is_not_read(tmp_path, monkeypatch):
    with pytest.raises(Malformed, match="at most 200,000 characters"):
        proofread(Draft(text=BLANK + "#" * LARGEST_TEXT))
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / "rows.csv").write_text("roll,text\n1-6,A secret\n")
    for name in (file.name, file.as_posix()):
        proof = proofread(
            Draft(text=f"{BLANK}[tables.t]\nname = 'T'\nrows = '{name}'", tab="tables")
        )
        assert [each.key for each in proof.mistakes] == ["tables.t.rows"]
        assert "secret" not in repr(proof)


def rules_of(game):
    ruleset = registry.ruleset_of(game.state)
    return (ruleset, game.state), as_text(ruleset, in_force(ruleset, game.state))


@pytest.mark.parametrize("id", sampled(OPEN, quick=SHORT_GAMES))
def test_a_games_own_text_is_the_scenario_that_it_plays(service, id):
    game = Driver.start(service, id)
    _, text = rules_of(game)
    assert sound_scenario(text) | {"id": id} == game.state.scenario
    assert text.startswith('ruleset = "open-campaign"\nname = ')
    assert "weight = 0" not in text


def test_a_games_text_keeps_the_order_of_picks_and_a_last_turn_that_is_not_implied(service):
    picks = "pick.z = { least = 1, most = 2 }\npick.a = { least = 1, most = 'z' }"
    file = BLANK.replace("turns = 6", "turns = 6\nends = 'round > 8'")
    file += f"[actions.bet]\nname = 'Bet'\n{picks}"
    written = tomllib.loads(rules_of(Driver.start(service, sound_scenario(file)))[1])
    assert written == tomllib.loads(file)
    assert list(written["actions"]["bet"]["pick"]) == ["z", "a"]


def test_a_house_rule_sends_only_what_was_edited(service):
    game = Driver.start(service, "open/campaign")
    _, begun = rules_of(game)
    assert list(tomllib.loads(begun)["resources"]) == ["credits", "air", "power", "scrap"]
    game.power("house-rule", set={"turns": 7, "resources.air.limit": 11})
    # A limit under what each seat started with would stop a new game, but not this one.
    text = begun.replace("limit = 10", "limit = 5").replace("target = 80\n", "")
    text = text.replace("upto = 5,", "upto = 6,") + '[things.rope]\nname = "Rope"\n'
    proposal = proofread(Draft(text=text, begun=begun), rules_of(game)[0]).proposal
    assert {each.key: (each.was, each.now) for each in proposal.changes} == {
        "things.rope": ("", '{ name = "Rope" }'),
        "options.target": ("80", ""),
        "resources.air.limit": ("11", "5"),
        "tables.salvage.rows[1].upto": ("5", "6"),
    }
    game.power("house-rule", set=proposal.set)
    expected = tomllib.loads(text.replace("turns = 5", "turns = 7"))
    assert tomllib.loads(rules_of(game)[1]) == expected


def test_a_house_rule_takes_a_thing_away_and_reorders_the_rest(service):
    game = Driver.start(service, tomllib.loads(STARTER))
    rules, begun = rules_of(game)
    mule = begun[begun.index("[things.mule]") : begun.index("[things.medicine]")]
    moved = proofread(Draft(text=f"{begun.replace(mule, '')}\n{mule}", begun=begun), rules)
    assert moved.proposal.set == {"shown.things": ["medicine", "mule"]}
    text = edit(begun, "remove", "things", 1).text.replace(', unless = "medicine"', "")
    game.power("house-rule", set=proofread(Draft(text=text, begun=begun), rules).proposal.set)
    assert rules_of(game)[1] == text


def test_a_grid_takes_the_headings_and_prices_that_a_long_table_does():
    text = edit(STARTER, "paste", "things", None, "", "Item\tPrice gold\nAxe\t$7\nBow\t9 gold").text
    things = tomllib.loads(text)["things"]
    assert [things[id]["cost"] for id in ("axe", "bow")] == [{"gold": 7}, {"gold": 9}]


def test_a_pasted_price_takes_the_place_of_another():
    text = edit(STARTER, "paste", "things", None, "", "Name\tFood\tGold\nmule\t3\t").text
    assert tomllib.loads(text)["things"]["mule"]["cost"] == {"food": 3}


def test_bots_try_a_file_for_no_longer_than_they_are_given():
    scenario = sound_scenario(BLANK)
    trial = try_out(scenario, games=2, seconds=60)
    assert [row["side"] for row in trial.rates] == ["red", "blue"]
    assert trial.findings[0].startswith("2 games of 6.0 turns")
    with pytest.raises(Refused, match="No game ended within 0 seconds"):
        try_out(scenario, seconds=0)


def test_a_kinds_grid_takes_lists_and_has_only_the_fields_that_a_kind_can_have():
    text = f"""{BLANK}[fields]
skills = {{ name = "Skills", start = [] }}
fame = {{ name = "Fame", of = "seats" }}
worth = {{ name = "Worth", formula = "2" }}
"""
    proof = edit(text, "paste", "kinds", typed="Name\tSkills\nCatcher\tCatch, Dodge\nOgre\tLoner")
    skills = [kind["fields"]["skills"] for kind in data(proof)["kinds"].values()]
    assert (skills, proof.mistakes) == ([["Catch", "Dodge"], ["Loner"]], [])
    assert "Catch, Dodge" in proof.grids[0].rows[0].cells
    assert [c.label for c in proof.grids[0].columns if c.key[0] == "fields"] == ["Skills"]


def test_a_tables_rows_are_not_taken_for_so_many_tables():
    with pytest.raises(Malformed, match="rows of one table"):
        edit(BLANK, "paste", "tables", typed="2D6\tResult\n2-6\tRain\n7+\tSun")


def test_the_dice_in_a_pasted_tables_heading_are_shown_as_its_own():
    text = f"{BLANK}[tables.t]\nname = 'T'\nrows = '''\n2d6\tResult\n2-6\tBad\n7+\tGood\n'''\n"
    assert edit(text, "open", "tables.t.rows").grids[0].rows[0].cells[:2] == ["T", "2d6"]


def test_a_gap_that_the_dice_cannot_roll_is_no_mistake():
    text = f"{BLANK}[tables.t]\nname = 'T'\ndice = 'd6*10+d8'\nrows = []\n"
    assert not edit(
        text, "paste", "tables.t.rows", typed="Roll\tResult\n11-38\tHurt\n41-68\tDead"
    ).mistakes
    with pytest.raises(Malformed, match="no row takes"):
        edit(text, "paste", "tables.t.rows", typed="Roll\tResult\n11-38\tHurt\n42-68\tDead")
