"""What a battle tells its campaign."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import get_args

from battles.engine import BattleReport, Fate, Piece, Troop
from battles.engine.reports import Earned
from battles.rulesets.open_table import pieces as p
from battles.rulesets.open_table.pieces import OpenBoard

_FATES: dict[str, Fate] = {fate: fate for fate in get_args(Fate)}


class OpenReport(BattleReport, frozen=True, kw_only=True, tag="report"):
    earned: list[Earned] = []


def report(board: OpenBoard) -> OpenReport:
    losses: Counter[str] = Counter()
    fates: dict[str, Fate] = {}
    for troop in _troops(board):
        piece = _as_it_ended(board, troop.id)
        fate = _fate(board, piece)
        left = 0 if fate in ("dead", "captured") else piece.number("figures", 1)
        if troop.leader:
            fates[troop.of] = fate
        elif left < troop.figures:
            losses[troop.of] = min(999, losses[troop.of] + troop.figures - left)
    winners = [side for side in board.state.winners or () if side in board.seats]
    winner = winners[0] if len(winners) == 1 else None
    holds = board.game.text("holds", winner or "")
    return OpenReport(
        winner=winner,
        holds=holds if holds in board.seats else None,
        points={seat: board.points(seat) for seat in board.seats},
        losses=dict(losses),
        fates=fates,
        tallies={
            name: min(n, 999)
            for seat in board.seats
            for counter, n in board.balances(seat).items()
            if n and re.fullmatch("[a-z0-9_-]{1,60}", name := f"{seat}-{counter}")
        },
        note=board.state.ending,
        earned=[each for troop in _troops(board) for each in _earned(board, troop)][:1000],
    )


def _earned(board: OpenBoard, troop: Troop) -> Iterator[Earned]:
    """How each number that a troop was mustered with has changed."""
    piece = _as_it_ended(board, troop.id)
    for mark, before in troop.marks.items():
        now = piece.marks.get(mark)
        is_id = re.fullmatch("[a-z0-9][a-z0-9_-]{0,59}", mark)
        if is_id and type(before) is type(now) is int and 0 < abs(now - before) <= 1_000_000:
            yield Earned(troop.of, mark, now - before)


def _as_it_ended(board: OpenBoard, id: str) -> Piece:
    if piece := board.find(id):
        return p.double_of(board, id) or piece
    return board.state.removed[id]


def _fate(board: OpenBoard, piece: Piece) -> Fate:
    """A piece that the umpire took out of play is dead."""
    if board.find(piece.id):
        return "survived" if piece.number("figures", 1) else "dead"
    return _FATES.get(piece.text("fate"), "dead")


def _troops(board: OpenBoard) -> list[Troop]:
    """With no muster, each piece stands for itself."""
    everything = {piece.id: piece for piece in board.ever()}
    if muster := board.scenario.muster:
        return [t for force in muster.forces for t in force.troops if t.id in everything]
    return [
        Troop(
            id=id,
            name=piece.name,
            kind=piece.kind,
            of=id,
            figures=piece.number(p.STARTED, 1),
            leader=piece.group == "leader",
        )
        for id, piece in everything.items()
        if piece.group in p.TROOPS and p.STANDS_FOR not in piece.marks
    ]
