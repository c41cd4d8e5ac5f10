"""Copying a whole database: backups, restoring one, and moving to or from PostgreSQL."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from eventsourcing.persistence import Notification

from battles.engine.schema.errors import Damaged, Refused
from campaign.store.connecting import connect
from campaign.store.database import ERASABLE, READ_MARK, Conflict, Database, StoreDown, cause_of
from campaign.store.games import Store
from campaign.store.sqlite import Sqlite, make_self_contained


def transfer(source: Store, target: Store) -> None:
    """Copy all that the target lacks, whole or not at all. Only read marks may be its own."""
    upto, after = source.database.last_change(), target.database.last_write()
    refusal = Refused(
        f"{target.database.location} holds games or records of its own, so it was left untouched. "
        "Use an empty database."
    )
    if source.database.mark_of(after) != target.database.mark_of(after):
        raise refusal
    held = {id: target.game(id).seq for id in target.ids()}
    marks = list(_changes(target.database, after, target.database.last_change()))
    # Pictures go first, so that no copied row names one that has not come.
    wanted, had = source.pictures.keys(), target.pictures.keys()
    for owner, hash in sorted(wanted - had):
        if data := source.pictures.get(hash, owner):
            target.pictures.put(owner, hash, data)
    try:
        if upto > after:
            target.database.load(after, _changes(source.database, after, upto))
    except Conflict:
        raise refusal from None
    # An earlier copy loses the pictures that have been deleted since.
    for owner, hash in had - wanted if held else ():
        target.pictures.delete(hash, owner)
    if erased := _erased_since(source.database, target.database, after):
        target.database.insert([], erased=erased)
        target.database.scrub()
    # The copied rows took the places of the target's last read marks, so those are made again.
    for mark in {row.originator_id: row for row in marks if row.topic == READ_MARK}.values():
        with suppress(Conflict):
            target.database.insert([mark])
    for id in target.ids():
        with suppress(Damaged):
            target.game(id).take_snapshots(held.get(id, 0))


def _erased_since(source: Database, copy: Database, upto: int) -> list[Notification]:
    """An earlier copy also loses the words and the URLs that have been removed."""
    had = {row.id: row.state for row in _changes(copy, 0, upto, *ERASABLE)}
    return [r for r in _changes(source, 0, upto, *ERASABLE) if had.get(r.id, r.state) != r.state]


def _changes(database: Database, after: int, upto: int, *topics: str) -> Iterator[Notification]:
    """Writers commit in the order of their rows, so a last change is never inside a commit."""
    while after < upto and (rows := database.changes(after, 1000, *topics)):
        yield from (row for row in rows if row.id <= upto)
        after = rows[-1].id


def backup(store: Store, path: Path, *, replace: bool = False) -> int:
    """Write the database as it stands to one SQLite file. Gives the number of games in it."""
    try:
        _check_target(store, path, replace)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".hongo-") as folder:
            draft = Path(folder) / "backup.db"
            games = _write(store, draft)
            make_self_contained(draft)
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(path)
    except (OSError, sqlite3.Error) as error:
        raise StoreDown(f"Cannot write the backup {path}: {cause_of(error)}.") from None
    return games


def open_backup(path: Path) -> Sqlite:
    """It is left as it is, unless its latest records are in a write-ahead log beside it."""
    if not path.stat().st_size:
        raise Damaged(f"{path} is empty, and so is no backup.")
    log = Path(f"{path.resolve()}-wal")
    return Sqlite(path, at_rest=not (log.exists() and log.stat().st_size))


def _check_target(store: Store, path: Path, replace: bool) -> None:
    if path.is_dir():
        raise Refused(f"{path} is a folder. Give the backup a file name.")
    if Path(f"{path}-wal").exists() or path.resolve() in own_files(store):
        raise Refused(f"{path} belongs to a database in use. Give the backup another name.")
    if path.exists() and path.stat().st_size and not replace:
        raise Refused(f"{path} is already there. Use another name, or --replace.")


def own_files(store: Store) -> list[Path]:
    live = store.database.location
    endings = ("", "-wal", "-shm") if isinstance(live, Path) else ()
    return [Path(f"{Path(str(live)).resolve()}{ending}") for ending in endings]


def _write(store: Store, draft: Path) -> int:
    draft.touch(mode=0o600)
    if isinstance(live := store.database.location, Path):
        # One read transaction, so it is one moment's state and holds up no writer.
        with closing(sqlite3.connect(live.absolute())) as a, closing(sqlite3.connect(draft)) as b:
            a.backup(b)
    with closing(connect(draft)) as database:
        if not isinstance(live, Path):
            transfer(store, Store(database))
        if faults := database.faults():
            raise Damaged(f"The database is damaged, so no backup was made: {faults[0]}")
        return len(Store(database).ids())
