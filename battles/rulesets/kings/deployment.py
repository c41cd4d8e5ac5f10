"""Wilkinson sets out his force."""

from collections.abc import Iterator

from battles.engine import (
    INCH,
    Limit,
    Offer,
    Piece,
    Point,
    among,
    choice,
    distance,
    menu,
    offer,
    rows,
    rule,
)
from battles.engine.geometry.zones import grid_of
from battles.rulesets.kings.field import Field
from battles.rulesets.kings.inputs import Deploy
from battles.rulesets.kings.landing import against_boarding, go_aboard
from battles.rulesets.kings.marks import ABOARD, DEPLOYED, HIDDEN, WITH
from battles.rulesets.kings.pieces import (
    KingsBoard,
    KingsTable,
    company,
    is_fighting,
    is_leader,
    is_mounted,
    is_vessel,
    profile,
    unit_of,
)
from battles.rulesets.kings.placing import gather, shift
from battles.rulesets.kings.river import passengers, vessels
from battles.rulesets.kings.scenario import WILKINSON
from battles.rulesets.kings.set_up import attach

_APART = 4 * INCH


def to_deploy(board: KingsBoard, group: str) -> list[Piece]:
    return [
        piece
        for piece in board.pieces(group, side=WILKINSON)
        if not (piece.at or piece[HIDDEN] or piece[ABOARD] or is_vessel(board, piece))
    ]


def _afloat(board: KingsBoard) -> Piece | None:
    return next((v for v in vessels(board) if v.at and v.side == WILKINSON), None)


def _settled_in_camp(board: KingsBoard) -> bool:
    """Whether a campaign has said who is aboard."""
    muster = board.scenario.muster
    return muster is not None and "aboard" in muster.conditions


def _on_foot(board: KingsBoard) -> list[Piece]:
    return [unit for unit in to_deploy(board, "unit") if not is_mounted(board, unit)]


@menu(Deploy)
def deployment_offers(board: KingsBoard, seat: str) -> Iterator[Offer]:
    units, people, zone = to_deploy(board, "unit"), to_deploy(board, "leader"), board.scenario.zone
    placeable = [*units, *(person for person in people if is_leader(board, person))]
    spots = (choice(piece, at=Limit(piece=piece.id, area=zone)) for piece in placeable)
    yield offer(
        Deploy,
        places=rows(len(placeable), unit=among(spots), at=Limit(area=zone)),
        joins=among(people, value=among(units)),
        aboard=among(_on_foot(board) if _afloat(board) and not _settled_in_camp(board) else []),
    )


@rule("kings.deployment")
def ask_to_deploy(t: KingsTable) -> None:
    t.ask(WILKINSON, "Deploy your force.", deployment_offers)


@rule("kings.deployment")
def deploy(t: KingsTable, order: Deploy) -> None:
    waiting = {piece.id for group in ("unit", "leader") for piece in to_deploy(t, group)}
    named = [*(row.unit for row in order.places), *order.joins, *(order.aboard or ())]
    for id in named:
        if t.piece(id).id not in waiting:
            t.refuse(f"{t.name(id)} cannot be deployed by you now.")
        if named.count(id) > 1:
            t.refuse(f"{t.name(id)} cannot be in two places.")
    for id, host in order.joins.items():
        if t.piece(host, "unit").side != WILKINSON:
            t.refuse(f"{t.name(id)} cannot join the enemy.")
        t.set(t.piece(id, "leader"), WITH, host)
    for row in order.places:
        _place(t, t.piece(row.unit), row.at)
    attach(t, WILKINSON)
    _embark(t, order.aboard)
    _form_line(t)
    for unit in t.pieces("unit", side=WILKINSON):
        for person in company(t, unit):
            t.note(f"{person.name} is with {unit.name}")
        gather(t, unit)
    t.set(t.game, DEPLOYED, True)


def _place(t: KingsTable, piece: Piece, at: Point) -> None:
    t.must_be_on_table(at)
    field, (one, other) = Field(t), t.scenario.zone
    t.require(
        t.scenario.deployment_zone.holds(at),
        f"{piece.name} must deploy between {t.show(one)} and {t.show(other)}.",
    )
    t.require(field.fits_on_table(piece, at), f"{piece.name} would hang over the table's edge.")
    if piece.group == "leader":
        t.require(is_leader(t, piece), f"{piece.name} must join a unit.", "expedition.characters")
    for patch in field.under(piece.put(at)):
        for objection in field.forbids(piece, patch):
            t.require(False, *objection)
    if occupant := field.occupant(piece, at):
        t.require(False, f"{piece.name} would stand on top of {occupant.name}.")

    shift(t, t.set(piece, WITH, None), [at], "deploy[s]")


def _embark(t: KingsTable, ids: list[str] | None) -> None:
    """By default the last of the fighting units go by water, and at least one stays ashore."""
    if (vessel := _afloat(t)) is None:
        if ids:
            t.refuse("there is no gunboat to board.")
        return
    if _settled_in_camp(t):
        problem = f"units board {vessel.name} in camp, and not as they deploy."
        t.require(not ids, problem, "expedition.mayfly")
        ids = ids or []
    elif ids is None:
        fighters = [unit.id for unit in _on_foot(t) if is_fighting(t, unit)]
        ids = fighters[:0:-1][: min(t.scenario.starts_aboard, profile(t, vessel).berths)]
    for taken, unit in enumerate(map(t.piece, ids), len(passengers(t, vessel))):
        for objection in against_boarding(t, unit, vessel, taken):
            t.require(False, *objection)
        go_aboard(t, unit, vessel)


def _form_line(t: KingsTable) -> None:
    """Fighting units take the places nearest the middle of the table, and the rest stand behind."""
    (width, depth), zone = t.scenario.corner, t.scenario.deployment_zone
    middle, heart = t.scenario.whole_table.centre, zone.centre
    across = range((zone.north_west.x + _APART // 2) % _APART, width + 1, _APART)
    down = range((zone.north_west.y + _APART // 2) % _APART, depth + 1, _APART)
    grid = grid_of(across, down)
    outside = sorted((p for p in grid if not zone.holds(p)), key=lambda p: distance(p, heart))
    inside = sorted((p for p in grid if zone.holds(p)), key=lambda p: distance(p, middle))
    rear = sorted(inside, key=lambda p: 2 * distance(p, heart) - 3 * distance(p, middle))
    alone = [person for person in to_deploy(t, "leader") if not unit_of(t, person)]
    field = Field(t)
    for piece in sorted([*to_deploy(t, "unit"), *alone], key=lambda p: not is_fighting(t, p)):
        spots = [*(inside if is_fighting(t, piece) else rear), *outside]
        at = next((spot for spot in spots if field.can_stand(piece, spot)), heart)
        field.suppose(shift(t, piece, [at], "deploy[s]"))
