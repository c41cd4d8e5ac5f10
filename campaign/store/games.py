"""Reading stored games."""

import threading
import zlib
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress

import msgspec
from eventsourcing.persistence import StoredEvent

from battles.engine.errors import Damaged, NotFound, suggestion
from battles.engine.log import SNAPSHOT_EVERY, Log
from battles.engine.records import Entry, Record
from battles.engine.state import State
from battles.engine.words import UMPIRE
from campaign.store.covers import Cover, CoverEvent, digest
from campaign.store.database import Conflict, Database, StoreDown

GAMES = "games"
# Snapshots are only a shortcut. Change this with the shape of State, and old ones go unread.
SNAPSHOT = "snapshot-1"
STATES_KEPT = 512


class _WithRecord(msgspec.Struct):
    record: Record


class Request(msgspec.Struct, frozen=True):
    """What a request key was first used for, and the answer that it got."""

    body: str
    seq: int


_entry = msgspec.json.Decoder(Entry).decode
_with_record = msgspec.json.Decoder(_WithRecord).decode
_cover_event = msgspec.json.Decoder(CoverEvent).decode
_state = msgspec.json.Decoder(State).decode


def entries_log(id: str) -> str:
    return f"game:{id}"


def cover_log(id: str) -> str:
    return f"cover:{id}"


def request_log(id: str, seat: str, key: str) -> str:
    return f"request:{id}:{seat}:{digest(key)}"


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        # Logs only grow, so a state once worked out stays true of its record.
        self._states: OrderedDict[tuple[str, str], State] = OrderedDict()
        self._lock = threading.Lock()

    def ids(self) -> list[str]:
        """Every game, oldest first."""
        return [row.state.decode() for row in self.database.select(GAMES)]

    def find(self, id: str) -> "Game | None":
        if not (rows := self.database.select(cover_log(id))):
            return None
        try:
            return Game(self, Cover(id).extend(_cover_event(row.state) for row in rows))
        except msgspec.MsgspecError as error:
            raise Damaged(f"The seed or the links of game {id} are damaged: {error}.") from None

    def game(self, id: str) -> "Game":
        if game := self.find(id):
            return game
        raise NotFound(f"There is no game {id[:80]!r}.")

    def resolve(self, prefix: str) -> str:
        """The id that an id, or a unique start of one, means."""
        ids = self.ids()
        found = (
            [prefix] if prefix in ids else [id for id in ids if prefix and id.startswith(prefix)]
        )
        if len(found) > 1:
            raise NotFound(f"Several games start with {prefix!r}: {', '.join(found[:8])}.")
        if not found:
            raise NotFound(f"There is no game {prefix!r}.{suggestion(prefix, ids)}")
        return found[0]

    def request(self, id: str, seat: str, key: str) -> Request | None:
        rows = self.database.select(request_log(id, seat, key))
        return msgspec.json.decode(rows[0].state, type=Request) if rows else None

    def changed_since(self, cursor: int) -> tuple[set[str], int]:
        """The games whose records or links have changed, and the next cursor."""
        rows = self.database.changes(cursor, 1000)
        logs = (str(row.originator_id).split(":") for row in rows)
        return {log[1] for log in logs if len(log) > 1}, rows[-1].id if rows else cursor

    def all_changed_since(self, cursor: int) -> set[str]:
        changed: set[str] = set()
        while (found := self.changed_since(cursor))[1] != cursor:
            changed, cursor = changed | found[0], found[1]
        return changed

    def recall(self, id: str, seat: str) -> State | None:
        return self._states.get((id, seat))

    def remember(self, id: str, seat: str, state: State) -> None:
        with self._lock:
            self._states[id, seat] = state
            self._states.move_to_end((id, seat))
            if len(self._states) > STATES_KEPT:
                self._states.popitem(last=False)


class Game(Log):
    """A stored game, as far as it had got when it was opened."""

    def __init__(self, store: Store, cover: Cover) -> None:
        self.store = store
        self.cover = cover
        self.id = cover.id
        self.seed = cover.seed
        if not (last := store.database.select(entries_log(self.id), last=True)):
            raise Damaged(f"Game {self.id} has lost its records.")
        self._last = last[0]

    @property
    def seq(self) -> int:
        return self._last.originator_version

    @property
    def head(self) -> str:
        return self._read(self._last).hash

    def rows(self, after: int = -1, upto: int | None = None) -> Sequence[StoredEvent]:
        upto = self.seq if upto is None else min(upto, self.seq)
        return self.store.database.select(entries_log(self.id), after=after, upto=upto)

    def entries(self, after: int = -1, upto: int | None = None) -> list[Entry]:
        return [self._read(row) for row in self.rows(after, upto)]

    def records(self, after: int = -1, upto: int | None = None) -> list[Record]:
        records = []
        for seq, row in enumerate(self.rows(after, upto), after + 1):
            try:
                record = _with_record(row.state).record
            except (msgspec.MsgspecError, UnicodeError, TypeError) as error:
                raise self._damaged(row.originator_version, str(error)) from None
            if record.seq != seq:
                raise self._damaged(seq, "it is missing")
            records.append(record)
        if (seq := after + 1 + len(records)) <= min(self.seq, self.seq if upto is None else upto):
            raise self._damaged(seq, "it is missing")
        return records

    def state(self, at: int | None = None, seat: str = UMPIRE) -> State:
        state = super().state(at, seat)
        if state.seq == self.seq:
            self.store.remember(self.id, seat, state)
        return state

    def snapshot(self, seat: str, upto: int) -> State | None:
        recent = self.store.recall(self.id, seat)
        if recent and 0 <= upto - recent.seq < SNAPSHOT_EVERY:
            return recent
        database = self.store.database
        log = f"{SNAPSHOT}:{self.id}:{seat}"
        while rows := database.select(log, upto=upto, last=True, recorder=database.snapshots):
            # zlib's checksum catches a damaged snapshot, and an earlier one serves instead.
            with suppress(zlib.error, msgspec.MsgspecError, TypeError):
                return _state(zlib.decompress(rows[0].state))
            upto = rows[0].originator_version - 1
        return None

    def take_snapshots(self, after: int) -> None:
        """One for each seat at every hundredth record. The game is safe without them."""
        database = self.store.database
        for seq in range(max(after, 0) // SNAPSHOT_EVERY + 1, self.seq // SNAPSHOT_EVERY + 1):
            seq *= SNAPSHOT_EVERY
            with suppress(Conflict, StoreDown):
                rows = [
                    StoredEvent(
                        f"{SNAPSHOT}:{self.id}:{seat}",
                        seq,
                        "hongo.snapshot",
                        zlib.compress(msgspec.json.encode(self.state(seq, seat)), 1),
                    )
                    for seat in self.state(seq).all_seats
                ]
                database.insert(rows, database.snapshots)

    def _read(self, row: StoredEvent) -> Entry:
        try:
            return _entry(row.state)
        except (msgspec.MsgspecError, UnicodeError, TypeError) as error:
            raise self._damaged(row.originator_version, str(error)) from None

    def _damaged(self, seq: int, why: str) -> Damaged:
        return Damaged(f"Record {seq} of game {self.id} is damaged: {why}.", seq=seq)
