"""A bot's orders on a map. It gives only those that differ from what stands, so it comes to an end.

An army's choice reads the orders only of armies with an earlier id, so no two undo each other's.
"""

from collections.abc import Iterator

from battles.engine import Input, Piece, Whim
from campaign.kit import figures
from campaign.rules.open_campaign.bots.outlook import Outlook
from campaign.rules.open_campaign.file.map_keys import MapKeys
from campaign.rules.open_campaign.file.scenario import CampaignBoard
from campaign.rules.open_campaign.theatre import inputs as i
from campaign.rules.open_campaign.theatre.armies import stance_id
from campaign.rules.open_campaign.theatre.depots import convoys, lacks_a_garrison
from campaign.rules.open_campaign.theatre.marks import AT, ENGAGED, GARRISON, STOCK, WAY

# What a goal is worth, beside 100 for each point of a place's `worth`.
_WORTH, _A_DEPOT, _AN_INCOME, _A_WEAKER_FOE, _ANY_PLACE = 100, 25, 20, 30, 2
# Goals within this many hundredths of the best are as good, and a whim picks among them.
_AS_GOOD = 75
# It thinks of supply once it has only this many turns of it.
_LOW = 2
# A side that is losing takes any odds once fewer turns than this are to come.
_DESPERATE = 3
# The least that is worth a convoy, and the most that an order can name.
_LOAD, _GREATEST_LOAD = 3, 999


def map_order(board: CampaignBoard, seat: str, whim: Whim) -> Input | None:
    if not board.scenario.map:
        return None
    view = Outlook(board, seat)
    free = [it for it in view.theatre.of(seat) if not (ENGAGED in it or it[GARRISON])]
    orders = (_garrison(view, army) or _order(view, army, whim) for army in free)
    return next(filter(None, orders), None) or _convoy(view)


def _order(view: Outlook, army: Piece, whim: Whim) -> Input | None:
    here, bound = army[AT], _bound_for(army)
    goals = _for_supply(view, army) or _best_goals(view, army) or [here]
    goal = bound if bound in goals else whim.pick(goals)
    is_held = view.is_friend(view.owners.get(here, view.seat))
    is_bold = _is_stronger(view, army, _next_stop(view, army, goal))
    is_bold = is_bold or (goal == here and is_held and _is_worth_holding(view, here))
    presses = goal != here or (is_bold and not is_held)
    stance = _stance(view.keys, marches=presses, is_bold=is_bold)
    if (goal, stance) == (bound, stance_id(view.keys, army)):
        return None
    if goal == here:
        return i.Halt(army.id, stance)
    return i.March(army.id, goal, stance) if view.ground.way(here, goal) else None


def _bound_for(army: Piece) -> str:
    return (army[WAY] or [army[AT]])[-1]


def _is_worth_holding(view: Outlook, spot: str) -> bool:
    return spot in view.keys.places and view.keys.places[spot].worth > 0


def _next_stop(view: Outlook, army: Piece, goal: str) -> str:
    """The nearest known enemy that lies towards a goal, or else where it stands."""
    here, far = army[AT], view.apart(army[AT], goal)
    ahead = (foe.place for foe in view.foes if view.apart(goal, foe.place) <= far)
    near = (spot for spot in ahead if view.apart(here, spot) <= 2 * view.stride(army.id))
    return min(near, key=lambda spot: (view.apart(here, spot), spot), default=here)


def _is_stronger(view: Outlook, army: Piece, spot: str) -> bool:
    """With the friends who could be there too. A side that is losing takes any odds at the last."""
    if view.turns_left < _DESPERATE and not view.is_ahead:
        return True
    near, march = view.keys.contact + view.keys.join, view.keys.contact + view.stride(army.id)
    own = max(view.friends_within(army[AT], near), view.friends_within(spot, march))
    own = view.theatre.strength(army) if _is_small(view, army) else own
    return own >= view.foes_within(spot, near)


def _stance(keys: MapKeys, *, marches: bool, is_bold: bool) -> str:
    """Bold is the one that avoids fewest battles. A bold army that stays likes to dig in."""

    def fitness(id: str) -> tuple[object, ...]:
        stance, others = keys.all_stances[id], keys.all_stances.values()
        own = list(stance.meets.values())
        flees = own.count("withdraw")
        shuns = [*own, *(other.meets.get(id) for other in others)].count("stand-off")
        if not is_bold:
            return -flees, stance.moves != marches, id
        return flees, stance.moves != marches, shuns, not stance.joins, id

    return min((id for id, it in keys.all_stances.items() if it.moves or not marches), key=fitness)


