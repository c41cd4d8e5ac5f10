"""Making armies, moving units between them, and doing away with those that are empty."""

from collections.abc import Container, Iterable, Sequence

from msgspec.structs import replace

from battles.engine import UMPIRE, Piece, listed, rule
from battles.engine.kit.enlisting import ids_from, slug
from battles.engine.schema.wording import mid_sentence
from campaign.kit import members
from campaign.kit.forces import own_member
from campaign.kit.seats import must_be_in, whose
from campaign.rules.open_campaign import forces
from campaign.rules.open_campaign.file.amounts import MOST_PIECES
from campaign.rules.open_campaign.file.map_keys import ARMY, Army
from campaign.rules.open_campaign.file.scenario import CampaignTable
from campaign.rules.open_campaign.marching import fog, supply
from campaign.rules.open_campaign.marching.ordering import in_the_report, own_army, require_a_map
from campaign.rules.open_campaign.marching.routes import spot_called
from campaign.rules.open_campaign.theatre import inputs as i
from campaign.rules.open_campaign.theatre.armies import Theatre, awaits_a_result, map_of, stance_id
from campaign.rules.open_campaign.theatre.marks import (
    AT,
    ENGAGED,
    ENTERED,
    GARRISON,
    IN_ARMY,
    MARCHED,
    STANCE,
    SUPPLY,
)


def set_out(t: CampaignTable, seat: str, armies: Sequence[Army]) -> None:
    """A seat's opening armies."""
    own = {piece.id: piece for piece in members(t, seat)}
    listed_ids = {id for army in armies for id in army.units or ()}
    for army in armies:
        ids = [id for id in own if id not in listed_ids] if army.units is None else army.units
        _fill(t, _new_army(t, seat, army), [own[id] for id in ids])
    if armies:
        supply.provision(t, t.pieces(ARMY, side=seat))


def _new_army(t: CampaignTable, seat: str, given: Army, text: str = "") -> Piece:
    keys = map_of(t)
    marks = forces.starts(t.scenario, ARMY) | given.fields | AT.of(keys.ground.id_of(given.place))
    marks |= STANCE.of(given.stance or keys.usual_stance) | GARRISON.of(given.garrison or None)
    marks |= SUPPLY.of(given.supply or 0) if keys.supply and given.supply is not None else {}
    id = given.id or id_for(t, seat, given.name)
    return t.place(Piece(id=id, name=given.name, group=ARMY, side=seat, marks=marks), text)


def id_for(t: CampaignTable, seat: str, name: str, group: str = ARMY) -> str:
    """A rival who sights it reads its id, so that is made of its name, and counts nothing."""
    stem = f"{seat[:20]}-{slug(name)[:34].strip('-') or group}"
    gone = t.state.removed.get(stem)
    if gone and (gone.group, gone.side) == (group, seat):
        return stem
    given = {army.id for each in t.scenario.seats for army in each.armies if army.id}
    return t.free_id(ids_from(stem, {*given, *t.seats, *t.scenario.holdings, *map_of(t).places}))


def _fill(t: CampaignTable, army: Piece, pieces: Iterable[Piece]) -> None:
    for piece in pieces:
        t.set(piece, IN_ARMY, army.id)


def _bring(t: CampaignTable, army: Piece, pieces: Sequence[Piece]) -> None:
    """They bring their share of supply from the armies that they leave, and their weariness."""
    ids = sorted({piece[IN_ARMY] for piece in pieces} - {""})
    _fill(t, army, pieces)
    givers = [giver for id in ids if (giver := t.find(id))]
    supply.pool(t, army, givers)
    if any(giver[MARCHED] for giver in givers):
        t.set(army, MARCHED, True)


def _form(t: CampaignTable, seat: str, given: Army, pieces: Sequence[Piece]) -> None:
    own = t.pieces(ARMY, side=seat)
    if len(own) >= MOST_PIECES:
        t.refuse(f"a seat has {MOST_PIECES} armies at most.")
    if given.name.casefold() in (army.name.casefold() for army in own):
        t.refuse(f"{t.name(seat)} has an army called {given.name} already.")
    text = f"is formed at {map_of(t).ground.name(given.place)}, of {_names(pieces)}"
    army = _new_army(t, seat, replace(given, supply=0), text)
    # A detachment is on the same side of an enemy as the army that it leaves.
    if (parent := t.find(pieces[0][IN_ARMY])) and ENTERED in parent:
        army = t.set(army, ENTERED, parent[ENTERED])
    _bring(t, army, pieces)


def _names(pieces: Iterable[Piece]) -> str:
    return listed([piece.name for piece in pieces])


def _free(t: CampaignTable, id: str) -> Piece:
    army = own_army(t, id)
    if ENGAGED in army:
        name = mid_sentence(t.name(army[ENGAGED]))
        t.refuse(f"{army.name} must keep its units until {name} has its result.")
    return army


def _among(t: CampaignTable, ids: Sequence[str], able: Sequence[Piece], lack: str) -> list[Piece]:
    t.must_differ(ids)
    known = {piece.id: piece for piece in able}
    for id in (each for each in ids if each not in known):
        t.refuse(f"{(t.piece(id) if t.seat == UMPIRE else own_member(t, id)).name} {lack}.")
    return [known[id] for id in ids]


