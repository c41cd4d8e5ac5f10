"""Phantoms, edges and numbered counters."""

from collections.abc import Iterator
from typing import get_args

from battles.engine import (
    D3,
    D6,
    INCH,
    Circle,
    Limit,
    Offer,
    Piece,
    Point,
    Whim,
    Zone,
    among,
    between,
    capital,
    distance,
    listed,
    menu,
    offer,
    roll_off,
    rows,
    rule,
    spoken,
    suggestion,
)
from battles.engine.geometry.zones import grid_of
from battles.rulesets.mordheim.inputs import Deploy, Placing
from battles.rulesets.mordheim.marks import DEPLOY_ORDER, DEPLOYED, EDGE_OF, LABEL, UNDER, Edge
from battles.rulesets.mordheim.profiles import MOST_PHANTOMS
from battles.rulesets.mordheim.scenario import COUNTER
from battles.rulesets.mordheim.sheets import Fighter, fighters
from battles.rulesets.mordheim.warriors import SandstormBoard, SandstormTable, on_table

EDGES: tuple[Edge, ...] = get_args(Edge)
_SHUFFLE = 8 * D6


@rule("sandstorm.deploy")
def next_deployment(t: SandstormTable) -> bool:
    """False once every warband is on the table."""
    if seat := next((s for s in t.seats if "phantoms" not in t.balances(s)), None):
        roll_phantoms(t, seat)
    elif not (order := [s for s in t.game[DEPLOY_ORDER] if s in t.seats]):
        t.set(t.game, DEPLOY_ORDER, roll_off(t, t.seats, "rolls to set up first"))
    elif seat := next((s for s in order if s not in t.game[EDGE_OF]), None):
        choose_edge(t, seat)
    elif seat := next((s for s in order if s not in t.game[DEPLOYED]), None):
        text = f"Deploy within {t.show(_depth(t))} of the {t.game[EDGE_OF][seat]} edge."
        t.ask(seat, text, deploy_offers)
    else:
        return False
    return True


@menu(Deploy)
def deploy_offers(board: SandstormBoard, seat: str) -> Iterator[Offer]:
    everyone, area = _everyone(board, seat), Limit(area=zone(board, seat))
    names = among({fighter.id: fighter.name for fighter in everyone})
    places = rows(len(everyone), warrior=names, at=area, number=between(1, len(everyone)))
    yield offer(Deploy, at=area, places=places)


@rule("sandstorm.phantoms")
def roll_phantoms(t: SandstormTable, seat: str) -> None:
    with t.secretly(seat):
        phantoms = t.roll(D3, seat, "rolls for phantoms").total
        t.count(seat, "phantoms", phantoms)
    if t.scenario.options.open_sheets:
        warriors = t.scenario.sheet_of(seat).warriors
        lines = [f"{w.number} x {w.name} ({', '.join(w.gear) or 'no gear'})" for w in warriors]
        t.note(f"{t.name(seat)} fields {listed([*lines, f'{phantoms} x phantom'])}")


def choose_edge(t: SandstormTable, seat: str) -> None:
    taken = list(t.game[EDGE_OF].values())
    free = [edge for edge in EDGES if edge not in taken] or list(EDGES)
    if len(t.seats) == 2 and taken:
        free = [EDGES[EDGES.index(taken[0]) - 2]]
    edges: dict[str, Edge] = {edge: edge for edge in free}
    edge = edges[t.choose(seat, "Which edge will you set up on?", edges)]
    t.set(t.game, EDGE_OF, {**t.game[EDGE_OF], seat: edge}, f"{t.name(seat)} comes from the {edge}")


def _depth(board: SandstormBoard) -> int:
    distances = board.scenario.distances
    return distances.deploy_two if len(board.seats) == 2 else distances.deploy_more


def zone(board: SandstormBoard, seat: str) -> Zone:
    """Where a counter's centre may be."""
    return board.scenario.whole_table.along(board.game[EDGE_OF][seat], _depth(board))


def _everyone(board: SandstormBoard, seat: str) -> list[Fighter]:
    return fighters(board.scenario, seat, min(board.balance(seat, "phantoms"), MOST_PHANTOMS))


