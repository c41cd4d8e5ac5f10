"""Opening a database, and turning its failures into ones that a user can act on."""

import hashlib
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.persistence import (
    AggregateRecorder,
    InfrastructureFactory,
    IntegrityError,
    Notification,
    PersistenceError,
    StoredEvent,
)

from battles.engine.errors import HongoError

FORMAT = 1
LOCK_SECONDS = 10

_STAMP = StoredEvent("hongo", 0, "hongo.format", str(FORMAT).encode())
_TABLES = {"stored_events", "stored_snapshots"}


class StoreDown(HongoError):
    """The database cannot be used just now, or is not one of ours."""


class Conflict(Exception):
    """Another writer got there first. Nothing was written."""


def default_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("hongo", appauthor=False) / "hongo.db"


class Database:
    """A SQLite file, or with no path, memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        env = {"PERSISTENCE_MODULE": "eventsourcing.popo", "ORIGINATOR_ID_TYPE": "text"}
        with self._failures():
            if path:
                _check_ours(path)
                path.parent.mkdir(parents=True, exist_ok=True)
                # As a URI, the words `:memory:` or a `?` in a file's name mean nothing.
                env["SQLITE_DBNAME"] = path.absolute().as_uri()
                env["PERSISTENCE_MODULE"] = "eventsourcing.sqlite"
                env["SQLITE_LOCK_TIMEOUT"] = str(LOCK_SECONDS)
            self._factory: InfrastructureFactory[Any] = InfrastructureFactory.construct(env)
            self._set_up()

    def _set_up(self) -> None:
        # Two processes that make a new file at once can each find it locked, without waiting.
        for tries_left in reversed(range(20)):
            try:
                self.logs = self._factory.application_recorder()
                self.snapshots = self._factory.aggregate_recorder("snapshots")
                if not self.logs.select_events(_STAMP.originator_id):
                    self.logs.insert_events([_STAMP])
            except (IntegrityError, PersistenceError, sqlite3.OperationalError) as error:
                if not tries_left or not (
                    isinstance(error, IntegrityError) or "lock" in str(error)
                ):
                    raise
                time.sleep(0.05)
            else:
                return

    def select(
        self,
        log: str,
        *,
        after: int | None = None,
        upto: int | None = None,
        last: bool = False,
        recorder: AggregateRecorder | None = None,
    ) -> Sequence[StoredEvent]:
        with self._failures():
            return (recorder or self.logs).select_events(
                log, gt=after, lte=upto, desc=last, limit=1 if last else None
            )

    def insert(self, rows: list[StoredEvent], recorder: AggregateRecorder | None = None) -> None:
        """All of the rows, over any number of logs, or none."""
        with self._failures():
            try:
                (recorder or self.logs).insert_events(rows)
            except IntegrityError:
                raise Conflict from None

    def changes(self, after: int, limit: int, *topics: str) -> Sequence[Notification]:
        """Rows of every log, in the order in which they were written."""
        with self._failures():
            return self.logs.select_notifications(after + 1, limit, topics=topics)

    def last_change(self) -> int:
        with self._failures():
            return self.logs.max_notification_id() or 0

    def mark_of(self, change: int) -> str:
        """Tells this history from another that has reached the same position."""
        rows = self.changes(max(change - 8, 0), min(change, 8) or 1)
        seen = [(row.id, row.originator_id, row.state) for row in rows if row.id <= change]
        return hashlib.sha256(repr(seen).encode()).hexdigest()

    def tables_path(self) -> Path:
        if self.path is None:
            raise StoreDown("Games in memory have no read tables.")
        return self.path.with_name(f"{self.path.stem}-tables.db")

    def close(self) -> None:
        self._factory.close()

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except (PersistenceError, sqlite3.Error, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) and error.strerror else error
            raise StoreDown(f"Cannot use the database {self.path}: {cause}.") from error


def _check_ours(path: Path) -> None:
    """Look before eventsourcing does, since it would add its tables to any SQLite file."""
    if path.is_dir():
        raise StoreDown(f"{path} is a folder. Give the path of a database file.")
    if not path.exists() or not path.stat().st_size:
        return
    foreign = StoreDown(f"{path} is not a hongo database, so it was left untouched.")
    with closing(sqlite3.connect(path, timeout=LOCK_SECONDS)) as db:
        try:
            rows = db.execute("SELECT name FROM sqlite_master WHERE type='table'").fetchall()
        except sqlite3.DatabaseError as error:
            raise foreign if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB else error from None
        tables = {name for (name,) in rows}
        if "stored_events" not in tables:
            if tables:
                raise foreign
            return
        first = db.execute("SELECT * FROM stored_events ORDER BY rowid LIMIT 1").fetchone()
        if first is None and tables <= _TABLES:
            return
        if first is None or first[2:3] != (_STAMP.topic,):
            raise foreign
        query = "SELECT max(CAST(state AS INTEGER)) FROM stored_events WHERE originator_id='hongo'"
        if (found := db.execute(query).fetchone()[0]) > FORMAT:
            raise StoreDown(f"{path} has format {found}, from a newer hongo. This reads {FORMAT}.")
