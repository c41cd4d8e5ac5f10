"""Group commit: threads that write at the same moment share one sync to disk."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from eventsourcing.persistence import StoredEvent

from campaign.store.database import Conflict, StoreDown


@dataclass
class _Write:
    rows: Sequence[StoredEvent]
    done: bool = False
    error: Exception | None = None


class GroupCommit:
    """`insert` stores rows whole or not at all. No thread returns before its own are stored."""

    def __init__(self, insert: Callable[[Sequence[StoredEvent]], None]) -> None:
        self._insert = insert
        self._waiting: list[_Write] = []
        self._busy = False
        self._changed = threading.Condition()

    def insert(self, rows: Sequence[StoredEvent]) -> None:
        own, group = _Write(rows), []
        with self._changed:
            self._waiting.append(own)
            self._changed.wait_for(lambda: own.done or not self._busy)
            if not own.done:
                group, self._waiting, self._busy = self._waiting, [], True
        if group:
            self._lead(group)
        if own.error:
            raise own.error

    def _lead(self, group: list[_Write]) -> None:
        for write in group:
            write.error = StoreDown(
                "The write was cut short. It may have been written: look first."
            )
        try:
            self._commit(group)
        finally:
            with self._changed:
                for write in group:
                    write.done = True
                self._busy = False
                self._changed.notify_all()

    def _commit(self, group: list[_Write]) -> None:
        error = None
        try:
            self._insert([row for write in group for row in write.rows])
        except (Conflict, StoreDown) as failure:
            error = failure
        for write in group:
            # One that met a rival must not fail the rest.
            if isinstance(error, Conflict) and len(group) > 1:
                self._commit([write])
            else:
                write.error = error
