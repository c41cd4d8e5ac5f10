"""The bag of dice. What is in it follows from who has yet to be given an order."""

from battles.engine import UMPIRE, Piece, card_kind, copies, rule
from battles.rulesets.antares.creatures import stir
from battles.rulesets.antares.pieces import AntaresBoard, AntaresTable, force, gulpers, keeper, lost

EVENT, DISTORT = "event", "distort"


def may_still_enter(board: AntaresBoard, seat: str) -> int:
    """Turn one lets in half of a force, rounded up."""
    whole = [*force(board, seat), *lost(board, seat)]
    if board.round > 1:
        return len(whole)
    return max(0, (len(whole) + 1) // 2 - sum(unit.has("_called") for unit in whole))


def ready(board: AntaresBoard, seat: str) -> list[Piece]:
    """The units that could be given the seat's next die."""
    waiting = [u for u in force(board, seat) if not (u.has("order") or u.has("down"))]
    return waiting if may_still_enter(board, seat) else [unit for unit in waiting if unit.at]


def order_dice(board: AntaresBoard, seat: str) -> int:
    able = ready(board, seat)
    reserves = sum(unit.at is None for unit in able)
    dice = len(able) - reserves + min(reserves, may_still_enter(board, seat))
    return max(0, dice - (board.game.text("drawn") == seat))


def contents(board: AntaresBoard) -> dict[str, str]:
    scenario, game = board.scenario, board.game
    dice = copies(
        (s, f"an order die for {board.name(s)}", order_dice(board, s)) for s in board.seats
    )
    if gulpers(board) and not game.has("_event_out"):
        dice[EVENT] = "the event die"
    factions = (scenario.factions[scenario.squads[unit.kind].faction] for unit in force(board))
    if any(faction.distorts for faction in factions) and not game.has("_distort_out"):
        dice[DISTORT] = "the distort die"
    return dice


@rule("antares.bag")
def draw(t: AntaresTable) -> None:
    die = t.draw("the bag", contents(t), UMPIRE, seat=keeper(t))
    if die == DISTORT:
        distort(t)
    elif die == EVENT:
        with t.citing("gulper.event-die"):
            t.mark(t.game, "_event_out", lasts="turn")
        stir(t)
    else:
        t.mark(t.game, "drawn", card_kind(die), lasts="turn")


@rule("antares.distort")
def distort(t: AntaresTable) -> None:
    t.mark(t.game, "_distort_out", lasts="turn")
    if contents(t):
        t.mark(t.game, "distorted", True, "The next die out of the bag is distorted", lasts="turn")
    else:
        t.note("It was the last die in the bag, and does nothing")


def spend_die(t: AntaresTable) -> None:
    t.mark(t.game, "drawn", None)
    t.mark(t.game, "distorted", None)
