"""The armies on one board, by place and with their units."""

from collections.abc import Iterator
from functools import cached_property

from battles.engine import Piece, awaited, count_steps
from battles.engine.log.marks import TEAM
from campaign.kit import figures, members
from campaign.kit.seats import status_of
from campaign.rules.open_campaign.file.map_keys import ARMY, MapKeys, Outcome, Stance
from campaign.rules.open_campaign.file.scenario import CampaignBoard, CampaignTable
from campaign.rules.open_campaign.forces import is_away
from campaign.rules.open_campaign.theatre.marks import (
    AT,
    ENGAGED,
    ENTERED,
    FIGHTS_IN,
    GARRISON,
    IN_ARMY,
    PROGRESS,
    STANCE,
    WAY,
)

_NO_MAP = MapKeys()


def map_of(board: CampaignBoard) -> MapKeys:
    """A campaign with no map has one with nothing on it."""
    return board.scenario.map or _NO_MAP


def stance_id(keys: MapKeys, army: Piece) -> str:
    """A house rule may have taken its stance away."""
    return army[STANCE] if army[STANCE] in keys.all_stances else keys.usual_stance


def stance_of(keys: MapKeys, army: Piece) -> Stance:
    return keys.all_stances[stance_id(keys, army)]


def outcome(keys: MapKeys, army: Piece, foe: Piece) -> Outcome:
    """A file need give only one of a pair of stances. A garrison never withdraws."""
    own = stance_of(keys, army).meets.get(stance_id(keys, foe))
    theirs = stance_of(keys, foe).meets.get(stance_id(keys, army))
    if own == "withdraw" and not army[GARRISON]:
        return own
    return "stand-off" if "stand-off" in (own, theirs) else "battle"


def way_in(army: Piece) -> str:
    """The spot from which it came upon an enemy where it stands. One that was first has none."""
    spot, start = army[ENTERED]
    return start if spot == army[AT] else ""


def awaits_a_result(board: CampaignBoard, army: Piece | None) -> bool:
    if army is None or ENGAGED not in army:
        return False
    return any(battle.id == army[ENGAGED] for battle in awaited(board))


def why_not_strengthened(board: CampaignBoard, piece: Piece) -> str:
    """An army fights with the figures and the gear with which it met the enemy."""
    is_waiting = board.scenario.map and awaits_a_result(board, board.find(piece[IN_ARMY]))
    return f"{piece.name} is in a battle, so wait for its result." if is_waiting else ""


def put(t: CampaignTable, army: Piece, spot: str, text: str) -> Piece:
    """Takes an army somewhere other than by marching, which ends its order."""
    army = t.set(army, AT, spot, text) if spot != t.now(army)[AT] else army
    return end_order(t, army)


def take_stance_at_once(t: CampaignTable, army: Piece) -> Piece:
    """A stance that an effect or the umpire gives does not wait for a battle, as an order does."""
    return t.set(army, FIGHTS_IN, None)


def end_order(t: CampaignTable, army: Piece) -> Piece:
    t.set(army, WAY, None)
    return t.set(army, PROGRESS, None)


class Theatre:
    """It is of the board as it stood when each part was first read. Make another after a change."""

    def __init__(self, board: CampaignBoard) -> None:
        self.board, self.keys = board, map_of(board)
        self.ground = self.keys.ground
        self._reach: dict[tuple[str, int], dict[str, int]] = {}

    @cached_property
    def camps(self) -> dict[str, str]:
        """Allies have the same. A seat that has retired, or is yet to be admitted, has none."""
        board = self.board
        present = (seat for seat in board.seats if status_of(board, seat) in ("playing", "away"))
        return {seat: board.game[TEAM[seat]] or f"\n{seat}" for seat in present}

    @cached_property
    def armies(self) -> dict[str, Piece]:
        """In order of id, so that the order of seats decides nothing."""
        every = sorted(self.board.pieces(ARMY), key=lambda army: army.id)
        return {a.id: a for a in every if a.side in self.camps and self.ground.has(a[AT])}

    def of(self, seat: str) -> list[Piece]:
        return [army for army in self.armies.values() if army.side == seat]

    @cached_property
    def at(self) -> dict[str, list[Piece]]:
        found: dict[str, list[Piece]] = {}
        for army in self.armies.values():
            found.setdefault(army[AT], []).append(army)
        return found

    @cached_property
    def _troops(self) -> dict[tuple[str, str], list[Piece]]:
        found: dict[tuple[str, str], list[Piece]] = {}
        for piece in members(self.board):
            if figures(piece) and not is_away(piece):
                found.setdefault((piece.side, piece[IN_ARMY]), []).append(piece)
        return found

    def troops(self, army: Piece) -> list[Piece]:
        """Its units and leaders that are with it."""
        return self._troops.get((army.side, army.id), [])

    def at_home(self, seat: str) -> list[Piece]:
        return self._troops.get((seat, ""), [])

    def strength(self, army: Piece) -> int:
        return sum(map(figures, self.troops(army)))

    def are_friends(self, seat: str, other: str) -> bool:
        return seat == other or self.camps.get(seat, "") == self.camps.get(other)

    def reach(self, spot: str, links: int) -> dict[str, int]:
        """How far each near spot is, over ground that can be walked."""
        if (spot, links) not in self._reach:
            self._reach[spot, links] = self.ground.reach(spot, links)
        return self._reach[spot, links]

    def would_pass(self, end: str, own_way_in: str, foes_way_in: str) -> bool:
        """Whether a step out of a spot that is shared with an enemy would go through that enemy."""
        if not own_way_in:
            return end == foes_way_in
        # On a grid, the cells beside the one that it came from are on its own side too.
        is_beside = self.ground.grid and end in self.reach(own_way_in, 1) and end != foes_way_in
        return not (end == own_way_in or is_beside)

    def foes_near(self, seat: str, spot: str, links: int | None = None) -> Iterator[Piece]:
        """A seat's enemies within so many links, or else those that would be in contact there."""
        for near in self.reach(spot, self.keys.contact if links is None else links):
            count_steps(len(there := self.at.get(near, ())))
            yield from (army for army in there if not self.are_friends(seat, army.side))
