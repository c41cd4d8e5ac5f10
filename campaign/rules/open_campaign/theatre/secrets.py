"""Who sees each army, place and order. The file's screen asks here first."""

from battles.effects import SeenBy
from battles.engine import GAME, Input, Piece
from battles.engine.log.fold import OWN_MARKS
from battles.engine.log.screen import Audience
from battles.engine.log.state import State
from campaign.kit.audiences import audience
from campaign.kit.club.inputs import SetHolding
from campaign.rules.open_campaign.file.map_keys import ARMY, CONVOY, MapKeys
from campaign.rules.open_campaign.theatre import inputs as i
from campaign.rules.open_campaign.theatre.marks import AT, ENGAGED, OWNERS, POST, SIGHTINGS, STOCK
from campaign.rules.open_campaign.theatre.places import is_place

# Whoever sees an army sees these. Any other mark of its own may tell of its orders.
_PLAIN_TO_SEE = (*OWN_MARKS, AT.name, ENGAGED.name)


def is_on_the_map(piece: Piece) -> bool:
    return piece.group in (ARMY, CONVOY) or is_place(piece)


def is_the_maps(piece: Piece, mark: str) -> bool:
    """Whether `of_mark` says who sees a mark."""
    if piece.id == GAME:
        return mark == POST.name or SIGHTINGS.covers(mark) or OWNERS.covers(mark)
    return piece.group in (ARMY, CONVOY) or (mark == STOCK.name and is_place(piece))


def of_mark(keys: MapKeys, state: State, piece: Piece, mark: str) -> Audience:
    if piece.id == GAME:
        return audience(state, "owner", mark.partition(".")[2])
    return None if mark in _PLAIN_TO_SEE else audience(state, keys.orders_seen_by, piece.side)


def of_order(keys: MapKeys, order: Input) -> SeenBy:
    if isinstance(order, i.Sealed):
        return "owner" if isinstance(order, i.Message) else keys.orders_seen_by
    is_of_a_place = isinstance(order, SetHolding) and order.holding in keys.places
    return keys.armies_seen_by if is_of_a_place else "all"


def has_heard_of(keys: MapKeys, state: State, seat: str, id: str) -> bool:
    """Everybody knows which places there are, and a seat knows of each army that it has sighted."""
    return id in keys.places or id in state.pieces[GAME].marks.get(SIGHTINGS[seat].name, ())
