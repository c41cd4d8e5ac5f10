"""A club's laptop is restarted, and moves between networks."""

import os
import re
import subprocess
from contextlib import contextmanager

import ifaddr
import pytest
import segno

from campaign import access, hosting
from campaign.between.notices import destinations
from tests.campaign.starter import at_the_raid, play
from tests.driving import HONGO, ROOT, Driver, caller
from tests.sink import Sink


@pytest.fixture(autouse=True)
def _no_settings(monkeypatch):
    for name in ("HONGO_URL", "HONGO_ADMIN_KEY", "HONGO_LISTENING"):
        monkeypatch.setenv(name, "")


@contextmanager
def desk(db, *flags, **settings):
    """Starts a server. Gives the key in its desk's link, and a way to ask if a key opens it."""
    command = [*HONGO, "serve", "--port", "0", "--db", db, *flags]
    options = {"env": os.environ | settings, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, **options) as process:
        try:
            process.stderr.readline()
            url, _, key = process.stderr.readline().split()[-1].partition("/join/")
            with caller(url, None) as browser:
                yield key, lambda key: browser.get(f"/join/{key}").status_code == 303
        finally:
            process.terminate()


def test_the_desks_link_lasts_until_it_is_replaced(db, service, hongo, tmp_path):
    with desk(db) as (first, opens):
        assert opens(first)
    with desk(db, HONGO_ADMIN_KEY="my-own-key") as (_, opens):
        assert (opens("my-own-key"), opens(first)) == (True, False)
    assert hosting.kept_key(service.store.database) == first
    with desk(db, "--new-key") as (second, opens):
        assert (opens(second), opens(first)) == (True, False)
    assert hosting.kept_key(service.store.database) == second
    assert (tmp_path / "hongo-admin.key").stat().st_mode & 0o077 == 0
    hongo("backup", backup := tmp_path / "backup.db")
    assert second.encode() not in backup.read_bytes()


@pytest.mark.on("sqlite", "postgres")
def test_a_damaged_key_gives_way_to_a_strong_one(service):
    database = service.store.database
    first = hosting.kept_key(database)
    database.beside(hosting.KEY_FILE).write_text(first[:3])
    second = hosting.kept_key(database)
    assert (len(second), second == first, hosting.kept_key(database)) == (32, False, second)


def test_a_key_that_cannot_be_kept_lasts_one_start_and_replaces_none(db, hongo, tmp_path):
    (tmp_path / "hongo-admin.key").mkdir()
    with desk(db) as (key, opens):
        assert opens(key)
    assert "not replaced" in hongo("serve", "--port", 0, "--new-key", code=1).err


def test_a_key_that_was_given_is_not_replaced_here(hongo, monkeypatch):
    monkeypatch.setenv("HONGO_ADMIN_KEY", "my-own-key")
    assert "HONGO_ADMIN_KEY" in hongo("serve", "--new-key", code=2).err


def test_every_link_has_the_address_of_the_moment(service, http, hongo, monkeypatch, tmp_path):
    league = Driver.start(service, "open/league")
    umpire, page = http(league.tokens["umpire"]), f"/page/{league.id}"

    def move_to(**wifi):
        own = {"lo": "127.0.0.1", "virbr0": "192.168.122.1", "eth0": "169.254.3.3"} | wifi
        adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in own.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    def sites():
        feed = umpire.get(f"{page}/subscriptions").json()["feed"]
        destinations.start_test(service, channel).result()
        shown = [
            umpire.post(f"{page}/links/spectator").json()["link"],
            umpire.post(f"{page}/invitation/link", json={}).json()["link"],
            umpire.post(f"{page}/link-sheet").json()["cards"].partition("<code>")[2],
            feed,
            umpire.get(feed[feed.index("/feeds/") :]).text.partition("href=")[2],
            *sink.take(),
            hongo("invite", league.id, "--json").out,
            hongo("link", league.id, "spectator").out,
            hongo("link-sheet", league.id, tmp_path / "links.html", "--json").out,
        ]
        return {re.search(r"https?://[^/]+", text)[0] for text in shown}

    hosting.note_listening(service.store.database, hosting.Listening("0.0.0.0", 8123))
    # A command has only the file to go by.
    monkeypatch.delenv("HONGO_LISTENING")
    with Sink() as sink:
        destinations.add(service, league.id, sink.url, None)
        [channel] = destinations.destinations_of(service.store, league.id)
        for address in ("192.168.1.20", "10.0.0.7"):
            move_to(wlan0=address)
            assert sites() == {f"http://{address}:8123"}
        phone = umpire.post(f"{page}/links/spectator", headers={"Host": "10.9.9.9:8123"})
        assert phone.json()["link"].startswith("http://10.9.9.9:8123/join/")
        monkeypatch.setenv("HONGO_URL", "https://club.example.org/")
        umpire.headers["Host"] = "10.0.0.7:8123"
        assert sites() == {"https://club.example.org"}


def test_the_sheet_stops_old_links_only_if_asked_and_says_which(service, hongo, tmp_path):
    raid = play(war := at_the_raid(service))
    old = [*war.tokens.values(), service.link(raid.id, "red", replace=False)]
    file, club = tmp_path / "links.html", "http://club.example.org"

    def seat_of(token):
        try:
            return access.holder(service.store, token)[1]
        except access.UnknownToken:
            return None

    assert "this computer only" in hongo("link-sheet", war.id, file).out
    assert "No earlier link has been stopped" in file.read_text()
    hongo("link-sheet", war.id, tmp_path / "nowhere" / "links.html", "--replace", code=1)
    hongo("link-sheet", war.id, file, "--replace", "--url", "http://[", code=2)
    assert all(map(seat_of, old))
    # A battle's sheet is its campaign's.
    links = hongo("link-sheet", raid.id, file, "--replace", "--url", club, "--json").json["links"]
    assert not any(map(seat_of, old))
    sheet = file.read_text()
    assert "earlier links have stopped, with" in sheet
    cards = dict(zip(["blue", "red", "spectator", "umpire"], sheet.split("<li>")[1:], strict=True))
    for seat, card in cards.items():
        assert links[seat].startswith(f"{club}/join/{war.id}.")
        assert seat_of(links[seat].rpartition("/")[2]) == seat
        assert segno.make_qr(links[seat]).svg_inline(omitsize=True, light="#fff") in card
    assert file.stat().st_mode & 0o077 == 0


def test_a_battles_own_umpire_gets_no_sheet(service, http):
    raid = play(at_the_raid(service))
    deputy = http(service.link(raid.id, "umpire", replace=False))
    assert deputy.post(f"/page/{raid.id}/link-sheet").status_code == 422
