"""The ledger: what each holder has of each resource, and why it changed."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, Generic

from battles.engine import Board, Stock, Table, listed, spoken
from battles.engine.play.board import S

Price = Mapping[str, int]

_MOST_AT_ONCE = 999


def in_store(board: Board[Any], holder: str, things: Iterable[str]) -> dict[str, int]:
    """How many a holder has of each of some things, leaving out those that it has none of."""
    held = board.balances(holder)
    return {id: held[id] for id in things if held.get(id)}


class Ledger(Generic[S]):
    """A campaign may override `name`, `enter`, `book`, `known` and `why_not_corrected`."""

    def name(self, board: Board[S], id: str) -> str:
        return spoken(id)

    def enter(self, t: Table[S], holder: str, id: str, change: int, why: str) -> None:
        """Write one line. Every change comes through here, a correction too."""
        t.count(holder, id, change, why)

    def known(self, board: Board[S], holder: str) -> Collection[str] | None:
        """What the umpire may give a holder who has never had it. None allows anything."""
        return None

    def why_not_corrected(self, board: Board[S], holder: str, id: str) -> str:
        """A count that is worked out from others says here what to correct instead."""
        return ""

    def stocks(self, board: Board[S], holder: str) -> dict[str, Stock]:
        """What the umpire may correct. Give this to the ruleset's `Corrections` as its `counts`."""
        known = self.known(board, holder)
        ids = board.balances(holder) if known is None else known
        return {id: Stock(instead=self.why_not_corrected(board, holder, id)) for id in ids}

    def book(self, t: Table[S], holder: str, id: str, change: int, why: str) -> None:
        """No balance goes below 0, even if the umpire overrules a price."""
        self.enter(t, holder, id, max(change, -t.balance(holder, id)), why)

    def in_words(self, board: Board[S], price: Price, times: int = 1) -> str:
        amounts = [f"{n * times} {self.name(board, id)}" for id, n in price.items()]
        return listed(amounts) or "nothing"

    def affords(self, board: Board[S], holder: str, price: Price) -> int:
        """How many times over."""
        each = (board.balance(holder, id) // n for id, n in price.items() if n)
        return min([_MOST_AT_ONCE, *each])

    def require_affords(self, t: Table[S], holder: str, price: Price, times: int = 1) -> None:
        if self.affords(t, holder, price) < times:
            costs = self.in_words(t, price, times)
            has = self.in_words(t, {id: t.balance(holder, id) for id in price})
            t.require(False, f"that costs {costs}, and {t.name(holder)} has {has}.")

    def pay(self, t: Table[S], holder: str, price: Price, why: str, times: int = 1) -> None:
        self.require_affords(t, holder, price, times)
        for id, n in price.items():
            self.book(t, holder, id, -n * times, why)

    def must_hold(self, t: Table[S], holder: str, id: str, count: int) -> None:
        """Nobody can hand over what they do not have, so this cannot be overruled."""
        if (held := t.balance(holder, id)) < count:
            t.refuse(f"{t.name(holder)} has {self.in_words(t, {id: held})}, not {count}.")

    def take_out(self, t: Table[S], holder: str, id: str, count: int, why: str) -> None:
        self.must_hold(t, holder, id, count)
        self.enter(t, holder, id, -count, why)

    def recount(self, t: Table[S], holder: str, id: str, change: int, why: str) -> None:
        """Book the umpire's correction. Give this to the `Ruleset` as its `recount`."""
        if why_not := self.why_not_corrected(t, holder, id):
            t.refuse(why_not)
        if (known := self.known(t, holder)) is not None:
            t.must_be_known("resource or thing", id, [*t.balances(holder), *known])
        self.enter(t, holder, id, change, why)
