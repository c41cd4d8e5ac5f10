"""Where stores are secret, a seat cannot spend what it has offered or wagered.

If it could, a trade that fell through or a wager paid short would tell a rival what it has.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any

from battles.engine import UMPIRE, Board, Input, Table, awaited
from campaign.kit.club.base import AnyClub
from campaign.kit.club.inputs import Accept, Arrange, Challenge, Give
from campaign.kit.club.marks import AGREED, ORDER, PROPOSAL, WAGER

Handler = Callable[[Table[Any], Any], None]

# None of these rolls a die, so each can still be refused once it has run.
SPENDING = (Give, Challenge, Accept, Arrange)


def keep_promises(club: AnyClub, handler: Handler, t: Table[Any], order: Input) -> None:
    """A seat that a correction has left short may do whatever makes that no worse."""
    if not club.hides_stores(t):
        handler(t, order)
        return
    before = _shortfalls(t, club)
    handler(t, order)
    for (seat, id), short in _shortfalls(t, club).items():
        if t.seat in (seat, UMPIRE) and short > before[seat, id]:
            lacks = club.ledger.in_words(t, {id: short})
            problem = f"{t.name(seat)} would be {lacks} short of what it has offered or wagered."
            with club.privately(t, seat):
                t.require(False, problem, "club.promises")


def _shortfalls(board: Board[Any], club: AnyClub) -> Counter[tuple[str, str]]:
    wagered = (battle for battle in awaited(board) if battle[WAGER])
    promises = [(club.battles.seats(board, battle), battle[WAGER]) for battle in wagered]
    for each in board.pieces(PROPOSAL):
        terms = each[ORDER]
        promises.append(([each.side, *each[AGREED]], terms.get("wager") or terms.get("goods", {})))
    owed = Counter[tuple[str, str]]()
    for seats, goods in promises:
        owed.update({(seat, id): n for seat in seats for id, n in goods.items()})
    return owed - Counter({(seat, id): board.balance(seat, id) for seat, id in owed})
