"""The umpire pairs a round, and may alter it."""

from collections import Counter
from datetime import date
from typing import Any

from msgspec.structs import replace

from battles.engine import BATTLE, Board, Piece, Table, rule
from battles.engine.kit.musters import SUBMISSION
from battles.engine.schema.errors import Refused
from battles.engine.schema.wording import some_of
from campaign.kit.battles import is_played_here
from campaign.kit.club import arranging, barring, systems
from campaign.kit.club import inputs as i
from campaign.kit.club.base import AnyClub
from campaign.kit.club.marks import DAY, SYSTEM
from campaign.kit.marks import BYE, FRIENDLY, POSTPONED, REPORTED
from campaign.kit.seats import playing, status_of

RULE = "club.pairings"
KNOCK_OUT = "knock-out"


def unpaired(board: Board[Any], club: AnyClub) -> list[str]:
    """Those who are playing, are free to fight, and have no battle or bye in this round."""
    counted = (battle for battle in club.battles.of_round(board) if not battle[FRIENDLY])
    busy = {seat for battle in counted for seat in club.battles.seats(board, battle)}
    return [s for s in playing(board) if s not in busy and not club.why_not_fighting(board, s)]


def with_pairs(board: Board[Any], order: i.Pair, club: AnyClub) -> i.Pair:
    """The log keeps the pairs, so that amending an old result does not pair later rounds anew."""
    if order.pairs:
        return order
    free = unpaired(board, club)
    ranked = [seat for seat in club.ranks(board) if seat in free]
    if order.system == KNOCK_OUT:
        ranked = _still_in(board, ranked, club)
    if len(ranked) < 2:
        raise Refused("There are not two seats left to pair in this round.", rule=RULE)
    if order.system == KNOCK_OUT:
        return replace(order, pairs=systems.knock_out(ranked))
    met = _met(board, club)
    is_swiss = order.system == "swiss"
    pairs = systems.swiss(ranked, met) if is_swiss else systems.all_play_all(free, met)
    if pairs is None:
        problem = "However they are paired, allies would meet."
        raise Refused(f"{problem} Give some of them byes, and pair the rest.", rule=RULE)
    return replace(order, pairs=pairs)


def _met(board: Board[Any], club: AnyClub) -> systems.Met:
    met: systems.Met = Counter()
    for battle in board.pieces(BATTLE):
        seats = [] if battle[FRIENDLY] else club.battles.seats(board, battle)
        pairs = {frozenset((a, b)) for a in seats for b in seats if a != b or battle[BYE]}
        met.update(pairs)
    for seat in board.seats:
        met.update({frozenset((seat, ally)): systems.NEVER for ally in board.allies(seat)})
    return met


def _still_in(board: Board[Any], seats: list[str], club: AnyClub) -> list[str]:
    """Once a knock-out has begun, only those who came through its last round."""

    def is_a_walkover(tie: Piece) -> bool:
        """A tie is called off when one side retires, and the other must not go out with it."""
        has_retired = (status_of(board, s) == "retired" for s in club.battles.seats(board, tie))
        return not board.find(tie.id) and any(has_retired)

    ever = (battle for battle in board.ever(BATTLE) if battle[SYSTEM] == KNOCK_OUT)
    if not (ties := [tie for tie in ever if board.find(tie.id) or is_a_walkover(tie)]):
        return seats
    last = max(map(club.battles.round, ties))
    through, beaten = [], []
    for battle in (each for each in ties if club.battles.round(each) == last):
        winners = club.battles.seats(board, battle) if battle[BYE] or is_a_walkover(battle) else []
        if not (winners := winners or club.battles.winners(board, battle)):
            problem = f"{battle.name} has no winner, so the knock-out cannot go on."
            raise Refused(f"{problem} Enter or amend its result, or forfeit it.", rule=RULE)
        through += winners
        beaten += [seat for seat in club.battles.seats(board, battle) if seat not in winners]
    still_in = [seat for seat in playing(board) if seat in through and seat not in beaten]
    # To pair the others without it would put it out.
    if busy := [board.name(seat) for seat in still_in if seat not in seats]:
        problem = f"The knock-out cannot go on without {some_of(busy)}, who cannot be paired yet."
        cure = "Close the round, settle what is owed, or mark a seat as away."
        raise Refused(f"{problem} {cure}", rule=RULE)
    return [seat for seat in seats if seat in still_in]


@rule(RULE)
def pair(t: Table[Any], order: i.Pair, club: AnyClub) -> None:
    pairs = with_pairs(t, order, club).pairs
    t.must_differ([seat for sides in pairs for seat in sides])
    if order.kind is not None:
        t.must_be_known("kind of battle", order.kind, club.kinds(t))
    for sides in pairs:
        if battle := _set_up(t, sides, order.kind, order.system, order.day, club):
            club._after_arranging(t, battle)


def _set_up(
    t: Table[Any], sides: list[str], kind: str | None, system: str, day: date | None, club: AnyClub
) -> Piece | None:
    """Gives the battle, unless it is a bye."""
    if len(sides) == 1:
        arranging.give_bye(t, i.Bye(sides[0]), club, SYSTEM.of(system))
        return None
    arranging.check_sides(t, sides, club)
    kind = barring.kind_for(t, sides, i.Terms(kind=kind), club)
    return club.open_battle(t, sides, kind, SYSTEM.of(system) | arranging.day_mark(day))


def pairings(board: Board[Any], club: AnyClub) -> dict[str, Piece]:
    """Each seat's pairing in this round, if nothing has come of it yet."""
    sent = {submission.holder for submission in board.pieces(SUBMISSION)}
    return {
        seat: battle
        for battle in club.battles.of_round(board)
        if battle[SYSTEM] and battle.id not in sent and not is_played_here(battle)
        if battle[BYE] or not (battle[REPORTED] or battle[POSTPONED])
        for seat in club.battles.seats(board, battle)
    }


@rule(RULE)
def swap(t: Table[Any], order: i.Swap, club: AnyClub) -> None:
    """One of the two may have no pairing, as a newcomer has none, and takes the other's place."""
    paired, free = pairings(t, club), unpaired(t, club)
    other = {order.one: order.other, order.other: order.one}
    for seat in other:
        t.must_be_known("seat", seat, t.seats)
        if seat not in paired and seat not in free:
            t.refuse(f"{t.name(seat)} has no pairing in this round that can still be altered.")
    battles = {paired[seat].id: paired[seat] for seat in other if seat in paired}
    if len(battles) < sum(seat in paired for seat in other) or len(other) < 2 or not battles:
        t.refuse("that would change no pairing.")
    for battle in battles.values():
        arranging.call_off(t, battle, "the pairings are altered")
    for battle in battles.values():
        sides = [other.get(seat, seat) for seat in club.battles.seats(t, battle)]
        day = date.fromisoformat(battle[DAY]) if battle[DAY] else None
        # New sides may be barred from the old kind.
        kind = (
            battle.kind
            if not barring.is_barred(t, sides, i.Terms(kind=battle.kind), club)
            else None
        )
        if new := _set_up(t, sides, kind, battle[SYSTEM], day, club):
            had_none = [seat for seat in sides if seat not in paired or paired[seat][BYE]]
            club._after_a_swap(t, battle, new, had_none)
