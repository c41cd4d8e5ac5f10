"""The forms for a map's orders. They read only the seat's own armies and places."""

from collections.abc import Iterator

from battles.engine import (
    UMPIRE,
    Choice,
    Limit,
    Offer,
    Piece,
    Prompt,
    among,
    between,
    capital,
    choice,
    menu,
    offer,
)
from campaign.kit.club.offers import seats_form
from campaign.kit.seats import is_done, status_of
from campaign.rules.open_campaign.file.scenario import CampaignBoard
from campaign.rules.open_campaign.marching.control import owners_of
from campaign.rules.open_campaign.marching.corrections import shut_games
from campaign.rules.open_campaign.marching.forming import can_join, neighbours
from campaign.rules.open_campaign.marching.ordering import marching_stance
from campaign.rules.open_campaign.marching.settling import settleable
from campaign.rules.open_campaign.theatre import inputs as i
from campaign.rules.open_campaign.theatre.armies import Theatre, stance_id
from campaign.rules.open_campaign.theatre.depots import convoys, depots
from campaign.rules.open_campaign.theatre.marks import AT, ENGAGED, GARRISON, LOOKING, STOCK, WAY

ORDERS = (
    i.March,
    i.Halt,
    i.Split,
    i.Garrison,
    i.Merge,
    i.Transfer,
    i.RaiseArmy,
    i.SendConvoy,
    i.Divert,
    i.Message,
)
_NONE = among(())


def _army(theatre: Theatre, army: Piece, **fields: Limit) -> Choice:
    name = theatre.ground.name
    bound = f", bound for {name(army[WAY][-1])}" if army[WAY] else ""
    return choice(army, f"at {name(army[AT])}{bound}", **fields)


def _ordered(theatre: Theatre, army: Piece, *, moving: bool) -> Choice:
    """Its form names the stance that it will have if none is picked."""
    keys = theatre.keys
    if not keys.stances:
        return _army(theatre, army)
    own = stance_id(keys, army)
    then = marching_stance(keys, army) if moving else own
    blank = f"{'As it is' if then == own else 'The usual'}: {keys.stances[then].name}"
    return _army(theatre, army, stance=Limit(blank=blank))


def _one_of(armies: list[Choice]) -> Limit:
    return among(armies, default=armies[0].value if len(armies) == 1 else None)


def _spots(theatre: Theatre) -> Limit:
    """A grid has too many cells to list, so there one is typed, or tapped on the map."""
    places = {id: place.name for id, place in theatre.keys.places.items()}
    return Limit(label="Which place or cell") if theatre.keys.grid else among(places)


def _stances(theatre: Theatre, *, moving: bool) -> Limit:
    stances = theatre.keys.stances.items()
    return among(Choice(id, it.name, it.about) for id, it in stances if it.moves or not moving)


@menu(i.March, also=ORDERS)
def order_offers(board: CampaignBoard, seat: str) -> Iterator[Offer]:
    if not board.scenario.map:
        return
    theatre = Theatre(board)
    if own := theatre.of(seat):
        spots, stances = _spots(theatre), _stances(theatre, moving=True)
        via = spots if spots.choices else Limit()
        if free := [_ordered(theatre, army, moving=True) for army in own if not army[GARRISON]]:
            yield offer(i.March, "March", army=_one_of(free), to=spots, stance=stances, via=via)
        every = _one_of([_ordered(theatre, army, moving=False) for army in own])
        yield offer(i.Halt, "Halt", army=every, stance=_stances(theatre, moving=False))
    yield from _forming(theatre, [army for army in own if ENGAGED not in army])
    held = {id: board.name(id) for id, by in sorted(owners_of(theatre).items()) if by == seat}
    if held and (home := theatre.at_home(seat)):
        yield offer(i.RaiseArmy, "Raise an army", seat=_NONE, place=among(held), units=among(home))
    yield from _convoys(theatre, seat)
    if others := [other for other in theatre.camps if other != seat]:
        yield offer(i.Message, "Send a message", to=seats_form(board, others))


def _convoys(theatre: Theatre, seat: str) -> Iterator[Offer]:
    goals = {id: place.name for id, place in theatre.keys.depots.items()}
    if not (keys := theatre.keys.convoys) or len(goals) < 2:
        return
    via = Limit() if theatre.keys.grid else _spots(theatre)

    def source(depot: Piece) -> Choice:
        to = among({id: name for id, name in goals.items() if id != depot.id})
        load = between(1, min(depot[STOCK], keys.load or depot[STOCK]))
        return choice(depot, f"{depot[STOCK]} in stock", to=to, load=load)

    if own := [source(it) for it in depots(theatre) if it.side == seat and it[STOCK]]:
        yield offer(i.SendConvoy, "Send a convoy", depot=_one_of(own), to=among(goals), via=via)
    if out := [_army(theatre, it) for it in convoys(theatre) if it.side == seat]:
        yield offer(i.Divert, "Divert a convoy", convoy=_one_of(out), to=among(goals), via=via)


def _forming(theatre: Theatre, free: list[Piece]) -> Iterator[Offer]:
    def each(field: str, options: dict[str, list[Piece]]) -> list[Choice]:
        able = (army for army in free if options.get(army.id))
        return [_army(theatre, army, **{field: among(options[army.id])}) for army in able]

    troops = {army.id: theatre.troops(army) for army in free}
    several = {id: own for id, own in troops.items() if own[1:]}
    field = {id: own for id, own in troops.items() if not theatre.armies[id][GARRISON]}
    forms = (
        (i.Split, "Split an army", each("units", several)),
        (i.Garrison, "Leave a garrison", each("units", field)),
        (i.Merge, "Merge two armies", each("into", {a.id: neighbours(theatre, a) for a in free})),
        (i.Transfer, "Add to an army", each("units", {a.id: can_join(theatre, a) for a in free})),
    )
    yield from (offer(kind, label, army=_one_of(able)) for kind, label, able in forms if able)


@menu(i.Settle)
def settling_offers(board: CampaignBoard, seat: str) -> Iterator[Offer]:
    if battles := settleable(board, seat):
        label = "Settle a battle" if seat == UMPIRE else "Ask to settle a battle"
        yield offer(i.Settle, label, battle=_one_of([choice(battle) for battle in battles]))


@menu(i.Settle, i.RaiseArmy, i.LiftFog)
def umpires_offers(board: CampaignBoard, seat: str) -> Iterator[Offer]:
    if not (keys := board.scenario.map):
        return
    theatre = Theatre(board)
    seats = [
        Choice(id, capital(board.name(id)), fields={"units": among(home)})
        for id in theatre.camps
        if (home := theatre.at_home(id))
    ]
    if seats:
        yield offer(i.RaiseArmy, "Raise an army", seat=among(seats), place=_spots(theatre))
    if keys.umpire_plays and not board.game[LOOKING]:
        yield offer(i.LiftFog, "Look behind the fog", battle=among(shut_games(board)))


def may(board: CampaignBoard, seat: str) -> Iterator[Prompt]:
    """An order can be changed until the turn is resolved, even by a seat that is done."""
    if not board.scenario.map:
        return
    is_playing = seat != UMPIRE and status_of(board, seat) == "playing"
    if is_playing and board.phase == "orders" and is_done(board, seat):
        yield order_offers.prompt(seat, "You can still change your armies' orders.", "map.orders")
    if (is_playing or seat == UMPIRE) and settleable(board, seat):
        text = "A battle that nobody has time to play can be settled."
        yield settling_offers.prompt(seat, text, "map.settling")
