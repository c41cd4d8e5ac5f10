"""The game that starts is the one that is on the screen."""

import pytest
from playwright.sync_api import expect

from tests.api.pages.test_desk import choose, fail_to_start, opened, unfold
from tests.driving import ROOT

WARBAND = ROOT / "fixtures/rosters/warband.csv"


@pytest.fixture
def roster(tmp_path):
    def write(name, *rows):
        file = tmp_path / f"{name}.csv"
        file.write_text("\n".join(["name,figures", *rows]), encoding="utf-8")
        return file

    return write


def setting_up(visit, scenario, **how):
    umpire = choose(visit(**how), scenario)
    unfold(umpire, "Rosters")
    return umpire


def take(umpire, seat, file):
    umpire.field(f"A roster for {seat}").set_input_files(file)
    umpire.press("Use this roster")


def forces(state):
    units = [piece for piece in state.pieces.values() if piece.group == "unit"]
    return {piece.name: (piece.side, piece.number("figures")) for piece in units}


def test_accepting_one_roster_keeps_the_other_and_all_that_was_typed(visit, service, roster):
    umpire = setting_up(visit, "open/table", phone=True)
    unfold(umpire, "Tables and all the rest")
    umpire.field("A seed of your own").fill("edgehill")
    umpire.field("A roster for Red").set_input_files(roster("red", "Pikes,12"))
    umpire.field("A roster for Blue").set_input_files(roster("blue", "Horse,6"))
    offered = umpire.page.get_by_role("button", name="Use this roster")
    expect(offered).to_have_count(2)
    offered.first.click()
    umpire.field("Name").fill("Edgehill")
    umpire.press("Start the game")
    umpire.sees("A roster is not yet taken, for Blue")
    umpire.check_access()
    offered.click()
    umpire.page.get_by_role("button", name="Start the game").dblclick()
    game = opened(service, umpire)
    assert forces(game.state) == {"Pikes": ("red", 12), "Horse": ("blue", 6)}
    assert (game.state.scenario["name"], game.game.seed) == ("Edgehill", "edgehill")
    assert service.store.ids() == [game.id]


@pytest.mark.thorough
def test_a_file_that_cannot_be_read_holds_the_game_back(visit, service, roster):
    umpire = setting_up(visit, "open/table")
    umpire.field("A roster for Red").set_input_files(roster("red"))
    expect(umpire.page.get_by_role("alert")).to_have_count(1)
    umpire.press("Start the game")
    umpire.sees("A roster is not yet taken, for Red")
    take(umpire, "Red", roster("red", "Pikes,12"))
    take(umpire, "Blue", roster("blue", "Horse,6"))
    umpire.sees("✓ Blue")
    umpire.press("Leave it out")
    umpire.press("Start the game")
    started = forces(opened(service, umpire).state)
    assert (started["Pikes"], "Horse" in started) == (("red", 12), False)
    assert "blue" in [side for side, _ in started.values()]


def test_an_option_that_is_set_after_a_roster_takes_effect(visit, service, roster):
    umpire = setting_up(visit, "antares/gulper")
    take(umpire, "Red", roster("red", "Concord trooper,5"))
    umpire.sees("✓ Red")
    umpire.page.locator('[data-key="options blue ghar"]').check()
    umpire.press("Start the game")
    pieces = opened(service, umpire).state.pieces.values()
    assert {p.kind for p in pieces if p.side == "blue"} == {"ghar-battle-trooper"}


@pytest.mark.thorough
def test_options_change_the_seats_and_how_a_roster_is_taken(visit, service):
    umpire = setting_up(visit, "warband/desert")
    players, gold = (umpire.page.locator(f'[data-key="options {k}"]') for k in ("players", "gold"))
    players.fill("3")
    take(umpire, "the Green", WARBAND)
    umpire.sees("✓ The Green")
    gold.fill("")
    fail_to_start(umpire)
    umpire.sees("This cannot be blank")
    expect(gold).to_have_value("500")
    gold.fill("900")
    umpire.press("Start the game")
    umpire.sees("Your changes alter how the roster for the Green")
    players.fill("2")
    umpire.press("Start the game")
    umpire.sees("There is no seat 'green'")
    assert service.store.ids() == []


