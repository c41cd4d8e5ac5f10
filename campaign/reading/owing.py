"""What seats owe, by when, and since when."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.kit.musters import BATTLE, SUBMISSION, WITH_RIVALS
from battles.engine.log.events import Began, Placed
from battles.engine.log.pieces import Piece
from battles.engine.log.state import State
from battles.engine.schema.types import UMPIRE
from battles.engine.schema.wording import capital, listed, mid_sentence
from campaign.kit import tasks
from campaign.kit.battles import is_named_for, is_played_here
from campaign.kit.club.marks import DAY, PROPOSAL, TERMS
from campaign.kit.club.proposals import yet_to_answer
from campaign.kit.marks import POSTPONED, REPORTED
from campaign.reading.deadlines import deadline_in
from campaign.reading.forces import sides_of
from campaign.reading.maps import has_map
from campaign.reading.precedence import is_urgent
from campaign.reading.sheets import sheet
from campaign.reading.sight import Sight
from campaign.reading.story import MOST_RECORDS, origins

Kind = Literal["move", "answer", "task", "battle"]


class Owed(Struct, frozen=True, kw_only=True):
    """A `move` holds the game up, and an `answer` holds up a person. A `battle` is to be played.

    `thing` is the piece that it is about, `turn` the one that it belongs to, and `by` its day.
    The text of one that `names_seats` says who owes it.
    `since` is when it was first owed. If that is too long ago to look for, it `is_older`.
    `deadline` is when the campaign will stop waiting for it.
    """

    kind: Kind
    seats: list[str]
    text: str
    thing: str = ""
    turn: int = 0
    by: str = ""
    is_late: bool = False
    since: str = ""
    is_older: bool = False
    deadline: datetime | None = None
    names_seats: bool = False


def owed(sight: Sight, today: date) -> list[Owed]:
    """All that any seat owes, as far as the reader can see. What is late comes first."""
    state = sight.state
    if state.over:
        return []
    found = [*moves_owed(state), *_answers(sight), *_battles(sight)]
    # A campaign's deadline makes no move in its battles.
    coming = None if sight.game.metadata.campaign else deadline_in(sight)
    due = coming.due if coming and not coming.paused else None
    # A map finds its battles as a turn ends, so they have all of the next one.
    in_time = state.round - has_map(sight)
    dated = (_with_deadline(each, state, today, due, in_time) for each in found)
    return sorted(dated, key=lambda each: not each.is_late)


def _with_deadline(
    each: Owed, state: State, today: date, due: datetime | None, in_time: int
) -> Owed:
    """A battle from before the round `in_time` is late, unless a day was agreed for it."""
    piece = state.pieces.get(each.thing)
    by = piece[DAY] if piece else ""
    is_late = by < today.isoformat() if by else each.kind == "battle" and each.turn < in_time
    is_awaited = each.kind != "task" and not (piece and piece[POSTPONED])
    return replace(each, by=by, is_late=is_late, deadline=due if is_awaited else None)


def moves_owed(state: State) -> Iterator[Owed]:
    seats: dict[str, list[str]] = {}
    for prompt in (p for p in state.prompts if is_urgent(p, state, p.seat)):
        # At a free pace only the umpire can tell their own debts from the round's end.
        if prompt.offers or prompt.seat != UMPIRE or state.round_name != "round":
            seats.setdefault(prompt.text, []).append(prompt.seat)
    for text, asked in seats.items():
        yield Owed(kind="move", seats=list(dict.fromkeys(asked)), text=text, turn=state.round)


def _answers(sight: Sight) -> Iterator[Owed]:
    state = sight.state
    for piece in state.pieces.values():
        if piece.group == PROPOSAL:
            yield Owed(kind="answer", seats=yet_to_answer(piece), text=piece[TERMS], thing=piece.id)
        elif piece.group == tasks.TASK:
            to, text = piece[tasks.LEFT_TO], piece[tasks.TEXT]
            yield Owed(kind="task", seats=[to], text=text, thing=piece.id)


def _battles(sight: Sight) -> Iterator[Owed]:
    """One whose result has been sent in needs only the other sides' word, or the umpire's."""
    state, is_on_a_map = sight.state, has_map(sight)
    sent: dict[str, list[Piece]] = {}
    for piece in (each for each in state.pieces.values() if each.group == SUBMISSION):
        sent.setdefault(piece.holder, []).append(piece)
    for row in sheet(sight, "battles"):
        battle = state.pieces.get(row.get("id", ""))
        if battle is None or battle.group != BATTLE or battle[REPORTED]:
            continue
        seats = [side for side in sides_of(row, state) if side in state.seats]
        turn = row.get("turn") or row.get("round") or state.round
        if not (results := sent.get(battle.id)):
            how = "postponed" if battle[POSTPONED] else f"to be played{_by(sight, battle, seats)}"
            text = f"{capital(battle.name)} is {how}."
            if is_on_a_map and sight.seat in seats and not is_played_here(battle):
                text += " Fight it and enter its result, or ask to settle it."
            debt = Owed(kind="battle", seats=seats, text=text, thing=battle.id, turn=turn)
            yield replace(debt, names_seats=is_named_for(battle, map(state.name, seats)))
        elif results[0][WITH_RIVALS]:
            silent = [seat for seat in seats if all(each.side != seat for each in results)]
            text = f"Confirm or dispute the result of {mid_sentence(battle.name)}."
            yield Owed(kind="answer", seats=silent, text=text, thing=results[0].id, turn=turn)


def _by(sight: Sight, battle: Piece, seats: list[str]) -> str:
    """A name such as "Otters v Crows" has said it already."""
    others = listed([sight.state.name(seat) for seat in seats if seat != sight.seat])
    if len(seats) < 2 or is_named_for(battle, map(sight.state.name, seats)):
        return ""
    return f" against {others}" if sight.seat in seats else f" by {others}"


def with_times(sight: Sight, debts: list[Owed], most: int = MOST_RECORDS) -> list[Owed]:
    """Say since when each has been owed, from at `most` so many of the latest records."""
    game, now = sight.game, sight.state
    start = max(-1, now.seq - most)
    began: dict[object, int] = {}
    asked: dict[tuple[str, str], int] = {}
    records = sight.records(start, now.seq) if debts else []
    first = origins(records)
    for record in records:
        if now.voided_by(record.seq) is not None:
            continue
        # What an amendment sent again has been owed since it first came.
        seq = first[record.seq]
        began |= {event.piece.id: seq for event in record.events if isinstance(event, Placed)}
        if any(isinstance(event, Began) for event in record.events):
            asked = {}
        asked = {(p.seat, p.text): asked.get((p.seat, p.text), seq) for p in record.prompts}

    standing = (record.seq for record in records if now.voided_by(record.seq) is None)
    oldest = max(start + 1, first.get(next(standing, start), 0))

    def timed(debt: Owed) -> Owed:
        moves = (asked.get((seat, debt.text), now.seq) for seat in debt.seats)
        seq = min(moves) if debt.kind == "move" else began.get(debt.thing, start + 1)
        at = game.entry(seq).at
        return replace(debt, since=at, is_older=start >= 0 and seq <= oldest)

    return [timed(debt) for debt in debts]
