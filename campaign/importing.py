"""Importing a log file. It is checked whole before anything is stored."""

from battles.engine.errors import Damaged, Refused
from battles.engine.log import MemoryLog
from battles.engine.state import State
from battles.engine.verifying import read_records
from campaign import access, reporting
from campaign.logfiles import Section, read_sections
from campaign.service import Service, Started, new_id
from campaign.store.batch import Batch
from campaign.store.covers import Cover, Joined, battle_id
from campaign.verify import verify


class Diverged(Refused):
    """The store has a game with this id, and the file does not carry on from it."""


def import_log(service: Service, data: bytes, *, as_new: bool = False) -> Started:
    return store_file(service, check_file(data), as_new=as_new)


def check_file(data: bytes) -> list[Section]:
    sections = read_sections(data)
    if sections[0].header.seed is None:
        raise Refused(
            "This file has no seed, so it cannot be checked or played on. "
            "Use the administrator's export, or one made after the game was closed."
        )
    # Rules may have changed since it was played, so a replay is no condition of opening it.
    if (verdict := verify(sections, replay=False)).failed:
        raise Damaged(f"{verdict.problems[0]} Nothing was imported.", seq=verdict.seq)
    return sections


def store_file(service: Service, sections: list[Section], *, as_new: bool = False) -> Started:
    """Store a checked file's game, or what the file adds to it. Either way it gets fresh tokens."""
    header = sections[0].header
    state = MemoryLog("", read_records(sections[0].entries)).state()

    def change(batch: Batch) -> Started:
        id = new_id() if as_new else header.id
        cover = _store(batch, id, sections[0], state)
        for number, section in enumerate(sections[1:], 1):
            battle = _store(batch, battle_id(id, number), section, None)
            if battle.campaign is None:
                batch.note(battle, Joined(id, number))
        return Started(id, access.issue(batch, cover, state.all_seats))

    return service.write(change)


def _store(batch: Batch, id: str, section: Section, alone: State | None) -> Cover:
    """`alone` is the state of a game that does not come with its campaign."""
    entries = section.entries
    if (game := batch.store.find(id)) is None:
        cover = batch.open(id, section.header.seed or "")
        batch.add(id, 0, entries)
        return cover
    if len(entries) <= game.seq or entries[game.seq].hash != game.head:
        how = "has gone further" if len(entries) <= game.seq else "has another history"
        raise Diverged(f"Game {id} is already here, and {how}. Import it as new to keep both.")
    if added := entries[game.seq + 1 :]:
        batch.add(id, game.seq + 1, added)
        if alone and (due := reporting.report_due(batch.store, game, alone)):
            reporting.write_report(batch, due)
    return game.cover
