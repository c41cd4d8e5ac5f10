"""Arranging a battle, and what may become of it short of a result."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from msgspec.structs import replace

from battles.engine import BATTLE, UMPIRE, Board, Json, Piece, Table, awaited, listed, rule
from battles.engine.kit.musters import SUBMISSION
from battles.engine.schema.types import NOBODY
from battles.engine.schema.wording import mid_sentence
from campaign.kit.battles import declare
from campaign.kit.club import barring, owning
from campaign.kit.club import inputs as i
from campaign.kit.club.base import AnyClub
from campaign.kit.club.marks import (
    ALLOWED_KIND,
    CONCERNS,
    DAY,
    HOLDING,
    ORDER,
    PROPOSAL,
    STAKE,
    STAKED_BY,
    WAGER,
)
from campaign.kit.club.proposals import lapse, propose
from campaign.kit.marks import BYE, FORFEITED, FRIENDLY, POSTPONED, REPORTED, WINNER
from campaign.kit.seats import must_be_in, status_of, whose


def own_battles(board: Board[Any], seat: str, club: AnyClub) -> list[Piece]:
    """A seat's battles that have no result yet. The umpire's are everybody's."""
    return [b for b in awaited(board) if seat == UMPIRE or seat in club.battles.seats(board, b)]


def named_battle(t: Table[Any], id: str | None, club: AnyClub) -> Piece:
    own = own_battles(t, t.seat, club)
    if id is None and len(own) == 1:
        return own[0]
    if id is None:
        which = f"say which battle: {listed([battle.id for battle in own], 'or')}."
        t.refuse(which if own else "there is no battle that waits for a result.")
    if (battle := t.piece(id, BATTLE))[REPORTED]:
        t.refuse(f"{battle.name} already has its result. The umpire can amend it.")
    if battle not in own:
        t.refuse(f"{t.name(t.seat)} is not in {mid_sentence(battle.name)}.")
    return battle


def check_sides(
    t: Table[Any], sides: Sequence[str], club: AnyClub, *, friendly: bool = False
) -> None:
    t.must_differ(sides)
    if len(sides) > club.most_sides:
        t.refuse(f"a battle in this campaign has {club.most_sides} sides at most.")
    for seat in sides:
        must_be_in(t, seat)
        t.require(status_of(t, seat) != "away", f"{t.name(seat)} is away.")
        if why_not := club.why_not_fighting(t, seat):
            t.refuse(why_not)
        if not friendly and (why_not := club.why_not_counted(t, seat)):
            t.require(False, why_not)
    are_allies = len(sides) > 1 and {*sides[1:]} <= {*t.allies(sides[0])}
    t.require(not are_allies, f"{listed([t.name(s) for s in sides])} are allies.", "club.teams")


def _check_terms(t: Table[Any], sides: Sequence[str], terms: i.Terms, club: AnyClub) -> None:
    check_sides(t, sides, club, friendly=terms.friendly)
    if terms.kind is not None:
        t.must_be_known("kind of battle", terms.kind, club.kinds(t))
    if terms.friendly and (terms.stake or any(terms.wager.values())):
        t.refuse("a friendly has no stake and no wager.")
    for id in terms.wager:
        t.must_be_known("resource or thing", id, club.goods(t))
    if t.seat in sides:
        for id, n in terms.wager.items():
            club.ledger.must_hold(t, t.seat, id, n)
    if terms.stake:
        stake = t.piece(terms.stake, HOLDING)
        if stake.side not in ("", *sides):
            t.refuse(f"{stake.name} belongs to {t.name(stake.side)}, who is not in this battle.")
        if battle := owning.staked_in(t, stake):
            t.refuse(f"{stake.name} is at stake in {mid_sentence(battle.name)} already.")


def open_on_terms(
    t: Table[Any], sides: Sequence[str], terms: i.Terms, club: AnyClub, allowed: str = ""
) -> Piece:
    """A kind that the umpire has `allowed` already is not asked about again."""
    _check_terms(t, sides, terms, club)
    wager = {id: n for id, n in terms.wager.items() if n}
    marks = day_mark(terms.day) | STAKE.of(terms.stake) | WAGER.of(wager or None)
    marks |= FRIENDLY.of(terms.friendly or None)
    return club.open_battle(t, sides, allowed or barring.kind_for(t, sides, terms, club), marks)


def day_mark(day: date | None) -> Json:
    return DAY.of(day.isoformat() if day else None)


def in_words(board: Board[Any], terms: i.Terms, club: AnyClub) -> str:
    """Such as " to a friendly, on 2026-03-01"."""
    kind = club.kinds(board).get(terms.kind or "")
    at_stake = [board.name(terms.stake)] if terms.stake else []
    at_stake += [club.ledger.in_words(board, terms.wager)] if any(terms.wager.values()) else []
    parts = {
        f" to {kind}": kind,
        " as a friendly": terms.friendly,
        f", for {listed(at_stake)}": at_stake,
        f", on {terms.day}": terms.day,
    }
    return "".join(words for words, applies in parts.items() if applies)


