"""The phases of a turn."""

from battles.engine import capital, rule
from battles.rulesets.open_table.inputs import NextPhase, Say
from battles.rulesets.open_table.pieces import OpenBoard, OpenTable
from battles.rulesets.open_table.scenario import LAST_SCORES


def steps(board: OpenBoard) -> list[tuple[str, str]]:
    """Each phase of a turn, and whose it is."""
    phases, order = board.scenario.phases, board.scenario.options.order
    if order == "side-by-side":
        return [(phase, seat) for seat in board.seats for phase in phases]
    seats = board.seats if order == "phase-by-phase" else [""]
    return [(phase, seat) for phase in phases for seat in seats]


def coming(board: OpenBoard) -> tuple[int, str, str]:
    """The turn, phase and side that come next."""
    turn, now = steps(board), (board.phase, board.active)
    if now in turn[:-1]:
        return board.round, *turn[turn.index(now) + 1]
    if board.round >= board.scenario.options.turns:
        return board.round, LAST_SCORES, ""
    return board.round + 1, *turn[0]


@rule("open.turn")
def next_phase(t: OpenTable, order: NextPhase) -> None:
    round, phase, side = coming(t)
    if phase == t.phase == LAST_SCORES:
        t.require(False, "the last turn has been played. Finish the battle.")
        round, (phase, side) = round + 1, steps(t)[0]
    t.begin(phase, side, round=round)


@rule("open.turn")
def say(t: OpenTable, order: Say) -> None:
    t.note(f"{capital(t.name(t.seat))}: {order.text}")
