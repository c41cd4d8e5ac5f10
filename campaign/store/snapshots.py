"""Snapshots: each seat's state at every hundredth record. A game is safe without them."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress

import msgspec
from eventsourcing.persistence import StoredEvent

from battles.engine.log.history import SNAPSHOT_EVERY, Log
from battles.engine.log.records import Record
from battles.engine.log.state import State
from battles.engine.schema.types import UMPIRE
from campaign.store.database import Row

# Change this with the shape of State, and old snapshots go unread.
SNAPSHOT = "snapshot-2"
_MOST_SEATS = 12

_state = msgspec.json.Decoder(State).decode


def is_due(state: State, seat: str) -> bool:
    """In a large club, a seat's snapshot is taken only when that seat looks."""
    return seat == UMPIRE or (len(state.seats) <= _MOST_SEATS and seat in state.all_seats)


def log_of(id: str, seat: str) -> str:
    return f"{SNAPSHOT}:{id}:{seat}"


def unpack(row: Row) -> State | None:
    """None if it is damaged, which zlib's checksum shows."""
    with suppress(zlib.error, msgspec.MsgspecError, UnicodeError):
        if (state := _state(zlib.decompress(row[1]))).seq == row[0]:
            return state
    return None


def pack(id: str, seat: str, state: State) -> StoredEvent:
    data = zlib.compress(msgspec.json.encode(state), 1)
    return StoredEvent(log_of(id, seat), state.seq, "hongo.snapshot", data)


class Afresh(Log):
    """A game as its records alone give it, whatever snapshots are stored."""

    def __init__(self, game: Log) -> None:
        self._game = game
        self.states: list[State] = []

    @property
    def seq(self) -> int:
        return self._game.seq

    def records(self, after: int = -1, upto: int | None = None) -> Sequence[Record]:
        return self._game.records(after, upto)

    def to_fold(self, after: int, upto: int) -> Sequence[Record]:
        return self._game.to_fold(after, upto)

    def snapshot(self, seat: str, upto: int) -> State | None:
        reached = min(upto // SNAPSHOT_EVERY, len(self.states))
        return self.states[reached - 1] if reached else None


def true_states(game: Log, seat: str) -> Iterator[State]:
    """What each of a seat's snapshots should hold."""
    log = Afresh(game)
    for seq in range(SNAPSHOT_EVERY, game.seq + 1, SNAPSHOT_EVERY):
        log.states.append(log.state(seq, seat))
        yield log.states[-1]
