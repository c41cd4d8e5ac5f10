"""A database in a SQLite file, with a write-ahead log that is synced at every commit."""

import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from eventsourcing.persistence import IntegrityError, Notification, PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteApplicationRecorder, SQLiteDatastore

from campaign.store import database
from campaign.store.database import STAMP, Conflict, Database, Row, StoreDown
from campaign.store.grouping import GroupCommit

_TABLES = ("stored_events", "stored_snapshots")
_SELECT = {
    (snapshots, last): "SELECT originator_version, ifnull(CAST(state AS BLOB), x'') "
    f"FROM {_TABLES[snapshots]} WHERE originator_id=? AND originator_version>? "
    f"AND originator_version<=? ORDER BY originator_version{' DESC LIMIT 1' * last}"
    for snapshots in (False, True)
    for last in (False, True)
}
_IDLE_CONNECTIONS = 16
# Any SQLite takes 999 values in a statement.
_ROWS_AT_ONCE = 200


class _Connections(SQLiteDatastore):
    """In place of eventsourcing's pool, whose locks and one cached statement outweigh a query."""

    def __init__(self, path: Path) -> None:
        self.originator_id_type = "text"
        # As a URI, the words `:memory:` or a `?` in a file's name mean nothing.
        self._uri = f"{path.absolute().as_uri()}?mode=rw"
        self._idle: list[sqlite3.Connection] = []
        # Threads queue here, since SQLite's own waiting is by sleeping.
        self._writing = threading.Lock()

    def take(self) -> sqlite3.Connection:
        with suppress(IndexError):
            return self._idle.pop()
        db = sqlite3.connect(
            self._uri,
            uri=True,
            timeout=database.LOCK_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        db.execute("PRAGMA synchronous=FULL")
        return db

    def give_back(self, db: sqlite3.Connection) -> None:
        if db.in_transaction or len(self._idle) >= _IDLE_CONNECTIONS:
            db.close()
        else:
            self._idle.append(db)

    @contextmanager
    def turn_to_write(self) -> Iterator[None]:
        if not self._writing.acquire(timeout=database.LOCK_SECONDS):
            raise sqlite3.OperationalError("database is locked")
        try:
            yield
        except sqlite3.IntegrityError as error:
            raise IntegrityError(error) from error
        finally:
            self._writing.release()

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[Any]:
        db = self.take()
        try:
            with self.turn_to_write() if commit else nullcontext(), db, closing(db.cursor()) as c:
                c.row_factory = sqlite3.Row
                if commit:
                    c.execute("BEGIN IMMEDIATE")
                yield c
        finally:
            self.give_back(db)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()


class Sqlite(Database):
    failures = (PersistenceError, sqlite3.Error, OSError)

    def __init__(self, path: Path) -> None:
        self.location = self.path = path
        self._connections = _Connections(path)
        self._group = GroupCommit(self._append)
        self.logs = logs = SQLiteApplicationRecorder(self._connections, _TABLES[0])
        self.snapshots = snapshots = SQLiteAggregateRecorder(self._connections, _TABLES[1])
        try:
            self.read(lambda: self._set_up(logs, snapshots))
        except StoreDown:
            self.close()
            raise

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
                if not self._is_ready():
                    self._execute("PRAGMA journal_mode=WAL")
                    for recorder in recorders:
                        recorder.create_table()
                    with suppress(Conflict):
                        self.insert([STAMP])
                return
            except sqlite3.OperationalError as error:
                # Two processes that make a new file at once can find it locked, without waiting.
                if "lock" not in str(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    def _is_ready(self) -> bool:
        """Look before writing anything, since the file may be another program's."""
        foreign = StoreDown(f"{self.path} is not a hongo database, so it was left untouched.")
        try:
            tables = {n for (n,) in self._execute("SELECT name FROM sqlite_master WHERE rootpage")}
        except sqlite3.DatabaseError as error:
            raise foreign if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB else error from None
        tables = {name for name in tables if not name.startswith("sqlite_")}
        first = _TABLES[0] in tables and self._execute(
            "SELECT * FROM stored_events ORDER BY rowid LIMIT 1"
        )
        if not first and tables <= set(_TABLES):
            return False
        if not first or first[0][2:3] != (STAMP.topic,):
            raise foreign
        self.check_format(stamp for _, stamp in self.select(str(STAMP.originator_id)))
        return _TABLES[1] in tables and self._execute("PRAGMA journal_mode") == [("wal",)]

    def _execute(self, sql: str, *values: object) -> list[Any]:
        db = self._connections.take()
        try:
            return db.execute(sql, values).fetchall()
        finally:
            self._connections.give_back(db)

    def select(
        self,
        log: str,
        *,
        after: int = -1,
        upto: int | None = None,
        last: bool = False,
        snapshots: bool = False,
    ) -> Sequence[Row]:
        """The recorder's query, without an object for each row."""
        try:
            return self._execute(
                _SELECT[snapshots, last], log, after, 2**62 if upto is None else upto
            )
        except self.failures as error:
            raise self.down(error) from error

    def insert(self, rows: Sequence[StoredEvent], *, snapshots: bool = False) -> None:
        if snapshots:
            super().insert(rows, snapshots=True)
        else:
            self._group.insert(rows)

    def _append(self, rows: Sequence[StoredEvent]) -> None:
        """In one statement if it can, since between two this thread waits for its turn to run."""
        if len(rows) > _ROWS_AT_ONCE:
            super().insert(rows)
            return
        sql = f"INSERT INTO stored_events VALUES {','.join(['(?,?,?,?)'] * len(rows))}"
        values = (
            v for r in rows for v in (r.originator_id, r.originator_version, r.topic, r.state)
        )
        with self.writing(), self._connections.turn_to_write():
            self._execute(sql, *values)

    def forget_snapshots(self, log: str) -> None:
        self.read(lambda: self._execute("DELETE FROM stored_snapshots WHERE originator_id=?", log))

    def load(self, after: int, rows: Iterable[Notification]) -> None:
        columns = "rowid, originator_id, originator_version, topic, state"
        try:
            with self._connections.transaction(commit=True) as cursor:
                if cursor.execute("SELECT max(rowid) FROM stored_events").fetchone()[0] != after:
                    raise Conflict
                cursor.executemany(
                    f"INSERT INTO stored_events ({columns}) VALUES (?,?,?,?,?)",
                    ((r.id, r.originator_id, r.originator_version, r.topic, r.state) for r in rows),
                )
        except self.failures as error:
            raise self.down(error, writing=True) from error

    def tables_path(self) -> Path:
        return self.path.with_name(f"{self.path.stem}-tables.db")

    def faults(self) -> list[str]:
        found = self.read(lambda: self._execute("PRAGMA integrity_check(5)"))
        return [fault for (fault,) in found if fault != "ok"]

    def close(self) -> None:
        self._connections.close()
