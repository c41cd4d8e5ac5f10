"""A campaign is written on the page, tried, started and changed."""

from playwright.sync_api import expect

from tests.driving import Driver

PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def part(visitor, name):
    link = visitor.page.get_by_label("Parts of the file").get_by_role("link", name=name)
    link.click()
    expect(link).to_have_attribute("aria-current", "page")


def test_from_nothing_to_a_game_with_a_house_rule(visit, service):
    author = visit()
    page = author.page
    author.go_to("Write a campaign of your own", "Nothing")
    part(author, "Resources")
    author.field("Name of a new row").fill("<b>Coin</b>")
    page.keyboard.press("Tab")
    author.field("Start of <b>Coin</b>").fill("lots")
    page.keyboard.press("Enter")
    expect(author.field("Start of <b>Coin</b>")).to_have_attribute("aria-invalid", "true")

    # A mistake leads to its line, where it is mended as text.
    author.press("Line 17")
    text = author.field("The file's text")
    for _ in '"lots"':
        page.keyboard.press("Backspace")
    page.keyboard.type("40  # to hire with")
    author.sees("No mistakes")
    page.go_back()
    expect(author.field("Start of <b>Coin</b>")).to_have_value("40")

    part(author, "Things")
    author.field("Name of a new row").evaluate(PASTE, "Item\tPrice\nSword\t10\nShield\t5\n")
    author.press("Remove Sword")
    author.press("Undo")
    expect(author.field("Cost: <b>Coin</b> of Sword")).to_have_value("10")
    author.field("Name of a new row").click()
    page.keyboard.type("Axe\nBow\nClub\n")
    expect(author.field("Name of Club")).to_have_value("Club")
    page.reload()
    expect(author.field("Name of Bow")).to_have_value("Bow")
    expect(author.field("Cost: <b>Coin</b> of Shield")).to_have_value("5")
    author.check_access()
    part(author, "Text")
    with page.expect_download() as download:
        author.press("Download")
    assert download.value.path().read_text() == text.input_value()
    assert "start = 40  # to hire with" in text.input_value()
    author.press("Have bots play it")
    expect(page.get_by_role("table", name="Wins")).to_contain_text("blue", timeout=45_000)
    author.press("Start a game")
    page.wait_for_url("**/games/*")
    game = Driver(service, page.url.partition("/games/")[2].partition("#")[0])

    # This umpire has the game's link alone.
    umpire = visit(service.link(game.id, "umpire"), phone=True)
    umpire.tab("Umpire")
    umpire.go_to("Make a house rule…")
    part(umpire, "Resources")
    umpire.field("Start of <b>Coin</b>").fill("50")
    umpire.page.keyboard.press("Enter")
    umpire.sees("It was booked at the start")
    umpire.press("Undo")
    part(umpire, "Things")
    umpire.field("Cost: <b>Coin</b> of Sword").fill("12")
    umpire.page.keyboard.press("Enter")
    changes = umpire.page.get_by_role("list", name="What it changes")
    expect(changes).to_have_text("things.sword.cost.b-coin-bWas10Now12")
    umpire.check_access()
    umpire.field("Reason").fill("Swords were too cheap")
    umpire.send("Make the house rule")
    umpire.sees("It is in the chronicle", "Nothing is changed yet")
    assert game.state.scenario["things"]["sword"]["cost"] == {"b-coin-b": 12}
