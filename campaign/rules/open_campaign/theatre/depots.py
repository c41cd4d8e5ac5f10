"""The depots and convoys on one board."""

from battles.engine import Piece
from campaign.rules.open_campaign.file.map_keys import CONVOY
from campaign.rules.open_campaign.theatre.armies import Theatre
from campaign.rules.open_campaign.theatre.marks import AT, GARRISON


def depots(theatre: Theatre) -> list[Piece]:
    """Those that the board has, in the ground's own order."""
    ids = sorted(theatre.keys.depots, key=theatre.ground.order)
    return [place for id in ids if (place := theatre.board.find(id))]


def lacks_a_garrison(theatre: Theatre, depot: Piece) -> bool:
    """An ally's garrison will do."""
    there = (army for army in theatre.at.get(depot.id, ()) if army[GARRISON])
    is_needed = bool(theatre.keys.supply and theatre.keys.supply.needs_garrison)
    return is_needed and not any(theatre.are_friends(depot.side, army.side) for army in there)


def convoys(theatre: Theatre) -> list[Piece]:
    every = sorted(theatre.board.pieces(CONVOY), key=lambda convoy: convoy.id)
    return [it for it in every if it.side in theatre.camps and theatre.ground.has(it[AT])]