@rule("sandstorm.deploy")
def deploy(t: SandstormTable, order: Deploy) -> None:
    everyone = {fighter.id: fighter for fighter in _everyone(t, t.seat)}
    _check(t, order, everyone)
    chosen = {place.warrior: place.at for place in order.places if place.at}
    taken = [*(piece.place for piece in on_table(t)), *chosen.values()]
    line = list(_line(t, order.at, taken, len(everyone) - len(chosen)))
    for number, id in enumerate(number_counters(t, order.places, list(everyone)), 1):
        set_out(t, t.seat, number, everyone[id], chosen.get(id) or line.pop(0))
    t.add(t.game, DEPLOYED, t.seat)


def _check(t: SandstormTable, order: Deploy, everyone: dict[str, Fighter]) -> None:
    for at in filter(None, (order.at, *(place.at for place in order.places))):
        t.must_be_on_table(at)
        inside = zone(t, t.seat).holds(at)
        t.require(inside, f"{t.show(at)} is more than {t.show(_depth(t))} from your edge.")
    if order.at and sum(bool(place.at) for place in order.places) >= len(everyone):
        t.refuse("every counter has a place of its own, so there is no line. Leave out `at`.")
    taken = [piece.place for piece in on_table(t)]
    for i, place in enumerate(order.places):
        if place.warrior not in everyone:
            t.refuse(f"you have no {place.warrior!r}.{suggestion(place.warrior, everyone)}")
        if place.warrior in [earlier.warrior for earlier in order.places[:i]]:
            t.refuse(f"{everyone[place.warrior].name} is listed twice.")
        if place.number and place.number in [earlier.number for earlier in order.places[:i]]:
            t.refuse(f"two of them have the number {place.number}.")
        if (place.number or 0) > len(everyone):
            t.refuse(f"your counters are numbered from 1 to {len(everyone)}.")
        if place.at:
            t.require(_is_free(t, place.at, taken), f"another base is at {t.show(place.at)}.")
            taken.append(place.at)


def _is_free(board: SandstormBoard, at: Point, taken: list[Point]) -> bool:
    return all(distance(at, other) >= board.scenario.distances.base for other in taken)


def _line(
    t: SandstormTable, about: Point | None, taken: list[Point], count: int
) -> Iterator[Point]:
    """Free spots in the zone, by default along the middle of its front."""
    (west, north), (east, south) = zone(t, t.seat)
    about = about or zone(t, t.seat).nearest(t.scenario.whole_table.centre)
    every = t.scenario.distances.base + INCH // 2
    xs = range(west + (about.x - west) % every, east + 1, every)
    ys = range(north + (about.y - north) % every, south + 1, every)
    # A step towards the edge counts for more than one along it.
    wide, deep = (1, 4) if t.game[EDGE_OF][t.seat] in ("north", "south") else (4, 1)
    spots = sorted(
        grid_of(xs, ys),
        key=lambda p: wide * abs(p.x - about.x) + deep * abs(p.y - about.y),
    )
    free = [spot for spot in spots[: count + 4 * len(taken)] if _is_free(t, spot, taken)]
    # In a zone that is full, the rest stand on one spot for the umpire to sort out.
    return iter(sorted([*free, *[about] * count][:count]))


@rule("sandstorm.counters")
def number_counters(t: SandstormTable, places: list[Placing], ids: list[str]) -> list[str]:
    """Who is under counter 1, 2, 3... One handful of dice shuffles however many there are."""
    chosen = {place.number: place.warrior for place in places if place.number}
    rest = [id for id in ids if id not in chosen.values()]
    if len(rest) > 1:
        with t.secretly(t.seat):
            faces = t.roll(_SHUFFLE, t.seat, "shuffles its counters", each=True).faces
        whim = Whim(str(list(faces)), 0)
        rest = [rest.pop(whim.between(0, len(rest) - 1)) for _ in range(len(rest))]
    return [chosen.get(number) or rest.pop() for number in range(1, len(ids) + 1)]


@rule("sandstorm.counters")
def set_out(t: SandstormTable, seat: str, number: int, fighter: Fighter, at: Point) -> Piece:
    counter = Piece(
        id=t.next_id(seat),
        name=f"{capital(spoken(seat))} counter {number}",
        group="unit",
        kind=COUNTER,
        side=seat,
        at=at,
        shape=Circle(t.scenario.distances.base),
        marks=LABEL.of(str(number)),
    )
    counter = t.place(counter, "is set down")
    with t.secretly(seat):
        for mark, value in fighter.marks.items():
            counter = t.mark(counter, mark, value, f"hides {value}" if mark == UNDER.name else "")
    return counter
