"""An open table's file: the seats, the ground, the turn, and what there is to draw and roll on."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from battles.effects import Card, RollTable, Row
from battles.effects.tables import row_mistakes
from battles.engine import (
    Amount,
    Count,
    Feature,
    Id,
    Malformed,
    Name,
    Point,
    Positive,
    Scenario,
    Shape,
    Text,
    mistake,
)
from battles.engine.kit.validation import RESERVED, if_off_table, if_taken, keyed_troops
from battles.engine.schema.types import NOBODY

Group = Literal["unit", "leader", "creature", "terrain", "marker", "object"]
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


class Landmark(Feature, frozen=True, kw_only=True):
    facing: Annotated[int, Meta(ge=0, le=359)] = 0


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


class OpenBattle(Scenario, frozen=True, kw_only=True):
    options: Options = Options()
    seats: Annotated[list[Seat], Meta(min_length=1, max_length=12)]
    phases: Annotated[list[Name], Meta(min_length=1, max_length=30)]
    terrain: Annotated[list[Landmark], Meta(max_length=200)] = []
    pieces: Annotated[list[Laid], Meta(max_length=400)] = []
    decks: dict[Id, Deck] = {}
    tables: dict[Id, RollTable] = {}
    counters: dict[Id, Counter] = {}
    private: dict[Id, Text] = {}

    def mistakes(self) -> Iterator[Malformed]:
        if self.table is None or min(self.table) <= 0:
            yield mistake("table", "give its width and depth, such as [120, 90]")
        else:
            yield from self._off_the_table()
        yield from self._ids_taken()
        for i, phase in enumerate(self.phases):
            if phase in (SET_UP, LAST_SCORES, *self.phases[:i]):
                yield mistake(f"phases[{i}]", f"there is already a phase called {phase!r}")
        entries: dict[str, Card | Row] = {}
        for id, table in self.tables.items():
            yield from row_mistakes(f"tables.{id}", table)
            if table.tasks or any(row.task for row in table.rows):
                yield mistake(f"tables.{id}", "an open table leaves no tasks: say it in the text")
            entries |= {f"tables.{id}.rows[{i}]": row for i, row in enumerate(table.rows)}
        for id, deck in self.decks.items():
            entries |= {f"decks.{id}.cards.{kind}": card for kind, card in deck.cards.items()}
        for key, entry in entries.items():
            if entry.effects:
                yield mistake(f"{key}.effects", "an open table has no effects: say it in the text")

    def _ids_taken(self) -> Iterator[Malformed]:
        for ids in (
            [(f"seats[{i}].id", seat.id) for i, seat in enumerate(self.seats)],
            [(f"muster.forces[{i}].seat", force.seat) for i, force in enumerate(self.mustered)],
            [(f"pieces[{i}].id", p.id) for i, p in enumerate(self.pieces) if p.id],
            [(f"{key}.id", troop.id) for key, troop in keyed_troops(self)],
        ):
            yield from if_taken(ids, (*RESERVED, NOBODY))

    def _off_the_table(self) -> Iterator[Malformed]:
        places = {f"terrain[{i}].at": each.at for i, each in enumerate(self.terrain) if each.at}
        places |= {f"pieces[{i}].at": piece.at for i, piece in enumerate(self.pieces) if piece.at}
        for key, at in places.items():
            yield from if_off_table(key, at, self)
