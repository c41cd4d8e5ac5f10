"""Importing a log file. It is checked whole before anything is stored."""

from contextlib import nullcontext, suppress
from itertools import count, takewhile
from typing import IO, NamedTuple

from battles.engine.log.state import State
from battles.engine.schema.errors import Damaged, HongoError, Malformed, Refused
from battles.engine.schema.types import SPECTATOR, UMPIRE
from battles.engine.schema.wording import plural
from battles.engine.umpire.inputs import Amend
from campaign import access, battle_reports, limits
from campaign.battle_games import is_archived, refuse_if_archived
from campaign.logfiles.albums import check_album, store_albums
from campaign.logfiles.jsonl import Section, read_sections
from campaign.logfiles.verify import verify
from campaign.reading.sheets import sheet, sheet_names
from campaign.reading.sight import Sight
from campaign.reading.story import story
from campaign.reading.views import view
from campaign.service import Service, Started, new_id
from campaign.store.batch import Batch
from campaign.store.games import Game, Store
from campaign.store.metadata import Imported, Joined, Metadata, battle_id

# A battle that is further ahead of its campaign than this is met when the campaign opens it.
_BATTLES_AHEAD = 200


class Diverged(Refused):
    """The file's id belongs to another game here, so it can only be imported as new."""


class SoundFile(NamedTuple):
    """A file that may be stored, and how its first game stands."""

    sections: list[Section]
    state: State


def import_log(service: Service, data: bytes, *, as_new: bool = False) -> Started:
    return store_file(service, check_file(data), as_new=as_new)


def check_file(file: bytes | IO[bytes]) -> SoundFile:
    sections = read_sections(file)
    if unseeded := next((each.header.id for each in sections if each.header.seed is None), None):
        raise Refused(
            f"This file has no seed for game {unseeded}, so it cannot be checked or played on. Use "
            "the administrator's export, or one made after the game and its battles were closed."
        )
    # Rules may have changed since it was played, so a replay is no condition of opening it.
    if (verdict := verify(sections, replay=False)).failed:
        raise Damaged(f"{verdict.problems[0]} Nothing was imported.", seq=verdict.seq)
    states = []
    for section in sections:
        with limits.Deadline(limits.seconds_for(len(section.entries)), "Reading this file's game"):
            states.append(_try_out(section))
    return SoundFile(sections, states[0])


def _try_out(section: Section) -> State:
    """Read the game as people will, in memory, so that one that cannot be shown is not stored."""
    scratch, id = Service(None), section.header.id
    try:
        scratch.write(lambda batch: _store(batch, id, section, None))
        _read_all(game := scratch.game(id))
        check_album(game, section.album)
        return game.state()
    except Exception as error:
        why = error.message if isinstance(error, HongoError) else f"({type(error).__name__})"
        message = f"Game {id} holds something that makes no sense. {why} Nothing was imported."
        raise Damaged(message, seq=getattr(error, "seq", None)) from None


def _read_all(game: Game) -> None:
    limits.check_size(game.state())
    sight = Sight(game, UMPIRE)
    for after in range(-1, game.seq, 100):
        story(sight, after, 100)
    # Today's rules may refuse an old game's scenario. Its story can still be read.
    with suppress(Malformed):
        view(sight)
        view(Sight(game, SPECTATOR))
        for name in sheet_names(sight):
            sheet(sight, name)


def store_file(service: Service, checked: SoundFile, *, as_new: bool = False) -> Started:
    """Store a checked file's game, or what the file adds to it. It gets fresh tokens either way."""
    sections, state = checked
    id = new_id() if as_new else sections[0].header.id

    def change(batch: Batch) -> Started:
        if (here := batch.store.find(id)) is None and not as_new:
            _refuse_if_not_opened_yet(batch.store, id, state)
        metadata, added, behind = _store(batch, id, sections[0], state)
        for number, section in enumerate(sections[1:], 1):
            battle = _store(batch, battle_id(id, number), section, None)
            added, behind = added + battle.added, behind or battle.behind
            if battle.metadata.campaign is None:
                batch.note(battle.metadata, Joined(id, number))
        last = max(len(sections[0].entries) - 1, here.seq if here else 0)
        if here and added:
            refuse_if_archived(here)
        # Pictures are written at once, so this comes after all that may refuse the file.
        ids = [id, *(battle_id(id, number) for number in range(1, len(sections)))]
        posts = store_albums(batch, dict(zip(ids, (each.album for each in sections), strict=True)))
        if here is None:
            tokens = access.issue(batch, metadata, state.all_seats, last)
            return Started(id, tokens, "imported", added, f"Imported {id}.")
        seats = state.all_seats if len(sections[0].entries) > here.seq else here.state().all_seats
        tokens = {} if is_archived(here) else access.issue(batch, metadata, seats, last)
        further = ", and has gone further than this file" if behind else ""
        done = f"Added {plural(added, 'record')} to it" if added else "Nothing was added"
        if posts:
            done = f"Added {plural(added, 'record')}, and {plural(posts, 'change')} to its album"
        message = f"Game {id} is already here{further}. {done}."
        return Started(id, tokens, "extended" if added or posts else "already-here", added, message)

    return service.write(change)


class _Part(NamedTuple):
    """One game of a file: how many records it added, and whether the store's has gone further."""

    metadata: Metadata
    added: int
    behind: bool = False


def _store(batch: Batch, id: str, section: Section, alone: State | None) -> _Part:
    """`alone` is the state of a game that does not come with its campaign."""
    entries = section.entries
    if (game := batch.store.find(id)) is None:
        metadata = batch.open(id, section.header.seed or "")
        batch.note(metadata, Imported())
        batch.add(id, 0, entries)
        return _Part(metadata, len(entries))
    shared = min(game.seq, len(entries) - 1)
    if entries[shared].hash != game.entry(shared).hash:
        raise Diverged(
            f"Game {id} is already here, and has another history. Import it as new to keep both."
        )
    if added := entries[game.seq + 1 :]:
        refuse_if_archived(game)
        batch.note(game.metadata, Imported())
        batch.add(id, game.seq + 1, added)
        if alone and (due := battle_reports.report_due(game, alone)):
            # A mending may need dice. The battle's page then asks for it to be closed again.
            with suppress(Refused) if isinstance(due.input, Amend) else nullcontext():
                battle_reports.write_report(batch, due)
    return _Part(game.metadata, len(added), shared < game.seq)


def _refuse_if_not_opened_yet(store: Store, id: str, state: State) -> None:
    """A battle's id derives from its campaign's, so it must be kept for the battle that is due."""
    if not state.scenario.get("muster"):
        return
    ids = store.ids()
    here, battles = set(ids), set()
    for campaign in (each for each in ids if each not in battles):
        opened = list(takewhile(here.__contains__, (battle_id(campaign, n) for n in count(1))))
        battles.update(opened)
        due = range(len(opened) + 1, len(opened) + _BATTLES_AHEAD)
        if number := next((n for n in due if battle_id(campaign, n) == id), None):
            raise Diverged(
                f"This is battle {number} of campaign {campaign}, which has not opened it here. "
                "Import the campaign's log, which holds its battles, or send this battle to the "
                "table here first. Imported as new, it would report to no campaign."
            )
