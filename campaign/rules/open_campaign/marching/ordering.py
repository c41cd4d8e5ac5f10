"""The orders to march and to halt. Each is sealed, and stands until it is done."""

from collections.abc import Iterator
from contextlib import contextmanager

from battles.engine import Piece, capital, plural, rule, suggestion
from battles.engine.schema.wording import mid_sentence
from campaign.kit.audiences import audience
from campaign.rules.open_campaign.file.map_keys import MapKeys
from campaign.rules.open_campaign.file.scenario import CampaignTable
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.marching.routes import turns_for, way_for
from campaign.rules.open_campaign.theatre import inputs as i
from campaign.rules.open_campaign.theatre.armies import Theatre, map_of, stance_id, stance_of
from campaign.rules.open_campaign.theatre.marks import AT, ENGAGED, FIGHTS_IN, GARRISON, STANCE, WAY


def require_a_map(t: CampaignTable) -> None:
    if not t.scenario.map:
        t.refuse("this campaign has no map.")


def own_army(t: CampaignTable, id: str) -> Piece:
    """Another seat's is refused in the same words as one that does not exist."""
    require_a_map(t)
    own = {army.id: army for army in Theatre(t).of(t.seat)}
    if id not in own:
        t.refuse(f"{t.name(t.seat)} has no army {id!r}.{suggestion(id, own)}")
    return own[id]


@contextmanager
def in_the_report(t: CampaignTable, seat: str) -> Iterator[None]:
    """Only those who see a seat's orders are told."""
    with t.run.shown_to(audience(t.state, map_of(t).orders_seen_by, seat)):
        yield


def report(t: CampaignTable, seat: str, text: str) -> None:
    with in_the_report(t, seat):
        t.note(capital(text))


def time_to_go(world: CampaignWorld, army: Piece) -> str:
    turns = turns_for(world, army, army[WAY])
    if turns is None:
        return "though it cannot get there as things stand"
    return f"which will take {plural(turns, world.board.state.round_name)}"


def marching_stance(keys: MapKeys, army: Piece) -> str:
    """That of a march which names none: the army's own, unless it cannot move in that."""
    usual = (stance_id(keys, army), keys.usual_stance, *keys.all_stances)
    return next((id for id in usual if keys.all_stances[id].moves), usual[0])


@rule("map.orders")
def march(t: CampaignTable, order: i.March) -> None:
    army, keys = own_army(t, order.army), map_of(t)
    way = way_for(keys.ground, army, order.to, order.via)
    if not way:
        halt(t, i.Halt(order.army, order.stance))
        return
    t.require(not army[GARRISON], f"{army.name} is a garrison. Merge it into an army to move it.")
    t.set(army, GARRISON, None)
    army = _take_stance(t, t.set(army, WAY, way), order.stance or marching_stance(keys, army))
    if not (stance := stance_of(keys, army)).moves:
        t.refuse(f"an army cannot march in the stance {stance.name}. Give another, or halt it.")
    after = f" after {mid_sentence(t.name(army[ENGAGED]))}" if ENGAGED in army else ""
    going = f"march to {keys.ground.name(way[-1])}{after}{_in_stance(t, army)}"
    t.note(f"{army.name} is to {going}, {time_to_go(CampaignWorld(t), army)}.")


@rule("map.orders")
def halt(t: CampaignTable, order: i.Halt) -> None:
    army = t.set(own_army(t, order.army), WAY, None)
    if order.stance:
        army = _take_stance(t, army, order.stance)
    t.note(f"{army.name} is to stay at {map_of(t).ground.name(army[AT])}{_in_stance(t, army)}.")


def _take_stance(t: CampaignTable, army: Piece, id: str) -> Piece:
    t.must_be_known("stance", id, map_of(t).all_stances)
    if id == army[STANCE]:
        return army
    if ENGAGED in army and FIGHTS_IN not in army:
        t.set(army, FIGHTS_IN, stance_id(map_of(t), army))
    return t.set(army, STANCE, id)


def _in_stance(t: CampaignTable, army: Piece) -> str:
    return f" ({stance_of(map_of(t), army).name})" if map_of(t).stances else ""
