"""A database for games that nobody keeps, such as a simulation's."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Sequence

from eventsourcing.persistence import StoredEvent
from eventsourcing.popo import POPOAggregateRecorder, POPOApplicationRecorder

from campaign.store.database import Database, PictureChange, Row, stamp


class Memory(Database):
    def __init__(self) -> None:
        self.logs = POPOApplicationRecorder()
        self.snapshots = POPOAggregateRecorder()
        # The recorders look through a whole log for any part of it, so that without this index
        # the time to import a game grows with the square of its length.
        self._rows: defaultdict[str, list[Row]] = defaultdict(list)
        self.insert([stamp(1)])

    def insert(
        self,
        rows: Sequence[StoredEvent],
        *,
        snapshots: bool = False,
        erased: Sequence[StoredEvent] = (),
        pictures: Sequence[PictureChange] = (),
    ) -> None:
        for change in pictures:
            self.change_pictures(change)
        super().insert(rows, snapshots=snapshots)
        for row in rows:
            insort(self._rows[str(row.originator_id)], (row.originator_version, row.state))
        for row in erased:
            log = self._rows[str(row.originator_id)]
            log[bisect_left(log, (row.originator_version,))] = row.originator_version, row.state

    def select(
        self,
        log: str,
        *,
        after: int = -1,
        upto: int | None = None,
        last: bool = False,
        snapshots: bool = False,
    ) -> Sequence[Row]:
        rows = self._rows.get(log, [])
        start = bisect_left(rows, (after + 1,))
        end = len(rows) if upto is None else bisect_left(rows, (upto + 1,))
        return rows[max(start, end - 1) if last else start : end]
