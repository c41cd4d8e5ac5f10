"""What a game tells the campaign that sent it."""

from collections import Counter

from battles.engine import BattleReport, Fate, Troop
from battles.rulesets.tusk.fates import beasts_that_were
from battles.rulesets.tusk.pieces import TuskBoard


def report(board: TuskBoard) -> BattleReport:
    """A shared win is a draw. A base that the umpire took out of play counts as lost."""
    safe = ("saved", "left behind")
    lost = {base.id for base in board.removed("unit") if base.text("fate") not in safe}
    losses: Counter[str] = Counter()
    fates: dict[str, Fate] = {}
    for troop in _troops(board):
        if troop.leader:
            fates[troop.of] = "dead" if troop.id in lost else "survived"
        elif troop.id in lost:
            losses[troop.of] += troop.figures
    winners = board.state.winners or []
    winner = winners[0] if len(winners) == 1 else None
    return BattleReport(
        winner=winner,
        holds=winner if winner in board.seats else None,
        points={seat: board.points(seat) for seat in board.seats},
        losses=dict(losses),
        fates=fates,
        tallies={
            "captured": len(beasts_that_were(board, "captured")),
            "killed": len(beasts_that_were(board, "killed")),
        },
        note=board.state.ending,
    )


def _troops(board: TuskBoard) -> list[Troop]:
    """With no muster, each base stands for itself."""
    if muster := board.scenario.muster:
        return [troop for force in muster.forces for troop in force.troops]
    return [Troop(id=b.id, name=b.name, kind=b.kind, of=b.id) for b in board.removed("unit")]
