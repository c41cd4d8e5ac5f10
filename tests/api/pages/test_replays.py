"""Watching a battle again."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from campaign.bots.autoplay import autoplay, play_to_the_end
from campaign.reading.replay import replay
from campaign.reading.sight import Sight
from campaign.reading.views import view
from tests.driving import Driver

LOSS = "Blue foot loses 4 figures"
WITHOUT_CLIPBOARD = """() => {
    delete Navigator.prototype.clipboard;
    document.oncopy = ({ target }) => {
        window.copied = target.value.slice(target.selectionStart, target.selectionEnd);
    };
}"""
GLIDING_AFTER_A_STEP = """() => {
    for (const name of ["Step back", "Step on"])
        document.querySelector(`[title="${name}"]`).click();
    return document.getAnimations().flatMap((each) => each.effect.target.dataset.piece ?? []);
}"""


def played(service, scenario):
    game = Driver.start(service, scenario)
    play_to_the_end(service, game.id)
    return game


def requests_of(visitor):
    made = []
    visitor.page.on("request", lambda request: made.append(request.url))
    return made


def skirmish(service):
    """Red's secrets come before the loss, so Red and Blue have different numbers of lines."""
    game = Driver.start(service, "open/table")
    game.send("red", "place", name="Mines", at=[9, 9], group="marker", hidden=True)
    game.send("red", "next-phase")
    game.send("red", "move", piece="red-captain", path=[[20, 20]])
    game.send("blue", "lose", piece="blue-foot", figures=4)
    game.send("red", "score", points=3, why="the bridge")
    return game


def copied_link(visitor):
    """As on a club's plain HTTP, where there is no clipboard API."""
    visitor.page.evaluate(WITHOUT_CLIPBOARD)
    visitor.press("Copy link")
    visitor.sees("Copied")
    return visitor.page.evaluate("window.copied")


def test_a_link_shows_every_seat_the_same_moment_for_good(visit, service, url):
    game = skirmish(service)
    red, blue = visit(game.tokens["red"]), visit(game.tokens["blue"], phone=True, dark=True)
    red.page.locator(".reel .loss span").click()
    expect(red.page.locator(".caption")).to_contain_text(LOSS)
    expect(red.page.locator(".table .hurt")).to_have_text("\N{MINUS SIGN}4")
    # The loss is the first event of the fourth input.
    link = copied_link(red)
    assert link == f"{url}/games/{game.id}#tab=table&at=4.0"
    blue.page.goto(link)
    expect(blue.page.locator(".caption")).to_contain_text(LOSS)
    expect(blue.page.locator("#seat")).to_have_text("Blue")

    game.power("amend", seq=1, before=[{"type": "note", "text": "Tea"}])
    game.send("umpire", "finish")
    game.send("umpire", "close")
    blue.sees("Victory goes to Red, in turn 1. The score is 3 for Red and 0 for Blue.")
    assert copied_link(blue) == link
    red.page.goto("/")
    red.page.goto(link)
    expect(red.page.locator(".caption")).to_contain_text(LOSS)

    blue.page.goto(f"/games/{game.id}")
    brief = blue.page.get_by_role("region", name="The battle in brief")
    expect(brief.get_by_role("heading", level=2)).to_be_in_viewport()
    assert brief.bounding_box()["y"] < blue.page.locator(".table").bounding_box()["y"]
    brief.get_by_role("link", name=LOSS).click()
    expect(blue.page.locator(".caption")).to_contain_text(LOSS)
    expect(blue.page.locator(".table")).to_be_in_viewport(ratio=0.9)
    expect(blue.page.locator(".ticks .turn")).to_have_count(1)
    expect(blue.page.locator(".ticks .moment")).to_have_count(brief.get_by_role("link").count())
    blue.page.locator(".chart .column").first.click()
    expect(blue.page.locator(".controls output")).to_have_text("Setting up")
    blue.check_access()


@pytest.mark.thorough
def test_a_campaigns_battle_is_summed_up_and_shared(visit, service, hongo, tmp_path):
    options = {"players": 2, "battles": "engine"}
    game = Driver.start(service, {"extends": "warband/desert", "options": options})
    playing = autoplay(service, game.id)
    while not (fought := [it for it in view(Sight(game.game, "umpire")).battles if it.reported]):
        next(playing)
    one, other = (visit(game.tokens[seat]) for seat in game.state.seats)
    one.page.goto(f"/games/{game.id}#tab=battle&id={fought[0].piece}")
    moment = one.page.locator(".in-brief a").first
    at = moment.get_attribute("href").partition("&at=")[2]
    moment.click()
    one.sees("Copy link")
    other.page.goto(copied_link(one))
    expect(other.page.locator(".caption")).to_have_text(
        caption := one.page.locator(".caption").text_content()
    )
    assert "The game is closed" not in caption

    file = tmp_path / "campaign.html"
    file.write_text(hongo("export", game.id, "--html").out, encoding="utf-8")
    one.page.goto(f"{file.as_uri()}#battle={fought[0].id}&at={at}")
    expect(one.page.locator(".caption")).to_have_text(caption)
    one.field("Which story").select_option(index=2)
    one.sees("Its own story")
    one.field("What to show").select_option(label="The campaign")
    one.sees("The chronicle")


