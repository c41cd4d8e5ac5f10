"""What an amendment or a rewind changed, as one seat sees it.

Nothing is stored for this. It compares the seat's own view before and after, so it holds no secret.
"""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct

from battles.engine.log.records import Record
from battles.engine.log.state import State
from battles.engine.schema.types import UMPIRE, Json
from battles.engine.story.headings import heading, what_was_done
from battles.engine.story.labels import called
from battles.engine.umpire.previews import Change, changes
from battles.engine.umpire.redo import gives_dice
from campaign.reading.sight import Sight

_PAGE = 100


class Changed(Struct, frozen=True, kw_only=True):
    """`seq` is the record that went back, and `last` the last one that it wrote.

    `changes` has the reader's own values, and then those of no side. `others` has the rivals'.
    `moves` says which of the reader's own inputs were dropped, changed or put in.
    """

    seq: int
    last: int
    text: str
    reason: str
    moves: list[str]
    changes: list[Change]
    others: list[Change]


def what_changed(sight: Sight, record: Record) -> Changed | None:
    """None for any record but an amendment or a rewind. `record` is as the seat sees it."""
    if not (void := record.void) or record.type == "take-back":
        return None
    game, lens, seat = sight.game, sight.lens, sight.seat
    redone = list(takewhile(lambda r: r.redoes is not None, _following(sight, record.seq)))
    last = record.seq + len(redone)
    before, after = game.state(record.seq - 1, lens), game.state(last, lens)
    turn = game.state(void.after, lens).round
    when = f"{called(sight.labels, 'turn')} {turn}" if turn else "the setting up"
    if record.type == "amend":
        text = f"The umpire amended {_amended(sight, record, before)}, in {when}."
    else:
        text = f"The umpire rewound the game to record {void.after}, in {when}."
    told = (c for c in changes(before, after, sight.labels) if seat == UMPIRE or not c.passing)
    found = [(change, _side_of(change, before, after)) for change in told]
    is_player, moves = seat in after.seats, []
    if is_player and record.type == "amend":
        old = sight.records(void.after, record.seq - 1)
        moves = _moves(sight, before, [r for r in old if before.voided_by(r.seq) is None], redone)
    return Changed(
        seq=record.seq,
        last=last,
        text=text,
        reason=void.reason,
        moves=moves,
        changes=[
            *(change for change, side in found if side == seat),
            *(change for change, side in found if not (side and is_player)),
        ],
        others=[change for change, side in found if is_player and side not in (seat, "")],
    )


def changed_since(sight: Sight, after: int | None = None, most: int | None = None) -> list[Changed]:
    """Each amendment and rewind after a record, or by default since the seat's own last input.

    One that a later one has made void is told too, since its changes may stand. With `most`, only
    so many of the latest are worked out.
    """
    game, found, upto = sight.game, list[Changed](), sight.state.seq
    voids = sight.state.voids
    while voids and (seq := voids[-1][1]) > (-1 if after is None else after):
        if len(found) == most or (after is None and _has_acted(sight, seq, upto)):
            break
        upto, voids = seq - 1, voids[:-1]
        if changed := what_changed(sight, sight.records(seq - 1, seq)[0]):
            found.append(changed)
            voids = game.state(seq - 1, sight.lens).voids
    return found[::-1]


def _has_acted(sight: Sight, first: int, upto: int) -> bool:
    """A spectator never acts, so for one, anybody's input counts."""
    plays = sight.seat in (UMPIRE, *sight.state.seats)
    for end in range(upto, first - 1, -_PAGE):
        for record in sight.game.to_fold(max(first - 1, end - _PAGE), end):
            is_own = record.seat == sight.seat if plays else not record.void
            if is_own and record.redoes is None:
                return True
    return False


def _following(sight: Sight, seq: int) -> Iterator[Record]:
    for after in range(seq, sight.game.seq, _PAGE):
        yield from sight.records(after, after + _PAGE)


def _amended(sight: Sight, record: Record, state: State) -> str:
    seq = record.input["seq"]
    sight.game.check(seq)
    [old] = sight.records(seq - 1, seq)
    return f"record {seq} ({heading(old, state, sight.deeds)})"


def _moves(sight: Sight, state: State, old: list[Record], redone: list[Record]) -> list[str]:
    def own(records: list[Record]) -> list[Record]:
        return [r for r in records if r.actor == sight.seat and not (r.void or gives_dice(r))]

    def did(record: Record) -> str:
        return what_was_done(record.meant, state, sight.deeds)

    left, said = own(old), []
    # A record's own input is the last of those that redo it. The others were put before it.
    for record in reversed(own(redone)):
        seq, kind = record.redoes or 0, record.meant["type"]
        # An amendment that is amended sends again what the first one had sent again.
        like = (r for r in reversed(left) if seq in (r.seq, r.redoes) and r.meant["type"] == kind)
        if (was := next(like, None)) is None:
            said.append((seq, f"The umpire put in a step for you: {did(record)}."))
            continue
        left.remove(was)
        if _said(was) != _said(record):
            said.append((seq, f"Your record {was.seq} ({did(was)}) was changed."))
    said.reverse()
    # The umpire's whole result may stand in the place of a side's word on it.
    mended = {r.redoes for r in redone if r.meant.get("type") == "report" and not r.inserted}
    for r in left:
        how = "became part of the umpire's result" if r.seq in mended else "was dropped"
        said.append((r.seq, f"Your record {r.seq} ({did(r)}) {how}."))
    return [text for _, text in sorted(said, key=lambda pair: pair[0])]


def _said(record: Record) -> Json:
    return {key: value for key, value in record.meant.items() if key != "lane"}


def _side_of(change: Change, before: State, after: State) -> str:
    """The seat whose value it is, or nothing. A thing that is carried is its holder's."""
    owner, passed = change.value.partition(".")[0], set()
    while owner not in after.seats and owner not in passed:
        passed.add(owner)
        places = (after.pieces, after.removed, before.pieces, before.removed)
        if piece := next((each[owner] for each in places if owner in each), None):
            owner = piece.side or piece.holder
    return owner if owner in after.seats else ""
