"""An umpire at a laptop starts an expedition, and two players join from their phones."""

from playwright.sync_api import expect


def start(visit, file):
    umpire = visit()
    umpire.field("a scenario file of your own").set_input_files(file)
    umpire.press("Start the game")
    players = []
    for seat in ("Wilkinson", "The slaver"):
        umpire.do(seat)
        expect(umpire.page.get_by_role("img", name="QR code")).to_be_visible()
        players.append(visit(umpire.field("The link").input_value().split("/join/")[1], phone=True))
        umpire.press("Close")
    umpire.tab("Home")
    return umpire, *players
