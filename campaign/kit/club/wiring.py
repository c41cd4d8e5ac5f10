"""The club's inputs, menus and sheets, ready for a campaign's `Ruleset`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, Generic

from battles.engine import (
    GAME,
    UMPIRE,
    Board,
    Input,
    Json,
    Offer,
    Prompt,
    Table,
    capital,
    marks_in,
    menu,
    offer,
)
from battles.engine.play.board import S
from battles.engine.schema.wording import mid_sentence
from campaign.kit import tasks
from campaign.kit.club import (
    arranging,
    confirming,
    marks,
    membership,
    offers,
    owning,
    pairing,
    promises,
    proposals,
    sheets,
    trading,
)
from campaign.kit.club import inputs as i
from campaign.kit.club.base import Club
from campaign.kit.club.marks import PROPOSAL, TERMS
from campaign.kit.seats import status_of

_HANDLERS: Mapping[type[Input], Callable[..., None]] = {
    i.AddSeat: membership.add_seat,
    i.AdmitSeat: membership.admit_seat,
    i.RetireSeat: membership.retire_seat,
    i.Away: membership.away,
    i.Back: membership.back,
    i.SetTeam: membership.set_team,
    i.Challenge: arranging.challenge,
    i.Arrange: arranging.arrange,
    i.Bye: arranging.give_bye,
    i.Postpone: arranging.postpone,
    i.Forfeit: arranging.forfeit,
    i.Cancel: arranging.cancel,
    i.Pair: pairing.pair,
    i.Swap: pairing.swap,
    i.Confirm: confirming.confirm,
    i.Dispute: confirming.dispute,
    i.AddHolding: owning.add_holding,
    i.SetHolding: owning.set_holding,
    i.DealHoldings: owning.deal_holdings,
    i.Give: trading.give,
    i.Trade: trading.offer_trade,
}
_DEEDS: Mapping[type[Input], Callable[..., None]] = {
    i.Challenge: arranging.take_up,
    i.Postpone: arranging.agree_to_postpone,
    i.Cancel: arranging.agree_to_cancel,
    i.Trade: trading.trade,
}
_ANSWERS = (i.Accept, i.TurnDown, i.Withdraw, i.Confirm, i.Dispute)
_PLAYERS = (i.Give, i.Trade, i.Away, i.Back, i.RetireSeat, i.Postpone, i.Forfeit, i.Cancel)
_UMPIRES = [kind for kind in _HANDLERS if kind not in (i.Challenge, i.Give, i.Trade, *_ANSWERS)]


class ClubRules(Generic[S]):
    """Give the `Ruleset` its `inputs`, `menus`, `sheets`, `marks`, `may` and `spell_out`, and
    `umpires` as one of its `powers`. One that has lanes takes its `lane_of` too.

    `advance` calls `step` in the whole game's lane.
    """

    def __init__(self, club: Club[S]) -> None:
        self.club = club
        all_deeds = {kind: partial(deed, club=club) for kind, deed in _DEEDS.items()}
        self.inputs: dict[type[Input], Callable[[Table[S], Any], None]] = {
            **{kind: partial(handler, club=club) for kind, handler in _HANDLERS.items()},
            i.Accept: partial(proposals.accept, deeds={**all_deeds, **club._deeds}),
            club.report: partial(confirming.take_result, club=club),
            i.TurnDown: proposals.turn_down,
            i.Withdraw: proposals.withdraw,
            tasks.TickOff: tasks.tick_off,
        }
        spending = (kind for kind in self.inputs if issubclass(kind, promises.SPENDING))
        self.inputs |= {kind: self.spending(self.inputs[kind]) for kind in spending}
        if not club.has_teams:
            del self.inputs[i.SetTeam]
        # Any of these gets its own rule's refusal, which says more than that it is not on offer.
        self.umpires = menu(i.AddSeat, also=(*_UMPIRES, i.Withdraw))(self._umpires_offers)
        self._players = menu(i.Challenge, also=(*_PLAYERS, *_ANSWERS))(self._players_offers)
        self.menus = [self.umpires, self._players, _answer, _withdraw, _confirm, _admit]
        self.menus.append(tasks.task_menu)
        self.marks = [*marks_in(marks), *tasks.MARKS]
        self.sheets: dict[str, Callable[[Board[S]], list[Json]]] = {
            "seats": sheets.seats,
            "holdings": sheets.holdings,
            "proposals": sheets.proposals,
            "tasks": tasks.rows,
        }

    def spending(self, handler: promises.Handler) -> promises.Handler:
        """For a rule that spends a seat's stores, and rolls nothing."""
        return partial(promises.keep_promises, self.club, handler)

    def step(self, t: Table[S]) -> bool:
        """False if the club has nothing to do."""
        return confirming.weigh_results(t, self.club)

    def lane_of(self, board: Board[S], seat: str, order: Input) -> str:
        """A newcomer has a lane apart, and so joins even while the whole game waits for a die."""
        if seat != UMPIRE:
            return seat
        return UMPIRE if isinstance(order, i.AddSeat | i.AdmitSeat) else GAME

    def spell_out(self, board: Board[S], order: Input) -> Input:
        return pairing.with_pairs(board, order, self.club) if isinstance(order, i.Pair) else order

    def may(self, board: Board[S], seat: str) -> Iterator[Prompt]:
        """What waits for a seat's answer comes first."""
        options, status = self.club.options(board), status_of(board, seat)
        if status in ("waiting", "retired"):
            return
        yield from tasks.may(board, seat)
        for each in board.pieces(PROPOSAL):
            if seat in proposals.yet_to_answer(each):
                yield _answer.prompt(seat, each[TERMS], "club.proposals", each.id)
            elif seat == each.side:
                yield _withdraw.prompt(seat, each[TERMS], "club.proposals", each.id)
        if seat == UMPIRE:
            for other in (s for s in board.seats if status_of(board, s) == "waiting"):
                text = f"{capital(board.name(other))} asks to join."
                yield _admit.prompt(seat, text, "club.seats", other)
            return
        for battle, sent in confirming.to_confirm(board, seat, self.club):
            name = mid_sentence(battle.name)
            text = f"{capital(board.name(sent.side))} has sent in a result of {name}."
            text += f" {capital(offers.outcome_in_words(board, sent))}."
            if yours := offers.own_side_in_words(board, seat, battle, self.club):
                text += f" It says of your side: {yours}."
            yield _confirm.prompt(seat, text, "club.results", battle.id)
        if options.challenges or options.trades or status == "away":
            text = "You are away." if status == "away" else "You and the other players."
            yield self._players.prompt(seat, text, "club.seats")

    def _umpires_offers(self, board: Board[S], seat: str) -> Iterable[Offer]:
        return [*offers.umpires(board, self.club), *offers.for_unplayed(board, seat, self.club)]

    def _players_offers(self, board: Board[S], seat: str) -> Iterable[Offer]:
        unplayed = offers.for_unplayed(board, seat, self.club)
        return [*offers.players(board, seat, self.club), *unplayed]


@menu(i.Accept, i.TurnDown)
def _answer(board: Board[Any], seat: str, about: str) -> list[Offer]:
    return [
        offer(kind, proposal=offers.only(board.piece(about))) for kind in (i.Accept, i.TurnDown)
    ]


@menu(i.Withdraw)
def _withdraw(board: Board[Any], seat: str, about: str) -> list[Offer]:
    return [offer(i.Withdraw, proposal=offers.only(board.piece(about)))]


@menu(i.Confirm, i.Dispute)
def _confirm(board: Board[Any], seat: str, about: str) -> list[Offer]:
    return [offer(kind, battle=offers.only(board.piece(about))) for kind in (i.Confirm, i.Dispute)]


@menu(i.AdmitSeat)
def _admit(board: Board[Any], seat: str, about: str) -> list[Offer]:
    whom = offers.seats_form(board, [about])
    return [offer(i.AdmitSeat, "Admit", seat=whom), offer(i.RetireSeat, "Turn away", seat=whom)]
