"""What one seat knows of a map, as a bot weighs it."""

from contextlib import suppress
from functools import cache
from typing import NamedTuple

from battles.engine import Board, Piece
from battles.engine.schema.errors import FileFault
from campaign.kit.maps.keys import MOST_PLACES
from campaign.rules.open_campaign.file.scenario import CampaignBoard
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.marching.routes import speed_of
from campaign.rules.open_campaign.marching.supply import eats
from campaign.rules.open_campaign.stages import is_last_turn
from campaign.rules.open_campaign.theatre.depots import depots, lacks_a_garrison
from campaign.rules.open_campaign.theatre.marks import AT, SIGHTINGS, STOCK, SUPPLY
from campaign.rules.open_campaign.theatre.places import known_owners

# A sighting is trusted for this many turns.
_FRESH_FOR = 2
_FOR_EVER = 1000


class Foe(NamedTuple):
    place: str
    strength: int


def as_seen_by(board: CampaignBoard, seat: str) -> CampaignBoard:
    """A simulation hands its bots the whole board, so the pieces that a seat cannot see go."""
    state, hidden = board.state.copy(), board.state.hidden
    state.pieces = {id: it for id, it in state.pieces.items() if seat in hidden.get(id, (seat,))}
    return Board(board.scenario, state, seat)


class Outlook:
    """It reads no mark of an army or a place that is not its own side's, but where that stands."""

    def __init__(self, board: CampaignBoard, seat: str) -> None:
        self.board, self.seat = as_seen_by(board, seat), seat
        self.world = CampaignWorld(self.board)
        self.theatre = theatre = self.world.theatre
        self.keys, self.ground = theatre.keys, theatre.ground
        self.owners = {id: held.owner for id, held in known_owners(self.board).items()}
        self.friends = [army for army in theatre.armies.values() if self.is_friend(army.side)]
        self.strongest = max(map(theatre.strength, self.friends), default=1)
        seen = (army for army in theatre.armies.values() if not self.is_friend(army.side))
        self.foes = [Foe(army[AT], theatre.strength(army) or self.strongest) for army in seen]
        self.foes += [
            Foe(it.place, it.strength)
            for it in board.game[SIGHTINGS[seat]].values()
            if not (it.lost or it.is_a_convoy or self.is_friend(it.side))
            if self.ground.has(it.place)
            if board.round - (it.turn or board.round) <= _FRESH_FOR
        ]
        # Every army asks these of every place.
        self.foes_within = cache(self._foes_within)
        self.friends_within = cache(self._friends_within)
        self.stride = cache(self._stride)
        self.depots = [it for it in depots(theatre) if self.shares_orders(it)]
        working = (it for it in self.depots if not lacks_a_garrison(theatre, it))
        self.stocked = [it.id for it in working if it[STOCK] + self.keys.places[it.id].makes > 1]

    def is_friend(self, seat: str) -> bool:
        return self.theatre.are_friends(self.seat, seat)

    def shares_orders(self, piece: Piece) -> bool:
        return self.is_friend(piece.side) and (piece.side == self.seat or not self.keys.courier)

    def apart(self, one: str, other: str) -> int:
        if self.ground.grid:
            return self.ground.apart(one, other)
        return self.theatre.reach(one, MOST_PLACES).get(other, MOST_PLACES)

    def _stride(self, id: str) -> int:
        """About how many links an army goes in a turn, or 0 if it cannot march."""
        army = self.theatre.armies[id]
        cheapest = min((cost for _, cost in self.ground.neighbours(army[AT])), default=0)
        with suppress(FileFault):
            if cheapest and (speed := speed_of(self.world, army)):
                return max(1, speed // cheapest)
        return 0

    def turns_of_supply(self, army: Piece) -> int:
        with suppress(FileFault):
            if meal := eats(self.world, army):
                return army[SUPPLY] // meal
        return _FOR_EVER

    def _foes_within(self, spot: str, links: int) -> int:
        """Their strength."""
        return sum(foe.strength for foe in self.foes if self.apart(spot, foe.place) <= links)

    def _friends_within(self, spot: str, links: int) -> int:
        near = (army for army in self.friends if self.apart(spot, army[AT]) <= links)
        return sum(map(self.theatre.strength, near))

    @property
    def turns_left(self) -> int:
        """After this one. Stages may end at any time, so there only the last turn is foreseen."""
        board = self.board
        if board.scenario.stages:
            return 0 if is_last_turn(board) else _FOR_EVER
        return board.scenario.options.turns - board.round

    @property
    def is_ahead(self) -> bool:
        """By what the places are worth."""
        held = ((self.keys.places[id].worth, owner) for id, owner in self.owners.items() if owner)
        return sum(worth if self.is_friend(owner) else -worth for worth, owner in held) > 0
