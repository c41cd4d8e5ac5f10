"""An umpire with no terminal."""

import pytest
from playwright.sync_api import expect

from campaign.battle_games import battles_in_play
from campaign.bots.autoplay import play_to_the_end
from tests.campaign.rules.expedition.club import CLUB
from tests.driving import Driver


def fail_to_start(umpire):
    """A mistake may be shown before the press is answered, which would then take the next edit."""
    umpire.press("Start the game")
    expect(umpire.page.get_by_role("button", name="Start the game")).to_be_enabled()


def opened(service, umpire):
    umpire.page.wait_for_url("**/games/*")
    return Driver(service, umpire.page.url.partition("/games/")[2].partition("#")[0])


def unfold(umpire, *titles):
    for title in titles:
        umpire.page.locator("summary").get_by_text(title, exact=True).first.click()


def choose(umpire, scenario):
    card = umpire.page.locator(f'.poster a[href="#start={scenario}"]')
    if not card.is_visible():
        card.locator("xpath=ancestor::details/summary").click()
    card.click()
    expect(umpire.page.get_by_role("button", name="Start the game")).to_be_visible()
    return umpire


@pytest.mark.thorough
def test_a_game_starts_with_options_and_a_roster(visit, service, tmp_path):
    roster = tmp_path / "red.csv"
    roster.write_text("Name;Figures;Cost\nPikes;12;60\nShot;8;40\n", encoding="utf-8")
    umpire = choose(visit(), "open/table")
    umpire.field("Name").fill("Edgehill")
    umpire.field("Inches").check()
    # It was 120 cm.
    expect(umpire.field("size, east")).to_have_value("47.24")
    umpire.field("size, east").fill("72")
    unfold(umpire, "Real dice")
    umpire.field("The umpire", "real dice").check()
    unfold(umpire, "Rosters")
    umpire.field("A roster for Red").set_input_files(roster)
    umpire.sees("2 units, 20 figures, cost 100")
    umpire.check_access()
    umpire.press("Start the game")
    umpire.sees("A roster is not yet taken")
    assert service.store.ids() == []
    umpire.press("Use this roster")
    umpire.sees("✓ Red")
    umpire.page.reload()
    umpire.sees("✓ Red", "Your earlier answers are kept")
    umpire.press("Start the game")
    state = opened(service, umpire).state
    assert (state.scenario["name"], state.scenario["real_dice"]) == ("Edgehill", ["umpire"])
    assert (state.unit, state.scenario["table"]) == ("in", ["72in", "35.433in"])
    red = {p.name: p.number("figures") for p in state.pieces.values() if p.side == "red"}
    assert red == {"Pikes": 12, "Shot": 8}


