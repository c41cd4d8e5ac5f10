"""What going back does to a campaign's battles, in words for a preview."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from battles.engine.kit.musters import BATTLE, REPORTED, game_number, reported_in
from battles.engine.log.events import Mustered
from battles.engine.log.history import Log
from battles.engine.log.pieces import Piece
from battles.engine.log.records import Record
from battles.engine.log.state import State
from battles.engine.schema.types import Json


class Touched(Struct, frozen=True):
    battle: str
    text: str


class _History:
    """What some records say of each battle: how its table was laid, and its report."""

    def __init__(self, records: Iterable[Record]) -> None:
        self.tables: dict[str, Json] = {}
        self.reports: dict[str, Json] = {}
        for record in records:
            self.reports |= dict.fromkeys(reported_in(record), record.meant)
            for event in record.events:
                if isinstance(event, Mustered):
                    self.tables[event.piece] = event.scenario


def touched(log: Log, after: State, written: list[Record]) -> list[Touched]:
    """Each battle that is changed by some records, which start by voiding and lead to `after`."""
    now = log.state()
    was, will = ({p.id: p for p in s.pieces.values() if p.group == BATTLE} for s in (now, after))
    if not (was or will):
        return []
    # What stands both now and afterwards says the same of both, so only the rest is read.
    start = min(first for first, _ in {*now.voids} ^ {*after.voids})
    records = log.to_fold(start, log.seq)
    old = _History(r for r in records if now.voided_by(r.seq) is None)
    new = _History(r for r in (*records, *written) if after.voided_by(r.seq) is None)
    return [
        Touched(id, f"{battle.name} {text}.")
        for id, battle in {**was, **will}.items()
        for text in [
            *_how(was.get(id), will.get(id), old, new, now.battles_opened),
            *(
                f"gets the result that was entered for {was[it].name}"
                for it in _givers(id, old, new)
                if it in was
            ),
        ]
        or (["stands, but with other details"] if was.get(id) != will.get(id) else [])
    ]


def _how(
    was: Piece | None, will: Piece | None, old: _History, new: _History, opened: int
) -> Iterator[str]:
    had, has = (battle and game_number(battle) for battle in (was, will))
    if will is None:
        lost = ", and its result no longer counts" if was and was[REPORTED] else ""
        yield f"is no longer fought{lost}{'. Its game is set aside' if had else ''}"
        return
    if was is None:
        yield "is to be fought" if not will[REPORTED] else "counts, with its result"
    if had and had != has:
        yield "loses the game that was begun for it, which is set aside"
    if has and had != has:
        yield "gets a new table" if has > opened else "gets back the game that was begun for it"
    elif has and _forces(old, will) != _forces(new, will):
        yield "keeps its game as it was laid out, though other forces would now be sent to it"
    if was and was[REPORTED] and not will[REPORTED]:
        again = ". If its game is closed, close that again" if has and has == had else ""
        yield f"loses its result, and waits for one{again}"
    elif was and will[REPORTED] and old.reports.get(will.id) != new.reports.get(will.id):
        yield "has its report changed" if was[REPORTED] else "gets a result"


def _givers(id: str, old: _History, new: _History) -> list[str]:
    """The battles that had the report which this one now has. A report need not name its battle."""
    if (report := new.reports.get(id)) == old.reports.get(id):
        return []
    return [it for it, had in old.reports.items() if had == report != new.reports.get(it)]


def _forces(history: _History, battle: Piece) -> Json:
    table = history.tables.get(battle.id, {})
    return {key: value for key, value in table.items() if key not in ("name", "real_dice")}
