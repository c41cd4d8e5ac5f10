"""A database in PostgreSQL, which any number of processes and machines can share."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from inspect import unwrap
from pathlib import Path
from typing import Any, TypeVar

import psycopg
from eventsourcing.persistence import Notification, OperationalError, PersistenceError, StoredEvent
from eventsourcing.postgres import (
    PostgresAggregateRecorder,
    PostgresApplicationRecorder,
    PostgresDatastore,
)
from platformdirs import user_data_path
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row
from psycopg_pool import PoolTimeout

from campaign.store import database
from campaign.store.database import Conflict, Database, PictureChange, StoreDown, stamp
from campaign.store.locations import Url

T = TypeVar("T")

CONNECT_SECONDS = 3.0
MOST_CONNECTIONS = 10

_DEFAULTS = {"connect_timeout": 5, "tcp_user_timeout": 30_000, "application_name": "hongo"}
# Or else psycopg gives bytes for text, from a database in SQL_ASCII.
_DEFAULTS |= {"client_encoding": "UTF8"}
_SETTING_UP = int.from_bytes(b"hongo")
_PICTURES = """CREATE TABLE hongo_pictures (
    hash text NOT NULL, owner text NOT NULL, data bytea NOT NULL, PRIMARY KEY (hash, owner))"""


# eventsourcing tries each call ten times. An insert whose answer was lost would then meet its own
# rows, look like a rival's, and have its input accepted twice.
class _Logs(PostgresApplicationRecorder):
    insert_events = unwrap(PostgresApplicationRecorder.insert_events)
    select_events = unwrap(PostgresApplicationRecorder.select_events)
    select_notifications = unwrap(PostgresApplicationRecorder.select_notifications)
    max_notification_id = unwrap(PostgresApplicationRecorder.max_notification_id)

    def _insert_events(
        self, curs: psycopg.Cursor[Any], stored_events: Sequence[StoredEvent], **also: Any
    ) -> None:
        """The library's place for whatever else belongs in the same transaction."""
        if also["erased"] or also["pictures"]:
            # Two writers that changed rows before they took the lock would wait for each other.
            self._lock_table(curs)
        update = "UPDATE hongo_events SET state=%s WHERE originator_id=%s AND originator_version=%s"
        for row in also["erased"]:
            curs.execute(update, [row.state, row.originator_id, row.originator_version])
        for statement, values in also["pictures"]:
            curs.execute(_spelt(statement), values)


class _Snapshots(PostgresAggregateRecorder):
    insert_events = unwrap(PostgresAggregateRecorder.insert_events)
    select_events = unwrap(PostgresAggregateRecorder.select_events)


def _spelt(statement: str) -> str:
    """A statement about pictures is written for SQLite."""
    return statement.replace("pictures", "hongo_pictures").replace("?", "%s")


