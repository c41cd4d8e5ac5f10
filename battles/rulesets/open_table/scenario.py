"""An open table's file: the seats, the ground, the turn, and what there is to draw and roll on."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from battles.effects import Card, RollTable, check_rows
from battles.engine import (
    UMPIRE,
    Amount,
    Count,
    Id,
    Name,
    Point,
    Positive,
    Scenario,
    Shape,
    Text,
    mistake,
)
from battles.engine.pieces import GAME
from battles.engine.words import SPECTATOR

Group = Literal["unit", "leader", "creature", "terrain", "marker", "object"]
NOBODY = "nobody"
SET_UP, LAST_SCORES = "set-up", "final scores"


class Seat(Struct, frozen=True):
    id: Id
    name: Name


class Laid(Struct, frozen=True, kw_only=True):
    """A piece that is there from the start. With no `at`, it waits off the table."""

    id: Id | None = None
    name: Name
    group: Group = "unit"
    kind: Id | None = None
    side: Id | None = None
    figures: Positive | None = None
    at: Point | None = None
    facing: Annotated[int, Meta(ge=0, le=359)] = 0
    shape: Shape | None = None
    marks: dict[Id, bool | Amount | Text] = {}


class Feature(Struct, frozen=True, kw_only=True):
    kind: Id
    name: Name
    at: Point
    facing: Annotated[int, Meta(ge=0, le=359)] = 0
    shape: Shape


class Deck(Struct, frozen=True, kw_only=True):
    """A deck or a bag. One that `returns` takes each card straight back."""

    name: Name
    returns: bool = False
    cards: Annotated[dict[Id, Card], Meta(min_length=1, max_length=200)]


class Counter(Struct, frozen=True, kw_only=True):
    name: Name
    start: Count = 0


class Options(Struct, frozen=True):
    turns: Positive = 6
    order: Literal["together", "side-by-side", "phase-by-phase"] = "together"


class OpenTable(Scenario, frozen=True, kw_only=True):
    options: Options = Options()
    seats: Annotated[list[Seat], Meta(min_length=1, max_length=12)]
    phases: Annotated[list[Name], Meta(min_length=1, max_length=30)]
    terrain: Annotated[list[Feature], Meta(max_length=200)] = []
    pieces: Annotated[list[Laid], Meta(max_length=400)] = []
    decks: dict[Id, Deck] = {}
    tables: dict[Id, RollTable] = {}
    counters: dict[Id, Counter] = {}
    private: dict[Id, Text] = {}

    def check(self) -> None:
        if self.table is None or min(self.table) <= 0:
            raise mistake("table", "give its width and depth, such as [120, 90]")
        self._check_ids()
        for i, phase in enumerate(self.phases):
            if phase in (SET_UP, LAST_SCORES, *self.phases[:i]):
                raise mistake(f"phases[{i}]", f"there is already a phase called {phase!r}")
        self._check_places(self.table)
        for id, table in self.tables.items():
            check_rows(f"tables.{id}", table)
            for i, row in enumerate(table.rows):
                _check_no_effects(f"tables.{id}.rows[{i}]", bool(row.effects))
        for id, deck in self.decks.items():
            for kind, card in deck.cards.items():
                _check_no_effects(f"decks.{id}.cards.{kind}", bool(card.effects))

    def _check_ids(self) -> None:
        forces = list(enumerate(self.muster.forces if self.muster else ()))
        troops = [
            (f"muster.forces[{i}].troops[{j}].id", troop.id)
            for i, force in forces
            for j, troop in enumerate(force.troops)
        ]
        _check_distinct([(f"seats[{i}].id", seat.id) for i, seat in enumerate(self.seats)])
        _check_distinct([(f"muster.forces[{i}].seat", force.seat) for i, force in forces])
        _check_distinct([(f"pieces[{i}].id", p.id) for i, p in enumerate(self.pieces) if p.id])
        _check_distinct(troops)

    def _check_places(self, size: Point) -> None:
        places = {f"terrain[{i}].at": feature.at for i, feature in enumerate(self.terrain)}
        places |= {f"pieces[{i}].at": piece.at for i, piece in enumerate(self.pieces) if piece.at}
        for key, at in places.items():
            if not (0 <= at.x <= size.x and 0 <= at.y <= size.y):
                raise mistake(key, "this is not on the table")


def _check_distinct(ids: list[tuple[str, str]]) -> None:
    taken = {GAME, UMPIRE, SPECTATOR, NOBODY}
    for key, id in ids:
        if id in taken:
            raise mistake(key, f"{id!r} is taken")
        taken.add(id)


def _check_no_effects(key: str, has_effects: bool) -> None:
    if has_effects:
        raise mistake(f"{key}.effects", "an open table has no effects: say it in the text")