def _for_supply(view: Outlook, army: Piece) -> list[str]:
    """It stays by a depot or makes for one, unless what it carries will see the campaign out."""
    keys, here, turns = view.keys.supply, army[AT], view.turns_of_supply(army)
    if not keys or turns > min(_LOW, keys.carried - 1) or view.turns_left <= turns + 1:
        return []
    if view.foes_within(here, max(keys.cut, view.keys.contact)):
        return []
    if any(here in view.theatre.reach(id, keys.reach) for id in view.stocked):
        return [here] if keys.needs_halt or not turns else []
    beyond = {id: view.apart(here, id) - keys.reach for id in view.stocked}
    if _can_spare(view, army) or not keys.needs_garrison:
        empty = {it.id for it in view.depots if it[STOCK] <= 1}
        others = (id for id in view.keys.depots if id not in {here, *beyond, *empty})
        beyond |= {id: view.apart(here, id) for id in others if _is_stronger(view, army, id)}
    depot = min(beyond, key=lambda id: beyond[id], default=None)
    return [depot] if depot and beyond[depot] >= (turns - 1) * view.stride(army.id) // 2 else []


def _best_goals(view: Outlook, army: Piece) -> list[str]:
    """The most worth for the time. Armies spread out, but gather where the enemy is."""
    if not (stride := view.stride(army.id)):
        return []
    earlier = (it for it in view.friends if it.id < army.id and view.shares_orders(it))
    claimed = [_bound_for(it) for it in earlier if not it[GARRISON]]
    scores: dict[str, int] = {}
    for spot, worth in _goals(view, army, stride):
        turns = -(-view.apart(army[AT], spot) // stride)
        others = 0 if view.foes_within(spot, view.keys.contact) else claimed.count(spot)
        score = 1000 * worth // ((turns + 2) * (2 + others))
        scores[spot] = max(score, scores.get(spot, 0))
    best = max(scores.values(), default=0)
    return [spot for spot, score in scores.items() if score and 100 * score >= _AS_GOOD * best]


def _goals(view: Outlook, army: Piece, stride: int) -> Iterator[tuple[str, int]]:
    for id, owner in view.owners.items():
        place = view.keys.places[id]
        worth = _WORTH * place.worth + _AN_INCOME * bool(place.income or place.each_turn)
        worth += _ANY_PLACE + _A_DEPOT * (id in view.keys.depots)
        if view.is_friend(owner):
            is_threatened = view.foes_within(id, 2 * stride + view.keys.contact)
            yield id, worth if is_threatened else worth // 5
        elif _is_stronger(view, army, id):
            yield id, worth
        else:
            # It comes within a march of a place that is too strong, and waits there for friends.
            is_close = view.apart(army[AT], id) <= stride + view.keys.contact
            yield (army[AT], worth // 2) if is_close else (id, worth)
    for foe in view.foes:
        is_near = view.apart(army[AT], foe.place) <= stride + view.keys.contact
        if is_near and _is_stronger(view, army, foe.place):
            yield foe.place, _A_WEAKER_FOE


def _is_small(view: Outlook, army: Piece) -> bool:
    return 3 * view.theatre.strength(army) <= view.strongest


def _can_spare(view: Outlook, army: Piece) -> Piece | None:
    """Its weakest unit, if it has plenty or is too small to matter in the field."""
    units = [piece for piece in view.theatre.troops(army) if piece.group == "unit"]
    return min(units, key=figures, default=None) if units[2:] or _is_small(view, army) else None


def _garrison(view: Outlook, army: Piece) -> Input | None:
    depot = next((it for it in view.depots if it.id == army[AT] and it[STOCK]), None)
    unit = _can_spare(view, army) if depot and lacks_a_garrison(view.theatre, depot) else None
    return i.Garrison(army.id, [unit.id]) if unit else None


def _convoy(view: Outlook) -> Input | None:
    """One at a time, from a depot that no army is nearest, to the one that is shortest."""
    keys, theatre = view.keys.convoys, view.theatre
    working = [it for it in view.depots if not lacks_a_garrison(theatre, it)]
    if not (keys and working) or any(it.side == view.seat for it in convoys(theatre)):
        return None
    field = (army[AT] for army in view.friends if not army[GARRISON])
    used = {min(working, key=lambda it: view.apart(spot, it.id)).id for spot in field}
    spare = [it for it in working if it.side == view.seat and it.id not in used]
    if not (used and spare):
        return None
    start = max(spare, key=lambda it: it[STOCK])
    goal = min((it for it in working if it.id in used), key=lambda it: it[STOCK])
    load = min((start[STOCK] - goal[STOCK]) // 2, keys.load or _GREATEST_LOAD)
    return i.SendConvoy(start.id, goal.id, load) if load >= min(_LOAD, keys.load or _LOAD) else None
