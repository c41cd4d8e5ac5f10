"""What a server remembers of a log saves work, and never hides a change."""

import json
from itertools import islice

import pytest

from battles.engine.umpire import replay
from campaign.bots.autoplay import autoplay
from campaign.logfiles.verifier import Verifier
from campaign.logfiles.verify import sections_of, verify
from campaign.reading.luck import luck
from campaign.reading.sheets import ledger
from campaign.reading.sight import Sight
from campaign.store.games import entries_log
from tests.driving import Driver, lines, rehashed, sql


@pytest.fixture
def replayed(monkeypatch):
    """The records that have been sent again."""
    seqs, real = [], replay._replayed

    def counting(ruleset, log, stored, records):
        seqs.append(stored[0].seq)
        return real(ruleset, log, stored, records)

    monkeypatch.setattr(replay, "_replayed", counting)
    return seqs


def test_each_record_is_replayed_once(shells, replayed):
    verifier = Verifier(shells.service.store)
    shells.send("hider", "hide", shell=1)
    verifier.verdict(shells.id).problems.append("A caller's own change")
    assert not verifier.verdict(shells.id).failed
    shells.send("seeker", "guess", shell=1)
    assert verifier.verdict(shells.id).records == 3
    assert replayed == [0, 1, 2]


def test_what_is_remembered_is_what_a_whole_reading_gives(service):
    options = {"players": 2, "battles": "engine"}
    game = Driver.start(service, {"extends": "warband/desert", "options": options})
    verifier = Verifier(service.store)
    for step, _ in enumerate(islice(autoplay(service, game.id), 16)):
        if step == 4:
            game.power("amend", seq=1, input=game.game.record(1).input)
        if step == 6:
            game.power("rewind", to=game.game.seq - 1)
        now, verdict = game.game, verifier.verdict(game.id)
        assert verdict.rules == "ok"
        if step % 3 == 0:
            assert verdict == verify(sections_of(now))
        for seat in now.state().all_seats:
            # What stood at a given record is read afresh.
            for read in (luck, ledger):
                assert read(Sight(now, seat)) == read(Sight(now, seat, at=now.seq))
    assert game.state.battles_opened


@pytest.mark.parametrize(("is_rehashed", "check"), [(False, "chain"), (True, "rules")])
def test_a_record_that_is_changed_after_it_was_verified_fails(shells, db, is_rehashed, check):
    verifier = Verifier(shells.service.store)
    shells.find_pea()
    assert not verifier.verdict(shells.id).failed
    file = lines(shells.export())
    file[2]["record"]["input"]["shell"] = 2
    for seq, entry in enumerate(lines(rehashed(file))[1:] if is_rehashed else file[1:]):
        data = json.dumps(entry, separators=(",", ":"), sort_keys=True).encode()
        where = "WHERE originator_id = ? AND originator_version = ?"
        sql(db, f"UPDATE stored_events SET state = ? {where}", data, entries_log(shells.id), seq)
    for _ in range(2):
        verdict = verifier.verdict(shells.id)
        assert (getattr(verdict, check), verdict.seq) == ("failed", 1)