def test_a_mistake_in_a_scenario_file_is_named(visit, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text('extends = "expedition/wilkinson"\npionts = 24\n', encoding="utf-8")
    umpire = visit(phone=True)
    umpire.field("a scenario file").set_input_files(file)
    expect(umpire.page.get_by_role("alert")).to_contain_text("pionts")
    umpire.check_access()
    file.write_text('extends = "expedition/wilkinson"\nname = "Mended"\n', encoding="utf-8")
    # A browser tells the page of the same file again only if its chooser is empty.
    expect(umpire.field("a scenario file")).to_have_value("")
    umpire.field("a scenario file").set_input_files(file)
    expect(umpire.field("Name")).to_have_value("Mended")


@pytest.mark.thorough
def test_corrections_house_rules_and_notes(visit, service):
    game = Driver.start(service, CLUB)
    umpire = visit(game.tokens["umpire"])
    umpire.tab("Umpire")
    umpire.press("Correct values…")
    unfold(umpire, "Expedition", "Sikh Company")
    umpire.field("Food").fill("3")
    umpire.field("Figures").fill("9")
    umpire.sees("Sikh Company: figures: 12 → 9")
    umpire.field("Reason").fill("As it stood in May")
    umpire.check_access()
    umpire.send("Correct values")
    assert game.game.record(1).input["set"] == {"expedition.food": 3, "sikhs.figures": 9}

    umpire.press("Make a house rule…")
    unfold(umpire, "Prices")
    umpire.page.get_by_role("textbox", name="Porters", exact=True).fill("1")
    umpire.field("Reason").fill("Cheap porters")
    umpire.send("Make a house rule")
    assert game.game.record(2).input["set"] == {"prices.porters": 1}

    umpire.do("Rename")
    umpire.page.locator("form select").select_option("sikhs")
    umpire.field("Name").fill("The Old Guard")
    umpire.send()
    assert game.state.name("sikhs") == "The Old Guard"


def test_rewind_fork_archive_export_and_import(visit, service, tmp_path):
    game = Driver.start(service, CLUB)
    game.send("wilkinson", "hire-porters")
    umpire = visit()
    umpire.page.get_by_role("link", name=CLUB["name"]).click()
    umpire.tab("Umpire")
    with umpire.page.expect_download() as download:
        umpire.page.get_by_role("link", name="Export the log").click()
    download.value.save_as(file := tmp_path / "log.jsonl")
    assert file.read_bytes() == game.export()

    umpire.tab("Chronicle")
    umpire.press("Rewind to here: record 0")
    umpire.sees("hongo: 6 → 8")
    umpire.field("Reason").fill("Too soon")
    umpire.send()
    assert game.values["expedition.hongo"] == 8
    umpire.tab("Umpire")
    umpire.press("Archive")
    umpire.sees("Bring it back")
    assert game.game.metadata.archived
    umpire.tab("Chronicle")
    umpire.press("Fork: record 1")
    umpire.field("Its name").fill("What if")
    umpire.press("Start the fork")
    expect(umpire.page.get_by_role("heading", level=1)).to_have_text("What if")
    umpire.tab("Forces")
    umpire.go_to("Wilkinson")
    umpire.stores(Hongo=6)

    umpire.page.goto("/")
    umpire.field("log file").set_input_files(file)
    umpire.sees("is already here, and has gone further than this file. Nothing was added.")
    umpire.press("Import it as a new game")
    assert opened(service, umpire).game.seq == 1


def test_mending_a_closed_battle_shows_its_campaign(visit, service):
    campaign = Driver.start(service, CLUB)
    campaign.send("wilkinson", "draw")
    campaign.send("umpire", "card", card="The Wasimba Village")
    while not battles_in_play(campaign.game):
        kinds = [offer.type for offer in campaign.prompts[0].offers]
        campaign.send("umpire", next(k for k in ("roll-for-me", "march", "play") if k in kinds))
    battle = Driver(service, battles_in_play(campaign.game)[0].id)
    battle.power("end-game", winners=["wilkinson"])
    play_to_the_end(service, battle.id)
    umpire = visit(campaign.tokens["umpire"])
    umpire.tab("Battles")
    umpire.go_to("The Wasimba Village", "Watch the replay")
    expect(umpire.page.locator(".table")).to_be_visible()
    umpire.tab("Umpire")
    umpire.press("Correct values…")
    unfold(umpire, "Sikh Company")
    umpire.field("Figures").fill("7")
    umpire.sees("In the campaign")
    umpire.field("Reason").fill("Five fell")
    umpire.send("Correct values")
    assert campaign.values["sikhs.figures"] == 7
    umpire.tab("Campaign")
    expect(umpire.page.locator("h2.name")).to_have_text("The Wasimba Village")


def test_the_umpire_moves_a_piece_on_the_map(visit, service):
    hunt = Driver.start(service, "tusk/the-hunt")
    umpire = visit(hunt.tokens["umpire"])
    unfold(umpire, "The umpire's hand")
    umpire.do("Move a piece")
    umpire.tap((3000, 3000))
    umpire.tap((1000, 500))
    umpire.field("Reason").fill("It was knocked")
    umpire.send("Move a piece")
    x, y = hunt.state.pieces["mammoth-1"].at
    assert abs(x - 1000) + abs(y - 500) < 30
