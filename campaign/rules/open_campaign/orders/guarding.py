"""What the file adds to the built-in orders: its bars before one, and its triggers after."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from battles.engine import Input
from battles.engine.log.inputs import type_of
from campaign.kit import members
from campaign.kit.club import inputs as club
from campaign.kit.club.marks import ORDER
from campaign.kit.club.proposals import put_to
from campaign.kit.formulas.kinds import PIECE
from campaign.kit.formulas.names import Bound, Names
from campaign.kit.seats import was_admitted
from campaign.rules.open_campaign import inputs as i
from campaign.rules.open_campaign.books.inputs import Entry
from campaign.rules.open_campaign.club import RULES
from campaign.rules.open_campaign.file.scenario import CampaignTable
from campaign.rules.open_campaign.formulas.bars import ORDERS, Objections, at_stake
from campaign.rules.open_campaign.rounds import triggers

Handler = Callable[[CampaignTable, Any], None]

# Where stores are secret, none of these may spend what has been offered or wagered.
_SPENDING = (i.Do, i.Buy, i.Sell, i.Drop, i.Equip, i.Hire, i.Reinforce, Entry)


def guarded(handlers: Mapping[type[Input], Handler]) -> dict[type[Input], Handler]:
    def wrapped(kind: type[Input], handler: Handler) -> Handler:
        if issubclass(kind, _SPENDING):
            handler = RULES.spending(handler)
        if kind in (club.AddSeat, club.AdmitSeat, club.Back):
            return partial(_seat, handler)
        if kind in (club.Accept, club.TurnDown):
            return partial(_answer, handler)
        # A game that was arranged can always be entered, so `played` asks for itself.
        is_order = type_of(kind) in ORDERS and kind is not i.Played
        return partial(_order, handler) if is_order else handler

    return {kind: wrapped(kind, handler) for kind, handler in handlers.items()}


def _order(handler: Handler, t: CampaignTable, order: Input) -> None:
    bars, moment = Objections(t, t.seat), type_of(order)
    # The club's own rule asks of a challenge, once it knows that the rival and the stake exist.
    for why_not in () if isinstance(order, club.Challenge) else bars(order):
        t.require(False, why_not, "campaign.bars")
    is_awaited = any(trigger.at == moment for trigger in t.scenario.triggers.values())
    every: list[Names] = list(bars.names_of(order)) if is_awaited else []
    handler(t, order)
    if every and isinstance(order, i.Hire):
        every = list(_hired(t))
    for names in every:
        triggers.befall(t, moment, t.seat, names)


def _hired(t: CampaignTable) -> Iterator[Names]:
    new = (piece for piece in members(t, t.seat) if piece.id not in t.run.before.pieces)
    return ({"it": Bound(PIECE, piece.id)} for piece in new)


def _answer(handler: Handler, t: CampaignTable, order: Input) -> None:
    asked = put_to(t, t.seat) if t.scenario.triggers else []
    handler(t, order)
    for each in asked:
        if each.kind == type_of(club.Challenge) and t.find(each.id) not in put_to(t, t.seat):
            names = at_stake(t.seat, each.side, each[ORDER].get("stake"))
            triggers.befall(t, type_of(order), t.seat, names)


def _seat(handler: Handler, t: CampaignTable, order: Input) -> None:
    """A newcomer who has to be admitted joins only then."""
    before = {seat for seat in t.seats if was_admitted(t, seat)}
    handler(t, order)
    for seat in t.seats:
        if seat not in before and was_admitted(t, seat):
            triggers.befall(t, "joining", seat)
