"""Gifts and trades. One record books both sides."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from battles.engine import Board, Piece, Table, listed, rule
from campaign.kit.club import inputs as i
from campaign.kit.club import owning
from campaign.kit.club.base import AnyClub
from campaign.kit.club.marks import HOLDING
from campaign.kit.club.proposals import propose
from campaign.kit.seats import must_be_in


class Lot(NamedTuple):
    """What one seat hands to another."""

    giver: str
    taker: str
    goods: Mapping[str, int]
    holdings: Sequence[str]
    captives: Sequence[str]

    def in_words(self, board: Board[Any], club: AnyClub) -> str:
        goods = [club.ledger.in_words(board, {id: n}) for id, n in self.goods.items() if n]
        return listed([*goods, *map(board.name, (*self.holdings, *self.captives))])


def _lots(seat: str, order: i.Give) -> list[Lot]:
    lots = [Lot(seat, order.to, order.goods, order.holdings, order.captives)]
    if isinstance(order, i.Trade):
        lots.append(Lot(order.to, seat, order.for_goods, order.for_holdings, order.for_captives))
    return lots


@rule("club.trades")
def give(t: Table[Any], order: i.Give, club: AnyClub) -> None:
    [lot] = _checked(t, order, club)
    _hand_over(t, [lot], club)


@rule("club.trades")
def offer_trade(t: Table[Any], order: i.Trade, club: AnyClub) -> None:
    """What the other seat holds may be a secret, so its side is checked when it accepts."""
    ours, theirs = _checked(t, order, club)
    _must_have(t, ours, club)
    gives, wants = (lot.in_words(t, club) or "nothing" for lot in (ours, theirs))
    with club.privately(t, t.seat, order.to):
        propose(t, order, [order.to], "trade", f"offers {t.name(order.to)} {gives} for {wants}.")


@rule("club.trades")
def trade(t: Table[Any], order: i.Trade, proposal: Piece, club: AnyClub) -> None:
    _hand_over(t, _lots(proposal.side, order), club)


def _checked(t: Table[Any], order: i.Give, club: AnyClub) -> list[Lot]:
    t.require(club.options(t).trades, "this campaign has no gifts or trades.")
    for seat in (t.seat, order.to):
        must_be_in(t, seat)
    if order.to == t.seat:
        t.refuse("name another seat than your own.")
    lots = _lots(t.seat, order)
    for lot in lots:
        t.must_differ([*lot.holdings, *lot.captives])
        for id in lot.goods:
            t.must_be_known("resource or thing", id, club.goods(t))
        for id in lot.holdings:
            t.piece(id, HOLDING)
        for id in lot.captives:
            t.piece(id)
    if not any(lot.in_words(t, club) for lot in lots):
        t.refuse("say what is to change hands.")
    return lots


def _must_have(t: Table[Any], lot: Lot, club: AnyClub) -> None:
    giver = t.name(lot.giver)
    for id, n in lot.goods.items():
        if lot.giver == t.seat:
            club.ledger.must_hold(t, lot.giver, id, n)
        elif t.balance(lot.giver, id) < n:
            lacks = club.ledger.in_words(t, {id: n})
            what = "all that it offered" if club.hides_stores(t) else lacks
            t.refuse(f"{giver} no longer has {what}.")
    for holding in (t.piece(id, HOLDING) for id in lot.holdings):
        if holding.side != lot.giver:
            t.refuse(f"{giver} does not hold {holding.name}.")
        if battle := owning.staked_in(t, holding):
            t.refuse(f"{holding.name} is at stake in {battle.name}.")
    held = [captive.id for captive in owning.captives_of(t, lot.giver)]
    for id in lot.captives:
        if id not in held:
            t.refuse(f"{giver} does not hold {t.name(id)} captive.")


def _hand_over(t: Table[Any], lots: list[Lot], club: AnyClub) -> None:
    for lot in lots:
        _must_have(t, lot, club)
    for lot in lots:
        for id, n in lot.goods.items():
            club.book(t, lot.giver, id, -n, f"to {t.name(lot.taker)}")
    for lot in lots:
        for id, n in lot.goods.items():
            # Or else gifts that were refused would measure a secret store.
            is_known = lot.taker == t.seat or not club.hides_stores(t)
            if is_known and (room := club.room_for(t, lot.taker, id)) is not None and n > room:
                t.refuse(f"{t.name(lot.taker)} has no room for {club.ledger.in_words(t, {id: n})}.")
            club.book(t, lot.taker, id, n, f"from {t.name(lot.giver)}")
        for id in lot.holdings:
            owning.pass_holding(t, t.piece(id), lot.taker, "passes to")
        for id in lot.captives:
            owning.pass_captive(t, t.state.pieces[id], lot.taker, club)
