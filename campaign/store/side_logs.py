"""Small logs kept beside a game's, which are backed up with it, and which no hash covers.

Each row is a JSON object, so that it can later gain a field with a default.
"""

from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

import msgspec
from eventsourcing.persistence import StoredEvent

from battles.engine.schema.errors import Damaged, Refused
from campaign.store.database import Database

T = TypeVar("T")


class SideLogs(Generic[T]):
    """The logs of one kind, each under a key such as a game's id. A key has no colon."""

    def __init__(self, kind: str, row_type: Any, *, is_shown: bool = False) -> None:
        """A kind that `is_shown` wakes its game's streams. That is part of its stored name."""
        self.kind, self.topic = kind, f"hongo.{kind}"
        self._stem = f"{kind}:" if is_shown else f"{kind}/"
        self._decode = msgspec.json.Decoder(row_type).decode

    def row(self, key: str, version: int, value: T) -> StoredEvent:
        """For `Batch.keep`. If a rival has taken that version, the whole batch fails."""
        # Only decoding checks a field's bounds, and one row past them would spoil its whole log.
        try:
            self._decode(data := msgspec.json.encode(value))
        except msgspec.ValidationError as error:
            raise Refused(f"The {self.kind} cannot hold this: {error}.") from None
        return StoredEvent(self._stem + key, version, self.topic, data)

    def read(self, database: Database, key: str, *, last: bool = False) -> list[tuple[int, T]]:
        """A log's rows, or only its last, each with its version."""
        rows = database.select(self._stem + key, last=last)
        try:
            return [(version, self._decode(data)) for version, data in rows]
        except (msgspec.MsgspecError, UnicodeError) as error:
            raise Damaged(f"The {self.kind} kept for {key} is damaged: {error}.") from None

    def latest(self, database: Database, key: str) -> tuple[int, T | None]:
        """The version that the next row takes, and the last row."""
        rows = self.read(database, key, last=True)
        return (rows[0][0] + 1, rows[0][1]) if rows else (0, None)

    def faults(self, database: Database) -> Iterator[str]:
        """What is wrong with any log of this kind."""
        for key in sorted(self.written_since(database, 0)[0]):
            try:
                if any(version != n for n, (version, _) in enumerate(self.read(database, key))):
                    yield f"The {self.kind} kept for {key} is damaged: a part is missing."
            except Damaged as error:
                yield error.message

    def blanked(self, database: Database, key: str, blank: Callable[[T], T]) -> list[StoredEvent]:
        """For `Batch.erase`, each row that `blank` changes. Its topic must be `ERASABLE`."""
        rows = self.read(database, key)
        return [self.row(key, n, blank(row)) for n, row in rows if blank(row) != row]

    def written_since(self, database: Database, cursor: int) -> tuple[set[str], int]:
        """The keys of the logs that have grown since a position, and the next position."""
        keys: set[str] = set()
        end = database.last_change()
        while cursor < end and (rows := database.changes(cursor, 1000, self.topic)):
            keys |= {str(row.originator_id).removeprefix(self._stem) for row in rows}
            cursor = rows[-1].id
        return keys, max(cursor, end)