def test_the_story_is_short_and_pieces_glide(visit, service):
    game = skirmish(service)
    red = visit(game.tokens["red"])
    lines = red.page.locator(".reel li")
    red.sees("The short story")
    expect(lines.filter(has_text="and has 6 left")).to_have_count(0)
    red.page.locator(".reel .loss").get_by_role("button").click()
    expect(lines.filter(has_text="and has 6 left")).to_have_count(1)
    red.field("Which story").select_option(label="Every line")
    told = sum(bool(frame.text) for frame in replay(Sight(game.game, "red")).frames)
    expect(lines).to_have_count(told)

    lines.filter(has_text="Red captain moves").click(position={"x": 8, "y": 8})
    for motion, gliding in (("no-preference", ["red-captain"]), ("reduce", [])):
        red.page.emulate_media(reduced_motion=motion)
        assert red.page.evaluate(GLIDING_AFTER_A_STEP) == gliding
    red.tap(game.state.pieces["blue-foot"].at)
    red.sees("Its own story")
    expect(lines.filter(has_text=LOSS)).to_have_count(1)
    expect(lines.filter(has_text="Red captain")).to_have_count(0)


def test_a_closed_game_shows_what_each_side_saw(visit, service):
    storm = played(service, "mordheim/sandstorm")
    deployed = next(r.seq for r in storm.game.records() if storm.game.state(r.seq).round == 1)
    viewer = visit(storm.tokens["spectator"])
    viewer.page.goto(f"{viewer.page.url}#at={deployed}")
    viewer.page.locator('.forces [data-key="red-1"]').click()
    particulars = viewer.page.locator(".particulars")
    expect(particulars).to_contain_text("Under")
    viewer.field("Show").select_option("blue")
    expect(particulars).not_to_contain_text("Under")
    expect(particulars).to_contain_text("Counter")


def test_a_saved_replay_is_scrubbed_offline(visit, service, hongo, tmp_path):
    hunt = Driver.start(service, "tusk/the-hunt")
    # A picture is made from XML, which cannot hold this name.
    for piece in hunt.state.pieces.values():
        if piece.side and piece.shape:
            hunt.send("umpire", "rename", id=piece.id, name=f"{piece.name}\x0b")
    play_to_the_end(service, hunt.id)
    file = tmp_path / "replay.html"
    file.write_text(hongo("export", hunt.id, "--html").out, encoding="utf-8")
    viewer = visit(None, phone=True)
    viewer.page.context.set_offline(True)
    requests = requests_of(viewer)
    viewer.page.goto(file.as_uri())
    expect(viewer.page.locator(".caption")).to_contain_text("The game is closed")
    viewer.sees("The battle in brief", "The log verifies", "Who had the luck", hunt.state.ending)
    first = viewer.page.locator(".summary a").first
    address = first.get_attribute("href")
    first.click()
    expect(viewer.page.locator(".caption")).not_to_contain_text("The game is closed")
    caption = viewer.page.locator(".caption").text_content()
    viewer.page.goto("about:blank")
    viewer.page.goto(address)
    expect(viewer.page.locator(".caption")).to_have_text(caption)

    with viewer.page.expect_download() as picture:
        viewer.press("Save a picture")
    with Image.open(picture.value.path()) as image:
        # The felt is its commonest colour, as the style sheet has it.
        assert image.format == "PNG"
        assert max(image.convert("RGB").getcolors(2**24))[1] == (0xEF, 0xE3, 0xC2)
    viewer.press("After-action report")
    with viewer.page.expect_download() as report:
        viewer.press("Download")
    assert report.value.path().read_text("utf-8") == hongo("export", hunt.id, "--markdown").out
    viewer.press("Close")

    viewer.field("Which story").select_option(label="Every line")
    cited = viewer.page.locator(".reel .rolled .cite").first.get_attribute("href")
    expect(viewer.page.locator(f'[id="{cited[1:]}"]')).to_be_visible()
    viewer.check_access()
    assert {url.partition("#")[0] for url in requests if url[:5] != "data:"} == {file.as_uri()}


def test_a_saved_campaign_has_its_sheets(visit, service, hongo, tmp_path):
    game = Driver.start(service, "expedition/wilkinson")
    game.power("correct", set={"sikhs.figures": 7})
    file = tmp_path / "campaign.html"
    file.write_text(hongo("export", game.id, "--html").out, encoding="utf-8")
    viewer = visit(None)
    viewer.page.goto(file.as_uri())
    expect(viewer.cell("Roster", "Sikh Company", "Figures")).to_have_text("7")
    expect(viewer.page.locator(".chronicle li").last).to_contain_text("Sikh Company")


@pytest.mark.parametrize("records", [200, pytest.param(2000, marks=pytest.mark.thorough)])
def test_scrubbing_asks_the_server_nothing(visit, service, records):
    table = Driver.start(service, "open/table")
    for n in range(records):
        table.send("red", "move", piece="red-captain", path=[[10 + n % 100, 10 + n // 100]])
    viewer = visit(table.tokens["spectator"])
    slider = viewer.page.get_by_role("slider")
    last = int(slider.get_attribute("max"))
    viewer.sees("The short story")
    requests = requests_of(viewer)
    for n in (each % records for each in (0, 1234, 127, 1999, 640)):
        slider.fill(str(last - (records - 1) + n))
        place = f"translate({1000 + n % 100 * 100} {1000 + n // 100 * 100})"
        captain = viewer.page.locator('[data-piece="red-captain"] > g').last
        expect(captain).to_have_attribute("transform", place)
    assert requests == []