class Postgres(Database):
    failures = (PersistenceError, psycopg.Error, OSError)

    def __init__(self, url: Url) -> None:
        self.location = url
        try:
            settings: dict[str, Any] = _DEFAULTS | conninfo_to_dict(url.whole)
        except (psycopg.Error, ValueError):
            # Its message would quote the URL.
            form = "postgresql://USER:PASSWORD@HOST:PORT/NAME"
            raise StoreDown(f"The database URL cannot be read. Its form is {form}.") from None
        try:
            # A pool would only time out, where one connection says what is wrong.
            with psycopg.connect(**settings, autocommit=True) as db:
                self._set_up(db, settings)
        except (*self.failures, UnicodeError) as error:
            raise self.down(error) from None

    def _set_up(self, db: psycopg.Connection[Any], settings: dict[str, Any]) -> None:
        def one(sql: str, *values: object) -> Any:
            return next(iter(db.execute(sql, values)))[0]

        # Held until this connection closes, so that one process alone makes the tables.
        db.execute(f"SET statement_timeout = '{database.LOCK_SECONDS}s'")
        one("SELECT pg_advisory_lock(%s)", _SETTING_UP)
        stamps = []
        if one("SELECT to_regclass('hongo_events')"):
            query = "SELECT state FROM hongo_events WHERE originator_id = 'hongo'"
            self.check_format(stamps := [data for (data,) in db.execute(query)])
        self._datastore = datastore = PostgresDatastore(
            *("", "", "", "", ""),
            connect_timeout=CONNECT_SECONDS,
            idle_in_transaction_session_timeout=60,
            max_overflow=MOST_CONNECTIONS - 1,
            lock_timeout=database.LOCK_SECONDS,
            schema=one("SELECT current_schema()") or "",
            originator_id_type="text",
        )
        # The URL may hold more than eventsourcing has settings for, such as sslmode.
        datastore.pool.kwargs = settings | {"row_factory": dict_row}
        # After that the next request tries again, so no long back-off outlasts an outage.
        datastore.pool.reconnect_timeout = 1
        self.logs = logs = _Logs(datastore, events_table_name="hongo_events")
        self.snapshots = snapshots = _Snapshots(datastore, events_table_name="hongo_snapshots")
        if not stamps or not one("SELECT to_regclass('hongo_snapshots')"):
            logs.create_table()
            snapshots.create_table()
            for table in ("hongo_events", "hongo_snapshots"):
                db.execute(f"ALTER TABLE {table} ALTER state SET NOT NULL")
        if not one("SELECT to_regclass('hongo_pictures')"):
            db.execute(_PICTURES)
        if not stamps:
            self.insert([stamp(1)])

    def read(self, reading: Callable[[], T]) -> T:
        try:
            return reading()
        except OperationalError as error:
            if isinstance(error.__cause__, PoolTimeout):
                raise self.down(error) from error
        except self.failures as error:
            raise self.down(error) from error
        # After a restart every pooled connection is dead, and a read is safe to repeat.
        self._datastore.pool.check()
        return super().read(reading)

    def down(self, error: Exception, *, writing: bool = False) -> StoreDown:
        cause = error.__cause__
        if isinstance(cause, PoolTimeout):
            return super().down(OSError("it does not answer"), writing=writing)
        down = super().down(error, writing=writing)
        state = getattr(cause, "sqlstate", None) or "08"
        if writing and isinstance(cause, psycopg.OperationalError) and state[:2] in ("08", "57"):
            return StoreDown(f"{down.message} It may have been written: look first.", self.location)
        return down

    def forget_snapshots(self, log: str) -> None:
        def delete() -> None:
            with self._datastore.cursor() as cursor:
                cursor.execute("DELETE FROM hongo_snapshots WHERE originator_id = %s", [log])

        self.read(delete)

    def read_pictures(self, select: str, *values: object) -> Sequence[Sequence[Any]]:
        def rows() -> Sequence[Sequence[Any]]:
            with self._datastore.cursor() as cursor:
                return [tuple(row.values()) for row in cursor.execute(_spelt(select), values)]

        return self.read(rows)

    def change_pictures(self, change: PictureChange) -> None:
        """Without the logs' lock, which would hold up every game."""
        statement, values = change
        with self.writing(), self._datastore.transaction(commit=True) as cursor:
            cursor.execute(_spelt(statement), values)

    def scrub(self) -> None:
        """This frees the rows' space. PostgreSQL has no way to overwrite it, or its own log."""
        with self.writing(), self._datastore.cursor() as cursor:
            cursor.execute("VACUUM hongo_pictures")

    def load(self, after: int, rows: Iterable[Notification]) -> None:
        last = "SELECT max(notification_id) FROM hongo_events"
        columns = "notification_id, originator_id, originator_version, topic, state"
        try:
            with self._datastore.transaction(commit=True) as cursor:
                cursor.execute(f"SET LOCAL lock_timeout = '{database.LOCK_SECONDS}s'")
                cursor.execute("LOCK TABLE hongo_events IN EXCLUSIVE MODE")
                marks = "DELETE FROM hongo_events WHERE notification_id > %s AND topic = %s"
                cursor.execute(marks, [after, database.READ_MARK])
                if cursor.execute(last).fetchall() != [{"max": after}]:
                    raise Conflict
                with cursor.copy(f"COPY hongo_events ({columns}) FROM STDIN") as copy:
                    for r in rows:
                        copy.write_row(
                            (r.id, r.originator_id, r.originator_version, r.topic, r.state)
                        )
                sequence = "pg_get_serial_sequence('hongo_events', 'notification_id')"
                cursor.execute(f"SELECT setval({sequence}, ({last}))")
        except self.failures as error:
            raise self.down(error, writing=True) from error

    def beside(self, name: str) -> Path:
        own = hashlib.sha256(f"{self.location} {self._datastore.schema}".encode()).hexdigest()[:12]
        return user_data_path("hongo", appauthor=False) / f"postgres-{own}-{name}"

    def close(self) -> None:
        self._datastore.close()
