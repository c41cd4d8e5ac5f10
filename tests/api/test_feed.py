import pytest

from tests.driving import Driver

pytestmark = pytest.mark.on("sqlite", "postgres")


def test_the_feed_gives_every_games_entries_once_and_in_order(http, service, shells):
    other = Driver.start(service, "shells/game")
    shells.send("hider", "hide", shell=2)
    other.send("umpire", "note", text="Tea")
    shells.power("rewind", to=0)
    admin, seen, page = http(), [], {"cursor": 0, "more": True}
    while page["more"]:
        page = admin.get("/api/feed", params={"after": page["cursor"], "limit": 2}).json()
        seen += page["entries"]
    order = [(shells.id, 0), (other.id, 0), (shells.id, 1), (other.id, 1), (shells.id, 2)]
    assert [(entry["game"], entry["seq"]) for entry in seen] == order
    assert seen[2]["record"]["input"] == {"type": "hide", "shell": 2}
    after = {"after": page["cursor"]}
    assert admin.get("/api/feed", params=after).json() == {**page, "entries": []}
    other.send("umpire", "note", text="More tea")
    assert [entry["seq"] for entry in admin.get("/api/feed", params=after).json()["entries"]] == [2]
