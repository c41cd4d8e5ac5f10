"""A game is started once however often it is asked for, and an export can be imported."""

import gzip
from concurrent.futures import ThreadPoolExecutor

import pytest

from campaign import limits
from campaign.service import Service
from tests.driving import Driver

LEAGUE = {"scenario": "open/league"}


@pytest.mark.on("sqlite", "postgres")
def test_one_key_starts_one_game(http, service):
    def start(body=LEAGUE, key="autumn"):
        return http().post("/page/start", json=body, headers={"Idempotency-Key": key}).json()

    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(start, [LEAGUE] * 3))
    (id,) = service.store.ids()
    assert answers == [{"id": id}] * 3
    assert start({"scenario": "open/turf"}) == {"earlier": id}
    assert start(key="winter")["id"] != id
    assert len(service.store.ids()) == 2


def test_a_script_that_sends_one_key_with_everything_still_starts_each_game(http, service):
    for _ in range(2):
        http().post("/api/games", json=LEAGUE, headers={"Idempotency-Key": "my script"})
    assert len(service.store.ids()) == 2


def test_a_log_file_past_64_mb_is_imported_plain_or_gzipped(http, service):
    game = Driver.start(Service(None), "shells/game")
    # Spacing does not matter in a log file, and it costs no time to check.
    file = game.export() + b" " * 65 * 2**20
    assert http().post("/api/import", content=file).json()["outcome"] == "imported"
    packed = gzip.compress(game.export())
    assert http().post("/api/import", content=packed).json()["outcome"] == "already-here"
    cut = http().post("/api/import", content=packed[:-20], params={"as_new": True})
    assert cut.status_code == 400 and "cut short" in cut.json()["detail"]
    assert service.store.ids() == [game.id]


def test_the_limit_on_an_export_is_the_limit_on_an_import(http, shells, monkeypatch):
    file, export = shells.export(), f"/api/games/{shells.id}/export"
    for limit, statuses in ((len(file), (200, 201)), (len(file) - 1, (422, 422))):
        monkeypatch.setattr(limits, "LARGEST_LOG_FILE", limit)
        given, taken = http().get(export), http().post("/api/import", content=gzip.compress(file))
        assert (given.status_code, taken.status_code) == statuses
    assert "hongo backup" in given.json()["detail"]
