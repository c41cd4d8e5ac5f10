"""What is hidden: units that lie in wait, and a feature that lies under one of some tokens."""

from collections.abc import Iterator, Sequence

from battles.engine import (
    UMPIRE,
    Offer,
    Piece,
    Point,
    among,
    areas,
    distance,
    first_met,
    gap,
    menu,
    offer,
    rule,
)
from battles.engine.geometry.lines import short_of
from battles.engine.geometry.shapes import track
from battles.rulesets.kings.field import Field
from battles.rulesets.kings.inputs import Hide
from battles.rulesets.kings.marks import HIDDEN, HIDES_IN, HIDING_CHOSEN, MARKED, TOKEN_CHOSEN
from battles.rulesets.kings.pieces import (
    KingsBoard,
    KingsTable,
    has_scout,
    is_fighting,
    told,
)
from battles.rulesets.kings.placing import room_near, shift
from battles.rulesets.kings.scenario import SLAVERS


def markers(board: KingsBoard, kind: str) -> list[Piece]:
    return [marker for marker in board.pieces("marker", kind=kind) if marker.at]


def in_hiding(board: KingsBoard, group: str = "unit") -> list[Piece]:
    return [piece for piece in board.pieces(group) if piece[HIDDEN] and not piece.at]


def lair(board: KingsBoard, unit: Piece) -> Piece | None:
    """Where a unit hides, for those who know."""
    id = "" if unit.at else unit[HIDES_IN]
    place = board.state.piece_ever(id)
    return place if place and place.at else None


@menu(Hide)
def hiding_offers(board: KingsBoard, seat: str) -> Iterator[Offer]:
    yield offer(Hide, places=among(in_hiding(board), value=among(markers(board, "hiding-place"))))


@rule("kings.hidden-units")
def ask_where_to_hide(t: KingsTable) -> None:
    t.ask(SLAVERS, "Choose where your units lie in wait.", hiding_offers)


@rule("kings.hidden-units")
def hide(t: KingsTable, order: Hide) -> None:
    free = {place.id: place for place in markers(t, "hiding-place")}
    units = in_hiding(t)
    for id, place in order.places.items():
        if t.piece(id, "unit") not in units:
            t.refuse(f"{t.name(id)} cannot hide.")
        if free.pop(t.piece(place, "marker").id, None) is None:
            t.refuse(f"{t.name(place)} is not a free hiding place.")
    with t.secretly(SLAVERS):
        for unit in units:
            if unit.id in order.places or free:
                id = order.places.get(unit.id) or t.draw(
                    "the hiding places", free.values(), SLAVERS
                )
                free.pop(id, None)
                t.set(unit, HIDES_IN, id, f"will lie in wait in {t.name(id)}")
    t.set(t.game, HIDING_CHOSEN, True)


@rule("kings.hidden-units")
def break_cover(t: KingsTable, unit: Piece, how: str) -> None:
    if place := lair(t, unit):
        unit = t.set(t.reveal(unit, f"can now be seen in {place.name}"), HIDDEN, None)
        shift(t, t.set(unit, HIDES_IN, None), [room_near(Field(t), unit, place.place)], how)
        if t.find(place.id):
            t.remove(place)


def halted(field: Field, unit: Piece, path: Sequence[Point]) -> list[Point]:
    """A move ends where it comes upon a hiding place, whether or not anybody is in it."""
    board, gone = field.board, [path[0]]
    places = [] if unit.side == SLAVERS else areas(markers(board, "hiding-place"))
    wary = unit.radius + board.scenario.distances.finds_hidden
    for end in path[1:]:
        start = gone[-1]
        if first_met(places, start, end, wary):
            return [*gone, short_of(start, end, lambda p: first_met(places, gone[-1], p, wary))]
        gone.append(end)
    return gone


def search(t: KingsTable, unit: Piece, path: Sequence[Point]) -> None:
    """Look into every hiding place that a move has come near."""
    if unit.side == SLAVERS:
        return
    far, scout = t.scenario.distances, has_scout(t, unit)
    reach = far.scout_finds_hidden if scout else far.finds_hidden
    way = track(*(path if distance(path[0], path[-1]) else path[:1]), radius=unit.radius)
    # A halt is just short of the distance, so a hair more is allowed.
    for place in (p for p in markers(t, "hiding-place") if gap(way, p) <= reach + 2):
        with t.citing("expedition.scout" if scout else "kings.hidden-units"):
            t.consult_secret()
            found = [enemy for enemy in in_hiding(t) if enemy[HIDES_IN] == place.id]
            finds = told(t, unit, "find[s]")
            t.note(f"{finds} {'the enemy' if found else 'nobody'} in {place.name}")
            t.remove(place)
        for enemy in found:
            break_cover(t, enemy, "")


@rule("kings.hidden-feature")
def mark_a_token(t: KingsTable) -> None:
    tokens = markers(t, "token")
    with t.secretly():
        marked = t.draw("the tokens", tokens, UMPIRE)
        for token in tokens:
            t.set(token, MARKED, token.id == marked)
    t.set(t.game, TOKEN_CHOSEN, True, "One of the tokens is marked, and neither side knows which")


@rule("kings.hidden-feature")
def turn_up_tokens(t: KingsTable, unit: Piece) -> None:
    contact = t.scenario.distances.contact
    for token in markers(t, "token"):
        if not (t.find(token.id) and is_fighting(t, unit) and gap(unit, token) <= contact):
            continue
        marked = token[MARKED]
        finding = "holds the marked token" if marked else "is empty"
        t.reveal(token, f"is searched by {unit.name}, and {finding}")
        for spent in markers(t, "token") if marked else [token]:
            t.remove(spent)
        for person in in_hiding(t, "leader") if marked else []:
            t.move(t.set(person, HIDDEN, None), token.place, "is found")
