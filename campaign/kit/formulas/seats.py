"""What a formula may read of a seat and of its battles."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from battles.engine import Board, Piece
from battles.engine.log.marks import TEAM
from battles.engine.story.values import POINTS
from campaign.kit.battles import Battles, Fought
from campaign.kit.club.marks import HOLDING
from campaign.kit.formulas.names import FLAG, NUMBER, TEXT, Field, Kind, ListOf, Type
from campaign.kit.marks import FIGURES, FORFEITED
from campaign.kit.seats import status_of, was_admitted
from campaign.kit.standings import listed_seats

# While a formula is worked out, a seat and a holding are their ids.
SEAT = Kind("a seat", "seats")
HELD = Kind("a holding", "holdings")
# A battle is a seat's id, and the battle's place among that seat's.
BATTLE = Kind("a battle", "battles")

NAMES: dict[str, Type] = {"me": SEAT, "seats": ListOf(SEAT), "round": NUMBER}


class World:
    """One board, with what formulas look up in it many times."""

    def __init__(self, board: Board[Any], battles: Battles[Any]) -> None:
        self.board, self.battles = board, battles
        self.seats = listed_seats(board)

    def names(self, seat: str) -> dict[str, object]:
        """The value of each of `NAMES`."""
        return {"me": seat, "seats": self.seats, "round": self.board.round}

    @cached_property
    def records(self) -> dict[str, list[Fought]]:
        return self.battles.records(self.board)

    @cached_property
    def fought(self) -> dict[str, list[tuple[str, int]]]:
        return {seat: [(seat, i) for i in range(len(own))] for seat, own in self.records.items()}

    @cached_property
    def holdings(self) -> list[Piece]:
        return self.board.pieces(HOLDING)


@dataclass(frozen=True, eq=False)
class Stored(Field):
    """A seat's number that the log keeps under `id`, and so has a history of its own."""

    id: str


def count(id: str) -> Stored:
    """How much of something the ledger says that a seat has."""
    return Stored(NUMBER, lambda world, seat: world.board.balance(seat, id), id)


def _of_battle(type: Type, read: Callable[[World, Fought], object]) -> Field:
    return Field(type, lambda world, at: read(world, world.records[at[0]][at[1]]))


def _among_listed(world: World, seats: list[str]) -> list[str]:
    return [seat for seat in seats if was_admitted(world.board, seat)]


SEAT.fields.update(
    id=Field(TEXT, lambda _, seat: seat),
    battles=Field(ListOf(BATTLE), lambda world, seat: world.fought[seat]),
    points=Stored(NUMBER, lambda world, seat: world.board.points(seat), POINTS),
    figures=count(FIGURES.name),
    holdings=Field(ListOf(HELD), lambda w, seat: [it.id for it in w.holdings if it.side == seat]),
    team=Field(TEXT, lambda world, seat: world.board.game[TEAM[seat]]),
    allies=Field(ListOf(SEAT), lambda world, seat: _among_listed(world, world.board.allies(seat))),
    retired=Field(FLAG, lambda world, seat: status_of(world.board, seat) == "retired"),
)
HELD.fields.update(id=Field(TEXT, lambda _, holding: holding))
BATTLE.fields.update(
    won=_of_battle(FLAG, lambda _, b: b.won),
    drawn=_of_battle(FLAG, lambda _, b: b.drawn),
    lost=_of_battle(FLAG, lambda _, b: b.lost),
    bye=_of_battle(FLAG, lambda _, b: b.bye),
    forfeited=_of_battle(FLAG, lambda _, b: bool(b.battle[FORFEITED])),
    scored=_of_battle(NUMBER, lambda _, b: b.scored),
    conceded=_of_battle(NUMBER, lambda _, b: b.conceded),
    rivals=_of_battle(ListOf(SEAT), lambda _, b: b.rivals),
    round=_of_battle(NUMBER, lambda world, b: b.battle[world.battles.round_mark]),
    kind=_of_battle(TEXT, lambda _, b: b.battle.kind),
)