def _detached(t: CampaignTable, army: Piece, ids: Sequence[str]) -> list[Piece]:
    return _among(t, ids, Theatre(t).troops(army), f"is not with {army.name}")


@rule("map.armies")
def split(t: CampaignTable, order: i.Split) -> None:
    army = _free(t, order.army)
    pieces = _detached(t, army, order.units)
    if len(pieces) == len(Theatre(t).troops(army)):
        t.refuse(f"that would leave {army.name} with nobody.")
    given = Army(name=order.name, place=army[AT], stance=stance_id(map_of(t), army))
    _form(t, t.seat, given, pieces)


@rule("map.armies")
def garrison(t: CampaignTable, order: i.Garrison) -> None:
    """They join the seat's garrison there, if it has one."""
    army, keys = _free(t, order.army), map_of(t)
    if army[GARRISON]:
        t.refuse(f"{army.name} is a garrison already.")
    pieces, spot = _detached(t, army, order.units), army[AT]
    if there := [each for each in Theatre(t).of(t.seat) if each[GARRISON] and each[AT] == spot]:
        transfer(t, i.Transfer(there[0].id, order.units))
        return
    staying = next((id for id, stance in keys.all_stances.items() if not stance.moves), None)
    stem = f"The garrison of {keys.ground.name(spot)[:95]}"
    taken = {each.name for each in t.pieces(ARMY, side=t.seat)}
    name = next(ids_from(stem, taken, joint=" "))
    _form(t, t.seat, Army(name=name, place=spot, stance=staying, garrison=True), pieces)


@rule("map.armies")
def merge(t: CampaignTable, order: i.Merge) -> None:
    army, into = _free(t, order.army), _free(t, order.into)
    t.must_differ([army.id, into.id])
    t.require(army[AT] == into[AT], f"{army.name} and {into.name} are not in the same place.")
    _bring(t, into, [piece for piece in members(t, t.seat) if piece[IN_ARMY] == army.id])
    t.remove(army, f"is merged into {into.name}")


@rule("map.armies")
def transfer(t: CampaignTable, order: i.Transfer) -> None:
    army = _free(t, order.army)
    lack = f"is neither at home nor with another army that is free to join {army.name} where it is"
    pieces = _among(t, order.units, can_join(Theatre(t), army), lack)
    t.note(f"{army.name} is joined by {_names(pieces)}.")
    _bring(t, army, pieces)


def neighbours(theatre: Theatre, army: Piece) -> list[Piece]:
    """Its seat's other armies in the same place, that no battle holds."""
    own = (each for each in theatre.at[army[AT]] if each.side == army.side)
    return [each for each in own if each.id != army.id and ENGAGED not in each]


def can_join(theatre: Theatre, army: Piece) -> list[Piece]:
    others = (piece for each in neighbours(theatre, army) for piece in theatre.troops(each))
    return [*theatre.at_home(army.side), *others]


@rule("map.armies")
def raise_army(t: CampaignTable, order: i.RaiseArmy) -> None:
    require_a_map(t)
    must_be_in(t, seat := whose(t, order.seat))
    ground = map_of(t).ground
    spot = spot_called(ground, order.place)
    if not ground.can_stand(spot):
        t.refuse(f"no army can stand at {ground.name(spot)}.")
    is_held = spot in ground.keys.places and (place := t.find(spot)) and place.side == seat
    t.require(is_held or t.seat == UMPIRE, f"{t.name(seat)} does not hold {ground.name(spot)}.")
    pieces = _among(t, order.units, Theatre(t).at_home(seat), f"is not at home with {t.name(seat)}")
    with in_the_report(t, seat):
        _form(t, seat, Army(name=order.name, place=spot), pieces)
    if t.seat == UMPIRE:
        fog.look(t)


@rule("map.armies")
def tidy(t: CampaignTable, busy: Container[str] = ()) -> None:
    """An empty army is gone, unless its seat is `busy`. A new unit joins its seat's only army."""
    theatre = Theatre(t)
    left: dict[str, list[Piece]] = {}
    for army in t.pieces(ARMY):
        if theatre.troops(army):
            if not army[GARRISON]:
                left.setdefault(army.side, []).append(army)
        elif army.side not in busy:
            supply.lose(t, army)
            t.remove(army, "has nobody left, and is no more")
    for piece in members(t):
        if IN_ARMY in piece:
            if not ((army_now := t.find(piece[IN_ARMY])) and army_now.side == piece.side):
                t.set(piece, IN_ARMY, None)
        elif len(own := left.get(piece.side, [])) == 1 and _takes_in(t, own[0], piece):
            t.set(piece, IN_ARMY, own[0].id, f"joins {own[0].name}")


def _takes_in(t: CampaignTable, army: Piece, piece: Piece) -> bool:
    """One that its seat started with is at home because the file left it there."""
    is_new = piece.side in t.run.before.seats and not t.run.before.has_had(piece.id)
    return is_new and not awaits_a_result(t, army)
