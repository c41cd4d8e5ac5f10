"""What the store needs of a database, and its failures as ones that a user can act on."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from eventsourcing.persistence import (
    AggregateRecorder,
    ApplicationRecorder,
    IntegrityError,
    Notification,
    PersistenceError,
    StoredEvent,
)

from battles.engine.log.records import FORMAT
from battles.engine.schema.errors import HongoError
from campaign.store.locations import Location

T = TypeVar("T")
Row = tuple[int, bytes]
# A change to the table `pictures`, as SQLite spells it, and its values.
PictureChange = tuple[str, tuple[object, ...]]

LOCK_SECONDS = 10
_STAMPS = "hongo"
# The topic of a row that says how far a seat has read.
READ_MARK = "hongo.read"
# The topics whose rows may have words or a URL erased. Each such row keeps its `id`.
ERASABLE = ("hongo.album", "hongo.destinations")

_LOCKED = "another program has it locked. Nothing was written; try again"
_PLAINER = {
    "database is locked": _LOCKED,
    "canceling statement due to lock timeout": _LOCKED,
    "database or disk is full": "the disk is full",
    "disk I/O error": "disk I/O error. The disk may be full, or over its quota",
    "database disk image is malformed": "the file is damaged. Restore a backup",
}


class StoreDown(HongoError):
    """The database cannot be used just now, or is not one of ours."""

    def __init__(self, message: str, location: object = None) -> None:
        super().__init__(message)
        self.public = message.replace(f" {location}", "") if location else message


class Conflict(Exception):
    """Another writer got there first. Nothing was written."""


def cause_of(error: Exception) -> str:
    cause = str(getattr(error, "strerror", None) or error).strip().partition("\n")[0].rstrip(".")
    return _PLAINER.get(cause, cause)


def stamp(format: int) -> StoredEvent:
    """The row that says that a database needs a reader of this format."""
    return StoredEvent(_STAMPS, format - 1, "hongo.format", str(format).encode())


class Database:
    """Logs and snapshots, each on one of eventsourcing's recorders."""

    location: Location | None = None
    # As it was when last read. Another process may have raised it since.
    format = 1
    logs: ApplicationRecorder
    snapshots: AggregateRecorder
    failures: tuple[type[Exception], ...] = (PersistenceError, OSError)

    def select(
        self,
        log: str,
        *,
        after: int = -1,
        upto: int | None = None,
        last: bool = False,
        snapshots: bool = False,
    ) -> Sequence[Row]:
        recorder, limit = self.snapshots if snapshots else self.logs, 1 if last else None
        rows = self.read(
            lambda: recorder.select_events(log, gt=after, lte=upto, desc=last, limit=limit)
        )
        return [(row.originator_version, _as_bytes(row.state)) for row in rows]

    def insert(
        self,
        rows: Sequence[StoredEvent],
        *,
        snapshots: bool = False,
        erased: Sequence[StoredEvent] = (),
        pictures: Sequence[PictureChange] = (),
    ) -> None:
        """All of the rows, over any number of logs, with any changes to pictures, or nothing.

        Those that are `erased` take the place of the rows with the same logs and versions.
        """
        with self.writing():
            recorder = self.snapshots if snapshots else self.logs
            recorder.insert_events(rows, erased=erased, pictures=pictures)

    @contextmanager
    def writing(self) -> Iterator[None]:
        # A newer hongo may have raised the format since this one opened the database.
        self.read_format()
        try:
            yield
        except IntegrityError:
            raise Conflict from None
        except self.failures as error:
            raise self.down(error, writing=True) from error

    def changes(self, after: int, limit: int, *topics: str) -> Sequence[Notification]:
        """Rows of every log, in the order in which they were written."""
        return self.read(lambda: self.logs.select_notifications(after + 1, limit, topics=topics))

    def last_change(self) -> int:
        return self.read(self.logs.max_notification_id) or 0

    def last_write(self) -> int:
        """The last change that is more than a read mark."""
        for after in range(self.last_change() - 100, -100, -100):
            rows = self.changes(max(after, 0), 100)
            if written := [row.id for row in rows if row.topic != READ_MARK]:
                return written[-1]
        return 0

    def mark_of(self, change: int) -> str:
        """Tells this history from another that has reached the same position."""
        rows = self.changes(max(change - 8, 0), 8)
        seen = [(row.id, row.originator_id, _lasting(row)) for row in rows if row.id <= change]
        return hashlib.sha256(repr(seen).encode()).hexdigest()

    def read(self, reading: Callable[[], T]) -> T:
        try:
            return reading()
        except self.failures as error:
            raise self.down(error) from error

    def down(self, error: Exception, *, writing: bool = False) -> StoreDown:
        doing = "write to" if writing else "use"
        message = f"Cannot {doing} the database {self.location}: {cause_of(error)}."
        return StoreDown(message, self.location)

    def stamps_for(self, format: int) -> list[StoredEvent]:
        """The rows that must be written together with a record of this format."""
        if format <= self.format or format <= self.read_format():
            return []
        return [stamp(format)]

    def read_format(self) -> int:
        return self.check_format(data for _, data in self.select(_STAMPS))

    def check_format(self, stamps: Iterable[bytes]) -> int:
        known = {stamp(format).state: format for format in range(1, FORMAT + 1)}
        for data in stamps:
            if data not in known:
                found = data.decode(errors="replace")[:20]
                raise StoreDown(
                    f"The database {self.location} has format {found}, from a newer hongo, and "
                    f"this one reads up to {FORMAT}. It was left untouched.",
                    self.location,
                )
            self.format = max(self.format, known[data])
        return self.format

    def forget_snapshots(self, log: str) -> None:
        raise NotImplementedError

    def read_pictures(self, select: str, *values: object) -> Sequence[Sequence[Any]]:
        """Rows of the table `pictures`. SQLite's is made with its first row."""
        return []

    def change_pictures(self, change: PictureChange) -> None:
        raise StoreDown("Games in memory hold no pictures.")

    def scrub(self) -> None:
        """Clear what erased words and deleted pictures have left in the database's files."""

    def load(self, after: int, rows: Iterable[Notification]) -> None:
        """Add another database's rows, at the same positions, if this still ends at `after`.

        A recorder would number them afresh, and close the gaps that feed cursors count on.
        Any read marks that come later than `after` give way to them.
        """
        raise NotImplementedError

    def tables_path(self) -> Path:
        return self.beside("tables.db")

    def beside(self, name: str) -> Path:
        """Where this machine keeps a file that goes with the database."""
        raise StoreDown("Games in memory have no read tables.")

    def faults(self) -> list[str]:
        """What the database's own check finds wrong with its pages."""
        return []

    def close(self) -> None:
        pass


def _lasting(row: Notification) -> object:
    """What erasing leaves as it was."""
    if row.topic in ERASABLE:
        with suppress(ValueError, LookupError, TypeError, msgspec.MsgspecError):
            return msgspec.json.decode(row.state)["id"]
    return row.state


def _as_bytes(state: object) -> bytes:
    """SQLite lets a damaged row hold text, a number or nothing."""
    return state if isinstance(state, bytes) else str(state).encode()
