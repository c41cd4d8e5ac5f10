"""What crosses the wire: patches, compression, cached scripts and the page's own stream."""

import json
import re
import shutil
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from api import patching
from api.pages import assets
from api.patching import HOLDS, NAME, PATCHES, patch
from campaign.bots.autoplay import autoplay
from tests.driving import Driver

WARBANDS = {"extends": "warband/desert", "options": {"players": 2, "battles": "table"}}


def patched(old, runs):
    parts = old.split("{")
    return "{".join(r if isinstance(r, str) else "{".join(parts[r[0] : r[1]]) for r in runs)


class Holder:
    """Asks as the page does."""

    def __init__(self, client, path):
        self.client, self.path, self.name, self.text = client, path, "nothing", ""

    def get(self):
        answer = self.client.get(self.path, headers={HOLDS: self.name}).raise_for_status()
        self.text = patched(self.text, answer.json()) if PATCHES in answer.headers else answer.text
        self.name = answer.headers[NAME]
        return answer


PARTS = st.lists(st.sampled_from(["", "é", '"a":1},', '"long":"enough to be a run"},', "x" * 20]))


@settings(derandomize=True, deadline=None)
@given(PARTS, PARTS)
def test_a_patch_gives_the_new_text_whatever_repeats(old, new):
    old, new = "{".join(old), "{".join(new)
    runs = patch([hash(part) for part in old.encode().split(b"{")], new.encode().split(b"{"))
    assert patched(old, runs) == new


def test_patches_equal_whole_answers_through_a_game_that_is_amended(service, http):
    game = Driver.start(service, WARBANDS)
    paths = [f"/api/games/{game.id}", f"/page/{game.id}/news", f"/page/{game.id}/faces"]
    seats = ("umpire", next(iter(game.state.seats)), "spectator")
    holders = [Holder(http(game.tokens[seat]), path) for seat in seats for path in paths]
    sent = whole = 0
    for step, _ in enumerate(islice(autoplay(service, game.id), 14)):
        if step == 6:
            game.power("amend", seq=1, input=game.game.record(1).input)
        if step == 10:
            game.power("rewind", to=game.game.seq - 2)
        for holder in holders:
            answer = holder.get()
            assert holder.text == holder.client.get(holder.path).text
            if step and holder.path == paths[0]:
                sent, whole = sent + len(answer.content), whole + len(holder.text)
    assert len(game.state.voids) == 2
    assert sent < whole / 3


def test_naming_another_seats_answer_tells_nothing(shells, http):
    shells.send("hider", "hide", shell=2)
    path = f"/api/games/{shells.id}"
    umpire, seeker = (Holder(http(shells.tokens[seat]), path) for seat in ("umpire", "seeker"))
    umpire.get()
    assert PATCHES in umpire.get().headers
    seeker.name = umpire.name
    assert PATCHES not in seeker.get().headers
    assert seeker.text == seeker.client.get(path).text != umpire.text


@pytest.fixture
def no_room(monkeypatch):
    monkeypatch.setattr(patching, "MEMORY", 1)


def test_an_answer_that_the_server_does_not_remember_comes_whole(no_room, shells, http):
    holder = Holder(http(), f"/api/games/{shells.id}")
    holder.get()
    assert holder.get().json()["id"] == shells.id


def test_the_view_that_a_page_is_served_with_is_patched(service, http):
    game = Driver.start(service, "open/table", options={"name": "</script> & {é}"})
    holder = Holder(http(game.tokens["red"]), f"/api/games/{game.id}")
    page = holder.client.get(f"/games/{game.id}").text
    served, holder.text = re.findall(r'id="(?:given|view)">(.*)</script>', page)
    holder.name = json.loads(served)["answer"]
    game.send("red", "say", text="Hello")
    assert PATCHES in holder.get().headers
    assert json.loads(holder.text) == holder.client.get(holder.path).json()


def test_what_holds_a_token_or_a_seed_is_never_compressed(service, http):
    game, admin = Driver.start(service, "open/league"), http()
    api = f"/api/games/{game.id}"
    token = admin.post(f"{api}/invitation").json()["token"]
    for path in (api, f"/games/{game.id}", f"/games/{game.id}/saved"):
        assert admin.get(path).headers["content-encoding"] == "gzip"
    plain = [
        admin.get(api, headers={"Accept-Encoding": "identity"}),
        admin.get(f"{api}/export"),
        admin.get(f"/join/{token}"),
        admin.post(f"/page/{game.id}/invitation/link"),
        admin.post("/api/games", json={"scenario": "open/table"}),
    ]
    for answer in plain:
        assert len(answer.raise_for_status().content) > 200
        assert "content-encoding" not in answer.headers


def test_scripts_are_cached_for_good_and_an_upgrade_moves_them(http, monkeypatch, tmp_path):
    def linked():
        assets.assets.cache_clear()
        return re.findall(r'"(/static/[^"]+)"', client.get("/").text)

    client = http()
    monkeypatch.setattr(assets, "FOLDER", shutil.copytree(assets.FOLDER, tmp_path / "static"))
    old = linked()
    assert old
    for path in old:
        assert "immutable" in client.get(path).raise_for_status().headers["cache-control"]
    (assets.FOLDER / "core/dom.js").write_text("export const isNew = true;\n")
    assert not set(old) & set(linked())
    gone = client.get(old[0])
    assert gone.status_code == 404
    assert "immutable" not in gone.headers.get("cache-control", "")
    assets.assets.cache_clear()


def test_a_script_loses_only_what_no_browser_reads():
    script = '/**\n * A `\n */\nf(\n  // Why.\n  /** @type {A} */ (a), "http://b /* c */",\n);\n'
    assert assets.lighter(script) == '\n\n\nf(\n\n (a), "http://b /* c */",\n);\n'
    assert assets.lighter(text := "f(`a\n  // b\n`);") == text


def test_no_template_names_a_script_without_its_version():
    templates = (assets.FOLDER.parent / "templates").iterdir()
    assert [path.name for path in templates if "/static/" in path.read_text("utf-8")] == []


def test_the_pages_stream_says_only_how_far_the_log_has_got(shells, http):
    def pulses(answer):
        assert "content-encoding" not in answer.headers
        return (json.loads(line[5:]) for line in answer.iter_lines() if line.startswith("data:"))

    client, path = http(shells.tokens["seeker"]), f"/page/{shells.id}/stream"
    start = {"last": 0, "head": shells.game.head}
    with client.stream("GET", path, params=start) as answer:
        heard = pulses(answer)
        first = next(heard)
        quiet = {
            "is_new": False,
            "is_restored": False,
            "static": first["static"],
            "album": 0,
            "is_notified": False,
        }
        assert first == start | quiet
        shells.send("hider", "hide", shell=1)
        assert next(heard) == first | {"last": 1, "head": shells.game.head, "is_new": True}
    # After a restore, the log is shorter than the page thinks, or has since gone another way.
    for lost in ({"last": 2, "head": "gone"}, {"last": 1, "head": "gone"}):
        with client.stream("GET", path, params=lost) as answer:
            assert next(pulses(answer))["is_restored"]
