"""A database in a SQLite file, with a write-ahead log that is synced at every commit."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from eventsourcing.persistence import Notification, PersistenceError, StoredEvent
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteDatastore,
)

from campaign.store import database
from campaign.store.database import Conflict, Database, PictureChange, StoreDown, stamp

_LOGS, _SNAPSHOTS = "stored_events", "stored_snapshots"
_PICTURES = """CREATE TABLE IF NOT EXISTS pictures (
    hash TEXT NOT NULL, owner TEXT NOT NULL, data BLOB NOT NULL, PRIMARY KEY (hash, owner))"""
_MENDED_IN: dict[tuple[int, ...], tuple[int, ...]] = {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}


def uri_of(path: PurePath, options: str) -> str:
    """All of the path is escaped. In `as_uri` a network share is a host, which SQLite refuses."""
    return f"file:{quote(os.fsencode(path), safe='')}?{options}"


def has_wal_reset_fault(version: tuple[int, ...] = sqlite3.sqlite_version_info) -> bool:
    """Whether two processes that write at once can damage a file: sqlite.org/wal.html."""
    return version < _MENDED_IN.get(version[:2], (3, 51, 3))


def _connect(uri: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        uri, uri=True, timeout=database.LOCK_SECONDS, isolation_level=None, check_same_thread=False
    )
    # Without this, a sync on macOS leaves the data in the drive's own cache.
    connection.execute("PRAGMA fullfsync=ON")
    # Without this, a page that is freed or rearranged keeps bytes that are later to be erased.
    connection.execute("PRAGMA secure_delete=ON")
    return connection


def make_self_contained(path: Path) -> None:
    """Without a write-ahead log, any program can read the file where nothing may be written."""
    with closing(_connect(uri_of(path.absolute(), "mode=rw"))) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")


class _Pool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        """The library's own leaves syncing to the build of SQLite, and caches one statement."""
        connection = _connect(self.db_name)
        connection.execute("PRAGMA synchronous=FULL")
        connection.row_factory = sqlite3.Row
        # A row that was damaged into text must not stop the rows beside it from being read.
        connection.text_factory = lambda data: data.decode(errors="replace")
        return SQLiteConnection(connection, max_age=None)

    def get_connection(
        self, timeout: float | None = None, *, is_writer: bool | None = None
    ) -> SQLiteConnection:
        """Writers queue in `Sqlite.writing`. In the pool's queue they would hold up readers."""
        return super().get_connection(timeout)


class _Logs(SQLiteApplicationRecorder):
    def _insert_events(
        self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **also: Any
    ) -> Sequence[int] | None:
        """The library's place for whatever else belongs in the same transaction."""
        update = f"UPDATE {_LOGS} SET state=? WHERE originator_id=? AND originator_version=?"
        for row in also["erased"]:
            c.execute(update, (row.state, row.originator_id, row.originator_version))
        for statement, values in also["pictures"]:
            # A transaction that reads before its first write would not wait for a rival's.
            c.execute(f"DELETE FROM {_LOGS} WHERE false")
            c.execute(_PICTURES)
            c.execute(statement, values)
        return super()._insert_events(c, stored_events)


