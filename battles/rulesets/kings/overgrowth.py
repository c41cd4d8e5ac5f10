"""Dense vegetation and treacherous swamp: more terrain, which the players place in turn."""

from collections.abc import Iterator
from typing import NamedTuple

from battles.engine import (
    D3,
    D6,
    Circle,
    Dice,
    Limit,
    Mark,
    Offer,
    Piece,
    Point,
    distance,
    menu,
    offer,
    overlaps,
    plural,
)
from battles.engine.geometry.zones import grid_of
from battles.rulesets.kings.inputs import PlaceArea
from battles.rulesets.kings.marks import MARSH_TO_PLACE, PLACER, WOODS_TO_PLACE
from battles.rulesets.kings.pieces import KingsBoard, KingsTable
from battles.rulesets.kings.scenario import Event, enemy_of


class Growth(NamedTuple):
    event: Event
    kind: str
    name: str
    dice: Dice
    plus: int
    to_place: Mark[int | None]

    @property
    def rule(self) -> str:
        return f"kings.{self.event}"


GROWTHS = (
    Growth("dense-vegetation", "woods", "dense vegetation", D6, 0, WOODS_TO_PLACE),
    Growth("treacherous-swamp", "marsh", "swamp", D3, 2, MARSH_TO_PLACE),
)


def growing(board: KingsBoard) -> Growth | None:
    called = (growth for growth in GROWTHS if board.scenario.has_event(growth.event))
    return next((growth for growth in called if board.game[growth.to_place] != 0), None)


def _placer(board: KingsBoard) -> str:
    return board.game[PLACER] or board.scenario.first


@menu(PlaceArea)
def area_offers(board: KingsBoard, seat: str) -> Iterator[Offer]:
    yield offer(PlaceArea, at=Limit(area=board.scenario.whole_table))


def grow(t: KingsTable, growth: Growth) -> None:
    with t.citing(growth.rule):
        if left := t.game[growth.to_place]:
            t.ask(_placer(t), f"Place an area of {growth.name}: {left} to go.", area_offers)
        else:
            what, plus = f"rolls for {growth.name}", {"always": growth.plus}
            roll = t.roll(
                growth.dice, _placer(t), what, plus=plus, outcome=lambda r: plural(r.total, "area")
            )
            t.set(t.game, growth.to_place, roll.total)


def _in_the_way(board: KingsBoard, at: Point) -> Piece | None:
    area = Piece(id="", name="", group="", at=at, shape=Circle(board.scenario.distances.new_area))
    others = (*board.pieces("terrain"), *board.pieces("unit"))
    return next((other for other in others if other.at and overlaps(area, other)), None)


def open_ground(board: KingsBoard) -> Iterator[Point]:
    """Where a new area could go, from the middle of the table outward."""
    (width, depth), apart = board.scenario.corner, board.scenario.distances.new_area
    grid = grid_of(range(apart, width, apart), range(apart, depth, apart))
    grid.sort(key=lambda point: distance(point, board.scenario.whole_table.centre))
    return (point for point in grid if not _in_the_way(board, point))


def place_area(t: KingsTable, order: PlaceArea) -> None:
    if (growth := growing(t)) is None:
        t.refuse("there is no terrain to place.")
    with t.citing(growth.rule):
        if (at := order.at or next(open_ground(t), None)) is None:
            t.set(t.game, growth.to_place, 0, f"The table has no room for more {growth.name}")
            return
        t.must_be_on_table(at)
        if other := _in_the_way(t, at):
            t.require(False, f"that would overlap {other.name}.")
        n, shape = t.next_number(growth.kind), Circle(t.scenario.distances.new_area)
        id, name = f"{growth.kind}-{n}", f"{growth.name} {n}"
        area = Piece(id=id, name=name, group="terrain", kind=growth.kind, at=at, shape=shape)
        t.place(area, "is placed")
        t.set(t.game, growth.to_place, (t.game[growth.to_place] or 1) - 1)
        t.set(t.game, PLACER, enemy_of(_placer(t)))
