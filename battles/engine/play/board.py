"""A game's state as rules, bots and sheets read it."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from battles.engine.geometry.points import Point
from battles.engine.log.marks import TEAM
from battles.engine.log.pieces import GAME, Piece
from battles.engine.log.state import State
from battles.engine.play.scenario import Scenario
from battles.engine.schema.errors import Refused, suggestion
from battles.engine.schema.lengths import show_length, show_point
from battles.engine.schema.steps import count_steps
from battles.engine.schema.types import UMPIRE

S = TypeVar("S", bound=Scenario)


class Board(Generic[S]):
    """A sheet, an alert or a working is made for a `reader`, whose view the state then is."""

    def __init__(self, scenario: S, state: State, reader: str = UMPIRE) -> None:
        self.scenario = scenario
        self.state = state
        self.reader = reader

    @property
    def round(self) -> int:
        return self.state.round

    @property
    def phase(self) -> str:
        return self.state.phase

    @property
    def active(self) -> str:
        """The side whose phase it is."""
        return self.state.active

    @property
    def seats(self) -> list[str]:
        """The players' seats, in the order in which they were seated."""
        return list(self.state.seats)

    @property
    def paused_lanes(self) -> list[str]:
        """The lanes that are waiting for dice, a card or a choice."""
        return [prompt.lane for prompt in self.state.prompts if prompt.lane]

    @property
    def game(self) -> Piece:
        """The piece that carries marks about the whole game, such as the wind."""
        return self.state.pieces[GAME]

    def find(self, id: str) -> Piece | None:
        count_steps()
        return self.state.pieces.get(id)

    def now(self, piece: Piece) -> Piece:
        """A piece as it is now, whether it is in play or removed."""
        count_steps()
        return self.state.pieces.get(piece.id) or self.state.removed[piece.id]

    def piece(self, id: str, group: str | None = None) -> Piece:
        """A piece that is in play. Naming any other is refused, and cannot be overruled."""
        count_steps()
        piece = self.state.pieces.get(id)
        if piece and group in (None, piece.group) and self._knows(id):
            return piece
        if id in self.state.removed and self._knows(id):
            raise Refused(f"{self.name(id)} is no longer in play.")
        known = [piece.id for piece in self.pieces(group) if self._knows(piece.id)]
        raise Refused(f"There is no {group or 'piece'} {id!r}.{suggestion(id, known)}")

    def pieces(
        self,
        group: str | None = None,
        *,
        kind: str | None = None,
        side: str | None = None,
        holder: str | None = None,
    ) -> list[Piece]:
        """The pieces in play, oldest first."""
        count_steps(1 + len(self.state.pieces) // 8)
        return [
            piece
            for piece in self.state.pieces.values()
            if (piece.group == group if group else piece.id != GAME)
            and (kind is None or piece.kind == kind)
            and (side is None or piece.side == side)
            and (holder is None or piece.holder == holder)
        ]

    def removed(self, group: str | None = None) -> list[Piece]:
        count_steps(1 + len(self.state.removed) // 8)
        return [piece for piece in self.state.removed.values() if group in (None, piece.group)]

    def ever(self, group: str | None = None) -> list[Piece]:
        """The pieces in play, and then those removed."""
        return [*self.pieces(group), *self.removed(group)]

    def next_number(self, stem: str) -> int:
        """The first `n` for which no piece has ever been `stem-n`."""
        n = 1
        while self._is_taken(f"{stem}-{n}"):
            n += 1
        count_steps(n)
        return n

    def next_id(self, stem: str) -> str:
        return f"{stem}-{self.next_number(stem)}"

    def free_id(self, ids: Iterable[str]) -> str:
        """The first of some ids that no piece has ever had. Use it for an id made from a name."""
        return next(id for id in ids if not self._is_taken(id))

    def _is_taken(self, id: str) -> bool:
        return self.state.has_had(id) or id in self.state.spent_ids

    def balance(self, holder: str, resource: str) -> int:
        count_steps()
        return self.state.counts.get(holder, {}).get(resource, 0)

    def balances(self, holder: str) -> dict[str, int]:
        return dict(sorted(self.state.counts.get(holder, {}).items()))

    def points(self, side: str) -> int:
        return self.state.scores.get(side, 0)

    @property
    def scores(self) -> dict[str, int]:
        return {seat: self.points(seat) for seat in self.seats}

    @property
    def winner(self) -> str | None:
        """The seat that has won, if it has won alone."""
        winners = [side for side in self.state.winners or () if side in self.state.seats]
        return winners[0] if len(winners) == 1 else None

    def opponent(self, seat: str) -> str:
        """In a game for two."""
        return next(other for other in self.state.seats if other != seat)

    def allies(self, seat: str) -> list[str]:
        """The other seats in a seat's team."""
        game = self.game
        team = game[TEAM[seat]]
        return [s for s in self.state.seats if s != seat and game[TEAM[s]] == team] if team else []

    def sees(self, seat: str, path: str) -> bool:
        """Whether a `piece`, `piece.mark` or `holder.resource` is no secret from a seat."""
        return seat == UMPIRE or seat in self.state.hidden.get(path, [seat])

    def on_table(self, point: Point) -> bool:
        size = self.scenario.table
        return size is not None and 0 <= point.x <= size.x and 0 <= point.y <= size.y

    def name(self, id: str) -> str:
        return self.state.name(id)

    def show(self, measure: int | Point) -> str:
        """A length or a place, in the game's own unit."""
        if isinstance(measure, int):
            return show_length(measure, self.scenario.unit)
        return show_point(measure, self.scenario.unit)

    def _knows(self, id: str) -> bool:
        return True
