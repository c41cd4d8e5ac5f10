"""Each kind of map is made on the page, and started."""

import pytest
from playwright.sync_api import expect

from campaign.files.scenarios import check_file
from tests.api.pages.test_editor import part
from tests.api.pages.visitor import ON_SCREEN
from tests.driving import Driver
from tests.pictures import flag, opened, saved


def drag(author, *points):
    table, mouse = author.page.locator(".table"), author.page.mouse
    table.scroll_into_view_if_needed()
    first, *rest = (table.evaluate(ON_SCREEN, list(at)) for at in points)
    mouse.move(*first)
    mouse.down()
    for at in rest:
        mouse.move(*at, steps=3)
    mouse.up()


def tool(author, name):
    author.page.get_by_role("group", name="Tools").get_by_role("button", name=name).click()


def add_place(author, at, name):
    author.page.locator(".table").scroll_into_view_if_needed()
    scrolled = author.page.evaluate("scrollY")
    author.tap(at)
    expect(author.field("The new place's name")).to_be_focused()
    expect(author.field("The new place's name")).to_be_in_viewport()
    author.page.keyboard.type(name)
    assert author.page.evaluate("scrollY") == scrolled
    author.page.keyboard.press("Enter")
    expect(author.page.get_by_role("heading", name=name)).to_be_visible()


def add_armies(author, **points):
    tool(author, "Armies")
    for seat, at in points.items():
        author.page.locator(".tool-options").get_by_role("button", name=seat).click()
        author.tap(at)
        expect(author.page.get_by_role("heading", name=f"{seat} army")).to_be_visible()


def start(author, service):
    author.sees("No mistakes")
    author.press("Start a game")
    author.page.wait_for_url("**/games/*")
    return Driver(service, author.page.url.partition("/games/")[2].partition("#")[0])


def test_places_and_links_on_a_phone(visit, service):
    author = visit(phone=True)
    author.go_to("Make a map campaign")
    tool(author, "Places")
    for at, name in (((150, 350), "Ford"), ((500, 200), "<b>Mill"), ((850, 350), "Fort")):
        add_place(author, at, name)
    author.field("Owner").select_option("Blue")
    tool(author, "Links")
    author.tap((150, 350))
    author.tap((500, 200))
    author.sees("Ford to <b>Mill")
    expect(author.page.locator(".flaw")).to_have_text(["no way leads to Fort from <b>Mill"])
    drag(author, (500, 200), (850, 350))
    author.sees("<b>Mill to Fort")
    author.field("Cost").fill("3")
    author.page.keyboard.press("Enter")
    add_armies(author, Red=(150, 350), Blue=(850, 350))
    author.check_access()
    author.page.reload()
    expect(author.page.locator(".host")).to_have_count(2)

    scenario = start(author, service).state.scenario
    assert scenario["map"]["links"] == [["ford", "b-mill", 1], ["b-mill", "fort", 3]]
    assert scenario["map"]["places"]["fort"]["owner"] == "blue"
    assert [seat["armies"][0]["place"] for seat in scenario["seats"]] == ["ford", "fort"]


@pytest.mark.thorough
def test_a_grid_over_a_picture_and_a_blown_bridge(visit, service, tmp_path):
    author = visit()
    page = author.page
    author.go_to("Make a map campaign")
    picture = {"name": "map.png", "mimeType": "image/png", "buffer": saved(flag(), "PNG")}
    author.field("A picture").set_input_files(picture)
    author.sees("Take the picture away")
    author.field("Armies march over").select_option("square")
    expect(author.field("Rows")).to_have_value("8")
    drag(author, (2000, 1000), (1600, 800))
    expect(author.field("Width")).not_to_have_value("2000")
    assert abs(int(author.field("Width").input_value()) - 1600) < 10

    # Each cell is now about 100 across, so the middle of c2 is at 250, 150.
    tool(author, "Terrain")
    drag(author, (250, 150), (450, 150))
    drag(author, (250, 650), (450, 650))
    expect(page.locator(".marked .drawing path")).to_have_count(0)
    author.press("Undo")
    tool(author, "Rivers")
    drag(author, (750, 50), (750, 750))
    tool(author, "Roads")
    drag(author, (150, 350), (1250, 350))
    author.sees("The road is given a bridge at H4")
    tool(author, "Places")
    add_place(author, (150, 350), "Ford")
    add_armies(author, Red=(150, 350), Blue=(1250, 350))

    saves = []
    page.on("download", lambda each: saves.append(each))
    with page.expect_download(lambda each: each.suggested_filename.endswith(".toml")):
        author.press("Download")
    for each in saves:
        each.save_as(tmp_path / each.suggested_filename)
    file = tmp_path / "a-new-map-campaign.toml"
    assert check_file(file.read_bytes(), tmp_path).mistakes == []
    assert '.jpg"' in file.read_text()

    game = start(author, service)
    grid = game.state.scenario["map"]["grid"]
    assert grid["rows"].split() == ["." * 16, "..fff" + "." * 11, *["." * 16] * 6]
    assert (grid["roads"], grid["rivers"]) == ([["b4", "m4"]], [["h1", "h8"]])

    author.go_to("Make a house rule…")
    part(author, "Map")
    tool(author, "Bridges")
    author.tap((750, 350))
    author.sees("The bridge at H4 is gone")
    author.field("Reason").fill("Blown by sappers")
    author.send("Make the house rule")
    grid = game.state.scenario["map"]["grid"]
    assert (grid["bridges"], grid["roads"]) == ([], [["b4", "g4"], ["i4", "m4"]])

    author.tab("Map")
    with page.expect_download() as shot:
        author.press("Save a picture")
    # The flag that lies under the grid is in the picture too.
    image = opened(shot.value.path().read_bytes()).convert("RGB")
    left, right = (image.getpixel((image.width * n // 10, image.height * 6 // 10)) for n in (2, 8))
    assert left[0] > left[2] + 50 and right[2] > right[0] + 50
