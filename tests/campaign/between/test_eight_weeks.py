"""A campaign that runs by itself for eight weeks, with a silent player and workers that die."""

from datetime import UTC, datetime, timedelta

import pytest

from campaign.between.notices import destinations
from campaign.between.timetables import set_deadline
from tests.campaign.club.league import SEATS, League
from tests.clock import Clock, Worker
from tests.sink import Sink

*ACTIVE, SILENT = SEATS[:6]
# Thursdays at 20:00 in London, where summer time begins on 28 March.
DEADLINES = [
    datetime(2027, 3, 4, 20, tzinfo=UTC) + timedelta(weeks=week, hours=-(week > 3))
    for week in range(8)
]
KILLS = {2: "before", 4: "after", 6: "sending"}


def play_the_week(league, week):
    """One player beats the silent one, who never confirms it. Another challenges him in vain."""
    first, second, *_ = ACTIVE[week % 4 :]
    league.send(first, "played", rival=SILENT, winner=first)
    league.send(second, "challenge", rival=SILENT)
    for seat in ACTIVE:
        league.send(seat, "done")


@pytest.mark.thorough
def test_nobody_needs_the_umpire_each_deadline_acts_once_and_every_notice_arrives(service, db):
    clock, workers = Clock(service), [Worker(db), Worker(db)]
    league = League.in_turns(service, 6)
    set_deadline(service, league.id, "2027-03-04 20:00", "Europe/London", "1 week")
    set_up = league.game.seq

    def both_tick(now):
        clock.now = now
        for worker in workers:
            worker.start_tick(now)
        return sum(worker.passings() for worker in workers)

    def kill_one(due, when):
        if when == "sending":
            sink.answering.clear()
        count = len(sink.received)
        workers[0].start_tick(due, "never" if when == "sending" else when)
        if when == "sending":
            sink.wait_for(count + 1)
            workers[0].process.kill()
        assert workers[0].passings() is None
        workers.pop(0).kill()
        sink.answering.set()
        workers.append(Worker(db))

    try:
        with Sink() as sink:
            for seat in (None, SILENT):
                destinations.add(service, league.id, sink.webhook, seat=seat)
            for week, due in enumerate(DEADLINES, 1):
                play_the_week(league, week)
                assert both_tick(due - timedelta(seconds=1)) == 0
                assert league.state.round == week
                if when := KILLS.get(week):
                    kill_one(due, when)
                    assert league.state.round == week + (when != "before")
                assert both_tick(due) == (when in (None, "before"))
                assert both_tick(due + 2 * destinations.LEASE) == 0
                assert league.state.round == week + 1
    finally:
        for worker in workers:
            worker.kill()

    records = league.game.records(set_up)
    assert {record.seat for record in records} == {*ACTIVE, SILENT}
    sent = [(r.sent_by, r.type) for r in records if r.seat == SILENT or r.sent_by]
    assert sent == [("deadline", kind) for kind in ("turn-down", "confirm", "done")] * 8
    assert next(r["lost"] for r in league.sheet("standings") if r["side"] == SILENT) == 8
    assert league.verifies()

    # Only what the killed worker was sending may come twice, and then under the same id.
    notices = {each.json["data"]["id"]: each.json["data"] for each in sink.received}
    assert 1 <= len(sink.received) - len(notices) <= 2

    def told(seat, kind, words=""):
        lines = (line for n in notices.values() if n["seat"] == seat for line in n["lines"])
        return [line["text"] for line in lines if line["kind"] == kind and words in line["text"]]

    assert len(told("spectator", "challenge", "challenges")) == 8
    assert len(told("spectator", "result", "beat")) == 8
    assert len(told("spectator", "round")) == 8
    assert len(told(SILENT, "owed", "Confirm or dispute")) == 8
    # Once as each turn begins, and once in the reminder of its deadline.
    assert len(told(SILENT, "owed", "Give your orders")) == 16
    assert len(told(SILENT, "deadline")) == 8
    assert len(told(SILENT, "notice", "The deadline")) == 24
