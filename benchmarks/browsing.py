"""The page in a real Chromium, for eight warbands at round 30: what it is sent, and how soon."""

import json
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from typing import Any
from urllib.parse import parse_qs

from playwright.sync_api import Browser, sync_playwright

from api.pages.saved import saved_replay
from battles.engine.log.records import Record
from battles.engine.schema.types import UMPIRE
from benchmarks.bench import Bench, Row, ms, timed
from benchmarks.serving import hongo_serve, serving
from campaign.logfiles.jsonl import export
from campaign.service import Service

# The first draws no windows of its own, and so is much the quickest.
_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_QUIET_SECONDS = 0.5
_PATIENCE_SECONDS = 120
_PLACES = "[...document.querySelectorAll('a[href^=\"#tab=\"]')].map((link) => link.hash)"


def chromium() -> str | None:
    names = (os.environ.get("HONGO_CHROMIUM", ""), *_CHROMIUMS)
    return next(filter(None, map(shutil.which, names)), None)


class Reader:
    """A browser with an empty cache, which counts the bytes that reach it, headers and all."""

    def __init__(self, browser: Browser, link: str) -> None:
        self.link, self.page = link, browser.new_page(viewport={"width": 360, "height": 740})
        self.page.set_default_timeout(_PATIENCE_SECONDS * 1000)
        self.faults: list[str] = []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        self.received: dict[str, int] = {}
        self.addresses: dict[str, str] = {}
        self.waiting: set[str] = set()
        self.heard_at, self.last = 0.0, -1
        network = self.page.context.new_cdp_session(self.page)
        network.on("Network.requestWillBeSent", self._asked)
        network.on("Network.dataReceived", self._got_part)
        network.on("Network.loadingFinished", self._got_all)
        network.on("Network.loadingFailed", self._got_all)
        network.on("Network.eventSourceMessageReceived", self._told)
        network.send("Network.enable")

    def _asked(self, event: dict[str, Any]) -> None:
        id, self.heard_at = event["requestId"], time.monotonic()
        self.addresses[id] = event["request"]["url"]
        if redirect := event.get("redirectResponse"):
            self.received[f"{id} redirect"] = redirect["encodedDataLength"]
        if event.get("type") != "EventSource":
            self.waiting.add(id)

    def _got_part(self, event: dict[str, Any]) -> None:
        """Only a stream is counted so, since it never finishes."""
        if "/stream" in self.addresses.get(id := event["requestId"], "/stream"):
            self.received[id] = self.received.get(id, 0) + event["dataLength"]

    def _got_all(self, event: dict[str, Any]) -> None:
        id, self.heard_at = event["requestId"], time.monotonic()
        self.waiting.discard(id)
        if "encodedDataLength" in event:
            self.received[id] = event["encodedDataLength"]

    def _told(self, event: dict[str, Any]) -> None:
        self.last, self.heard_at = json.loads(event["data"])["last"], time.monotonic()

    def forget(self) -> None:
        self.received, self.addresses = {}, {}

    def settle(self, last: int = 0) -> int:
        """Waits until it has heard of a record, and gone quiet. Gives the bytes so far."""
        end = time.monotonic() + _PATIENCE_SECONDS
        while self.waiting or self.last < last or time.monotonic() < self.heard_at + _QUIET_SECONDS:
            if time.monotonic() > end:
                raise SystemExit(f"The page at {self.page.url} never settled.")
            self.page.wait_for_timeout(50)
        if faults := self.faults + self.page.locator(".problem:visible").all_inner_texts():
            raise SystemExit(f"The page at {self.page.url} failed: {faults[0]}")
        return sum(self.received.values())

    def open(self, place: str = "") -> int:
        self.page.goto(self.link + place)
        return self.settle()

    def go(self, place: str) -> None:
        self.page.evaluate("(place) => { location.hash = place }", place)
        self.heard_at = time.monotonic()

    def explore(self) -> dict[str, str]:
        """A place for each kind of screen that the page's own links lead to. It visits them all."""
        places: dict[str, str] = {}
        links: list[str] = []
        while links := [p for p in links + self.page.evaluate(_PLACES) if _tab(p) not in places]:
            places[_tab(links[0])] = links[0]
            self.go(links[0])
            self.settle()
        return places


def _tab(place: str) -> str:
    return parse_qs(place.removeprefix("#"))["tab"][0]


def _kb(size: float) -> str:
    return f"{size / 1000:,.1f} KB"


def _heaviest(work: str, sizes: dict[str, int], most: int) -> Row:
    name = max(sizes, key=lambda name: sizes[name])
    return Row(f"{work} ({name})", _kb(sizes[name]), "", sizes[name] / 1000, most=most)


