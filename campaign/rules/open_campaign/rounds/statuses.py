"""Statuses. Each is a mark of its own name: true, or how many turns or battles it has left."""

from collections.abc import Iterable, Iterator
from functools import partial

from battles import notation
from battles.engine import Piece, plural, rule
from battles.engine.play.agenda import in_lane
from campaign.kit import FATE, members
from campaign.kit.effects.queue import queue_effects
from campaign.kit.formulas.kinds import PIECE
from campaign.kit.formulas.names import Bound
from campaign.kit.formulas.world import for_seat
from campaign.rules.open_campaign.file.scenario import CampaignBoard, CampaignTable
from campaign.rules.open_campaign.forces import statuses_of
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.marks import AGENDA, RunOut, Suffer

LONGEST = 999


def _left(piece: Piece, id: str) -> int:
    """A house rule may have given a length to one that had none."""
    value = piece.marks.get(id)
    return int(value) if isinstance(value, int) else 0


def _how_long(board: CampaignBoard, id: str, left: int) -> str:
    if (lasts := board.scenario.statuses[id].lasts) is None:
        return ""
    if lasts.unit == "battles":
        return f", for {plural(left, 'battle')}"
    return f", to the end of {board.state.round_name} {max(1, board.round) + left - 1}"


def in_words(board: CampaignBoard, piece: Piece) -> list[str]:
    return [
        f"{status.name}{_how_long(board, id, _left(piece, id))}"
        for id, status in statuses_of(board, piece).items()
    ]


def can_change(board: CampaignBoard, piece: Piece, id: str, *, gaining: bool) -> bool:
    has_it = id in statuses_of(board, piece)
    if not gaining:
        return has_it
    return piece[FATE] != "dead" and not (has_it and board.scenario.statuses[id].lasts is None)


def change(t: CampaignTable, piece: Piece, id: str, by: int, why: str) -> None:
    """A gain of 2 lasts twice as long. Any loss takes it away."""
    if by > 0:
        gain(t, piece, id, by, why)
    else:
        lose(t, piece, id, why)


@rule("campaign.statuses")
def gain(t: CampaignTable, piece: Piece, id: str, times: int, why: str) -> None:
    """One that it has already keeps the longer of the two lengths."""
    status = t.scenario.statuses[id]
    left: int = True
    if lasts := status.lasts:
        names = for_seat(piece.side) | {"it": Bound(PIECE, piece.id)}
        roll = partial(
            notation.roll, t, by=piece.side, what=f"rolls {status.name}, for {piece.name}"
        )
        key, world = f"statuses.{id}.lasts.{lasts.unit}", CampaignWorld(t).consulting()
        if (length := times * world.value(key, lasts.length, names, roll=roll)) < 1:
            t.note(f"{piece.name} is spared the status {status.name}, since its length is 0.")
            return
        # The turn in hand is counted off too, as it ends.
        length += lasts.unit == "turns" and t.round > 0
        left = max(_left(piece, id), min(length, LONGEST))
    t.mark(piece, id, left, f'is now "{status.name}"{_how_long(t, id, left)} ({why})')


@rule("campaign.statuses")
def lose(t: CampaignTable, piece: Piece, id: str, why: str) -> None:
    t.mark(piece, id, None, f'is no longer "{t.scenario.statuses[id].name}" ({why})')


def _timed(board: CampaignBoard, unit: str, pieces: Iterable[Piece]) -> Iterator[tuple[Piece, str]]:
    for piece in pieces:
        for id, status in statuses_of(board, piece).items():
            if status.lasts and status.lasts.unit == unit:
                yield piece, id


@rule("campaign.statuses")
def _count_off(t: CampaignTable, piece: Piece, id: str) -> None:
    if (left := _left(piece, id) - 1) > 0:
        t.mark(piece, id, left)
        return
    lose(t, piece, id, "it has run out")
    if t.scenario.statuses[id].then:
        in_lane(AGENDA, piece.side).add(t, t.game, RunOut(piece.id, id))


def count_off_a_turn(t: CampaignTable) -> None:
    for piece, id in _timed(t, "turns", members(t) if t.scenario.statuses else ()):
        _count_off(t, piece, id)


def count_off_a_battle(t: CampaignTable, seats: Iterable[str], fought: Iterable[Piece]) -> None:
    """Whoever fought in it has not sat it out, even if he has been laid up since."""
    own = (piece for seat in seats if t.scenario.statuses for piece in members(t, seat))
    went = {piece.id for piece in fought}
    for piece, id in list(_timed(t, "battles", own)):
        if t.scenario.statuses[id].fights or piece.id not in went:
            _count_off(t, piece, id)


@rule("campaign.statuses")
def run_out(t: CampaignTable, step: RunOut) -> None:
    if (piece := t.find(step.piece)) and (status := t.scenario.statuses.get(step.status)):
        source, names = f"the end of {status.name}", {"it": Bound(PIECE, piece.id)}
        queue_effects(t, status.then, piece.side, source, names)


def suffer(t: CampaignTable, step: Suffer) -> None:
    piece, is_known = t.find(step.piece), step.status in t.scenario.statuses
    if piece and is_known and can_change(t, piece, step.status, gaining=True):
        with t.run.shown_to(t.state.hidden.get(piece.id)):
            gain(t, piece, step.status, 1, f"in {step.battle}")
