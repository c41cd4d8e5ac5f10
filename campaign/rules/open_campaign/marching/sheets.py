"""The sheets `armies` and `places`, as far as their reader knows."""

from contextlib import suppress

from battles.engine import Json, Piece
from battles.engine.log.screen import is_among
from battles.engine.schema.errors import FileFault
from campaign.kit import piece_row
from campaign.kit.audiences import audience
from campaign.kit.sheets import by_seat
from campaign.rules.open_campaign.file.scenario import CampaignBoard
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.marching.convoys import turns_to_go
from campaign.rules.open_campaign.marching.routes import turns_for
from campaign.rules.open_campaign.marching.supply import capacity, eats
from campaign.rules.open_campaign.theatre.armies import map_of, stance_id
from campaign.rules.open_campaign.theatre.depots import convoys
from campaign.rules.open_campaign.theatre.marks import (
    AT,
    ENGAGED,
    GARRISON,
    HUNGRY,
    SIGHTINGS,
    STOCK,
    SUPPLY,
    WAY,
    Sighting,
)
from campaign.rules.open_campaign.theatre.places import known_owners

_ARMY_COLUMNS = ("status", "strength", "stance", "to", "turns", "units", "battle")
_SUPPLY_COLUMNS = ("supply", "carries", "eats", "hungry")


def _blanks(board: CampaignBoard) -> Json:
    return dict.fromkeys((*_ARMY_COLUMNS, *(_SUPPLY_COLUMNS if map_of(board).supply else ())))


def _is_told(board: CampaignBoard, piece: Piece) -> bool:
    """Whether the reader sees its orders and its supply."""
    return is_among(board.reader, audience(board.state, map_of(board).orders_seen_by, piece.side))


def _dates(board: CampaignBoard, turn: int | None) -> Json:
    """Without fog, everything is always in sight."""
    seen = board.round if turn is None else turn
    return {"seen": seen, "age": board.round - seen} if map_of(board).has_fog else {}


def armies(board: CampaignBoard) -> list[Json]:
    """Those that the reader sees for itself, then convoys, and then its sightings."""
    world = CampaignWorld(board)
    rows = [_army_row(world, army) for army in by_seat(board, world.theatre.armies.values())]
    rows += [_convoy_row(board, convoy) for convoy in by_seat(board, convoys(world.theatre))]
    known, sightings = {row["id"] for row in rows}, board.game[SIGHTINGS[board.reader]]
    return rows + [_sighting_row(board, id, it) for id, it in sightings.items() if id not in known]


def _army_row(world: CampaignWorld, army: Piece) -> Json:
    board, theatre = world.board, world.theatre
    row = piece_row(army, place=army[AT]) | _blanks(board)
    if troops := theatre.troops(army):
        row |= {"strength": theatre.strength(army), "units": [piece.id for piece in troops]}
    if _is_told(board, army):
        row["stance"] = stance_id(theatre.keys, army)
        row["status"] = "garrison" if army[GARRISON] else "marching" if army[WAY] else "halted"
        with suppress(FileFault):
            if army[WAY]:
                row["to"] = army[WAY][-1]
                row["turns"] = turns_for(world, army, army[WAY])
        with suppress(FileFault):
            if theatre.keys.supply:
                row |= {"supply": army[SUPPLY], "hungry": army[HUNGRY]}
                row |= {"carries": capacity(world, army), "eats": eats(world, army)}
    if ENGAGED in army:
        row |= {"status": "in battle", "battle": army[ENGAGED]}
    return row | _dates(board, None) | world.fields_of(army)


def _convoy_row(board: CampaignBoard, convoy: Piece) -> Json:
    row = piece_row(convoy, place=convoy[AT]) | _blanks(board) | {"status": "convoy"}
    if _is_told(board, convoy):
        goal = (convoy[WAY] or [convoy[AT]])[-1]
        row |= {"supply": convoy[SUPPLY], "to": goal, "turns": turns_to_go(board, convoy)}
    return row | _dates(board, None)


def _sighting_row(board: CampaignBoard, id: str, it: Sighting) -> Json:
    status = "lost" if it.lost else "in sight" if it.turn is None else "stale"
    row = {"id": id, "name": it.name, "side": it.side, "place": it.place}
    known = {"status": status, "strength": it.strength or None}
    return row | _blanks(board) | known | _dates(board, it.turn)


def places(board: CampaignBoard) -> list[Json]:
    """Under fog, only a place's holder is shown its fields."""
    keys, world = map_of(board), CampaignWorld(board)

    def row(id: str, owner: str, turn: int | None) -> Json:
        given, piece = keys.places[id], board.find(id)
        stock = piece[STOCK] if piece and id in keys.depots and _is_told(board, piece) else None
        return {
            "id": id,
            "name": given.name,
            "side": owner or None,
            "terrain": keys.ground.lands[keys.ground.terrain(id)].name,
            "worth": given.worth,
            "income": given.income or None,
            **({"depot": id in keys.depots, "stock": stock} if keys.supply else {}),
            **_dates(board, turn),
            **(world.fields_of(piece) if piece else {}),
        }

    return [row(id, held.owner, held.turn) for id, held in known_owners(board).items()]
