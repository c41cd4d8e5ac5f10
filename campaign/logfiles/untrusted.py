"""A log file is untrusted: its seed comes with it, so anybody can give nonsense a valid chain."""

import re
from collections.abc import Iterable, Sequence

import msgspec

from battles.engine.log.dice import faces_of
from battles.engine.log.events import Drew, Rolled, Seated
from battles.engine.log.fold import fold
from battles.engine.log.records import Entry, Record
from battles.engine.log.state import State
from battles.engine.schema.errors import HongoError, Refused, RulesFault
from battles.engine.schema.types import MOST_SEATS, SPECTATOR, UMPIRE
from battles.engine.umpire.replay import Broken, read_records
from campaign import limits
from campaign.store.games import Store

DEEPEST = 64
LARGEST_NUMBER = 2**53
MOST_DICE = 10_000

_is_id = re.compile(r"[a-z0-9][a-z0-9_-]{0,59}").fullmatch


def read_untrusted(entries: Sequence[Entry], start: int, state: State) -> list[Record]:
    """Records from `start` on that the engine can fold, within its limits. Each is tried on
    `state`, as those before it were. Raises Broken."""
    for seq, entry in enumerate(entries[start:], start):
        try:
            limits.check_record(bytes(entry.record))
            _check_plain([msgspec.json.decode(entry.record)], 0)
        except (Refused, ValueError, RecursionError) as error:
            raise Broken(seq, f"it cannot be read: {str(error).rstrip('.')}") from None
    records = read_records(entries, start)
    for record in records:
        try:
            _check_events(record)
            # Voids are passed over, so this state is of use only to try each record on.
            if not record.void:
                fold(state, record)
        except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
            raise Broken(record.seq, f"it makes no sense: {error}") from None
        if len(state.seats) > MOST_SEATS:
            raise Broken(record.seq, f"it has more than {MOST_SEATS} seats")
    return records


def _check_plain(values: Iterable[object], depth: int) -> None:
    if depth > DEEPEST:
        raise ValueError(f"it is nested more than {DEEPEST} deep")
    for value in values:
        if type(value) is str:
            continue
        if type(value) is dict:
            _check_plain(value.values(), depth + 1)
        elif type(value) is list:
            _check_plain(value, depth + 1)
        elif type(value) is float or (type(value) is int and abs(value) > LARGEST_NUMBER):
            raise ValueError("it holds a number that no game has")


def _check_events(record: Record) -> None:
    if not isinstance(record.input.get("type"), str):
        raise ValueError("its input has no type")
    if any(not 0 < paused.question.dice.count <= MOST_DICE for paused in record.pauses):
        raise ValueError("it waits for an impossible number of dice")
    for event in record.events:
        if isinstance(event, Seated):
            if not _is_id(event.seat) or event.seat in (UMPIRE, SPECTATOR):
                raise ValueError(f"{event.seat[:60]!r} cannot be a seat")
        elif isinstance(event, Rolled | Drew):
            die = event.die if isinstance(event, Rolled) else event.left
            if not faces_of(die):
                raise ValueError("it has a die with no faces")


def blame(store: Store, id: str, error: Exception) -> Exception:
    """What to report for a failure in a game. In an imported one, a fault is likely the file's."""
    if isinstance(error, HongoError) and not isinstance(error, RulesFault):
        return error
    try:
        game = store.find(id)
    except HongoError:
        return error
    if not (game and game.metadata.imported):
        return error
    cause = error.message if isinstance(error, RulesFault) else f"({type(error).__name__})"
    return Refused(
        f"Game {id} came from a log file, and holds something that makes no sense here. {cause} "
        "`hongo verify` names the record, and the umpire can rewind to before it."
    )
