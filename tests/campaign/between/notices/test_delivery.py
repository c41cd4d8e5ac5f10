"""Every notice arrives, whatever becomes of its destination or its sender."""

import io
import logging
import os
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from campaign.between.jobs import Ticked
from campaign.between.notices import channels, destinations
from campaign.between.notices.delivery import ServedNotices
from campaign.between.tick import tick
from campaign.between.timetables import (
    clear_deadline,
    extend_deadline,
    pause_deadline,
    set_deadline,
)
from campaign.service import Service
from campaign.store.copying import backup
from campaign.store.locations import spelled
from tests.campaign.club.league import League
from tests.driving import HONGO, ROOT, server
from tests.sampling import POSTGRES_IF_THOROUGH
from tests.sink import SECRET, Sink

on_both = pytest.mark.on("sqlite", "postgres")


@pytest.fixture
def logged(caplog):
    """All that a program's log could hold. `caplog` also hears loggers that are cut off."""
    caplog.set_level(logging.DEBUG)
    logging.root.addHandler(handler := logging.StreamHandler(io.StringIO()))
    yield handler.stream
    logging.root.removeHandler(handler)


def win(league, winner="ants", loser="bees"):
    league.umpire("played", sides=[winner, loser], winner=winner)


def ids(sink):
    return [each.headers["webhook-id"] for each in sink.received]


@on_both
@pytest.mark.parametrize("by", ["url", "webhook"])
def test_a_failure_is_retried_with_back_off(service, league, listen, clock, logged, by):
    failing, sound = listen(league, by=by), listen(league)
    failing.status = 404
    win(league)
    [failure] = tick(service).failed
    assert "status 404" in failure.text
    assert sound.take() == ["Ants beat Bees."]
    for tries, seconds in enumerate((5, 15, 45), 1):
        [shown] = destinations.failing(service)
        assert (shown.tries, shown.next_try) == (tries, clock.now + timedelta(seconds=seconds))
        clock.passes(seconds=seconds - 1)
        assert tick(service).failed == []
        clock.passes(seconds=1)
        assert tick(service).failed == [failure]
    assert failing.take() == ["Ants beat Bees."] * 4

    win(league, "cats", "dogs")
    failing.status = 200
    clock.passes(seconds=135)
    assert tick(service).failed == []
    assert failing.take() == ["Ants beat Bees.", "Cats beat Dogs."]
    assert destinations.failing(service) == []
    assert SECRET not in f"{failure} {shown} {logged.getvalue()}"


HELD_UP = "This notice was held up, and its deadline has passed or changed."


@pytest.mark.parametrize(
    ("meanwhile", "said"),
    [
        ("nothing", "The deadline is near: Mon 6 Jan 2031, 20:00 UTC."),
        ("passes", f"{HELD_UP} The deadline is Mon 13 Jan 2031, 20:00 UTC, and then every week."),
        ("extend", f"{HELD_UP} The deadline is Tue 7 Jan 2031, 20:00 UTC, and then every week."),
        ("pause", f"{HELD_UP} The deadline is paused. It stood at Mon 6 Jan 2031, 20:00 UTC."),
        ("clear", f"{HELD_UP} There is no longer a deadline."),
    ],
)
def test_a_kept_notice_gives_no_old_deadline(service, league, listen, clock, meanwhile, said):
    league.arrange("ants", "bees")
    sink = listen(league, "ants")
    sink.status = 500
    set_deadline(service, league.id, "2031-01-06 20:00", "UTC", "1 week")
    assert tick(service).failed
    sink.status, sink.received = 200, []
    clock.passes(hours=9 if meanwhile == "passes" else 1)
    changes = {
        "extend": lambda: extend_deadline(service, league.id, "1 day"),
        "pause": lambda: pause_deadline(service, league.id, paused=True),
        "clear": lambda: clear_deadline(service, league.id),
    }
    changes.get(meanwhile, lambda: None)()
    assert tick(service).failed == []
    assert sink.take()[0] == f"• {said}\n• Ants v Bees is to be played."


def test_a_next_try_is_promised_only_if_there_will_be_one(service, league, listen):
    listen(league, "bees").status = 500
    league.send("ants", "challenge", rival="bees")
    assert tick(service).failed
    league.power("retire-seat", seat="bees")
    [shown] = destinations.statuses(service, league.id)
    assert (shown.status, shown.next_try) == ("ended", None)


def test_an_idle_server_stops_writing_and_loses_nothing(service, league, listen, clock):
    sink = listen(league)
    sink.status = 500
    win(league)
    positions = []
    for _ in range(25):
        tick(service)
        clock.passes(hours=6)
        positions.append(service.store.database.last_change())
    assert len(sink.take()) == len(set(positions)) == 20
    assert [each.next_try for each in destinations.failing(service)] == [None]
    sink.status = 200
    win(league, "cats", "dogs")
    tick(service)
    assert sink.take() == ["Ants beat Bees.", "Cats beat Dogs."]


