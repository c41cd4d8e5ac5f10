"""Agendas: steps that are still to come, kept in the state so that a pause saves no stack."""

from typing import TYPE_CHECKING, Any, TypeVar, cast

from msgspec import Struct

from battles.engine.log.marks import Lasts, Mark, renamed
from battles.engine.log.pieces import GAME, Piece
from battles.engine.play.table import Table
from battles.engine.schema.wording import dashed

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")
M = TypeVar("M", bound=Mark[Any])


class Task(Struct, frozen=True, array_like=True, tag=dashed):
    """A step on an agenda. `TakeSpoils("red")` is kept as `["take-spoils", "red"]`."""


class Agenda(Mark[list[T]]):
    """A mark that is a queue, as in `Agenda("_agenda", Upkeep | Events)`.

    Each lane can have its own, on its own piece or as one of a family on the game.
    """

    def __init__(self, name: str, step: "TypeForm[T]", *, lasts: Lasts | None = None) -> None:
        super().__init__(name, list[step], default=[], lasts=lasts)  # type: ignore[valid-type]

    def next(self, piece: Piece) -> T | None:
        steps = self._stored(piece)
        return self.read({self.name: steps[:1]})[0] if steps else None

    def add(self, t: Table[Any], piece: Piece, *steps: T) -> None:
        self._keep(t, piece, [*self._stored(t.now(piece)), *steps])

    def put_first(self, t: Table[Any], piece: Piece, *steps: T) -> None:
        self._keep(t, piece, [*steps, *self._stored(t.now(piece))])

    def take(self, t: Table[Any], piece: Piece) -> T:
        """Take the next step off, and give it."""
        first, *rest = self._stored(t.now(piece))
        self._keep(t, piece, rest)
        return self.read({self.name: [first]})[0]

    def _stored(self, piece: Piece) -> list[Any]:
        # The other steps are passed on as they are, so a long queue is not decoded for each one.
        return piece.marks.get(self.name) or []

    def _keep(self, t: Table[Any], piece: Piece, steps: list[Any]) -> None:
        t.mark(piece, self.name, steps or None, lasts=self.lasts)


def in_lane(mark: M, lane: str) -> M:
    """A lane's own copy of a mark on the game, as in `_agenda.red`. `GAME` has the mark itself."""
    return mark if lane == GAME else cast(M, renamed(mark, f"{mark.name}.{lane}"))
