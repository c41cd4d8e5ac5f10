"""What a campaign tells the effects about itself, and whether an effect would do anything."""

from abc import ABC, abstractmethod
from typing import Any, Generic, NamedTuple

from battles.effects import Card, Effect, SeenBy
from battles.engine import GAME, Board, Piece, Table, spoken
from battles.engine.play.board import S
from battles.engine.play.settable import MOST_HELD
from campaign.kit.effects.places import is_plain
from campaign.kit.effects.vocabulary import Vocabulary
from campaign.kit.formulas.kinds import FOR_A_SEAT, PIECE
from campaign.kit.formulas.names import NUMBER, Kind, Scope
from campaign.kit.formulas.world import World
from campaign.kit.seats import status_of
from campaign.kit.tasks import leave_task


class Drawn(NamedTuple):
    """A card, its key in the file, and the rule that its effects cite."""

    card: Card
    key: str
    rule: str


class Host(ABC, Generic[S]):
    """What effects mean in one campaign, for the seat that they befall.

    It only reads its board, so a form can ask it too. What makes a change is given the Table.
    A seat, a holding, a battle and the campaign each come as the piece that carries their fields.
    """

    def __init__(self, board: Board[S], vocabulary: Vocabulary) -> None:
        self.board = board
        self.vocabulary = vocabulary

    @abstractmethod
    def world(self) -> World:
        """A new one, since the last effect may have changed the board."""

    def can_answer(self, seat: str) -> bool:
        return status_of(self.board, seat) in ("playing", "away")

    def name(self, id: str) -> str:
        """Of a resource, a number on the roster or a mark."""
        return spoken(id)

    def about(self, seat: str) -> Piece | None:
        """The one piece that the effects in hand befall, if there is one."""
        return None

    @abstractmethod
    def held(self, seat: str, resource: str) -> int: ...

    def room(self, seat: str, resource: str) -> int:
        """How many more it can hold."""
        return MOST_HELD

    def has_room(self, seat: str, resource: str) -> bool:
        return self.room(seat, resource) > 0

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
    def book(self, t: Table[S], seat: str, resource: str, change: int, why: str) -> None: ...

    @abstractmethod
    def change(self, t: Table[S], piece: Piece, number: str, by: int, why: str) -> None: ...

    def mark(self, t: Table[S], piece: Piece, effect: Effect, why: str) -> None:
        text = _marked(self, piece, effect)
        t.mark(piece, effect.mark or "", effect.value, text, lasts=effect.lasts)

    def leave_task(self, t: Table[S], seat: str, text: str) -> None:
        leave_task(t, seat, text)

    # A campaign needs the rest only for what its vocabulary has.

    @property
    def rosters_seen_by(self) -> SeenBy:
        return "all"

    def kind_seen_by(self, kind: Kind) -> SeenBy:
        """Who may be told of an effect that has such a thing in hand."""
        return self.rosters_seen_by if kind is PIECE else "all"

    def deck_seen_by(self, deck: str) -> SeenBy:
        return "all"

    def keep(self, t: Table[S], seat: str, deck: str) -> None:
        """Draws a card into a seat's hand."""
        raise NotImplementedError

    def discard(self, t: Table[S], seat: str, card: str) -> None:
        """Takes one card of that id from a seat's hand, if it has one."""
        raise NotImplementedError

    def has_cards(self, deck: str) -> bool:
        return False

    def draw(self, t: Table[S], seat: str, deck: str) -> Drawn | None:
        """The card, unless the campaign has dealt with it already."""
        raise NotImplementedError

    def why_not_fought(self, seat: str, battle: str) -> str:
        return ""

    def fight(self, t: Table[S], seat: str, battle: str) -> None:
        raise NotImplementedError

    def has(self, piece: Piece, field: str) -> bool:
        """Whether it has a value that `set` can change."""
        return False

    def items(self, piece: Piece, field: str) -> list[str] | None:
        """Its list field, or its `gear`, if it has that."""
        return None

    def set(self, t: Table[S], piece: Piece, field: str, value: Any, why: str) -> None:
        """Raises `Failure` for a value that the field cannot have."""
        raise NotImplementedError

    def why_not_recruited(self, seat: str, kind: str) -> str:
        return ""

    def recruit(self, t: Table[S], seat: str, kind: str, name: str, why: str) -> Piece:
        raise NotImplementedError

    def give(self, t: Table[S], piece: Piece, to: str | None, why: str) -> str:
        """Passes a holding, a piece or a captive on, or else says why not."""
        return f"{piece.name} cannot be given"

    def remove(self, t: Table[S], piece: Piece, why: str) -> None:
        t.remove(piece, f"is gone ({why})")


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


def _affected(host: Host[Any], effect: Effect, seat: str) -> list[Piece]:
    """The pieces that a gain, a loss or a mark would change."""
    pieces = host.targets(seat, effect.on) if effect.on else [host.board.game]
    if effect.mark:
        return [piece for piece in pieces if host.can_mark(piece, effect)]
    number, gaining = effect.gain or effect.lose or "", bool(effect.gain)
    return [piece for piece in pieces if host.can_change(piece, number, gaining=gaining)]


def is_warded_off(host: Host[Any], effect: Effect, seat: str) -> bool:
    return bool(effect.unless and host.held(seat, effect.unless))


def why_idle(host: Host[Any], effect: Effect, seat: str, scope: Scope = FOR_A_SEAT) -> str:
    """Why an effect would come to nothing now, if that is plain without its dice or formulas."""
    words = host.vocabulary
    if is_warded_off(host, effect, seat):
        return f"it does not happen to anybody with {host.name(effect.unless or '')}"
    if effect.roll:
        return "" if effect.roll in words.tables else f"there is no {spoken(effect.roll)} table"
    if effect.draw:
        return "" if host.has_cards(effect.draw) else f"the {spoken(effect.draw)} deck has no cards"
    if effect.fight:
        return host.why_not_fought(seat, effect.fight)
    what = effect.gain or effect.lose or ""
    if not is_plain(effect) or (effect.on and not words.is_target(effect.on, scope)):
        return ""
    if effect.mark or (effect.on and words.type_of(PIECE, what) is NUMBER):
        if effect.on and not host.targets(seat, effect.on):
            return f"there is nobody for it to befall ({spoken(effect.on)})"
        return "" if _affected(host, effect, seat) else why_nobody(host, effect)
    if effect.on or what not in words.resources:
        return ""
    if effect.gain:
        full = not host.has_room(seat, effect.gain)
        return f"no more {host.name(effect.gain)} can be held" if full else ""
    return "" if host.held(seat, what) else f"there is no {host.name(what)} to lose"


def why_nobody(host: Host[Any], effect: Effect) -> str:
    if effect.gain:
        return f"nobody can gain any more {host.name(effect.gain)}"
    if effect.lose:
        return f"nobody has any {host.name(effect.lose)} to lose"
    name, _, reason = (effect.mark or "").partition(".")
    what = host.name(name) + (f" ({spoken(reason)})" if reason else "")
    return f"it would change nobody's {what}" if effect.on else f"{what} is so already"
