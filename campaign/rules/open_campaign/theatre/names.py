"""What a formula may read of armies and places. A spot of a grid is a holding that nobody holds."""

from collections.abc import Callable, Iterable
from typing import Any

from battles.effects import SeenBy
from battles.engine import Piece
from campaign.kit.formulas.kinds import BATTLE, HELD, PIECE, SEAT
from campaign.kit.formulas.names import FLAG, NUMBER, TEXT, Field, Kind, ListOf, Scope, Type
from campaign.rules.open_campaign.file.map_keys import MapKeys
from campaign.rules.open_campaign.theatre.armies import stance_id
from campaign.rules.open_campaign.theatre.marks import (
    AT,
    ENGAGED,
    FIGHTS_IN,
    GARRISON,
    HUNGRY,
    IN_ARMY,
    MARCHED,
    STOCK,
    SUPPLY,
    WAY,
    WHERE,
)

AN_ARMY = Kind("an army", "armies", is_thing=True)
AN_ARMY.fields.update({name: PIECE.fields[name] for name in ("id", "name", "owner")})

FOR_AN_ARMY: Scope = {"me": SEAT, "it": AN_ARMY}
# What `set` can change.
ARMY_VALUES: dict[str, Type] = {"name": TEXT, AT.name: HELD, "stance": TEXT}


def _ids(pieces: Iterable[Piece]) -> list[str]:
    return [piece.id for piece in pieces]


def _of(type: Type, read: Callable[[Piece], object], **more: Any) -> Field:
    return Field(type, lambda world, id: read(world.piece(id)), **more)


def map_names(keys: MapKeys) -> dict[str, Field]:
    return {"places": Field(ListOf(HELD), lambda *_: list(keys.places))}


def map_fields(keys: MapKeys, rosters: SeenBy) -> dict[Kind, dict[str, Field]]:
    ground, fog, sealed = keys.ground, keys.armies_seen_by, keys.orders_seen_by

    def places_of(world: Any, seat: str) -> list[str]:
        return [id for id, place in world.places.items() if place.side == seat]

    def stance_now(army: Piece) -> str:
        return army[FIGHTS_IN] or stance_id(keys, army)

    def of_spot(type: Type, read: Callable[[str], object], nothing: object) -> Field:
        return Field(type, lambda _, id: read(id) if ground.has(id) else nothing)

    def of_troops(type: Type, read: Callable[[Any, Piece], object]) -> Field:
        return Field(type, lambda w, id: read(w.theatre, w.piece(id)), seen_by=rosters)

    found = {
        SEAT: {
            "armies": Field(ListOf(AN_ARMY), lambda w, id: _ids(w.theatre.of(id)), seen_by=fog),
            "places": Field(ListOf(HELD), places_of),
        },
        PIECE: {"army": _of(AN_ARMY, lambda piece: piece[IN_ARMY] or None)},
        BATTLE: {"place": _of(HELD, lambda battle: next(iter(battle[WHERE]), None))},
        HELD: {
            "terrain": of_spot(TEXT, ground.terrain, ""),
            "worth": Field(NUMBER, lambda _, id: keys.places[id].worth if id in keys.places else 0),
            "neighbours": of_spot(ListOf(HELD), lambda id: list(dict(ground.neighbours(id))), []),
            "armies": Field(
                ListOf(AN_ARMY),
                lambda world, id: _ids(world.theatre.at.get(id, ())),
                seen_by="umpire" if keys.has_fog else "all",
            ),
        },
        AN_ARMY: {
            "place": _of(HELD, lambda army: army[AT]),
            "units": of_troops(ListOf(PIECE), lambda theatre, it: _ids(theatre.troops(it))),
            "figures": of_troops(NUMBER, lambda theatre, it: theatre.strength(it)),
            "engaged": _of(FLAG, lambda army: ENGAGED in army),
            "stance": _of(TEXT, stance_now, among=keys.all_stances, seen_by=sealed),
            "to": _of(HELD, lambda army: next(reversed(army[WAY]), None), seen_by=sealed),
            "marched": _of(FLAG, lambda army: army[MARCHED], seen_by=sealed),
            "garrison": _of(FLAG, lambda army: army[GARRISON], seen_by=sealed),
        },
    }
    if keys.supply:
        found[HELD]["depot"] = Field(FLAG, lambda _, id: id in keys.depots)
        found[HELD]["stock"] = _of(NUMBER, lambda place: place[STOCK], seen_by=sealed)
        found[AN_ARMY]["supply"] = _of(NUMBER, lambda army: army[SUPPLY], seen_by=sealed)
        found[AN_ARMY]["hungry"] = _of(NUMBER, lambda army: army[HUNGRY], seen_by=sealed)
    return found