def page(bench: Bench) -> Iterator[Row]:
    if not (path := chromium()):
        print("Leaving out page: it takes Chromium.", file=sys.stderr)
        return
    id, records = bench.season.id, bench.season.next_round
    shutil.copy(bench.season.path, database := bench.path())
    with (
        Service(database) as service,
        serving(bench, hongo_serve(database)) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=path)
        seats = {"a player": next(iter(service.game(id).state().seats)), "the umpire": UMPIRE}
        site = f"http://127.0.0.1:{server.port}"
        links = {who: f"{site}/join/{service.link(id, seat)}" for who, seat in seats.items()}
        first, second = (_time_dice(browser, links["a player"]) for _ in range(2))
        yield Row(
            "The Dice tab again, beside first", ms(second), ms(first), second / first, most=0.2
        )

        readers: dict[str, dict[str, Reader]] = {}
        for who, link in links.items():
            explorer = Reader(browser, link)
            yield Row(
                f"A first visit: {who}", _kb(size := explorer.open()), "", size / 1000, most=150
            )
            places = explorer.explore()
            readers[who] = {tab: Reader(browser, link) for tab in places}
            sizes = {tab: readers[who][tab].open(place) for tab, place in places.items()}
            work = f"A first visit to the heaviest of {len(places)} screens: {who}"
            yield _heaviest(work, sizes, 150)
            yield _second_visit(who, next(iter(readers[who].values())), size)
            # Every other screen is hidden behind this one, and should ask for nothing.
            explorer.go("")
            readers[who]["the first, after all the rest"] = explorer
        for who, sizes in _play(service, id, records, readers).items():
            yield _heaviest(f"The heaviest new record of a round: {who}", sizes, 10)
        for each in browser.contexts:
            each.close()
        service.act(id, UMPIRE, {"type": "note", "text": "One more record"})
        after = _time_dice(browser, links["a player"])
        work = "The Dice tab after a new record, beside first"
        yield Row(work, ms(after), ms(first), after / first, most=0.2)


def _second_visit(who: str, reader: Reader, first: int) -> Row:
    address = reader.page.url
    reader.page.goto("about:blank")
    reader.forget()
    reader.last = -1
    reader.page.goto(address)
    size = reader.settle()
    files = [
        id for id, url in reader.addresses.items() if "/static/" in url and reader.received[id]
    ]
    work = f"A second visit, and the scripts and styles that it fetches: {who}"
    return Row(work, _kb(size), _kb(first), len(files), most=0)


def _time_dice(browser: Browser, link: str) -> float:
    with closing((reader := Reader(browser, link)).page):
        reader.open()
        start = time.perf_counter()
        reader.go("#tab=dice")
        reader.page.wait_for_function("() => /The log verifies/.test(document.body.textContent)")
        return time.perf_counter() - start


def _play(
    service: Service, id: str, records: list[Record], readers: dict[str, dict[str, Reader]]
) -> dict[str, dict[str, int]]:
    """What each screen is sent for a round's last record, and for its longest of each type."""
    longest = {r.type: r.seq for r in sorted(records, key=lambda record: len(record.events))}
    every = [(who, tab, each) for who, own in readers.items() for tab, each in own.items()]
    sizes: dict[str, dict[str, int]] = {who: {} for who in readers}
    weighed = {*longest.values(), records[-1].seq}
    for _, _, reader in every:
        reader.settle()
        reader.forget()
    for record in records:
        service.act(id, record.seat, record.input)
        if not weighed & {record.seq, record.seq + 1}:
            continue
        for who, tab, reader in every:
            size, name = reader.settle(record.seq), f"{record.type}, on {tab}"
            if record.seq in weighed:
                sizes[who][name] = max(size, sizes[who].get(name, 0))
            reader.forget()
    return sizes


def season(bench: Bench) -> Iterator[Row]:
    """The other things that grow with a campaign. They have no targets."""
    with Service(bench.season.path) as service:
        game = service.game(bench.season.id)
        made: list[bytes] = []
        files = {
            "The saved replay": lambda: made.append(saved_replay(game, UMPIRE).encode()),
            "The export": lambda: made.append(b"".join(export(game))),
        }
        for work, make in files.items():
            seconds = timed(make, cpu=True)
            yield Row(work, f"{len(made[-1]) / 1e6:.1f} MB in {ms(seconds)}", "", None)
        amendment = {"type": "amend", "seq": 1, "input": game.record(1).input, "reason": "Timing"}
        seconds = timed(service.preview, game.id, UMPIRE, amendment, cpu=True)
        yield Row("A preview of amending its first input", ms(seconds), "", None)