@rule("club.challenges")
def challenge(t: Table[Any], order: i.Challenge, club: AnyClub) -> None:
    t.require(club.options(t).challenges, "the umpire arranges this campaign's battles.")
    rivals = [order.rival, *order.others]
    _check_terms(t, [t.seat, *rivals], order, club)
    barring.require_allowed(t, order, club)
    kind = barring.kind_for(t, [t.seat, *rivals], order, club)
    is_overruled = barring.is_barred(t, [t.seat, *rivals], replace(order, kind=kind), club)
    for earlier in t.pieces(PROPOSAL, kind="challenge", side=t.seat):
        if earlier[ORDER]["rival"] == order.rival:
            t.refuse(f"{t.name(order.rival)} has yet to answer your challenge.")
    terms = f"challenges {listed([t.name(seat) for seat in rivals])}{in_words(t, order, club)}."
    marks = STAKED_BY.of(t.piece(order.stake).side) if order.stake else {}
    marks |= ALLOWED_KIND.of(kind) if is_overruled else {}
    propose(t, order, rivals, "challenge", f"{terms} {order.note}".strip(), marks)


@rule("club.challenges")
def take_up(t: Table[Any], order: i.Challenge, proposal: Piece, club: AnyClub) -> None:
    if order.stake and (stake := t.piece(order.stake, HOLDING)).side != proposal[STAKED_BY]:
        t.refuse(f"{stake.name} has changed hands since the challenge was made. Turn it down.")
    sides = [proposal.side, order.rival, *order.others]
    club._after_arranging(t, open_on_terms(t, sides, order, club, proposal[ALLOWED_KIND]))


@rule("club.challenges")
def arrange(t: Table[Any], order: i.Arrange, club: AnyClub) -> None:
    club._after_arranging(t, open_on_terms(t, order.sides, order, club))


@rule("club.pairings")
def give_bye(t: Table[Any], order: i.Bye, club: AnyClub, marks: Json | None = None) -> None:
    must_be_in(t, order.seat)
    if why_not := club.why_not_counted(t, order.seat):
        t.require(False, why_not)
    marks = BYE.of(True) | REPORTED.of(True) | (marks or {})
    bye = club.battles.new(t, [order.seat], f"The bye of {t.name(order.seat)}"[:120], marks=marks)
    t.place(bye)
    t.note(f"{t.name(order.seat)} has a bye.")


def _with_consent(
    t: Table[Any], order: i.Postpone | i.Cancel, battle: Piece, asks: str, club: AnyClub
) -> bool:
    """The umpire needs nobody's. A player's rivals are asked for theirs."""
    rivals = [seat for seat in club.battles.seats(t, battle) if seat != t.seat]
    if t.seat == UMPIRE:
        return True
    propose(t, order, rivals or [UMPIRE], "request", f"asks to {asks}.", CONCERNS.of(battle.id))
    return False


def _about(t: Table[Any], proposal: Piece) -> Piece:
    return t.piece(proposal[CONCERNS], BATTLE)


@rule("club.unplayed")
def postpone(t: Table[Any], order: i.Postpone, club: AnyClub) -> None:
    battle = named_battle(t, order.battle, club)
    if battle[POSTPONED] and battle[DAY] == str(order.day or ""):
        t.refuse(f"{battle.name} is postponed already.")
    until = f" to {order.day}" if order.day else ""
    if _with_consent(t, order, battle, f"postpone {mid_sentence(battle.name)}{until}", club):
        put_off(t, battle, order.day)


def agree_to_postpone(t: Table[Any], order: i.Postpone, proposal: Piece, club: AnyClub) -> None:
    put_off(t, _about(t, proposal), order.day)


@rule("club.unplayed")
def put_off(t: Table[Any], battle: Piece, day: date | None = None) -> None:
    t.set(battle, DAY, day.isoformat() if day else None)
    t.set(battle, POSTPONED, True, f"is postponed{f' to {day}' if day else ''}")


@rule("club.unplayed")
def cancel(t: Table[Any], order: i.Cancel, club: AnyClub) -> None:
    battle = named_battle(t, order.battle, club)
    if _with_consent(
        t, order, battle, f"call off {mid_sentence(battle.name)}: {order.reason.rstrip('.')}", club
    ):
        call_off(t, battle, order.reason)


def agree_to_cancel(t: Table[Any], order: i.Cancel, proposal: Piece, club: AnyClub) -> None:
    call_off(t, _about(t, proposal), order.reason)


@rule("club.unplayed")
def call_off(t: Table[Any], battle: Piece, why: str) -> None:
    put_away_papers(t, battle)
    t.remove(battle, f"is called off: {why}")


def put_away_papers(t: Table[Any], battle: Piece) -> None:
    """A battle that is settled has no use for results that were sent in, or for requests."""
    for submission in t.pieces(SUBMISSION, holder=battle.id):
        t.remove(submission, "lapses")
    lapse(t, lambda proposal: proposal[CONCERNS] == battle.id)


@rule("club.unplayed")
def forfeit(t: Table[Any], order: i.Forfeit, club: AnyClub) -> None:
    battle, seat = named_battle(t, order.battle, club), whose(t, order.seat)
    sides = club.battles.sides(t, battle)
    if seat not in sides:
        t.refuse(f"{t.name(seat)} is not in {mid_sentence(battle.name)}.")
    others = [side for side in sides if side not in (seat, *t.allies(seat))]
    if others[1:] and not {*others[1:]} <= {*t.allies(others[0])}:
        t.refuse(f"{battle.name} has other sides left. Call it off, and arrange another.")
    put_away_papers(t, battle)
    t.set(battle, REPORTED, True)
    t.set(battle, FORFEITED, seat, f"is forfeited by {t.name(seat)}")
    if others:
        declare(t, club.battles, battle, others)
    else:
        t.set(battle, WINNER, NOBODY)
    owning.settle_stakes(t, t.now(battle), club)
    club.after_a_walkover(t, t.now(battle))
