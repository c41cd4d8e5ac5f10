"""Storing a picture that somebody sends, within what its game may hold."""

from battles.engine.schema.errors import Refused
from campaign import limits
from campaign.battle_games import campaign_of
from campaign.files.pictures import MAP_SIDE, Picture, described, taken_in
from campaign.store.games import Game, Store
from campaign.store.metadata import battle_id
from campaign.store.pictures import DESK


def store_map_picture(store: Store, file: bytes, owner: str = DESK) -> Picture:
    return store_picture(store, taken_in(file, MAP_SIDE), owner)


def store_picture(store: Store, data: bytes, owner: str) -> Picture:
    """For bytes that were taken in."""
    picture = described(data)
    if owner != DESK:
        check_room_for(store.game(owner), picture.hash, len(data))
    store.pictures.put(owner, picture.hash, data)
    return picture


def check_room_for(game: Game, hash: str, size: int) -> None:
    """A campaign counts with its battles, since they go in one file."""
    if hash in game.store.pictures.sizes(game.id):
        return
    top, totals = campaign_of(game) or game, game.store.pictures.totals()
    ids = [top.id, *(battle_id(top.id, n + 1) for n in range(top.state().battles_opened))]
    if size + sum(totals.get(id, 0) for id in ids) > limits.MOST_PICTURE_BYTES:
        most = limits.MOST_PICTURE_BYTES // limits.MB
        raise Refused(f"A game holds at most {most} MB of pictures. Remove some to make room.")
