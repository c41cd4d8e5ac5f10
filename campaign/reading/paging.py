"""The chronicle and the ledger, a page at a time, with the latest first."""

from bisect import bisect_right
from collections.abc import Sequence

from msgspec import Struct

from battles.engine.log.records import Record
from battles.engine.schema.types import Json
from campaign.reading.sheets import ledger, sheet_names
from campaign.reading.sight import Sight
from campaign.reading.story import Told, story_of

ENTRIES, LINES = 30, 50


class Paging(Struct, frozen=True):
    """The `upto` of the pages on either side. There is no `later` if the next is the latest."""

    earlier: int | None
    later: int | None
    is_latest: bool


class ChroniclePage(Struct, frozen=True):
    entries: list[Told]
    paging: Paging


class LedgerPage(Struct, frozen=True):
    """`holders` and `resources` are what it can be narrowed to."""

    lines: list[Json]
    paging: Paging
    holders: list[str]
    resources: list[str]
    sheets: list[str]


def chronicle_page(sight: Sight, upto: int | None = None, by: str | None = None) -> ChroniclePage:
    """With `by`, it has only the records that were sent by that seat, or for it."""
    game = sight.game
    seqs: Sequence[int] = range(game.seq + 1)
    if by:
        seqs = [seq for seq, seat in game.store.gather(game, sight.lens, _senders) if seat == by]
    seqs, paging = _page(seqs, upto, ENTRIES)
    return ChroniclePage(story_of(sight, seqs)[::-1], paging)


def _senders(record: Record) -> set[str]:
    return {record.seat, record.on_behalf_of or record.seat}


def ledger_page(
    sight: Sight, upto: int | None = None, holder: str | None = None, resource: str | None = None
) -> LedgerPage:
    """`upto` counts lines from the ledger's first."""
    lines = ledger(sight)
    own = [n for n, line in enumerate(lines) if holder in (None, line["holder"])]
    wanted = [n for n in own if resource in (None, lines[n]["resource"])]
    numbers, paging = _page(wanted, upto, LINES)
    return LedgerPage(
        lines=[lines[n] for n in reversed(numbers)],
        paging=paging,
        holders=list(dict.fromkeys(line["holder"] for line in lines)),
        resources=sorted({lines[n]["resource"] for n in own}),
        sheets=sheet_names(sight),
    )


def _page(numbers: Sequence[int], upto: int | None, size: int) -> tuple[Sequence[int], Paging]:
    end = len(numbers) if upto is None else bisect_right(numbers, upto)
    start = max(0, end - size)
    earlier = numbers[start - 1] if start else None
    later = numbers[end + size - 1] if end + size < len(numbers) else None
    return numbers[start:end], Paging(earlier, later, end == len(numbers))
