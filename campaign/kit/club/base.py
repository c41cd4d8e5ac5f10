"""What a campaign tells the club's rules about itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Generic

from battles.engine import Board, Input, Json, Piece, Table
from battles.engine.play.board import S
from campaign.kit.battles import Battles, ClubReport
from campaign.kit.club.options import ClubOptions
from campaign.kit.club.proposals import Deed
from campaign.kit.forces import Forces
from campaign.kit.ledger import Ledger

# Gives all that a campaign's own rules have against one seat's order. An `Arrange` stands for any
# battle of its kind.
Objections = Callable[[Input], Iterator[str]]


class Club(ABC, Generic[S]):
    """A campaign subclasses this once. Like the rest of the kit, it holds no state."""

    battles: Battles[S]
    forces: Forces
    ledger: Ledger[S]
    report: type[ClubReport]
    has_teams = True
    most_sides = 12

    @abstractmethod
    def options(self, board: Board[S]) -> ClubOptions: ...

    @abstractmethod
    def welcome(self, t: Table[S], seat: str) -> None:
        """Give a newcomer the opening position."""

    @abstractmethod
    def open_battle(self, t: Table[S], sides: Sequence[str], kind: str, marks: Json) -> Piece: ...

    @abstractmethod
    def enter(self, t: Table[S], report: Any) -> None:
        """Take in a result, as if the umpire had sent it."""

    @abstractmethod
    def goods(self, board: Board[S]) -> Mapping[str, str]:
        """The id and the name of whatever in the ledger can change hands."""

    @abstractmethod
    def ranks(self, board: Board[S]) -> Mapping[str, int]:
        """Each seat's place in the standings, best first."""

    def kinds(self, board: Board[S]) -> Mapping[str, str]:
        """The kinds of battle that can be arranged. The first is the default."""
        return {}

    def reserved_ids(self, board: Board[S]) -> Sequence[str]:
        """Words that the campaign uses, and that no seat may have as its id."""
        return ()

    def why_not_fighting(self, board: Board[S], seat: str) -> str:
        """Why no battle can be arranged for a seat just now."""
        return ""

    def why_not_counted(self, board: Board[S], seat: str) -> str:
        """Why a seat can have a friendly just now, but no other battle and no bye."""
        return ""

    def can_enter(self, board: Board[S], battle: Piece) -> bool:
        """A result that is agreed waits for this, as it must while a side owes dice."""
        return True

    def why_for_the_umpire(self, board: Board[S], report: Any) -> str:
        """Why a result needs the umpire's approval, though the players' word would do."""
        return ""

    def room_for(self, board: Board[S], seat: str, id: str) -> int | None:
        """How many more of something a seat may hold, if there is a limit."""
        return None

    def hides_stores(self, board: Board[S]) -> bool:
        """Whether any of a seat's stores are secret."""
        return False

    def privately(self, t: Table[S], *seats: str) -> AbstractContextManager[object]:
        """In a campaign whose stores are secret, only these seats see what happens here."""
        return t.secretly(*seats) if self.hides_stores(t) else nullcontext()

    def book(self, t: Table[S], seat: str, id: str, change: int, why: str) -> None:
        """Whatever the club gives or takes comes through here: a catch-up, a wager or a trade."""
        with self.privately(t, seat):
            self.ledger.book(t, seat, id, change, why)

    def after_a_walkover(self, t: Table[S], battle: Piece) -> None:
        """A battle was won by forfeit, and so has no result or aftermath."""

    # Only the open campaign needs the rest. They deal in the kit's own inputs, so are not public.

    # What carries out each of the campaign's own proposals.
    _deeds: Mapping[type[Input], Deed] = {}

    def _objections(self, board: Board[S], seat: str) -> Objections | None:
        """None if it never has any, which spares the forms from asking of each choice."""
        return None

    def _after_arranging(self, t: Table[S], battle: Piece) -> None:
        """A battle is yet to be fought, unlike one that is entered with its result."""

    def _after_a_swap(self, t: Table[S], old: Piece, new: Piece, had_none: Sequence[str]) -> None:
        """One pairing takes another's place. Some of its seats may have had no battle till now."""


AnyClub = Club[Any]
