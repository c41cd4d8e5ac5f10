"""What a campaign tells the effects about itself, and whether an effect would do anything."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic

from battles.effects import Effect, RollTable
from battles.engine import GAME, Board, Piece, Table, spoken
from battles.engine.play.board import S


class Host(ABC, Generic[S]):
    """What effects mean in one campaign, for the seat that they befall.

    It only reads its board, so a form can ask it too. What makes a change is given the Table.
    """

    def __init__(self, board: Board[S], tables: Mapping[str, RollTable]) -> None:
        self.board = board
        self.tables = tables

    def name(self, id: str) -> str:
        """Of a resource, a number on the roster or a mark."""
        return spoken(id)

    def about(self, seat: str) -> Piece | None:
        """The one piece that the effects in hand befall, if there is one."""
        return None

    @abstractmethod
    def held(self, seat: str, resource: str) -> int: ...

    def has_room(self, seat: str, resource: str) -> bool:
        return True

    @abstractmethod
    def targets(self, seat: str, on: str) -> list[Piece]: ...

    @abstractmethod
    def can_change(self, piece: Piece, number: str, *, gaining: bool) -> bool: ...

    def can_mark(self, piece: Piece, effect: Effect) -> bool:
        """A mark that is there already is news only if it was to lapse, and now will not."""
        was_to_lapse = f"{piece.id}.{effect.mark}" in self.board.state.lapsing
        has_it = piece.marks.get(effect.mark or "", False) == effect.value
        return not has_it or (was_to_lapse and not effect.lasts)

    @abstractmethod
    def has_cards(self, deck: str) -> bool: ...

    @abstractmethod
    def why_not_fought(self, seat: str, battle: str) -> str: ...

    @abstractmethod
    def book(self, t: Table[S], seat: str, resource: str, change: int, why: str) -> None: ...

    @abstractmethod
    def change(self, t: Table[S], piece: Piece, number: str, by: int, why: str) -> None: ...

    def mark(self, t: Table[S], piece: Piece, effect: Effect, why: str) -> None:
        text = _marked(self, piece, effect)
        t.mark(piece, effect.mark or "", effect.value, text, lasts=effect.lasts)

    @abstractmethod
    def draw(self, t: Table[S], seat: str, deck: str) -> None: ...

    @abstractmethod
    def fight(self, t: Table[S], seat: str, battle: str) -> None: ...

    @abstractmethod
    def leave_task(self, t: Table[S], seat: str, text: str) -> None: ...


def _marked(host: Host[Any], piece: Piece, effect: Effect) -> str:
    mark, _, reason = (effect.mark or "").partition(".")
    board, name, reason = host.board, host.name(mark), spoken(reason)
    what = name if effect.value is True else f"{name} {effect.value}"
    if reason and isinstance(effect.value, int):
        what = f"{effect.value:+} {name} ({reason})"
    has = "The campaign has" if piece.id == GAME else "has"
    if effect.value is False:
        has, what = has.replace("has", "no longer has"), name
    return f"{has} {what}{f' for this {board.state.round_name}' if effect.lasts else ''}"


def affected(host: Host[Any], effect: Effect, seat: str) -> list[Piece]:
    """The pieces that a gain, a loss or a mark would change. `one` picks among these alone."""
    pieces = host.targets(seat, effect.on) if effect.on else [host.board.game]
    if effect.mark:
        return [piece for piece in pieces if host.can_mark(piece, effect)]
    number, gaining = effect.gain or effect.lose or "", bool(effect.gain)
    return [piece for piece in pieces if host.can_change(piece, number, gaining=gaining)]


def is_warded_off(host: Host[Any], effect: Effect, seat: str) -> bool:
    return bool(effect.unless and host.held(seat, effect.unless))


def why_idle(host: Host[Any], effect: Effect, seat: str) -> str:
    """Why an effect would come to nothing now, whatever its dice showed."""
    if is_warded_off(host, effect, seat):
        return f"it does not happen to anybody with {host.name(effect.unless or '')}"
    if effect.task:
        return ""
    if effect.roll:
        return "" if effect.roll in host.tables else f"there is no {spoken(effect.roll)} table"
    if effect.draw:
        return "" if host.has_cards(effect.draw) else f"the {spoken(effect.draw)} deck has no cards"
    if effect.fight:
        return host.why_not_fought(seat, effect.fight)
    if effect.on or effect.mark:
        return "" if affected(host, effect, seat) else _why_nobody(host, effect, seat)
    if effect.gain:
        full = not host.has_room(seat, effect.gain)
        return f"no more {host.name(effect.gain)} can be held" if full else ""
    resource = effect.lose or ""
    return "" if host.held(seat, resource) else f"there is no {host.name(resource)} to lose"


def _why_nobody(host: Host[Any], effect: Effect, seat: str) -> str:
    if effect.on and not host.targets(seat, effect.on):
        return f"there is nobody for it to befall ({spoken(effect.on)})"
    if effect.gain:
        return f"nobody can gain any more {host.name(effect.gain)}"
    if effect.lose:
        return f"nobody has any {host.name(effect.lose)} to lose"
    name, _, reason = (effect.mark or "").partition(".")
    what = host.name(name) + (f" ({spoken(reason)})" if reason else "")
    return f"it would change nobody's {what}" if effect.on else f"{what} is so already"