@on_both
def test_workers_never_both_send_one(db, league, listen, clock):
    sinks = [listen(league) for _ in range(3)]
    together = threading.Barrier(4)

    def work(worker):
        together.wait()
        return tick(worker).failed

    with Service(db, clock) as one, Service(db, clock) as other, ThreadPoolExecutor(4) as pool:
        for _ in range(5):
            win(league)
            assert list(pool.map(work, [one, other] * 2)) == [[]] * 4
    assert [sink.take() for sink in sinks] == [["Ants beat Bees."] * 5] * 3


@pytest.mark.on("sqlite", POSTGRES_IF_THOROUGH)
def test_a_sender_that_is_killed_loses_nothing(db, service, league, listen, clock):
    sink = listen(league)
    sink.answering.clear()
    win(league)
    env = {**os.environ, "HONGO_DB": spelled(db)}
    with subprocess.Popen([*HONGO, "tick"], env=env, cwd=ROOT) as sender:
        sink.wait_for(1)
        sender.kill()
    sink.answering.set()
    clock.now = destinations.delivery_to(
        service.store, destinations.find(service.store, league.id, sink.added.id)
    )[1].tried_at
    clock.passes(seconds=119)
    tick(service)
    assert len(sink.received) == 1
    assert [each.problem for each in destinations.failing(service)] == ["It did not answer."]
    clock.passes(seconds=1)
    tick(service)
    assert len(set(ids(sink))) == 1
    assert sink.take() == ["Ants beat Bees."] * 2


def test_a_tick_gives_up_on_one_that_hangs(service, league, listen, monkeypatch):
    monkeypatch.setattr(channels, "SEND_SECONDS", 0.2)
    listen(league).answering.clear()
    win(league)
    [failure] = tick(service).failed
    assert failure.text.endswith("which is kept. It did not answer.")


def test_a_server_sends_by_itself_and_stops_though_one_hangs(db):
    with Service(db) as service, Sink() as hung, Sink() as sound:
        league = League.of(service)
        hung.answering.clear()
        destinations.add(service, league.id, f"{hung.url}?rto=3600")
        destinations.add(service, league.id, sound.webhook)
        with server(db):
            league.send("ants", "challenge", rival="bees")
            hung.wait_for(1)
            sound.wait_for(1)
        assert hung.take() == sound.take() == ["Ants challenges Bees."]


@on_both
def test_a_server_waits_for_a_burst_to_end(service, league, listen, clock):
    job, sink = ServedNotices(service), listen(league)

    def run():
        due = job.run(clock.now, ticked := Ticked())
        assert ticked.failed == []
        return due and (due - clock.now).total_seconds()

    for _ in range(3):
        win(league)
        assert run() == 3
        clock.passes(seconds=2)
    clock.passes(seconds=1)
    run()
    sink.wait_for(1)
    assert sink.take() == ["\n".join(["• Ants beat Bees."] * 3)]

    # The next burst has a minute of its own, and no more.
    clock.passes(hours=1)
    run()
    waits = []
    for seconds in (0, 58, 1):
        clock.passes(seconds=seconds)
        win(league)
        waits.append(run())
    assert waits == [3, 2, 1]


def test_a_server_hears_of_a_battle_and_of_nothing_else(service, listen, clock):
    desert, other = League.start(service, "warband/desert"), League.of(service)
    desert.umpire("open-battle", sides=["red", "blue"])
    listen(desert, "red")
    job = ServedNotices(service)
    clock.now = job.run(clock.now, Ticked())
    win(other)
    assert job.run(clock.now, Ticked()) is None
    service.act(service.store.ids()[-1], "umpire", {"type": "note", "text": "Tea."})
    assert job.run(clock.now, Ticked()) == clock.now + timedelta(seconds=3)


@on_both
def test_a_backup_carries_on_from_the_same_place(service, league, listen, tmp_path):
    sink = listen(league)
    win(league)
    tick(service)
    win(league, "cats", "dogs")
    backup(service.store, tmp_path / "copy.db")
    with Service(tmp_path / "copy.db") as copy:
        tick(copy)
    assert sink.take() == ["Ants beat Bees.", "Cats beat Dogs."]


def test_a_long_notice_is_split_to_fit(service, league, listen):
    chat = listen(league, by="mmost")
    for n in range(15):
        league.umpire("note", text=f"Note {n}. " + "Long words. " * 25)
    tick(service)
    parts = [each.json["text"] for each in chat.received]
    assert len(parts) == 2
    assert max(map(len, parts)) <= 4000
    assert "Note 14." in parts[1]
