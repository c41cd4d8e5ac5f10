"""A named place is a holding. Under fog, a seat has only its own, and remembers the rest."""

from msgspec.structs import replace

from battles.engine import UMPIRE, Piece
from campaign.kit.club.marks import HOLDING
from campaign.kit.club.owning import new_holding
from campaign.rules.open_campaign import forces
from campaign.rules.open_campaign.file.map_keys import PLACE
from campaign.rules.open_campaign.file.scenario import CampaignBoard
from campaign.rules.open_campaign.theatre.armies import map_of
from campaign.rules.open_campaign.theatre.marks import OWNERS, Held


def is_place(piece: Piece) -> bool:
    return piece.group == HOLDING and piece.kind == PLACE


def new_place(board: CampaignBoard, id: str) -> Piece:
    """As the file gives it."""
    given = map_of(board).places[id]
    piece = new_holding(id, given.name, given.about, given.owner or "")
    marks = piece.marks | forces.starts(board.scenario, HOLDING, PLACE) | given.fields
    return replace(piece, kind=PLACE, marks=marks)


def known_owners(board: CampaignBoard) -> dict[str, Held]:
    """Who holds each place, as far as the reader knows. Turn 0 is the opening of the campaign."""
    state, keys = board.state, map_of(board)
    remembered = board.game[OWNERS[board.reader]]

    def known(id: str) -> Held:
        if piece := state.pieces.get(id):
            return Held(piece.side)
        # A form is worked out with no reader, and must come out as it would on the whole board.
        if id in state.removed or board.reader == UMPIRE:
            return Held("")
        return remembered.get(id) or Held(keys.places[id].owner or "", 0)

    return {id: known(id) for id in keys.places}


def known_places(board: CampaignBoard) -> dict[str, Piece]:
    """Each place's piece, or else a stand-in with the owner that the reader last saw."""
    return {
        id: board.state.pieces.get(id) or replace(new_place(board, id), side=held.owner)
        for id, held in known_owners(board).items()
    }


def worth_held(board: CampaignBoard, seat: str) -> int:
    places = map_of(board).places
    return sum(places[id].worth for id, held in known_owners(board).items() if held.owner == seat)
