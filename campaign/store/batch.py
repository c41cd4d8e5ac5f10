"""Writing: any number of changes to any number of games, stored whole or not at all."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

import msgspec
from eventsourcing.persistence import StoredEvent

from battles.engine.log.history import SNAPSHOT_EVERY
from battles.engine.log.records import FORMAT, Entry, Record
from battles.engine.log.seeds import canonical, chain
from battles.engine.log.state import State
from battles.engine.schema.errors import HongoError
from battles.engine.schema.types import UMPIRE
from campaign import limits
from campaign.store.database import PictureChange
from campaign.store.games import (
    GAMES,
    Game,
    Request,
    Store,
    entries_log,
    metadata_log,
    request_log,
)
from campaign.store.metadata import FORMATS, Metadata, MetadataEvent, Opened
from campaign.store.pictures import deleting, putting

ENTRY = "hongo.entry"


class _Format(msgspec.Struct):
    format: int = 1


_format_in = msgspec.json.Decoder(_Format).decode


class Batch:
    """Each row names the position that it expects, so a rival writer makes the commit fail."""

    def __init__(self, store: Store, now: datetime | None = None) -> None:
        self.store = store
        self.now = now or datetime.now(UTC)
        self._rows: list[StoredEvent] = []
        self._erased: list[StoredEvent] = []
        self._pictures: list[PictureChange] = []
        self._leaves_traces = False
        self._states: dict[str, State] = {}
        self._wants_snapshots: dict[str, int] = {}
        self._listed: int | None = None
        self._format = 1
        self._assumed: Game | None = None
        self._written: list[Game] = []

    def game(self, id: str) -> Game:
        """A game to append to. If a rival has added to it unseen, the commit will fail."""
        game = self.store.as_last_written(id)
        # Closing a game again appends nothing to it, so no commit would show it to be out of date.
        if game is None or game.state().closed:
            return self.store.game(id)
        self._assumed = game
        return game

    def assumed_wrongly(self) -> bool:
        """Whether a refusal came from a game that has since moved on."""
        game = self._assumed
        return game is not None and self.store.game(game.id).seq != game.seq

    def open(self, id: str, seed: str) -> Metadata:
        if self._listed is None:
            last = self.store.database.select(GAMES, last=True)
            self._listed = last[0][0] + 1 if last else 0
        self._rows.append(StoredEvent(GAMES, self._listed, "hongo.game", id.encode()))
        self._listed += 1
        metadata = Metadata(id)
        self.note(metadata, Opened(seed))
        return metadata

    def note(self, metadata: Metadata, event: MetadataEvent) -> None:
        row = StoredEvent(
            metadata_log(metadata.id), metadata.length, "hongo.cover", canonical(event)
        )
        self._rows.append(row)
        self._format = max(self._format, FORMATS.get(type(event), 1))
        metadata.extend([event])

    def append(self, game: Game | Metadata, records: Sequence[Record], state: State) -> None:
        """Add records to a game, or the first ones to one just opened."""
        limits.check_size(state, game.state() if isinstance(game, Game) else None)
        previous = game.head if isinstance(game, Game) else ""
        now = self.now.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        entries = []
        for record in records:
            limits.check_record(data := canonical(record))
            previous = chain(game.seed, previous, data)
            entries.append(Entry(now, previous, msgspec.Raw(data)))
        self.add(game.id, records[0].seq, entries)
        self._states[game.id] = state
        if isinstance(game, Game):
            last = state.seq, self._rows[-1].state
            self._written.append(Game(self.store, game.metadata, last))

    def add(self, id: str, first: int, entries: Sequence[Entry]) -> None:
        self._rows += [
            StoredEvent(entries_log(id), seq, ENTRY, msgspec.json.encode(entry))
            for seq, entry in enumerate(entries, first)
        ]
        if self.store.database.format < FORMAT:
            self._format = max(self._format, *(_format_in(e.record).format for e in entries))
        if (first + len(entries) - 1) // SNAPSHOT_EVERY > max(first - 1, 0) // SNAPSHOT_EVERY:
            self._wants_snapshots[id] = first - 1

    def remember(self, id: str, seat: str, key: str, request: Request) -> None:
        row = StoredEvent(request_log(id, seat, key), 0, "hongo.request", canonical(request))
        self._rows.append(row)

    def keep(self, row: StoredEvent) -> None:
        """Add a row of a side log. The first release has none, so it must refuse the database."""
        self._rows.append(row)
        self._format = max(self._format, 2)

    def erase(self, rows: Sequence[StoredEvent]) -> None:
        """Put these in the place of a side log's rows. With none, the files are still scrubbed."""
        self._erased += rows
        self._leaves_traces = True

    def put_picture(self, owner: str, hash: str, data: bytes) -> None:
        self._pictures.append(putting(owner, hash, data))

    def delete_picture(self, owner: str, hash: str) -> None:
        self._pictures.append(deleting(hash, owner))
        self._leaves_traces = True

    def commit(self) -> None:
        database = self.store.database
        if self._rows or self._erased or self._pictures:
            rows = [*database.stamps_for(self._format), *self._rows]
            database.insert(rows, erased=self._erased, pictures=self._pictures)
        for id, state in self._states.items():
            self.store.remember(id, UMPIRE, state)
        for game in self._written:
            self.store.wrote(game)
        for id, after in self._wants_snapshots.items():
            # The records are in, so nothing that goes wrong now may look like a failure.
            with suppress(HongoError), limits.Deadline(limits.seconds_for(len(self._rows))):
                self.store.game(id).take_snapshots(after)
        if self._leaves_traces:
            database.scrub()
