"""What the umpire may change on a map, by a correction or by a house rule."""

from collections.abc import Iterator

from battles.engine import KeyNote, Needed, Partial, Piece, Settable, Settled, Unread, rule
from battles.engine.kit.musters import BATTLE, game_number
from battles.engine.play.keys import under
from battles.engine.play.settable import Values, of_group
from battles.engine.schema.types import Id
from battles.engine.schema.wording import mid_sentence
from campaign.kit.club.marks import HOLDING
from campaign.rules.open_campaign.file.amounts import Stock
from campaign.rules.open_campaign.file.map_keys import ARMY, CONVOY
from campaign.rules.open_campaign.file.scenario import CampaignBoard, CampaignTable
from campaign.rules.open_campaign.marching.ordering import require_a_map
from campaign.rules.open_campaign.theatre.armies import (
    Theatre,
    end_order,
    map_of,
    take_stance_at_once,
)
from campaign.rules.open_campaign.theatre.inputs import LiftFog
from campaign.rules.open_campaign.theatre.marks import (
    AT,
    ENGAGED,
    GARRISON,
    IN_ARMY,
    LOOKING,
    STANCE,
    STOCK,
    SUPPLY,
    UMPIRED,
)

_AN_ARMY = of_group("an army", ARMY)
_ON_THE_ROAD = of_group("an army or a convoy", ARMY, CONVOY)


def _if_engaged(board: CampaignBoard, army: Piece | None) -> str:
    if not (army and ENGAGED in army):
        return ""
    name = mid_sentence(board.name(army[ENGAGED]))
    return f"{army.name} is in {name}. Give its result, or call it off, first."


def _if_off_the_map(board: CampaignBoard, army: Piece) -> str:
    ground, given = map_of(board).ground, army[AT]
    if (spot := ground.id_of(given)) is None or not ground.can_stand(spot):
        return f"no army can stand at {given!r}. Give another place, or another cell."
    return "" if spot == given else f"that cell is {ground.name(spot)}, so give {spot!r}."


def has_nobody(board: CampaignBoard, piece: Piece) -> str:
    """For an army that is brought back, and would be gone again at once."""
    is_empty = piece.group == ARMY and board.find(piece.id) and not Theatre(board).troops(piece)
    why = f"{piece.name} has nobody. Correct a unit's army as well, or use raise-army."
    return why if is_empty else ""


def _if_no_depot(board: CampaignBoard, place: Piece) -> str:
    return "" if place.id in map_of(board).depots else f"{place.name} is not a depot. Give one."


def values(board: CampaignBoard) -> Values:
    """A grid has too many cells to list."""
    if not (keys := board.scenario.map):
        return {}
    supply: Values = {
        SUPPLY.name: Settable(_ON_THE_ROAD, needed=True, kind=Stock),
        STOCK.name: Settable(
            of_group("a depot", HOLDING), unless=_if_no_depot, needed=True, kind=Stock
        ),
    }
    return {
        **(supply if keys.supply else {}),
        AT.name: Settable(
            _ON_THE_ROAD if keys.convoys else _AN_ARMY,
            among=None if keys.grid else lambda *_: keys.places,
            unless=_if_engaged,
            check=_if_off_the_map,
            then=end_order,
            needed=True,
            kind=Id,
        ),
        STANCE.name: Settable(
            _AN_ARMY,
            among=lambda *_: keys.all_stances,
            then=take_stance_at_once,
            needed=True,
            kind=Id,
        ),
        GARRISON.name: Settable(_AN_ARMY, then=end_order, kind=bool),
        IN_ARMY.name: Settable(
            of_group("a unit or a leader", "unit", "leader"),
            among=lambda board, piece: board.pieces(ARMY, side=piece.side),
            unless=lambda board, piece: _if_engaged(board, board.find(piece[IN_ARMY])),
            kind=Id,
        ),
    }


def key_notes(board: CampaignBoard) -> Iterator[KeyNote]:
    """`board` has the file as a house rule would leave it, and its state the file as it was."""
    keys, was = map_of(board), board.state.scenario.get("map")
    yield Settled(
        "They were set out at the start. Use `raise-army`, or correct each army.", "seats.*.armies"
    )
    if not was:
        yield Settled("A campaign has a map from its start, or not at all.", "map")
        yield Unread("There is no map.", "newcomer.armies")
        return
    yield Needed("The armies stand on it.", "map")
    other = keys.places.keys() ^ was.get("places", {}).keys()
    yield Settled(
        "They were laid out at the start. Use `set-holding` or `correct`.",
        *under("map.places", *sorted(other)),
        *under("map.places.*", "about", "owner", "fields", "cell"),
    )
    yield Partial("Its holding keeps the old name, so `rename` that too.", "map.places.*.name")
    depots = (id for id, it in was.get("places", {}).items() if it.get("stock") is not None)
    stocks = (f"map.places.{id}.stock" for id in depots)
    yield Settled("That depot has had its first stock. Correct its stock instead.", *stocks)
    if was.get("supply") is None:
        yield Settled("A map has supply from its start, or not at all.", "map.supply")
        yield Unread("There is no supply.", "map.places.*.makes", "newcomer.armies.*.supply")
    else:
        yield Needed("Have armies eat 0 instead.", "map.supply")
    if board.pieces(CONVOY):
        yield Needed("A convoy is on the road.", "map.supply.convoys")
    if was.get("sight") is None:
        yield Settled("What every seat has seen cannot be hidden again.", "map.sight")
        yield Unread("There is no fog.", "map.places.*.sight", "map.umpire_plays")
    else:
        yield Needed("Make it large instead.", "map.sight")
    for piece in (*board.pieces(ARMY), *board.pieces(CONVOY)):
        if not (keys.ground.has(piece[AT]) and keys.ground.can_stand(piece[AT])):
            why = f"{piece.name} could not stand at {keys.ground.name(piece[AT])}. Move it first."
            yield Settled(why, *under("map", "grid", "terrain"), "map.places.*.terrain")
    yield Partial(
        "An army keeps the way that it has, until it is given a new order or finds it blocked.",
        *under("map", "links", "grid", "terrain"),
    )


@rule("map.umpire")
def lift_fog(t: CampaignTable, order: LiftFog) -> None:
    require_a_map(t)
    if not map_of(t).umpire_plays or t.game[LOOKING]:
        t.refuse("the umpire sees the whole map already.")
    if order.battle:
        t.must_be_known("battle with a game to open", order.battle, [it.id for it in shut_games(t)])
        t.set(battle := t.piece(order.battle), UMPIRED, True)
        t.note(f"The umpire opens the game of {mid_sentence(battle.name)}.")
    else:
        t.set(t.game, LOOKING, True)
        t.note(f"The umpire looks behind the fog, until this {t.state.round_name} is over.")
    # Nothing that was seen can be taken back.
    t.consult_secret()


def shut_games(board: CampaignBoard) -> list[Piece]:
    """The battles on hongo's table that an umpire who also plays has yet to open."""
    return [it for it in board.pieces(BATTLE) if game_number(it) and not it[UMPIRED]]
