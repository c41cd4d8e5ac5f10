"""An army's speed, and its way to a place. Neither reads any other army."""

from collections.abc import Sequence
from itertools import pairwise

from battles.engine import Piece, suggestion
from battles.engine.schema.errors import Refused
from campaign.kit.formulas.names import Bound
from campaign.kit.formulas.world import as_stock, for_seat
from campaign.kit.maps import Ground
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.theatre.marks import AT, PROGRESS
from campaign.rules.open_campaign.theatre.names import AN_ARMY

_LONGEST_WAY = 2000


def names_of(army: Piece) -> dict[str, Bound]:
    return for_seat(army.side) | {"it": Bound(AN_ARMY, army.id)}


def number_for(world: CampaignWorld, key: str, given: int | str, army: Piece) -> int:
    """A key that is a number, or a formula of an army. Raises `FileFault`."""
    return given if isinstance(given, int) else as_stock(world.value(key, given, names_of(army)))


def speed_of(world: CampaignWorld, army: Piece) -> int:
    return number_for(world, "map.speed", world.theatre.keys.speed, army)


def spot_called(ground: Ground, text: str) -> str:
    """By its id, its cell or its name. Raises `Refused`."""
    places = ground.keys.places
    named = (id for id, place in places.items() if place.name.casefold() == text.strip().casefold())
    if found := ground.id_of(text) or next(named, None):
        return found
    what = "place or cell" if ground.grid else "place"
    raise Refused(f"There is no {what} {text!r} on the map.{suggestion(text, places)}")


def way_for(ground: Ground, army: Piece, to: str, via: Sequence[str] = ()) -> list[str]:
    """The spots that it would enter. Raises `Refused`."""
    way: list[str] = []
    for start, goal in pairwise([army[AT], *(spot_called(ground, text) for text in (*via, to))]):
        if (stretch := ground.way(start, goal)) is None:
            raise Refused(f"There is no way from {ground.name(start)} to {ground.name(goal)}.")
        way += stretch
    if len(way) > _LONGEST_WAY:
        raise Refused(f"A way has {_LONGEST_WAY:,} steps at most. Send it somewhere nearer first.")
    return way


def paid_towards(ground: Ground, army: Piece, way: Sequence[str]) -> int:
    """The points that it has paid already for the first step of a way."""
    towards, points = army[PROGRESS]
    return min(points, ground.cost(army[AT], towards) or 0) if [towards] == [*way[:1]] else 0


def turns_for(world: CampaignWorld, army: Piece, way: Sequence[str]) -> int | None:
    """At today's speed, if nothing stops it. None if it would never arrive. Raises `FileFault`."""
    return turns_at(world.theatre.ground, army, way, speed_of(world, army)) if way else 0


def turns_at(ground: Ground, army: Piece, way: Sequence[str], speed: int) -> int | None:
    """For an army or a convoy."""
    total = 0
    for start, end in pairwise([army[AT], *way]):
        if (cost := ground.cost(start, end)) is None:
            return None
        total += cost
    return max(1, -((paid_towards(ground, army, way) - total) // speed)) if speed else None