class Sqlite(Database):
    failures = (PersistenceError, sqlite3.Error, OSError)

    def __init__(self, path: Path, *, at_rest: bool = False) -> None:
        """A file that is `at_rest` is only read, with no lock and no file beside it."""
        self.location = self.path = path
        # In a URI, a `?` or the word `:memory:` in a file's name means nothing.
        self._uri = uri_of(path.absolute(), "mode=ro&immutable=1" if at_rest else "mode=rw")
        self._datastore = SQLiteDatastore(self._uri, originator_id_type="text")
        self._datastore.pool = _Pool(db_name=self._uri, pool_size=16, max_overflow=100)
        self._writer = threading.Lock()
        self.logs = logs = _Logs(self._datastore, _LOGS)
        self.snapshots = snapshots = SQLiteAggregateRecorder(self._datastore, _SNAPSHOTS)
        try:
            self.read(self._check if at_rest else lambda: self._set_up(logs, snapshots))
        except StoreDown:
            self.close()
            raise

    def _check(self) -> None:
        with closing(_connect(self._uri)) as connection:
            self._is_ready(connection)

    def _set_up(self, *recorders: SQLiteAggregateRecorder) -> None:
        if self.path.is_dir():
            raise StoreDown(f"{self.path} is a folder. Give the path of a database file.")
        if not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # It holds every seed. SQLite gives its other two files the same mode.
            self.path.touch(mode=0o600)
        deadline = time.monotonic() + database.LOCK_SECONDS
        while True:
            try:
                with closing(_connect(self._uri)) as connection:
                    if self._is_ready(connection):
                        return
                    connection.execute("PRAGMA journal_mode=WAL")
                break
            except sqlite3.OperationalError as error:
                # Two processes that make a new file at once can find it locked, without waiting.
                if "lock" not in str(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)
        for recorder in recorders:
            recorder.create_table()
        with suppress(Conflict):
            self.insert([stamp(1)])

    def _is_ready(self, connection: sqlite3.Connection) -> bool:
        """Look before writing anything, since the file may be another program's."""
        foreign = StoreDown(f"{self.path} is not a hongo database, so it was left untouched.")
        try:
            names = connection.execute("SELECT name FROM sqlite_master WHERE rootpage").fetchall()
        except sqlite3.DatabaseError as error:
            raise foreign if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB else error from None
        tables = {name for (name,) in names if not name.startswith("sqlite_")}
        first_row = f"SELECT * FROM {_LOGS} ORDER BY rowid LIMIT 1"
        first = connection.execute(first_row).fetchall() if _LOGS in tables else []
        if not first and tables <= {_LOGS, _SNAPSHOTS}:
            return False
        if not first or first[0][2:3] != (stamp(1).topic,):
            raise foreign
        self.read_format()
        mode = connection.execute("PRAGMA journal_mode").fetchall()
        return _SNAPSHOTS in tables and mode == [("wal",)]

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Threads take turns here, since SQLite's own way to wait is to sleep."""
        if not self._writer.acquire(timeout=database.LOCK_SECONDS):
            raise self.down(OSError("database is locked"), writing=True)
        try:
            with super().writing():
                yield
        finally:
            self._writer.release()

    def forget_snapshots(self, log: str) -> None:
        with self.writing(), self._datastore.transaction(commit=True) as cursor:
            cursor.execute(f"DELETE FROM {_SNAPSHOTS} WHERE originator_id=?", [log])

    def read_pictures(self, select: str, *values: object) -> Sequence[Sequence[Any]]:
        def rows() -> Sequence[Sequence[Any]]:
            with self._datastore.transaction(commit=False) as cursor:
                cursor.execute("SELECT 1 FROM sqlite_master WHERE name = 'pictures'")
                if not cursor.fetchall():
                    return []
                cursor.execute(select, values)
                return list(map(tuple, cursor.fetchall()))

        return self.read(rows)

    def change_pictures(self, change: PictureChange) -> None:
        self.insert([], pictures=[change])

    def scrub(self) -> None:
        """The write-ahead log has copies of pages. Emptying it waits for any long reader."""
        deadline = time.monotonic() + database.LOCK_SECONDS
        with self.writing(), closing(_connect(self._uri)) as connection:
            # SQLite does not wait for another process that is doing the same.
            while connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                if time.monotonic() > deadline:
                    raise StoreDown(
                        "It is no longer shown, but another program is reading the database, "
                        "so its bytes are still in the file. Remove it again in a moment."
                    )
                time.sleep(0.02)

    def load(self, after: int, rows: Iterable[Notification]) -> None:
        columns = "rowid, originator_id, originator_version, topic, state"
        with self.writing(), self._datastore.transaction(commit=True) as cursor:
            marks = f"DELETE FROM {_LOGS} WHERE rowid > ? AND topic = ?"
            cursor.execute(marks, [after, database.READ_MARK])
            cursor.executemany(
                f"INSERT INTO {_LOGS} ({columns}) VALUES (?,?,?,?,?)",
                ((r.id, r.originator_id, r.originator_version, r.topic, r.state) for r in rows),
            )
            # Now that this holds the lock, another connection sees all that rivals have written.
            if self.last_write() != after:
                raise Conflict

    def beside(self, name: str) -> Path:
        return self.path.with_name(f"{self.path.stem}-{name}")

    def faults(self) -> list[str]:
        def check() -> list[str]:
            with closing(_connect(self._uri)) as connection:
                found = connection.execute("PRAGMA integrity_check(5)")
                return [fault for (fault,) in found if fault != "ok"]

        return self.read(check)

    def close(self) -> None:
        self._datastore.close()