@pytest.mark.thorough
def test_an_edit_to_a_roster_outlasts_the_next_roster(visit, service, roster):
    umpire = setting_up(visit, "open/campaign")
    choosers = umpire.page.get_by_label("A roster for")
    choosers.first.set_input_files(roster("one", "Pikes,12"))
    umpire.press("Use this roster")
    unfold(umpire, "Seats and forces")
    # A campaign under way has the same fields, folded away.
    for key in ("seats", "seats 0", "seats 0 units", "seats 0 units 0"):
        umpire.page.locator(f'[data-key="{key} fold"]').filter(visible=True).click()
    figures = umpire.page.locator('[data-key="seats 0 units 0 figures"]').filter(visible=True)
    expect(figures).to_have_value("12")
    figures.fill("11")
    choosers.nth(1).set_input_files(roster("two", "Horse,6"))
    umpire.press("Use this roster")
    umpire.press("Start the game")
    started = forces(opened(service, umpire).state)
    assert (started["Pikes"][1], started["Horse"][1]) == (11, 6)


@pytest.mark.thorough
def test_another_scenario_is_offered_the_same_files(visit, service, roster, tmp_path):
    umpire = setting_up(visit, "open/table")
    take(umpire, "Red", roster("red", "Pikes,12"))
    file = tmp_path / "mine.toml"
    file.write_text('extends = "open/table"\nname = "Naseby"\n', encoding="utf-8")
    umpire.page.go_back()
    umpire.field("a scenario file").set_input_files(file)
    expect(umpire.field("Name")).to_have_value("Naseby")
    umpire.press("Start the game")
    umpire.sees("A roster is not yet taken, for Red")
    umpire.page.go_back()
    choose(umpire, "expedition/wilkinson")
    umpire.sees("red.csv is left out")
    umpire.press("Start the game")
    assert opened(service, umpire).state.scenario["id"] == "expedition/wilkinson"


def part(umpire, key):
    return umpire.page.locator(f'[data-path="{key}"]').filter(visible=True)


def test_seats_and_a_table_are_added_by_name_and_an_effect_rolls_on_that_table(visit, service):
    umpire = choose(visit(phone=True), "open/campaign")
    unfold(umpire, "Tables and all the rest", "Tables")
    umpire.field("A new entry in Tables").fill("Foul weather")
    umpire.page.keyboard.press("Enter")
    # The table has no rows yet, and the seats are listed all the same.
    unfold(umpire, "Seats and forces", "Seats")
    for name in ("The Zoë Brigade", "Зоя"):
        umpire.field("A new entry in Seats").fill(name)
        umpire.page.keyboard.press("Enter")
    unfold(umpire, "Real dice")
    umpire.field("Зоя", "real dice").check()

    unfold(umpire, "Tables and all the rest", "What happens each turn")
    part(umpire, "each_turn").get_by_role("button", name="Add one").click()
    expect(part(umpire, "each_turn 1").locator("input, select")).to_have_count(1)
    umpire.field("What it does").select_option(label="Roll on a table")
    umpire.field("Foul weather", "Which table").check()
    umpire.sees("Roll on a table: Foul weather")
    fail_to_start(umpire)
    rows = part(umpire, "tables foul-weather rows")
    expect(rows.locator(".field-problem")).to_have_text("Fill this in.")
    umpire.check_access()
    rows.get_by_role("button", name="Add one").click()
    umpire.field("For a roll of up to").fill("6")
    rows.get_by_label("What happens").fill("Dust")
    umpire.press("Start the game")
    file = opened(service, umpire).state.scenario
    assert [seat["id"] for seat in file["seats"]] == ["magpie", "tithe", "zoe-brigade", "seats"]
    assert (file["real_dice"], file["each_turn"][1]) == (["seats"], {"roll": "foul-weather"})


def test_a_pasted_unit_that_does_not_fit_is_corrected_where_it_stands(visit, service):
    umpire = setting_up(visit, "antares/gulper")
    umpire.field("Paste a list for Red").fill("5x Concrod troper (90 pts)\n2x Barges (40 pts)")
    expect(umpire.page.get_by_role("alert")).to_contain_text("Concrod troper")
    umpire.field("Name of Concrod troper").fill("Concord trooper")
    expect(umpire.page.get_by_role("alert")).to_contain_text("Barges")
    umpire.press("Strike out Barges")
    umpire.press("Use this roster")
    umpire.sees("✓ Red")
    umpire.press("Start the game")
    scenario = str(opened(service, umpire).state.scenario)
    assert ("Concord trooper" in scenario, "Barges" in scenario) == (True, False)
